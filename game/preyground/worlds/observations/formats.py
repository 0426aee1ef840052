"""The kinds of observation for reinforcement learning, and what a game tells of its own.

`planes` has a float32 plane for each kind of thing in a maze, `vector` is flat, and `pixels` is a small RGB
picture. A game's kernels write them: see `writing`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.errors import choose
from preyground.worlds.engine.moves import DX, DY, MOVES

OBSERVATIONS: Final = ("planes", "vector", "pixels")
PLANES, VECTOR, PIXELS = range(len(OBSERVATIONS))

PICTURE_SIDE: Final = 84  # pixels, as networks made for Atari games expect
CHANNELS: Final = ("red", "green", "blue")
NO_SLOT: Final = -1

# [move]: its course across and down, where 0.5 is neither way.
HEADINGS: Final = ((np.array([DX, DY]).T + 1) / 2).astype(np.float32, order="C")
# [a bit for each move]: the same as a flag for each.
ACTION_MASKS: Final = (np.arange(1 << len(MOVES))[:, None] >> np.arange(len(MOVES)) & 1).astype(np.int8)

Observation = NDArray[Any]
Colour = tuple[int, int, int]


class Encoding(NamedTuple):
    """How kernels write one kind of observation of one stage. A picture is a grid of equal cells."""

    kind: int
    colours: NDArray[np.int64]  # of each layer, as 0xRRGGBB
    picture_width: int = PICTURE_SIDE
    left: int = 0  # the first cell's corner, in pixels
    top: int = 0
    cell_width: int = 1
    cell_height: int = 1
    # The rest is for mazes.
    walls: NDArray[np.bool_] = np.zeros((0, 0, 0), np.bool_)  # [maze, y, x]
    slots: NDArray[np.int32] = np.zeros(0, np.int32)  # [cell]: its pellet's place in the vector, or NO_SLOT
    shares: NDArray[np.float32] = np.zeros((0, 2), np.float32)  # [cell]: x and y, as shares of the stage
    first_place: int = NO_SLOT  # in a vector that has an entry for every place, walls too: that of the first


class Canvas(NamedTuple):
    """One observation, flat. Either `numbers` or `pixels` is empty."""

    numbers: NDArray[np.float32]
    pixels: NDArray[np.uint8]
    covered: NDArray[np.int32]  # a count, then a pair for each cell under an actor: where, and what was there


@dataclass(frozen=True)
class ObservationFormat:
    encoding: Encoding
    shape: tuple[int, ...]
    names: tuple[str, ...]  # of each plane, each entry of a vector, or each channel of a picture
    most_covered: int = 0  # cells under actors

    @property
    def dtype(self) -> type[np.uint8 | np.float32]:
        return np.uint8 if self.encoding.kind == PIXELS else np.float32

    def new_canvas(self, *games: int) -> tuple[Observation, Canvas]:
        """A blank observation, or a stack of them, and the same memory as kernels take it."""
        observation: Observation = np.zeros((*games, *self.shape), self.dtype)
        flat, covered = (
            observation.reshape(*games, -1),
            np.zeros((*games, 1 + 2 * self.most_covered), np.int32),
        )
        if self.encoding.kind == PIXELS:
            return observation, Canvas(np.zeros((*games, 0), np.float32), flat, covered)
        return observation, Canvas(flat, np.zeros((*games, 0), np.uint8), covered)


def observation_kind(name: str) -> int:
    return OBSERVATIONS.index(choose("observation", str(name), OBSERVATIONS))


def packed_colours(layers: Mapping[str, Colour]) -> NDArray[np.int64]:
    return np.array([red << 16 | green << 8 | blue for red, green, blue in layers.values()], np.int64)


def actor_names(actors: Sequence[str], *more: str) -> list[str]:
    """The names of what `writing.write_actor` writes for each, and of any more entries that follow it."""
    return [f"{actor} {entry}" for actor in actors for entry in ("x", "y", "heading x", "heading y", *more)]
