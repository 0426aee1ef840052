"""The player's rules, on positions worked by hand. A tile is 640 long, and 1% of full speed is 1 a frame."""

import numpy as np
import pytest

from mspacman.position import Position, open_stage
from preyground.worlds.engine.moves import DOWN, LEFT, RIGHT, STAY, UP
from preyground.worlds.engine.state import CAUGHT, PLAYING, SURVIVED, WON
from preyground.worlds.maze.gliding import TILE
from preyground.worlds.maze.graph import WALL
from preyground.worlds.maze.tunnels import tunnel_mouths
from preyground.worlds.mspacman.arcade import PIXEL
from preyground.worlds.mspacman.state import ATE_FRUIT, GAINED_LIFE


def alone(level=1):
    return Position("rose", level).without_ghosts()


def test_the_four_mazes_have_the_arcades_proportions():
    world = open_stage()
    assert [int(layout.pellets.sum()) for layout in world.layouts] == [220, 240, 238, 234]
    for layout, plan in zip(world.layouts, world.board.plans, strict=True):
        cells = np.arange(plan["first"], plan["end"], dtype=np.int32)
        outdoors = cells[~world.board.indoors[cells]]
        assert (layout.width, layout.height, layout.power_pills.sum(), len(layout.ghosts)) == (28, 31, 4, 4)
        assert len(tunnel_mouths(world.board.maze, cells)) in (2, 4)
        assert len(outdoors) < len(cells)
        assert (world.board.maze.neighbours[outdoors] != WALL).sum(axis=1).min() == 2  # no dead end


def test_mazes_change_with_the_levels():
    mazes = [int(Position(level=level).play["maze"]) for level in range(1, 24)]
    assert mazes == [0] * 2 + [1] * 3 + [2] * 4 + [3] * 4 + [2] * 4 + [3] * 4 + [2] * 2


@pytest.mark.parametrize(
    ("level", "usual", "in_fright"),
    [(1, 80, 90), (2, 90, 95), (4, 90, 95), (5, 100, 100), (20, 100, 100), (21, 90, 90)],
)
def test_her_speed(level, usual, in_fright):
    for fright, speed in ((0, usual), (500, in_fright)):
        game = alone(level).without_pills().put_player(1, 29)
        game.play["fright"] = fright
        game.run(60, RIGHT)
        assert game.player_point() == (TILE + 60 * speed, 29 * TILE)


def test_full_speed_is_75_pixels_a_second():
    game = alone(5).without_pills().put_player(1, 29)
    game.run(60, RIGHT)
    assert (game.player_point()[0] - TILE) / PIXEL == 75


def test_a_pill_scores_10_and_halts_her_a_frame():
    game = alone().put_player(5, 29)
    assert [game.step(RIGHT).ticks for _ in range(3)] == [4, 9, 9]  # half a tile, then 8 frames and a halt
    assert (game.play["score"], game.play["pills_left"]) == (30, 221)


def test_a_power_pill_scores_50_and_halts_her_three_frames():
    game = alone().put_player(1, 28)
    game.step(UP)
    at = game.player_point()
    game.run(3, UP)
    assert (game.play["score"], game.player_point()) == (50, at)
    game.run(1, UP)
    assert game.player_point() == (at[0], at[1] - 90)


def test_an_early_turn_cuts_the_corner_by_four_pixels():
    early, square = (alone().without_pills().put_player(2, 29) for _ in range(2))
    early.step(LEFT)  # just inside the corner's tile
    early.run(2, UP)
    assert early.player_point() == (TILE + 160, 29 * TILE - 160)  # on the diagonal
    early.run(18, UP)
    square.run(8, LEFT)  # to its centre
    square.run(16, UP)
    assert early.player_point()[0] == square.player_point()[0] == TILE
    assert square.player_point()[1] - early.player_point()[1] == 4 * PIXEL


def test_a_wall_stops_her_at_the_centre_and_eight_frames_standing_are_a_step():
    game = alone().without_pills().put_player(2, 29)
    game.step(LEFT)
    for move in (LEFT, DOWN, STAY):
        assert game.step(move).ticks == 8
        assert (game.player_point(), game.clock["move"]) == ((TILE, 29 * TILE), STAY)


def test_a_tunnel_wraps_and_the_door_is_shut_to_her():
    game = alone().put_player(0, 11)
    game.step(LEFT)
    assert game.tile(game.prey) == (27, 11)
    game.put_player(13, 11).step(DOWN)
    assert game.tile(game.prey) == (13, 11)


