"""Digests of all that a job's result depends on, so that a kept result is never a stale one."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Final

from preyground.files import ASSETS, LEVELS, MAX_FILE_BYTES, is_file
from preyground.match.setup import Setup
from preyground.plugins import Plugin
from preyground.store.plugin_files import source_files
from preyground.worlds.engine.stage import Stage
from preyground.worlds.registry import GAMES

_PACKAGE: Final = Path(__file__).resolve().parents[1]
# Everything else counts, so that a new module or data file cannot be forgotten.
_CODE_THAT_PLAYS_NO_JOB: Final = (
    "ui",
    "cli",
    "timing",
    "envs",
    "lab/report",
    "lab/experiments",
    "lab/sweeps",
)
_ASSETS_THAT_PLAY_NO_JOB: Final = ("fonts", "tours")
_LIBRARIES: Final = ("numpy", "numba", "scipy", "cmaes")


def fingerprint(setup: Setup) -> str:
    return f"{_of_game(setup.game)}-{_of_users_input(setup)}"


@cache
def _of_game(game: str) -> str:
    """The code, shipped data and libraries that play a game."""
    others = GAMES.keys() - {game}

    def files(folder: Path, pattern: str, left_out: Iterable[str] = ()) -> list[Path]:
        unused = {folder / name for name in left_out}
        found = (path for path in folder.rglob(pattern) if path.is_file() and unused.isdisjoint(path.parents))
        return sorted(found, key=Path.as_posix)

    code = files(_PACKAGE, "*.py", [*_CODE_THAT_PLAYS_NO_JOB, *(f"worlds/{other}" for other in others)])
    assets = files(ASSETS, "[!.]*", [*_ASSETS_THAT_PLAY_NO_JOB, *(f"teams/{other}" for other in others)])
    assets = [path for path in assets if path.stem not in others]
    stages = files(LEVELS, "[!.]*")  # of every game, since Ms. Pac-Man can play Pac-Man's
    versions = [version(name).encode() for name in _LIBRARIES]
    return _digest([*map(_start_of, code + assets + stages), *versions])


def file_digest(path: Path) -> str:
    """Of a file of any size that a plug-in has read. A missing one has the empty digest."""
    with suppress(OSError, ValueError):
        if is_file(path):
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    return ""


def _of_users_input(setup: Setup) -> str:
    """A stage, a team and an agent travel with the setup. A plug-in is read from its file by each worker."""
    contents: list[bytes] = []
    for source in setup.sources().values():
        if isinstance(source, Plugin):
            contents += map(_start_of, source_files(source.path) if source.path else ())
        else:
            contents += (
                text.encode() for text in (source.texts if isinstance(source, Stage) else [source.text])
            )
    return _digest(contents)


def _digest(contents: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for content in contents:
        digest.update(content.replace(b"\r\n", b"\n") + b"\0")
    return digest.hexdigest()[:16]


def _start_of(path: Path) -> bytes:
    """A file that is too large or cannot be read is for its reader to refuse."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)
    return b""
