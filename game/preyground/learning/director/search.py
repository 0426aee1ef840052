"""The two ways in which a team changes: along the game's ladder, and by an evolution strategy.

The ladder is one number, so a few hundred rehearsals find the catch rate that is wanted. The evolution
strategy moves every gene, for interest and fairness, and past the ladder's ends.
"""

from collections.abc import Generator
from math import log
from typing import Final, NamedTuple

import numpy as np

from preyground.learning.director.objective import Objective
from preyground.learning.ladder import Candidate, Ladder
from preyground.learning.rehearsal import Rehearsal, RolloutStats
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import HUNTERS, Team
from preyground.worlds.hunters.ladder import Directing

PROBE_ROUNDS: Final = 200
MOST_PROBES: Final = 4
SCANNED_HEIGHTS: Final = 11
NEAR_ENOUGH: Final = 0.03  # in catch rate
USUAL_SLOPE: Final = 6.0  # the change in the log odds of a catch over the whole ladder
MOST_CLIMB: Final = 0.17  # up or down, for each round played: three reach an end from the middle
CRUSHING_MISS: Final = 0.3  # a team that catches this much too often may come down twice as fast
PAIRS: Final = 12
ROUNDS_A_MUTANT: Final = 50  # one sample of the metric
MUTANT_SLACK: Final = 0.1  # a mutant's few rounds say little of its catch rate
TOLERATED_UNFAIRNESS: Final = 0.03


class Stride(NamedTuple):
    """How far evolution goes before the next challenge."""

    mutation: float  # its spread for the whole team alike; each member adds half as much of its own
    generations: int


# A fair team stays near the ladder, where the model has seen the player. An unfair one has to leave it.
POLISHING, MENDING = Stride(0.4, 1), Stride(1.5, 4)
BOLD: Final = Stride(4.0, 5)  # with no catch rate to hold, the best teams are far from the ladder


class Search(Ladder):
    def __init__(
        self, directing: Directing, world: World, objective: Objective, rehearsal: Rehearsal, seed: int
    ) -> None:
        super().__init__(directing, world)
        self._rehearsal, self._rng = rehearsal, np.random.default_rng(seed)
        self.objective = objective
        self._reach = (self.lowest, 1.0)

    def limit_difficulty_change(self, heights: tuple[float, ...], rounds: int, miss: float) -> None:
        """Keeps the difficulty near these heights, since a model fitted to few moves is unreliable."""
        climb = rounds * MOST_CLIMB
        descent = climb * (2 if miss > CRUSHING_MISS else 1)
        self._reach = max(min(heights) - descent, self.lowest), min(max(heights) + climb, 1)

    def aimed(self, start: Candidate, stats: RolloutStats | None = None) -> Generator[None, None, Candidate]:
        """The team moved along the ladder until its catch rate is the one wanted, or an end is reached."""
        if self.objective.catch_rate is None:
            return start
        candidate, probes = start, []
        for _ in range(MOST_PROBES):
            stats = stats or (yield from self._rehearsal.evaluate(candidate.team, PROBE_ROUNDS))
            probes.append(
                (candidate.height, _log_odds(stats.catch_rate) - _log_odds(self.objective.catch_rate))
            )
            height = float(np.clip(_crossing(probes), *self._reach))
            is_done = abs(self.objective.miss(stats)) < NEAR_ENOUGH or height == candidate.height
            candidate, stats = self.moved(start, height), None
            if is_done:
                break
        return candidate

    def best_on_ladder(self) -> Generator[None, None, Candidate]:
        """The evenly spaced height that the objective scores highest, on the same games."""
        seed, scores = self._rehearsal.fresh_seed(), {}
        for height in np.linspace(0, 1, SCANNED_HEIGHTS).tolist():
            stats = yield from self._rehearsal.evaluate(
                Team(HUNTERS, self.on_ladder(height)), PROBE_ROUNDS, seed
            )
            scores[height] = self.objective.score(stats)
        best = max(scores, key=scores.__getitem__)
        return Candidate(best, self.on_ladder(best))

    def evolved(self, parent: Candidate, stats: RolloutStats) -> Generator[None, None, Candidate]:
        if self.objective.catch_rate is None:
            stride = BOLD
        else:
            stride = MENDING if self.objective.unfairness(stats) > TOLERATED_UNFAIRNESS else POLISHING
        for _ in range(stride.generations):
            parent = yield from self._generation(parent, stride.mutation)
        return (yield from self.aimed(parent))

    def _generation(self, parent: Candidate, spread: float) -> Generator[None, None, Candidate]:
        """One step of an evolution strategy with mirrored sampling. All mutants play the same games."""
        opponent_count, genes = parent.weights.shape
        changes = spread * self._rng.normal(size=(PAIRS, 1, genes))
        changes = changes + spread / 2 * self._rng.normal(size=(PAIRS, opponent_count, genes))
        changes, seed, scores = np.concatenate([changes, -changes]), self._rehearsal.fresh_seed(), []
        for change in changes:
            mutant = parent.team._replace(weights=parent.weights + change)
            stats = yield from self._rehearsal.evaluate(mutant, ROUNDS_A_MUTANT, seed)
            scores.append(self.objective.score(stats, MUTANT_SLACK))
        yield
        shares = np.log(PAIRS / 2 + 0.5) - np.log(np.arange(1, PAIRS // 2 + 1))
        best = changes[np.argsort(scores)[::-1][: len(shares)]]
        return Candidate(parent.height, parent.weights + np.einsum("m,mpg->pg", shares / shares.sum(), best))


def _log_odds(rate: float) -> float:
    rate = min(max(rate, 0.01), 0.99)
    return log(rate / (1 - rate))


def _crossing(probes: list[tuple[float, float]]) -> float:
    """Where a line through (height, excess log odds) meets 0. The nearer the probe, the more it counts."""
    heights, excesses = np.array(probes).T
    shares = 1 / (0.1 + excesses**2)
    shares /= shares.sum()
    offsets = heights - shares @ heights
    ridge = 0.001  # keeps close probes, whose difference is mostly noise, from setting the slope
    slope = (shares @ (offsets * excesses) + ridge * USUAL_SLOPE) / (shares @ offsets**2 + ridge)
    return float(shares @ heights - shares @ excesses / max(slope, USUAL_SLOPE / 4))
