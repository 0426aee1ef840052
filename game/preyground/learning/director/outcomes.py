"""Real outcomes, and the bias that they show in the model.

The real player is taken to run the model's risk times a constant at every step. It is estimated from the
catches that happened and those that the model expected in the same steps. The prior has heavy tails, since
the model is mostly near the truth but now and then far out: so luck moves it little, and a real fault much.
"""

from collections import deque
from collections.abc import Generator
from itertools import groupby
from typing import Final, NamedTuple

import numpy as np

from preyground.learning.rehearsal import Rehearsal
from preyground.worlds.engine.seats import Team
from preyground.worlds.engine.state import CAUGHT, Records

MEMORY_ROUNDS: Final = 30
FADING: Final = 0.96  # of an outcome's weight, with each later one
ROUNDS_AN_OUTCOME: Final = 32
# The model's error in the log of the risk: its usual spread, its spread when far out, and the chance of that.
USUAL_ERROR, GROSS_ERROR, GROSS_CHANCE = 0.25, 1.5, 0.12
_ERRORS: Final = np.linspace(-5, 5, 201)
_LOG_PRIOR: Final = np.logaddexp(
    np.log((1 - GROSS_CHANCE) / USUAL_ERROR) - (_ERRORS / USUAL_ERROR) ** 2 / 2,
    np.log(GROSS_CHANCE / GROSS_ERROR) - (_ERRORS / GROSS_ERROR) ** 2 / 2,
)


class Outcome(NamedTuple):
    team: Team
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
        """Real catches over predicted ones. Every kept round is predicted again by the current model."""
        happened, expected, weight = 0.0, 0.0, 1.0
        for _, group in groupby(
            reversed(list(self.recent)), key=lambda each: (id(each.team.weights), each.team.speed)
        ):
            outcomes = list(group)
            rounds = yield from rehearsal.play(outcomes[0].team, ROUNDS_AN_OUTCOME * min(len(outcomes), 4))
            for outcome in outcomes:
                yield
                happened += weight * outcome.caught
                expected += weight * cumulative_hazard(rounds, outcome.lifetime)
                weight *= FADING
        return self._known_ratio * likely_ratio(happened, self._known_ratio * expected)


def likely_ratio(happened: float, expected: float) -> float:
    """The posterior's geometric mean, for catches that come as a Poisson process."""
    log_posterior = _LOG_PRIOR + happened * _ERRORS - expected * np.exp(_ERRORS)
    return float(np.exp(np.average(_ERRORS, weights=np.exp(log_posterior - log_posterior.max()))))


def cumulative_hazard(rounds: Records, steps: int) -> float:
    """The Nelson-Aalen estimate of the catches expected of a player who stays in play for these steps."""
    lifetimes = np.sort(rounds["lifetime"])
    catches = rounds["lifetime"][(rounds["outcome"] == CAUGHT) & (rounds["lifetime"] <= steps)]
    return float((1 / (len(lifetimes) - np.searchsorted(lifetimes, catches))).sum())
