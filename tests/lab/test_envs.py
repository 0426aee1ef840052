import runpy
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.utils.env_checker import check_env

import preyground
from preyground.envs import IDS, parallel_env
from preyground.errors import UserError
from preyground.worlds.engine.moves import LEFT, MOVES, RIGHT, STAY

with warnings.catch_warnings():  # importing its tests loads PettingZoo's own deprecated examples
    warnings.filterwarnings("ignore", "The old environment creation API", DeprecationWarning)
    from pettingzoo.test import parallel_api_test, parallel_seed_test

pytestmark = pytest.mark.filterwarnings("error")

EXAMPLES = Path(__file__).parents[2] / "examples"
PACMAN = "preyground/PacMan-v0"


@pytest.fixture(autouse=True)
def _no_real_window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


def play(env, policy, seed=None):
    """One episode: its total reward, and the last step."""
    env.reset(seed=seed)
    total = 0
    for step in range(100_000):
        observation, reward, terminated, truncated, info = env.step(policy(step))
        assert observation in env.observation_space
        total += reward
        if terminated or truncated:
            return total, terminated, info
    raise AssertionError("the episode never ended")


def test_the_ids():
    assert list(IDS.values()) == [PACMAN, "preyground/DeadEnd-v0", "preyground/MsPacMan-v0"]


@pytest.mark.parametrize("name", IDS.values())
def test_gymnasiums_checker_passes(name):
    check_env(gymnasium.make(name).unwrapped)


@pytest.mark.parametrize("options", [{"learner": "oll"}, {"learner": "director", "rehearsal_steps": 1000}])
def test_gymnasiums_checker_passes_with_learning_opponents(options):
    check_env(gymnasium.make(PACMAN, **options).unwrapped, skip_render_check=True)


@pytest.mark.parametrize("game", IDS)
def test_pettingzoos_tests_pass(game):
    parallel_api_test(parallel_env(game), num_cycles=300)
    parallel_seed_test(lambda: parallel_env(game))


@pytest.mark.parametrize("game", IDS)
def test_episodes_are_the_games_that_a_plugin_plays(game):
    def policy(step):
        return step // 3 % 4

    class Player:
        def __init__(self, seed):
            self.steps = 0

        def act(self, view):
            self.steps = self.steps + 1 if view.step else 0
            return MOVES[policy(self.steps)]

    env = gymnasium.make(IDS[game])
    scores = [play(env, policy, seed)[0] for seed in (4, None, None)]
    assert scores == [
        each["score"] for each in preyground.run(game, player=Player, learner="off", games=3, seed=4).games
    ]


def test_running_out_of_time_truncates_and_a_catch_terminates(tmp_path):
    (tmp_path / "apart.lay").write_text("%%%%%%%\n%P..%G%\n%%%%%%%\n")
    (tmp_path / "together.lay").write_text("%%%%%%%\n%P...G%\n%%%%%%%\n")
    for stage, ending in {"apart": (False, "survived"), "together": (True, "caught")}.items():
        env = gymnasium.make(PACMAN, stage=tmp_path / f"{stage}.lay", opponents="followers")
        _, terminated, info = play(env, lambda step: STAY, seed=0)
        assert (terminated, info["outcome"]) == ending
        with pytest.raises(ResetNeeded):
            env.step(STAY)


def test_an_observation_shows_the_board(tmp_path):
    (tmp_path / "row.lay").write_text("%%%%%%%\n%P...G%\n%%%%%%%\n")
    env = gymnasium.make(PACMAN, stage=tmp_path / "row.lay", opponents="followers")
    first, _ = env.reset(seed=0)
    second, reward, *_ = env.step(np.array(RIGHT))
    assert [[np.flatnonzero(plane[1]).tolist() for plane in planes] for planes in (first, second)] == [
        [[0, 6], [2, 3, 4], [1], [5], []],
        [[0, 6], [3, 4], [2], [5], [5]],
    ]
    assert reward == 10


def test_opponents_learn_across_resets_until_a_seed_is_given():
    env = gymnasium.make("preyground/DeadEnd-v0", learner="oll", opponents="dull")
    env.reset(seed=0)
    first = env.unwrapped.episodes.match.learner.team.weights
    for _ in range(30):
        play(env, lambda step: step // 5 % 4)
    assert not np.array_equal(env.unwrapped.episodes.match.learner.team.weights, first)
    env.reset(seed=0)
    assert np.array_equal(env.unwrapped.episodes.match.learner.team.weights, first)


@pytest.mark.parametrize("name", IDS.values())
def test_a_reset_half_way_begins_a_new_game(name):
    env = gymnasium.make(name)
    env.reset(seed=0)
    env.step(LEFT)
    env.reset()
    clock = env.unwrapped.episodes.match.clock
    assert (clock["game"], clock["step"], clock["score"]) == (1, 0, 0)


def test_predators_go_where_they_are_told_and_share_the_catch(tmp_path):
    (tmp_path / "row.lay").write_text("%%%%%%%%%%%\n%P.......G%\n%%%%%%%%%%%\n")
    env = parallel_env("pacman", stage=tmp_path / "row.lay", player="random")
    env.reset(seed=0)
    xs = [env.step({"ghost_0": move})[0]["ghost_0"]["own"][0] for move in (LEFT, RIGHT)]
    assert xs == pytest.approx([0.8, 0.9])
    while env.agents:
        _, rewards, terminated, *_ = env.step({"ghost_0": LEFT})
    assert (rewards, terminated) == ({"ghost_0": 1}, {"ghost_0": True})


@pytest.mark.parametrize("game", IDS)
def test_pictures_follow_the_game(game):
    env = parallel_env(game, render_mode="rgb_array")
    env.reset(seed=0)
    before = env.render()
    env.step(dict.fromkeys(env.agents, LEFT))
    assert (before.dtype, before.shape[2]) == (np.uint8, 3)
    assert not np.array_equal(before, env.render())


@pytest.mark.parametrize("action", [5, -1, 1.5, "up", None, [1], np.array([1, 2])])
def test_a_bad_action_never_reaches_a_kernel(action):
    env = gymnasium.make(PACMAN).unwrapped
    env.reset(seed=0)
    with pytest.raises(InvalidAction, match="no action"):
        env.step(action)


def test_a_bad_option_is_named():
    with pytest.raises(UserError, match="Did you mean 'opponents'"):
        gymnasium.make(PACMAN, oponents="dull")
    with pytest.raises(UserError, match="no option 'learner'"):
        parallel_env("pacman", learner="oll")


@pytest.mark.parametrize(
    ("name", "words"), [("gymnasium_loop", "interest 0."), ("pettingzoo_loop", "of 50 games")]
)
def test_the_examples_run(name, words, capsys):
    runpy.run_path(str(EXAMPLES / f"{name}.py"))
    assert words in capsys.readouterr().out
