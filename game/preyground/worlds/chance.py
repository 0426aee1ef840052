"""Random streams for kernels (SplitMix64). Each is one integer of a state, so a copy replays exactly."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.compiling import rule
from preyground.worlds.contract import STAY

Streams = NDArray[np.uint64]

WORLD_STREAM, PLAYER_STREAM = range(2)
STREAMS: Final = 2

STRIDE: Final = np.uint64(0x9E3779B97F4A7C15)  # by which each draw moves a stream on
# For each set of moves as a bit mask, its members and their number.
_MEMBERS: Final = np.array([([m for m in range(5) if mask >> m & 1] + [STAY] * 5)[:5] for mask in range(32)])
_SIZES: Final = np.array([mask.bit_count() for mask in range(32)])


@rule
def _scramble(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@rule
def seed_streams(streams: Streams, seed: np.uint64, game: int) -> None:
    game_seed = _scramble(_scramble(seed + STRIDE) + np.uint64(game))
    for stream in range(STREAMS):
        streams[stream] = _scramble(game_seed + np.uint64(stream + 1))


@rule
def uniform(streams: Streams, stream: int) -> float:
    """A number in [0, 1)."""
    streams[stream] += STRIDE
    return float(np.int64(_scramble(streams[stream]) >> np.uint64(11))) * 2.0**-53


@rule
def below(streams: Streams, stream: int, limit: int) -> int:
    return int(uniform(streams, stream) * limit)


@rule
def pick_move(streams: Streams, stream: int, moves: int) -> int:
    """One of the moves whose bits are set, or STAY if none is."""
    return int(_MEMBERS[moves, below(streams, stream, _SIZES[moves])])
