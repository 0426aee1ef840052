"""The director's test players are sound plug-ins, in every game that they are meant for."""

from importlib import import_module

import pytest

from preyground.errors import UserError
from preyground.lab.run import play
from preyground.match.build import build_match, open_world
from preyground.match.options import parse_setup


def panel(module):
    return [f"panel:{player.__name__}" for player in import_module(f"preyground.panel.{module}").PANEL]


def mean_score(world, player, games, opponents="random"):
    match = build_match(parse_setup(world.game.name, player=player, opponents=opponents), world)
    return play(match, games).rounds["score"].sum() / games


@pytest.mark.parametrize(
    ("game", "module", "opponents", "games"),
    [
        ("pacman", "maze", "random", 2),
        ("pacman", "strangers", "random", 2),
        ("mspacman", "maze", "classic", 1),
        ("deadend", "field", "random", 40),
    ],
)
def test_every_player_outscores_random_moves(game, module, opponents, games):
    world = open_world(parse_setup(game))
    by_chance = mean_score(world, "random", 50, opponents)
    for player in panel(module):
        assert mean_score(world, player, games, opponents) > by_chance, player


def test_the_compiled_novice_plays_like_the_panels(normal):
    plain = mean_score(normal, "panel:Novice", 80, "followers")
    assert mean_score(normal, "novice", 1000, "followers") == pytest.approx(plain, rel=0.15)


def test_a_name_finds_the_player_for_that_game_in_any_letter_case():
    maze, arena = (parse_setup(game, player=" Panel:beginner").player for game in ("pacman", "deadend"))
    assert (maze.path.name, arena.path.name) == ("maze.py", "field.py")
    assert str(maze) == str(arena) == "panel:Beginner"


def test_a_player_of_another_game_is_refused_with_the_choices():
    with pytest.raises(UserError, match=r"no Dead End test player 'Coward'.*sprinter"):
        parse_setup("deadend", player="panel:Coward")
