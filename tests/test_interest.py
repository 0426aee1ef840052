from dataclasses import replace
from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from preyground.interest import EntropyBase, Longest, Metric, Span, measure, normalised_entropy

METRIC = Metric(t_max=100, t_min=20)
# Their mean is 50 and their sample standard deviation sqrt(2000 / 3).
LIFETIMES, ENTROPIES = [20, 40, 60, 80], [0.2, 0.4, 0.6, 0.8]
DEVIATION, WIDEST_A_STEP = sqrt(2000 / 3), 0.5 * sqrt(4 / 3)


def test_four_games_by_hand():
    interest = measure(LIFETIMES, ENTROPIES, METRIC)
    challenge, diversity = sqrt(1 - 50 / 80), DEVIATION / (WIDEST_A_STEP * 80)
    assert interest.challenge == pytest.approx(challenge)
    assert interest.behavior_diversity == pytest.approx(diversity)
    assert interest.spatial_diversity == pytest.approx(0.5)
    assert interest.value == pytest.approx((challenge + 2 * diversity + 3 * 0.5) / 6)


def test_the_other_conventions():
    other = replace(METRIC, longest=Longest.T_MAX, span=Span.OBSERVED, weights=(1, 2, 1))
    challenge, diversity = sqrt(1 - 50 / 100), DEVIATION / (WIDEST_A_STEP * 60)
    assert measure(LIFETIMES, ENTROPIES, other).value == pytest.approx((challenge + 2 * diversity + 0.5) / 4)


def test_normalised_entropy_by_hand():
    entropy = 1.5 * log(2)  # of visits 2, 1 and 1
    assert normalised_entropy(entropy, 4, 3, METRIC) == pytest.approx((entropy / log(3)) ** 4)
    by_visits = replace(METRIC, entropy_base=EntropyBase.VISITS)
    assert normalised_entropy(entropy, 4, 3, by_visits) == pytest.approx(0.75**4)


def test_normalised_entropy_has_the_same_last_digit_on_every_system():
    """Every system rounds a product alike, which is not so of a power."""
    entropies = np.linspace(0, log(2), 200)
    squares = [share * share for share in (entropies / log(2)).tolist()]
    assert normalised_entropy(entropies, 2, 2, METRIC).tolist() == [square * square for square in squares]


def test_lifetimes_are_cut_at_t_max():
    assert measure([30, 100], [0, 0], METRIC) == measure([30, 250], [0, 0], METRIC)


def test_diversity_is_at_most_one():
    assert measure([1, 100], [0, 0], METRIC).behavior_diversity == 1


def test_killing_at_once_every_time_is_no_challenge():
    assert measure([5] * 60, [0] * 60, METRIC).value == 0


@pytest.mark.filterwarnings("error")
def test_degenerate_cases_give_nought():
    assert measure([], [], METRIC).value == 0
    assert measure([50], [0], METRIC).value == 0
    assert measure([10, 20], [0, 0], Metric(20, 20)).behavior_diversity == 0
    assert measure([7, 7], [0, 0], replace(METRIC, span=Span.OBSERVED)).behavior_diversity == 0
    assert normalised_entropy([0, 0], [0, 9], [0, 1], METRIC).tolist() == [0, 0]


def games(rng, count):
    return np.minimum(20 + rng.exponential(25, count), 400), rng.uniform(0.4, 0.9, count)


def test_many_games_give_the_mean_over_samples_of_fifty():
    metric, rng = Metric(400, 20), np.random.default_rng(0)
    lifetimes, entropies = games(rng, 5000)
    fifties = [
        measure(*pair, metric) for pair in zip(*np.reshape([lifetimes, entropies], (2, -1, 50)), strict=True)
    ]
    interest = measure(lifetimes, entropies, metric)
    assert interest.value == pytest.approx(np.mean([each.value for each in fifties]), abs=0.002)
    assert sqrt(1 - lifetimes.mean() / lifetimes.max()) > interest.challenge + 0.05, "all at once would drift"


def test_the_interval_holds_the_true_value_about_as_often_as_it_says():
    rng = np.random.default_rng(0)
    truth = measure(*games(rng, 20_000), METRIC).value
    runs = [measure(*games(rng, 100), METRIC) for _ in range(200)]
    assert 0.88 <= np.mean([run.low <= truth <= run.high for run in runs]) <= 0.995


@given(
    st.lists(st.tuples(st.integers(0, 300), st.floats(0, 1)), min_size=1, max_size=130),
    st.sampled_from(Longest),
    st.sampled_from(Span),
)
def test_any_games_give_one_value_between_nought_and_one(played, longest, span):
    metric = replace(METRIC, longest=longest, span=span)
    interest = measure(*zip(*played, strict=True), metric)
    assert 0 <= interest.low <= interest.value <= interest.high <= 1
    assert interest == measure(*zip(*played, strict=True), metric)


def test_many_games_taken_in_blocks_give_the_same_value_and_interval(monkeypatch):
    rng = np.random.default_rng(0)
    games = np.sort(rng.integers(35, 320, 12_000)), rng.random(12_000), Metric(320, 35)
    whole = measure(*games)
    monkeypatch.setattr("preyground.interest.MOST_GAMES_AT_ONCE", 1100)
    blocked = measure(*games)
    assert blocked.value == pytest.approx(whole.value, abs=0.0005)
    assert blocked.high - blocked.low == pytest.approx(whole.high - whole.low, rel=0.25)
    assert blocked.low < blocked.value < blocked.high
