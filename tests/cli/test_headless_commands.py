"""`run`, `train` and `stages`, whose options and keys other programs rely on."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from preyground.interest import Metric, measure

RUN = ("run", "pacman", "--games", 30)
KEYS = {
    *("games", "steps", "sim_seconds", "catch_rate", "early_catch_rate", "mean_lifetime", "interest"),
    *("challenge", "behavior_diversity", "spatial_diversity", "coverage", "reversal_share", "t_max", "t_min"),
}


def result(finished):
    return {key: value for key, value in finished.json().items() if key != "sim_seconds"}


def test_the_json_has_the_agreed_keys_and_agrees_with_the_log(cli):
    summary = cli(*RUN, "--json", "--log", "new/log.csv").json()
    assert summary.keys() >= KEYS
    rows = list(csv.DictReader(Path("new/log.csv").read_text().splitlines()))
    assert list(rows[0]) == ["game", "outcome", "lifetime", "entropy", "score"]
    assert [int(row["game"]) for row in rows] == list(range(30))
    lifetimes, entropies = (np.array([float(row[key]) for row in rows]) for key in ("lifetime", "entropy"))
    caught = np.array([row["outcome"] == "caught" for row in rows])
    assert (summary["games"], summary["steps"], summary["t_max"]) == (30, lifetimes.sum(), 320)
    assert summary["catch_rate"] == caught.mean()
    assert summary["early_catch_rate"] == (caught & (lifetimes < 64)).mean()
    assert summary["interest"] == pytest.approx(measure(lifetimes, entropies, Metric(320, 35)).value)


def test_the_table_shows_the_same_interest(cli):
    assert f"{cli(*RUN, '--json').json()['interest']:.3f}" in cli(*RUN).out


def test_a_seed_decides_the_result(cli):
    default, nought, one = (result(cli(*RUN, "--json", *seed)) for seed in ((), ("--seed", 0), ("--seed", 1)))
    assert default == nought != one


def test_names_are_taken_in_any_case(cli):
    shouted = ("run", "PacMan", "--games", 30, "--stage", "NORMAL", "--player", "Adv", "--learner", "OLL")
    assert result(cli(*shouted, "--json")) == result(cli(*RUN, "--json"))


def test_workers_give_the_same_games_as_one(cli):
    one, two = (cli(*RUN, "--learner", "off", "--json", "--workers", n, "--log", f"{n}.csv") for n in (1, 2))
    assert result(one) == result(two)
    assert Path("1.csv").read_text() == Path("2.csv").read_text()


def test_workers_do_not_split_a_learners_games(cli):
    assert result(cli(*RUN, "--json", "--workers", 2)) == result(cli(*RUN, "--json"))


def test_networks_learn_unless_told_not_to_and_the_team_is_saved(cli):
    def members(*words):
        assert cli(*RUN, "--save-team", "team.json", *words).status == 0
        return json.loads(Path("team.json").read_text())["members"]

    dull = members("--opponents", "dull", "--learner", "off")
    assert members("--opponents", "team.json", "--learner", "off") == dull
    assert members("--opponents", "team.json") != dull


def test_full_rounds_last_longer(cli):
    quiet = (*RUN, "--opponents", "random", "--json")
    assert cli(*quiet).json()["mean_lifetime"] <= 320 < cli(*quiet, "--round", "full").json()["mean_lifetime"]


def test_the_metrics_conventions_can_be_chosen(cli):
    usual = cli(*RUN, "--json").json()
    other = cli(*RUN, "--json", "--entropy-base", "visits", "--weights", "0,0,1").json()
    assert other["steps"] == usual["steps"]
    assert other["interest"] == other["spatial_diversity"] < usual["spatial_diversity"]


def test_train_overwrites_nothing_by_default_and_its_team_plays(cli):
    first, second = (cli("train", "pacman", "--generations", 1, "--json").json()["out"] for _ in range(2))
    assert first != second
    assert cli(*RUN, "--opponents", first, "--json").json()["games"] == 30


def test_stages_lists_and_describes(cli):
    assert all(name in cli("stages").out for name in ("easy-a", "easy-b", "normal", "hard"))
    Path("mine.txt").write_text("%%%%%%%\n%P..oG%\n%%%%%%%")
    facts = {"width": 7, "height": 3, "pellets": 2, "power_pills": 1, "ghosts": 1, "complexity": 1 / 3}
    assert cli("stages", "mine.txt", "--json").json() == facts


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("run pacmn", "Did you mean 'pacman'"),
        ("run pacman --stage easy", "easy-a"),
        ("run pacman --stage missing.lay", "missing.lay"),
        ("run pacman --player pfb", "cb, rb, adv"),
        ("run pacman --player human", "preyground play"),
        ("run pacman --opponents missing.json", "missing.json"),
        ("run pacman --opponents followers --learner oll", "has none"),
        ("run pacman --learner off --flip-fitness", "--flip-fitness"),
        ("run pacman --dogs 3", "stage sets"),
        ("run pacman --games 0", "--games"),
        ("run pacman --seed -1", "--seed"),
        ("run pacman --workers 0", "--workers"),
        ("run pacman --weights 1,nan,3", "three numbers"),
        ("run pacman --span wide", "fixed, observed"),
        ("run pacman --log .", "folder"),
        ("run pacman --log same --save-team same", "its own file"),
        ("train pacman --player human", "built-in bot"),
        ("stages missing.lay", "missing.lay"),
        ("stages ./", "no stage"),
    ],
)
def test_a_mistake_gets_a_plain_message(cli, words, said):
    assert said in cli(*words.split(), "--json").refusal()


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [("run pacman --games 2", {"pygame"}), ("--help", {"pygame", "numba", "numpy"})],
)
def test_a_command_imports_no_more_than_it_needs(words, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "preyground", *words.split()]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.split("|")[-1].strip() for line in lines}
    assert "typer" in imported
    assert not imported & unwanted
