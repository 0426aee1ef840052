"""Environments for reinforcement learning. Importing this registers Gymnasium's, in which you are the prey.

`parallel_env(game)` gives PettingZoo's, in which you are the predators. docs/environments.md has both.
"""

import re
from typing import TYPE_CHECKING, Any

from preyground.errors import pip_command
from preyground.worlds.registry import GAMES

try:
    import gymnasium
except ImportError as error:
    remedy = pip_command("install gymnasium pettingzoo")
    raise ImportError(f"The environments need Gymnasium. Install it: {remedy}") from error

if TYPE_CHECKING:
    from preyground.envs.predators import PredatorsEnv

IDS = {name: f"preyground/{re.sub('[^A-Za-z0-9]', '', game.title)}-v0" for name, game in GAMES.items()}

for _game, _id in IDS.items():
    gymnasium.register(
        _id,
        "preyground.envs.prey:PreyEnv",
        kwargs={"game": _game},
        vector_entry_point="preyground.envs.vector:make",
    )


def parallel_env(game: str, **options: Any) -> "PredatorsEnv":
    from preyground.envs.predators import PredatorsEnv

    return PredatorsEnv(game, **options)
