"""Trains a Pac-Man player with stock PPO, and then shows it playing in the window.

pip install stable-baselines3
python examples/ppo.py [STEPS]
preyground run pacman --player examples/ppo.py:Player --learner off
"""

import subprocess
import sys
from typing import Any

from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecNormalize

from preyground.envs.sb3 import make_vec_env

MODEL = "ppo-pacman.zip"  # in the current folder
MOVES = ("up", "down", "left", "right", "stay")


class Player:
    """The trained policy, as a plug-in."""

    def __init__(self, seed: int) -> None:
        self.model = PPO.load(MODEL, seed=seed % 2**32)

    def act(self, view: Any) -> str:
        action, _ = self.model.predict(view.observe("vector"))
        return MOVES[int(action)]


def train(steps: int) -> None:
    envs = make_vec_env("pacman", 32, seed=0, observation="vector")  # all 32 step in one compiled call
    model = PPO(
        "MlpPolicy",
        VecNormalize(envs, norm_obs=False),
        learning_rate=lambda share_left: 3e-4 * share_left,  # at a fixed rate, a good policy can collapse
        n_steps=128,
        batch_size=512,
        seed=0,
        verbose=1,
    )
    model.learn(steps, log_interval=25).save(MODEL)


if __name__ == "__main__":
    train(int(sys.argv[1]) if sys.argv[1:] else 2_000_000)
    play = ["play", "pacman", "--player", f"{__file__}:Player", "--learner", "off"]
    sys.exit(subprocess.call([sys.executable, "-m", "preyground", *play]))
