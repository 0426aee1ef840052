"""A line chart with an optional band around the line."""

from collections.abc import Sequence
from itertools import pairwise
from math import floor, log10

import numpy as np
import pygame
from pygame import Rect, Surface

from preyground.ui.layout import SMALL_TEXT, cut_left
from preyground.ui.renderers import sprites
from preyground.ui.text import Style, write
from preyground.ui.theme import Colour, Theme, mix

MOST_POINTS = 120
ROUND_FIGURES = (1, 1.6, 2, 3, 4, 5, 6, 8, 10)


def round_up(value: float) -> float:
    """Rounds up to a value that suits the top of an axis."""
    power = 10.0 ** floor(log10(value))
    return power * next(figure for figure in ROUND_FIGURES if figure >= round(value / power, 6))


def draw_chart(
    surface: Surface,
    area: Rect,
    rows: Sequence[Sequence[float]],
    marks: dict[float, str],
    theme: Theme,
    unit: float,
    colour: Colour | None = None,
    events: Sequence[tuple[float, Colour]] = (),
) -> None:
    """`rows` are (x, y) or (x, y, low, high). `marks` are the y-axis ticks, and set its range.

    Each of the `events` is an upright line at its x.
    """
    style, colour = Style(SMALL_TEXT * unit, theme.muted), colour or theme.accent
    plot = area.inflate(0, -style.line_height)
    cut_left(plot, (max(map(len, marks.values())) + 1) * style.letter_width)
    heights = (min(marks), max(marks)), (plot.bottom, plot.top)
    for value, label in marks.items():
        y = round(np.interp(value, *heights))
        surface.fill(theme.line, (plot.left, y, plot.width, max(1, round(unit))))
        write(surface, label, style, (plot.left - 6 * unit, y), "midright")
    if len(rows) < 2:
        return
    chosen = np.linspace(0, len(rows) - 1, min(len(rows), MOST_POINTS)).round().astype(int)
    table = np.array([rows[index] for index in chosen])
    xs = np.interp(table[:, 0], table[[0, -1], 0], (plot.left, plot.right - 4 * unit)).tolist()
    series = np.asarray(np.interp(table.T[1:], *heights)).tolist()
    line, *band = (list(zip(xs, ys, strict=True)) for ys in series)
    if band:
        pygame.draw.polygon(surface, mix(theme.panel, colour, 0.28), band[0] + band[1][::-1])
    for when, own_colour in events:
        x = float(np.interp(when, table[[0, -1], 0], (xs[0], xs[-1])))
        surface.fill(own_colour, (x - unit / 2, plot.top, max(1, round(unit)), plot.height))
        sprites.stamp(surface, sprites.dot(round(8 * unit), own_colour), (x, plot.top))
    for start, end in pairwise(line):
        pygame.draw.line(surface, colour, start, end, max(2, round(2 * unit)))
    sprites.stamp(surface, sprites.dot(round(8 * unit), theme.text), line[-1])
