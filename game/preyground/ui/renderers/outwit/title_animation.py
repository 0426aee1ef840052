"""The title's animation: Outwit in seven seconds. It is scripted, so it needs no compiled rules.

The player runs clockwise round the logo and dashes through a ghost. An egg hatches a ghost with a shield,
which stops the next dash.
"""

from functools import lru_cache
from itertools import pairwise
from math import sin
from typing import Final

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from preyground.ui.renderers import sprites
from preyground.ui.renderers.outwit.flourishes import faded
from preyground.ui.renderers.outwit.trait_art import egg, silhouette
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import Colour, Theme, mix
from preyground.worlds.engine.moves import DOWN, LEFT, RIGHT, UP

CORRIDOR_UNITS: Final = 44  # wide
LOOP_UNITS: Final = (760, 140)  # the middle line of the corridor that goes round the logo
RED, PINK = range(2)

# The script, in seconds.
FIRST_DASH, DASH_ENDS, LAID, CRACKED, HATCHED = 1.5, 1.8, 2.4, 3.3, 4.1
SECOND_DASH, BLOCKED, END = 5.0, 5.2, 7.0
WAKE_SECONDS: Final = 0.04  # between the copies that trail a dash
# Where each actor is at those times, in units along the route from the loop's left side.
PLAYER_PLACES: Final = {0: -300, FIRST_DASH: 230, DASH_ENDS: 440, SECOND_DASH: 1350, BLOCKED: 1490}
GHOST_PLACES: Final = {0: 680, END: -800}
CHILD_PLACES: Final = {HATCHED: 1660, BLOCKED: 1532}


def draw_title_animation(surface: Surface, loop: Rect, seconds: float, theme: Theme, unit: float) -> None:
    """`loop` is LOOP_UNITS in size."""
    _draw_walls(surface, loop, theme, unit)
    now, pixels = seconds % END, round(0.9 * CORRIDOR_UNITS * unit)
    frame, pink = int(seconds * 10) % sprites.GHOST_FRAMES, theme.opponent(PINK)

    def place(places: dict[float, int], when: float = now) -> tuple[Vector2, int]:
        return _along(loop, unit * float(np.interp(when, list(places), list(places.values()))))

    def say(words: str, colour: Colour, distance: int) -> None:
        at, _ = _along(loop, distance * unit)
        write(surface, words, Style(19 * unit, colour, Face.BOLD), (at.x, at.y), "center")

    at, heading = place(GHOST_PLACES)
    backwards = {RIGHT: LEFT, UP: DOWN}[heading]
    sprites.stamp(surface, sprites.ghost(pixels, theme.opponent(RED), RED, backwards, frame), at)

    at, _ = place(CHILD_PLACES)
    if now >= HATCHED:
        sprites.stamp(surface, silhouette(pixels, "blocker", mix(pink, sprites.WHITE, 0.7)), at)
        sprites.stamp(surface, sprites.ghost(pixels, pink, PINK, RIGHT, frame), at)
    elif now >= LAID:
        tilt = 10 * (now - LAID) * sin(14 * now)
        sprites.stamp(surface, pygame.transform.rotozoom(egg(pixels, pink, now >= CRACKED), tilt, 1), at)
        say("They evolve…", pink, 1550)

    at, heading = place(PLAYER_PLACES)
    gape = sprites.chewing(min(now, BLOCKED) * 4)
    player = sprites.muncher(pixels, theme.player, heading, gape, theme.opponent(RED))
    for age in (3, 2, 1):
        earlier = now - age * WAKE_SECONDS
        if FIRST_DASH <= earlier < DASH_ENDS or SECOND_DASH <= earlier < BLOCKED:
            sprites.stamp(surface, faded(player, 200 - 50 * age), place(PLAYER_PLACES, earlier)[0])
    sprites.stamp(surface, player, at)

    if DASH_ENDS <= now < CRACKED:
        say("Dash!", theme.good, 365)
    elif now >= BLOCKED:
        say("Blocked!", pink, 1405)


def _along(loop: Rect, distance: float) -> tuple[Vector2, int]:
    """The point this far clockwise round the loop, and the heading there. Below 0 is the way in."""
    if distance < 0:
        return Vector2(loop.left + distance, loop.centery), RIGHT
    corners = map(Vector2, (loop.midleft, loop.topleft, loop.topright, loop.bottomright, loop.bottomleft))
    for (start, end), heading in zip(pairwise(corners), (UP, RIGHT, DOWN, LEFT), strict=True):
        if distance < start.distance_to(end):
            return start.move_towards(end, distance), heading
        distance -= start.distance_to(end)
    return Vector2(loop.bottomleft), LEFT


def _draw_walls(surface: Surface, loop: Rect, theme: Theme, unit: float) -> None:
    image = _walls(surface.width, loop.size, theme, unit)
    surface.blit(image, image.get_rect(center=loop.center))


@lru_cache(maxsize=1)
def _walls(width: int, size: tuple[int, int], theme: Theme, unit: float) -> Surface:
    """Each layer is a narrower corridor than the last, so what shows of it is an outline."""
    image = Surface((width, size[1] + 2 * CORRIDOR_UNITS * unit), pygame.SRCALPHA)
    loop = Rect((0, 0), size).move_to(center=image.get_rect().center)
    glow = mix(theme.background, theme.wall, 0.3 * theme.glow)
    for colour, extra in ((glow, 14), (theme.wall, 6), (theme.background, 0)):
        half = round((CORRIDOR_UNITS + extra) * unit / 2)
        pygame.draw.rect(image, colour, loop.inflate(2 * half, 2 * half), 2 * half, round(half * 1.2))
        for left in (0, loop.right):
            image.fill(colour, (left, loop.centery - half, loop.left, 2 * half))
    return image
