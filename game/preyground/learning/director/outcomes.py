"""Real outcomes, and the bias that they show in the model.

The real player is taken to run the model's risk times a constant at every step. Its estimate is the catches
that happened over those the model expected in the same steps, pulled towards 1 by a gamma prior.
"""

from collections import deque
from collections.abc import Generator
from itertools import groupby
from typing import Final, NamedTuple

import numpy as np

from preyground.interest import Floats
from preyground.learning.director.rehearsal import Rehearsal
from preyground.worlds.contract import CAUGHT, Records

MEMORY_ROUNDS: Final = 30
FADING: Final = 0.96  # of an outcome's weight, with each later one
TRUST_CATCHES: Final = 7.0  # the model counts for as much as this many real catches
ROUNDS_AN_OUTCOME: Final = 32


class Outcome(NamedTuple):
    team: Floats
    lifetime: int
    caught: bool


class Outcomes:
    def __init__(self, known_ratio: float) -> None:
        self._known_ratio = known_ratio
        self.recent: deque[Outcome] = deque(maxlen=MEMORY_ROUNDS)

    def start_afresh(self, kept: int) -> None:
        """Forgets all but the newest outcomes, when another player has taken over."""
        self._known_ratio = 1.0
        while len(self.recent) > kept:
            self.recent.popleft()

    def hazard_ratio(self, rehearsal: Rehearsal) -> Generator[None, None, float]:
        """Every remembered round is foretold again, since the model has changed since it was played."""
        happened, expected = TRUST_CATCHES * self._known_ratio, TRUST_CATCHES
        weight = 1.0
        for _, group in groupby(reversed(list(self.recent)), key=lambda outcome: id(outcome.team)):
            outcomes = list(group)
            rounds = yield from rehearsal.play(outcomes[0].team, ROUNDS_AN_OUTCOME * min(len(outcomes), 4))
            for outcome in outcomes:
                yield
                happened += weight * outcome.caught
                expected += weight * cumulative_hazard(rounds, outcome.lifetime)
                weight *= FADING
        return happened / expected


def cumulative_hazard(rounds: Records, steps: int) -> float:
    """The Nelson-Aalen estimate of the catches expected of a player who stays in play for these steps."""
    lifetimes = np.sort(rounds["lifetime"])
    catches = rounds["lifetime"][(rounds["outcome"] == CAUGHT) & (rounds["lifetime"] <= steps)]
    return float((1 / (len(lifetimes) - np.searchsorted(lifetimes, catches))).sum())
