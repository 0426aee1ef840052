"""A pounce on screen: the marked stretch, who is coming, and when."""

from itertools import pairwise
from math import dist, pi, sin
from typing import TYPE_CHECKING, Final

import pygame
from pygame import Surface, Vector2

from preyground.ui.clock import Moment
from preyground.ui.renderers import sprites
from preyground.ui.renderers.base import Point
from preyground.ui.renderers.outwit.flourishes import faded
from preyground.ui.theme import mix
from preyground.worlds.outwit.tables import phases
from preyground.worlds.outwit.world.status import PouncePicture

if TYPE_CHECKING:
    from preyground.ui.renderers.outwit.renderer import OutwitRenderer

ARC_HEIGHT: Final = 0.25  # as a share of the leap's length
ARC_DOTS: Final = 14


def place_in_leap(start: Point, end: Point, share: float) -> Point:
    x, y = Vector2(start).lerp(end, share)
    return x, y - ARC_HEIGHT * dist(start, end) * sin(pi * share)


def paint_pounce(renderer: "OutwitRenderer", surface: Surface, pounce: PouncePicture, moment: Moment) -> None:
    """The stretch fills with the pouncer's colour like a fuse, and is full as the pouncer lands."""
    theme, pixels, colour = renderer.theme, renderer.body_pixels, renderer.theme.opponent(pounce.opponent)
    width, line = renderer.stage.stretch_width * renderer.scale, renderer.line_pixels
    # A step through a tunnel joins two ends of the field, and is left out.
    steps = [
        (number, renderer.to_screen(start), renderer.to_screen(end))
        for number, (start, end) in enumerate(pairwise(pounce.stretch))
        if dist(start, end) < min(renderer.size) / 2
    ]
    lit = pounce.warning * (len(pounce.stretch) - 1)
    for _, start, end in steps:
        _draw_band(surface, theme.text, start, end, width + 2 * line)
    for _, start, end in steps:
        _draw_band(surface, mix(theme.background, colour, 0.3), start, end, width)
    for number, start, end in steps:
        if lit > number:
            _draw_band(
                surface,
                mix(theme.background, colour, 0.72),
                start,
                start.lerp(end, min(lit - number, 1)),
                width,
            )
    for _, start, end in steps:
        if start.distance_to(end) > 0.2 * pixels:
            ahead, middle = (end - start).normalize() * 0.17 * pixels, (start + end) / 2
            arrow = [
                middle + ahead.rotate(115) * 1.4,
                middle + ahead * 0.7,
                middle + ahead.rotate(-115) * 1.4,
            ]
            pygame.draw.lines(surface, theme.text, False, arrow, line + 1)
    pouncer = renderer.picture.opponents[pounce.opponent]
    if pouncer.phase != phases.CHARGING:
        for dot in range(ARC_DOTS):
            share = (dot + 3 * moment.seconds % 1) / ARC_DOTS
            spot = renderer.to_screen(place_in_leap(pouncer.phase_began_at, pounce.stretch[0], share))
            sprites.stamp(surface, sprites.dot(round(0.2 * pixels), colour), spot)
        landing = renderer.to_screen(pounce.stretch[0])
        pygame.draw.circle(surface, colour, landing, width / 2 + 1.3 * pixels * (1 - pounce.warning), line)
        sprites.stamp(surface, faded(renderer.figure(pounce.opponent, pouncer.trait, pixels), 130), landing)


def _draw_band(
    surface: Surface, colour: tuple[int, int, int], start: Vector2, end: Vector2, width: float
) -> None:
    for centre in (start, end):
        pygame.draw.circle(surface, colour, centre, width / 2)
    if start != end:
        aside = (end - start).normalize().rotate(90) * (width / 2 - 0.5)
        pygame.draw.polygon(surface, colour, [start + aside, end + aside, end - aside, start - aside])
