"""What a world reports of the last `advance`, and how it can be asked to begin a round."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple


class EventKind(Enum):
    OPPONENT_EATEN = auto()


class Event(NamedTuple):
    kind: EventKind
    opponent: int | None  # the seat that it is about
    points: int  # that the rules gave for it
    place: tuple[float, float]  # in the units of a view: cells, or pixels in Dead End


class RoundSetup(NamedTuple):
    """A round that carries on from earlier ones. A game ignores the fields that it has no use for."""

    level: int  # from 1
    lives: int
    eaten: Sequence[int]  # the cells that have no food left, as `World.eaten_cells` gives them
