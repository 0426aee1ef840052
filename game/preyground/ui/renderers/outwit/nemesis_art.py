"""How a nemesis is told from the rest: it wears a crown."""

from functools import lru_cache
from typing import Final

import pygame
from pygame import Surface, Vector2

from preyground.ui.audio.tunes import Note, melody
from preyground.ui.renderers import sprites
from preyground.ui.renderers.sprites import INK, WHITE, Sketch

GOLD: Final = (255, 196, 84)
CROWN: Final = ((-0.62, 0.5), (-0.84, -0.42), (-0.36, 0), (0, -0.66), (0.36, 0), (0.84, -0.42), (0.62, 0.5))
TRIUMPH: Final = (
    *melody(523, 659, 784, 1047, seconds=0.08),
    Note(0, 0.05),
    *melody(784, 1047, 1319, 1568, seconds=0.12),
)


@lru_cache(maxsize=16)
def crown(pixels: int) -> Surface:
    sketch = Sketch(pixels, INK)
    sketch.polygon(INK, [(1.18 * x, 1.24 * y) for x, y in CROWN])
    sketch.polygon(GOLD, CROWN)
    for tip in CROWN[1::2]:
        sketch.circle(WHITE, tip, 0.14)
    return pygame.transform.rotozoom(sketch.finish(), 16, 1)


def put_crown_on(surface: Surface, centre: tuple[float, float] | Vector2, body_pixels: float) -> None:
    """It sits askew, so that a trait on top of the head still shows."""
    sprites.stamp(
        surface, crown(round(0.68 * body_pixels)), Vector2(centre) + Vector2(-0.17, -0.52) * body_pixels
    )
