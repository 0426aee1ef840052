"""Gymnasium's vector environment: many games of the prey's, stepped in one compiled call."""

from collections.abc import Callable, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from numbers import Integral
from typing import Any, Final

import numpy as np
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from gymnasium.vector.vector_env import AutoresetMode
from gymnasium.wrappers import TimeLimit
from numpy.typing import NDArray

from preyground.envs.episodes import Info, check_reset_options, observation_box
from preyground.envs.prey import PreyEnv, prey_setup
from preyground.envs.stacked_states import MOST_STAGES_IN_PLAY, STAGES_IN_PLAY, GeneratedStages, OneStage
from preyground.errors import UserError
from preyground.learning.registry import OFF
from preyground.learning.seeds import derive_seed
from preyground.match.build import open_world
from preyground.match.setup import MAX_WORKERS, Setup
from preyground.plugins import Plugin
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import OUTCOMES, ROUND, round_entropies
from preyground.worlds.observations.batch import RESET, SKIP, Batch
from preyground.worlds.observations.formats import ACTION_MASKS, Observation, observation_kind

_OUTCOME_NAMES: Final = np.array(OUTCOMES, object)

Flags = NDArray[np.bool_]


def make(
    num_envs: int,
    game: str,
    copy: bool = True,
    workers: int = 1,
    autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
    observation: str = "planes",
    render_mode: str | None = None,
    max_episode_steps: int | None = None,
    stages_in_play: int = STAGES_IN_PLAY,
    **options: Any,
) -> VectorEnv[Any, Any, Any]:
    """What `gymnasium.make_vec` calls. Games that need Python at each step are stepped one by one."""
    limit = None if max_episode_steps == -1 else max_episode_steps  # -1 is "no limit" in `gymnasium.make`
    if limit is not None and (not isinstance(limit, Integral) or limit < 1):
        raise UserError(f"max_episode_steps takes a whole number, 1 or more, not {limit!r}.")
    if not isinstance(stages_in_play, Integral) or not 4 <= int(stages_in_play) <= MOST_STAGES_IN_PLAY:
        raise UserError(
            f"stages_in_play takes a whole number from 4 to {MOST_STAGES_IN_PLAY}, not {stages_in_play!r}."
        )
    setup, mode = prey_setup(game, **options), AutoresetMode(autoreset_mode)
    needs_python = setup.learner_kind is not OFF or isinstance(setup.opponents, Plugin) or render_mode
    if needs_python or mode is not AutoresetMode.NEXT_STEP:
        single = partial(PreyEnv, game, render_mode, observation=observation, **options)
        limited = (lambda: TimeLimit(single(), int(limit))) if limit else single
        return SyncVectorEnv([limited] * num_envs, copy, autoreset_mode=mode)
    return PreyVectorEnv(setup, num_envs, observation, copy, workers, limit, stages_in_play)


