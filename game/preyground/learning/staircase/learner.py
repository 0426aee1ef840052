"""A weighted up-down staircase, whose step shrinks each time that it changes direction (Kesten's rule).

It moves hunters along the director's own ladder, and any other team by its speed. It reads only outcomes.
"""

from dataclasses import dataclass
from math import log2
from typing import Any, Final

from preyground.learning.ladder import Ladder
from preyground.learning.learner import Learner, LearnerContext
from preyground.learning.staircase import StaircaseOptions
from preyground.worlds.engine.seats import HUNTERS, MAX_SPEED, SLOWEST_HANDICAP
from preyground.worlds.engine.state import CAUGHT, Records

# `python -m manual_tables.staircase` chose these.
LADDER_STEP, SPEED_STEP = 0.05, 0.2
LEAST_STEP: Final = 0.25  # of the first, so that it can still follow a player who improves
SPEED_OCTAVES: Final = log2(MAX_SPEED / SLOWEST_HANDICAP)  # the range of speeds


@dataclass
class Stairs:
    level: float
    lowest: float
    highest: float
    first_step: float
    target: float
    reversals: int = 0
    was_caught: bool | None = None

    def step(self, is_caught: bool) -> None:
        """The steps up and down are weighted to cancel out at the target catch rate."""
        self.reversals += self.was_caught not in (None, is_caught)
        size = self.first_step * max(1 / (1 + self.reversals), LEAST_STEP)
        self.level = min(max(self.level + 2 * size * (self.target - is_caught), self.lowest), self.highest)
        self.was_caught = is_caught


class Staircase(Learner):
    name = "staircase"
    learns = True
    waits_for_kernels = False

    def __init__(self, context: LearnerContext) -> None:
        super().__init__(context.team)
        options, world = context.options, context.world
        assert isinstance(options, StaircaseOptions)
        self._ladder: Ladder | None = None
        if self.team.brain == HUNTERS and world.directing:
            self._ladder = Ladder(world.directing, world)
            self._start = self._ladder.place(self.team)
            levels, step = (self._start.height, self._ladder.lowest, 1.0), LADDER_STEP
        else:
            levels, step = (level_of(self.team.speed), 0.0, 1.0), SPEED_STEP
        step = step if options.first_step is None else options.first_step
        self.stairs = Stairs(*levels, step, options.target_catch_rate)

    @classmethod
    def create(cls, context: LearnerContext) -> "Staircase":
        return cls(context)

    def findings(self) -> dict[str, Any]:
        return super().findings() | {
            "target_catch_rate": self.stairs.target,
            "opponent_speed": self.team.speed,
        }

    def end_round(self, finished: Records) -> None:
        self.stairs.step(bool(finished["outcome"][0] == CAUGHT))
        self.generation += 1
        if self._ladder:
            moved = self._ladder.moved(self._start, self.stairs.level).team
            self.team = self.team._replace(weights=moved.weights, speed=moved.speed)
        else:
            self.team = self.team._replace(speed=speed_at(self.stairs.level))


def speed_at(level: float) -> float:
    """Equal steps multiply the speed alike. It is rounded to a whole percent, as the screen shows it."""
    return float(round(SLOWEST_HANDICAP * 2 ** (level * SPEED_OCTAVES), 2))


def level_of(speed: float) -> float:
    return log2(speed / SLOWEST_HANDICAP) / SPEED_OCTAVES
