"""The arcade's figures.

Lengths are in 1/80 px. Full speed is 1.25 px a frame, so a speed in percent is also the length covered in
a frame, and all movement is exact in integers.
"""

from typing import Final

import numpy as np

from preyground.worlds.maze.gliding import TILE

FRAMES_A_SECOND: Final = 60
PIXEL: Final = TILE // 8

EYES_SPEED: Final = 2 * PIXEL
FRUIT_SPEED: Final = PIXEL // 2
HOUSE_SPEED: Final = PIXEL // 2
RED_SPURT: Final = 5  # added to its speed when few pills are left, and again at half as many
LAST_LEVEL_OF_SLOW_TUNNELS: Final = 3

LIVES: Final = 3
EXTRA_LIFE_SCORE: Final = 10_000
PILL_POINTS, POWER_PILL_POINTS = 10, 50
PILL_HALT_FRAMES, POWER_PILL_HALT_FRAMES = 1, 3
GHOST_POINTS: Final = (200, 400, 800, 1600)
FRUIT_POINTS: Final = (100, 200, 500, 700, 1000, 2000, 5000)
FRUIT_AFTER_PILLS: Final = (64, 176)

RED, PINK, CYAN, ORANGE = range(4)
PERSONALITIES: Final = 4
SECOND_REVERSAL_FRAMES: Final = 20 * FRAMES_A_SECOND  # after the scatter ends
IDLE_RELEASE_FRAMES: Final = 4 * FRAMES_A_SECOND
# For each personality, on level 1, on level 2 and later: further pills since the last ghost was let out.
RELEASE_PILLS: Final = np.array([(0, 0, 30, 60), (0, 0, 0, 50), (0, 0, 0, 0)])
RELEASE_PILLS_AFTER_DEATH: Final = (0, 7, 17, 32)  # since the life began

# Ours, so that every game ends.
LAST_LEVEL: Final = 99
HUNGER_FRAMES: Final = 60 * FRAMES_A_SECOND  # without a pill
HUNGER_FRAMES_A_CELL: Final = 10  # in a maze so large that this is more

PACE: Final = np.dtype(
    [
        ("player", "i8"),
        ("player_in_fright", "i8"),
        ("ghost", "i8"),
        ("frightened", "i8"),
        ("tunnel", "i8"),  # 0 if tunnels do not slow ghosts
        ("fright_frames", "i8"),
        ("spurt_pills", "i8"),
        ("scatter_frames", "i8"),
        ("maze", "i8"),
    ],
    align=True,
)

_SPEEDS_FROM_LEVEL: Final = {
    21: (90, 90, 95, 95),
    5: (100, 100, 95, 60),
    2: (90, 95, 85, 55),
    1: (80, 90, 75, 50),
}
_FRIGHT_SECONDS: Final = (6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0)
_SPURT_PILLS: Final = (20, 30, 40, 40, 40, 50, 50, 50, 60, 60, 60, 80, 80, 80, 100, 100, 100, 100, 120)


def pace(level: int) -> tuple[int, ...]:
    """The fields of a level's PACE record."""
    speeds = next(speeds for first, speeds in _SPEEDS_FROM_LEVEL.items() if level >= first)
    tunnel = 0 if level > LAST_LEVEL_OF_SLOW_TUNNELS else 40 if level == 1 else 45
    column = min(level, len(_FRIGHT_SECONDS)) - 1
    fright, scatter = _FRIGHT_SECONDS[column], 7 if level < 5 else 5
    maze = 0 if level < 3 else 1 if level < 6 else 2 + (level - 6) // 4 % 2
    return *speeds, tunnel, fright * FRAMES_A_SECOND, _SPURT_PILLS[column], scatter * FRAMES_A_SECOND, maze
