"""Steps a second through gymnasium.make and PettingZoo, with random actions, on one core.

python -m benchmarks.envs
"""

from collections.abc import Callable
from functools import partial
from time import process_time

import gymnasium
import numpy as np
import typer

import preyground.envs
from preyground.cli import output
from preyground.match.build import open_world
from preyground.match.setup import Setup
from preyground.worlds.contract import MOVES

WARM_UP_STEPS = 1000


def rate(play: Callable[[list[int]], None], steps: int) -> str:
    """Resets are counted in; drawing the actions and compiling are not."""
    actions = np.random.default_rng(0).integers(len(MOVES), size=steps).tolist()
    play(actions[:WARM_UP_STEPS])
    started = process_time()
    play(actions)
    return f"{steps / (process_time() - started):,.0f}"


def play_prey(env: gymnasium.Env[object, int], actions: list[int]) -> None:
    env.reset(seed=0)
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()


def play_predators(game: str, actions: list[int]) -> None:
    env = preyground.envs.parallel_env(game, player="random")
    env.reset(seed=0)
    for action in actions:
        env.step(dict.fromkeys(env.agents, action))
        if not env.agents:
            env.reset()


def main(steps: int = 100_000) -> None:
    rows = []
    for game, name in preyground.envs.IDS.items():
        learners = ["off", "oll"] if open_world(Setup(game)).breeding else ["off"]
        rates = [rate(partial(play_prey, gymnasium.make(name, learner=each)), steps) for each in learners]
        rows.append([name, *[*rates, ""][:2], rate(partial(play_predators, game), steps)])
    output.print_table("Steps a second of CPU time", rows, ("", "Fixed team", "With OLL", "As predators"))


if __name__ == "__main__":
    typer.run(main)
