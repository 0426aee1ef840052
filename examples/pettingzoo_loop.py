"""Plays Pac-Man's ghosts through PettingZoo: each heads straight for the player.

python examples/pettingzoo_loop.py
"""

from typing import Any

import numpy as np

import preyground.envs

EPISODES = 50
UP, DOWN, LEFT, RIGHT = range(4)

env = preyground.envs.parallel_env("pacman", player="cb")


def chase(observation: dict[str, Any]) -> int:
    plane = observation["field"][env.observed.index("player")]
    (y, x), (height, width) = np.argwhere(plane)[0], plane.shape
    dx, dy = x - observation["own"][0] * (width - 1), y - observation["own"][1] * (height - 1)
    if abs(dx) > abs(dy):
        return RIGHT if dx > 0 else LEFT
    return DOWN if dy > 0 else UP


catches = 0
for episode in range(EPISODES):
    observations, infos = env.reset(seed=episode)
    while env.agents:
        observations, rewards, *_ = env.step({agent: chase(observations[agent]) for agent in env.agents})
    catches += rewards["ghost_0"] > 0
env.close()
print(f"Caught the player in {catches} of {EPISODES} games")
