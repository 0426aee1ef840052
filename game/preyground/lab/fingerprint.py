"""Digests of all that a job's result depends on, so that a kept result is never a stale one."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Final

from preyground.files import ASSETS, LEVELS, MAX_FILE_BYTES
from preyground.match.setup import Setup
from preyground.plugins import Plugin
from preyground.store.plugin_files import source_files
from preyground.worlds.engine.stage import Stage
from preyground.worlds.registry import GAMES

_PACKAGE: Final = Path(__file__).resolve().parents[1]
_CODE: Final = ("worlds", "learning", "match", "store", "panel", "lab/trials")
_MODULES: Final = ("interest.py", "plugins.py", "lab/run.py", "lab/summary.py")


def fingerprint(setup: Setup) -> str:
    return f"{_of_game(setup.game)}-{_of_users_input(setup)}"


@cache
def _of_game(game: str) -> str:
    """The code and shipped data that play a game. Drawing and reporting change no result."""
    others = GAMES.keys() - {game}
    code = [path for folder in _CODE for path in (_PACKAGE / folder).rglob("*.py")]
    code = [path for path in code if others.isdisjoint(path.relative_to(_PACKAGE).parts)]
    code += [_PACKAGE / name for name in _MODULES]
    folders = (LEVELS / game, ASSETS / "teams" / game, ASSETS / "agents")
    data = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    data += (ASSETS / "ladders").glob(f"{game}.*")
    return _digest(map(_start_of, [*sorted(code, key=Path.as_posix), *sorted(data, key=Path.as_posix)]))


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
