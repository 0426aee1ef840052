"""What the director has to say, in plain words."""

from typing import TYPE_CHECKING, Final

from preyground.learning.director import RANKS
from preyground.learning.learner import LearnerReport

if TYPE_CHECKING:
    from preyground.learning.director.director import Director

LEAST_ROUNDS: Final = 3  # that a caveat rests on


def report(director: "Director") -> LearnerReport:
    outcomes, stats = director.outcomes.recent, director.stats
    return LearnerReport(
        learned=director.model.notes(),
        caveat=_caveat(director),
        target=None if director.is_strength_set else director.objective.catch_rate,
        predicted=stats.catch_rate if stats else None,
        real=sum(outcome.caught for outcome in outcomes) / len(outcomes) if outcomes else None,
        rounds=len(outcomes),
        rank=director.rank,
        rank_name=RANKS[director.rank],
        multiplier=max(director.rank, 1),
    )


def _caveat(director: "Director") -> str:
    """Says that the target is out of reach, but only while real rounds, the last included, agree."""
    outcomes, stats, target = director.outcomes.recent, director.stats, director.objective.catch_rate
    if not director.is_out_of_reach or not stats or target is None or len(outcomes) < LEAST_ROUNDS:
        return ""
    is_too_good = stats.catch_rate < target
    is_real_rate_low = sum(outcome.caught for outcome in outcomes) / len(outcomes) < target
    if is_real_rate_low != is_too_good or outcomes[-1].caught == is_too_good:
        return ""
    return "They cannot catch you that often" if is_too_good else "Even their gentlest hunt catches you"
