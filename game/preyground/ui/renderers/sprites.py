"""The characters, drawn large and scaled down for smooth edges. Each is cached by its arguments."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, pi, radians, sin
from typing import Final

import numpy as np
import pygame
from pygame import Surface, Vector2
from pygame.typing import ColorLike, Point

from preyground.ui.theme import Colour
from preyground.worlds.engine.moves import DOWN, DX, DY, LEFT, UP

OVERSAMPLING: Final = 3
GHOST_FRAMES: Final = 4
WHITE: Final = (255, 255, 255)
INK: Final = (16, 18, 52)

# What each ghost wears on its head, so that colour is never the only way to tell them apart.
_CRESTS: Final[tuple[list[list[Point]], ...]] = (
    [[(side * 0.72, -0.2), (side * 0.86, -0.98), (side * 0.2, -0.6)] for side in (-1, 1)],
    [[(-0.62, -0.36), (0.0, -0.84), (0.5, -1.0), (0.4, -0.76), (0.62, -0.36)]],
    [[(-0.74, 0.1), (-0.74, -0.6), (-0.6, -0.74), (0.6, -0.74), (0.74, -0.6), (0.74, 0.1)]],
    [[(x - 0.24, -0.45), (x * 1.35, -1.0 + abs(x) * 0.25), (x + 0.24, -0.45)] for x in (-0.4, 0.0, 0.4)],
    [[(-0.07, -0.6), (-0.07, -0.82), (-0.4, -0.82), (0.0, -1.0), (0.4, -0.82), (0.07, -0.82), (0.07, -0.6)]],
    [[(side * 0.6, -0.4), (side * 1.0, -0.5), (side * 0.7, 0.2)] for side in (-1, 1)],
)


class Sketch:
    """A square to draw a sprite on, from (-1, -1) at its top left to (1, 1)."""

    def __init__(self, pixels: int, edge: Colour) -> None:
        """`edge` is the colour that its smoothed outline fades from."""
        self._pixels = max(2, pixels)
        self._half = self._pixels * OVERSAMPLING / 2
        self._surface = Surface((2 * self._half, 2 * self._half), pygame.SRCALPHA)
        self.clear = (*edge, 0)  # as a colour, it erases
        self._surface.fill(self.clear)

    def circle(self, colour: ColorLike, centre: Point, radius: float) -> None:
        pygame.draw.circle(self._surface, colour, self._at(centre), radius * self._half)

    def polygon(self, colour: ColorLike, points: Iterable[Point]) -> None:
        pygame.draw.polygon(self._surface, colour, [self._at(point) for point in points])

    def finish(self) -> Surface:
        return pygame.transform.smoothscale(self._surface, (self._pixels, self._pixels))

    def _at(self, point: Point) -> Vector2:
        return (Vector2(point) + Vector2(1, 1)) * self._half


def stamp(surface: Surface, sprite: Surface, centre: Point) -> None:
    surface.blit(sprite, (round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)))


@lru_cache(maxsize=512)
def ghost(
    pixels: int, colour: Colour | None, shape: int | None, heading: int, frame: int, frightened: bool = False
) -> Surface:
    """With no colour it is a pair of eyes. `shape` is its place in the team, or None for no crest."""
    sketch = Sketch(pixels, colour or WHITE)
    if colour:
        dome: list[Point] = [(0.74 * cos(a), 0.02 - 0.74 * sin(a)) for a in np.linspace(0, pi, 24)]
        ripple = 2 * pi * frame / GHOST_FRAMES
        hem = [(x, 0.76 + 0.11 * sin(x * 12.7 + ripple)) for x in np.linspace(-0.74, 0.74, 36)]
        crest = [] if shape is None else _CRESTS[shape % len(_CRESTS)]
        for outline in ([*dome, *hem], *crest):
            sketch.polygon(colour, outline)
    look = Vector2(DX[heading], DY[heading])
    for side in (-1, 1):
        eye = Vector2(side * 0.3, -0.06)
        if frightened:
            sketch.circle(INK if colour and sum(colour) > 500 else WHITE, eye, 0.13)
        else:
            sketch.circle(WHITE, eye + look * 0.08, 0.25)
            sketch.circle(INK, eye + look * 0.19, 0.135)
    if frightened:
        sketch.circle(INK if colour and sum(colour) > 500 else WHITE, (0, 0.36), 0.17)
    return sketch.finish()


@lru_cache(maxsize=256)
def muncher(pixels: int, colour: Colour, heading: int, gape: int, bow: Colour | None = None) -> Surface:
    """The player. Its mouth opens `gape` degrees to each side: 0 is shut, and by 180 nothing is left."""
    sketch = Sketch(pixels, colour)

    def turned(x: float, y: float) -> Point:
        return {LEFT: (-x, y), UP: (y, -x), DOWN: (y, x)}.get(heading, (x, y))

    rim = np.linspace(radians(gape), radians(360 - gape), 48)
    hinge = turned(-0.2 * max(0, 1 - gape / 90), 0)
    if gape < 180:
        sketch.polygon(colour, [hinge, *(turned(0.82 * cos(a), 0.82 * sin(a)) for a in rim)])
    if gape < 70:
        sketch.circle(INK, turned(-0.02, -0.46), 0.115)
    if bow and gape < 120:
        sketch.polygon(bow, [turned(-0.55, -0.58), turned(-0.48, -1.0), turned(-0.08, -0.72)])
        sketch.polygon(bow, [turned(-0.55, -0.58), turned(-1.0, -0.5), turned(-0.7, -0.1)])
        sketch.circle(bow, turned(-0.55, -0.58), 0.14)
    return sketch.finish()


def chewing(bites: float) -> int:
    """The gape after this many bites, in few enough sizes to cache."""
    return 4 + 8 * round(5 * abs(sin(pi * bites)))


@lru_cache(maxsize=128)
def dot(pixels: int, colour: Colour) -> Surface:
    sketch = Sketch(pixels, colour)
    sketch.circle(colour, (0, 0), 1)
    return sketch.finish()


@lru_cache(maxsize=64)
def ring(pixels: int, colour: Colour, width: int) -> Surface:
    sprite = Surface((pixels + 2, pixels + 2), pygame.SRCALPHA)
    sprite.fill((*colour, 0))
    pygame.draw.aacircle(sprite, colour, sprite.get_rect().center, pixels / 2, width)
    return sprite


@lru_cache(maxsize=64)
def halo(pixels: int, colour: Colour, strength: float) -> Surface:
    """Soft light to put under a character. Pass the theme's `glow` as `strength`."""
    offsets = np.linspace(-1, 1, max(2, pixels))
    light = np.clip(1 - np.hypot(offsets[:, None], offsets), 0, 1) ** 2
    sprite = Surface(light.shape, pygame.SRCALPHA)
    sprite.fill(colour)
    pygame.surfarray.pixels_alpha(sprite)[:] = np.minimum(light * 150 * strength, 255)
    return sprite
