"""Figures with 95% intervals. An interval that the data cannot bound is infinite, so it settles nothing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import atanh, hypot, inf, isfinite, nan, sqrt, tanh
from statistics import fmean, stdev
from typing import Final, TypeVar

import numpy as np

Item = TypeVar("Item")

Z: Final = 1.959964
RESAMPLES: Final = 1000
_STUDENT: Final = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}  # by degrees of freedom


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float = -inf
    high: float = inf

    def __sub__(self, other: "Estimate") -> "Estimate":
        """The difference of two independent estimates."""
        value = self.value - other.value
        down = hypot(self.value - self.low, other.high - other.value)
        up = hypot(self.high - self.value, other.value - other.low)
        return Estimate(value, value - down, value + up)

    def clipped(self, least: float, most: float = inf) -> "Estimate":
        """Without the part of its interval that cannot occur."""
        if not isfinite(self.high - self.low):
            return self
        return Estimate(self.value, max(self.low, least), min(self.high, most))


UNKNOWN: Final = Estimate(nan)


def exact(value: float) -> Estimate:
    return Estimate(value, value, value)


def interest_of(summary: Mapping[str, float]) -> Estimate:
    return Estimate(summary["interest"], summary["interest_low"], summary["interest_high"])


def mean(values: Iterable[float]) -> Estimate:
    """With Student's interval."""
    numbers = list(values)
    if len(numbers) < 2:
        return Estimate(numbers[0]) if numbers else UNKNOWN
    centre, reach = fmean(numbers), _student(len(numbers) - 1) * stdev(numbers) / sqrt(len(numbers))
    return Estimate(centre, centre - reach, centre + reach)


def share(successes: float, trials: int) -> Estimate:
    """With Wilson's interval."""
    if not trials:
        return UNKNOWN
    centre = (successes + Z**2 / 2) / (trials + Z**2)
    reach = Z * sqrt(successes * (trials - successes) / trials + Z**2 / 4) / (trials + Z**2)
    value = successes / trials
    return Estimate(value, min(max(centre - reach, 0), value), max(min(centre + reach, 1), value))


def pearson(xs: Sequence[float], ys: Sequence[float]) -> float:
    if len(xs) < 3 or min(xs) == max(xs) or min(ys) == max(ys):
        return nan
    return float(np.corrcoef(xs, ys)[0, 1])


def correlation(xs: Sequence[float], ys: Sequence[float]) -> Estimate:
    """Of independent pairs, with Fisher's interval."""
    value = pearson(xs, ys)
    if len(xs) < 4 or not abs(value) < 1:
        return Estimate(value)
    reach = Z / sqrt(len(xs) - 3)
    return Estimate(value, tanh(atanh(value) - reach), tanh(atanh(value) + reach))


def resampled(statistic: Callable[[Sequence[Item]], float], items: Sequence[Item]) -> Estimate:
    """Any statistic of independent items, with its bootstrap interval. It gives NaN where undefined."""
    value = statistic(items) if items else nan
    if len(items) < 3 or not isfinite(value):
        return Estimate(value)
    draws = np.random.default_rng(0).integers(len(items), size=(RESAMPLES, len(items)))
    values = np.array([statistic([items[index] for index in draw]) for draw in draws])
    values = values[np.isfinite(values)]
    if len(values) < 0.95 * RESAMPLES:  # it hangs on an item or two
        return Estimate(value)
    low, high = np.quantile(values, [0.025, 0.975])
    return Estimate(value, min(float(low), value), max(float(high), value))


def magnitude(estimate: Estimate) -> Estimate:
    low = max(estimate.low, -estimate.high, 0)
    return Estimate(abs(estimate.value), low, max(-estimate.low, estimate.high))


def average(estimates: Sequence[Estimate]) -> Estimate:
    """Of a fixed set of independent estimates: only their own errors count."""
    value, count = fmean(each.value for each in estimates), len(estimates)
    down = hypot(*(each.value - each.low for each in estimates)) / count
    up = hypot(*(each.high - each.value for each in estimates)) / count
    return Estimate(value, value - down, value + up)


def widest_gap(estimates: Iterable[Estimate]) -> Estimate:
    """The largest difference between any two."""
    known = [each for each in estimates if isfinite(each.value)]
    gaps = [magnitude(first - second) for first, second in combinations(known, 2)]
    if not gaps:
        return UNKNOWN
    return Estimate(max(g.value for g in gaps), max(g.low for g in gaps), max(g.high for g in gaps))


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t. Past the table, a series is right to 0.005."""
    series = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
    return _STUDENT.get(freedom, series + (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / (384 * freedom**3))
