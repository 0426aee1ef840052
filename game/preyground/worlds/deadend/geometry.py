"""Moving and measuring in the field."""

from math import sqrt
from typing import Final

import numpy as np

from preyground.worlds.deadend.arena import CAT_RADIUS, DOG_HALF_SIDE, EXIT_DEPTH, Point
from preyground.worlds.deadend.state import GRID, Board
from preyground.worlds.engine.moves import DX, DY, LEFT, STAY, UP
from preyground.worlds.jit.compiling import rule
from preyground.worlds.jit.vectors import (
    Vector,
    load,
    maximum,
    minimum,
)

EXIT_Y: Final = EXIT_DEPTH / 2
MARGIN: Final = max(CAT_RADIUS, DOG_HALF_SIDE)  # between a wall and the centre of whoever stands against it
# Kernels index a tuple by branching, and an array without.
_DX, _DY = np.array(DX, float), np.array(DY, float)


@rule
def moved(board: Board, x: float, y: float, move: int, length: float) -> tuple[float, float]:
    """Where a move ends. Walls stop it."""
    return (
        min(max(x + _DX[move] * length, MARGIN), board.width - MARGIN),
        min(max(y + _DY[move] * length, MARGIN), board.height - MARGIN),
    )


@rule
def moved_each_way(board: Board, start: Point, length: float) -> tuple[Vector, Vector]:
    """`moved` for the four directions at once: their xs, and their ys."""
    xs, ys = load(_DX, 0, STAY) * length + start[0], load(_DY, 0, STAY) * length + start[1]
    return minimum(maximum(xs, MARGIN), board.width - MARGIN), minimum(
        maximum(ys, MARGIN), board.height - MARGIN
    )


@rule
def moves_from(board: Board, x: float, y: float) -> int:
    """A bit for standing, and for each move that no wall blocks entirely."""
    moves = 1 << STAY
    for move in range(STAY):
        moves |= (moved(board, x, y, move, 1.0) != (x, y)) << move
    return moves


@rule
def move_along(dx: float, dy: float) -> int:
    """The move that follows the greater part of a vector."""
    across, along = LEFT + (dx > 0), UP + (dy > 0)
    return across if abs(dx) > abs(dy) else along


@rule
def distance(start: Point, end: Point) -> float:
    return sqrt(squared_distance(start, end))


@rule
def squared_distance(start: Point, end: Point) -> float:
    return (end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2


@rule
def squared_gap(dx: float, dy: float, half_width: float, half_height: float) -> float:
    """From a point to the nearest point of a rectangle whose centre is (dx, dy) away."""
    across, along = max(abs(dx) - half_width, 0.0), max(abs(dy) - half_height, 0.0)
    return across * across + along * along


@rule
def touches_exit(board: Board, x: float, y: float) -> bool:
    return squared_gap(board.exit_x - x, EXIT_Y - y, board.exit_width / 2, EXIT_DEPTH / 2) <= CAT_RADIUS**2


@rule
def cell_at(board: Board, x: float, y: float) -> int:
    return int(y * (GRID / board.height)) * GRID + int(x * (GRID / board.width))
