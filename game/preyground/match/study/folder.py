"""A study's folder. Its three tables are the only record of how far each participant has got.

Several stations may share it, so the tables are read and written under a lock. A row that cannot be added,
as when a spreadsheet has the table open, waits in a file of its own in `unsaved/`, and counts as a row.
"""

import os
import secrets
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from time import time_ns
from typing import Final, NamedTuple

from preyground.errors import UserError
from preyground.files import is_file, locked
from preyground.match.study.design import ANSWERS
from preyground.store.tables import Row, read_table, write_table

SIMULATED: Final = "simulated"  # a column of every table, and the start of such a participant's code
PRACTICE: Final = "practice"  # stands for the comparison of the practice round


class Table(NamedTuple):
    file: str
    needed: tuple[str, ...]  # columns
    key: tuple[str, ...]  # the columns that identify a row

    def key_of(self, row: Row) -> tuple[str, ...]:
        return tuple(row.get(column, "").lower() for column in self.key)


PARTICIPANTS: Final = Table("participants.csv", ("participant",), ("participant",))
ROUNDS: Final = Table(
    "rounds.csv",
    ("participant", "comparison", "condition", "lifetime", "entropy"),
    ("participant", "comparison", "condition", "round"),
)
ANSWER_TABLE: Final = Table(
    "answers.csv",
    ("participant", "first", "second", "question", "answer"),
    ("participant", "first", "second", "question"),
)
TABLES: Final = (PARTICIPANTS, ROUNDS, ANSWER_TABLE)


class StudyFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def lock(self) -> AbstractContextManager[None]:
        """Reading a folder that does not exist must not make it."""
        return locked(self.path) if os.path.isdir(self.path) else nullcontext()  # noqa: PTH112 (is_dir can raise)

    def participants(self) -> list[Row]:
        return self.rows(PARTICIPANTS)

    def rounds(self) -> list[Row]:
        return self.rows(ROUNDS)

    def answers(self) -> list[Row]:
        rows = self.rows(ANSWER_TABLE)
        for row in rows:
            row["answer"] = row["answer"].lower()
            if row["answer"] not in ANSWERS:
                raise UserError(
                    f"Line {row['line']} of '{self.path / ANSWER_TABLE.file}' needs one of "
                    f"{', '.join(ANSWERS)} as its answer."
                )
        return rows

    @property
    def is_simulated(self) -> bool:
        return any(map(_is_simulated, (*self.participants(), *self.answers())))

    def check_not_mixed(self, is_simulated: bool) -> None:
        if any(_is_simulated(row) != is_simulated for row in (*self.participants(), *self.answers())):
            held = "real participants' data" if is_simulated else "simulated data"
            raise UserError(f"'{self.path}' holds {held}, and the two must not mix. Choose another --out.")

    def check_codes_are_unique(self) -> None:
        """Joined tables may hold two people under one code, which shows as a row that is there twice."""
        has_participants = is_file(self.path / PARTICIPANTS.file)
        for table in TABLES:
            lines: dict[tuple[str, ...], str] = {}
            for row in self.rows(table):
                # Data that were collected in another way may have repeated measures.
                is_ours = (has_participants or SIMULATED in row) and row.keys() >= set(table.key)
                first = lines.setdefault(table.key_of(row), row["line"])
                if is_ours and first != row["line"]:
                    raise UserError(
                        f"Lines {first} and {row['line']} of '{self.path / table.file}' record the same "
                        f"thing for {row['participant']}. If two people have that code, give one of them "
                        "another in every table. Otherwise delete one of the lines."
                    )

    def rows(self, table: Table) -> list[Row]:
        with self.lock():
            return self._rows(table, self._unsaved_files(table))

    def add_row(self, table: Table, row: Mapping[str, object]) -> None:
        """The row is kept even if the table cannot be written now. `save_tables` says why it cannot."""
        name = f"{time_ns()}-{secrets.token_hex(4)}-{table.file}"
        write_table(self.path / "unsaved" / name, [row])
        with suppress(UserError):
            self._save(table)

    def save_tables(self) -> None:
        """Moves every waiting row into its table."""
        for table in TABLES:
            self._save(table)

    def rewrite(self, table: Table, rows: list[Row]) -> None:
        """Call with the folder locked since the rows were read."""
        try:
            write_table(self.path / table.file, rows)
        except UserError as error:
            cause = getattr(error.__context__, "strerror", None) or "it failed"
            raise UserError(
                f"Cannot write '{self.path / table.file}': {cause}. If it is open in a spreadsheet, close it."
            ) from None

    def _save(self, table: Table) -> None:
        with self.lock():
            if unsaved := self._unsaved_files(table):
                self.rewrite(table, self._rows(table, unsaved))
                for path in unsaved:
                    with suppress(OSError):
                        path.unlink()

    def _rows(self, table: Table, unsaved: list[Path]) -> list[Row]:
        rows = read_table(self.path / table.file, table.needed)
        # A process that was killed may have added a waiting row without deleting its file.
        saved = set(map(table.key_of, rows)) if unsaved else set()
        waiting = (row for path in unsaved for row in read_table(path, table.needed))
        return [*rows, *(row for row in waiting if table.key_of(row) not in saved)]

    def _unsaved_files(self, table: Table) -> list[Path]:
        with suppress(OSError):
            return sorted(self.path.glob(f"unsaved/*-{table.file}"))
        return []


def _is_simulated(row: Row) -> bool:
    return row.get(SIMULATED, "").lower() == "true" or row["participant"].lower().startswith(SIMULATED)
