"""The director's test players are sound plug-ins, in every game that they are meant for."""

import runpy
from pathlib import Path

import pytest

import preyground
from preyground.lab.run import play
from preyground.match.build import build_match, open_world
from preyground.match.options import parse_setup

PANELS = Path(preyground.__file__).parent / "panel"


def panel(file):
    return [f"{PANELS / file}:{player.__name__}" for player in runpy.run_path(str(PANELS / file))["PANEL"]]


def mean_score(world, player, games, opponents="random"):
    match = build_match(parse_setup(world.game.name, player=player, opponents=opponents), world)
    return play(match, games).rounds["score"].sum() / games


@pytest.mark.parametrize(
    ("game", "file", "opponents", "games"),
    [
        ("pacman", "maze.py", "random", 2),
        ("pacman", "strangers.py", "random", 2),
        ("mspacman", "maze.py", "classic", 1),
        ("deadend", "field.py", "random", 40),
    ],
)
def test_every_player_outscores_random_moves(game, file, opponents, games):
    world = open_world(parse_setup(game))
    by_chance = mean_score(world, "random", 50, opponents)
    for player in panel(file):
        assert mean_score(world, player, games, opponents) > by_chance, player


def test_the_compiled_novice_plays_like_the_panels(normal):
    plain = mean_score(normal, f"{PANELS / 'maze.py'}:Novice", 80, "followers")
    assert mean_score(normal, "novice", 1000, "followers") == pytest.approx(plain, rel=0.15)
