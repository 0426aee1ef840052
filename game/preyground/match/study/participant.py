"""One person in a study: their code, their order of games, and what they have done so far."""

import re
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date
from itertools import count
from typing import Final, NamedTuple

from preyground.errors import UserError
from preyground.files import locked
from preyground.match.study.design import Pair, StudyDesign
from preyground.match.study.design_check import check_design, record_design
from preyground.match.study.folder import (
    ANSWER_TABLE,
    PARTICIPANTS,
    RESPONSES,
    ROUNDS,
    RUNS,
    SIMULATED,
    TABLES,
    StudyFolder,
    Table,
    checked_code,
    rows_of,
)
from preyground.match.study.questions import Kind, Question
from preyground.match.study.withdrawal import erase_withdrawn, withdraw
from preyground.store.tables import Row, comparable

# No vowels, so that no code spells a word, and no 0 or 1, which look like letters.
CODE_SYMBOLS: Final = "23456789BCDFGHJKMNPQRSTVWXZ"


def new_code() -> str:
    """Random, so that machines need not agree on it. With its P, no spreadsheet takes it for a number."""
    halves = ("".join(secrets.choice(CODE_SYMBOLS) for _ in range(4)) for _ in range(2))
    return "-".join(["P", *halves])


class Prompt(NamedTuple):
    """A question, and the games that it is about."""

    question: Question
    comparison: str = ""  # its number, from 1
    pair: Pair = ("", "")
    condition: str = ""

    def place(self) -> tuple[Table, Row]:
        """The table that takes its answer, and the cells that identify the row."""
        question = self.question
        if question.kind is Kind.COMPARISON:
            return ANSWER_TABLE, {"first": self.pair[0], "second": self.pair[1], "question": question.text}
        about = {"when": question.when.value, "comparison": self.comparison, "condition": self.condition}
        return RESPONSES, about | {"question": question.text}


class Participant:
    """Use `session` around whatever they do."""

    def __init__(self, folder: StudyFolder, design: StudyDesign, code: str) -> None:
        """A code that the folder knows, in any letter case, resumes that person."""
        self.folder, self.design, self.code = folder, design, checked_code(code)
        if known := self._own(folder.participants()):
            self.code = known[0]["participant"]
        self.path = folder.files_of(self.code)  # for their recordings and traces
        self.is_simulated = self.code.lower().startswith(SIMULATED)
        self.has_withdrawn = False
        self._lock = ExitStack()

    @contextmanager
    def session(self) -> Iterator[None]:
        """Checks that they can take part in this folder, and keeps other windows from using their code."""
        erase_withdrawn(self.folder)
        self._check_folder()
        with self._lock:
            if_busy = f"{self.code} is taking part in another window. Close that one first."
            self._lock.enter_context(locked(self.path, 0, if_busy))
            store_missing_orders(self.folder, self.design)
            yield
        if not self._has_files():  # someone who declined or withdrew leaves nothing behind
            with suppress(OSError):
                (self.path / ".lock").unlink(missing_ok=True)
                self.path.rmdir()

    @property
    def order(self) -> int | None:
        """Their number for `StudyDesign.order_for`, which also seeds their games. None until they consent."""
        rows = self._own(self.folder.participants())
        return _order_in(rows[0]) if rows else None

    def rounds_played(self) -> Counter[tuple[str, str]]:
        """Or runs, by comparison and condition, each in its comparable form."""
        return _rounds_played(self._own(self.folder.rows(RUNS if self.design.plays_runs else ROUNDS)))

    def first_unanswered(self, prompts: list[Prompt]) -> Prompt | None:
        """A question that was skipped counts as answered."""
        tables = {prompt.place()[0] for prompt in prompts}
        done = {table: set(map(table.key_of, self._own(self.folder.rows(table)))) for table in tables}
        for prompt in prompts:
            table, cells = prompt.place()
            if table.key_of({"participant": self.code, **cells}) not in done[table]:
                return prompt
        return None

    def consent(self) -> None:
        """They get the first order that nobody has, so one who is removed leaves no gap in the balance."""
        with locked(self.folder.path):
            self.folder.check_not_mixed(self.is_simulated)
            record_design(self.folder.path, self.design)
            taken = set(map(_order_in, self.folder.participants()))
            order = next(number for number in count() if number not in taken)
            row = {"participant": self.code, "consented": date.today().isoformat()}
            # The salt tells apart two people with one code. Bots with one code do the same in every folder.
            salt = SIMULATED if self.is_simulated else f"s{secrets.token_hex(8)}"
            self.folder.add_row(
                PARTICIPANTS, row | {SIMULATED: self.is_simulated, "order": order, "salt": salt}
            )

    def withdraw(self) -> None:
        self._lock.close()  # it lies in a folder with their code for a name, which Windows could not delete
        withdraw(self.folder, self.code)
        self.has_withdrawn = True

    def add_round(self, **facts: object) -> None:
        self._add(ROUNDS, **facts)

    def add_run(self, **facts: object) -> None:
        self._add(RUNS, **facts)

    def add_answer(self, prompt: Prompt, answer: str) -> None:
        table, cells = prompt.place()
        self._add(table, **cells, answer=answer)

    def _add(self, table: Table, **facts: object) -> None:
        self.folder.add_row(table, {"participant": self.code, **facts, SIMULATED: self.is_simulated})

    def _check_folder(self) -> None:
        folder = self.folder
        check_design(folder.path, self.design)
        folder.check_not_mixed(self.is_simulated)
        folder.check_codes_are_unique()
        has_data = self._has_files() or any(self._own(folder.rows(table)) for table in TABLES)
        if has_data and not self._own(folder.participants()):
            raise UserError(
                f"'{folder.path}' has data of {self.code}, who is not in {PARTICIPANTS.file}. Put their row "
                "back to resume them, or leave out --participant to give a new person a new code."
            )

    def _has_files(self) -> bool:
        return any(self.path.glob("[!.]*"))

    def _own(self, rows: list[Row]) -> list[Row]:
        return rows_of(self.code, rows)


