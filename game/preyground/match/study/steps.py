"""Finds a participant's next game or question. It loads no kernels."""

from dataclasses import replace
from typing import NamedTuple

from preyground.errors import UserError
from preyground.learning.seeds import derive_seed
from preyground.match.study.design import Condition, Pair
from preyground.match.study.design_check import check_design
from preyground.match.study.folder import PARTICIPANTS, PRACTICE
from preyground.match.study.participant import Participant


class Block(NamedTuple):
    """The rounds of one condition in one comparison."""

    label: str  # shown to the participant, so it never names the condition
    comparison: str  # its number, from 1, or PRACTICE
    name: str  # the condition's
    condition: Condition
    rounds: int
    played: int  # rounds that were finished before an interruption


class Question(NamedTuple):
    pair: Pair
    text: str


def next_step(participant: Participant) -> Block | Question | None:
    """For someone who has consented. None once they have finished."""
    study, number = participant.design, participant.order
    if number is None:
        raise UserError(f"{participant.code} is no longer in {PARTICIPANTS.file}. Put their row back.")
    check_design(participant.folder.path, study)  # a plug-in is read again for each block
    rounds_played, answered = participant.rounds_played(), participant.questions_answered()

    def block(label: str, comparison: str, name: str, condition: Condition, rounds: int) -> Block | None:
        played = rounds_played[comparison, name.lower()]
        # Both games of a pair share their seed. It is small, as a plug-in may seed NumPy's old generator.
        seed = derive_seed(study.seed, number, comparison, played) % 2**32
        seeded = replace(condition, setup=replace(condition.setup, seed=seed))
        return Block(label, comparison, name, seeded, rounds, played) if played < rounds else None

    if practice := block("Practice", PRACTICE, PRACTICE, study.practice, 1):
        return practice
    pairs = study.order_for(number)
    for comparison, pair in enumerate(pairs, start=1):
        for position, name in zip(("first", "second"), pair, strict=True):
            label = f"Pair {comparison} of {len(pairs)}: the {position} game"
            if due := block(label, str(comparison), name, study.conditions[name], study.rounds):
                return due
        for text in study.questions:
            if (pair[0].lower(), pair[1].lower(), text.lower()) not in answered:
                return Question(pair, text)
    return None
