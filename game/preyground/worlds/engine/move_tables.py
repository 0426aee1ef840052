"""Facts about moves as arrays, for kernels: they index an array at once, but a tuple by branching."""

from typing import Final

import numpy as np

from preyground.worlds.engine.moves import DOWN, DX, DY, LEFT, OPPOSITE, RIGHT, STAY, UP

BEHIND: Final = np.array(OPPOSITE)
ONWARD: Final = (
    ~(1 << BEHIND) & (1 << STAY) - 1
)  # for each heading, a bit for each direction but the way back
RIGHT_OF: Final = np.array([RIGHT, LEFT, UP, DOWN, STAY])
X_STEP, Y_STEP = np.array(DX), np.array(DY)
# For each set of directions as a bit mask, its one member, or else STAY.
ONLY_MOVE: Final = np.array([mask.bit_length() - 1 if mask.bit_count() == 1 else STAY for mask in range(16)])
MOVE_LANES: Final = 8  # the length of a vector with a number for each move; the last three are unused
