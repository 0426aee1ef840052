"""Random streams for kernels (SplitMix64). Each is one integer of a state, so a copy replays exactly."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.engine.moves import STAY
from preyground.worlds.jit.compiling import Index, rule

Streams = NDArray[np.uint64]

WORLD_STREAM, PLAYER_STREAM = range(2)
STREAMS: Final = 2

STRIDE: Final = np.uint64(0x9E3779B97F4A7C15)  # by which each draw moves a stream on
# For each set of moves as a bit mask, its members and their number.
_MEMBERS: Final = np.array(
    [([move for move in range(5) if mask >> move & 1] + [STAY] * 8)[:8] for mask in range(32)], np.uint8
)
_SIZES: Final = np.array([mask.bit_count() for mask in range(32)])
_BITS: Final = np.uint64(53)  # of a draw: all that a float holds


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
def _draw(streams: Streams, stream: int) -> np.uint64:
    streams[stream] += STRIDE
    return _scramble(streams[stream]) >> (np.uint64(64) - _BITS)


@rule
def uniform(streams: Streams, stream: int) -> float:
    """A number in [0, 1)."""
    return float(np.int64(_draw(streams, stream))) * 2.0**-53


@rule
def below(streams: Streams, stream: int, limit: int) -> int:
    return int(uniform(streams, stream) * limit)


@rule
def pick_move(streams: Streams, stream: int, moves: int) -> int:
    """One of the moves whose bits are set, or STAY if none is."""
    return nth_move(moves, np.int64(_draw(streams, stream) * np.uint64(move_count(moves)) >> _BITS))


@rule
def move_count(moves: int) -> int:
    return int(_SIZES[np.uint8(moves)])


@rule
def nth_move(moves: int, index: Index) -> int:
    """The move at this index among those whose bits are set, or STAY if there are too few."""
    return np.int64(_MEMBERS[np.uint8(moves), np.uint8(index)])  # type: ignore[return-value]


@rule
def first_of(moves: int, otherwise: int) -> int:
    """`moves or otherwise`, without a branch for the processor to guess wrong."""
    return moves | otherwise & (moves - 1) >> 63
