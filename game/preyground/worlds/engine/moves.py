"""The five moves. Kernels take plain integers: an enum in a tuple would be typed afresh at every call."""

from typing import Final

UP, DOWN, LEFT, RIGHT, STAY = range(5)
MOVES: Final = ("up", "down", "left", "right", "stay")
DX: Final = (0, 0, -1, 1, 0)
DY: Final = (-1, 1, 0, 0, 0)
OPPOSITE: Final = (DOWN, UP, RIGHT, LEFT, STAY)
# The names of each set of moves, by its bit mask.
MOVE_NAMES: Final = tuple(
    tuple(name for move, name in enumerate(MOVES) if mask >> move & 1) for mask in range(1 << len(MOVES))
)
