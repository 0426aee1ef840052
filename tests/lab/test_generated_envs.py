import copy
import pickle

import gymnasium
import numpy as np
import pytest

import preyground
from preyground.envs import IDS, parallel_env, stacked_states
from preyground.envs.episodes import stage_seed
from preyground.envs.vector import PreyVectorEnv
from preyground.errors import UserError
from preyground.match.build import build_match
from preyground.match.options import parse_setup
from preyground.worlds.observations.formats import OBSERVATIONS, VECTOR


@pytest.fixture(autouse=True)
def _small_pool(monkeypatch):
    monkeypatch.setattr(stacked_states, "POOL_STAGES", 13)
    monkeypatch.setattr(stacked_states, "STEPS_BETWEEN_RENEWALS", 20)


def make_many(game, games, **options):
    return gymnasium.make_vec(IDS[game], games, stage="generated", observation="vector", **options)


@pytest.mark.parametrize("game", IDS)
@pytest.mark.parametrize("kind", OBSERVATIONS)
def test_each_episode_has_a_new_stage_and_observations_of_the_same_size(game, kind):
    env = gymnasium.make(IDS[game], stage="generated", observation=kind)

    def stages():
        for seed in (7, None, None):
            assert env.observation_space.contains(env.reset(seed=seed)[0])
            yield env.unwrapped.stage

    first = list(stages())
    assert len({stage.texts for stage in first}) == 3
    assert first[0] == parse_setup(game, stage="generated", seed=7).stage
    assert list(stages()) == first


def test_a_generated_stage_that_is_passed_back_is_the_one_played():
    source = gymnasium.make(IDS["pacman"], stage="generated", observation="vector")
    observation, _ = source.reset(seed=7)
    options = {"stage": source.unwrapped.stage, "observation": "vector"}
    single, many = gymnasium.make(IDS["pacman"], **options), gymnasium.make_vec(IDS["pacman"], 1, **options)
    predators = parallel_env("pacman", **options)
    assert np.array_equal(single.reset(seed=7)[0], observation)
    for seed in (1, None):
        for env in (single, many, predators):
            env.reset(seed=seed)
        played = single.unwrapped.stage, many.stages[0], predators.episodes.world.options.stage
        assert {stage.texts for stage in played} == {options["stage"].texts}
    assert preyground.run("pacman", stage=options["stage"], games=2, seed=1).games != (
        preyground.run("pacman", stage="generated", games=2, seed=1).games
    )


def test_the_preys_environment_takes_no_player():
    with pytest.raises(UserError, match="you are the player"):
        gymnasium.make(IDS["pacman"], player="cb")


def test_the_vector_shows_walls_and_pellets_and_a_plugin_sees_the_same():
    env = gymnasium.make(IDS["pacman"], stage="generated", observation="vector")
    observation, _ = env.reset(seed=2)
    match = build_match(parse_setup("pacman", stage="generated", seed=2))
    view = match.world.view(match.state, match.learner.team)
    places = observation[env.unwrapped.observed.index("place 0,0") :].reshape(view.walls.shape)
    assert np.array_equal(places, 0.5 * view.walls + view.pellets)
    assert np.array_equal(view.observe("vector"), observation)


@pytest.mark.parametrize("game", IDS)
def test_each_compiled_episode_is_the_game_that_its_stage_and_seed_give(game):
    envs = make_many(game, 3, workers=2, max_episode_steps=12)
    assert isinstance(envs, PreyVectorEnv)
    observations, _ = envs.reset(seed=5)
    played, matches, has_ended = [[], [], []], {}, [True] * 3
    for actions in np.random.default_rng(0).integers(4, size=(100, 3)):
        for number, stage in enumerate(envs.stages):
            if has_ended[number]:
                setup = parse_setup(
                    game, stage=stage, player="human", round="paper", learner="off", seed=5 + number
                )
                matches[number] = build_match(setup, first_game=len(played[number]))
                assert played[number][-1:] != [stage]
                played[number].append(stage)
            match = matches[number]
            assert np.array_equal(observations[number], match.world.observe(match.state, VECTOR))
        was_over = envs._batch.is_terminated | envs._batch.is_truncated
        for number in np.flatnonzero(~was_over):
            if matches[number].step(actions[number]).rounds and not matches[number].clock["game_over"]:
                matches[number].begin_round()
        observations, has_ended = envs.step(actions)[0], was_over
    assert min(map(len, played)) >= 7


def test_the_pool_is_renewed_and_a_seed_repeats_it():
    envs = make_many("deadend", 4, max_episode_steps=2, stages_in_play=8)

    def stages():
        envs.reset(seed=1)
        for _ in range(150):
            envs.step(np.full(4, 4))
            yield from envs.stages

    first = list(stages())
    setup = parse_setup("deadend", stage="generated")
    assert set(first) - {setup.with_seed(stage_seed(1, number)).stage for number in range(13)}
    assert list(stages()) == first


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_a_vector_environment_goes_on_alike(copier):
    envs, actions = make_many("pacman", 2, max_episode_steps=5), np.array([2, 3])
    envs.reset(seed=0)
    envs.step(actions)
    twin = copier(envs)
    for _ in range(30):
        assert np.array_equal(envs.step(actions)[0], twin.step(actions)[0])


@pytest.mark.parametrize("game", ["pacman", "deadend"])
def test_oll_goes_on_learning_as_the_stage_changes(game):
    env = gymnasium.make(IDS[game], stage="generated", learner="oll", opponents="dull")
    env.reset(seed=0)
    episodes, stages = env.unwrapped.episodes, set()
    first = episodes.match.learner.team.weights
    for step in range(1500):
        if any(env.step(step // 7 % 4)[2:4]):
            team = episodes.match.learner.team
            env.reset()
            stages.add(env.unwrapped.stage)
    assert len(stages) > 3
    assert not np.array_equal(team.weights, first)


def test_a_learner_that_needs_one_stage_is_refused():
    with pytest.raises(UserError, match="rehearses on one stage"):
        gymnasium.make(IDS["pacman"], stage="generated", learner="director")


def test_the_predators_also_get_a_new_maze_each_episode():
    env = parallel_env("pacman", stage="generated", observation="vector")
    first, second = (env.reset(seed=seed)[0]["ghost_0"] for seed in (0, None))
    assert env.observation_space("ghost_0").contains(second)
    assert not np.array_equal(first == 0.5, second == 0.5)
