"""What hunters have learnt of a player's turns, as teams and profiles store it."""

import zlib
from base64 import b64decode, b64encode
from math import prod
from typing import Annotated, Final

import msgspec
import numpy as np

from preyground.worlds.engine.moves import MOVES, STAY
from preyground.worlds.engine.seats import TurnMemory

LEAST_ODDS: Final = 1e-3  # a feature that a game does not use is stored as 0


class StoredMemory(msgspec.Struct):
    stage: Annotated[int, msgspec.Meta(ge=0, lt=2**32)]
    sites: Annotated[int, msgspec.Meta(ge=0, le=2**17)]
    counts: str  # zlib and base64, of the array's bytes
    odds: Annotated[list[Annotated[float, msgspec.Meta(ge=0, le=1e3)]], msgspec.Meta(max_length=64)]
    turn_back: Annotated[float, msgspec.Meta(ge=0, le=1)]

    def __post_init__(self) -> None:
        self.restore()

    @classmethod
    def of(cls, memory: TurnMemory) -> "StoredMemory":
        counts = b64encode(zlib.compress(memory.counts.tobytes())).decode()
        return cls(memory.stage, len(memory.counts), counts, memory.odds.tolist(), memory.turn_back)

    def restore(self) -> TurnMemory:
        shape = (self.sites, len(MOVES), STAY)
        try:
            data = zlib.decompressobj().decompress(b64decode(self.counts), prod(shape) + 1)
            counts = np.frombuffer(data, np.uint8).reshape(shape).copy()
        except (zlib.error, ValueError):
            raise ValueError("the hunters' memory cannot be read") from None
        return TurnMemory(self.stage, counts, np.maximum(self.odds, LEAST_ODDS), self.turn_back)
