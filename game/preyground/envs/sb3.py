"""The compiled vector environment, in the form that Stable-Baselines3 takes."""

from collections.abc import Iterable
from typing import Any, Final

import gymnasium
import numpy as np
from stable_baselines3.common.vec_env import VecEnv, VecMonitor

from preyground.envs import IDS
from preyground.worlds.registry import find_game

STAGES_IN_PLAY: Final = 16  # a network takes far longer than the games, so variety is worth more than speed

Indices = int | Iterable[int] | None


def make_vec_env(game: str, num_envs: int, seed: int | None = None, **options: Any) -> Any:
    """`options` are those of `gymnasium.make_vec`. The monitor logs each episode's return."""
    options.setdefault("stages_in_play", STAGES_IN_PLAY)
    envs = Sb3VecEnv(gymnasium.make_vec(IDS[find_game(game).name], num_envs, copy=False, **options))
    envs.seed(seed)
    return VecMonitor(envs)


class Sb3VecEnv(VecEnv):  # type: ignore[misc]
    """Gymnasium resets a finished game on its next step, and Stable-Baselines3 expects it in the same one."""

    def __init__(self, envs: Any) -> None:
        self.envs = envs
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> Any:
        observations, _ = self.envs.reset(seed=self._seeds, options=self._options[0])
        self._reset_seeds()
        self._reset_options()
        return observations.copy()

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, Any, Any, list[dict[str, Any]]]:
        observations, rewards, is_terminated, is_truncated, info = self.envs.step(self._actions)
        is_done, rewards = is_terminated | is_truncated, rewards.astype(np.float32)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for key in (key for key in info if not key.startswith("_")):
            for game in np.flatnonzero(info[f"_{key}"]):
                infos[game][key] = info[key][game]
        for game in np.flatnonzero(is_done):
            infos[game]["terminal_observation"] = observations[game].copy()
            infos[game]["TimeLimit.truncated"] = bool(is_truncated[game] and not is_terminated[game])
        if is_done.any():
            observations, _ = self.envs.reset(options={"reset_mask": is_done})
        return observations.copy(), rewards, is_done, infos

    def close(self) -> None:
        self.envs.close()

    def get_images(self) -> Any:
        return self.envs.render()

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        values = self.envs.get_attr(attr_name)
        return [values[game] for game in self._get_indices(indices)]

    def env_method(self, method_name: str, *_: Any, indices: Indices = None) -> list[Any]:
        """For `action_masks`. Gymnasium's `get_attr` calls whatever is a method."""
        return self.get_attr(method_name, indices)

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        raise AttributeError(f"Cannot set {attr_name}. Give every option to make_vec_env.")

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
