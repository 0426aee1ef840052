"""Notes say only what sets a player apart, and idle play teaches nothing."""

import numpy as np
import pytest

from model.watching import made_up, random_route, watch, watch_route
from preyground.learning.player_model import Fit, PlayerModel, usual_player
from preyground.learning.player_model.choices import IDLE_STEPS
from preyground.learning.player_model.fit import Tally
from preyground.learning.player_model.notes import describe
from preyground.match.build import build_match
from preyground.match.options import parse_setup
from preyground.worlds.engine.moves import STAY


def notes_on(world, player, steps):
    watch(world, model := PlayerModel(world.modelling), player, steps)
    return model.notes()


def test_an_unseen_or_average_player_gets_no_notes(normal):
    assert PlayerModel(normal.modelling).notes() == []
    assert notes_on(normal, normal.bot("person"), 1500) == []


@pytest.mark.parametrize(
    ("weights", "note"),
    [({"right turn": -2.5}, "You favour left turns"), ({"back": 3}, "You double back more than most")],
)
def test_a_person_with_one_quirk_is_told_of_it_once_the_evidence_is_strong(normal, weights, note):
    quirky = normal.modelling.player(weights=weights)
    assert notes_on(normal, quirky, 15) == []
    assert notes_on(normal, quirky, 1200)[0] == note


def test_a_player_with_a_long_delay_gets_a_note(normal):
    slow = made_up(normal, 3, ghost_within_2=-16, ghost_within_3=-16)
    assert notes_on(normal, slow, 3000)[0] == "You react 3 steps late"


def test_only_the_strongest_trait_of_a_topic_is_mentioned(normal):
    usual = usual_player(normal.modelling)
    tallies = {"back": Tally(1000, 500, 20), "straight on": Tally(1000, 950, 700)}
    fit = Fit(usual.weights, usual.std, usual.prior, tallies=tallies)
    assert describe(fit, normal.modelling) == ["You double back more than most"]


@pytest.mark.parametrize("moves", [0, 3])
def test_an_idle_round_leaves_the_model_as_it_was(normal, moves):
    model = PlayerModel(normal.modelling)
    watch(normal, model, normal.bot("person"), 300)
    model.end_round()
    fit, routes = model.fit, model.log.routes.copy()
    assert watch_route(normal, model, random_route(normal, moves) + [STAY] * 500)
    assert model.fit is fit
    assert np.array_equal(model.log.routes, routes)


@pytest.mark.parametrize(("stand", "kept"), [(3, 43), (IDLE_STEPS + 1, 40)])
def test_a_pause_is_learned_from_and_a_long_one_is_cut_out(normal, stand, kept):
    model, state = PlayerModel(normal.modelling), build_match(parse_setup("pacman"), normal).state
    move = random_route(normal, 1)[0]
    for made in [move] * 20 + [STAY] * stand + [move] * 20:
        model.see_options(normal.board, state)
        model.see_move(made)
    assert not model.end_round()
    assert model.log.weight_of(range(model.log.settled)) == kept


def test_the_director_counts_no_catch_of_an_idle_player(normal):
    match = build_match(parse_setup("pacman", player="human", learner="director", round="paper"), normal)
    team = match.learner.team
    while not match.games:
        match.tick(STAY)
    match.learner.finish_due_work()
    assert (match.learner.report().rounds, match.learner.knows_player) == (0, False)
    assert np.array_equal(match.learner.team.weights, team.weights)
