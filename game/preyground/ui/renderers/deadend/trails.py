"""Paw prints, left at even strides and fading with time."""

from collections import deque
from collections.abc import Iterator
from typing import Final, NamedTuple

from pygame import Vector2

from preyground.ui.renderers.base import Point
from preyground.worlds.engine.moves import DOWN, LEFT, RIGHT, UP

STRIDE: Final = 11.0  # pixels of the field, as is the next
HALF_GAUGE: Final = 3.2
FADE_SECONDS: Final = 2.0


class Print(NamedTuple):
    at: Point
    heading: int
    seconds: float  # into the round


class Trail:
    def __init__(self) -> None:
        self.walked = 0.0
        self._prints: deque[Print] = deque(maxlen=32)

    def walk(self, start: Point, end: Point, start_seconds: float, end_seconds: float) -> None:
        way = Vector2(end) - start
        length = way.length()
        heading = (RIGHT if way.x > 0 else LEFT) if way.x else (DOWN if way.y > 0 else UP)
        for number in range(int(self.walked / STRIDE) + 1, int((self.walked + length) / STRIDE) + 1):
            share = (number * STRIDE - self.walked) / length
            aside = way.rotate(90 if number % 2 else -90) * (HALF_GAUGE / length)
            x, y = way * share + aside + start
            self._prints.append(Print((x, y), heading, start_seconds + share * (end_seconds - start_seconds)))
        self.walked += length

    def visible(self, seconds: float) -> Iterator[tuple[Print, float]]:
        """Each print with its freshness, from 1 down to 0."""
        for paw in self._prints:
            if 0 <= (age := seconds - paw.seconds) < FADE_SECONDS:
                yield paw, 1 - age / FADE_SECONDS
