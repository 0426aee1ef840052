"""The ghosts' rules, on positions worked by hand."""

import pytest

from commanding import told_to
from mspacman.position import Position
from preyground.worlds.engine.moves import DOWN, LEFT, RIGHT, UP
from preyground.worlds.engine.seats import FOLLOWERS
from preyground.worlds.engine.state import CAUGHT, PLAYING
from preyground.worlds.maze.gliding import TILE
from preyground.worlds.mspacman.arcade import CYAN, ORANGE, PINK, RED
from preyground.worlds.mspacman.state import EYES, HOUSED, LEAVING, RESTING, ROAMING

# Open floor, so that a ghost's choice shows where its target is.
FIELD = "\n".join(
    ["%" * 23, "%1234." + " " * 16 + "%", *["%" + " " * 21 + "%"] * 19, "%P" + " " * 20 + "%", "%" * 23]
)
NO_HOUSE = "%%%%%%%%%%%%\n%P.o.....G.%\n%%%%%%%%%%%%\n"


def alone(level=1, seed=0):
    return Position("rose", level, seed).without_ghosts()


def speed_of(game, index):
    before = game.ghost_point(index)[0]
    game.run(3)
    return (game.ghost_point(index)[0] - before) / 3


def choice(index, heading, player, facing=LEFT, red=(20, 20), scatters=False, **options):
    """The way that a ghost at (11, 11) of the open field turns."""
    game = Position(FIELD, **options).without_ghosts().put_player(*player, facing)
    game.put_ghost(RED, *red, UP, offset=100).put_ghost(index, 11, 11, heading)
    if scatters:
        game.play["mode_frames"] = 0
    game.run(1)
    return game.ghosts[index]["heading"]


@pytest.mark.parametrize(
    ("level", "usual", "frightened", "in_tunnel"),
    [(1, 75, 50, 40), (2, 85, 55, 45), (3, 85, 55, 45), (4, 85, 55, 85), (5, 95, 60, 95), (20, 95, 60, 95)],
)
def test_speeds(level, usual, frightened, in_tunnel):
    assert speed_of(alone(level).put_ghost(PINK, 5, 29, RIGHT), PINK) == usual
    assert speed_of(alone(level).put_ghost(PINK, 5, 29, RIGHT, frightened=True), PINK) == frightened
    assert speed_of(alone(level).put_ghost(PINK, 2, 11, RIGHT), PINK) == in_tunnel


def test_from_level_21_ghosts_keep_their_speed():
    assert speed_of(alone(21).put_ghost(PINK, 5, 29, RIGHT), PINK) == 95


SPURT_PILLS = [20, 30, 40, 40, 40, 50, 50, 50, 60, 60, 60, 80, 80, 80, 100, 100, 100, 100, 120, 120]


