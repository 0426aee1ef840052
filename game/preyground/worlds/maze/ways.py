"""What lies ahead in a maze: straight lines of sight, the next junction, and room to run."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.engine.moves import DOWN, OPPOSITE, STAY
from preyground.worlds.jit.by_address import by_address
from preyground.worlds.jit.compiling import rule
from preyground.worlds.maze.graph import WALL, Graph, Ints, Places

LONGEST_CORRIDOR: Final = 64  # cells followed; it ends the walk round a ring without junctions
# Room is counted over this many sample cells, so that it costs seven 32-byte vectors on any stage.
LANDMARKS: Final = 224
BEYOND: Final = 255
_LOG_OF_ONE_MORE: Final = np.log1p(np.arange(LANDMARKS + 2))

Marks = NDArray[np.uint8]


@by_address
class Ways(NamedTuple):
    sight: Ints  # [cell, move]: how many cells lie straight ahead before a wall
    junction: Ints  # [cell, move]: where the corridor ends, round its bends; the cell itself if blocked
    length: Ints  # [cell, move]: the steps to it
    to_landmarks: Marks  # [cell, landmark]: the path distance, at most BEYOND


def build_ways(maze: Graph) -> Ways:
    return Ways(_sight(maze), *_corridors(maze), _to_landmarks(maze))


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
    only_move = np.full(1 << STAY, STAY)
    only_move[1 << np.arange(STAY)] = np.arange(STAY)
    neighbours = np.column_stack([maze.neighbours, np.full(cells, WALL)])
    here, heading = np.indices((cells, STAY + 1))
    length = np.zeros_like(here)
    for _ in range(LONGEST_CORRIDOR):
        walks = neighbours[here, heading] != WALL
        here = np.where(walks, neighbours[here, heading], here)
        length += walks
        onward = maze.exits[here] & ~(1 << np.array(OPPOSITE)[heading])
        heading = np.where(walks, only_move[onward], STAY)
    return here.astype(np.int32), length.astype(np.int32)


def _to_landmarks(maze: Graph) -> Marks:
    cells = len(maze.exits)
    # The golden ratio spreads them evenly without falling in step with the maze's own pattern.
    landmarks = np.argsort(np.arange(cells) * 0.6180339887 % 1, kind="stable")[np.arange(LANDMARKS) % cells]
    return np.ascontiguousarray(np.minimum(maze.distances[:, landmarks], BEYOND), np.uint8)


def new_marks() -> Marks:
    return np.zeros(LANDMARKS, np.uint8)


@rule
def path(maze: Graph, start: int, end: int) -> int:
    """Signed, since numba would wrap a difference of unsigned numbers and make a float of a mixed sum."""
    return np.int64(maze.distances[start, end])  # type: ignore[return-value]


@rule
def mark_nearest(marks: Marks, ways: Ways, cells: Places, but: int) -> None:
    """Sets each landmark's distance from the nearest of the cells, leaving out number `but`."""
    for mark in range(LANDMARKS):
        marks[mark] = BEYOND
    for index in range(len(cells)):
        if index != but:
            distances = ways.to_landmarks[cells[index]]
            for mark in range(LANDMARKS):
                marks[mark] = min(marks[mark], distances[mark])


@rule
def room_through(ways: Ways, cell: int, beside: int, marks: Marks) -> float:
    """How much a player at `cell` can reach by way of `beside` ahead of the marked, on a log scale."""
    own, beyond, count = ways.to_landmarks[cell], ways.to_landmarks[beside], np.uint8(0)
    for mark in range(LANDMARKS):
        count = np.uint8(count + ((own[mark] < marks[mark]) & (beyond[mark] < own[mark])))
    return float(_LOG_OF_ONE_MORE[count])


@rule
def territory(ways: Ways, cell: int, marks: Marks, horizon: int) -> int:
    """How many landmarks within the horizon are nearer to `cell` than to the marked."""
    own, reach, count = ways.to_landmarks[cell], np.uint8(horizon), np.uint8(0)
    for mark in range(LANDMARKS):
        count = np.uint8(count + (own[mark] < min(marks[mark], reach)))
    return np.int64(count)  # type: ignore[return-value]


@rule
def room_left(ways: Ways, cell: int, rival: int, marks: Marks) -> float:
    """How much a player at `cell` can reach ahead of both a rival and the marked, on a log scale."""
    own, theirs, count = ways.to_landmarks[cell], ways.to_landmarks[rival], np.uint8(0)
    for mark in range(LANDMARKS):
        count = np.uint8(count + (own[mark] < min(marks[mark], theirs[mark])))
    return float(_LOG_OF_ONE_MORE[count + 1])
