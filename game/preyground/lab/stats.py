"""Estimates with 95% confidence intervals.

A sample's own spread understates its error whenever its values agree by luck. So every interval here also
allows for games of a kind that the sample missed, which is why each needs the limits of its measure. An end
that the data cannot bound is infinite. docs/research.md has the method; manual_tables/verdicts.py tests it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import atanh, exp, hypot, inf, isfinite, nan, sqrt, tanh
from statistics import fmean
from typing import Final, NamedTuple

import numpy as np
from scipy import special

from preyground.interest import CONFIDENCE, SAMPLE_GAMES, Floats, unseen_share

TAIL: Final = (1 - CONFIDENCE) / 2  # the chance that the truth lies beyond one end of an interval
# These three are set by the simulation in manual_tables/verdicts.py.
CEILING_FACTOR: Final = 2  # an unseen game may score this many times the best one seen...
CEILING_GAMES: Final = 100  # ...and this many times more, divided by the number of games seen
CLUSTER_PRIOR_GAMES: Final = 5  # until a run's rarer outcome is seen this often, it may depend on the seed


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float = -inf
    high: float = inf

    def __sub__(self, other: "Estimate") -> "Estimate":
        """The difference of two independent estimates, by Zou and Donner's MOVER method."""
        value = self.value - other.value
        down = hypot(self.value - self.low, other.high - other.value)
        up = hypot(self.high - self.value, other.value - other.low)
        return Estimate(value, value - down, value + up)

    def clipped(self, least: float, most: float = inf) -> "Estimate":
        """Without the part of its interval that cannot occur. An estimate with no interval keeps none."""
        if self.low == -inf and self.high == inf:
            return self
        return Estimate(self.value, max(self.low, least), min(self.high, most))

    def one_of(self, comparisons: int) -> "Estimate":
        """Widened by Bonferroni's correction, for the most extreme of several comparisons."""
        stretch = float(special.ndtri(TAIL / comparisons) / special.ndtri(TAIL))
        down, up = self.value - self.low, self.high - self.value
        return Estimate(self.value, self.value - stretch * down, self.value + stretch * up)


class Limits(NamedTuple):
    """The least and the most that a measure can be."""

    least: float
    most: float

    @property
    def of_differences(self) -> "Limits":
        return Limits(self.least - self.most, self.most - self.least)


UNKNOWN: Final = Estimate(nan)
UNIT: Final = Limits(0, 1)
UNIT_DIFFERENCE: Final = UNIT.of_differences
PURSUIT: Final = Limits(-2, 1)  # the least is for always taking the one onward way in three that leads away


def exact(value: float) -> Estimate:
    return Estimate(value, value, value)


def interest_of(summary: Mapping[str, float]) -> Estimate:
    return Estimate(summary["interest"], summary["interest_low"], summary["interest_high"])


def open_ended(highest: float, games: float) -> Limits:
    """Limits for a score or a lifetime, which has no known maximum, from the highest of `games` games."""
    return Limits(0, highest * (CEILING_FACTOR + CEILING_GAMES / games) if highest > 0 else inf)


def interest_games(games: float) -> float:
    """How many games a value of interest, T or S counts as.

    T and S hang on the longest game and the spread of a sample, so one odd game moves them by about the
    root of its share, where it moves a mean only by its share.
    """
    return games / sqrt(min(games, SAMPLE_GAMES))


def mean(values: Iterable[float], limits: Limits, games: float = 1) -> Estimate:
    """The mean of independent values, each of which is itself a figure over `games` games.

    The interval is Student's, plus the shift that unseen games at either limit could cause.
    """
    numbers = np.fromiter(values, np.float64)
    if len(numbers) < 2:
        return Estimate(float(numbers[0])) if len(numbers) else UNKNOWN
    centre, (down, up) = fmean(numbers), _student_margins(numbers, limits)
    unseen = unseen_share(len(numbers) * games)
    down += unseen * max(centre - limits.least, 0)
    up += unseen * max(limits.most - centre, 0)
    return Estimate(centre, centre - down, centre + up).clipped(
        min(limits.least, centre), max(limits.most, centre)
    )


def mean_interest(values: Iterable[float], games: float) -> Estimate:
    """Of interests, or of one of its terms, each measured on `games` games."""
    return mean(values, UNIT, interest_games(games))


