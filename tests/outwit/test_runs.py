"""Whole runs of Outwit."""

import shutil
from pathlib import Path

import pytest

import preyground
from preyground.panel import routines
from preyground.store.recordings import load_recording
from preyground.store.scores import HighScores
from preyground.worlds.registry import GAMES

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.parametrize("game", GAMES)
def test_runs_repeat_by_seed_and_their_recording_replays_to_the_same_scores(cli, game):
    words = ("run", game, "--mode", "outwit", "--games", 2, "--seed", 3, "--json")
    played = cli(*words, "--record", "runs.json").json()
    assert (played["games"], played["mean_score"]) == (2, sum(played["scores"]) / 2)
    assert played["mean_score"] > 0
    replayed = cli("replay", "runs.json", "--json").json()
    assert (replayed["scores"], replayed["fakeouts"]) == (played["scores"], played["fakeouts"])
    assert cli(*words).json()["scores"] == played["scores"]


@pytest.mark.parametrize("idler", routines.IDLERS)
def test_hardly_playing_scores_little(idler):
    def score(player):
        return preyground.run("pacman", mode="outwit", player=player, games=2).summary["mean_score"]

    assert score(idler) < score("adv") / 5


def test_a_turn_off_the_predicted_route_is_noticed(cli):
    words = ("run", "pacman", "--mode", "outwit", "--player", "person-strong", "--games", 1)
    assert cli(*words, "--record", "run.json").status == 0
    reels = load_recording(Path("run.json"))[0].reels
    assert any(read.is_surprise for reel in reels for reads in reel.run.reads.values() for read in reads)


def test_outwit_refuses_paper_rounds(cli):
    assert "full rounds" in cli("run", "pacman", "--mode", "outwit", "--round", "paper").refusal()


def test_a_recording_of_format_2_replays_to_its_score(cli):
    assert cli("replay", SAMPLES / "recording-2-outwit.json", "--json").json()["scores"] == [6920]


def test_scores_of_format_2_open(home):
    shutil.copy(SAMPLES / "scores-2.json", home / "scores.json")
    (score,) = HighScores(pytest.fail).table("pacman", "earlier_outwit")
    assert (score.name, score.points, score.difficulty) == ("Player", 40, "Even")


def test_a_hunter_team_of_format_2_plays_with_its_handicap(cli):
    played = cli("run", "pacman", "--opponents", SAMPLES / "team-2.json", "--round", "full", "--json").json()
    assert played["handicap"]["opponent_speed"] < 1
