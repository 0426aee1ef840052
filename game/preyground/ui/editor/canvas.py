"""Shows a drawing as the game would, with a grid, the mirror line, tunnels' arrows and faults."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from preyground.match.generated.mazes import wall_colour
from preyground.ui.editor.drawing import PELLET, PLAYER, POWER_PILL, WALL, Brush, Drawing
from preyground.ui.editor.faults import find_fault
from preyground.ui.renderers import sprites
from preyground.ui.renderers.walls import draw_walls
from preyground.ui.theme import Colour, Theme, mix
from preyground.worlds.engine.moves import RIGHT
from preyground.worlds.maze.layout import Point
from preyground.worlds.maze.text import DOOR

CHARACTER_CELLS: Final = 1.35  # wide


class Canvas:
    def __init__(self) -> None:
        self.field = Rect(0, 0, 0, 0)  # where the maze was last drawn
        self._tile = 1  # pixels

    def cell_at(self, at: Vector2) -> Point | None:
        x, y = (at - self.field.topleft) // self._tile
        return (int(x), int(y)) if self.field.collidepoint(at) else None

    def square(self, cell: Point) -> Rect:
        return _square(cell, self._tile).move(self.field.topleft)

    def draw(self, surface: Surface, area: Rect, drawing: Drawing, theme: Theme, is_mirrored: bool) -> None:
        self._tile = max(1, min(area.width // drawing.width, area.height // drawing.height))
        picture = _draw_picture(drawing, self._tile, theme, is_mirrored)
        self.field = picture.get_rect(center=area.center)
        surface.blit(picture, self.field)

    def outline(self, surface: Surface, cells: Iterable[Point], colour: Colour) -> None:
        width = max(2, self._tile // 10)
        for cell in cells:
            pygame.draw.rect(surface, colour, self.square(cell).inflate(width, width), width, 2 * width)


@lru_cache(maxsize=2)
def _draw_picture(drawing: Drawing, tile: int, theme: Theme, is_mirrored: bool) -> Surface:
    colour = wall_colour(drawing.text) if theme.glow else None
    walls = drawing.mask(WALL)
    picture = draw_walls(walls, tile, theme, colour)
    for y, x in np.argwhere(~walls).tolist():
        pygame.draw.rect(picture, mix(theme.background, theme.line, 0.35), _square((x, y), tile), 1)
    for y in range(0, picture.height, tile) if is_mirrored else ():
        dash = (picture.width // 2 - 1, y - tile // 4, 2, tile // 2)
        picture.fill(mix(theme.background, theme.accent, 0.55), dash)
    if fault := find_fault(drawing):
        for cell in fault.cells:
            picture.fill(mix(theme.background, theme.bad, 0.4), _square(cell, tile))
            pygame.draw.rect(picture, theme.bad, _square(cell, tile), max(1, tile // 14))
    for y in np.flatnonzero(~walls[:, 0] & ~walls[:, -1]).tolist():
        _draw_arrow(picture, _square((0, y), tile), 180, theme)
        _draw_arrow(picture, _square((drawing.width - 1, y), tile), 0, theme)
    for x in np.flatnonzero(~walls[0] & ~walls[-1]).tolist():
        _draw_arrow(picture, _square((x, 0), tile), 270, theme)
        _draw_arrow(picture, _square((x, drawing.height - 1), tile), 90, theme)
    for character in (DOOR, PELLET, POWER_PILL, PLAYER):
        for cell in drawing.cells(character):
            _draw_item(picture, _square(cell, tile), character, theme)
    for seat, cell in enumerate(drawing.ghosts()):
        _draw_ghost(picture, _square(cell, tile), seat, theme)
    return picture


def draw_brush(surface: Surface, square: Rect, brush: Brush, theme: Theme) -> None:
    """The brush's icon."""
    if brush is Brush.WALLS:
        pygame.draw.rect(surface, mix(theme.background, theme.wall, 0.3), square, 0, square.width // 4)
        pygame.draw.rect(surface, theme.wall, square, max(1, square.width // 9), square.width // 4)
    elif brush is Brush.ERASER:
        pygame.draw.rect(surface, theme.muted, square, 1)
    elif brush is Brush.TUNNELS:
        _draw_arrow(surface, square.move(-square.width // 3, 0), 180, theme)
        _draw_arrow(surface, square.move(square.width // 3, 0), 0, theme)
    elif brush is Brush.GHOSTS_START:
        _draw_ghost(surface, square, 0, theme)
    else:
        _draw_item(surface, square, brush.character, theme)


def _square(cell: Point, tile: int) -> Rect:
    return Rect(cell[0] * tile, cell[1] * tile, tile, tile)


def _draw_item(surface: Surface, square: Rect, character: str, theme: Theme) -> None:
    if character == DOOR:
        surface.fill(theme.opponent(1), square.inflate(0, -0.8 * square.height))
    elif character == PLAYER:
        player = sprites.muncher(round(CHARACTER_CELLS * square.width), theme.player, RIGHT, 36)
        sprites.stamp(surface, player, square.center)
    else:
        share = 0.7 if character == POWER_PILL else 0.27
        sprites.stamp(surface, sprites.dot(round(share * square.width), theme.pellet), square.center)


def _draw_ghost(surface: Surface, square: Rect, seat: int, theme: Theme) -> None:
    ghost = sprites.ghost(round(CHARACTER_CELLS * square.width), theme.opponent(seat), None, RIGHT, 0)
    sprites.stamp(surface, ghost, square.center)


def _draw_arrow(surface: Surface, square: Rect, degrees: int, theme: Theme) -> None:
    corners = (Vector2(-0.1, -0.3), Vector2(0.25, 0), Vector2(-0.1, 0.3))
    points = [corner.rotate(degrees) * square.width + square.center for corner in corners]
    pygame.draw.lines(surface, theme.accent, False, points, max(2, square.width // 9))
