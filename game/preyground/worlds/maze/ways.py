"""What lies ahead in a maze: straight lines of sight, the next junction, pellets, and room to run."""

from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.engine.move_tables import BEHIND, MOVE_LANES, ONLY_MOVE
from preyground.worlds.engine.moves import DOWN, LEFT, RIGHT, STAY, UP
from preyground.worlds.jit.by_address import by_address
from preyground.worlds.jit.compiling import rule, signed, unsigned
from preyground.worlds.jit.vectors import (
    Vector,
    count_true,
    least,
    load,
    minimum,
    to_mask,
    vector_of,
    where,
    widen,
)
from preyground.worlds.maze.graph import FAR, WALL, Distances, Graph, Ints, Places

LONGEST_CORRIDOR: Final = 64  # cells followed; it ends the walk round a ring without junctions
# Room is counted over this many sample cells, so that it costs the same on any stage.
LANDMARKS: Final = 224
_LANDMARK_LANES: Final = 256  # the rest are BEYOND everyone's reach
_SCAN_LANES: Final = 32
BEYOND: Final = 255
_LOG_OF_ONE_MORE: Final = np.log1p(np.arange(LANDMARKS + 2))


MoveCells = tuple[int, int, int, int, int]  # a cell for each move


@by_address
class Ways(NamedTuple):
    end: Ints  # [cell, move]: where the move leads; the cell itself for STAY, or if blocked
    sight: Ints  # [cell, move]: how many cells lie straight ahead before a wall
    junction: Ints  # [cell, move]: where the corridor ends, round its bends; the cell itself if blocked
    length: Ints  # [cell, move]: the steps to it
    to_landmarks: NDArray[np.uint8]  # [cell, landmark]: the path distance, at most BEYOND


def build_ways(maze: Graph) -> Ways:
    cells = np.arange(len(maze.exits), dtype=np.int32)[:, None]
    ends = np.hstack([np.where(maze.neighbours == WALL, cells, maze.neighbours), cells])
    return Ways(ends, _sight(maze), *_corridors(maze), _to_landmarks(maze))


def _sight(maze: Graph) -> Ints:
    sight = np.zeros_like(maze.neighbours)
    for move in range(STAY):
        ahead = maze.neighbours[:, move]
        for _ in range(maze.cell_at.shape[move > DOWN] - 1):
            sight[:, move] += ahead != WALL
            ahead = np.where(ahead == WALL, WALL, maze.neighbours[ahead, move])
    return sight


def _corridors(maze: Graph) -> tuple[Ints, Ints]:
    cells = len(maze.exits)
    neighbours = np.column_stack([maze.neighbours, np.full(cells, WALL)])
    here, heading = np.indices((cells, STAY + 1))
    length = np.zeros_like(here)
    for _ in range(LONGEST_CORRIDOR):
        walks = neighbours[here, heading] != WALL
        here = np.where(walks, neighbours[here, heading], here)
        length += walks
        onward = maze.exits[here] & ~(1 << BEHIND[heading])
        heading = np.where(walks, ONLY_MOVE[onward], STAY)
    return here.astype(np.int32), length.astype(np.int32)


def _to_landmarks(maze: Graph) -> NDArray[np.uint8]:
    cells = len(maze.exits)
    # The golden ratio spreads them evenly without falling in step with the maze's own pattern.
    landmarks = np.argsort(np.arange(cells) * 0.6180339887 % 1, kind="stable")[np.arange(LANDMARKS) % cells]
    distances = np.full((cells, _LANDMARK_LANES), BEYOND, np.uint8)
    distances[:, :LANDMARKS] = np.minimum(maze.distances[:, landmarks], BEYOND)
    return distances


@rule
def path(maze: Graph, start: int, end: int) -> int:
    """Signed, since numba would wrap a difference of unsigned numbers and make a float of a mixed sum."""
    return np.int64(maze.distances[start, end])  # type: ignore[return-value]


@rule
def per_move(row: Ints) -> MoveCells:
    """A cell's row of `Ways.end` or `Ways.junction`."""
    return (
        unsigned(row[UP]),
        unsigned(row[DOWN]),
        unsigned(row[LEFT]),
        unsigned(row[RIGHT]),
        unsigned(row[STAY]),
    )


@rule
def read_at(values: NDArray[Any], cells: MoveCells) -> Vector:
    """The values at these cells, with a lane for each move."""
    up, down, left, right, stay = cells
    found = (values[up], values[down], values[left], values[right], values[stay])
    return widen(vector_of(found, MOVE_LANES), np.float32)


@rule
def scan(distances: Distances, absent: Distances, bounds: Distances) -> tuple[int, int]:
    """Of the cells where `absent` is 0 and the distance is under its bound: the least one, and their number.

    With no such cell the least is FAR. The other two arrays are at least as long as `absent`.
    """
    last, count = len(absent) - _SCAN_LANES, 0
    if last < 0:
        shortest = FAR
        for cell in range(len(absent)):
            distance = signed(distances[cell] | absent[cell])
            if distance < bounds[cell]:
                shortest, count = min(shortest, distance), count + 1
        return shortest, count
    # The last block overlaps the one before it, so the cells that they share are counted only there.
    block = load(distances, last, _SCAN_LANES) | load(absent, last, _SCAN_LANES)
    counts = block < load(bounds, last, _SCAN_LANES)
    found = where(counts, block, FAR)
    count = count_true(counts & to_mask(-1 << -last % _SCAN_LANES, _SCAN_LANES))
    for start in range(0, last, _SCAN_LANES):
        block = load(distances, start, _SCAN_LANES) | load(absent, start, _SCAN_LANES)
        counts = block < load(bounds, start, _SCAN_LANES)
        found, count = where(counts, minimum(found, block), found), count + count_true(counts)
    return signed(least(found)), count


@rule
def to_landmarks(ways: Ways, cell: int) -> Vector:
    return load(ways.to_landmarks, signed(cell) * _LANDMARK_LANES, _LANDMARK_LANES)


@rule
def landmark_reach(ways: Ways, cells: Places, but: int) -> Vector:
    """Each landmark's distance from the nearest of the cells, leaving out number `but`."""
    reach = to_landmarks(ways, 0) | BEYOND
    for index in range(len(cells)):
        if index != but:
            reach = minimum(reach, to_landmarks(ways, cells[index]))
    return reach


@rule
def room_through(ways: Ways, cell: int, beside: int, rivals_reach: Vector) -> float:
    """How much a player at `cell` can reach by way of `beside` before its rivals do, on a log scale."""
    own = to_landmarks(ways, cell)
    return float(_LOG_OF_ONE_MORE[count_true((own < rivals_reach) & (to_landmarks(ways, beside) < own))])


@rule
def territory(ways: Ways, cell: int, rivals_reach: Vector, horizon: int) -> int:
    """How many landmarks within the horizon are nearer to `cell` than to any rival."""
    return count_true(to_landmarks(ways, cell) < minimum(rivals_reach, horizon))


@rule
def room_left(ways: Ways, cell: int, rival: int, others_reach: Vector) -> float:
    """How much a player at `cell` can reach before this rival and the others do, on a log scale."""
    count = count_true(to_landmarks(ways, cell) < minimum(others_reach, to_landmarks(ways, rival)))
    return float(_LOG_OF_ONE_MORE[count + 1])