def _rounds_played(rows: list[Row]) -> Counter[tuple[str, str]]:
    return Counter((comparable(row["comparison"]), comparable(row["condition"])) for row in rows)


def _order_in(row: Row) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", order := row.get("order", "")):
        raise UserError(
            f"Line {row['line']} of {PARTICIPANTS.file} needs a whole number as its order, not {order!r}."
        )
    return int(order)


def store_missing_orders(folder: StudyFolder, design: StudyDesign) -> None:
    """Migrates a folder of format 1."""
    with locked(folder.path):
        if not all(row.get("order") for row in folder.participants()):
            record_design(folder.path, design)
            folder.rewrite(PARTICIPANTS, with_orders(folder, design))


def with_orders(folder: StudyFolder, design: StudyDesign) -> list[Row]:
    """The participants' rows. In format 1 they had no order, which was the position of the row.

    Deleting rows has moved later ones up, so each takes the first order from there on that fits their games.
    """
    people, rounds, answers, earliest = folder.participants(), folder.rounds(), folder.answers(), 0
    for row in people:
        if not row.get("order"):
            own = rows_of(row["participant"], rounds), rows_of(row["participant"], answers)
            orders = range(earliest, earliest + design.order_count)
            fitting = (number for number in orders if _fits(design.order_for(number), *own))
            row["order"] = str(next(fitting, earliest))
        earliest = _order_in(row) + 1
    return people


def _fits(order: list[Pair], rounds: list[Row], answers: list[Row]) -> bool:
    """Whether the games that were played are the first ones of this order, and the answers are about them."""
    pairs = [(comparable(first), comparable(second)) for first, second in order]
    games = [(str(number), name) for number, pair in enumerate(pairs, start=1) for name in pair]
    played = {game for game in _rounds_played(rounds) if game[0].isdigit()}
    answered = {(comparable(row["first"]), comparable(row["second"])) for row in answers}
    return played == set(games[: len(played)]) and answered == set(pairs[: len(answered)])
