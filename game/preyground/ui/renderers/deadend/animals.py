"""The Cat's round head, the Dogs' square ones and their paw prints. A head is the shape that collides."""

from enum import Enum, auto
from functools import lru_cache
from math import cos, pi, sin
from typing import Final

import numpy as np
import pygame
from pygame import Surface, Vector2
from pygame.typing import Point

from preyground.ui.renderers.sprites import INK, WHITE, Sketch
from preyground.ui.theme import Colour, mix
from preyground.worlds.engine.moves import DX, DY

HEAD: Final = 0.6  # the head's share of a sprite's width; ears and whiskers take the rest
PINK: Final = (255, 128, 150)
FISH: Final = (140, 220, 255)
SIDES: Final = (-1, 1)

# The right ear of each breed, so that colour is never the only way to tell Dogs apart.
_EARS: Final[tuple[list[Point], ...]] = (
    [(0.36, -0.66), (0.68, -0.64), (0.86, -0.2), (0.84, 0.2), (0.68, 0.28), (0.54, 0.06)],
    [(0.2, -0.58), (0.46, -0.76), (0.78, -0.7), (0.92, -0.34), (0.72, -0.2), (0.52, -0.4)],
    [(0.4, -0.64), (0.7, -0.58), (0.8, 0.0), (0.88, 0.5), (0.72, 0.66), (0.56, 0.5), (0.52, -0.2)],
    [(0.26, -0.56), (0.4, -0.9), (0.62, -0.96), (0.9, -0.62), (0.66, -0.66), (0.6, -0.3)],
)


class Mood(Enum):
    CALM = auto()
    KEEN = auto()  # a Cat with a Dog close by, or that Dog
    GLAD = auto()
    DAZED = auto()


@lru_cache(maxsize=64)
def cat(pixels: int, colour: Colour, heading: int, mood: Mood) -> Surface:
    sketch, look = Sketch(pixels, colour), Vector2(DX[heading], DY[heading]) * 0.07
    stripe = mix(colour, (150, 60, 0), 0.6)
    for side in SIDES:
        sketch.polygon(colour, _mirrored([(0.1, -0.52), (0.56, -0.92), (0.6, -0.14)], side))
        sketch.polygon(PINK, _mirrored([(0.28, -0.52), (0.5, -0.74), (0.52, -0.36)], side))
    sketch.circle(colour, (0, 0), HEAD)
    for x in (-0.15, 0.0, 0.15):
        sketch.polygon(stripe, [(x - 0.05, -0.57), (x + 0.05, -0.57), (x * 0.8, -0.34)])
    for side in SIDES:
        sketch.circle(mix(colour, WHITE, 0.8), look + Vector2(side * 0.11, 0.28), 0.15)
        for tip in (0.06, 0.28, 0.5):
            _stroke(sketch, WHITE, look + Vector2(side * 0.34, 0.2 + tip / 4), (side * 0.92, tip), 0.018)
        _eye(sketch, look + Vector2(side * 0.25, -0.08), look, mood, slit=True)
    sketch.polygon(PINK, [look + corner for corner in ((-0.1, 0.12), (0.1, 0.12), (0, 0.26))])
    return sketch.finish()


@lru_cache(maxsize=256)
def dog(pixels: int, colour: Colour, breed: int, heading: int, mood: Mood) -> Surface:
    sketch, look = Sketch(pixels, colour), Vector2(DX[heading], DY[heading]) * 0.07
    dark, pale = mix(colour, INK, 0.42), mix(colour, WHITE, 0.72)
    sketch.polygon(colour, _rounded_box(Vector2(), HEAD, HEAD, 0.2))
    if breed // len(_EARS) % 2 != breed % 2:
        sketch.circle(dark, look + Vector2(0.24, -0.22), 0.27)
    if mood in (Mood.CALM, Mood.GLAD):
        sketch.polygon(PINK, _rounded_box(look + Vector2(0, 0.6), 0.12, 0.2, 0.11))
    if mood is Mood.KEEN:
        sketch.polygon(INK, _rounded_box(look + Vector2(0, 0.48), 0.3, 0.18, 0.14))
    for side in SIDES:
        sketch.polygon(dark, _mirrored(_EARS[breed % len(_EARS)], side))
        eye = look + Vector2(side * 0.24, -0.2)
        _eye(sketch, eye, look, mood, slit=False)
        if mood is Mood.KEEN:
            _stroke(sketch, INK, eye + Vector2(-side * 0.16, -0.1), eye + Vector2(side * 0.18, -0.26), 0.05)
            fang = _mirrored([(0.08, 0.4), (0.26, 0.4), (0.17, 0.62)], side)
            sketch.polygon(WHITE, [look + corner for corner in fang])
        sketch.circle(pale, look + Vector2(side * 0.16, 0.25), 0.22)
    sketch.polygon(INK, _rounded_box(look * 1.4 + Vector2(0, 0.13), 0.15, 0.11, 0.1))
    return sketch.finish()


@lru_cache(maxsize=512)
def paw(pixels: int, colour: Colour, heading: int, opacity: int) -> Surface:
    sketch, ahead = Sketch(pixels, colour), Vector2(DX[heading], DY[heading])
    sketch.circle(colour, ahead * -0.3, 0.48)
    for degrees in (-52, 0, 52):
        sketch.circle(colour, ahead.rotate(degrees) * 0.66, 0.25)
    sprite = sketch.finish()
    sprite.fill((*WHITE, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    return sprite


@lru_cache(maxsize=8)
def fish(pixels: int) -> Surface:
    sketch = Sketch(pixels, FISH)
    sketch.polygon(FISH, [(0.65 * cos(pi * n / 9) - 0.25, 0.4 * sin(pi * n / 9)) for n in range(18)])
    sketch.polygon(FISH, [(0.2, 0), (0.92, -0.45), (0.76, 0), (0.92, 0.45)])
    sketch.circle(INK, (-0.58, -0.08), 0.09)
    return sketch.finish()


def _eye(sketch: Sketch, at: Vector2, look: Vector2, mood: Mood, slit: bool) -> None:
    if mood is Mood.DAZED:
        for side in SIDES:
            _stroke(sketch, INK, at - Vector2(side * 0.12, 0.12), at + Vector2(side * 0.12, 0.12), 0.04)
    elif mood is Mood.GLAD:
        for side in SIDES:
            _stroke(sketch, INK, at + Vector2(0, -0.07), at + Vector2(side * 0.13, 0.07), 0.04)
    else:
        is_wide = slit and mood is Mood.KEEN
        sketch.circle(WHITE, at, 0.21 if is_wide else 0.17)
        half_width = 0.06 if slit and not is_wide else 0.1
        sketch.polygon(INK, _rounded_box(at + look * 0.8, half_width, 0.13 if slit else 0.1, half_width))


def _mirrored(outline: list[Point], side: int) -> list[Point]:
    return [(side * point[0], point[1]) for point in outline]


def _stroke(sketch: Sketch, colour: Colour, start: Point, end: Point, half_width: float) -> None:
    aside = (Vector2(end) - start).normalize().rotate(90) * half_width
    sketch.polygon(colour, [aside + start, aside + end, -aside + end, -aside + start])


def _rounded_box(centre: Vector2, half_width: float, half_height: float, radius: float) -> list[Point]:
    outline: list[Point] = []
    for quarter, (across, along) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        x, y = centre + Vector2(across * (half_width - radius), along * (half_height - radius))
        angles = np.linspace(quarter * pi / 2, (quarter + 1) * pi / 2, 6)
        outline += [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]
    return outline
