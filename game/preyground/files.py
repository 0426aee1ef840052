"""The one place that finds shipped data, reads users' text and writes files."""

import codecs
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import IO

from preyground.errors import UserError, choose

MAX_FILE_BYTES = 4 * 2**20

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout keeps it at the top.
_DATA = _PACKAGE if (_PACKAGE / "levels").is_dir() else _PACKAGE.parents[1]
ASSETS = _DATA / "assets"
LEVELS = _DATA / "levels"


def user_path(given: str) -> Path:
    return Path(os.path.expanduser(given))  # noqa: PTH111 (Path.expanduser raises on an unknown user)


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises on a name that is too long)


def name_or_file(what: str, given: str, names: Iterable[str]) -> str | Path:
    """A built-in name, or else the path of a user's file."""
    known = list(names)
    path = user_path(given)
    looks_like_path = bool(path.suffix) or len(path.parts) > 1 or is_file(path)
    if given.strip().lower() not in known and looks_like_path:
        return path
    return choose(what, given, known, otherwise="the path of a file")


def read_text(path: Path, what: str, most_bytes: int = MAX_FILE_BYTES) -> str:
    """A text file as editors save it: UTF-8 or UTF-16, any line ending, with or without a byte-order mark."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise UserError(f"Cannot read the {what} '{path}': {error.strerror}. Check the path.") from None
    if len(data) > most_bytes:
        raise UserError(f"The {what} '{path}' is over the limit of {most_bytes // 2**20} MB.")
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise UserError(f"The {what} '{path}' is not a text file. Save it as UTF-8 text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def unused_path(wanted: Path) -> Path:
    """`wanted`, numbered if need be so that no earlier file is overwritten."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(path for path in chain([wanted], numbered) if not path.exists())


def check_writable(path: Path) -> None:
    """Refuses a bad output path before the work that would be lost with it."""
    with _reporting_write_errors(path):
        if path.is_dir():
            raise UserError(f"Cannot write '{path}': it is a folder. Give the name of a file.")
        if not _is_device(path):
            draft = _draft_of(path.resolve())
            draft.touch()
            draft.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file to write that takes the place of `path` only once it is whole."""
    with _reporting_write_errors(path):
        if _is_device(path):
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        draft = _draft_of(target)
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


def _is_device(path: Path) -> bool:
    """A terminal, a pipe or the null device is written to, never replaced."""
    return path.exists() and not path.is_file()


def _draft_of(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.part")


@contextmanager
def _reporting_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UserError(f"Cannot write '{path}': {error.strerror}. Choose another place.") from None
