"""Infers one factor behind many of a person's weights: how much care they take.

Fatal moves are rare, so a few rounds barely move any one weight from a person's narrow prior, and a careful
player is taken for an average one. Moving those weights together pools the evidence of every step.
People also improve, so the fit is of the player as they will be in the next round, and not as they were.
"""

from collections.abc import Generator
from dataclasses import replace
from typing import Final

import numpy as np

from preyground.interest import Floats
from preyground.learning.player_model.choices import ChoiceLog
from preyground.learning.player_model.fit import Fit
from preyground.learning.player_model.posterior import Fitting, Posterior
from preyground.worlds.player_model.definition import FIRST_FEATURE, Modelling

# Care is 0 for the bot `person`, and 1 for `person-strong`.
CARE_STD: Final = 0.3  # of its prior
TRIED: Final = (-0.2, 0.1, 0.4)
LEAST_CARE, MOST_CARE = -0.5, 1.0
ROUND_STEPS: Final = 300  # about one round, which is the unit of time here
# The prior of the rise in care each round. It is assumed, and its mean has halved after PRACTICE_ROUNDS.
NEWCOMERS_RISE, RISE_STD, PRACTICE_ROUNDS = 0.03, 0.02, 10


def with_care(modelling: Modelling, log: ChoiceLog, choices: range, fit: Fit, is_new: bool) -> Fitting:
    """The fit under its prior, moved by the likeliest care. The log evidence is near to a parabola in it.

    `is_new` means that the log began with this player's first move, so that they are expected to improve.
    """
    usual, strong = (modelling.player(**modelling.bots[bot]).weights for bot in ("person", "person-strong"))
    direction = np.concatenate([np.zeros(FIRST_FEATURE), (strong - usual)[FIRST_FEATURE:]])

    def fitted(care: float) -> Fitting:
        prior = fit.prior._replace(weights=fit.prior.weights + care * direction)
        return Posterior(log, choices, prior).maximise(fit.weights + care * direction)

    log_posteriors = []
    for care in TRIED:
        log_posteriors.append((yield from fitted(care)).log_evidence - (care / CARE_STD) ** 2 / 2)
    curvature, slope, _ = np.polyfit(TRIED, log_posteriors, 2)
    if curvature >= 0:
        return fit
    likeliest = float(np.clip(-slope / (2 * curvature), LEAST_CARE, MOST_CARE))
    weights = (yield from fitted(likeliest)).weights
    expected = is_new * NEWCOMERS_RISE / (1 + choices.stop / ROUND_STEPS / PRACTICE_ROUNDS)
    lead = yield from _rise_by_next_round(log, choices, replace(fit, weights=weights), direction, expected)
    return replace(fit, weights=weights + lead * direction)


def _rise_by_next_round(
    log: ChoiceLog, choices: range, fit: Fit, direction: Floats, expected: float
) -> Generator[None, None, float]:
    """Extrapolates a straight line through the care that each round's worth of choices shows."""
    parts, along = [], direction[FIRST_FEATURE:]
    for start in choices[::ROUND_STEPS]:
        part = range(start, min(start + ROUND_STEPS, choices.stop))
        sums = yield from Posterior(log, part, fit.prior).evidence_at(fit.weights)
        middle = (part.start + part.stop) / 2 / ROUND_STEPS
        parts.append((middle, along @ sums.gradient, along @ sums.information @ along))
    times, gradients, informations = np.array(parts).T
    if informations.sum() <= 0:
        return 0.0
    fitted_at = np.average(times, weights=informations)
    offsets, precision = times - fitted_at, RISE_STD**-2
    rise = (offsets @ gradients + precision * expected) / (offsets**2 @ informations + precision)
    return float(rise * (choices.stop / ROUND_STEPS + 0.5 - fitted_at))
