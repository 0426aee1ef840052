from math import inf, isnan

import numpy as np
import pytest
from manual_tables import verdicts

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
def test_a_mean_of_many_games_has_students_interval(count, student):
    values = 0.5 + np.arange(count) / 10**4
    estimate = stats.mean(values.tolist(), stats.UNIT, games=10**9)
    error = values.std(ddof=1) / count**0.5
    assert (estimate.high - estimate.value) / error == pytest.approx(student, abs=0.005)


def test_intervals_match_worked_cases():
    assert numbers(stats.share(8, 10)) == pytest.approx((0.8, 0.444, 0.975), abs=0.001)
    assert numbers(Estimate(10, 7, 13) - Estimate(4, 0, 8)) == (6, 1, 11)
    assert numbers(stats.magnitude(Estimate(-1, -3, 2))) == (1, 0, 3)
    assert numbers(stats.average([Estimate(10, 4, 16), Estimate(20, 12, 28)])) == (15, 10, 20)
    assert numbers(stats.widest_gap([exact(1), Estimate(5, 4, 6), exact(2), UNKNOWN])) == pytest.approx(
        (4, 2.78, 5), abs=0.01
    )
    fisher = stats.correlation([1, 2, 3, 4, 5], [2, 1, 4, 3, 5])
    assert fisher.value == pytest.approx(0.8)
    assert fisher.low <= -0.280  # Fisher's own


def test_seeds_that_agree_still_leave_room_for_games_not_seen():
    assert stats.mean([1, 1], stats.UNIT).low < 0.2
    assert stats.mean([500] * 5, stats.open_ended(500, games=5)).high > 1000


def test_two_games_certify_no_catch_rate(cli, sweep_file, no_drawing):
    claim = '[[claim]]\nsays = "Nearly always caught"\nmeasure = "catch_rate"\nabove = 0.99'
    grid = sweep_file(f'game = "pacman"\nlearner = "off"\ngames = 1\nseeds = 2\n{claim}')
    (found,) = cli("sweep", grid, "--workers", 1, "--json").json()["claims"]
    assert (found["ours"], found["verdict"]) == (1, "cannot tell")


@pytest.mark.parametrize(
    "kind", [kind for kind in verdicts.KINDS if kind.startswith(("Catch rate 0.65", "Scores"))]
)
@pytest.mark.parametrize("games", [1, 50])
def test_a_false_claim_seldom_holds(kind, games):
    assert np.max(list(verdicts.simulate(verdicts.KINDS[kind], games, (2, 20), 200))) <= 0.05


def test_too_little_data_gives_no_interval():
    assert numbers(stats.mean([3], stats.Limits(0, 5))) == (3, -inf, inf)
    assert isnan(stats.mean([], stats.UNIT).value)
    assert isnan(stats.correlation([1, 1, 1, 1], [1, 2, 3, 4]).value)
