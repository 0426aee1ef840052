"""Sizes are given in units, so that one design serves every window."""

from typing import Final

import pygame
from pygame import Rect, Surface

from preyground.ui.theme import Theme

LEAST_UNITS: Final = (1024, 720)  # every window is at least this many units wide and high
SMALL_TEXT: Final = 14  # units; 21 pixels at 1080p


def unit_of(surface: Surface) -> float:
    """Pixels a unit."""
    return min(surface.width / LEAST_UNITS[0], surface.height / LEAST_UNITS[1])


def draw_panel(surface: Surface, area: Rect, theme: Theme, unit: float) -> None:
    radius = round(10 * unit)
    pygame.draw.rect(surface, theme.panel, area, border_radius=radius)
    pygame.draw.rect(surface, theme.line, area, max(1, round(unit)), border_radius=radius)
