"""A dry run of a study, in which bots play and the answers are drawn at random."""

import gc
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Final

from preyground.learning.seeds import derive_seed
from preyground.match.options import changed
from preyground.match.setup import Setup
from preyground.match.study.blind import open_blind
from preyground.match.study.design import ANSWERS, StudyDesign
from preyground.match.study.folder import SIMULATED, StudyFolder
from preyground.match.study.participant import Participant
from preyground.match.study.steps import Block, Question, next_step
from preyground.worlds.registry import GAMES

REHEARSAL_STEPS: Final = 200_000  # after each game: a dry run need not wait for the opponents' best


def simulate(study: StudyDesign, folder: StudyFolder, count: int, report: Callable[[float], None]) -> None:
    """Resumes a dry run that was interrupted."""
    for number in range(count):
        participant = Participant(folder, study, f"{SIMULATED}-{number + 1:03}")
        with participant.session():
            if participant.order is None:
                participant.consent()
            while step := next_step(participant):
                if isinstance(step, Question):
                    answer = Random(derive_seed(study.seed, number, *step.pair, step.text)).choice(ANSWERS)
                    participant.add_answer(step.pair, step.text, answer)
                else:
                    play_as_a_bot(step, participant)
        folder.save_tables()
        gc.collect()  # a match's arrays are held by reference cycles, which Python seldom looks for
        report(number + 1)


def play_as_a_bot(block: Block, participant: Participant) -> None:
    condition = replace(block.condition, setup=played_by_a_bot(block.condition.setup))
    mode = open_blind(block._replace(condition=condition), participant)
    while not mode.is_finished:
        mode.play_on()


def played_by_a_bot(setup: Setup) -> Setup:
    budget = {"rehearsal_steps": REHEARSAL_STEPS} if hasattr(setup.learner_options, "rehearsal_steps") else {}
    return changed(setup, player=GAMES[setup.game].default_bot, **budget)
