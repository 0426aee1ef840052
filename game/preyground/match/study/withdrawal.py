"""Erases a participant from a study's folder. It loads no kernels.

All that remains of them is a digest of their code and of a random salt that is erased with them. It gives
nothing away, but it lets a merge recognise their rows in another folder, and leave them out.
"""

import hashlib
import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from preyground.errors import UserError
from preyground.files import is_file, locked
from preyground.match.study.folder import (
    PARTICIPANTS,
    REPORT,
    ROUNDS,
    RUNS,
    TABLES,
    StudyFolder,
    code_in,
)
from preyground.match.study.yoking import WITHDRAWN
from preyground.store import documents
from preyground.store.tables import Row, comparable

RECORD, KIND, FORMAT = "withdrawn.json", "withdrawals", 1
LARGEST_SEARCHED_BYTES: Final = 64 * 2**20


class Withdrawals(documents.Document, kw_only=True):
    digests: list[str]


def withdraw(folder: StudyFolder, code: str) -> bool:
    """Returns whether the folder held anything of theirs. If it fails partway, calling it again finishes."""
    with folder.lock():
        digest = identities(folder).get(comparable(code))
        if digest is None and not (folder.files_of(code).exists() or list(_drafts_with(folder, code))):
            return False
        with _while_absent(folder, code):
            if digest:
                note_withdrawals(folder, {digest})
            _erase(folder, comparable(code))
    return True


def erase_withdrawn(folder: StudyFolder) -> list[str]:
    """Erases anyone here who is noted as withdrawn, as after a merge or a crash. Returns their codes."""
    with folder.lock():
        digests = withdrawals(folder)
        codes = codes_among(folder, digests) if digests else []
        for code in codes:
            withdraw(folder, code)
    return codes


def withdrawals(folder: StudyFolder) -> set[str]:
    path = folder.path / RECORD
    return set(documents.load(path, Withdrawals, KIND, FORMAT).digests) if is_file(path) else set()


def note_withdrawals(folder: StudyFolder, digests: set[str]) -> None:
    """Sorted, so that their order says nothing."""
    if not digests <= (known := withdrawals(folder)):
        documents.save(
            folder.path / RECORD, Withdrawals(kind=KIND, format=FORMAT, digests=sorted(known | digests))
        )


def identities(folder: StudyFolder) -> dict[str, str]:
    """A digest of each participant, by code. Folders store these, so they must never change.

    Format 1 had no salt, and every folder had its own P001. Their practice rounds tell those apart.
    """
    salts = {code_in(row): "" for table in TABLES for row in folder.rows(table)}
    for row in folder.rows(ROUNDS):
        if not row["comparison"].isdigit():
            salts[code_in(row)] = f"{row['lifetime']} {row.get('score')}"
    salts |= {code_in(row): row["salt"].lower() for row in folder.rows(PARTICIPANTS) if row.get("salt")}
    return {code: digest_of(code, salt) for code, salt in salts.items()}


def digest_of(code: str, salt: str) -> str:
    return hashlib.sha256(f"{comparable(code)} {salt}".encode()).hexdigest()[:32]


def codes_among(folder: StudyFolder, digests: Collection[str]) -> list[str]:
    return [code for code, digest in identities(folder).items() if digest in digests]


def without(codes: Collection[str], rows: list[Row]) -> list[Row]:
    """A table without these people, whether as participants or as donors."""
    return [
        row | {"donor": WITHDRAWN} if comparable(row.get("donor", "")) in codes else row
        for row in rows
        if code_in(row) not in codes
    ]


def recordings_yoked_to(folder: StudyFolder, codes: Collection[str]) -> list[Path]:
    """Other people's recordings that hold births which evolved on these people."""
    return [folder.run_file(row, ".json") for row in folder.rows(RUNS) if comparable(row["donor"]) in codes]


def files_that_name(folder: StudyFolder, code: str) -> list[Path]:
    """After a withdrawal these can only be the researcher's own files, which are not ours to delete."""
    return [
        path
        for path in sorted(folder.path.rglob("*"))
        if is_file(path) and (_mentions(path.name.encode(errors="replace"), code) or _holds(path, code))
    ]


@contextmanager
def _while_absent(folder: StudyFolder, code: str) -> Iterator[None]:
    """Refuses if another window is adding to their data. Windows cannot delete a lock that is held."""
    path = folder.files_of(code)
    with locked(path, 0, f"{code} is taking part in another window. Withdraw there, or close it first."):
        yield
    shutil.rmtree(path, ignore_errors=True)


def _erase(folder: StudyFolder, code: str) -> None:
    """Their row of PARTICIPANTS goes last, as it is how `erase_withdrawn` knows that there is more to do."""
    own = (path for path in folder.files_of(code).iterdir() if path.name != ".lock")
    derived = (
        folder.path / REPORT,
        *folder.path.glob(f".{REPORT}.*.part"),
        *recordings_yoked_to(folder, [code]),
    )
    for path in (*derived, *own, *_drafts_with(folder, code)):
        _delete(path)
    folder.save_tables()
    for table in reversed(TABLES):
        rows = folder.rows(table)
        if (kept := without([code], rows)) != rows:
            folder.rewrite(table, kept, columns=rows[0])


def _drafts_with(folder: StudyFolder, code: str) -> Iterator[Path]:
    """Half-written tables and rows, which a process leaves if it is killed."""
    drafts = (*folder.path.glob(".*.part"), *folder.path.glob("unsaved/.*.part"))
    return (path for path in drafts if _holds(path, code))


def _holds(path: Path, code: str) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return _mentions(file.read(LARGEST_SEARCHED_BYTES), code)
    return False


def _mentions(data: bytes, code: str) -> bool:
    """As a whole word, so that P1 is not found in P10. Dropping the zero bytes finds it in UTF-16 too."""
    return bool(
        re.search(rb"(?<![a-z0-9])%b(?![a-z0-9])" % re.escape(code.encode()), data.replace(b"\0", b""), re.I)
    )


def _delete(path: Path) -> None:
    try:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(
            f"Cannot delete '{path}': {error.strerror}. If a program has it open, close it."
        ) from None
