"""How one cell lies from another, walls aside, as tables: looking it up is quicker than working it out."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.interest import Floats
from preyground.worlds.engine.moves import DOWN, LEFT, RIGHT, UP
from preyground.worlds.jit.compiling import rule
from preyground.worlds.maze.graph import WALL, Distances, Graph

# An offset of the stage's whole size reads as this. At 1 the biases swamp the senses and ghosts shuffle.
INPUT_SCALE: Final = 8.0

Moves = NDArray[np.uint8]  # bit masks


class Bearings(NamedTuple):
    """All but `spots` have an entry for each offset, at the index that `bearing` gives."""

    spots: NDArray[np.uint32]  # of each cell; their difference is unique to an offset
    centre: int  # the entry of no offset
    xs: Floats  # the offset, as a ghost's network senses it
    ys: Floats
    blocks: Distances  # the Manhattan distance
    in_line: Distances  # the longest that a straight path could be, by way of a tunnel or not; 0 for none
    closing: Moves  # the moves that shrink the offset
    greater: Moves  # those that shrink its greater part


def build_bearings(maze: Graph) -> Bearings:
    height, width = maze.cell_at.shape
    dy, dx = (axis.ravel() for axis in np.mgrid[-height:height, -width:width])
    across, along = (dx > 0) << RIGHT | (dx < 0) << LEFT, (dy > 0) << DOWN | (dy < 0) << UP
    greater = across * (abs(dx) >= abs(dy)) | along * (abs(dy) >= abs(dx))
    sides = maze.neighbours[:, [UP, LEFT]].T != WALL
    wraps_y, wraps_x = (sides & (np.array([maze.ys, maze.xs]) == 0)).any(axis=1)
    in_line = (dx == 0) * (height if wraps_y else abs(dy)) + (dy == 0) * (width if wraps_x else abs(dx))
    return Bearings(
        spots=(maze.ys * 2 * width + maze.xs).astype(np.uint32),
        centre=height * 2 * width + width,
        xs=dx * (INPUT_SCALE / width),
        ys=dy * (INPUT_SCALE / height),
        blocks=(abs(dx) + abs(dy)).astype(np.uint16),
        in_line=in_line.astype(np.uint16),
        closing=(across | along).astype(np.uint8),
        greater=greater.astype(np.uint8),
    )


@rule
def bearing(bearings: Bearings, origin: int, target: int) -> np.uint32:
    return np.uint32(bearings.centre + bearings.spots[target] - bearings.spots[origin])
