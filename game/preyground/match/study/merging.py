"""Takes another folder's participants into a study's folder. The other's data are left as they are."""

import shutil
from collections.abc import Iterable
from typing import Final, NamedTuple

from preyground.errors import UserError
from preyground.files import is_file, locked, replacing
from preyground.match.study.design import StudyDesign
from preyground.match.study.design_check import COPY, check_design, record_design
from preyground.match.study.folder import (
    PARTICIPANTS,
    REPORT,
    ROUNDS,
    TABLES,
    StudyFolder,
    Table,
    code_in,
    plain_cell,
)
from preyground.match.study.participant import store_missing_orders, with_orders
from preyground.match.study.withdrawal import (
    codes_among,
    erase_withdrawn,
    identities,
    note_withdrawals,
    recordings_yoked_to,
    withdrawals,
    without,
)
from preyground.match.study.yoking import WITHDRAWN
from preyground.store.tables import Row

# Two copies of a row must agree in these. A spreadsheet may have respelt the others, such as dates.
COMPARED_COLUMNS: Final = ("answer", "score", "lifetime")


class Merged(NamedTuple):
    added: int  # participants
    known: int  # who were here already; any further rows of theirs were added
    left_out: list[str]  # the codes of those who have withdrawn, but are still in the other folder
    erased: int  # from this folder, because they withdrew in the other


def merge(design: StudyDesign, folder: StudyFolder, other: StudyFolder) -> Merged:
    """If it refuses, it has changed nothing. If it is interrupted, running it again finishes."""
    if not is_file(other.path / COPY):
        raise UserError(f"'{other.path}' is not a study's folder: it has no {COPY}. Check --merge.")
    if folder.path.resolve() == other.path.resolve():
        raise UserError("--merge and --out name the same folder. Give --merge the other one.")
    check_design(other.path, design)
    with locked(folder.path), other.lock():
        check_design(folder.path, design)
        for each in (folder, other):
            each.check_codes_are_unique()
        if identities(other):
            folder.check_not_mixed(other.is_simulated)
        withdrawn = withdrawals(folder) | withdrawals(other)
        ours, theirs = (
            {code: digest for code, digest in identities(each).items() if digest not in withdrawn}
            for each in (folder, other)
        )
        if twice := [code for code in ours.keys() & theirs.keys() if ours[code] != theirs[code]]:
            raise UserError(
                f"Two people have the code {min(twice).upper()}, one in each folder. Give one of them "
                "another code, in every table and in the name of their folder below 'participants'."
            )
        left_out, leaving = codes_among(other, withdrawn), codes_among(folder, withdrawn)
        new_rows = {}
        for table in TABLES:
            offered = with_orders(other, design) if table is PARTICIPANTS else other.rows(table)
            new_rows[table] = _new_rows(
                table, without(leaving, folder.rows(table)), without(left_out, offered)
            )

        record_design(folder.path, design)
        note_withdrawals(folder, withdrawn)
        erased = erase_withdrawn(folder)
        store_missing_orders(folder, design)
        folder.save_tables()
        _add(folder, other, new_rows, theirs)
    return Merged(len(theirs.keys() - ours.keys()), len(theirs.keys() & ours.keys()), left_out, len(erased))


def _new_rows(table: Table, ours: list[Row], theirs: list[Row]) -> list[Row]:
    known = {table.key_of(row): row for row in ours}
    for row in theirs:
        own = known.get(table.key_of(row), row)
        for column in COMPARED_COLUMNS:
            if plain_cell(own.get(column, "")) != plain_cell(row.get(column, "")):
                raise UserError(
                    f"The folders disagree on the {column} of {code_in(row).upper()}: see line "
                    f"{own['line']} of this one's {table.file}, and line {row['line']} of the other's. If "
                    "two people have that code, give one of them another. Otherwise make the lines agree."
                )
    return [row for row in theirs if table.key_of(row) not in known]


def _add(
    folder: StudyFolder, other: StudyFolder, new_rows: dict[Table, list[Row]], codes: Iterable[str]
) -> None:
    """PARTICIPANTS is the first table, so that whatever else is added is a known person's."""
    for table, rows in new_rows.items():
        if rows:
            (folder.path / REPORT).unlink(missing_ok=True)  # it no longer counts everyone
            folder.rewrite(table, [*folder.rows(table), *rows])
    barred = set(recordings_yoked_to(folder, [WITHDRAWN]))
    played_on = {
        code_in(row) for row in new_rows[ROUNDS]
    }  # there, so its copies of their files are the later
    for code in codes:
        source = other.files_of(code)
        target = folder.files_of(source.name)
        for path in source.glob("[!.]*"):
            copy = target / path.name
            is_due = code in played_on or not is_file(copy)
            if is_due and is_file(path) and not path.is_symlink() and copy not in barred:
                with replacing(copy) as file, path.open("rb") as original:
                    shutil.copyfileobj(original, file)
