"""The latest runs that a person played, kept as recordings, with an index that is quick to read."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, Final

from msgspec import Meta, Struct, field

from preyground.errors import UserError
from preyground.files import locked, unused_path
from preyground.store.documents import Document
from preyground.store.personal import PersonalFile, Warn, home
from preyground.store.scores import Count

KEPT_RUNS: Final = 10
_OUR_NAMES: Final = re.compile(r"[\w-]+-\d{8}-\d{6}(-\d+)?\.json")  # a file that the player renamed is theirs


class KeptReplay(Struct, frozen=True):
    file: Annotated[str, Meta(pattern=r"^[\w-]+\.json$")]  # in the replays folder, with no path
    game: str
    mode: str
    points: Count
    date: str
    name: str = ""

    @property
    def path(self) -> Path:
        return _folder() / self.file


class ReplaysFile(Document, kw_only=True):
    kind: str = "replays"
    format: int = 1
    replays: list[KeptReplay] = field(default_factory=list)


def recent_replays(warn: Warn) -> list[KeptReplay]:
    """Newest first."""
    return [replay for replay in _index(warn).load().replays if _is_there(replay)]


def keep_replay(
    write: Callable[[Path], object], game: str, mode: str, points: int, name: str, warn: Warn
) -> Path | None:
    """Calls `write` to save a recording, lists it, and deletes the oldest. A failure is only a warning."""
    now, index = datetime.now().astimezone(), _index(warn)
    try:
        # Under the lock, no other window can take this recording for an unlisted one and delete it.
        with locked(home()):
            with index.editing() as stored:
                if index.is_left_alone:
                    return None
                write(path := unused_path(_folder() / f"{game}-{now:%Y%m%d-%H%M%S}.json"))
                newest = KeptReplay(path.name, game, mode, points, now.date().isoformat(), name)
                earlier = [each for each in stored.replays if each.file != path.name and _is_there(each)]
                stored.replays = [newest, *earlier][:KEPT_RUNS]
            if index.is_saved:
                _delete_unlisted({replay.file for replay in stored.replays})
    except (UserError, OSError):
        warn(f"Cannot write to {_folder()}, so this run's replay was not kept.")
        return None
    return path


def _delete_unlisted(listed: set[str]) -> None:
    """Deletes the oldest replays, and any that a killed process wrote but did not list.

    Those that a damaged index may have listed are spared for as long as that index is kept.
    """
    with suppress(OSError):
        damaged_at = max((path.stat().st_mtime for path in home().glob("replays.damaged*.json")), default=0)
        for path in _folder().iterdir():
            if _OUR_NAMES.fullmatch(path.name) and path.name not in listed:
                with suppress(OSError):
                    if path.stat().st_mtime > damaged_at:
                        path.unlink()


def _is_there(replay: KeptReplay) -> bool:
    with suppress(OSError):
        return replay.path.is_file()
    return False


def _folder() -> Path:
    return home() / "replays"


def _index(warn: Warn) -> PersonalFile[ReplaysFile]:
    return PersonalFile("replays.json", ReplaysFile, warn)
