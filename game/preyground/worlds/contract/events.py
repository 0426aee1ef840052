"""What a world reports of the last `advance`, and how it can be asked to begin a round."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple


class EventKind(IntEnum):
    """A comment gives the event's `detail`, where it has one. All but the first are Outwit's."""

    OPPONENT_EATEN = auto()
    FOOD_EATEN = auto()
    FOOD_RETURNED = auto()
    TACTIC_USED = auto()  # the tactic. Its opponent is the one that it was used against, if any was near.
    OPPONENT_PROVOKED = auto()  # the tactic that it resisted
    OPPONENT_STUNNED = auto()  # the tactic that is its weakness, or the snare
    POUNCE_MARKED = auto()
    FAKE_OUT = auto()
    CAUGHT = auto()  # the tactic that the catcher had just resisted, or 0
    CAUGHT_BY_POUNCE = auto()
    ESCAPED = auto()  # through an arena's Exit
    MULTIPLIER_ROSE = auto()  # the new multiplier
    TOOL_READY = auto()  # its tactic
    HATCHED = auto()  # its trait
    TIME_RAN_OUT = auto()


class Event(NamedTuple):
    kind: EventKind
    opponent: int | None  # the seat that it is about
    points: int  # that the rules gave for it
    place: tuple[float, float]  # in the units of a view: cells, or pixels in Dead End
    detail: int = 0


class RoundSetup(NamedTuple):
    """A round that carries on from earlier ones. A game ignores the fields that it has no use for."""

    level: int  # from 1
    lives: int
    eaten: Sequence[int]  # the cells that have no food left
