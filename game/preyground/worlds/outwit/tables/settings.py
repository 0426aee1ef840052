"""What is chosen before a run. With its seed, stage and moves, this decides all that happens in it."""

from dataclasses import dataclass
from typing import Final

from preyground.worlds.outwit.tables.tactics import STANDARD_TOOLS

TICKS_A_SECOND: Final = 60
RUN_SECONDS: Final = 300
CATCH_SECONDS: Final = 4  # come off the clock
MAX_MULTIPLIER: Final = 8
EVEN: Final = 0.5

# Where points come from.
FROM_FOOD, FROM_FAKE_OUTS, FROM_OPPONENTS, FROM_ESCAPES, FROM_WEAKNESSES = range(5)
POINT_SOURCES: Final = 5


@dataclass(frozen=True)
class RunSettings:
    tools: tuple[str, ...] = STANDARD_TOOLS
    difficulty: float = EVEN  # from 0 to 1
    seconds: float = RUN_SECONDS
    has_rival: bool = False  # a second person steers the first opponent, which then never pounces or is lured


def ticks_in(seconds: float) -> int:
    return round(seconds * TICKS_A_SECOND)
