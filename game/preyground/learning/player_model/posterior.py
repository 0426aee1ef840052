"""Finds the most probable weights for some choices under one prior, and the evidence for that prior."""

from collections.abc import Generator
from dataclasses import replace
from math import exp
from typing import Final, NamedTuple

import numpy as np

from preyground.interest import Floats
from preyground.learning.player_model.choices import ChoiceLog
from preyground.learning.player_model.fit import Fit
from preyground.worlds.player_model.definition import DELAY, FIRST_FEATURE, LAPSE, SLIP_RATES, SLIPS, Prior
from preyground.worlds.player_model.likelihood import add_evidence, new_scratch

Fitting = Generator[None, None, Fit]

_MOST_SLIPS: Final = 0.3  # of one kind, as a fit starts
# The chances a step that are tried. Five rounds show only a handful of lapses, so the usual one is favoured.
_USUAL_LAPSE, _LAPSE_LOG_STD = 0.02, 0.6
_LAPSE_DEVIATIONS: Final = (-2.5, -1.5, -0.7, 0, 0.7, 1.5)
_LAPSE_LOG_ODDS: Final = -4.0  # two slips in a row can pass for one, and a false one doubles the model's risk
_MOST_ITERATIONS: Final = 20
_CONVERGED: Final = 0.05  # gain in log-likelihood
_LONGEST_STEP: Final = 2.0  # of one weight in one iteration, or half its size if that is more
_RELEVANCE_ITERATIONS: Final = 3
_LEAST_VARIANCE, _UNDETERMINED = 0.05, 0.3  # they keep a feature that has not shown yet from being ruled out


class _Sums(NamedTuple):
    """See `add_evidence`."""

    log_likelihood: float
    choices: float  # their total weight
    slips: Floats
    gradient: Floats
    information: Floats


def starting_weights(weights: Floats, prior: Prior, delay: int, lapse: float = 0.0) -> Floats:
    """Expectation-maximisation cannot lift a slip rate from near 0, so none starts below the prior's."""
    start = weights.copy()
    start[DELAY], start[LAPSE] = delay, lapse
    start[SLIP_RATES] = np.minimum(np.maximum(start[SLIP_RATES], prior.weights[SLIP_RATES]), _MOST_SLIPS)
    return start


class Posterior:
    """The posterior of a player's weights. Its methods yield often, to fit a frame's budget."""

    def __init__(self, log: ChoiceLog, choices: range, prior: Prior) -> None:
        self._log, self._choices, self._prior = log, choices, prior
        self._means = prior.weights[FIRST_FEATURE:]
        self._scratch = new_scratch(len(prior.std))

    def maximise(self, weights: Floats, std: Floats | None = None) -> Fitting:
        """Newton's method on the features' weights, and expectation-maximisation on the slip rates.

        The delay and the chance of a lapse stay as given. `std` replaces the prior's.
        """
        prior = self._prior
        best, peak, precision = weights, -np.inf, 1 / (prior.std if std is None else std) ** 2
        for _ in range(_MOST_ITERATIONS):
            sums = yield from self.evidence_at(weights)
            yield
            departure = weights[FIRST_FEATURE:] - self._means
            log_posterior = sums.log_likelihood - float(precision @ departure**2) / 2
            if log_posterior < peak - _CONVERGED:  # it overshot
                weights = (weights + best) / 2
                continue
            gain, best, peak = log_posterior - peak, weights, log_posterior
            information = sums.information + np.diag(precision)
            if gain < _CONVERGED:
                break
            step = np.linalg.solve(information, sums.gradient - precision * departure)
            longest = np.maximum(_LONGEST_STEP, np.abs(best[FIRST_FEATURE:]) / 2)
            weights = best.copy()
            weights[FIRST_FEATURE:] += step / max(np.abs(step / longest).max(), 1)
            slips = sums.slips + prior.slip_strength * prior.weights[SLIP_RATES]
            weights[SLIP_RATES] = slips / (sums.choices + prior.slip_strength)
        yield
        # Laplace's approximation, which charges a fit for the freedom that it used.
        evidence = peak - (np.linalg.slogdet(information)[1] - np.log(precision).sum()) / 2 + prior.log_odds
        evidence += prior.other_delay_log_odds * (best[DELAY] != prior.weights[DELAY])
        return Fit(best, np.sqrt(np.diag(np.linalg.inv(information))), prior, float(evidence))

    def try_sharper(self, fit: Fit) -> Fitting:
        """Tries larger weights with more slips, a second optimum that Newton's method tends to miss."""
        weights = fit.weights.copy()
        weights[SLIP_RATES] = np.minimum(2 * weights[SLIP_RATES] + 0.01, _MOST_SLIPS)
        weights[FIRST_FEATURE:] *= 2
        return max(fit, (yield from self.maximise(weights)), key=lambda each: each.log_evidence)

    def try_lapses(self, attentive: Fit) -> Fitting:
        """The fit, with whichever chance of a lapse explains the choices best."""
        start = starting_weights(attentive.weights, self._prior, attentive.delay, _USUAL_LAPSE)
        # The attentive fit has put each lapse down to the features, so this starts halfway back to the prior.
        start[FIRST_FEATURE:] = (attentive.feature_weights + self._means) / 2
        fit = yield from self.maximise(start)
        weights, log_posteriors = fit.weights.copy(), {}
        for deviation in _LAPSE_DEVIATIONS:
            weights[LAPSE] = lapse = _USUAL_LAPSE * exp(_LAPSE_LOG_STD * deviation)
            log_posteriors[lapse] = (yield from self.evidence_at(weights)).log_likelihood - deviation**2 / 2
        lapse = max(log_posteriors, key=log_posteriors.__getitem__)
        if lapse != _USUAL_LAPSE:
            fit = yield from self.maximise(starting_weights(fit.weights, self._prior, fit.delay, lapse))
        return fit if fit.log_evidence + _LAPSE_LOG_ODDS > attentive.log_evidence else attentive

    def determine_relevance(self, fit: Fit) -> Fitting:
        """Automatic relevance determination: the prior loosens on the features that matter to this player.

        Under one prior for all, a firm rule looks like a mere leaning, and chance looks like a habit.
        """
        refined, std = fit, self._prior.std
        for _ in range(_RELEVANCE_ITERATIONS):
            determined = np.clip(1 - (refined.std / std) ** 2, 0, 1)  # by the moves, of each weight
            variances = (refined.feature_weights - self._means) ** 2 + _LEAST_VARIANCE * self._prior.std**2
            std = np.sqrt(variances / (determined + _UNDETERMINED))
            refined = yield from self.maximise(refined.weights, std)
        return replace(fit, weights=refined.weights)

    def evidence_at(self, weights: Floats) -> Generator[None, None, _Sums]:
        features = len(self._means)
        sums = np.zeros(SLIPS), np.zeros(features), np.zeros((features, features))
        log_likelihood = count = 0.0
        for tables, choices in self._log.slices(self._choices):
            yield
            log_likelihood += add_evidence(tables, choices, weights, *sums, self._scratch)
            count += choices["weight"].sum()
        return _Sums(log_likelihood, count, *sums)
