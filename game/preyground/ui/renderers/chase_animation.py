"""A chase along one corridor, to decorate the screens that have no game."""

from typing import Final

from pygame import Rect, Surface

from preyground.ui.renderers import sprites
from preyground.ui.theme import Theme
from preyground.worlds.engine.moves import RIGHT

CELL_UNITS: Final = 32
CELLS_A_SECOND: Final = 6
GHOSTS_BEHIND: Final = (3.2, 4.8, 6.4, 8.0)  # cells


def draw_chase(surface: Surface, strip: Rect, seconds: float, theme: Theme, unit: float) -> None:
    """Draws a chase across the whole surface, at the height of `strip`."""
    cell, y = CELL_UNITS * unit, strip.centery
    cells = int(surface.width / cell) + 1
    lead = (seconds * CELLS_A_SECOND + cells / 2 + 4) % (cells + GHOSTS_BEHIND[-1] + 2) - 1
    for side in (-1, 1):
        surface.fill(theme.wall, (0, y + side * 0.9 * cell, surface.width, max(1, 2 * unit)))
    for pellet in range(cells):
        if pellet > lead or pellet < lead - GHOSTS_BEHIND[-1] - 1:
            sprites.stamp(surface, sprites.dot(round(cell / 4), theme.pellet), (pellet * cell, y))
    pixels, frame = round(1.4 * cell), int(seconds * 10) % sprites.GHOST_FRAMES
    sprites.stamp(
        surface, sprites.muncher(pixels, theme.player, RIGHT, sprites.chewing(lead / 2)), (lead * cell, y)
    )
    for index, behind in enumerate(GHOSTS_BEHIND):
        ghost = sprites.ghost(pixels, theme.opponent(index), index, RIGHT, frame)
        sprites.stamp(surface, ghost, ((lead - behind) * cell, y))
