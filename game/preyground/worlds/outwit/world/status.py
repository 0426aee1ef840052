"""A run as it stands, in plain values: for the screen, the results and `--json`. It loads no kernels."""

from typing import NamedTuple

Point = tuple[float, float]  # in the units of a view: cells, or pixels in Dead End


class ToolStatus(NamedTuple):
    name: str
    charge: float  # from 0 to 1, which is ready
    effect_left: float  # from 1, as it is used, to 0
    place: Point  # where it was last used


class Source(NamedTuple):
    times: int
    points: int


class RunStatus(NamedTuple):
    score: int
    multiplier: int
    multiplier_progress: float  # towards the next, from 0 to 1
    best_multiplier: int
    is_hungry: bool  # so that tricks pay nothing until the player eats
    seconds: float  # played
    seconds_left: float
    catches: int
    pounce_catches: int
    clears: int  # the times that a maze's food has come back, or the escapes from an arena
    tactics: dict[str, int]  # the uses of each that this run has
    sources: tuple[Source, ...]  # indexed by FROM_FOOD and the like
    tools: tuple[ToolStatus, ...]
    has_ended_in_a_catch: bool  # the round on the board


class OpponentPicture(NamedTuple):
    place: Point
    heading: int
    trait: int  # a row of TRAITS
    phase: int  # see `tables.phases`
    progress: float  # through the phase, from 0 to 1
    seconds_left: float  # of the phase
    is_sprinting: bool
    is_lured: bool
    is_fleeing: bool  # from a roar
    phase_began_at: Point
    home: Point  # where it waits when it is AWAY
    entry: Point  # where it then comes on


class PouncePicture(NamedTuple):
    opponent: int
    stretch: tuple[Point, ...]  # in the order in which it is swept
    warning: float  # from 0, as it is marked, to 1, as the opponent lands


class Picture(NamedTuple):
    """All that moves on the field. The stage's own walls are in `OutwitWorld.classic`."""

    player: Point
    heading: int
    opponents: tuple[OpponentPicture, ...]
    pounce: PouncePicture | None
    tools: tuple[ToolStatus, ...]
