"""A dry run of a study, in which bots play and the answers are made up."""

import gc
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Final

import numpy as np

from preyground.errors import UserError
from preyground.lab.study.power import SPREAD, leaning, rating
from preyground.learning.seeds import derive_seed
from preyground.match.modes.base import open_mode
from preyground.match.options import changed
from preyground.match.setup import Setup
from preyground.match.study.blind import open_blind
from preyground.match.study.blind_run import BirthLog
from preyground.match.study.design import StudyDesign
from preyground.match.study.folder import SIMULATED, StudyFolder
from preyground.match.study.participant import Participant, Prompt
from preyground.match.study.questions import Kind
from preyground.match.study.steps import Block, next_step
from preyground.match.study.withdrawal import digest_of, withdrawals
from preyground.match.study.yoking import what_is_played

REHEARSAL_STEPS: Final = 200_000  # after each game: a dry run need not wait for the opponents' best


def simulate(
    study: StudyDesign, folder: StudyFolder, count: int, report: Callable[[float], None], effect: float = 0.0
) -> None:
    """Resumes a dry run that was interrupted."""
    for number in range(count):
        participant = Participant(folder, study, f"{SIMULATED}-{number + 1:03}")
        if digest_of(participant.code, SIMULATED) in withdrawals(folder):
            continue
        with participant.session():
            if participant.order is None:
                participant.consent()
            while step := next_step(participant):
                if isinstance(step, Prompt):
                    participant.add_answer(step, made_up_answer(study, number, step, effect))
                else:
                    play_as_a_bot(step, participant)
        folder.save_tables()
        gc.collect()  # a match's arrays are held by reference cycles, which Python seldom looks for
        report(number + 1)


def made_up_answer(study: StudyDesign, number: int, prompt: Prompt, effect: float) -> str:
    """By the model in `power`, for the participant with this number. It owes nothing to the games."""
    question, favoured = prompt.question, next(iter(study.conditions))

    def chance(*about: str) -> np.random.Generator:
        return np.random.default_rng(derive_seed(study.seed, number, question.text, *about))

    def feeling(condition: str) -> float:
        of_this_game = chance(question.when.value, prompt.comparison, condition).normal(0, SPREAD)
        return chance().normal(0, SPREAD) + of_this_game + effect * (condition == favoured)

    match question.kind:
        case Kind.COMPARISON:
            sign = int(leaning(feeling(prompt.pair[0]) - feeling(prompt.pair[1])))
            return {1: "first", -1: "second", 0: "both"}[sign]
        case Kind.CHOICE:
            return question.choices[
                chance(prompt.comparison, prompt.condition).integers(len(question.choices))
            ]
        case Kind.TEXT:
            return "A simulated answer"
    value = round(float(rating(question, feeling(prompt.condition))), 2)
    return f"{min(max(value, question.least), question.most):.12g}"


def play_as_a_bot(block: Block, participant: Participant) -> None:
    condition = replace(block.condition, setup=played_by_a_bot(block.condition.setup))
    mode = open_blind(block._replace(condition=condition), participant)
    while not mode.is_finished:
        mode.play_on()


def played_by_a_bot(setup: Setup) -> Setup:
    """The one that `run` would use."""
    budget = {"rehearsal_steps": REHEARSAL_STEPS} if hasattr(setup.learner_options, "rehearsal_steps") else {}
    return changed(setup, player=None, **budget)


def donors_setup(study: StudyDesign) -> Setup:
    """A bot's run of the condition that is yoked to."""
    yoked = {each.yoked_to: each.setup for each in study.conditions.values() if each.yoked_to}
    setups = list(yoked.values())
    if not setups:
        raise UserError("This study needs no donor: none of its conditions has 'yoked_to'.")
    if any(what_is_played(setup) != what_is_played(setups[0]) for setup in setups):
        raise UserError("Its yoked conditions need different donors. Make each from a study with only one.")
    return played_by_a_bot(setups[0]).with_seed(study.seed)


def make_donor(setup: Setup, path: Path, command: str) -> int:
    """Returns the number of its births."""
    mode = open_mode(setup)
    log = BirthLog(mode.match)
    mode.play_games(range(1))
    if not log.births:
        raise UserError("No child was born in the bot's run. Lengthen 'run_seconds', or try another 'seed'.")
    log.save(path, f"{command} (played by the bot '{setup.player}')", what_is_played(setup))
    return len(log.births)
