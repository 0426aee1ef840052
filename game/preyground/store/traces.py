"""Reads a trace: a CSV file with a row for each step of play. docs/player-model.md describes the format."""

import csv
import io
import math
import re
from collections.abc import Iterator
from itertools import count, takewhile
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from preyground.errors import UserError
from preyground.files import is_file, read_text
from preyground.worlds.contract.game import Game
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.engine.stage import Stage
from preyground.worlds.player_model.definition import MAX_TRACED_OPPONENTS, NO_MOVE, Trace, TraceRow

MAX_TRACE_BYTES: Final = 32 * 2**20
MAX_STAGES: Final = 500
COLUMNS: Final = ("game", "round", "level", "step", "stage", "x", "y", "move")
OPPONENT_COLUMNS: Final = ("x", "y", "state")
OPPONENT_STATES: Final = ("hunting", "edible", "away")
_WHOLE_NUMBER: Final = re.compile(r"([0-9]{1,15})(\.0)?")


class _Row:
    """One line's cells by their column's name."""

    def __init__(self, path: Path, line: int, cells: dict[str, str]) -> None:
        self._path, self.line, self._cells = path, line, cells

    def text(self, column: str) -> str:
        return self._cells.get(column, "")

    def error(self, column: str, wanted: str) -> UserError:
        found = repr(self.text(column)[:40]) if self.text(column) else "nothing"
        return UserError(f"{self._path}, line {self.line}: '{column}' has {found}. It should be {wanted}.")

    def number(self, column: str) -> float:
        try:  # where cells are parted by semicolons, a spreadsheet writes a decimal comma
            value = float(self.text(column).replace(",", "."))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise self.error(column, "a number")
        return value

    def whole_number(self, column: str) -> int:
        if not (found := _WHOLE_NUMBER.fullmatch(self.text(column))):
            raise self.error(column, "a whole number, 0 or more, in digits alone")
        return int(found[1])

    def point(self, prefix: str = "") -> tuple[float, float]:
        return self.number(f"{prefix}x"), self.number(f"{prefix}y")

    def one_of(self, column: str, words: tuple[str, ...]) -> str:
        word = self.text(column).lower()
        if word and word not in words:
            raise self.error(column, f"one of {', '.join(words)}")
        return word


def read_trace(path: Path, game: Game) -> Trace:
    lines = _lines(read_text(path, "trace", MAX_TRACE_BYTES), path)
    header = [name.lower() for name in next(lines, (0, []))[1]]
    opponents = _check_header(header, path)
    rows = []
    for line, cells in lines:
        if any(cells[len(header) :]):
            raise UserError(f"{path}, line {line}: there are more cells than the {len(header)} columns.")
        rows.append(_parse(_Row(path, line, dict(zip(header, cells, strict=False))), opponents))
    if not rows:
        raise UserError(f"The trace '{path}' has no rows. Write one with `preyground run --trace`.")
    names = list(dict.fromkeys(row.stage for row in rows))
    if len(names) > MAX_STAGES:
        raise UserError(f"The trace '{path}' names more than {MAX_STAGES} stages. Split it.")
    stages = {name: _load_stage(name, path, game) for name in names}
    # One stage may be spelt in several ways, such as NORMAL and normal, or ./my.lay and my.lay.
    usual = {name: next(n for n in names if _is_same(stages[n], stages[name])) for name in names}
    rows = [row if usual[row.stage] == row.stage else replace(row, stage=usual[row.stage]) for row in rows]
    return Trace(rows, {name: stages[name] for name in usual.values()})


def _is_same(first: Stage, second: Stage) -> bool:
    return first.path.samefile(second.path) if first.path and second.path else first.name == second.name


def _lines(text: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, with their line numbers. The first one shows the separator."""
    first = re.search(r"^.*\w.*$", text[:100_000], re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=max(",;\t", key=(first[0] if first else "").count))
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield reader.line_num, stripped
    except csv.Error as error:
        raise UserError(f"{path}, line {reader.line_num}: {error}. Check that it is a CSV file.") from None


def _check_header(header: list[str], path: Path) -> list[str]:
    """Returns the prefix of each opponent's columns."""
    if not header:
        raise UserError(f"The trace '{path}' is empty. Write one with `preyground run --trace`.")
    present = set(header)
    prefixes = (f"opponent_{number}_" for number in count())
    opponents = list(takewhile(lambda it: any(it + part in present for part in OPPONENT_COLUMNS), prefixes))
    if len(opponents) > MAX_TRACED_OPPONENTS:
        raise UserError(f"The trace '{path}' has more than {MAX_TRACED_OPPONENTS} opponents. Remove some.")
    needed = [
        *COLUMNS,
        *(prefix + part for prefix in opponents or ["opponent_0_"] for part in OPPONENT_COLUMNS),
    ]
    if missing := [name for name in needed if name not in present]:
        raise UserError(f"The first row of the trace '{path}' lacks the columns {', '.join(missing)}.")
    if repeated := [name for name in needed if header.count(name) > 1]:
        raise UserError(f"The trace '{path}' has two columns named {repeated[0]}. Remove one.")
    return opponents


def _parse(row: _Row, opponents: list[str]) -> TraceRow:
    if not row.text("stage"):
        raise row.error("stage", "a stage's name, or a file beside the trace")
    states = {prefix: row.one_of(f"{prefix}state", OPPONENT_STATES) for prefix in opponents}
    for prefix, state in states.items():
        if not state and row.text(f"{prefix}x"):
            raise row.error(f"{prefix}state", f"one of {', '.join(OPPONENT_STATES)}")
    move = row.one_of("move", MOVES)
    return TraceRow(
        line=row.line,
        game=row.whole_number("game"),
        round=row.whole_number("round"),
        level=row.whole_number("level"),
        step=row.whole_number("step"),
        stage=row.text("stage"),
        player=row.point(),
        move=MOVES.index(move) if move else NO_MOVE,
        hunting=tuple(row.point(prefix) for prefix, state in states.items() if state == "hunting"),
        edible=tuple(row.point(prefix) for prefix, state in states.items() if state == "edible"),
    )


def _load_stage(name: str, trace: Path, game: Game) -> Stage:
    """A shipped stage's name comes first, and then a file beside the trace."""
    beside = trace.parent / name
    if name.lower() in game.stages or (name.replace("-", "").isalnum() and not is_file(beside)):
        return game.load_stage(name)
    if not is_file(beside):
        raise UserError(
            f"The trace '{trace}' is played on '{name}', but no such file is beside it. Put it there."
        )
    return game.load_stage(str(beside.absolute()))
