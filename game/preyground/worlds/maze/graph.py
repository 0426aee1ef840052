"""A maze as kernels read it: numbered cells, their neighbours and the path distance between every two."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.engine.moves import STAY
from preyground.worlds.jit.by_address import by_address
from preyground.worlds.jit.compiling import kernel, long_loop_rule
from preyground.worlds.maze.layout import Layout

WALL: Final = -1
FAR: Final = 0xFFFF  # no path; all bits set, so that OR-ing it into a distance rules the cell out

Ints = NDArray[np.int32]
Places = NDArray[np.int32 | np.uint32]  # a cell for each of a team
Distances = NDArray[np.uint16]


@by_address
class Graph(NamedTuple):
    """Only cells that the player or a ghost can reach are numbered."""

    cell_at: Ints  # [y, x], or WALL
    xs: Ints
    ys: Ints
    neighbours: Ints  # [cell, move], or WALL
    exits: Ints  # a bit for each open move
    distances: Distances  # [from, to]


class Cells(NamedTuple):
    """The first fields of a Graph, for a game that joins or cuts mazes before measuring them."""

    cell_at: Ints
    xs: Ints
    ys: Ints
    neighbours: Ints


def build_graph(layout: Layout) -> Graph:
    return measure(number_cells(layout))


def number_cells(layout: Layout) -> Cells:
    ys, xs = (axis.astype(np.int32) for axis in np.nonzero(layout.reachable([layout.player, *layout.ghosts])))
    cell_at = np.full(layout.walls.shape, WALL, np.int32)
    cell_at[ys, xs] = np.arange(len(xs))
    neighbours = np.full((len(xs), STAY), WALL, np.int32)
    for cell, point in enumerate(zip(xs.tolist(), ys.tolist(), strict=True)):
        for move in range(STAY):
            if beside := layout.neighbour(point, move):
                neighbours[cell, move] = cell_at[beside[1], beside[0]]
    return Cells(cell_at, xs, ys, neighbours)


def measure(cells: Cells) -> Graph:
    count = len(cells.xs)
    exits = ((cells.neighbours != WALL) << np.arange(STAY)).sum(axis=1).astype(np.int32)
    distances = np.full((count, count), FAR, np.uint16)
    _fill_distances(cells.neighbours, distances, np.zeros(count, np.int32))
    return Graph(*cells, exits, distances)


@kernel
def _fill_distances(neighbours: Ints, distances: Distances, queue: Ints) -> None:
    for start in range(len(neighbours)):
        distances[start, start] = 0
        queue[0] = start
        head, tail = 0, 1
        while head < tail:
            cell = queue[head]
            head += 1
            for move in range(STAY):
                beside = neighbours[cell, move]
                if beside != WALL and distances[start, beside] == FAR:
                    distances[start, beside] = distances[start, cell] + 1
                    queue[tail] = beside
                    tail += 1


@long_loop_rule
def nearest(distances: Distances, absent: Distances) -> int:
    """The least of a row of distances over the cells where `absent` is 0, and not FAR. It vectorises."""
    least = np.uint16(FAR)
    for cell in range(len(absent)):
        least = min(least, np.uint16(distances[cell] | absent[cell]))
    return int(least)
