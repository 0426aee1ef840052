"""A study's folder. Its tables are the only record of how far each participant has got.

Several stations may share it, so the tables are read and written under a lock. A row that cannot be added,
as when a spreadsheet has the table open, waits in a file of its own in `unsaved/`, and counts as a row.
"""

import os
import re
import secrets
import zlib
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from time import time_ns
from typing import Final, NamedTuple

from preyground.errors import UserError
from preyground.files import is_file, locked
from preyground.match.study.questions import Question
from preyground.store.tables import Row, comparable, read_table, write_table

SIMULATED: Final = "simulated"  # a column of every table, and the start of such a participant's code
PRACTICE: Final = "practice"  # stands for the comparison of the practice round
REPORT: Final = "report.html"


class Table(NamedTuple):
    file: str
    needed: tuple[str, ...]  # columns
    key: tuple[str, ...]  # the columns that identify a row

    def key_of(self, row: Row) -> tuple[str, ...]:
        return tuple(plain_cell(row.get(column, "")) for column in self.key)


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
RUNS: Final = Table(  # takes the place of ROUNDS in Outwit
    "runs.csv",
    ("participant", "comparison", "condition", "run", "score", "catches", "births", "donor"),
    ("participant", "comparison", "condition", "run"),
)
RESPONSES: Final = Table(  # to every question that is not a comparison
    "responses.csv",
    ("participant", "when", "comparison", "condition", "question", "answer"),
    ("participant", "when", "comparison", "condition", "question"),
)
TABLES: Final = (PARTICIPANTS, ROUNDS, RUNS, ANSWER_TABLE, RESPONSES)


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
            if not row["question"]:
                raise UserError(f"Line {row['line']} of '{self.path / ANSWER_TABLE.file}' has no question.")
            row["answer"] = self.answer_in(ANSWER_TABLE, row, Question(row["question"]))
        return rows

    def answer_in(self, table: Table, row: Row, question: Question) -> str:
        if (answer := question.answer_from(row["answer"])) is None:
            raise UserError(
                f"Line {row['line']} of '{self.path / table.file}' needs {question.takes} as its answer, "
                f"or nothing if it was skipped, not {row['answer']!r}."
            )
        return answer

    def files_of(self, code: str) -> Path:
        """The folder of someone's recordings and traces. Its name may differ from the code in letter case."""
        named = (path for path in self.path.glob("participants/*") if path.name.lower() == code.lower())
        return next(named, self.path / "participants" / checked_code(code))

    def run_file(self, row: Mapping[str, object], ending: str) -> Path:
        """A file of the run that has this row in RUNS."""
        comparison, condition, run = (plain_cell(str(row[key])) for key in RUNS.key[1:])
        stem = file_stem(comparison, condition)
        return self.files_of(str(row["participant"])) / f"{stem}-run-{_safe(run)}{ending}"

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

    def rewrite(self, table: Table, rows: list[Row], columns: Iterable[str] = ()) -> None:
        """Call with the folder locked since the rows were read."""
        try:
            write_table(self.path / table.file, rows, columns)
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


def plain_cell(cell: str) -> str:
    """In the form in which cells are compared. pandas saves 1 as 1.0 in a column that has empty cells."""
    return re.sub(r"^([0-9]+)\.0$", r"\1", comparable(cell))


def checked_code(code: str) -> str:
    """A code names a folder, so it has only the letters that are safe for that."""
    if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,31}", code := code.strip(), re.ASCII):
        raise UserError(
            f"A participant's code has 1 to 32 letters, digits, - or _, as in P007, unlike {code!r}."
        )
    return code


def rows_of(code: str, rows: list[Row]) -> list[Row]:
    return [row for row in rows if code_in(row) == comparable(code)]


def code_in(row: Row) -> str:
    """In the form in which codes are compared."""
    return comparable(row["participant"])


def file_stem(comparison: str, condition: str) -> str:
    """Folders hold files under these names, so they must never change."""
    return f"{_safe(comparison)}-{_safe(condition)}-{zlib.crc32(condition.encode()):08x}"


def _safe(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", name)[:40]


def _is_simulated(row: Row) -> bool:
    return row.get(SIMULATED, "").lower() == "true" or row["participant"].lower().startswith(SIMULATED)
