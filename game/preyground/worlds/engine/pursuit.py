"""Pursuit: how much more often than by chance the opponents close in on the player. See docs/interest.md.

It reads only their moves, so it is the same for a brain, a plug-in and a recording.
"""

from typing import Final

import numpy as np

from preyground.worlds.engine.moves import MOVES, STAY
from preyground.worlds.engine.state import TWELFTHS, State
from preyground.worlds.jit.compiling import rule

PURSUIT_CELLS: Final = 8  # only the choices of an opponent this near the player count


def _terms(onward: int, closing: int, move: int) -> tuple[int, int]:
    """Whether a choice passes up closing in, and the chance in TWELFTHS that a random one would."""
    closing &= onward
    if not onward >> move & 1 or closing in (0, onward):
        return 0, 0
    return 1 - (closing >> move & 1), TWELFTHS * (onward & ~closing).bit_count() // onward.bit_count()


_SETS: Final = range(1 << STAY)
_TERMS: Final = np.array(
    [
        [[_terms(onward, closing, move) for move in range(len(MOVES))] for closing in _SETS]
        for onward in _SETS
    ],
    np.int8,
)


@rule
def count_choice(state: State, onward: int, closing: int, move: int) -> None:
    """`onward` has a bit for each open direction but the way back, and `closing` for each that closes in."""
    clock, ways, nearer, made = state.clock[0], np.uint8(onward), np.uint8(closing), np.uint8(move)
    clock.passed_up += _TERMS[ways, nearer, made, 0]
    clock.passed_up_by_chance += _TERMS[ways, nearer, made, 1]
