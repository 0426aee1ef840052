"""What the director is after."""

from dataclasses import dataclass
from typing import Final

from preyground.learning.director.rehearsal import Showing

CATCH_RATE_SLACK: Final = 0.02
# Each bound is tighter than is needed of real games, since it is met only against the model.
MOST_EARLY_CATCHES: Final = 0.08
MOST_REVERSALS: Final = 0.07
LEAST_HUNTED: Final = 0.9


@dataclass(frozen=True)
class Aim:
    catch_rate: float | None  # None chases interest alone

    def miss(self, showing: Showing) -> float:
        return 0.0 if self.catch_rate is None else showing.catch_rate - self.catch_rate

    def unfairness(self, showing: Showing) -> float:
        if self.catch_rate is None:
            return 0.0
        return (
            1.5 * max(showing.early_catch_rate - MOST_EARLY_CATCHES, 0)
            + 1.5 * max(showing.reversal_share - MOST_REVERSALS, 0)
            + 0.5 * max(LEAST_HUNTED - showing.hunted_share, 0)
        )

    def worth(self, showing: Showing, slack: float = CATCH_RATE_SLACK) -> float:
        """Interest, less what the team falls short by."""
        return showing.interest - 2 * max(abs(self.miss(showing)) - slack, 0) - self.unfairness(showing)
