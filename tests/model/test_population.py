"""The population network, the bots made from it, and the script that trains it."""

import json
from pathlib import Path

import numpy as np
import pytest

from model.watching import hunters
from preyground.learning.player_model.choices import new_route_table
from preyground.learning.rollouts import play_rounds
from preyground.match import warmup
from preyground.match.build import open_world
from preyground.match.options import parse_setup
from preyground.worlds.engine.state import CAUGHT, new_rounds
from preyground.worlds.maze.player_model import population
from preyground.worlds.player_model.definition import OPTIONS, USUAL_DELAY


@pytest.fixture(scope="module", params=["pacman", "mspacman"])
def world(request):
    return open_world(parse_setup(request.param))


def test_the_compiled_network_gives_the_scores_that_numpy_does(normal):
    state, network, features = normal.new_state(0), normal.board.network, normal.modelling.features.names
    for _ in range(20):
        normal.advance(state, hunters(normal), normal.bot("person"), new_rounds(1), max_steps=3)
        tables = np.zeros((USUAL_DELAY + 1, OPTIONS, len(features)), np.float32)
        moves = normal.modelling.record_moves(normal.board, state, new_route_table().ravel(), tables)
        hidden = population.inputs_by_move(state.inputs) @ network[: population.OUTPUT]
        is_open = [moves >> move & 1 == 1 for move in range(OPTIONS)]
        expected = (np.maximum(hidden, 0) @ network[population.OUTPUT])[is_open]
        assert np.ptp(expected) > 0.1
        assert tables[-1, is_open, features.index("population")] == pytest.approx(expected, abs=1e-4)


def test_the_shipped_network_was_trained_on_the_present_inputs():
    stored = json.loads(population.POPULATION_FILE.read_bytes())
    assert list(stored["from_move"]) == population.MOVE_INPUTS
    assert list(stored["from_shared"]) == population.SHARED_INPUTS


def test_each_skill_level_is_caught_less_often_than_the_one_below(world):
    risks = []
    for name in ("person-weak", "person", "person-strong"):
        rounds = play_rounds(world, hunters(world), world.bot(name), 3, 150)
        risks.append((rounds["outcome"] == CAUGHT).sum() / rounds["lifetime"].sum())
    assert risks[0] > 1.2 * risks[1] > 1.2**2 * risks[2]


def test_a_persons_game_does_not_depend_on_those_before_it(normal):
    in_turn, alone = play_rounds(normal, hunters(normal), normal.bot("person"), 3, 5), new_rounds(1)
    normal.advance(normal.new_state(3, first_game=4), hunters(normal), normal.bot("person"), alone)
    assert alone[0] == in_turn[4]


def test_only_a_game_with_the_person_bot_waits_for_the_models_kernel(world):
    parts = [warmup.first_parts(parse_setup(world.game.name, player=name)) for name in ("human", "person")]
    assert [(world.game.name, "plain-model") in each for each in parts] == [False, True]


def test_hidden_units_learn_a_rule_that_a_linear_model_cannot(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    from asset_builders.network_training import LINEAR, Examples, bits_per_choice, train

    # The move with the first input is chosen just when the second input, which both moves share, is set.
    shared = np.random.default_rng(0).integers(2, size=4000)
    inputs = np.ones((len(shared), 2, 3), np.float32)
    inputs[:, 0, 0], inputs[:, :, 1] = 0, shared[:, None]
    examples = Examples(inputs, np.ones((len(shared), 2), bool), shared, np.arange(len(shared)))
    linear, hidden = (bits_per_choice(train([examples], units), examples) for units in (LINEAR, 16))
    assert (linear, hidden) == pytest.approx((1, 0), abs=0.05)
