"""One person in a study: their code, their order of games, and what they have done so far."""

import re
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from itertools import count
from typing import Final

from preyground.errors import UserError
from preyground.files import locked
from preyground.match.study.design import Pair, StudyDesign
from preyground.match.study.design_check import check_design, record_design
from preyground.match.study.folder import (
    ANSWER_TABLE,
    PARTICIPANTS,
    ROUNDS,
    SIMULATED,
    StudyFolder,
    Table,
)
from preyground.store.tables import Row

# No vowels, so that no code spells a word, and no 0 or 1, which look like letters.
CODE_SYMBOLS: Final = "23456789BCDFGHJKMNPQRSTVWXZ"
_CODE: Final = re.compile(r"[A-Za-z0-9][\w-]{0,31}", re.ASCII)


def new_code() -> str:
    """Random, so that machines need not agree on it. With its P, no spreadsheet takes it for a number."""
    halves = ("".join(secrets.choice(CODE_SYMBOLS) for _ in range(4)) for _ in range(2))
    return "-".join(["P", *halves])


class Participant:
    """Use `session` around whatever they do."""

    def __init__(self, folder: StudyFolder, design: StudyDesign, code: str) -> None:
        """A code that the folder knows, in any letter case, resumes that person."""
        if not _CODE.fullmatch(code := code.strip()):
            raise UserError(
                f"A participant's code has 1 to 32 letters, digits, - or _, as in P007, unlike {code!r}."
            )
        self.folder, self.design, self.code = folder, design, code
        if known := self._own(folder.participants()):
            self.code = known[0]["participant"]
        self.path = folder.path / "participants" / self.code  # for their recordings and traces
        self.is_simulated = self.code.lower().startswith(SIMULATED)

    @contextmanager
    def session(self) -> Iterator[None]:
        """Checks that they can take part in this folder, and keeps other windows from using their code."""
        self._check_folder()
        with locked(self.path, 0, f"{self.code} is taking part in another window. Close that one first."):
            _store_missing_orders(self.folder, self.design)
            yield
        if not self._has_files():  # someone who declined leaves nothing behind
            with suppress(OSError):
                (self.path / ".lock").unlink(missing_ok=True)
                self.path.rmdir()

    @property
    def order(self) -> int | None:
        """Their number for `StudyDesign.order_for`, which also seeds their games. None until they consent."""
        rows = self._own(self.folder.participants())
        return _order_in(rows[0]) if rows else None

    def rounds_played(self) -> Counter[tuple[str, str]]:
        """By comparison and condition, in lower case."""
        return _rounds_played(self._own(self.folder.rounds()))

    def questions_answered(self) -> set[tuple[str, ...]]:
        """Each as its first condition, second condition and text, in lower case."""
        return {ANSWER_TABLE.key_of(row)[1:] for row in self._own(self.folder.answers())}

    def consent(self) -> None:
        """They get the first order that nobody has, so one who is removed leaves no gap in the balance."""
        with locked(self.folder.path):
            self.folder.check_not_mixed(self.is_simulated)
            record_design(self.folder.path, self.design)
            taken = set(map(_order_in, self.folder.participants()))
            order = next(number for number in count() if number not in taken)
            row = {"participant": self.code, "consented": date.today().isoformat()}
            self.folder.add_row(PARTICIPANTS, row | {SIMULATED: self.is_simulated, "order": order})

    def add_round(self, **facts: object) -> None:
        self._add(ROUNDS, **facts)

    def add_answer(self, pair: Pair, question: str, answer: str) -> None:
        self._add(ANSWER_TABLE, first=pair[0], second=pair[1], question=question, answer=answer)

    def _add(self, table: Table, **facts: object) -> None:
        self.folder.add_row(table, {"participant": self.code, **facts, SIMULATED: self.is_simulated})

    def _check_folder(self) -> None:
        folder = self.folder
        check_design(folder.path, self.design)
        folder.check_not_mixed(self.is_simulated)
        folder.check_codes_are_unique()
        has_data = self._has_files() or self._own(folder.rounds()) or self._own(folder.answers())
        if has_data and not self._own(folder.participants()):
            raise UserError(
                f"'{folder.path}' has data of {self.code}, who is not in {PARTICIPANTS.file}. Put their row "
                "back to resume them, or leave out --participant to give a new person a new code."
            )

    def _has_files(self) -> bool:
        return any(self.path.glob("[!.]*"))

    def _own(self, rows: list[Row]) -> list[Row]:
        return _rows_of(self.code, rows)


def _rows_of(code: str, rows: list[Row]) -> list[Row]:
    return [row for row in rows if row["participant"].lower() == code.lower()]


def _rounds_played(rows: list[Row]) -> Counter[tuple[str, str]]:
    return Counter((row["comparison"].lower(), row["condition"].lower()) for row in rows)


def _order_in(row: Row) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", order := row.get("order", "")):
        raise UserError(
            f"Line {row['line']} of {PARTICIPANTS.file} needs a whole number as its order, not {order!r}."
        )
    return int(order)


def _store_missing_orders(folder: StudyFolder, design: StudyDesign) -> None:
    """Migrates a folder of format 1, in which a participant's order was the position of their row.

    Deleting rows has moved later ones up, so each takes the first order from there on that fits their games.
    """
    with locked(folder.path):
        people = folder.participants()
        if all(row.get("order") for row in people):
            return
        record_design(folder.path, design)
        rounds, answers, earliest = folder.rounds(), folder.answers(), 0
        for row in people:
            if not row.get("order"):
                own = _rows_of(row["participant"], rounds), _rows_of(row["participant"], answers)
                orders = range(earliest, earliest + design.order_count)
                fitting = (number for number in orders if _fits(design.order_for(number), *own))
                row["order"] = str(next(fitting, earliest))
            earliest = _order_in(row) + 1
        folder.rewrite(PARTICIPANTS, people)


def _fits(order: list[Pair], rounds: list[Row], answers: list[Row]) -> bool:
    """Whether the games that were played are the first ones of this order, and the answers are about them."""
    pairs = [(first.lower(), second.lower()) for first, second in order]
    games = [(str(number), name) for number, pair in enumerate(pairs, start=1) for name in pair]
    played = {game for game in _rounds_played(rounds) if game[0].isdigit()}
    answered = {(row["first"].lower(), row["second"].lower()) for row in answers}
    return played == set(games[: len(played)]) and answered == set(pairs[: len(answered)])
