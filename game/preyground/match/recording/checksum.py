"""What recording and playing back must agree on: a tick's check value, and how chance is counted."""

import struct
import zlib
from typing import Final

from preyground.store.recordings import GAME_ENDS, GOES_ON, ROUND_ENDS
from preyground.worlds.contract.world import Played, World
from preyground.worlds.engine.rng import STRIDE, WORLD_STREAM
from preyground.worlds.engine.state import PLAYING, State

_CHECKED: Final = ["outcome", "game_over", "game", "step", "score", "visits", "cells", "reversals"]
_STREAM_VALUES: Final = 2**64
_STRIDE: Final = int(STRIDE)
_PER_STRIDE: Final = pow(_STRIDE, -1, _STREAM_VALUES)


class Checksum:
    """Watches one state.

    The opponents and the rules share the world's stream of chance. Recorded opponents draw nothing from it,
    so a recording counts each tick's draws, and playing back moves the stream on by as many.
    """

    def __init__(self, world: World, state: State) -> None:
        self._world, self._state = world, state
        self._clock = state.clock[_CHECKED]  # a live view
        self._layout = struct.Struct(f"<{len(_CHECKED) + len(world.played(state).standing)}d")

    def last_tick(self) -> tuple[Played, int, int]:
        """What was played, what it ended, and its check value."""
        played, clock = self._world.played(self._state), self._clock.item()
        outcome, game_over = clock[:2]
        ending = GOES_ON if outcome == PLAYING else GAME_ENDS if game_over else ROUND_ENDS
        return played, ending, zlib.crc32(self._layout.pack(*clock, *played.standing)) & 0xFFFF

    def stream(self) -> int:
        return self._state.rng.item(WORLD_STREAM)

    def draws_since(self, stream: int) -> int:
        return (self.stream() - stream) * _PER_STRIDE % _STREAM_VALUES

    def skip_draws(self, stream: int, draws: int) -> None:
        """Leaves the stream `draws` on from where it stood at `stream`."""
        self._state.rng[WORLD_STREAM] = (stream + draws * _STRIDE) % _STREAM_VALUES
