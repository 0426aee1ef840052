"""What every game in the registry must do, for the learners, the metric and the window to serve it."""

import re
from copy import deepcopy
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import preyground
from commanding import told_to
from opening import opened
from preyground.errors import UserError
from preyground.lab.run import play
from preyground.learning.measures import summarise
from preyground.learning.offline import classify, evolve
from preyground.learning.player_model import usual_player
from preyground.learning.player_model.choices import new_route_table
from preyground.learning.rollouts import play_rounds
from preyground.match.build import build_match
from preyground.match.options import parse_setup
from preyground.store.teams import find_team, load_team, save_team
from preyground.ui.clock import Moment
from preyground.ui.renderers import open_renderer
from preyground.worlds.contract.game import RoundKind
from preyground.worlds.engine.moves import MOVES, STAY
from preyground.worlds.engine.seats import COMMANDED, HUNTERS, Player, Team
from preyground.worlds.engine.state import CAUGHT, OUTCOMES, PLAYING, copy_state, new_rounds
from preyground.worlds.observations.formats import PLANES
from preyground.worlds.player_model.definition import VIEWS
from preyground.worlds.registry import GAMES

SEED = 7
COMMANDS = st.lists(st.integers(0, STAY), min_size=1, max_size=40)


@cache
def open_world(game, kind=RoundKind.PAPER, stage=None, count=None):
    return GAMES[game].open(parse_setup(game, stage=stage, round=kind, dogs=count).world_options())


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture(scope="module", params=[(name, kind) for name in GAMES for kind in RoundKind], ids="-".join)
def world(request):
    return open_world(*request.param)


def usual_sides(world):
    return find_team(world, world.game.default_team), world.bot(world.game.default_bot)


def after(world, steps, team=None):
    """A state this many steps into a run."""
    state, (usual_team, bot) = world.new_state(SEED), usual_sides(world)
    world.advance(state, team or usual_team, bot, new_rounds(steps + 1), steps)
    return state


def commanded(*moves):
    return Player(COMMANDED, commands=np.array(moves, np.int8))


def same(first, second):
    pairs = zip(first, second, strict=True)
    return all(same(a, b) if isinstance(a, tuple) else np.array_equal(a, b) for a, b in pairs)


def assert_sound(world, rounds):
    assert set(rounds["outcome"]) <= set(range(len(OUTCOMES)))
    assert ((rounds["lifetime"] >= 1) & (rounds["lifetime"] <= rounds["ticks"])).all()
    assert (rounds["cells"] <= np.minimum(rounds["visits"], rounds["open_cells"])).all()
    assert (rounds["reversals"] <= rounds["visits"]).all()
    assert (rounds["entropy"] <= np.log(np.maximum(rounds["cells"], 1)) + 1e-9).all()
    assert np.array_equal(np.diff(rounds["game"]), rounds["game_over"][:-1])
    summary = summarise(world, rounds, world.metric())
    for share in ("interest", "challenge", "behavior_diversity", "spatial_diversity", "coverage"):
        assert 0 <= summary[share] <= 1


def test_every_bot_plays_every_team(world):
    for name in world.game.teams:
        for bot in world.game.plain_bots:
            assert_sound(world, play_rounds(world, find_team(world, name), world.bot(bot), SEED, 4))


def test_every_stage_plays_with_any_number_of_opponents(game):
    for stage in game.stages:
        assert game.describe_stage(game.load_stage(stage))["width"] > 0
        for count in game.opponent_counts or [None]:
            world = open_world(game.name, stage=stage, count=count)
            assert (
                len(world.describe(after(world, 0)).opponents)
                == world.opponent_count
                == (count or world.opponent_count)
            )
            assert_sound(world, play_rounds(world, *usual_sides(world), SEED, 3))


def test_text_that_is_not_a_stage_is_refused(game, tmp_path):
    path = tmp_path / f"notes{game.stage_suffix}"
    for text in ("", "Dear diary,\n"):
        path.write_text(text)
        with pytest.raises(UserError, match="notes"):
            game.describe_stage(game.load_stage(str(path)))


