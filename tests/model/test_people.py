"""The human-like bots `person(skill=, improves=)` and `people`."""

import numpy as np
import pytest

import preyground
from preyground.errors import UserError
from preyground.lab.trials.learning_run import LearningRun
from preyground.match.build import build_match
from preyground.match.modes.base import open_mode
from preyground.match.options import parse_setup


def weights_of(player, game="pacman", seed=0):
    return build_match(parse_setup(game, player=player, seed=seed, learner="off")).prey.player.weights


@pytest.mark.parametrize(("skill", "bot"), [(0, "person-weak"), (0.5, "person"), (1, "person-strong")])
def test_the_scale_of_skill_runs_through_the_three_named_bots(normal, skill, bot):
    assert weights_of(f"person(skill={skill})") == pytest.approx(normal.bot(bot).weights)


@pytest.mark.parametrize("game", ["pacman", "deadend"])
def test_more_skill_is_caught_less(game):
    options = {"opponents": "lively", "learner": "off", "round": "full", "games": 400}
    summaries = [preyground.run(game, player=f"person(skill={s})", **options).summary for s in (0, 0.5, 1)]
    risks = [each["catch_rate"] / each["mean_lifetime"] for each in summaries]
    assert risks[0] > risks[1] > risks[2]


def test_skill_rises_each_round_and_stops_at_one():
    match = build_match(parse_setup("pacman", player="person(skill=0.3, improves=0.1)", learner="off"))
    match.play_games(2)
    assert match.prey.player.weights == pytest.approx(weights_of("person(skill=0.5)"))
    match.play_games(30)
    assert match.prey.player.weights == pytest.approx(weights_of("person(skill=1)"))


def test_a_worker_that_begins_at_a_later_game_has_the_skill_of_that_game():
    setup = parse_setup("pacman", player="person(skill=0, improves=0.1)", learner="off")
    whole, part = open_mode(setup), open_mode(setup)
    whole.play_games(range(14))
    part.play_games(range(6, 14))
    assert part.has_independent_games
    assert part.finished_rounds().tolist() == whole.finished_rounds()[6:].tolist()


def test_fresh_games_hold_the_skill_as_it_was():
    def fresh(player):
        return (
            LearningRun(parse_setup("pacman", player=player, learner="off"), (2,), fresh_games=20).run().fresh
        )

    improving = fresh("person(skill=0, improves=0.25)")
    assert improving["start"] == fresh("person(skill=0)")["start"]
    assert improving["end"] == fresh("person(skill=0.5)")["end"]


@pytest.mark.parametrize("game", ["pacman", "deadend"])
def test_each_seed_has_its_own_person(game):
    first, again, second = (weights_of("people", game, seed) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.allclose(first, second)


def test_case_and_spaces_do_not_matter():
    assert parse_setup("deadend", player=" Person ( SKILL = .3 ) ").player == "person(skill=0.3)"


@pytest.mark.parametrize(
    ("player", "words"),
    [
        ("person(skill=30)", "from 0 to 1"),
        ("person(skill='high')", "from 0 to 1"),
        ("person(improves=True)", "from 0 to 1"),
        ("person(skil=0.3)", "Did you mean 'skill'"),
        ("people(skill=0.3)", "improves"),
        ("person(0.3)", "Write it as"),
        ("person(skill=0.3", "Write it as"),
    ],
)
def test_wrong_arguments_are_named(player, words):
    with pytest.raises(UserError, match=words):
        parse_setup("pacman", player=player)
