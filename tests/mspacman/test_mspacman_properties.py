"""What holds in every frame of any game, on the shipped mazes and on random ones."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mspacman.position import Position, open_stage, scripted
from preyground.errors import UserError
from preyground.worlds.engine.seats import CLASSIC, FOLLOWERS, RANDOM
from preyground.worlds.engine.state import CAUGHT, PLAYING, copy_state, new_rounds
from preyground.worlds.maze.gliding import HALF_TILE
from preyground.worlds.maze.graph import WALL
from preyground.worlds.mspacman import state as events
from preyground.worlds.mspacman.arcade import FRUIT_POINTS
from preyground.worlds.mspacman.state import EYES, ROAMING


class Watched:
    """Checks each frame against the one before, from the maze's text and not from the engine's tables."""

    def __init__(self, game):
        self.game, self.chain, self.seen = game, 0, 0

    def frame(self, player):
        game = self.game
        game.next_round()
        before = copy_state(game.state)
        game.world.advance(game.state, game.team, player, new_rounds(1), max_ticks=1)
        self.seen |= int(game.clock["events"])
        self._check_walls(before)
        self._check_meetings(before)
        self._check_score(before)

    def _check_walls(self, before):
        game = self.game
        layout = game.world.layouts[game.play["maze"]]
        for was, now in ((before.prey[0], game.prey), *zip(before.ghosts, game.ghosts, strict=True)):
            (x0, y0), (x, y) = game.tile(was), game.tile(now)
            assert now["cell"] != WALL
            assert not layout.walls[y, x] or (layout.doors[y, x] and now is not game.prey)
            assert (
                min((x - x0) % layout.width, (x0 - x) % layout.width)
                + min((y - y0) % layout.height, (y0 - y) % layout.height)
                <= 1
            )
        assert abs(game.prey["dx"]) + abs(game.prey["dy"]) <= HALF_TILE
        assert np.abs(game.ghosts["offset"]).max() <= HALF_TILE
        x, y = game.tile(game.prey)
        leaning_x, leaning_y = x + np.sign(game.prey["dx"]), y + np.sign(game.prey["dy"])
        assert not layout.walls[y, leaning_x % layout.width]
        assert not layout.walls[leaning_y % layout.height, x]

    def _check_meetings(self, before):
        game = self.game
        was, now = before.prey[0]["cell"], game.prey["cell"]
        shares = game.ghosts["cell"] == now
        swapped = (
            (before.ghosts["cell"] == now)
            & (game.ghosts["cell"] == was)
            & (before.ghosts["phase"] == ROAMING)
        )
        assert ((shares | swapped) & (game.ghosts["phase"] == ROAMING)).any() == (
            game.clock["outcome"] == CAUGHT
        )

    def _check_score(self, before):
        game = self.game
        pills = int((before.no_pill != game.state.no_pill).sum())
        power_pills = int((before.no_power_pill != game.state.no_power_pill).sum())
        points = 10 * pills + 50 * power_pills
        eaten = (before.ghosts["phase"] < EYES) & (game.ghosts["phase"] >= EYES)
        lay_in_her_way = before.ghosts["cell"] == game.prey["cell"]  # so it went before any power pill there
        points += self._ghost_points((eaten & lay_in_her_way).sum())
        self.chain *= not power_pills
        points += self._ghost_points((eaten & ~lay_in_her_way).sum())
        if game.clock["events"] & events.ATE_FRUIT:
            points += FRUIT_POINTS[game.fruit["kind"]]
        assert (
            game.play["score"] - before.play[0]["score"]
            == points
            == game.clock["score"] - before.clock[0]["score"]
        )
        assert bool(game.clock["events"] & events.ATE_PILL) == pills
        assert bool(game.clock["events"] & events.ATE_POWER_PILL) == power_pills

    def _ghost_points(self, count):
        self.chain += int(count)
        return sum(min(200 << link, 1600) for link in range(self.chain - count, self.chain))


def jittery(game, seed):
    """Changes its mind in the middle of tiles, as a person does."""
    rng = np.random.default_rng(seed)
    player = game.world.bot("random")._replace(bot=-1)
    while True:
        commanded = player._replace(commands=rng.integers(0, 5, 1, np.int8))
        yield from [commanded] * int(rng.integers(1, 12))


@pytest.mark.parametrize("level", [1, 2, 5, 6, 10, 21])
def test_every_frame_keeps_the_rules_at_every_speed(level):
    game = Position(level=level, seed=level)
    watched, champion, person = Watched(game), game.world.bot("champion"), jittery(game, level)
    for frame in range(10_000):
        watched.frame(champion)
        if frame >= 1900 and watched.seen & events.FRUIT_CAME:
            break
    for _ in range(500):
        watched.frame(next(person))
    assert watched.seen & events.ATE_PILL
    assert watched.seen & events.FRUIT_CAME


@st.composite
def mazes(draw):
    """Any mix of walls, doors, tunnels, dead ends, open floor and shut-in ghosts."""
    width, height = draw(st.integers(3, 9)), draw(st.integers(1, 7))
    tiles = draw(st.lists(st.sampled_from("%%-   "), min_size=width * height, max_size=width * height))
    spots = draw(st.permutations(range(len(tiles))))
    for spot, mark in zip(spots, "PG.oGoG.G.G"[: draw(st.integers(3, 11))], strict=False):
        tiles[spot] = mark
    return "\n".join("".join(tiles[y * width : (y + 1) * width]) for y in range(height)) + "\n"


@settings(max_examples=60)
@given(mazes(), st.sampled_from([1, 2, 5, 21]), st.sampled_from([CLASSIC, FOLLOWERS, RANDOM]))
def test_every_frame_keeps_the_rules_in_any_maze(text, level, brain):
    try:
        game = Position(text, level, brain=brain)
    except UserError:
        return
    watched, person = Watched(game), jittery(game, level)
    for _ in range(120):
        watched.frame(next(person))
    for bot in ("champion", "randnet", "randdir"):
        game.world.advance(game.state, game.team, game.world.bot(bot), new_rounds(6), max_ticks=4000)
    metric = game.world.metric()
    assert 0 <= metric.t_min < metric.t_max


@pytest.mark.parametrize("bot", ["champion", "esnet", "randnet", "randdir", "random"])
def test_cutting_a_game_into_slices_changes_nothing(bot):
    world = open_stage()
    whole, cut = world.new_state(3), world.new_state(3)
    world.advance(whole, scripted(world), world.bot(bot), new_rounds(99), max_ticks=3500)
    for _ in range(500):
        world.advance(cut, scripted(world), world.bot(bot), new_rounds(99), max_ticks=7)
    # These two tell of the last call alone.
    cut.clock["events"], cut.ghosts["eaten_at"] = whole.clock["events"], whole.ghosts["eaten_at"]
    assert all(np.array_equal(ours, theirs) for ours, theirs in zip(whole, cut, strict=True))


@pytest.mark.parametrize("bot", ["champion", "esnet", "randnet", "randdir"])
def test_a_game_does_not_depend_on_the_games_before_it(bot):
    world, player = open_stage(), open_stage().bot(bot)
    after, fresh = world.new_state(4), world.new_state(4, first_game=1)
    while not after.clock[0]["game_over"] or after.clock[0]["game"] < 0:
        world.advance(after, scripted(world), player, new_rounds(1))
    played = [new_rounds(3), new_rounds(3)]
    for state, rounds in zip((after, fresh), played, strict=True):
        world.advance(state, scripted(world), player, rounds)
    assert played[0].tolist() == played[1].tolist()


@pytest.mark.parametrize("stage", ["normal", "hard"])
def test_a_maze_with_no_house_and_no_power_pills_can_be_played(stage):
    game = Position(stage)
    assert (game.ghosts["phase"] == ROAMING).all()
    rounds = new_rounds(4)
    game.world.advance(game.state, game.team, game.world.bot("champion"), rounds)
    assert rounds["score"].sum() > 1000
    assert game.clock["outcome"] != PLAYING