def test_a_copy_of_a_state_has_its_shapes(world):
    state = after(world, 2)
    assert [(array.shape, array.dtype) for array in copy_state(state)] == [
        (array.shape, array.dtype) for array in state
    ]


def test_the_seed_decides_everything(world):
    team, bot = find_team(world, "random"), world.bot("random")
    first, again, other = (play_rounds(world, team, bot, seed, 8) for seed in (0, 0, 1))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_game_does_not_depend_on_those_before_it(world):
    for bot in map(world.bot, world.game.plain_bots):
        team = usual_sides(world)[0]
        in_turn = play_rounds(world, team, bot, SEED, 40)
        if not in_turn["game"][-1]:  # the champion's first game is that long
            continue
        last_game = in_turn[in_turn["game"] == in_turn["game"][-1]]
        alone = new_rounds(len(last_game))
        world.advance(world.new_state(SEED, int(last_game["game"][0])), team, bot, alone)
        assert np.array_equal(alone, last_game)


@settings(max_examples=8)
@given(st.integers(1, 40), st.sampled_from(["max_steps", "max_ticks"]))
def test_stopping_copying_and_resuming_changes_nothing(world, limit, unit):
    sides, state, rounds, finished = usual_sides(world), world.new_state(SEED), new_rounds(2), 0
    while finished < len(rounds):
        state = copy_state(state)
        progress = world.advance(state, *sides, rounds[finished:], **{unit: limit})
        assert getattr(progress, unit.removeprefix("max_")) <= limit
        finished += progress.rounds
    assert np.array_equal(rounds, play_rounds(world, *sides, SEED, len(rounds)))


def test_progress_adds_up_to_the_rounds(world):
    rounds = new_rounds(3)
    progress = world.advance(world.new_state(SEED), *usual_sides(world), rounds)
    assert progress == (rounds["lifetime"].sum(), rounds["ticks"].sum(), 3)


def test_a_finished_round_stays_on_the_board_until_the_next_call(world):
    state, rounds = world.new_state(SEED), new_rounds(1)
    world.advance(state, *usual_sides(world), rounds)
    clock = state.clock[0]
    assert (clock["outcome"], clock["step"]) == (rounds["outcome"][0], rounds["lifetime"][0])
    assert (state.visits.sum(), np.count_nonzero(state.visits)) == (clock["visits"], clock["cells"])
    assert world.advance(state, *usual_sides(world), rounds, max_steps=0) == (0, 0, 0)
    assert (clock["outcome"], clock["step"], clock["mid_step"], state.visits.sum()) == (PLAYING, 0, 0, 0)


@settings(max_examples=10)
@given(COMMANDS)
def test_a_recording_replays_as_the_commands_were_played(world, commands):
    team, live, replayed = usual_sides(world)[0], after(world, 0), after(world, 0)
    for command in commands:
        world.advance(live, team, commanded(command), new_rounds(1), max_ticks=1)
    world.advance(replayed, team, commanded(*commands), new_rounds(len(commands)), max_ticks=len(commands))
    live.clock["events"] = replayed.clock["events"] = 0  # of the last call alone
    assert same(live, replayed)


def test_a_move_goes_the_way_its_name_says(world):
    start, taken = after(world, 0), set()
    for move, way in enumerate([(0, -1), (0, 1), (-1, 0), (1, 0)]):
        state = copy_state(start)
        world.advance(state, usual_sides(world)[0], commanded(move), new_rounds(1), max_steps=1)
        if state.clock[0]["move"] == move:
            assert (
                tuple(np.sign(np.subtract(world.describe(state).player, world.describe(start).player))) == way
            )
            taken.add(MOVES[move])
    assert len(taken) >= 2


def test_commanded_opponents_go_where_they_are_told(world):
    teams = [told_to([move] * world.opponent_count) for move in range(STAY)]
    places = [[world.describe(after(world, 4, team)).opponents for team in teams] for _ in range(2)]
    assert len({tuple(opponents) for opponents in places[0]}) > 1
    assert places[0] == places[1]


