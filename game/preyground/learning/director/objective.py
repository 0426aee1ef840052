"""What the director maximises."""

import reprlib
from dataclasses import dataclass
from math import isfinite
from numbers import Real
from typing import Final

from preyground.learning.rehearsal import RolloutStats
from preyground.plugins import LoadedPlugin

CATCH_RATE_SLACK: Final = 0.02
# Each bound is tighter than is needed of real games, since it is met only against the model.
MOST_EARLY_CATCHES: Final = 0.08
MOST_REVERSALS: Final = 0.07
LEAST_HUNTED: Final = 0.8
LEAST_PRESENCE: Final = 0.72  # the share of steps with a hunter near, over that of hunters who only chase


@dataclass(frozen=True)
class Objective:
    catch_rate: float | None  # None maximises interest alone, or what the plug-in returns
    plugin: LoadedPlugin | None = None

    def miss(self, stats: RolloutStats) -> float:
        return 0.0 if self.catch_rate is None else stats.catch_rate - self.catch_rate

    def unfairness(self, stats: RolloutStats) -> float:
        if self.catch_rate is None:
            return 0.0
        return (
            1.5 * max(stats.early_catch_rate - MOST_EARLY_CATCHES, 0)
            + 1.5 * max(stats.reversal_share - MOST_REVERSALS, 0)
            + 0.1 * max(LEAST_HUNTED - stats.hunted_share, 0)
            + 1.2 * max(LEAST_PRESENCE - stats.presence, 0)
        )

    def score(self, stats: RolloutStats, slack: float = CATCH_RATE_SLACK) -> float:
        """The interest value, less a penalty for each target that the team misses."""
        if self.plugin:
            score = self.plugin.call(stats.measures)
            if not isinstance(score, Real) or not isfinite(score):
                raise self.plugin.bad_answer(reprlib.repr(score), "Return a finite number.")
            return float(score)
        return stats.interest - 2 * max(abs(self.miss(stats)) - slack, 0) - self.unfairness(stats)
