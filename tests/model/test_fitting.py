"""The model is fitted to made-up players whose true weights are known."""

import numpy as np
import pytest

from model.watching import made_up, random_route, steps_on_route, watch, watch_route
from preyground.interest import run_to_end
from preyground.learning.player_model import PlayerModel, usual_player
from preyground.learning.player_model.choices import MEMORY_CHOICES
from preyground.learning.player_model.posterior import Posterior
from preyground.worlds.engine.moves import STAY, UP
from preyground.worlds.engine.seats import MODELLED, Player
from preyground.worlds.maze.player_model.features import GHOST_WITHIN, POPULATION
from preyground.worlds.player_model.definition import (
    DELAYS,
    FIRST_FEATURE,
    LAPSE,
    OPTIONS,
    ROUTE,
    SLIP_RATES,
    VIEWS,
)
from preyground.worlds.player_model.likelihood import CHOICE, add_evidence, new_scratch
from preyground.worlds.player_model.modelled_player import WAKING


@pytest.fixture
def model(normal):
    return PlayerModel(normal.modelling)


@pytest.mark.parametrize("delay", range(DELAYS))
def test_it_finds_the_delay(normal, model, delay):
    watch(normal, model, made_up(normal, delay, ghost_within_2=-16, ghost_within_3=-16), 4000)
    assert model.fit.delay == delay


@pytest.mark.parametrize("slips", [(0, 0, 0), (0.1, 0, 0), (0, 0.1, 0), (0, 0, 0.1)])
def test_it_finds_the_slips(normal, model, slips):
    watch(
        normal,
        model,
        made_up(normal, slips=slips, way_to_pellets=9, ghost_within_2=-16, ghost_within_3=-16),
        3000,
    )
    assert model.fit.weights[1:LAPSE] == pytest.approx(slips, abs=0.04)


@pytest.mark.parametrize("lapse", [0, 0.03])
def test_it_tells_lapses_from_slips(normal, model, lapse):
    wary = made_up(normal, 0, (0.02, 0, 0), lapse, ghost_within_2=-16, ghost_within_3=-16)
    watch(normal, model, wary, 3000)
    assert model.fit.lapse == pytest.approx(lapse, rel=0.7)


def test_a_lapse_shows_only_in_danger():
    # A ghost bars UP, which a player in a lapse takes half the time.
    tables = np.zeros((1, VIEWS, OPTIONS, 1), np.float32)
    tables[0, :DELAYS, UP] = 1
    weights, likelihoods = np.array([0, 0, 0, 0, WAKING, -50]), []  # in a lapse half the time
    for in_danger in (False, True):
        choices = np.array([(1 << UP | 1 << STAY, STAY, in_danger, UP, 1.0)], CHOICE)
        sums = np.zeros(3), np.zeros(1), np.zeros((1, 1))
        likelihoods.append(np.exp(add_evidence(tables, choices, weights, *sums, new_scratch(1))))
    assert likelihoods == pytest.approx([0, 0.25], abs=1e-9)


def test_a_fit_converges_to_the_same_weights_from_a_very_large_start(normal, model):
    watch(normal, model, made_up(normal, slips=(0.02, 0, 0)), 600)
    posterior, huge = Posterior(model.log, range(600), model.fit.prior), model.fit.weights.copy()
    huge[FIRST_FEATURE + GHOST_WITHIN + 1] = -150
    near, far = (run_to_end(posterior.maximise(start)) for start in (model.fit.weights, huge))
    assert far.log_evidence == pytest.approx(near.log_evidence, abs=1)


def test_the_population_network_counts_for_a_person_and_not_for_a_player_unlike_people(normal):
    weights = []
    for player in (normal.bot("person"), made_up(normal)):
        watch(normal, model := PlayerModel(normal.modelling), player, 600)
        weights.append(model.fit.feature_weights[POPULATION])
    assert weights == pytest.approx([1, 0], abs=0.15)


def test_the_fitted_player_follows_a_route_that_was_repeated(normal, model):
    """The route is drawn once at random, so no feature but the route table can explain it."""
    route = random_route(normal, steps=60)
    for _ in range(6):
        watch_route(normal, model, route)
    assert model.fit.feature_weights[ROUTE] > 2
    assert "You take the same turns again and again" in model.notes()
    followed = [
        np.mean([steps_on_route(normal, player, route, seed) for seed in range(10)])
        for player in (model.fit.player, Player(MODELLED, model.fit.weights))
    ]
    assert followed[0] > 2 * followed[1]


def test_another_player_is_noticed_and_the_same_one_is_not(normal, model):
    careful, clumsy = made_up(normal), made_up(normal, 4, (0.1, 0.1, 0), way_to_pellets=0, back=-4)
    assert [watch(normal, model, careful, 300, seed) for seed in range(4)] == [False] * 4
    assert watch(normal, model, clumsy, 200)
    assert model.fit.feature_weights[normal.modelling.features.names.index("way to pellets")] < 1


def test_recent_play_counts_for_more(normal):
    rates = []
    for order in (1, -1):
        model = PlayerModel(normal.modelling)
        for seed, freezes in list(enumerate([0.03] * 6 + [0.08] * 6))[::order]:
            watch(normal, model, made_up(normal, slips=(0, 0, freezes)), 300, seed)
        rates.append(model.fit.weights[SLIP_RATES].sum())
    assert rates[0] > rates[1] + 0.005


def test_a_game_longer_than_the_memory_is_fitted_from_its_end(normal, model):
    watch(normal, model, made_up(normal, slips=(0, 0, 0.1)), MEMORY_CHOICES + 500)
    assert model.fit.weights[SLIP_RATES].sum() == pytest.approx(0.1, abs=0.03)


def test_with_no_moves_it_keeps_the_prior(normal, model):
    assert not run_to_end(model.refit())
    assert not model.is_known
    assert np.array_equal(model.fit.weights, usual_player(normal.modelling).weights)


def test_the_likelihood_of_one_choice_by_hand():
    # UP and STAY are open. UP has the one feature, worth log 3, so it is meant 3 times in 4.
    tables = np.zeros((1, VIEWS, OPTIONS, 1), np.float32)
    tables[0, 0, UP] = 1
    choices = np.array([(1 << UP | 1 << STAY, STAY, False, UP, 1.0)], CHOICE)
    weights = np.array([0, 0.2, 0, 0, 0, np.log(3)])
    slips, gradient, information = np.zeros(3), np.zeros(1), np.zeros((1, 1))
    likelihood = add_evidence(tables, choices, weights, slips, gradient, information, new_scratch(1))
    assert np.exp(likelihood) == pytest.approx(0.8 * 0.75 + 0.2)
    assert slips == pytest.approx([0.25, 0, 0])
    assert gradient == pytest.approx([0.75 * 0.25])
    assert information[0] == pytest.approx([0.75 * 0.75 * 0.25])
