"""A sweep's fresh games test a plug-in as it began and as it ended, and it learns nothing from them."""

import gc

import pytest

import preyground
from preyground.lab.trials.assessment import assess, start_match
from preyground.lab.trials.learning_run import LearningRun
from preyground.match.options import parse_setup

# It stands still for two rounds, and scores 80 in the third and fourth. A fifth would stand still again.
IMPROVING = """
import threading
rounds = 0
class Player:
    {slots}
    rounds = 0
    def __init__(self, seed):
        self.lock, self.seen, self.count = threading.Lock(), [], lambda: len(self.seen)
    def act(self, view):
        {in_act}
        return "left" if {count} in (2, 3) else "stay"
    def end_round(self, result):
        global rounds
        {in_end_round}
"""
PLACES = {
    "an attribute": {"count": "len(self.seen)", "in_end_round": "self.seen.append(result)"},
    "a slot": {
        "count": "len(self.seen)",
        "in_end_round": "self.seen.append(1)",
        "slots": "__slots__ = 'lock', 'seen', 'count'",
    },
    "a closure": {"count": "self.count()", "in_end_round": "self.seen.append(1)"},
    "the class": {"count": "Player.rounds", "in_end_round": "Player.rounds += 1"},
    "the module": {"count": "rounds", "in_end_round": "rounds += 1"},
    "act": {"count": "len(self.seen) - 1", "in_act": "self.seen += [view] * (view.step == 0)"},
}
RANDOM = """
import random
import numpy as np
class Player:
    def __init__(self, seed):
        random.seed(seed)
        self.generators = {"own": random.Random(seed + 1), "numpy": np.random.default_rng(seed)}
    def act(self, view):
        draw = sum(each.random() for each in (random, *self.generators.values()))
        return view.legal[int(1000 * draw) % len(view.legal)]
"""
ADAPTING = """
class Opponents:
    def __init__(self, seed):
        self.rounds = 0
    def act(self, view):
        def gain(move, x, y):
            dx, dy = view.player[0] - x, view.player[1] - y
            return {"up": -dy, "down": dy, "left": -dx, "right": dx}.get(move, 0) * (1 if self.rounds else -1)
        pairs = zip(view.opponents, view.opponents_legal)
        return [max(legal, key=lambda move: gain(move, *place)) for place, legal in pairs]
    def end_round(self, result):
        self.rounds += 1
"""


def setup_with(tmp_path, source):
    (tmp_path / "bot.py").write_text(source)
    return parse_setup("pacman", player=f"{tmp_path}/bot.py:Player", opponents="followers")


@pytest.mark.parametrize("place", PLACES)
def test_a_player_is_tested_as_it_was_at_each_checkpoint(tmp_path, place):
    source = IMPROVING.format(**{"slots": "", "in_act": "", "in_end_round": ""} | PLACES[place])
    record = LearningRun(setup_with(tmp_path, source), (0, 1, 2), test_games=3, fresh_games=4).run()
    assert [point.figures["mean_score"] for point in record.curve] == [0, 0, 80]
    assert (record.fresh["start"]["mean_score"], record.fresh["end"]["mean_score"]) == (0, 80)


def test_a_player_whose_only_state_is_random_scores_as_a_new_one_would(tmp_path):
    setup = setup_with(tmp_path, RANDOM)
    record = LearningRun(setup, (0, 2), fresh_games=5).run()
    assert record.fresh["end"] == assess(setup, start_match(setup).learner.team, 5, "fresh")
    assert not record.has_changed


@pytest.mark.usefixtures("no_drawing")
def test_opponents_that_adapt_have_a_gain_with_an_interval(tmp_path, sweep_file):
    (tmp_path / "ghosts.py").write_text(ADAPTING)
    grid = sweep_file('game = "pacman"\nopponents = "ghosts.py:Opponents"\ngames = 3\nseeds = 2')
    (cell,) = preyground.sweep(grid, tmp_path / "out").tables["sweep-cells"]
    assert cell["gain"] != 0
    assert cell["gain_low"] < cell["gain"] < cell["gain_high"]


def test_the_modules_of_earlier_runs_do_not_pile_up(tmp_path):
    setup = setup_with(
        tmp_path, RANDOM.replace("class Player:", "class Player:\n    piles_up = bytes(10**6)")
    )
    gc.disable()
    try:
        for _ in range(3):
            LearningRun(setup, (0, 1), fresh_games=1).run()
        assert sum("piles_up" in vars(each) for each in gc.get_objects() if type(each) is type) <= 2
    finally:
        gc.enable()