def mean_interest_change(changes: Iterable[float], games: float) -> Estimate:
    return mean(changes, UNIT_DIFFERENCE, interest_games(games))


def share(successes: float, trials: float) -> Estimate:
    """Of independent trials, with the Clopper-Pearson interval. A trial may succeed in part."""
    if not trials:
        return UNKNOWN
    failures = max(trials - successes, 0)
    low = special.betaincinv(successes, failures + 1, TAIL) if successes else 0
    high = special.betaincinv(successes + 1, failures, 1 - TAIL) if failures else 1
    return Estimate(successes / trials, float(low), float(high))


def clustered_share(shares: Sequence[float], games: float) -> Estimate:
    """The mean share of runs whose games may depend on each other, as a learner's or a plug-in's do."""
    if len(shares) < 2:
        return Estimate(shares[0]) if shares else UNKNOWN
    centre, trials = fmean(shares), len(shares) * clustered_games(shares, games)
    pooled, (down, up) = share(centre * trials, trials), _student_margins(np.array(shares), UNIT)
    return Estimate(centre, min(pooled.low - down, centre), max(pooled.high + up, centre)).clipped(*UNIT)


def clustered_games(shares: Sequence[float], games: float) -> float:
    """How many independent games each run counts as, by Kish's design effect.

    Runs in which every game ends alike cannot show whether the seed decides the outcome, so each counts as
    one game. The more often both outcomes occur, the less correlation is assumed.
    """
    rarer = min(fmean(shares), 1 - fmean(shares)) * games * len(shares)
    correlation = CLUSTER_PRIOR_GAMES / (CLUSTER_PRIOR_GAMES + rarer)
    return games / (1 + (games - 1) * correlation)


def correlation(xs: Sequence[float], ys: Sequence[float]) -> Estimate:
    """Pearson's, of independent pairs."""
    return clustered_correlation(list(np.column_stack([xs, ys])[:, None]))


def clustered_correlation(groups: Sequence[Floats]) -> Estimate:
    """Pearson's, of rows (x, y) in independent groups.

    The interval is on Fisher's z scale. Its standard error is the jackknife's over groups, which needs no
    normal distribution, or Fisher's if that is larger.
    """
    groups = [group for group in groups if len(group)]
    value, count = _pearson(groups), len(groups)
    without_one = np.array([_pearson([*groups[:n], *groups[n + 1 :]]) for n in range(count)])
    if count < 4 or not (abs(np.append(without_one, value)) < 1).all():
        return Estimate(value)
    jackknife = sqrt((count - 1) * np.arctanh(without_one).var())
    margin = _student(count - 1) * max(jackknife, 1 / sqrt(sum(map(len, groups)) - 3))
    return Estimate(value, tanh(atanh(value) - margin), tanh(atanh(value) + margin))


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
    differences = [first - second for first, second in combinations(known, 2)]
    if not differences:
        return UNKNOWN
    gaps = [magnitude(each) for each in differences]
    # Any pair could raise the lower end by luck. The upper end is wrong only if the widest pair's is.
    low = max(magnitude(each.one_of(len(differences))).low for each in differences)
    return Estimate(max(gap.value for gap in gaps), low, max(gap.high for gap in gaps))


def _student(freedom: int) -> float:
    return float(special.stdtrit(freedom, 1 - TAIL))


def _student_margins(numbers: Floats, limits: Limits) -> tuple[float, float]:
    """How far Student's interval reaches below and above the mean.

    Values near a limit are skewed away from it. So on that side the interval is taken on the logarithm of
    the distance from the limit, and widened by the relative error, which such a sample understates too.
    """
    centre, error = fmean(numbers), float(numbers.std(ddof=1)) / sqrt(len(numbers))
    margin = _student(len(numbers) - 1) * error

    def away_from(limit: float) -> float:
        distance = abs(centre - limit)
        if not 0 < distance < inf:
            return margin
        return distance * (exp(min(margin / distance * (1 + 2 * error / distance), 100)) - 1)

    is_near_least = centre - limits.least <= limits.most - centre
    return (margin, away_from(limits.least)) if is_near_least else (away_from(limits.most), margin)


def _pearson(groups: Sequence[Floats]) -> float:
    rows = np.concatenate(groups) if groups else np.zeros((0, 2))
    if len(rows) < 3 or not np.ptp(rows, axis=0).all():
        return nan
    return float(np.asarray(np.corrcoef(rows.T))[0, 1])
