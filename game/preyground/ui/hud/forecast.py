"""What the opponents expect, drawn on the field: the player's predicted route, and each hunter's target.

The route is a lit line of arrows that fades with their confidence. It takes a hunter's colour once that
hunter has committed to cutting it off, which is the moment for a fake-out.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Final

import numpy as np
import pygame
from pygame import Surface, Vector2

from preyground.ui.clock import Moment
from preyground.ui.renderers import sprites
from preyground.ui.renderers.base import Renderer
from preyground.ui.theme import Colour, mix
from preyground.worlds.hunters.forecast import Forecast

# Sizes are in radii of a character.
LINE_WIDTH: Final = 1.15
ARROW_SIZE: Final = 0.95
TARGET_SIZE, COMMITTED_TARGET_SIZE = 1.2, 2.0
DASH_SPACING: Final = 0.6

NEUTRAL: Final = (196, 214, 255)  # the route while no hunter is committed
LEAST_CONFIDENCE: Final = 0.05  # the route is drawn no further
SHADES: Final = 12  # of brightness and of tint; few enough to cache
TINT_SECONDS, SLOW_TINT_SECONDS = 0.12, 0.5  # the latter with reduced flashing
BLACK: Final = (0, 0, 0)


class ForecastLayer:
    def __init__(self) -> None:
        self._colour, self._tint, self._seconds = NEUTRAL, 0.0, 0.0

    def draw(self, surface: Surface, renderer: Renderer, moment: Moment, forecast: Forecast) -> None:
        """Call it as the renderer's underlay, so that the characters stay on top."""
        size = renderer.actor_radius * renderer.scale
        player, *hunters = map(renderer.to_screen, renderer.positions(moment))
        self._draw_route(
            surface, renderer, player, forecast, self._route_colour(renderer, moment, forecast), size
        )
        for place, plan in enumerate(forecast.plans):
            if plan.target is None or (plan.role == "chaser" and not plan.committed):  # it aims at the player
                continue
            colour, at = renderer.theme.opponent(place), renderer.to_screen(plan.target)
            if plan.committed:
                _draw_dashes(surface, hunters[place], at, colour, size)
            pixels = round(size * (COMMITTED_TARGET_SIZE if plan.committed else TARGET_SIZE))
            sprites.stamp(surface, role_marker(pixels, colour, plan.role), at)

    def _route_colour(self, renderer: Renderer, moment: Moment, forecast: Forecast) -> Colour:
        """Eases between neutral and the first committed hunter's colour, so a brief change does not flash."""
        committed = [
            renderer.theme.opponent(place) for place, plan in enumerate(forecast.plans) if plan.committed
        ]
        if committed and self._colour not in committed and (renderer.theme.flashes or not self._tint):
            self._colour = committed[0]
        elapsed, self._seconds = abs(moment.seconds - self._seconds), moment.seconds
        step = elapsed / (TINT_SECONDS if renderer.theme.flashes else SLOW_TINT_SECONDS)
        self._tint = min(self._tint + step, 1) if committed else max(self._tint - step, 0)
        return mix(NEUTRAL, self._colour, round(self._tint * 4) / 4)

    def _draw_route(
        self,
        surface: Surface,
        renderer: Renderer,
        player: Vector2,
        forecast: Forecast,
        colour: Colour,
        size: float,
    ) -> None:
        width, strength = max(3, round(size * LINE_WIDTH)), 0.5 + 0.3 * round(self._tint * 4) / 4
        glow, arrows = [], []
        for number, (start, end, confidence) in enumerate(_legs(renderer, player, forecast)):
            shade = round(SHADES * (0.4 + 0.6 * confidence)) / SHADES
            disc = _soft_disc(width, mix(BLACK, colour, strength * shade))
            count, corner = max(1, round(5 * start.distance_to(end) / width)), Vector2(width, width) / 2
            glow += [(disc, start.lerp(end, (step + 1) / count) - corner) for step in range(count)]
            if number:  # the first would lie under the player
                degrees = 90 * round((end - start).angle_to((1, 0)) / 90) % 360
                arrow = _arrow(
                    round(size * ARROW_SIZE), mix(BLACK, mix(colour, sprites.WHITE, 0.5), shade), degrees
                )
                arrows.append((arrow, (start + end) / 2))
        # Keeping the brighter of two pixels joins the discs into a line, and leaves its pellets visible.
        surface.fblits(glow, pygame.BLEND_RGB_MAX)
        for arrow, at in arrows:
            sprites.stamp(surface, arrow, at)


def _legs(
    renderer: Renderer, player: Vector2, forecast: Forecast
) -> Iterator[tuple[Vector2, Vector2, float]]:
    """The route's segments on screen with their confidence, leaving out stops and jumps through tunnels."""
    likely = [point for point in forecast.route if point.confidence >= LEAST_CONFIDENCE]
    corners = [player, *(renderer.to_screen((point.x, point.y)) for point in likely)]
    leap = min(renderer.field.size) / 2
    for (start, end), point in zip(pairwise(corners), likely, strict=True):
        if 0.5 < start.distance_to(end) < leap:
            yield start, end, point.confidence


def _draw_dashes(surface: Surface, hunter: Vector2, target: Vector2, colour: Colour, size: float) -> None:
    """Ties a committed hunter to its target."""
    dot = sprites.dot(round(size * 0.2), colour)
    count = int(hunter.distance_to(target) / (size * DASH_SPACING))
    for step in range(2, count):
        sprites.stamp(surface, dot, target.lerp(hunter, step / count))


@lru_cache(maxsize=64)
def role_marker(pixels: int, colour: Colour, role: str) -> Surface:
    """A shape for each role, so that colour is not the only way to tell: a ring, cross-hairs or a shield."""
    sketch = sprites.Sketch(pixels, colour)
    if role == "guard":
        shield = [(-0.75, -0.75), (0.0, -0.95), (0.75, -0.75), (0.7, 0.3), (0.0, 0.98), (-0.7, 0.3)]
        sketch.polygon(colour, shield)
        sketch.polygon(sketch.clear, [(x * 0.68, y * 0.68) for x, y in shield])
        return sketch.finish()
    sketch.circle(colour, (0, 0), 0.78)
    sketch.circle(sketch.clear, (0, 0), 0.58)
    if role == "interceptor":
        for turn in range(0, 360, 90):
            tick = ((0.3, -0.09), (1, -0.09), (1, 0.09), (0.3, 0.09))
            sketch.polygon(colour, [Vector2(point).rotate(turn) for point in tick])
    else:
        sketch.circle(colour, (0, 0), 0.28)
    return sketch.finish()


@lru_cache(maxsize=256)
def _soft_disc(pixels: int, colour: Colour) -> Surface:
    """Opaque, and black at its rim."""
    offsets = (np.arange(pixels) + 0.5) * 2 / pixels - 1
    light = np.clip(2.6 * (1 - np.hypot(offsets[:, None], offsets)), 0, 1)
    disc = Surface((pixels, pixels))
    pygame.surfarray.blit_array(disc, (light[..., None] * colour).astype(np.uint8))
    return disc


@lru_cache(maxsize=512)
def _arrow(pixels: int, colour: Colour, degrees: int) -> Surface:
    sketch = sprites.Sketch(pixels, colour)
    outline = ((-0.6, -0.8), (-0.1, -0.8), (0.6, 0), (-0.1, 0.8), (-0.6, 0.8), (0.1, 0))
    sketch.polygon(colour, [Vector2(point).rotate(-degrees) for point in outline])
    return sketch.finish()
