"""The tests and intervals of a study's report. Each takes one value for each participant."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean, median
from typing import Any, Final

import numpy as np
from scipy import stats

from preyground.interest import CONFIDENCE

ALPHA: Final = round(1 - CONFIDENCE, 10)
MOST_FOR_AN_EXACT_TEST: Final = 12  # participants who differ; it tries every way to sign their ranks


def by_participant(values: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Each one's mean, so that someone who answered often counts once."""
    grouped: dict[str, list[float]] = defaultdict(list)
    for participant, value in values:
        grouped[participant].append(value)
    return {participant: fmean(own) for participant, own in grouped.items()}


def describe(values: Sequence[float]) -> dict[str, Any]:
    """With Student's interval for the mean. Values that are all alike give no estimate of its width."""
    found: dict[str, Any] = {"participants": len(values)} | dict.fromkeys(("mean", "median", "low", "high"))
    if values:
        found |= {"mean": fmean(values), "median": float(median(values))}
    if len(set(values)) > 1:
        low, high = stats.t.interval(CONFIDENCE, len(values) - 1, fmean(values), stats.sem(values))
        found |= {"low": float(low), "high": float(high)}
    return found


def mean_leaning(values: Iterable[tuple[str, float]]) -> dict[str, Any]:
    """The mean of each participant's mean, from -1 to 1, with Student's interval."""
    means = list(by_participant(values).values())
    found = {"participants": len(means), "value": fmean(means) if means else None, "low": None, "high": None}
    if len(means) > 1:
        # One more participant at each extreme keeps a few who agree by luck from giving no width at all.
        error = np.std([*means, -1, 1], ddof=1) / np.sqrt(len(means))
        margin = float(stats.t.ppf((1 + CONFIDENCE) / 2, len(means) - 1) * error)
        found |= {"low": max(fmean(means) - margin, -1.0), "high": min(fmean(means) + margin, 1.0)}
    return found


def sign_test(for_a: int, for_b: int) -> dict[str, Any]:
    """With the Clopper-Pearson interval for the share."""
    if not for_a + for_b:
        return dict.fromkeys(("share_a", "low", "high", "p_value"))
    test = stats.binomtest(for_a, for_a + for_b)
    low, high = map(float, test.proportion_ci(CONFIDENCE))
    return {"share_a": test.statistic, "low": low, "high": high, "p_value": float(test.pvalue)}


def signed_rank_test(differences: Sequence[float]) -> tuple[float, float]:
    """Wilcoxon's p-value, and the sum of the signed ranks, whose sign is the test's direction."""
    nonzero = np.array([rounded for each in differences if (rounded := round(each, 9))])
    ranks = np.sign(nonzero) * stats.rankdata(np.abs(nonzero))
    if len(nonzero) < 2:
        p_value = 1.0
    elif len(nonzero) <= MOST_FOR_AN_EXACT_TEST:  # `wilcoxon` does the same for tied ranks, but takes seconds
        p_value = stats.permutation_test((ranks,), np.sum, permutation_type="samples", vectorized=True).pvalue
    else:
        p_value = stats.wilcoxon(nonzero, correction=True, method="approx").pvalue
    return float(p_value), float(ranks.sum())


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them all is at most ALPHA."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.asarray(p_values)[order] * np.arange(len(order), 0, -1))
    return [min(float(each), 1.0) for each in adjusted]
