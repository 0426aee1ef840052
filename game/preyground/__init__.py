"""Preyground: a desktop game whose opponents learn while you play.

This is the public Python API, which docs/research.md describes. Each name loads on first use, so that the
command line starts quickly. `import preyground.envs` adds the environments for reinforcement learning.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from preyground.errors import UserError
    from preyground.lab.api import reproduce, run, sweep
    from preyground.lab.logs import entropy, measure, read_log
    from preyground.worlds.engine.moves import MOVES
    from preyground.worlds.engine.stage import Stage

__version__ = "0.2.0"

__all__ = [
    "MOVES",
    "Stage",
    "UserError",
    "__version__",
    "entropy",
    "measure",
    "read_log",
    "reproduce",
    "run",
    "sweep",
]

_HOMES = {
    "MOVES": "worlds.engine.moves",
    "Stage": "worlds.engine.stage",
    "UserError": "errors",
    **dict.fromkeys(("reproduce", "run", "sweep"), "lab.api"),
    **dict.fromkeys(("entropy", "measure", "read_log"), "lab.logs"),
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'preyground' has no attribute '{name}'")
    return getattr(import_module(f"preyground.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
