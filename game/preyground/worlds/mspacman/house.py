"""The ghost house of a maze: whatever lies behind its doors, and the ways in and out."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Final, NamedTuple

import numpy as np

from preyground.worlds.engine.moves import DOWN, LEFT, OPPOSITE, RIGHT, STAY, UP
from preyground.worlds.maze.graph import WALL, Cells, Ints, number_cells
from preyground.worlds.maze.layout import Layout, Mask

# Ways are searched backwards from their goal, so this order has a ghost line up with the door first.
_SEARCH_ORDER: Final = (UP, DOWN, LEFT, RIGHT)


class House(NamedTuple):
    cells: Cells  # of the whole maze, with its doors open
    indoors: Mask  # [cell]: a door or behind one. A maze without a house has none.
    ghost_starts: Ints
    homes: Ints  # [ghost]: where its eyes go
    homeward: Ints  # [ghost, cell]: the move towards its home, and STAY there
    outward: Ints  # [cell]: the move towards the maze, and STAY outdoors


def find_house(layout: Layout) -> House:
    opened = replace(layout, walls=layout.walls & ~layout.doors)
    cells = number_cells(opened)
    behind_doors = opened.reachable([layout.player]) & ~layout.reachable([layout.player])
    indoors = behind_doors[cells.ys, cells.xs]
    starts = np.array([cells.cell_at[y, x] for x, y in layout.ghosts], np.int32)
    rooms = np.flatnonzero(indoors & ~layout.doors[cells.ys, cells.xs])
    beds = [*starts[indoors[starts]], *rooms[len(rooms) // 2 :]]
    homes = np.full_like(starts, beds[0]) if beds else starts
    ways_home = {home: _ways_to(cells.neighbours, [home]) for home in set(homes.tolist())}
    homeward = np.array([ways_home[home] for home in homes.tolist()])
    outward = _ways_to(cells.neighbours, np.flatnonzero(~indoors).tolist())
    return House(cells, indoors, starts, homes, homeward, outward)


def _ways_to(neighbours: Ints, goals: Iterable[int]) -> Ints:
    """For each cell, the first move of a shortest path to one of the goals."""
    beside = neighbours.tolist()
    queue = list(goals)
    ways = dict.fromkeys(queue, STAY)
    for cell in queue:
        for move in _SEARCH_ORDER:
            if (other := beside[cell][move]) != WALL and other not in ways:
                ways[other] = OPPOSITE[move]
                queue.append(other)
    return np.array([ways.get(cell, STAY) for cell in range(len(beside))], np.int32)
