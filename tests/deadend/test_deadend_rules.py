"""Dead End's rules, bots and Dogs, on cases small enough to work by hand."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from commanding import told_to
from preyground.errors import UserError
from preyground.learning.player_model.choices import new_route_table
from preyground.worlds.contract.game import RoundKind, WorldOptions
from preyground.worlds.deadend import GAME
from preyground.worlds.deadend.arena import Arena
from preyground.worlds.deadend.hunter_move_choice import FEATURES as HUNTER_FEATURES
from preyground.worlds.deadend.opponents import GENES, INPUT_SCALE
from preyground.worlds.deadend.player_features import FEATURES
from preyground.worlds.deadend.state import CLOSE_SHAVE
from preyground.worlds.deadend.world import DeadEndWorld
from preyground.worlds.engine.moves import DOWN, LEFT, RIGHT, STAY, UP
from preyground.worlds.engine.seats import COMMANDED, FOLLOWERS, HUNTERS, NETWORK, RANDOM, Player, Team
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import CAUGHT, PLAYING, SURVIVED, WON, new_rounds
from preyground.worlds.player_model.definition import VIEWS

STRIDE = 80 / 3


class Field:
    """A round in a 200 x 200 field whose Exit spans x from 80 to 120. Its Dogs stand still unless told."""

    def __init__(self, cat, dogs, kind=RoundKind.PAPER, seed=0):
        arena = Arena(200, 200, 100, 40, tuple(dogs), len(dogs))
        self.world = DeadEndWorld(WorldOptions(Stage("test", ()), kind), arena)
        self.state = self.world.new_state(seed)
        self.clock, self.rounds = self.state.clock[0], new_rounds(1)
        self.tell(*[STAY] * len(dogs))
        self.play(STAY, steps=0)
        self.state.cat["x"], self.state.cat["y"] = cat

    def tell(self, *moves):
        self.team = told_to(moves)
        return self

    def use(self, brain, weights=None):
        self.team = Team(brain, np.zeros((self.world.opponent_count, 0)) if weights is None else weights)
        return self

    def play(self, move, steps=1, ticks=None):
        is_bot = isinstance(move, str)
        player = self.world.bot(move) if is_bot else Player(COMMANDED, commands=np.int8(np.atleast_1d(move)))
        limits = {"max_steps": steps} if ticks is None else {"max_ticks": ticks}
        self.world.advance(self.state, self.team, player, self.rounds, **limits)
        return self

    @property
    def cat(self):
        return pytest.approx(self.world.describe(self.state).player)

    @property
    def dogs(self):
        return [pytest.approx(dog) for dog in self.world.describe(self.state).opponents]


@pytest.mark.parametrize("kind", RoundKind)
def test_the_cat_covers_four_thirds_of_a_dogs_step(kind):
    field = Field((100, 150), [(20, 20)], kind).tell(RIGHT).play(UP)
    assert field.cat == (100, 150 - STRIDE)
    assert field.dogs == [(40, 20)]


def test_walls_stop_everyone_and_a_blocked_cat_has_stayed():
    field = Field((30, 150), [(185, 20)]).tell(RIGHT).play(LEFT)
    assert (field.cat, field.dogs, field.clock["move"]) == ((10, 150), [(190, 20)], LEFT)
    assert field.play(LEFT).clock["move"] == STAY


@pytest.mark.parametrize(
    ("dog", "outcome"),
    [((120, 100), CAUGHT), ((120.1, 100), PLAYING), ((117, 117), CAUGHT), ((118, 118), PLAYING)],
)
def test_the_cat_is_a_circle_and_a_dog_a_square(dog, outcome):
    assert Field((100, 100), [dog]).play(STAY).clock["outcome"] == outcome


@pytest.mark.parametrize(("x", "outcome"), [(100, WON), (128, WON), (130, PLAYING), (70, PLAYING)])
def test_the_cat_wins_by_touching_the_exit(x, outcome):
    assert Field((x, 30), [(20, 150)]).play(UP).clock["outcome"] == outcome


def test_touching_the_exit_and_a_dog_at_once_is_a_win():
    assert Field((100, 36), [(100, 10)]).play(UP).clock["outcome"] == WON


@pytest.mark.parametrize(("kind", "ticks"), [(RoundKind.PAPER, 50), (RoundKind.FULL, 500)])
def test_the_cat_survives_after_fifty_steps(kind, ticks):
    (result,) = Field((100, 150), [(20, 20), (50, 20)], kind).play(STAY, steps=99).rounds
    assert (result["outcome"], result["lifetime"], result["ticks"]) == (SURVIVED, 50, ticks)
    assert (result["visits"], result["cells"], result["score"]) == (100, 2, 50)


@pytest.mark.parametrize(("kind", "outcome"), [(RoundKind.PAPER, PLAYING), (RoundKind.FULL, CAUGHT)])
def test_only_the_papers_cat_can_jump_through_a_dog(kind, outcome):
    assert Field((100, 123), [(100, 100)], kind).tell(DOWN).play(UP).clock["outcome"] == outcome


def test_a_commanded_cat_turns_and_stops_within_a_step():
    field = Field((100, 150), [(20, 20)], RoundKind.FULL).play([UP] * 2 + [STAY] * 3 + [LEFT] * 5)
    assert field.cat == (100 - STRIDE / 2, 150 - STRIDE / 5)
    assert (field.clock["step"], field.clock["move"]) == (1, LEFT)
    assert 1 / field.world.ticks_per_second <= 0.05


def test_a_dog_keeps_its_course_until_the_step_ends():
    field = Field((100, 150), [(20, 20)], RoundKind.FULL).tell(RIGHT).play(STAY, ticks=4)
    assert field.tell(DOWN).play(STAY, ticks=11).dogs == [(40, 30)]


@pytest.mark.parametrize("kind", RoundKind)
def test_fitness_is_what_a_dogs_own_move_closed_on_the_cat(kind):
    field = Field((100, 150), [(20, 20), (50, 20), (95, 20)], kind).tell(DOWN, LEFT, RIGHT).play(RIGHT)
    assert field.state.approach == pytest.approx([20, -20, -10])


def test_a_reversal_is_a_move_that_undoes_the_one_before():
    field = Field((100, 150), [(50, 50)])
    for move in (LEFT, RIGHT, STAY, STAY, LEFT, UP):
        field.tell(move).play(STAY)
    assert (field.clock["visits"], field.clock["reversals"]) == (6, 1)


def test_an_oll_period_spans_rounds_and_does_not_count_the_restart_as_a_move():
    field = Field((100, 85), [(100, 50)]).tell(DOWN).play(STAY)
    assert field.clock["outcome"] == CAUGHT
    field.play(STAY)
    assert (field.state.approach[0], field.world.period_visits(field.state).sum()) == (40, 2)
    field.world.open_period(field.state)
    assert not field.state.approach.any()
    assert not field.world.period_visits(field.state).any()


def test_a_close_shave_scores_once_for_each_dog_and_an_escape_doubles_it():
    field = Field((100, 190), [(128, 140), (72, 50)], RoundKind.FULL).play(UP, steps=4)
    assert (field.clock["score"], field.clock["events"]) == (20, CLOSE_SHAVE)
    assert field.play(DOWN, steps=4).clock["score"] == 20
    field.play(UP, steps=99)
    assert (field.clock["outcome"], field.clock["step"]) == (WON, 15)
    assert field.clock["score"] == 2 * (20 + 40) + 200 + 5 * 35


def test_followers_close_the_greater_offset_at_full_speed():
    field = Field((100, 150), [(20, 120), (110, 20)]).use(FOLLOWERS).play(STAY)
    assert field.dogs == [(40, 120), (110, 40)]


def test_a_random_dog_takes_every_open_way_and_no_other():
    fields = (Field((100, 150), [(10, 50)], seed=seed).use(RANDOM).play(STAY) for seed in range(40))
    assert {field.world.describe(field.state).opponents[0] for field in fields} == {
        (30, 50),
        (10, 30),
        (10, 70),
    }


@given(st.integers(0, 2**32), st.sampled_from([1, 3]))
def test_a_network_dog_moves_as_plain_matrices_say(seed, count):
    dogs, cat = np.array([(60.0, 70), (150, 40), (90, 100)])[:count], (120, 170)
    genes = np.random.default_rng(seed).uniform(-1, 1, (count, GENES))
    mate = dogs[-1]  # the nearest to the first Dog, or that Dog itself when it is alone
    senses = (np.array([cat, mate, (100, 2.5)]) - dogs[0]).ravel() * INPUT_SCALE / 200
    hidden = np.tanh(genes[0, :35].reshape(5, 7) @ [*senses, 1])
    outputs = np.tanh(genes[0, 35:].reshape(2, 6) @ [*hidden, 1])
    expected = dogs[0] + 20 * outputs * (abs(outputs) == abs(outputs).max())
    assert Field(cat, dogs.tolist()).use(NETWORK, genes).play(STAY).dogs[0] == tuple(expected)


@pytest.mark.parametrize(("cat", "move"), [((20, 190), UP), ((20, 50), RIGHT), ((180, 50), LEFT)])
def test_ea_closes_its_greater_offset_from_the_exit(cat, move):
    assert Field(cat, [(100, 120)]).play("ea").clock["move"] == move


def test_pfb_makes_for_the_exit_but_not_through_a_dog():
    assert Field((100, 150), [(20, 20)]).play("pfb").clock["move"] == UP
    assert Field((100, 150), [(98, 120)]).play("pfb").clock["move"] == RIGHT


@pytest.mark.parametrize(("bot", "step", "share"), [("rm", 0, 0.25), ("rm", 48, 0.346), ("random", 48, 0.25)])
def test_rm_is_drawn_to_the_exit_as_time_passes(bot, step, share):
    field, moves = Field((100, 150), [(20, 20)]), []
    for _ in range(3000):
        field.state.cat["x"], field.state.cat["y"], field.clock["step"] = 100, 150, step
        moves.append(field.play(bot).clock["move"])
    assert np.bincount(moves) / len(moves) == pytest.approx([share, *[(1 - share) / 3] * 3], abs=0.025)


@given(st.integers(0, 2**32), st.sampled_from(RoundKind), st.lists(st.integers(UP, STAY), min_size=1))
def test_nobody_leaves_the_field_or_outruns_the_rules(seed, kind, commands):
    genes = np.random.default_rng(seed).uniform(-1e6, 1e6, (2, GENES))
    field = Field((190, 190), [(10, 10), (190, 10)], kind).use(NETWORK, genes)
    reach = np.array([STRIDE, 20, 20]) / field.world.board.sub_steps
    for command in commands:
        before = field.world.describe(field.state)
        after = field.world.describe(field.play(command, ticks=1).state)
        points = np.array([after.player, *after.opponents])
        assert ((points >= 10) & (points <= 190)).all()
        assert (abs(points - [before.player, *before.opponents]).sum(axis=1) <= reach + 1e-9).all()
        if field.clock["outcome"] != PLAYING:
            break


def test_the_cat_starts_anywhere_along_the_bottom():
    world = GAME.open(WorldOptions(GAME.load_stage("paper")))
    starts = []
    for game in range(200):
        state = world.new_state(0, game)
        world.advance(state, Team(RANDOM, np.zeros((5, 0))), world.bot("ea"), new_rounds(1), max_steps=0)
        starts.append(world.describe(state).player)
    xs, ys = np.array(starts).T
    assert set(ys) == {205}
    assert np.histogram(xs, 4, (10, 205))[0] == pytest.approx([50] * 4, abs=20)


@pytest.mark.parametrize(("side", "t_max"), [(100, 10), (215, 10), (430, 20)])
def test_t_max_for_the_ea_bot_matches_the_paper_and_grows_with_the_field(side, t_max):
    world = DeadEndWorld(WorldOptions(Stage("test", ())), Arena(side, side, side / 2, 40, ((20, 20),), 1))
    assert [world.metric(bot).t_max for bot in ("ea", "pfb", None)] == [t_max, 50, 50]


def test_more_dogs_than_starts_is_refused():
    with pytest.raises(UserError, match="starts for 1 of the 3 dogs"):
        DeadEndWorld(
            WorldOptions(Stage("mine.arena", ()), opponent_count=3), Arena(200, 200, 100, 40, ((20, 20),), 1)
        )


def hunter(**genes):
    """A lone hunter with these senses, weighted far above its noise."""
    return 50.0 * np.array([[genes.get(sense.replace(" ", "_"), 0) for sense in HUNTER_FEATURES]])


@pytest.mark.parametrize(
    ("sense", "end"),
    [("chase", (60, 100)), ("guard_exit", (40, 80)), ("stand", (40, 100)), ("bar_the_way", (60, 100))],
)
def test_a_hunter_moves_as_its_one_weighted_feature_says(sense, end):
    assert Field((150, 130), [(40, 100)]).use(HUNTERS, hunter(**{sense: 1})).play(STAY).dogs == [end]


def test_even_a_shy_hunter_takes_a_catch_within_reach_and_closes_in_when_near():
    shy = hunter(chase=-1)
    assert Field((100, 100), [(61, 100)]).use(HUNTERS, shy).play(STAY).clock["outcome"] == CAUGHT
    assert Field((100, 100), [(59, 100)]).use(HUNTERS, shy).play(STAY).dogs == [(79, 100)]


def test_a_hunter_cuts_off_the_last_move_and_cannot_read_the_next():
    def after(player):
        field = Field((100, 150), [(100, 80)]).use(HUNTERS, hunter(cut_off=1))
        field.state.cat["x"], field.clock["move"] = 130, RIGHT
        return field.play(player).dogs

    assert [after(player) for player in ("ea", LEFT, DOWN)] == [[(120, 80)]] * 3


def test_the_model_sees_the_dogs_as_they_stood_some_steps_ago():
    field = Field((100, 190), [(100, 55)]).tell(DOWN).play(STAY, steps=4)
    tables = np.zeros((VIEWS, 5, len(FEATURES)), np.float32)
    offered = field.world.modelling.record_moves(
        field.world.board, field.state, new_route_table().ravel(), tables
    )
    assert offered == 0b11111 & ~(1 << DOWN)
    names = FEATURES.names
    assert tables[:, STAY, names.index("dog within 60")].tolist() == [1, 0, 0, 0, 0, 0]  # last: a lapse
    assert tables[:, STAY, names.index("dog within 125")].tolist() == [1, 1, 1, 1, 0, 0]
    assert tables[0, :, names.index("dog in the lane")].tolist() == [1, 0, 0, 0, 0]
    assert tables[0, :, names.index("nearer the exit")].argmax() == UP
    assert tables[0, :, names.index("left")].argmax() == LEFT
    assert tables[0, :, names.index("by a wall")].tolist() == [1, 0, 1, 1, 1]
    assert tables[0, :, names.index("dog soon within 45")].tolist() == [1, 0, 1, 1, 1]
