"""A maze's tunnels: the corridors that wrap round its edge."""

from typing import Final

import numpy as np

from preyground.worlds.engine.moves import DX, DY, OPPOSITE, STAY
from preyground.worlds.maze.graph import WALL, Graph, Ints
from preyground.worlds.maze.layout import Mask

TUNNEL_TILES: Final = 5  # the most at each end that slow a ghost


def tunnel_mouths(maze: Graph, cells: Ints) -> list[tuple[int, int]]:
    """Each of these cells from which a move wraps round the edge, with that move."""
    mouths = []
    for move in range(STAY):
        beyond = maze.neighbours[cells, move]
        stride = (maze.xs[beyond] - maze.xs[cells]) * DX[move] + (maze.ys[beyond] - maze.ys[cells]) * DY[move]
        mouths += [(int(cell), move) for cell in cells[(beyond != WALL) & (stride < 0)]]
    return mouths


def find_tunnels(maze: Graph) -> Mask:
    """[cell]: whether it lies in the straight corridor that leads in from a mouth."""
    tunnels = np.zeros(len(maze.xs), np.bool_)
    for cell, move in tunnel_mouths(maze, np.arange(len(maze.xs), dtype=np.int32)):
        for _ in range(TUNNEL_TILES):
            if maze.exits[cell] != 1 << move | 1 << OPPOSITE[move]:
                break
            tunnels[cell] = True
            cell = maze.neighbours[cell, OPPOSITE[move]]
    return tunnels