@pytest.mark.parametrize("weight", [-1e6, -1, 5, 1e6])
def test_any_weight_that_a_file_may_hold_is_safe(world, weight):
    for brain in world.genes:
        team = Team(brain, np.full((world.opponent_count, world.genes[brain]), float(weight)))
        assert_sound(world, play_rounds(world, team, world.bot("random"), SEED, 2))


def test_a_team_of_the_wrong_shape_never_reaches_a_kernel(world):
    team, bot = usual_sides(world)
    with pytest.raises(ValueError, match="does not fit"):
        world.advance(world.new_state(SEED), team.fitted(world.opponent_count + 1), bot, new_rounds(1))


def test_observing_a_state_does_not_change_it(world):
    state = after(world, 2)
    untouched, view = copy_state(state), world.describe(state)
    assert (view.step, len(view.opponents)) == (state.clock[0]["step"], world.opponent_count)
    assert not any(value.flags.writeable for value in vars(view).values() if isinstance(value, np.ndarray))
    observation, places = world.observe(state), world.locate(state)
    assert (len(observation), len(places)) == (len(world.format_of(PLANES).names), world.opponent_count)
    assert observation.shape == world.observe(after(world, 30)).shape
    for array in (observation, places):
        assert array.dtype == np.float32
        assert 0 <= array.min() < array.max() <= 1
        array.fill(0)
    assert same(state, untouched)


def test_thoughts_are_layers_that_fit_together(world):
    for name in world.game.teams:
        team = find_team(world, name)
        state = after(world, 1, team)
        untouched = copy_state(state)
        # One that is not choosing, such as a ghost in its house, has none.
        layers = max((world.thoughts(state, team, member) for member in range(world.opponent_count)), key=len)
        assert bool(layers) == bool(world.genes[team.brain])
        assert all(len(layer.labels) == len(layer.activity) for layer in layers)
        for below, above in pairwise(layers):
            assert above.weights.shape == (len(above.labels), len(below.labels))
        assert same(world.observe(state), world.observe(untouched))
        assert same(state.rng, untouched.rng)


def test_the_ladder_rises_from_gentle_to_fierce(world):
    if world.directing is None:
        with pytest.raises(UserError, match="no hunters"):
            build_match(parse_setup(world.game.name, learner="director"), world)
        return
    ladder, player = world.directing.ladder, usual_player(world.modelling).player
    hazards = []
    for rung in (ladder[0], world.directing.untrained, ladder[-1]):
        rounds = play_rounds(world, Team(HUNTERS, rung).fitted(world.opponent_count), player, SEED, 100)
        assert_sound(world, rounds)
        hazards.append(np.count_nonzero(rounds["outcome"] == CAUGHT) / rounds["lifetime"].sum())
    assert hazards[0] < hazards[1] < hazards[2]


def test_each_move_made_is_one_that_the_model_was_offered(world):
    if world.directing is None:
        pytest.skip("it has no director")
    team, state = Team(HUNTERS, world.directing.untrained).fitted(world.opponent_count), world.new_state(SEED)
    for _ in range(300):
        world.advance(state, team, world.bot("random"), new_rounds(1), max_steps=0)
        tables = np.zeros((VIEWS, len(MOVES), len(world.modelling.features)), np.float32)
        offered = world.modelling.record_moves(world.board, state, new_route_table().ravel(), tables)
        world.advance(state, team, world.bot("random"), new_rounds(1), max_steps=1)
        assert np.isfinite(tables).all()
        assert offered >> state.clock[0]["move"] & 1 or state.clock[0]["outcome"] != PLAYING


def test_no_stage_or_side_needs_another_compilation(game):
    def signatures_after(world, team, player):
        world.advance(world.new_state(SEED), team, player, new_rounds(1), max_steps=1)
        return len(world.kernel.signatures)

    usual = open_world(game.name)
    known = signatures_after(usual, *usual_sides(usual))
    for world in (open_world(game.name, kind, stage) for kind in RoundKind for stage in game.stages):
        for player in (commanded(STAY), *map(world.bot, game.plain_bots)):
            assert signatures_after(world, usual_sides(world)[0], player) == known


