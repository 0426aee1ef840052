"""Draws a rank: its badge, its name, and the way to the next."""

from functools import lru_cache
from math import cos, pi, sin
from typing import Final

from pygame import Rect, Surface

from preyground.learning.director import RANKS
from preyground.match.modes.result import Rank
from preyground.ui.layout import SMALL_TEXT, cut_left, cut_top, draw_bar
from preyground.ui.renderers import sprites
from preyground.ui.text import Face, Style, write, write_wrapped
from preyground.ui.theme import Colour, Theme, mix

# A rank's badge has the colour at its share of the way up the ladder.
RANK_COLOURS: Final = ((236, 156, 96), (96, 240, 160), (64, 226, 255), (184, 142, 255), (255, 216, 48))


def rank_colour(number: int, ranks: int) -> Colour:
    return RANK_COLOURS[min(number * len(RANK_COLOURS) // max(ranks, 1), len(RANK_COLOURS) - 1)]


@lru_cache(maxsize=64)
def rank_badge(pixels: int, colour: Colour, ground: Colour) -> Surface:
    """A shield with a star."""
    sketch = sprites.Sketch(pixels, colour)
    shield = [(-0.8, -0.75), (0.0, -0.98), (0.8, -0.75), (0.8, 0.3), (0.0, 0.98), (-0.8, 0.3)]
    sketch.polygon(colour, [*shield])
    sketch.polygon(mix(ground, colour, 0.2), [(0.8 * x, 0.8 * y) for x, y in shield])
    reaches = [0.48, 0.2] * 5
    sketch.polygon(
        colour, [(r * sin(n * pi / 5), -0.04 - r * cos(n * pi / 5)) for n, r in enumerate(reaches)]
    )
    return sketch.finish()


def draw_rank(surface: Surface, room: Rect, rank: Rank, theme: Theme, unit: float) -> None:
    """A badge, the rank's name, and a meter of the way to the next. It needs 90 units of height."""
    colour, row = rank_colour(rank.number, len(RANKS)), cut_top(room, 40 * unit)
    sprites.stamp(surface, rank_badge(round(34 * unit), colour, theme.panel), cut_left(row, 34 * unit).center)
    write(
        surface, rank.name, Style(20 * unit, colour, Face.BOLD), (row.left + 8 * unit, row.centery), "midleft"
    )
    cut_top(room, 4 * unit)
    draw_bar(surface, cut_top(room, 8 * unit), rank.progress, colour, theme)
    cut_top(room, 6 * unit)
    goal = f"{rank.next_name} at {rank.next_points:,}" if rank.next_points else f"Next: {rank.next_name}"
    write_wrapped(
        surface, goal if rank.next_name else "The top rank", Style(SMALL_TEXT * unit, theme.muted), room
    )
