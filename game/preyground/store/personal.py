"""Files that the game keeps for its player. Trouble with one is reported, and never stops play."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Final, Generic

from platformdirs import user_data_path

from preyground.errors import NewerFormatError, UserError
from preyground.files import locked, unused_path, user_path
from preyground.store import documents
from preyground.store.documents import Kind

HOME_VARIABLE: Final = "PREYGROUND_HOME"
LISTED_AGENTS: Final = 6

Warn = Callable[[str], None]


def home() -> Path:
    given = os.environ.get(HOME_VARIABLE)
    return user_path(given) if given else user_data_path("preyground", appauthor=False)


def shared_folder() -> Path:
    """Where challenges and GIFs are saved, to be sent to a friend."""
    return home() / "shared"


def agents_folder(game: str) -> Path:
    """Where agents trained in the window are kept."""
    return home() / "agents" / game


def kept_agents(game: str) -> list[Path]:
    """The newest few, newest first."""
    with suppress(OSError):
        paths = sorted(agents_folder(game).glob("*.json"), key=lambda path: -path.stat().st_mtime)
        return paths[:LISTED_AGENTS]
    return []


class PersonalFile(Generic[Kind]):
    """Several windows may share the file, so change it with `editing`."""

    def __init__(self, name: str, blank: Callable[[], Kind], warn: Warn) -> None:
        """`blank` makes the document that stands in for one that is missing or cannot be read."""
        self.path = home() / name
        self._blank, self._warn = blank, warn
        self.is_left_alone = False  # it is of a newer format, or is damaged and could not be moved
        self.is_saved = True  # False if the last change could not be written
        self._has_warned = False

    def load(self) -> Kind:
        blank = self._blank()
        if os.path.exists(self.path) and not self.is_left_alone:  # noqa: PTH110 (Path.exists can raise)
            with self._locked():
                try:
                    return documents.load(self.path, type(blank), blank.kind, blank.format)
                except NewerFormatError:
                    self._leave_alone(f"{self.path.name} is from a newer Preyground, and is left alone.")
                except UserError:
                    self._set_aside()
        return blank

    @contextmanager
    def editing(self) -> Iterator[Kind]:
        """Loads the document, and saves it after the block. No other window can write in between."""
        with self._locked() as has_lock:
            yield (document := self.load())
            self.is_saved = has_lock and not self.is_left_alone and self._write(document)
        if not (self.is_saved or self.is_left_alone or self._has_warned):
            self._has_warned = True
            self._warn(f"Cannot write {self.path}. Changes last until you quit.")

    def _write(self, document: Kind) -> bool:
        try:
            documents.save(self.path, document)
        except UserError:
            return False
        return True

    @contextmanager
    def _locked(self) -> Iterator[bool]:
        """Yields False if the folder cannot be locked. A read-only one cannot, but can still be read."""
        with ExitStack() as stack:
            has_lock = False
            with suppress(UserError):
                stack.enter_context(locked(self.path.parent))
                has_lock = True
            yield has_lock

    def _set_aside(self) -> None:
        try:
            aside = self.path.rename(unused_path(self.path.with_stem(f"{self.path.stem}.damaged")))
            self._warn(f"Could not read {self.path.name}, so it was set aside as {aside}.")
        except OSError:
            self._leave_alone(f"Cannot read or move {self.path}.")

    def _leave_alone(self, reason: str) -> None:
        self.is_left_alone = True
        self._warn(f"{reason} Changes last until you quit.")
