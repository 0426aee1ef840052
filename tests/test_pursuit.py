"""Pursuit tells opponents who chase the player from those who ignore it."""

import numpy as np
import pytest

import preyground
from commanding import told_to
from preyground.interest import pursuit
from preyground.match.build import open_world
from preyground.match.options import parse_setup
from preyground.store.teams import find_team
from preyground.worlds.engine.moves import DOWN, LEFT, RIGHT, UP
from preyground.worlds.engine.seats import COMMANDED, Player
from preyground.worlds.engine.state import TWELFTHS, new_rounds
from preyground.worlds.registry import GAMES

CROSSROADS = """\
#######
###.###
#P.G..#
###.###
#######
"""


def counts_after(world, moves_of_the_opponent, steps_a_move):
    """The choices passed up, and how many chance would pass up, against a player who stands still."""
    state = world.new_state(0)
    for move in moves_of_the_opponent:
        world.advance(state, told_to([move]), Player(COMMANDED), new_rounds(1), steps_a_move)
    return state.clock["passed_up"].item(), state.clock["passed_up_by_chance"].item() / TWELFTHS


def maze(text):
    return open_world(parse_setup("pacman", stage=preyground.Stage.from_text(text), t_max=50, t_min=1))


@pytest.mark.parametrize(
    ("moves", "counts"),
    [
        ([LEFT], (0, 3 / 4)),  # one of its four ways closes in
        ([UP], (1, 3 / 4)),
        ([UP, DOWN, LEFT], (1, 3 / 4 + 2 / 3)),  # a dead end is no choice; then one of three ways closes in
        ([UP, DOWN, UP], (1, 3 / 4)),  # nor does turning back count
    ],
)
def test_a_ghosts_onward_choices_are_set_against_chance(moves, counts):
    assert counts_after(maze(CROSSROADS), moves, 2) == pytest.approx(counts)


@pytest.mark.parametrize(("gap", "passed_up"), [(8, 1), (9, 0)])
def test_only_choices_within_eight_cells_count(gap, passed_up):
    row = f"#P{'.' * (gap - 1)}G.#"
    assert counts_after(maze("\n".join(["#" * len(row), row, "#" * len(row)])), [RIGHT], 2)[0] == passed_up


def test_a_dog_passes_up_a_chance_by_stepping_away_from_the_cat():
    arena = preyground.Stage.from_text("size: 215 x 215\nexit: 40 at 100\ndog: 107, 130\n")
    world = open_world(parse_setup("deadend", stage=arena, dogs=1))
    away, by_chance = counts_after(world, [UP], 1)
    assert (away, counts_after(world, [DOWN], 1)) == (1, (0, by_chance))
    assert by_chance in (2 / 4, 3 / 4)  # down closes in, and so may one side


def test_pursuit_is_one_at_best_and_zero_by_chance_or_with_no_choices():
    assert [pursuit(0, 8), pursuit(2, 8), pursuit(8, 8), pursuit(0, 0)] == [1, 0.75, 0, 0]


@pytest.mark.parametrize("game", GAMES)
def test_teams_that_ignore_the_player_are_near_zero_and_followers_are_high(game):
    def of(team):
        return preyground.run(game, player="random", opponents=team, games=300).summary["pursuit"]

    assert np.abs([of("random"), of("patrol")]).max() < 0.15
    assert of("followers") > 0.6


def test_a_patrol_moves_alike_whatever_the_player_does(normal):
    def ghosts_after(move):
        state, player = normal.new_state(3), Player(COMMANDED, commands=np.full(1, move, np.int8))
        normal.advance(state, find_team(normal, "patrol"), player, new_rounds(1), 12)
        return normal.describe(state)

    first, second = ghosts_after(LEFT), ghosts_after(RIGHT)
    assert (first.opponents, first.player != second.player) == (second.opponents, True)


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_gives_the_same_pursuit(cli, game):
    words = ("--player", "random", "--opponents", "patrol", "--games", 3, "--record", "played.json", "--json")
    played = cli("run", game, *words).json()
    assert cli("replay", "played.json", "--json").json()["pursuit"] == played["pursuit"] != 0


def test_run_warns_only_when_pursuit_is_low(cli):
    assert "LOW" in cli("run", "pacman", "--opponents", "patrol").out
    assert "LOW" not in cli("run", "pacman", "--opponents", "followers").out
