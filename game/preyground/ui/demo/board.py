"""The frame around a scene, to be read from the back row: nothing is under 20 units high."""

from collections.abc import Sequence
from typing import Final

from pygame import Rect, Surface

from preyground.ui.demo.tour import CAPTION_LETTERS
from preyground.ui.layout import cut_bottom, cut_left, cut_right, cut_top, draw_bar, draw_panel, unit_of
from preyground.ui.text import Face, Style, missing_letters, write, write_wrapped
from preyground.ui.theme import Colour, Theme

TEXT_UNITS: Final = 20
CAPTION_UNITS: Final = 34
FIGURE_UNITS: Final = 76
GAP_UNITS: Final = 16
LEAST_PIXELS: Final = 4


class Board:
    """After `draw_frame`, `room` is what is left for the scene."""

    def __init__(self, surface: Surface, theme: Theme) -> None:
        self.surface, self.theme, self.unit = surface, theme, unit_of(surface)
        self.small = Style(TEXT_UNITS * self.unit, theme.muted)
        self.room = surface.get_rect().inflate(-2 * GAP_UNITS * self.unit, -GAP_UNITS * self.unit)

    def bold(self, units: float, colour: Colour | None = None) -> Style:
        return Style(units * self.unit, colour or self.theme.text, Face.BOLD)

    def draw_frame(self, title: str, hint: str, caption: str, progress: Sequence[float]) -> None:
        """`progress` gives, for each scene or round, the fraction of it that has been shown."""
        surface, theme, unit, room = self.surface, self.theme, self.unit, self.room
        head, bars = cut_top(room, 44 * unit), cut_bottom(room, 6 * unit)
        if hint:
            taken = write(surface, hint, self.small, head.midright, "midright")
            cut_right(head, taken.width + GAP_UNITS * unit)
        self._write_title(title, head)
        for share, bar in zip(progress, columns(bars, len(progress)), strict=True):
            draw_bar(surface, bar.inflate(-6 * unit, 0), share, theme.muted, theme)
        size = self.bold(CAPTION_UNITS).shrunk_to_fit(CAPTION_LETTERS, room.width).size
        self.write_line(caption, cut_bottom(room, 70 * unit), size / unit)

    def write_line(
        self, words: str, row: Rect, units: float, colour: Colour | None = None, anchor: str = "center"
    ) -> Rect:
        """In bold, and smaller than `units` if the row is too narrow."""
        style = self.bold(units, colour)
        while style.columns(row.width) < len(words) and style.size > LEAST_PIXELS:
            style = style._replace(size=style.size - 1)
        return write(self.surface, words, style, getattr(row, anchor), anchor)

    def _write_title(self, title: str, row: Rect) -> None:
        """The arcade font is wide, and has few letters and sizes, so some titles need the other."""
        style, capitals = Style(24 * self.unit, self.theme.player, Face.ARCADE), title.upper()
        if len(capitals) <= style.columns(row.width) and not missing_letters(capitals, style.face):
            write(self.surface, capitals, style, row.midleft, "midleft")
        else:
            self.write_line(title, row, 32, style.colour, "midleft")

    def draw_figure(
        self, cell: Rect, label: str, words: str, colour: Colour, units: float = FIGURE_UNITS
    ) -> None:
        taken = write(self.surface, label, self.small, cell.midtop, "midtop")
        style = self.bold(units, colour).shrunk_to_fit(len(words) + 0.5, cell.width)
        write(self.surface, words, style, (cell.centerx, taken.bottom + 0.55 * units * self.unit), "center")

    def draw_box(self, cell: Rect, heading: str = "", edge: Colour | None = None) -> Rect:
        """Draws a panel, and returns the room inside it."""
        draw_panel(self.surface, cell, self.theme, self.unit, edge)
        room = cell.inflate(-32 * self.unit, -24 * self.unit)
        if heading:
            write(self.surface, heading, self.small, cut_top(room, 32 * self.unit).topleft)
        return room

    def write_paragraph(self, words: str, room: Rect, units: float, colour: Colour | None = None) -> None:
        """Takes the lines that it fills off the top of `room`."""
        bottom = write_wrapped(self.surface, words, self.bold(units, colour), room)
        cut_top(room, bottom - room.top + 10 * self.unit)


def columns(strip: Rect, count: int) -> list[Rect]:
    rest = strip.copy()
    return [cut_left(rest, rest.width / left) for left in range(count, 0, -1)]