def test_a_saved_team_comes_back_and_no_other_game_takes_it(game, tmp_path):
    world = open_world(game.name)
    team = usual_sides(world)[0]
    save_team(tmp_path / "team.json", world, team, "by a test")
    assert same(load_team(opened(tmp_path / "team.json"), world), team)
    for other in GAMES.keys() - {game.name}:
        with pytest.raises(UserError, match=game.name):
            load_team(opened(tmp_path / "team.json"), open_world(other))


def test_a_plug_in_is_asked_once_a_step(world, tmp_path):
    (tmp_path / "counter.py").write_text(
        "class Player:\n"
        "    def __init__(self, seed): self.step = -1\n"
        "    def act(self, view):\n"
        "        assert view.step in (0, self.step + 1)\n"
        "        self.step = view.step\n"
        "        return ('left', 'up', 'right', 'stay')[view.step // 3 % 4]\n"
    )
    setup = parse_setup(world.game.name, player=f"{tmp_path / 'counter.py'}:Player")
    assert_sound(world, play(build_match(setup, world), 2).rounds)


def test_a_deep_copy_of_a_match_plays_on_alone_and_alike(world):
    match = build_match(parse_setup(world.game.name, player="random"), world)
    match.step()
    twin = deepcopy(match)
    assert np.array_equal(play(match, 2).rounds, play(twin, 2).rounds)
    assert twin.clock == match.clock


def test_the_papers_learners_serve_any_game_with_its_networks(world):
    if world.breeding is None:
        with pytest.raises(UserError, match="trains networks"):
            build_match(parse_setup(world.game.name, learner="oll"), world)
        return
    generation = next(evolve(world, world.breeding, usual_sides(world)[1], world.metric(), SEED))
    assert generation.best_fitness > generation.mean_fitness
    assert {classify(world.breeding, entropy) for entropy in (0, 1)} <= set(world.game.teams)
    whole, ticked = (build_match(parse_setup(world.game.name, opponents="dull"), world) for _ in range(2))
    play(whole, 20)
    while ticked.games < 20:
        ticked.tick()
    ticked.learner.finish_due_work()
    assert whole.learner.replacements > 0
    assert same(whole.learner.team, ticked.learner.team)
    assert np.array_equal(whole.rounds, ticked.rounds)


@pytest.mark.parametrize("size", [(40, 30), (500, 400)])
def test_a_view_shows_a_whole_round_inside_its_field(world, size):
    unpainted, sides = (1, 2, 3), (find_team(world, "followers"), world.bot("random"))
    view, state, surface = open_renderer(world), after(world, 0), pygame.Surface(size)

    def picture(moment):
        surface.fill(unpainted)
        view.draw(surface, surface.get_rect(), moment)
        painted = (pygame.surfarray.array3d(surface) != unpainted).any(axis=2)
        field = view.field.clip(surface.get_rect())
        assert painted[field.left : field.right, field.top : field.bottom].all()
        assert painted.sum() == field.width * field.height
        return pygame.image.tobytes(surface, "RGB")

    view.reset(state)
    first = picture(Moment())
    while state.clock[0]["outcome"] == PLAYING:
        world.advance(state, *sides, new_rounds(1), max_ticks=1)
        view.observe(state)
    untouched = copy_state(state)
    assert first not in [picture(moment) for moment in (Moment(0.5), Moment(held=0.5), Moment(held=1))]
    assert view.banner()
    assert view.hold_seconds() > 0
    assert view.visit_grid(state.visits.astype(float)).max() == state.visits.max()
    assert same(state, untouched)


def test_only_its_folder_its_renderer_outwit_and_the_registry_name_a_game(game):
    package, name = Path(preyground.__file__).parent, re.compile(rf"(?<!docs/)\b{game.name}\b")
    naming = {
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if name.search(path.read_text(encoding="utf-8"))
    }
    own = (f"worlds/{game.name}/", f"ui/renderers/{game.name}", "match/generated/")
    others = {path for path in naming if not path.startswith(own) and "outwit" not in path}
    assert others == {"worlds/registry.py", "store/challenge_codes.py"}  # a code holds the game's number
