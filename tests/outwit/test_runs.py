"""Whole runs of Outwit, as the commands and plug-ins meet them."""

import json
import shutil
from pathlib import Path

import pytest

import preyground
from preyground.panel import outwit_maze, routines
from preyground.store.scores import HighScores
from preyground.worlds.registry import GAMES

SAMPLES = Path(__file__).parents[1] / "samples"
SHORT = ("--mode", "outwit", "--run-seconds", 60, "--games", 1, "--json")


def summary(player, game="mspacman", seconds=60, **options):
    return preyground.run(game, mode="outwit", player=player, games=1, run_seconds=seconds, **options).summary


def untimed(figures):
    return {name: value for name, value in figures.items() if name != "sim_seconds"}


@pytest.mark.parametrize("game", GAMES)
def test_runs_repeat_by_seed_and_their_recording_replays_to_the_same_figures(cli, game):
    player = "panel:Bolter" if game == "deadend" else "person"
    words = ("run", game, *SHORT, "--player", player, "--games", 2, "--seed", 3)
    played = untimed(cli(*words, "--record", "runs.json").json())
    assert (played["games"], played["mean_score"]) == (2, sum(played["scores"]) / 2)
    assert min(played["mean_score"], played["catches"], sum(played["tactics"].values())) > 0
    assert untimed(cli("replay", "runs.json", "--json").json()) == played
    assert untimed(cli(*words).json()) == played


def test_a_saved_team_carries_its_traits_and_off_freezes_them(cli):
    evolved = cli("run", "mspacman", *SHORT, "--save-team", "team.json").json()
    frozen = cli(
        "run", "mspacman", *SHORT, "--opponents", "team.json", "--learner", "off", "--seed", 1
    ).json()
    assert any(evolved["traits"][0])
    assert (frozen["traits"], frozen["replacements"]) == (evolved["traits"], 0)
    assert "--mode outwit" in cli("run", "mspacman", "--opponents", "team.json").refusal()


@pytest.mark.parametrize(
    ("traits", "cause"), [(["blocker"], "4 members and 1 traits"), (["wizard"] * 4, "wizard")]
)
def test_a_team_with_unsound_traits_is_refused(cli, traits, cause):
    Path("team.json").write_text(
        json.dumps(json.loads((SAMPLES / "team-3.json").read_text()) | {"traits": traits})
    )
    assert cause in cli("run", "mspacman", *SHORT, "--opponents", "team.json").refusal()


def test_the_director_and_a_team_saved_by_it_play_outwit(cli):
    for opponents in (("--learner", "director"), ("--opponents", SAMPLES / "team-2.json")):
        played = cli("run", "pacman", *SHORT, "--player", "panel:Dasher", *opponents).json()
        assert played["mean_score"] > 0
        assert played["coverage"] > 0.3


@pytest.mark.parametrize("idler", [*routines.IDLERS, routines.ToolMasher])
def test_hardly_playing_scores_little(idler):
    assert summary(idler)["mean_score"] < summary(outwit_maze.Switcher)["mean_score"] / 5


def test_pellets_come_back_before_any_maze_is_bare():
    fewest = []

    class Counting(outwit_maze.Forager):
        def act(self, view):
            fewest.append(view.pellets.sum())
            return super().act(view)

    assert summary(Counting, stage="arcade", seconds=120)["mean_stages_cleared"] >= 3
    assert min(fewest) > fewest[0] / 3


def test_a_tool_that_is_not_ready_does_nothing_in_any_mode():
    class Insistent(outwit_maze.Forager):
        def act(self, view):
            return super().act(view), "Dash"

    class Plain:
        def __init__(self, seed): ...

        def act(self, view):
            assert (view.tools, view.pounces, view.traits) == ((), (), (None,) * 4)
            return "left", "dash"

    played = summary(Insistent, learner="off")
    assert 60 / 5.5 - 2 <= played["tactics"]["dash"] <= 60 / 5 + played["catches"]
    assert summary(Insistent, tools="decoy")["tactics"]["decoy"] == 0
    assert preyground.run("pacman", player=Plain, games=1).summary["games"] == 1


def test_an_unknown_tool_is_named(cli):
    class Wizard(routines.Statue):
        def act(self, view):
            return "left", "wand"

    with pytest.raises(preyground.UserError, match="wand"):
        summary(Wizard)
    assert "wand" in cli("run", "pacman", "--mode", "outwit", "--tools", "dash,wand").refusal()
    assert "--mode outwit" in cli("run", "pacman", "--tools", "dash").refusal()


def test_tools_may_be_typed_in_any_ordinary_way():
    for tools in ("Decoy, DASH", "decoy;dash,", ["decoy", "dash"]):
        assert list(summary("person", seconds=10, tools=tools)["tactics"])[-2:] == ["decoy", "dash"]
    assert "dash" not in summary("person", seconds=10, tools="none")["tactics"]


def test_a_bot_can_simulate_in_outwit():
    foreseen = []

    class Searcher(routines.Statue):
        def act(self, view):
            simulation = view.simulate(0)
            simulation.step(("left", "dash"))
            foreseen.append((view.player, simulation.view.player))
            assert "dash" not in simulation.view.tools
            return "left", "dash"

    summary(Searcher, seconds=10, learner="off")
    assert [after for _, after in foreseen[:5]] == [now for now, _ in foreseen[1:6]]


def test_outwit_refuses_paper_rounds(cli):
    assert "full rounds" in cli("run", "pacman", "--mode", "outwit", "--round", "paper").refusal()


def test_a_recording_of_format_2_replays_and_shows_the_score_stored_in_it(cli):
    assert cli("replay", SAMPLES / "recording-2-outwit.json", "--json").json()["scores"] == [6920]


def test_a_recording_of_format_3_replays_with_its_births(cli):
    replayed = cli("replay", SAMPLES / "recording-3-outwit.json", "--json").json()
    assert replayed["replacements"] == len(replayed["births"][0]) > 0


def test_scores_of_format_2_open(home):
    shutil.copy(SAMPLES / "scores-2.json", home / "scores.json")
    (score,) = HighScores(pytest.fail).table("pacman", "earlier_outwit")
    assert (score.name, score.points, score.difficulty) == ("Player", 40, "Even")


def test_a_hunter_team_of_format_2_plays_with_its_handicap(cli):
    played = cli("run", "pacman", "--opponents", SAMPLES / "team-2.json", "--round", "full", "--json").json()
    assert played["handicap"]["opponent_speed"] < 1
