"""The routes by which fruit crosses a maze."""

from itertools import pairwise
from typing import Final

import numpy as np

from preyground.worlds.maze.graph import FAR, WALL, Graph, Ints
from preyground.worlds.maze.tunnels import tunnel_mouths

ROUTES_A_MAZE: Final = 4


def fruit_routes(maze: Graph, player_start: int, house: Ints) -> list[list[int]]:
    """Lists of cells: in by a tunnel, round the house, and out by the tunnel's other end.

    Without tunnels fruit comes and goes at the corners; without a house it laps the middle of the maze.
    """
    cells = np.flatnonzero(maze.distances[player_start] != FAR).astype(np.int32)
    doors = [(cell, int(maze.neighbours[cell, move])) for cell, move in tunnel_mouths(maze, cells)]
    if not doors:
        corners = _corners(maze, cells, cells, scale=1)
        doors = list(zip(corners, corners[2:] + corners[:2], strict=True))
    lap = _corners(maze, cells, house, scale=1) if len(house) else _corners(maze, cells, cells, scale=1 / 3)
    routes = []
    for number in range(ROUTES_A_MAZE):
        entry, leaving = doors[number * len(doors) // ROUTES_A_MAZE]
        first = int(np.argmin(maze.distances[entry, lap]))
        last = int(np.argmin(maze.distances[leaving, lap]))
        corners_passed = len(lap) + (last - first) % len(lap) + 1
        stops = [entry, *(lap[(first + turn) % len(lap)] for turn in range(corners_passed)), leaving]
        routes.append([entry, *(cell for leg in pairwise(stops) for cell in _path(maze, *leg))])
    return routes


def _corners(maze: Graph, cells: Ints, around: Ints, scale: float) -> list[int]:
    """The cells nearest the corners, clockwise, of a box that just clears `around` and its wall."""
    xs, ys = maze.xs[around], maze.ys[around]
    centre_x, centre_y = (xs.min() + xs.max()) / 2, (ys.min() + ys.max()) / 2
    across, along = (np.ptp(xs) / 2 + 2) * scale, (np.ptp(ys) / 2 + 2) * scale
    points = [(centre_x + x * across, centre_y + y * along) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return [int(cells[np.argmin(np.hypot(maze.xs[cells] - x, maze.ys[cells] - y))]) for x, y in points]


def _path(maze: Graph, start: int, goal: int) -> list[int]:
    path = [start]
    while path[-1] != goal:
        beside = (int(cell) for cell in maze.neighbours[path[-1]] if cell != WALL)
        path.append(min(beside, key=maze.distances[goal].__getitem__))
    return path[1:]
