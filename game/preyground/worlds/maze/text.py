"""Reads a maze from text. docs/stages.md describes the format, which takes Berkeley's .lay files."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.errors import UserError
from preyground.files import read_text
from preyground.worlds.maze.layout import Layout, Mask, Point

FORMAT = 1
MAX_SIDE = 128
MAX_GHOSTS = 32
MAX_LINES = 10_000  # blank lines and comments included
WALLS = "%#"
DOOR = "-"
GHOSTS = "G0123456789"
_LEGEND = "Use % or # for a wall, . for a pellet, o for a power pill, P, G or a digit, and spaces for floor."
_OVER_LIMIT = f"over the limit of {MAX_SIDE} x {MAX_SIDE}. Shrink it."
_VERSION = re.compile(r";\s*format\s*:\s*(\d{1,9})", re.IGNORECASE)


class _Row(NamedTuple):
    line: int
    indent: int  # characters cut from its left
    text: str


@dataclass(frozen=True)
class _Source:
    """The rows of a maze, able to say where in the file a cell came from."""

    name: str
    rows: list[_Row]

    def error(self, problem: str, cell: Point | None = None) -> UserError:
        if cell is None:
            return UserError(f"{self.name}: {problem}")
        row = self.rows[cell[1]]
        return UserError(f"{self.name}, line {row.line}, column {row.indent + cell[0] + 1}: {problem}")


def read_layout(path: Path) -> Layout:
    return parse_layout(read_text(path, "stage"), str(path))


def parse_layout(text: str, name: str = "stage") -> Layout:
    source = _Source(name, _rows(text, name))
    grid = _grid(source)
    players = _cells(grid == "P")
    ghosts = _cells(np.isin(grid, list(GHOSTS)))
    if not players:
        raise source.error("there is no player. Put a P where the player starts.")
    if len(players) > 1:
        raise source.error("a second player. Keep one P.", players[1])
    if not ghosts:
        raise source.error("there is no ghost. Put a G where each ghost starts.")
    if len(ghosts) > MAX_GHOSTS:
        raise source.error(f"one ghost too many. The limit is {MAX_GHOSTS}.", ghosts[MAX_GHOSTS])
    layout = Layout(
        walls=np.isin(grid, [*WALLS, DOOR]),
        doors=grid == DOOR,
        pellets=grid == ".",
        power_pills=grid == "O",
        player=players[0],
        ghosts=tuple(sorted(ghosts, key=lambda cell: str(grid[cell[1], cell[0]]))),
    )
    food = layout.pellets | layout.power_pills
    if not food.any():
        raise source.error("there is no pellet, so there is nothing to clear. Put a . on some floor.")
    if out_of_reach := _cells(food & ~layout.reachable([layout.player])):
        raise source.error("this pellet is unreachable. Open a way to it, or remove it.", out_of_reach[0])
    return layout


def _lines(text: str, name: str) -> list[_Row]:
    """The lines that are neither empty nor comments. It stops early, so a huge file is refused quickly."""
    lines, drawn = [], 0
    for number, line in enumerate(text.replace("\xa0", " ").split("\n"), start=1):
        if number > MAX_LINES:
            raise UserError(f"{name}: the file is over the limit of {MAX_LINES:,} lines. Keep only the maze.")
        body = line.strip()
        if body.startswith(";"):
            version = _VERSION.fullmatch(body)
            if version and int(version[1]) > FORMAT:
                raise UserError(
                    f"{name}, line {number}: format {version[1]} needs a newer Preyground. Upgrade it."
                )
        elif line:
            drawn += bool(body)
            if drawn > MAX_SIDE:
                raise UserError(f"{name}, line {number}, column 1: the stage is too tall, {_OVER_LIMIT}")
            lines.append(_Row(number, 0, line))
    return lines


def _rows(text: str, name: str) -> list[_Row]:
    """The lines that draw the maze, without comments, blank lines and indentation."""
    lines = _lines(text, name)
    drawn = [row for row in lines if row.text.strip()]
    if not drawn:
        raise UserError(f"{name}: the stage is empty. {_LEGEND}")
    margin = min(_indent(row.text) for row in drawn)
    usual = Counter(len(row.text.strip()) for row in drawn).most_common(1)[0][0]
    # In a maze without side walls, a line of spaces as wide as the maze is a row of floor.
    has_sides = all(row.text.lstrip()[0] in WALLS for row in drawn)
    # In a rectangle, spaces before a row that runs from wall to wall are stray.
    is_rectangle = all(len(row.text.strip()) <= usual for row in drawn[:-1])
    rows = []
    for row in lines:
        body = row.text.strip()
        is_floor = not has_sides and drawn[0].line < row.line < drawn[-1].line
        if body or (is_floor and row.text == " " * (margin + usual)):
            is_whole_row = is_rectangle and len(body) == usual and body[0] in WALLS and body[-1] in WALLS
            indent = _indent(row.text) if is_whole_row else margin
            rows.append(_Row(row.line, indent, row.text[indent:]))
    return rows


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _grid(source: _Source) -> NDArray[np.str_]:
    """The maze as a rectangle of upper-case characters."""
    texts = [row.text.rstrip() for row in source.rows]
    width = max(len(text) for text in texts[:-1] or texts)
    if texts[-1][width:].strip(WALLS):  # a last row that overhangs with walls alone is just ragged
        width = len(texts[-1])
    if width > MAX_SIDE or len(texts) > MAX_SIDE:
        widest = max(range(len(texts)), key=lambda y: len(texts[y]))
        raise source.error(
            f"the stage is {width} x {len(texts)}, {_OVER_LIMIT}",
            (MAX_SIDE, widest) if width > MAX_SIDE else (0, MAX_SIDE),
        )
    grid = []
    for y, text in enumerate(texts):
        if stray := re.search(r"[^%#.oOpPgG0-9 -]", text):
            raise source.error(f"{stray[0]!r} means nothing in a stage. {_LEGEND}", (stray.start(), y))
        # Editors trim the floor from a tunnel's right end; any other short row lacks wall.
        filler = WALLS[0] if text[:1] in tuple(WALLS) else " "
        grid.append(list(text[:width].upper().ljust(width, filler)))
    return np.array(grid)


def _cells(mask: Mask) -> list[Point]:
    return [(int(x), int(y)) for y, x in np.argwhere(mask)]
