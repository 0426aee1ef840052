"""How a player moves within a tile, in a maze that is played a frame at a time."""

from typing import Any, Final

from preyground.worlds.engine.move_tables import X_STEP, Y_STEP
from preyground.worlds.jit.compiling import rule

TILE: Final = 640  # in the units of an offset or a speed
HALF_TILE: Final = TILE // 2
STANDING_FRAMES: Final = 8  # make a step


@rule
def glide(prey: Any, move: int, is_open: int, speed: int) -> bool:
    """Moves the player within the tile, and tells whether they left it. A wall stops them at the centre.

    They may turn anywhere in a tile, and close on the new corridor's middle at full speed as they go along
    it. That diagonal is what cuts a corner, by up to half a tile.
    """
    across, down = X_STEP[move], Y_STEP[move]
    along = prey.dx * across + prey.dy * down + speed
    aside = prey.dx * abs(down) + prey.dy * abs(across)
    aside -= max(-speed, min(aside, speed))
    if is_open:
        prey.heading = move
    else:
        along = min(along, 0)
    leaves = bool(along >= HALF_TILE)
    along -= TILE * leaves
    prey.dx, prey.dy = along * across + aside * abs(down), along * down + aside * abs(across)
    return leaves
