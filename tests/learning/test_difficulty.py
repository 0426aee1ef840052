"""The staircase, the miss, and a plug-in learner that reads moves and sets the speed."""

import pytest

import preyground
from preyground.errors import UserError
from preyground.learning.staircase.learner import Stairs
from preyground.match.build import build_match
from preyground.match.options import parse_setup
from preyground.worlds.engine.moves import DX, DY, MOVES
from preyground.worlds.engine.state import CAUGHT


def levels_after(outcomes, target=0.5):
    stairs, levels = Stairs(0.5, 0, 1, 0.2, target), []
    for outcome in outcomes:
        stairs.step(outcome == "C")
        levels.append(stairs.level)
    return levels


def test_a_catch_steps_down_and_a_reversal_shrinks_the_step():
    assert levels_after("CCCe") == pytest.approx([0.3, 0.1, 0, 0.1])


def test_steps_are_weighted_by_the_target():
    assert levels_after("C", target=0.75) + levels_after("e", target=0.75) == pytest.approx([0.4, 0.8])


@pytest.mark.parametrize("team", ["hunters", "followers"])
def test_the_staircase_comes_nearer_its_target_than_no_learner(team):
    options = {"player": "adv", "opponents": team, "round": "full", "games": 200}
    stepped = preyground.run("pacman", learner="staircase", catch_rate=0.85, **options).summary
    fixed = preyground.run("pacman", learner="off", **options).summary
    assert stepped["miss"] == abs(stepped["catch_rate"] - 0.85) < 0.08 < abs(fixed["catch_rate"] - 0.85)
    assert fixed["miss"] == abs(fixed["catch_rate"] - 0.5)


def test_a_replay_keeps_the_staircases_speeds_and_its_target(cli):
    words = ("--learner", "staircase", "--opponents", "lively", "--catch-rate", 0.9, "--games", 7)
    played = cli(
        "run", "pacman", *words, "--record", "played.json", "--save-team", "team.json", "--json"
    ).json()
    assert cli("replay", "played.json", "--json").json()["miss"] == played["miss"]
    saved = build_match(parse_setup("pacman", opponents="team.json")).learner.team
    assert saved.speed == played["opponent_speed"] != 1


def learner_that(answers, results):
    class Learner:
        def __init__(self, seed): ...

        def end_round(self, result, weights, rehearse):
            results.append(result)
            return answers

    return Learner


def test_a_plug_in_learner_reads_each_move_of_the_round():
    results = []
    preyground.run("pacman", player="cb", learner=learner_that(None, results), games=2, catch_rate=0.3)
    for result in results:
        assert (len(result.moves), result.speed, result.target_catch_rate) == (result.lifetime, 1, 0.3)
        step, after = result.moves[:2]
        move = MOVES.index(step.move)
        assert after.player == (step.player[0] + DX[move], step.player[1] + DY[move])
        assert len(step.opponents) == 4
    assert len(results) == 2


def test_a_plug_in_learner_sets_the_speed_of_any_team():
    def catches(speed):
        results = []
        learner = learner_that({"speed": speed}, results)
        match = build_match(parse_setup("pacman", opponents="followers", learner=learner))
        match.play_games(20)
        assert [result.speed for result in results[:2]] == [1, speed]
        return (match.rounds["outcome"] == CAUGHT).sum()

    assert catches(0.25) < catches(2)


@pytest.mark.parametrize("answer", [{"speed": 0}, {"speed": float("nan")}, {"speed": "1"}, {"sped": 1}])
def test_a_wrong_speed_is_refused(answer):
    with pytest.raises(UserError, match=r"'speed' from 0\.25 to 2"):
        preyground.run("pacman", learner=learner_that(answer, []), games=2)
