"""Pursuit: how much more often than by chance the opponents close in on the player. See docs/interest.md.

It reads only their moves, so it is the same for a brain, a plug-in and a recording. A choice's *tally* holds
both of its counts in one integer, so that a whole team's can be summed and then stored at once.
"""

from typing import Final

import numpy as np

from preyground.worlds.engine.moves import MOVES, STAY
from preyground.worlds.engine.state import TWELFTHS, State
from preyground.worlds.jit.compiling import Index, rule, signed, unsigned

PURSUIT_CELLS: Final = 8  # only the choices of an opponent this near the player count
_LOW_BITS: Final = 16  # of a tally, which count by chance; those above count what was passed up


def _tally(onward: int, closing: int, move: int) -> int:
    """Whether a choice passes up closing in, and the chance in TWELFTHS that a random one would."""
    away = onward & ~closing
    if not onward >> move & 1 or away in (0, onward):
        return 0
    return (away >> move & 1) << _LOW_BITS | TWELFTHS * away.bit_count() // onward.bit_count()


_SETS: Final = range(1 << STAY)
_TALLIES: Final = np.array(
    [
        [[_tally(onward, closing, move) for closing in _SETS] for onward in _SETS]
        for move in range(len(MOVES))
    ],
    np.uint32,
)


@rule
def tally_choice(onward: Index, closing: Index, move: Index) -> int:
    """`onward` has a bit for each open direction but the way back, and `closing` for each that closes in."""
    return signed(_TALLIES[unsigned(move), unsigned(onward), unsigned(closing)])


@rule
def count_choices(state: State, tally: int) -> None:
    clock = state.clock[0]
    clock.passed_up += tally >> _LOW_BITS
    clock.passed_up_by_chance += tally & (1 << _LOW_BITS) - 1
