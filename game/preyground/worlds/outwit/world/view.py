"""What a plug-in is shown in Outwit."""

from dataclasses import dataclass, field

from preyground.worlds.contract.view import View
from preyground.worlds.maze.layout import Mask

Point = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class OutwitView(View):
    traits: tuple[str | None, ...] = field()
    heading: str
    opponent_headings: tuple[str, ...]
    edible: tuple[bool, ...]
    eaten: tuple[bool, ...]  # off the field, frozen or in an egg, and so harmless
    fright: int  # frames until the first edible opponent recovers
    decoy: Point | None
    score: int
    multiplier: int
    seconds_left: float


@dataclass(frozen=True, kw_only=True)
class MazeView(OutwitView):
    walls: Mask
    pellets: Mask  # power pills too: all that is left to eat
    power_pills: Mask
    # Outwit has no fruit, levels or lives. These let a bot that reads them in Ms. Pac-Man play here too.
    fruit: None = None
    level: int = 1
    lives: int = 1
