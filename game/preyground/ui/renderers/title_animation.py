"""The title's animation: a fake-out, acted around the logo. It is scripted, so it needs no compiled rules.

The player comes from the left and can pass above or below the logo. The dotted line shows the way that it
took last time, where the pink ghost goes to meet it, so it takes the other.
"""

from functools import lru_cache
from itertools import pairwise
from typing import Final

import pygame
from pygame import Rect, Surface, Vector2

from preyground.ui.renderers import sprites
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import Theme, mix
from preyground.worlds.engine.moves import DOWN, LEFT, RIGHT, UP

CORRIDOR_UNITS: Final = 44  # wide
UNITS_A_SECOND: Final = 250
DOT_GAP_UNITS: Final = 20
PREDICTED_UNITS: Final = 620  # the dotted line's length
CHASER_GAP_UNITS: Final = 120
CALLOUT_UNITS: Final = (40, 400)  # past the fork, between which the call-out shows
RED, PINK = range(2)

Route = list[Vector2]


def draw_fake_out(surface: Surface, loop: Rect, seconds: float, theme: Theme, unit: float) -> None:
    """`loop` is the middle line of the corridor that goes round the logo."""
    _draw_walls(surface, loop, theme, unit)
    margin = 2 * CHASER_GAP_UNITS * unit
    above, below = (_route(surface, loop, y, margin) for y in (loop.top, loop.bottom))
    length = sum(start.distance_to(end) for start, end in pairwise(above))
    lap, travelled = divmod(margin + seconds * UNITS_A_SECOND * unit, length)
    taken, expected = (above, below) if lap % 2 else (below, above)
    past_fork = travelled - (margin + loop.left)

    gap, predicted = DOT_GAP_UNITS * unit, expected if past_fork < 0 else taken
    for number in range(int(travelled / gap) + 2, int((travelled + PREDICTED_UNITS * unit) / gap)):
        fade = round((number * gap - travelled) / (PREDICTED_UNITS * unit), 1)
        dot = sprites.dot(round(7 * unit), mix(theme.opponent(PINK), theme.background, 0.8 * fade))
        sprites.stamp(surface, dot, _along(predicted, number * gap)[0])

    pixels, frame = round(0.9 * CORRIDOR_UNITS * unit), int(seconds * 10) % sprites.GHOST_FRAMES
    ghosts = {
        RED: _along(taken, travelled - CHASER_GAP_UNITS * unit),
        PINK: _along(expected[::-1], travelled),
    }
    for index, (at, heading) in ghosts.items():
        sprites.stamp(surface, sprites.ghost(pixels, theme.opponent(index), index, heading, frame), at)
    at, heading = _along(taken, travelled)
    gape = sprites.chewing(seconds * 4)
    sprites.stamp(surface, sprites.muncher(pixels, theme.player, heading, gape, theme.opponent(RED)), at)

    if CALLOUT_UNITS[0] * unit < past_fork < CALLOUT_UNITS[1] * unit:
        at = Vector2(loop.left - (CORRIDOR_UNITS / 2 + 10) * unit, loop.centery - 36 * unit - past_fork / 12)
        write(surface, "Fake-out!", Style(17 * unit, theme.good, Face.BOLD), (at.x, at.y), "midright")


def _route(surface: Surface, loop: Rect, y: int, margin: float) -> Route:
    """From beyond the left edge to beyond the right, passing the logo at height `y`."""
    corners = [(-margin, loop.centery), loop.midleft, (loop.left, y), (loop.right, y), loop.midright]
    return [*map(Vector2, corners), Vector2(surface.width + margin, loop.centery)]


def _along(route: Route, distance: float) -> tuple[Vector2, int]:
    """The point this far along a route, and the heading there."""
    for start, end in pairwise(route):
        if distance < (length := start.distance_to(end)):
            heading = (LEFT, RIGHT)[end.x > start.x] if start.y == end.y else (UP, DOWN)[end.y > start.y]
            return start.move_towards(end, max(distance, 0)), heading
        distance -= length
    return route[-1], RIGHT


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
