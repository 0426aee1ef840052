import copy
import pickle

import gymnasium
import numpy as np
import pytest

from preyground.envs import IDS, parallel_env
from preyground.envs.vector import PreyVectorEnv
from preyground.errors import UserError

COPIERS = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]


def same(a, b):
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    return all(map(same, a, b)) if isinstance(a, tuple) else np.array_equal(a, b)


@pytest.mark.parametrize("game", IDS)
@pytest.mark.parametrize(("kind", "workers"), [("planes", 1), ("vector", 2), ("pixels", 1)])
def test_each_game_of_a_vector_environment_equals_a_single_one(game, kind, workers):
    native = gymnasium.make_vec(IDS[game], 3, observation=kind, copy=False, workers=workers)
    singles = gymnasium.make_vec(IDS[game], 3, "sync", observation=kind)
    assert isinstance(native, PreyVectorEnv)
    assert same(native.reset(seed=4), singles.reset(seed=4))
    ends = 0
    for actions in np.random.default_rng(0).integers(5, size=(450, 3)):
        result = native.step(actions)
        assert same(result, singles.step(actions))
        assert same(native.call("action_masks"), singles.call("action_masks"))
        ends += (result[2] | result[3]).sum()
    assert ends >= 3
    assert native.observation_space.contains(result[0])
    native.close()


def test_seeds_may_be_an_array():
    envs, ends = gymnasium.make_vec(IDS["pacman"], 2), []
    for seed in (4, np.array([4, 5])):
        envs.reset(seed=seed)
        ends.append([envs.step(np.array([2, 3])) for _ in range(30)][-1])
    assert same(*ends)


def test_learning_opponents_still_play_in_a_vector_environment():
    envs = gymnasium.make_vec(IDS["pacman"], 2, learner="oll", opponents="dull")
    envs.reset(seed=0)
    for _ in range(60):
        envs.step(np.array([2, 3]))
    assert envs.envs[0].episodes.match.learner.generation == 2


@pytest.mark.parametrize("actions", [[0, 5], [0, -1], [0], [0.5, 1]])
def test_a_bad_action_never_reaches_the_kernel(actions):
    envs = gymnasium.make_vec(IDS["pacman"], 2)
    envs.reset()
    with pytest.raises(gymnasium.error.InvalidAction):
        envs.step(actions)


@pytest.mark.parametrize("copier", COPIERS, ids=["deepcopy", "pickle"])
@pytest.mark.parametrize(
    "make",
    [
        *(lambda name=name: gymnasium.make(name) for name in IDS.values()),
        lambda: gymnasium.make(IDS["pacman"], learner="oll"),
        lambda: gymnasium.make(IDS["deadend"], learner="oll"),
        lambda: gymnasium.make(IDS["deadend"], learner="director", rehearsal_steps=1),
        lambda: gymnasium.make(IDS["deadend"], learner="oll-rehearsal", rehearsal_steps=1),
        lambda: gymnasium.make_vec(IDS["pacman"], 2, copy=False),
    ],
)
def test_a_copy_made_at_any_step_goes_on_alike(make, copier):
    def step(env, action):
        result = env.step(action)
        return result, env.reset() if np.ndim(result[2]) == 0 and (result[2] or result[3]) else ()

    env = make()
    env.reset(seed=1)
    env.action_space.seed(1)
    for _ in range(3):
        twin = copier(env)
        for action in [env.action_space.sample() for _ in range(25)]:
            assert same(step(env, action), step(twin, action))


@pytest.mark.parametrize("copier", COPIERS, ids=["deepcopy", "pickle"])
@pytest.mark.parametrize("game", IDS)
def test_the_predators_environment_copies_and_has_a_flat_observation(game, copier):
    env = parallel_env(game, observation="vector")
    first, _ = env.reset(seed=1)
    assert all(env.observation_space(agent).contains(first[agent]) for agent in env.agents)
    env.step(dict.fromkeys(env.agents, 2))
    twin = copier(env)
    for move in (3, 0):
        assert same(env.step(dict.fromkeys(env.agents, move)), twin.step(dict.fromkeys(twin.agents, move)))


@pytest.mark.parametrize("options", [{}, {"learner": "oll"}], ids=["compiled", "one by one"])
def test_max_episode_steps_truncates_as_gymnasiums_time_limit_does(options):
    ours = gymnasium.make_vec(IDS["pacman"], 2, max_episode_steps=7, **options)
    singles = gymnasium.make_vec(IDS["pacman"], 2, "sync", max_episode_steps=7, **options)
    assert same(ours.reset(seed=4), singles.reset(seed=4))
    truncated_at = []
    for step, actions in enumerate(np.random.default_rng(0).integers(5, size=(24, 2)), start=1):
        result = ours.step(actions)
        assert same(result, singles.step(actions))
        truncated_at += [step] * bool(result[3].all())
    assert truncated_at == [7, 15, 23]


@pytest.mark.parametrize(
    "make",
    [
        lambda: gymnasium.make(IDS["pacman"]),
        lambda: gymnasium.make_vec(IDS["pacman"], 2),
        lambda: parallel_env("pacman"),
    ],
    ids=["single", "vector", "parallel"],
)
def test_reset_refuses_an_option_that_it_would_ignore(make):
    with pytest.raises(UserError, match="no option 'stage'"):
        make().reset(options={"stage": "hard"})