@pytest.mark.parametrize(("level", "pills"), list(enumerate(SPURT_PILLS, start=1)))
def test_red_alone_speeds_up_twice_as_the_pills_run_out(level, pills):
    def speed(index, left):
        game = alone(level).put_ghost(index, 5, 29, RIGHT)
        game.play["pills_left"] = left
        return speed_of(game, index)

    gains = [speed(RED, left) - speed(PINK, left) for left in (pills + 1, pills, pills // 2 + 1, pills // 2)]
    assert gains == [0, 5, 5, 10]


def test_fright_shortens_with_the_levels():
    seconds = []
    for level in range(1, 22):
        game = alone(level).put_ghost(RED, 5, 1, RIGHT).feed(power=True)
        red = game.ghosts[RED]
        seconds.append(
            game.frames_until(lambda red=red: not red["frightened"]) / 60 if red["frightened"] else 0
        )
    assert seconds == [6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0, 0, 0]


@pytest.mark.parametrize("level", [1, 19])
def test_a_power_pill_turns_them_all_back_at_the_next_centre_even_with_no_fright(level):
    game = (
        alone(level).put_ghost(RED, 5, 29, RIGHT, -200).put_ghost(PINK, 20, 29, LEFT, -200).feed(power=True)
    )
    assert list(game.ghosts["heading"][:2]) == [RIGHT, LEFT]
    game.run(4)
    assert list(game.ghosts["heading"][:2]) == [LEFT, RIGHT]


def test_red_aims_at_the_player_but_never_turns_back():
    assert choice(RED, UP, player=(18, 9)) == RIGHT
    assert choice(RED, UP, player=(10, 2)) == UP
    assert choice(RED, UP, player=(12, 19)) == RIGHT


def test_ties_go_up_left_down_right():
    assert choice(RED, UP, player=(5, 5)) == UP
    assert choice(RED, DOWN, player=(5, 17)) == LEFT
    assert choice(RED, DOWN, player=(17, 17)) == DOWN
    assert choice(RED, UP, player=(11, 17)) == LEFT


def test_pink_aims_four_tiles_ahead():
    assert choice(PINK, UP, player=(8, 16), facing=RIGHT) == RIGHT  # (12, 16)
    assert choice(PINK, UP, player=(7, 16), facing=RIGHT) == LEFT  # (11, 16), a tie
    assert choice(PINK, RIGHT, player=(16, 19), facing=UP) == RIGHT  # (16, 15)


def test_cyan_doubles_from_red_the_point_two_tiles_ahead():
    assert choice(CYAN, UP, player=(6, 16), facing=RIGHT, red=(4, 16)) == RIGHT  # (8, 16) to (12, 16)
    assert choice(CYAN, UP, player=(6, 16), facing=RIGHT, red=(5, 16)) == LEFT  # to (11, 16), a tie


def test_orange_chases_from_eight_tiles_and_nearer_makes_for_its_corner():
    assert choice(ORANGE, UP, player=(19, 11)) == RIGHT
    assert choice(ORANGE, UP, player=(18, 11)) == LEFT


def test_in_scatter_red_and_pink_draw_their_corners_and_the_others_keep_their_own():
    def choices(index, heading):
        return {choice(index, heading, player=(11, 2), scatters=True, seed=seed) for seed in range(20)}

    assert choices(RED, UP) == choices(PINK, UP) == {UP, LEFT, RIGHT}
    assert (choices(CYAN, UP), choices(CYAN, LEFT)) == ({RIGHT}, {DOWN})
    assert (choices(ORANGE, UP), choices(ORANGE, RIGHT)) == ({LEFT}, {DOWN})


def test_followers_all_aim_at_the_player_from_the_start():
    assert {choice(i, UP, player=(11, 7), scatters=True, brain=FOLLOWERS) for i in range(4)} == {UP}


def test_a_commanded_ghost_obeys_unless_told_to_turn_back():
    for told, taken in ((RIGHT, RIGHT), (DOWN, UP)):
        game = Position(FIELD, brain=FOLLOWERS).without_ghosts().put_player(11, 2).put_ghost(PINK, 11, 11, UP)
        game.team = told_to([told] * game.world.opponent_count)
        game.run(1)
        assert game.ghosts[PINK]["heading"] == taken


def test_frightened_ghosts_choose_at_random_but_not_back():
    headings = set()
    for seed in range(20):
        game = Position(FIELD, seed=seed).without_ghosts().put_ghost(RED, 11, 11, UP, frightened=True)
        game.run(1)
        headings.add(game.ghosts[RED]["heading"])
    assert headings == {UP, LEFT, RIGHT}


def test_a_dead_end_turns_a_ghost_back():
    game = Position(NO_HOUSE).put_ghost(RED, 10, 1, RIGHT)
    game.run(1)
    assert game.ghosts[RED]["heading"] == LEFT


def reversal_frames(game):
    """She waits where no ghost can come."""
    game.put_player(12, 14)
    frames, red = [], game.ghosts[RED]
    for frame in range(1, 3000):
        was_told, heading = red["turn_back"], red["heading"]
        game.run(1)
        if not was_told and (red["turn_back"] or red["heading"] == heading ^ 1):
            frames.append(frame)
    return frames


@pytest.mark.parametrize(("level", "seconds"), [(1, 7), (4, 7), (5, 5)])
def test_they_turn_back_as_scatter_ends_and_20_seconds_later(level, seconds):
    assert reversal_frames(Position(level=level)) == [seconds * 60, (seconds + 20) * 60]


def test_the_mode_clock_stops_during_fright():
    game = Position()
    game.play["fright"] = 100
    assert reversal_frames(game) == [520, 1720]


def pills_at_release(game):
    game.put_player(1, 29).run(4)
    counts = {}
    for pills in range(100):
        counts |= {
            i: pills for i in (PINK, CYAN, ORANGE) if i not in counts and game.ghosts[i]["phase"] != HOUSED
        }
        game.ghosts["cell"][game.ghosts["phase"] == ROAMING] = game.cell(26, 1)  # out of her way
        game.ghosts["offset"][game.ghosts["phase"] == ROAMING] = 0
        game.feed().run(2)
    return list(counts.values())


@pytest.mark.parametrize(("level", "pills"), [(1, [0, 30, 90]), (2, [0, 0, 50]), (3, [0, 0, 0])])
def test_the_house_lets_them_out_by_pills(level, pills):
    game = Position("rose", level)
    assert list(game.ghosts["phase"]) == [ROAMING, HOUSED, HOUSED, HOUSED]
    assert pills_at_release(game) == pills


def test_after_a_death_they_leave_at_7_17_and_32_pills():
    game = Position("rose", level=3)
    game.run(10_000)
    game.next_round()
    assert pills_at_release(game) == [7, 17, 32]


def test_four_seconds_without_a_pill_let_the_next_out():
    game = Position().put_player(12, 14)
    game.run(1)
    waits = [game.frames_until(lambda i=i: game.ghosts[i]["phase"] != HOUSED) for i in (CYAN, ORANGE)]
    assert waits == [240, 240]


def test_a_ghost_leaves_by_the_door():
    game = Position()
    game.frames_until(lambda: game.ghosts[PINK]["phase"] == ROAMING)
    assert game.tile(game.ghosts[PINK]) == (13, 11)


def test_ghosts_are_worth_200_to_1600_and_each_power_pill_starts_again():
    game, points = alone().without_pills(), []
    for _ in range(2):
        game.feed(power=True).put_player(5, 29)
        for index in range(4):
            before = int(game.play["score"])
            game.put_ghost(index, 6, 29, LEFT, offset=300, frightened=True).run(1)
            points.append(game.play["score"] - before)
    assert points == [200, 400, 800, 1600] * 2


def test_eyes_fly_home_harmlessly_at_two_pixels_a_frame_and_come_out_dangerous():
    game = alone().put_player(8, 29).put_ghost(RED, 7, 29, RIGHT, offset=300, frightened=True)
    game.run(3)
    red = game.ghosts[RED]
    assert (red["phase"], speed_of(game, RED)) == (EYES, 160)
    game.put_player(12, 28).feed(power=True)  # in their way
    game.frames_until(lambda: red["phase"] == LEAVING)
    assert game.tile(red) == (13, 14)
    game.frames_until(lambda: red["phase"] == ROAMING)
    assert game.play["fright"] > 0
    assert not red["frightened"]


def test_with_no_house_eyes_rest_at_their_start_until_she_is_clear_of_it():
    game = Position(NO_HOUSE).put_player(8, 1).put_ghost(RED, 9, 1, LEFT, offset=300, frightened=True)
    game.run(500)
    assert (game.ghosts[RED]["phase"], game.ghost_point(RED)) == (RESTING, (9 * TILE, TILE))
    game.step(LEFT, 2)
    assert (game.ghosts[RED]["phase"], game.clock["outcome"]) == (ROAMING, PLAYING)


def test_sharing_a_tile_is_a_catch_and_the_next_tile_is_not():
    game = alone().put_player(5, 29).put_ghost(RED, 6, 29, LEFT)
    assert game.run(100).ticks == 5  # 5 x 75 is the first past half a tile
    assert game.clock["outcome"] == CAUGHT


@pytest.mark.parametrize(("x", "ghost_x"), [(5, 6), (27, 0)])
def test_swapping_tiles_is_a_catch_in_a_tunnel_too(x, ghost_x):
    game = alone().put_player(x, 29 if x == 5 else 11)
    game.put_ghost(RED, ghost_x, 29 if x == 5 else 11, LEFT, offset=319).prey["dx"] = 319
    game.run(1, RIGHT)
    assert game.clock["outcome"] == CAUGHT
