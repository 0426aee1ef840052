"""The one place that finds shipped data, reads users' text and writes files."""

import os
import re
import secrets
import shutil
import socket
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path
from time import sleep, time
from typing import IO

import psutil
from filelock import FileLock, Timeout

from preyground.errors import UserError, choose

MAX_FILE_BYTES = 4 * 2**20
ENCODINGS = ("utf-8", "windows-1252", "latin-1")  # tried in order, unless a byte-order mark names another
PAUSES_BEFORE_RETRIES = (0.02, 0.1, 0.3)  # seconds
LOCK_WAIT_SECONDS = 5.0
ABANDONED_AFTER_SECONDS = 3600  # for a draft whose writer cannot be looked up
LARGE_FOLDER_FILES = 500
_STANDARD_OUTPUTS = (1, 2)
_THIS_MACHINE = f"{zlib.crc32(os.fsencode(socket.gethostname())):08x}"
_DRAFT_NAME = re.compile(r"\..+\.(?:(?P<machine>[0-9a-f]{8})-(?P<process>[0-9]{1,9})-)?[0-9a-f]{8}\.part")
_large_folders: set[Path] = set()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout keeps it at the top.
_DATA = _PACKAGE if (_PACKAGE / "levels").is_dir() else _PACKAGE.parents[1]
ASSETS = _DATA / "assets"
LEVELS = _DATA / "levels"


def user_path(given: str) -> Path:
    return Path(os.path.expanduser(given))  # noqa: PTH111 (Path.expanduser raises on an unknown user)


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises on a name that is too long)


def is_stream(path: Path) -> bool:
    """A terminal, a pipe, a device or our own standard output: it is written to once, and never replaced."""
    exists = os.path.exists(path)  # noqa: PTH110 (as above)
    return exists and (not is_file(path) or _standard_output(path) is not None)


def storable(name: str) -> str:
    """A file's name may hold bytes that are not text."""
    return name.encode(errors="replace").decode()


def name_or_file(what: str, given: str, names: Iterable[str]) -> str | Path:
    """A built-in name, or else the path of a user's file."""
    known = list(names)
    path = user_path(given)
    looks_like_path = bool(path.suffix) or len(path.parts) > 1 or is_file(path)
    if given.strip().lower() not in known and looks_like_path:
        return path
    return choose(what, given, known, otherwise="the path of a file")


