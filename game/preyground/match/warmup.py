"""Compiles a game's kernels in another process, so that a window can keep drawing meanwhile."""

import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from preyground.worlds.cache import kernel_folder


def is_compiled(game: str) -> bool:
    return _marker(game).exists()


class Compiler:
    """It works on one game at a time: the one last asked for."""

    def __init__(self) -> None:
        self._game = ""
        self._process: subprocess.Popen[bytes] | None = None

    def prepare(self, game: str) -> bool:
        """Starts on the game unless that has been done, and tells whether it is ready.

        If the other process failed, the game compiles in this one instead, and shows the error itself.
        """
        if game != self._game:
            if is_compiled(game):  # which also settles where the cache is, before the child inherits that
                return True
            self.cancel()
            self._game = game
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, game],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        return self._process is None or self._process.poll() is not None

    def cancel(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
        self._game, self._process = "", None


def _marker(game: str) -> Path:
    return kernel_folder(game) / f"compiled-numba-{version('numba')}"


def _compile(game: str) -> None:
    from preyground.match.build import build_match
    from preyground.match.setup import Setup

    build_match(Setup(game)).tick()
    _marker(game).touch()


if __name__ == "__main__":
    _compile(sys.argv[1])
