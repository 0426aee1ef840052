from math import inf, isnan

import numpy as np
import pytest

from preyground.lab import stats
from preyground.lab.claims import Verdict, above, at_least, at_most, below, in_every_case, near
from preyground.lab.stats import UNKNOWN, Estimate, exact

HOLDS, FAILS, OPEN = Verdict


def numbers(estimate):
    return estimate.value, estimate.low, estimate.high


@pytest.mark.parametrize(
    ("needs", "estimate", "verdict"),
    [
        (above(0), Estimate(2, 1, 3), HOLDS),
        (above(0), Estimate(1, -1, 3), OPEN),
        (above(0), Estimate(-2, -3, -1), FAILS),
        (above(0), exact(0), FAILS),
        (below(0), exact(0), FAILS),
        (at_least(0), exact(0), HOLDS),
        (at_most(5), Estimate(4, 3, 5), HOLDS),
        (near(0.5, 0.05), Estimate(0.51, 0.49, 0.53), HOLDS),
        (near(0.5, 0.05), Estimate(0.5, 0.1, 0.9), OPEN),  # too vague to disagree is not agreement
        (near(0.5, 0.05), Estimate(0.6, 0.58, 0.62), FAILS),
        (above(0), Estimate(100), OPEN),
        (above(0), UNKNOWN, OPEN),
    ],
)
def test_a_verdict_needs_the_whole_interval(needs, estimate, verdict):
    assert needs.judge(estimate) is verdict


def test_one_clear_exception_refutes_a_claim_about_every_case():
    sure, unsure, against = Estimate(2, 1, 3), Estimate(1, -1, 3), Estimate(-2, -3, -1)

    def verdict(*cases):
        return in_every_case("", "", "", cases, above(0)).verdict

    assert [verdict(sure, sure), verdict(sure, unsure), verdict(sure, unsure, against)] == [
        HOLDS,
        OPEN,
        FAILS,
    ]
    assert verdict() is OPEN


@pytest.mark.parametrize(("count", "student"), [(2, 12.706), (7, 2.447), (10, 2.262), (31, 2.042)])
def test_a_mean_has_students_interval(count, student):
    values = np.arange(count, dtype=float)
    estimate = stats.mean(values.tolist())
    assert (estimate.high - estimate.value) / values.std(ddof=1) * count**0.5 == pytest.approx(
        student, abs=0.005
    )


def test_intervals_match_worked_cases():
    assert numbers(stats.share(8, 10)) == pytest.approx((0.8, 0.490, 0.943), abs=0.001)
    assert numbers(Estimate(10, 7, 13) - Estimate(4, 0, 8)) == (6, 1, 11)
    assert numbers(stats.magnitude(Estimate(-1, -3, 2))) == (1, 0, 3)
    assert numbers(stats.average([Estimate(10, 4, 16), Estimate(20, 12, 28)])) == (15, 10, 20)
    assert numbers(stats.widest_gap([exact(1), Estimate(5, 4, 6), exact(2), UNKNOWN])) == (4, 3, 5)
    fisher = stats.correlation([1, 2, 3, 4, 5], [2, 1, 4, 3, 5])
    assert numbers(fisher) == pytest.approx((0.8, -0.280, 0.986), abs=0.001)


def test_the_bootstrap_agrees_with_student_on_a_mean():
    values = np.random.default_rng(1).normal(size=100).tolist()
    assert numbers(stats.resampled(np.mean, values)) == pytest.approx(numbers(stats.mean(values)), abs=0.03)


def test_too_little_data_gives_no_interval():
    assert numbers(stats.mean([3]).clipped(0, 5)) == (3, -inf, inf)
    assert isnan(stats.mean([]).value)
    assert isnan(stats.correlation([1, 1, 1, 1], [1, 2, 3, 4]).value)
    assert stats.resampled(np.mean, [1, 2]).high == inf
