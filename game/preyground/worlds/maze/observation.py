"""What the observations of all maze games share: walls, pellets, and what lies each way from the player."""

from collections.abc import Mapping, Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.engine.moves import MOVES, STAY
from preyground.worlds.jit.compiling import Index, rule
from preyground.worlds.maze.graph import Distances, Graph
from preyground.worlds.maze.layout import Mask
from preyground.worlds.observations.formats import (
    CHANNELS,
    NO_SLOT,
    PICTURE_SIDE,
    PIXELS,
    PLANES,
    VECTOR,
    Canvas,
    Colour,
    Encoding,
    ObservationFormat,
    packed_colours,
)
from preyground.worlds.observations.writing import clear, put, write

# The first planes of every maze game, with their colours in a picture. No two are alike in grey.
COMMON_LAYERS: Final[Mapping[str, Colour]] = {
    "walls": (20, 30, 160),
    "pellets": (80, 80, 80),
    "player": (255, 230, 0),
    "opponents": (255, 60, 60),
}
WALLS, PELLETS, PLAYER, OPPONENTS = range(len(COMMON_LAYERS))

WALL_ENTRY: Final = 0.5  # in a vector of every place, where a pellet is 1 and bare floor is 0
WAY_NAMES: Final = [f"{entry} {move}" for move in MOVES[:STAY] for entry in ("open", "pellet", "danger")]
DANGER_CELLS: Final = 12  # an opponent this far by path is no danger, and one in the cell itself is 1
_DANGERS: Final = np.linspace(1, 0, DANGER_CELLS + 1, dtype=np.float32)


def maze_format(
    kind: int,
    maze: Graph,
    walls: Mask,
    has_pellet: Mask,
    shares: NDArray[np.float32],
    layers: Mapping[str, Colour],
    first_entries: Sequence[str],
    most_covered: int,
    shows_every_place: bool,
) -> ObservationFormat:
    """`walls` is [maze, y, x]. A vector has `first_entries`, then each place that can hold a pellet.

    With `shows_every_place` it has all places instead, so its length is the same for any maze of that size.
    """
    _, height, width = walls.shape
    places, slots = np.unique((maze.ys * width + maze.xs)[has_pellet], return_inverse=True)
    if shows_every_place:
        places, slots = np.arange(height * width), places[slots]
    picture_width, picture_height = max(PICTURE_SIDE, width), max(PICTURE_SIDE, height)
    encoding = Encoding(
        kind,
        packed_colours(layers),
        picture_width,
        left=picture_width % width // 2,
        top=picture_height % height // 2,
        cell_width=picture_width // width,
        cell_height=picture_height // height,
        walls=walls.copy(),
        slots=np.full(len(has_pellet), NO_SLOT, np.int32),
        shares=shares,
        first_place=len(first_entries) if shows_every_place else NO_SLOT,
    )
    encoding.slots[has_pellet] = len(first_entries) + slots
    if kind == PLANES:
        return ObservationFormat(encoding, (len(layers), height, width), tuple(layers), most_covered)
    if kind == PIXELS:
        shape = (picture_height, picture_width, len(CHANNELS))
        return ObservationFormat(encoding, shape, CHANNELS, most_covered)
    noun = "place" if shows_every_place else "pellet"
    names = (*first_entries, *(f"{noun} {place % width},{place // width}" for place in places.tolist()))
    return ObservationFormat(encoding, (len(names),), names)


@rule
def draw_walls(encoding: Encoding, canvas: Canvas, maze: int) -> None:
    """Clears all else."""
    clear(canvas)
    _, height, width = encoding.walls.shape
    if encoding.kind != VECTOR:
        for y in range(height):
            for x in range(width):
                if encoding.walls[maze, y, x]:
                    put(encoding, canvas, WALLS, x, y, 1.0)
    elif encoding.first_place != NO_SLOT:
        for y in range(height):
            for x in range(width):
                write(canvas, encoding.first_place + y * width + x, WALL_ENTRY * encoding.walls[maze, y, x])


@rule
def put_pellet(
    encoding: Encoding, canvas: Canvas, maze: Graph, layer: int, cell: Index, value: float
) -> None:
    if encoding.kind != VECTOR:
        put(encoding, canvas, layer, maze.xs[cell], maze.ys[cell], value)
    elif encoding.slots[cell] != NO_SLOT:
        write(canvas, encoding.slots[cell], value)


@rule
def way_from(maze: Graph, cell: Index, move: int) -> np.uint32:
    """The cell that a move leads to: the same one, at a wall."""
    beside = maze.neighbours[cell, move]
    return np.uint32(beside if beside >= 0 else np.int32(cell))


@rule
def write_way(canvas: Canvas, place: int, cell: Index, beside: Index, no_pellet: Distances, gap: int) -> int:
    """Writes one move's entries of WAY_NAMES. `gap` is from `beside` to the nearest opponent."""
    is_open = np.uint32(cell) != beside
    place = write(canvas, write(canvas, place, is_open), is_open & (no_pellet[beside] == 0))
    return write(canvas, place, _DANGERS[np.uint32(min(gap, DANGER_CELLS))])