class PreyVectorEnv(VectorEnv[Any, Any, Any]):
    """Each game plays exactly as a `PreyEnv` with the same seed, actions and stage.

    With `copy=False` every step returns the same array of observations. Read it, and do not write to it: a
    step rewrites only what has changed. `workers` threads share the games.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012 (Gymnasium's)

    def __init__(
        self,
        setup: Setup,
        num_envs: int,
        observation: str,
        copy: bool,
        workers: int,
        max_episode_steps: int | None = None,
        stages_in_play: int = STAGES_IN_PLAY,
    ) -> None:
        if num_envs < 1 or not 1 <= workers <= MAX_WORKERS:
            raise UserError(f"num_envs is 1 or more, and workers is from 1 to {MAX_WORKERS}.")
        self.num_envs, self.copy, self._workers = num_envs, copy, min(workers, num_envs)
        world, kind = open_world(setup), observation_kind(observation)
        self._format = world.format_of(kind)
        self._states = (
            GeneratedStages(setup, world, kind, num_envs, stages_in_play)
            if setup.has_generated_stage
            else OneStage(setup, world, kind, num_envs)
        )
        self.observed = self._format.names
        self.single_observation_space = observation_box(self._format)
        self.single_action_space = Discrete(len(MOVES))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._observations, self._canvases = self._format.new_canvas(num_envs)
        self._batch = Batch(
            np.zeros((num_envs, 1), np.int8),
            np.zeros(num_envs),
            np.zeros(num_envs, np.bool_),
            np.zeros(num_envs, np.bool_),
            np.zeros(num_envs, np.bool_),
            np.zeros(num_envs, np.uint8),
            np.zeros((num_envs, 1), ROUND),
        )
        self._has_begun, self._is_running = np.zeros(num_envs, np.bool_), False
        self._metric = world.metric()
        self.max_episode_steps, self._episode_steps = max_episode_steps, np.zeros(num_envs, np.int64)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Game n takes `seed + n`. `options["reset_mask"]` resets only some of the games."""
        check_reset_options(options, allowed="reset_mask")
        count = self.num_envs
        seeds = (
            seed if isinstance(seed, Sized) else [None if seed is None else seed + n for n in range(count)]
        )
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(count)), np.bool_)
        if len(seeds) != count or chosen.shape != (count,):
            raise UserError(f"Give one seed, and one entry of reset_mask, for each of the {count} games.")
        new_seeds = {
            game: int(self.np_random.integers(2**32) if (own := seeds[game]) is None else own)
            for game in np.flatnonzero(chosen).tolist()
            if seeds[game] is not None or not self._has_begun[game]
        }
        if new_seeds and (len(new_seeds) == count or not self._has_begun.any()):
            self._states.restart(next(iter(new_seeds.values())), self._canvases, self._batch)
        for game, number in new_seeds.items():
            self._states.seed(game, derive_seed(number, "games"))
        self._has_begun |= chosen
        self._episode_steps[chosen] = 0
        self._is_running = bool(self._has_begun.all())
        self._batch.orders[:, 0] = np.where(chosen, RESET, SKIP)
        return self._play(), {}

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        if not self._is_running:
            raise ResetNeeded("No episode is running. Call reset() first.")
        batch, moves = self._batch, np.asarray(actions)
        is_whole = moves.dtype.kind in "iu" and moves.shape == (self.num_envs,)
        if not is_whole or moves.min() < 0 or moves.max() >= len(MOVES):  # kernels check no bounds
            raise InvalidAction(f"Give {self.num_envs} whole numbers, each from 0 to {len(MOVES) - 1}.")
        batch.orders[:, 0] = moves
        has_ended = batch.is_terminated | batch.is_truncated
        np.putmask(batch.orders, has_ended, RESET)
        observations = self._play()
        if self.max_episode_steps:
            self._episode_steps = np.where(has_ended, 0, self._episode_steps + 1)
            batch.is_truncated[self._episode_steps >= self.max_episode_steps] = True
        results = batch.rewards.copy(), batch.is_terminated.copy(), batch.is_truncated.copy()
        return observations, *results, self._info()

    def action_masks(self) -> NDArray[np.int8]:
        """[game, action]: 1 where the action is open now."""
        return ACTION_MASKS[self._batch.open_moves]

    @property
    def stages(self) -> list[Stage]:
        """The stage that each game is on."""
        return self._states.stages()

    def call(self, name: str) -> tuple[Any, ...]:
        """As `SyncVectorEnv` has it, for `action_masks` and for what all the games share."""
        if name == "action_masks":
            return tuple(self.action_masks())
        return (getattr(self, f"single_{name}" if name.endswith("_space") else name),) * self.num_envs

    get_attr = call

    def close_extras(self, **kwargs: Any) -> None:
        if threads := vars(self).pop("_threads", None):
            threads.shutdown()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_calls", "_threads")}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """The canvases must again be the same memory as the observations."""
        vars(self).update(fields)
        self._observations, self._canvases = self._format.new_canvas(self.num_envs)
        self._observations[:] = fields["_observations"]
        self._canvases.covered[:] = fields["_canvases"].covered

    def _play(self) -> Observation:
        self._states.take_orders(self._batch.orders)
        first, *others = self._calls
        running = [self._threads.submit(call) for call in others]
        first()
        for each in running:
            each.result()
        return self._observations.copy() if self.copy else self._observations

    def _info(self) -> Info:
        has_ended = self._batch.has_round_ended
        games = has_ended.nonzero()[0]
        if not len(games):
            return {}
        rounds, info = self._batch.rounds.ravel().take(games), {}
        for key, values, blank in (
            ("outcome", _OUTCOME_NAMES[rounds["outcome"]], np.empty(self.num_envs, object)),
            ("lifetime", rounds["lifetime"], np.zeros(self.num_envs, np.int64)),
            ("entropy", round_entropies(rounds, self._metric), np.zeros(self.num_envs)),
        ):
            blank[games] = values
            info[key], info[f"_{key}"] = blank, has_ended.copy()
        return info

    @cached_property
    def _calls(self) -> list[Callable[[], None]]:
        """One for each worker's share of the games."""
        edges = np.linspace(0, self.num_envs, self._workers + 1).astype(int)
        return [self._states.bind(rows, self._canvases, self._batch) for rows in map(slice, edges, edges[1:])]

    @cached_property
    def _threads(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(self._workers - 1)