def read_text(path: Path, what: str, most_bytes: int = MAX_FILE_BYTES) -> str:
    """A text file as editors save it: in UTF-8, UTF-16 or Windows-1252, with any line ending."""
    from bs4 import UnicodeDammit  # here, so that `--help` does not wait for it

    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot read the {what} '{path}': {_cause(error)}. Check the path.") from None
    if len(data) > most_bytes:
        limit = f"{most_bytes // 2**20} MB" if most_bytes >= 2**20 else f"{most_bytes // 2**10} kB"
        raise UserError(f"The {what} '{path}' is over the limit of {limit}. Check that it is the right file.")
    text = UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup or ""
    if "\0" in text:
        raise UserError(f"The {what} '{path}' is not a text file. Save it as UTF-8 text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@dataclass(frozen=True)
class TextFile:
    """A user's file as it was read. A pipe can be read only once, and a worker may not see the file."""

    path: Path
    text: str = field(repr=False)

    def __str__(self) -> str:
        return str(self.path)


def unused_path(wanted: Path) -> Path:
    """`wanted`, numbered if need be so that no earlier file is overwritten."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(path for path in chain([wanted], numbered) if not os.path.lexists(path))


@contextmanager
def reserved_path(wanted: Path) -> Iterator[Path]:
    """An unused path for the result of long work. An empty file holds it against other processes."""
    with _reporting_write_errors(wanted):
        while True:
            with suppress(FileExistsError):
                (path := unused_path(wanted)).touch(exist_ok=False)
                break
    try:
        yield path
    finally:
        with suppress(OSError):
            if not path.stat().st_size:
                path.unlink()


def check_writable(path: Path) -> None:
    """Refuses a bad output path before the work that would be lost with it."""
    if "\0" in str(path):
        raise UserError(f"Cannot write {str(path)!r}: no file can have that name. Choose another.")
    with _reporting_write_errors(path):
        if path.is_dir():
            raise UserError(f"Cannot write '{path}': it is a folder. Give the name of a file.")
        if not is_stream(path):
            target = _target_of(path)
            draft = _draft_of(target)
            # Windows finds fault with a name that is too long only when the file is made.
            for trial in [draft] if target.exists() else [draft, target]:
                trial.touch(exist_ok=False)
                trial.unlink()


def check_outputs(outputs: Mapping[str, Path | None], inputs: Mapping[str, Path] | None = None) -> None:
    """Refuses outputs that cannot be written, or would replace an input or each other. Keys are options."""
    taken = {os.path.realpath(path): option for option, path in (inputs or {}).items()}
    for option, path in outputs.items():
        if path:
            check_writable(path)
            if not is_stream(path) and (other := taken.setdefault(os.path.realpath(path), option)) != option:
                raise UserError(f"{other} and {option} both name '{path}'. Give each its own file.")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file to write that takes the place of `path` only once it is whole."""
    with _reporting_write_errors(path):
        if is_stream(path):
            # Opened afresh, a file that the shell sends our output to would lose what it holds.
            own = _standard_output(path)
            with path.open("wb") if own is None else os.fdopen(os.dup(own), "wb") as file:
                yield file
            return
        target = _target_of(path)
        draft = _draft_of(target)
        _remove_abandoned_drafts(target.parent)
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(target, draft)
            _replace(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode(errors="replace"))


@contextmanager
def locked(folder: Path, seconds: float = LOCK_WAIT_SECONDS, if_busy: str = "") -> Iterator[None]:
    """Makes other processes that lock this folder wait their turn. One thread may nest these blocks."""
    with _reporting_write_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.resolve() / ".lock", is_singleton=True)
        try:
            lock.acquire(seconds)
        except Timeout:
            raise UserError(if_busy or f"Another Preyground is writing to '{folder}'. Try again.") from None
    try:
        yield
    finally:
        lock.release()


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while another program has the file open, as a virus scanner does for a moment."""
    for pause in PAUSES_BEFORE_RETRIES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        sleep(pause)
    draft.replace(target)


def _standard_output(path: Path) -> int | None:
    for descriptor in _STANDARD_OUTPUTS:
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _target_of(path: Path) -> Path:
    """The file behind any links. A rename would override its write protection, so that is tried here."""
    with suppress(FileNotFoundError):
        os.close(os.open(path, os.O_WRONLY))
    return path.resolve()


def _draft_of(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{path.name[:40]}.{_THIS_MACHINE}-{os.getpid()}-{secrets.token_hex(4)}.part")


def _remove_abandoned_drafts(folder: Path) -> None:
    """A process that is killed while saving leaves its draft behind.

    A large folder is searched only once, or a sweep would list all its results to save each one.
    """
    if folder in _large_folders:
        return
    with suppress(OSError):
        names = os.listdir(folder)  # noqa: PTH208 (names alone are quicker)
        if len(names) > LARGE_FOLDER_FILES:
            _large_folders.add(folder)
        for draft in filter(None, map(_DRAFT_NAME.fullmatch, names)):
            path = folder / draft[0]
            with suppress(OSError):
                if draft["machine"] == _THIS_MACHINE:
                    is_abandoned = not psutil.pid_exists(int(draft["process"]))
                else:
                    is_abandoned = time() - path.stat().st_mtime > ABANDONED_AFTER_SECONDS
                if is_abandoned:
                    path.unlink()


@contextmanager
def _reporting_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UserError(f"Cannot write '{path}': {_cause(error)}. Choose another place.") from None


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