def test_she_has_three_lives_and_a_death_keeps_the_pills_eaten():
    game = Position().feed(5)
    for lives in (2, 1, 0):
        game.without_ghosts().put_ghost(0, 12, 23, RIGHT).run(20)
        assert (game.clock["outcome"], game.play["lives"], game.clock["game_over"]) == (
            CAUGHT,
            lives,
            not lives,
        )
        game.next_round()
        assert (game.tile(game.prey), game.tile(game.ghosts[0])) == ((13, 23), (13, 11))
        assert (game.play["pills_left"], game.play["score"]) == ((219, 50) if lives else (224, 0))


def test_one_more_life_comes_at_10000_and_only_once():
    game = alone()
    game.play["score"] = 9980
    assert game.feed().play["lives"] == 3
    assert game.feed().play["lives"] == 4
    assert game.clock["events"] & GAINED_LIFE
    game.play["score"] = 19_990
    assert game.feed().play["lives"] == 4


@pytest.mark.parametrize(("level", "ends_game"), [(1, False), (99, True)])
def test_the_last_pill_wins_the_level_and_level_99_the_game(level, ends_game):
    game = alone(level)
    game.play["pills_left"] = 1
    game.feed()
    assert (game.clock["outcome"], game.clock["game_over"]) == (WON, ends_game)
    game.next_round()
    assert (game.play["level"], game.play["pills_left"]) == (1 if ends_game else 2, 224)
    assert len(game.world.describe(game.state).pellets.nonzero()[0]) == 224


def test_a_minute_without_a_pill_ends_the_game():
    game = alone()
    game.run(3000)
    game.feed()
    assert game.run(10_000).ticks == 3600
    assert (game.clock["outcome"], game.clock["game_over"]) == (SURVIVED, True)


def test_fruit_comes_after_64_and_176_pills():
    game, came = alone(), []
    for pills in range(1, 224):
        if game.feed().fruit["cell"] != WALL:
            came.append(pills)
            game.fruit["cell"] = WALL
    assert came == [64, 176]


@pytest.mark.parametrize("level", [1, 3, 6, 10])
def test_fruit_enters_by_a_tunnel_laps_the_house_and_leaves_at_half_a_pixel_a_frame(level):
    entries = set()
    for seed in range(8):
        game, path = Position(level=level, seed=seed).without_ghosts().put_player(1, 1).feed(64), []
        game.run(8)
        while game.fruit["cell"] != WALL:
            path.append(game.tile(game.fruit))
            game.run(16)
            assert game.fruit["cell"] == WALL or game.fruit["step"] == len(path)
        ring = {(x, y) for x in range(9, 19) for y in range(11, 18) if x in (9, 18) or y in (11, 17)}
        assert {path[0][0], path[-1][0]} == {0, 27}
        assert ring <= set(path)
        entries.add(path[0])
    assert len(entries) > 1


def eat_fruit(level, seed=0):
    game = Position(level=level, seed=seed).without_ghosts().feed(64).without_pills()
    game.prey["cell"] = game.fruit["cell"]
    game.run(1)
    assert game.clock["events"] == ATE_FRUIT
    return game.play["score"] - 640


def test_fruit_rises_in_worth_and_is_then_drawn_at_random():
    worths = [100, 200, 500, 700, 1000, 2000, 5000]
    assert [eat_fruit(level) for level in range(1, 8)] == worths
    assert {eat_fruit(8, seed) for seed in range(40)} == set(worths)


def test_she_cannot_pass_through_fruit():
    for delay in range(20):
        game = alone().feed(64).without_pills()
        game.run(delay)
        x, y = game.tile(game.fruit)
        game.put_player(x + (3 if x < 14 else -3), y).run(40, LEFT if x < 14 else RIGHT)
        assert (game.play["score"], game.clock["outcome"]) == (740, PLAYING)


def test_a_plug_in_sees_the_game_and_counts_steps_across_lives():
    game = Position()
    steps = game.step(STAY, 10_000).steps
    game.next_round()
    game.feed(power=True)
    view = game.world.describe(game.state)
    assert (view.step, view.lives, view.level, view.score, view.fright) == (steps + 1, 2, 1, 50, 360)
    assert (view.player, view.opponents[0], view.edible, view.fruit) == (
        (13, 23),
        (13, 11),
        (True,) * 4,
        None,
    )
    assert (view.walls[12, 13], view.power_pills[2, 1], view.pellets[1, 1]) == (True, True, True)
    assert not any(mask.flags.writeable for mask in (view.walls, view.pellets, view.power_pills))
