"""Small, short-lived things on the field: bursts of sparks, timers and labels."""

from functools import lru_cache
from math import tau
from typing import Final, NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from preyground.ui.renderers.base import Point
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import Colour, Theme

BURST_SECONDS: Final = 0.5
LABEL_SECONDS: Final = 1.3
SPARKS: Final = 12
ICE: Final = (200, 238, 255)


class Burst(NamedTuple):
    place: Point
    colour: Colour
    began: float  # seconds
    reach: float = 1.6  # in widths of a body


class Label(NamedTuple):
    words: str
    colour: Colour
    place: Point  # of its middle
    began: float


def draw_burst(surface: Surface, at: Vector2, burst: Burst, now: float, body_pixels: int) -> None:
    left = 1 - (now - burst.began) / BURST_SECONDS
    if 0 < left <= 1:
        for spark in range(SPARKS):
            reach = burst.reach * body_pixels * (1.25 - left**2) * (0.6 if spark % 2 else 0.85)
            spot = at + Vector2(reach, 0).rotate(360 * spark / SPARKS)
            pygame.draw.circle(surface, burst.colour, spot, max(1, 0.11 * body_pixels * left))


def draw_timer(
    surface: Surface, at: Vector2, radius: float, share: float, colour: Colour, width: int
) -> None:
    """An arc that runs down like a clock's hand."""
    points = [at + Vector2(0, -radius).rotate_rad(-tau * share * step / 24) for step in range(25)]
    pygame.draw.lines(surface, colour, False, points, width)


@lru_cache(maxsize=32)
def label_plate(words: str, colour: Colour, size: int, theme: Theme) -> Surface:
    style = Style(size, colour, Face.BOLD)
    plate = Surface((style.letter_width * (len(words) + 1), 1.4 * size), pygame.SRCALPHA)
    area = Rect((0, 0), plate.size)
    pygame.draw.rect(plate, (*theme.background, 225), area, border_radius=size // 2)
    write(plate, words, style, area.center, "center")
    return plate


@lru_cache(maxsize=512)
def faded(sprite: Surface, opacity: int) -> Surface:
    """For a sprite that is itself cached."""
    copy = sprite.copy()
    copy.fill((255, 255, 255, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    return copy
