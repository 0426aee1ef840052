"""What the director has to say, in plain words."""

from typing import TYPE_CHECKING, Final

import numpy as np

from preyground.learning.director import RANKS
from preyground.learning.learner import LearnerReport
from preyground.worlds.engine.seats import TurnMemory

if TYPE_CHECKING:
    from preyground.learning.director.director import Director

LEAST_ROUNDS: Final = 3  # that a caveat rests on
KNOWN_TURN: Final = 100  # a count that takes the same turn twice running; see `worlds.hunters.turn_model`
EXPECTED_TURN_BACK: Final = 0.3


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
        change=_change(director),
        strength=director.height,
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


def _change(director: "Director") -> str:
    before, now = director.before_round, director.after_round
    if now.memory.turn_back >= EXPECTED_TURN_BACK > before.memory.turn_back:
        return "They now expect you to double back when they commit."
    known_before, known = (_known_turns(director, team.memory) for team in (before, now))
    if (gained := known - known_before) > 0:
        return f"They have learnt which way you turn at {gained} more place{'s' * (gained > 1)}."
    if gained < 0:
        return f"You changed your route: they are no longer sure of {-gained} of your turns."
    return "They have seen no new habit of yours." if now is not before else ""


def _known_turns(director: "Director", memory: TurnMemory) -> int:
    if memory.stage != director.world.stage_key:
        return 0
    return int(np.count_nonzero(memory.counts[director.world.turning_sites()].max(axis=2) >= KNOWN_TURN))
