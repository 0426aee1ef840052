"""Hunters commit, predict and can be handicapped."""

import numpy as np
import pytest
from manual_tables.conduct import watch_conduct

from opening import opened
from preyground.errors import UserError
from preyground.lab.run import play
from preyground.learning.learner import Snapshot
from preyground.learning.rollouts import play_rounds
from preyground.match.build import build_match, open_world
from preyground.match.options import parse_setup
from preyground.panel.routines import Circler, LeftTourer
from preyground.store.teams import load_team, save_team
from preyground.worlds.engine.moves import LEFT, RIGHT
from preyground.worlds.engine.seats import HUNTERS, Team
from preyground.worlds.engine.state import CAUGHT


def against(game, team, player="random", **options):
    setup = parse_setup(game, player=player, opponents="hunters", learner="off", **options)
    return build_match(setup, start=Snapshot(team))


@pytest.mark.parametrize("game", ["pacman", "mspacman"])
@pytest.mark.parametrize("seed", range(3))
def test_no_weights_make_a_near_hunter_turn_and_run(game, seed):
    world = open_world(parse_setup(game))
    weights = np.random.default_rng(seed).normal(0, 30, (world.opponent_count, len(world.directing.features)))
    weights[:, world.directing.features.index("turn back")] = 1000
    u_turns, near = watch_conduct(against(game, Team(HUNTERS, weights)), rounds=4)
    assert near > 0
    assert u_turns <= (0 if game == "pacman" else 0.03)  # the arcade's timed reversals are not theirs


def test_the_measure_of_u_turns_sees_those_of_random_ghosts():
    assert watch_conduct(build_match(parse_setup("pacman", opponents="random")), rounds=4)[0] > 0.1


def test_the_route_follows_the_corridor_and_turns_round_with_the_player(normal):
    match = against("pacman", Team(HUNTERS, normal.directing.untrained), "human")
    for move, sign in ((LEFT, -1), (RIGHT, 1)):
        match.tick(move)
        forecast, (x, y) = (
            normal.forecast(match.state, match.learner.team),
            normal.describe(match.state).player,
        )
        assert forecast.route[0][:2] == (x + sign, y)
        assert (
            sorted(confidences := [point.confidence for point in forecast.route], reverse=True) == confidences
        )
    assert [plan.role for plan in forecast.plans] == ["chaser", "interceptor", "guard", "interceptor"]


def test_a_repeated_circuit_is_learnt_within_one_round(normal):
    match = against("pacman", Team(HUNTERS, normal.directing.untrained), Circler)
    match.clock["opponent_speed"], confidences = 0.01, []
    for _ in range(150):
        match.step()
        route = normal.forecast(match.state, match.learner.team).route
        confidences.append(route[11].confidence if len(route) > 11 else 0)
    assert np.mean(confidences[-30:]) > np.mean(confidences[:30]) + 0.2


def test_a_circuit_becomes_a_routine_but_random_turns_do_not(normal):
    routines = []
    for player in (Circler, "random"):
        match = against("pacman", Team(HUNTERS, normal.directing.untrained), player)
        match.clock["opponent_speed"] = 0.01
        for _ in range(150):
            match.step()
        routines.append(match.state.tracker["routine"].item())
    assert routines[0] > 0.9
    assert routines[1] < 0.5


def test_hunters_punish_a_fixed_route_that_they_have_learnt(normal):
    lessons = build_match(parse_setup("pacman", player=LeftTourer, learner="director", rehearsal_steps=1000))
    play(lessons, 6)

    def catches(weight):
        weights = normal.directing.ladder[0].copy()
        weights[:, normal.directing.features.index("punish routine")] = weight
        match = against("pacman", lessons.learner.team._replace(weights=weights), LeftTourer)
        play(match, 20)
        return np.mean(match.rounds["outcome"] == CAUGHT)

    assert catches(120) > catches(0) + 0.15


@pytest.mark.parametrize("game", ["pacman", "mspacman", "deadend"])
def test_what_the_hunters_learnt_and_their_handicap_are_saved(game, tmp_path):
    match = build_match(
        parse_setup(game, player="random", learner="director", round="full", rehearsal_steps=20_000)
    )
    play(match, 2)
    team = match.learner.team._replace(speed=0.7)
    save_team(tmp_path / "team.json", match.world, team, "")
    again = load_team(opened(tmp_path / "team.json"), match.world)
    assert team.memory.counts.any()
    assert np.array_equal(again.memory.counts, team.memory.counts)
    assert again.speed == 0.7


@pytest.mark.parametrize("game", ["pacman", "deadend"])
def test_a_handicap_lowers_the_catches_but_not_in_paper_rounds(game):
    full, paper = (open_world(parse_setup(game, round=kind)) for kind in ("full", "paper"))
    team = Team(HUNTERS, full.directing.ladder[-1]).fitted(full.opponent_count)
    rates = [
        np.mean(
            play_rounds(full, team._replace(speed=speed), full.bot(full.game.default_bot), 0, 100)["outcome"]
            == CAUGHT
        )
        for speed in (1.0, 0.3)
    ]
    assert rates[1] < rates[0] - 0.1
    assert paper.admit(team._replace(speed=0.3)).speed == 1


def test_json_output_reports_a_handicap(cli):
    words = ("run", "pacman", "--player", "random", "--learner", "director", "--rehearsal-steps", 400_000)
    words += ("--seed", 1)
    assert cli(*words, "--games", 6, "--round", "full", "--json").json()["handicap"]["opponent_speed"] < 1
    assert cli(*words, "--games", 6, "--json").json()["handicap"] is None


def test_a_damaged_memory_is_refused(normal, tmp_path):
    save_team(path := tmp_path / "team.json", normal, Team(HUNTERS, normal.directing.untrained), "")
    path.write_text(path.read_text().replace('"sites": 0', '"sites": 9'))
    with pytest.raises(UserError, match="memory"):
        load_team(opened(path), normal)
