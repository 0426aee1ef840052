"""Compiles a game's kernels in another process, so that a window can keep drawing meanwhile."""

import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from preyground.worlds.cache import kernel_folder


def is_compiled(game: str) -> bool:
    return _marker(game).exists()


class Compilation:
    def __init__(self, game: str) -> None:
        kernel_folder(game)  # settles where the cache is before the child inherits the environment
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, game],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def is_done(self) -> bool:
        """If the child failed, the game compiles in this process instead and shows the error itself."""
        return self._process.poll() is not None

    def cancel(self) -> None:
        self._process.kill()
        self._process.wait()


def _marker(game: str) -> Path:
    return kernel_folder(game) / f"compiled-numba-{version('numba')}"


def _compile(game: str) -> None:
    from preyground.match.build import build_match
    from preyground.match.setup import Setup

    build_match(Setup(game)).tick()
    _marker(game).touch()


if __name__ == "__main__":
    _compile(sys.argv[1])
