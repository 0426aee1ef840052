"""The user's own mazes, which are ordinary stage files, and the drawing that the editor has open."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Final

from msgspec import Meta

from preyground.errors import UserError
from preyground.store.documents import Document
from preyground.store.personal import PersonalFile, Warn, home

SUFFIX: Final = ".lay"
_NOT_IN_FILE_NAMES: Final = re.compile(r'[<>:"/\\|?*.]')
_WINDOWS_DEVICES: Final = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)

Row = Annotated[str, Meta(pattern=r"\A[%.oPG0-9 -]{1,128}\Z")]


class Draft(Document, kw_only=True):
    """It may be a maze that cannot be played yet, which a stage file could not hold."""

    kind: str = "draft"
    format: int = 1
    rows: Annotated[tuple[Row, ...], Meta(max_length=128)] = ()
    comments: tuple[str, ...] = ()
    name: str = ""  # of the maze that it was opened from or saved as
    original: str = ""  # its text when it was last opened, saved or generated

    def __post_init__(self) -> None:
        if len(set(map(len, self.rows))) > 1:
            raise ValueError("its rows differ in length")


def draft_file(warn: Warn) -> PersonalFile[Draft]:
    return PersonalFile("draft.json", Draft, warn)


def mazes_folder() -> Path:
    return home() / "mazes"


def own_mazes() -> list[Path]:
    """In alphabetical order."""
    with suppress(OSError):
        paths = (path for path in mazes_folder().iterdir() if path.suffix.lower() == SUFFIX)
        return sorted(paths, key=lambda path: path.stem.casefold())
    return []


def maze_path(name: str) -> Path:
    """Where a maze of this name belongs. Letter case is ignored, as on Windows and macOS."""
    stem = " ".join(_NOT_IN_FILE_NAMES.sub(" ", name).split())
    if not stem:
        raise UserError("A maze's name needs a letter or a digit.")
    if _WINDOWS_DEVICES.fullmatch(stem):
        stem += " maze"
    namesakes = (path for path in own_mazes() if path.stem.casefold() in (name.casefold(), stem.casefold()))
    return next(namesakes, mazes_folder() / f"{stem}{SUFFIX}")
