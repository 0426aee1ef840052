"""Pieces that several screens draw: the backdrop, titled panels, bullets and tabs."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Final

import pygame
from pygame import Rect, Surface, Vector2

from preyground.ui.layout import SMALL_TEXT, cut_left, cut_top, draw_panel, unit_of
from preyground.ui.renderers import sprites
from preyground.ui.text import Face, Style, write, write_wrapped
from preyground.ui.theme import Theme, mix

BACKDROP_GRID_UNITS: Final = 40


def draw_backdrop(surface: Surface, theme: Theme) -> None:
    """A faint field of pellets that brightens towards the top. High contrast goes without."""
    if theme.glow:
        surface.blit(_backdrop(surface.size, theme))


@lru_cache(maxsize=1)
def _backdrop(size: tuple[int, int], theme: Theme) -> Surface:
    image = Surface(size)
    unit, (width, height) = unit_of(image), size
    shades = [
        mix(theme.background, theme.wall, round(0.13 * (1 - y / height) ** 2, 3)) for y in range(height)
    ]
    for y, shade in enumerate(shades):
        image.fill(shade, (0, y, width, 1))
    gap, side = max(4, round(BACKDROP_GRID_UNITS * unit)), max(1, round(2 * unit))
    for y in range(gap // 2, height, gap):
        for x in range(width // 2 % gap, width, gap):
            image.fill(mix(shades[y], theme.wall, 0.16), (x, y, side, side))
    return image


def draw_titled_panel(surface: Surface, area: Rect, title: str, theme: Theme, unit: float) -> Rect:
    """Returns the room inside the panel, under its title."""
    draw_panel(surface, area, theme, unit)
    room = area.inflate(-40 * unit, -36 * unit)
    strip = cut_top(room, 32 * unit)
    write(
        surface, title.upper(), Style(16 * unit, theme.accent, Face.ARCADE), strip.topleft, width=strip.width
    )
    return room


def write_bullets(
    surface: Surface, lines: Iterable[str], style: Style, room: Rect, theme: Theme, gap: float
) -> None:
    """Writes as many of the lines as fit, each after a pellet, and takes their height off `room`."""
    for line in lines:
        if room.height < style.line_height:
            return
        words = room.copy()
        margin = cut_left(words, 1.3 * style.size)
        pellet = sprites.dot(round(0.45 * style.size), theme.player)
        sprites.stamp(surface, pellet, (margin.left + 0.3 * style.size, margin.top + 0.66 * style.size))
        cut_top(room, write_wrapped(surface, line, style, words) - room.top + gap)


class Tabs:
    """A row of tabs, of which one is chosen. `titles` maps each tab's name to its words."""

    def __init__(self, titles: Mapping[str, str], chosen: str = "") -> None:
        self._titles = titles
        self.chosen = chosen if chosen in titles else next(iter(titles))
        self._areas: dict[str, Rect] = {}

    def turn(self, by: int) -> None:
        names = list(self._titles)
        self.chosen = names[(names.index(self.chosen) + by) % len(names)]

    def click(self, at: Vector2) -> bool:
        """Tells whether the click was on a tab."""
        hit = next((name for name, area in self._areas.items() if area.collidepoint(at)), None)
        self.chosen = hit or self.chosen
        return hit is not None

    def draw(self, surface: Surface, strip: Rect, theme: Theme, unit: float, arrows: str = "◀▶") -> None:
        width = round(min(180 * unit, (strip.width - 80 * unit) / len(self._titles)))
        row = Rect(0, 0, width * len(self._titles), 36 * unit).move_to(midtop=strip.midtop)
        for arrow, x in zip(arrows, (row.left - 20 * unit, row.right + 20 * unit), strict=True):
            write(surface, arrow, Style(SMALL_TEXT * unit, theme.muted), (x, row.centery), "center")
        self._areas = {name: cut_left(row, width) for name in self._titles}
        for name, area in self._areas.items():
            tab, is_chosen = area.inflate(-8 * unit, 0), name == self.chosen
            if is_chosen:
                pygame.draw.rect(surface, theme.accent, tab, border_radius=round(8 * unit))
            else:
                draw_panel(surface, tab, theme, unit)
            style = Style(18 * unit, theme.background if is_chosen else theme.muted, Face.BOLD)
            write(surface, self._titles[name], style, tab.center, "center", tab.width)
