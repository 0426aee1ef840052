"""Finds the cells of a maze that a trace's positions name."""

import numpy as np

from preyground.errors import UserError
from preyground.worlds.maze.graph import WALL, Ints
from preyground.worlds.player_model.definition import TraceRow


def players_cell(cell_at: Ints, row: TraceRow) -> int:
    """WALL if the row puts the player inside one, as a log made elsewhere can."""
    return _cell(cell_at, row.player, row)


def ghosts_cells(cell_at: Ints, points: tuple[tuple[float, float], ...], row: TraceRow) -> list[int]:
    """A ghost inside a wall is put on the nearest open cell."""
    cells = [_cell(cell_at, point, row) for point in points]
    for index, (x, y) in enumerate(points):
        if cells[index] == WALL:
            ys, xs = np.nonzero(cell_at != WALL)
            nearest = np.argmin(abs(xs - x) + abs(ys - y))
            cells[index] = int(cell_at[ys[nearest], xs[nearest]])
    return cells


def _cell(cell_at: Ints, point: tuple[float, float], row: TraceRow) -> int:
    (height, width), (x, y) = cell_at.shape, point
    if not (0 <= x < width and 0 <= y < height and x == int(x) and y == int(y)):
        raise UserError(
            f"Line {row.line} of the trace has the position {x:g}, {y:g}, which is no tile of the "
            f"{width} x {height} maze '{row.stage}'. Check the game and the stage."
        )
    return int(cell_at[int(y), int(x)])
