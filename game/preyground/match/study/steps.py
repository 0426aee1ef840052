"""Finds a participant's next game or question. It loads no kernels."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from preyground.errors import UserError
from preyground.learning.seeds import derive_seed
from preyground.match.study.design import Condition
from preyground.match.study.design_check import check_design
from preyground.match.study.folder import PARTICIPANTS, PRACTICE
from preyground.match.study.participant import Participant, Prompt
from preyground.match.study.questions import When
from preyground.store.tables import comparable


class Block(NamedTuple):
    """The rounds, or in Outwit the runs, of one condition in one comparison."""

    label: str  # shown to the participant, so it never names the condition
    comparison: str  # its number, from 1, or PRACTICE
    name: str  # the condition's
    condition: Condition
    rounds: int
    played: int  # rounds that were finished before an interruption


def next_step(participant: Participant) -> Block | Prompt | None:
    """For someone who has consented. None once they have finished."""
    study, number = participant.design, participant.order
    if number is None:
        raise UserError(f"{participant.code} is no longer in {PARTICIPANTS.file}. Put their row back.")
    check_design(participant.folder.path, study)  # a plug-in is read again for each block
    rounds_played = participant.rounds_played()

    def block(label: str, comparison: str, name: str, condition: Condition, rounds: int) -> Block | None:
        played = rounds_played[comparison, comparable(name)]
        # Both games of a pair share their seed. It is small, as a plug-in may seed NumPy's old generator.
        seed = derive_seed(study.seed, number, comparison, played) % 2**32
        seeded = replace(condition, setup=replace(condition.setup, seed=seed))
        return Block(label, comparison, name, seeded, rounds, played) if played < rounds else None

    def steps() -> Iterator[Block | Prompt | None]:
        yield from map(Prompt, study.questions_at(When.BEFORE))
        yield block("Practice", PRACTICE, PRACTICE, study.practice, 1)
        pairs = study.order_for(number)
        for comparison, pair in zip(map(str, count(1)), pairs, strict=False):
            for position, name in zip(("first", "second"), pair, strict=True):
                label = f"Pair {comparison} of {len(pairs)}: the" if len(pairs) > 1 else "The"
                yield block(
                    f"{label} {position} game", comparison, name, study.conditions[name], study.rounds
                )
                yield from (
                    Prompt(each, comparison, pair, name) for each in study.questions_at(When.CONDITION)
                )
            yield from (Prompt(each, comparison, pair) for each in study.questions_at(When.PAIR))
        yield from map(Prompt, study.questions_at(When.END))

    prompts: list[Prompt] = []  # that come before the next game
    for step in steps():
        if isinstance(step, Block):
            return participant.first_unanswered(prompts) or step
        if step:
            prompts.append(step)
    return participant.first_unanswered(prompts)
