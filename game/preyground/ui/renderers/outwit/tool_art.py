"""Each tool's icon, its sound, and how its effect is drawn on the field."""

from collections.abc import Callable
from functools import lru_cache
from math import sin
from typing import TYPE_CHECKING, Final, NamedTuple

import pygame
from pygame import Surface, Vector2

from preyground.ui.audio.tunes import Note, Tune, melody
from preyground.ui.clock import Moment
from preyground.ui.renderers import sprites
from preyground.ui.renderers.outwit.flourishes import ICE, draw_timer, faded
from preyground.ui.renderers.outwit.trait_art import Shape, disc, stroke
from preyground.ui.theme import Colour, mix
from preyground.worlds.outwit.tables.tactics import TOOLS
from preyground.worlds.outwit.world.status import ToolStatus

if TYPE_CHECKING:
    from preyground.ui.renderers.outwit.renderer import OutwitRenderer

RIPPLES_A_SECOND: Final = 1.4
BLAST_SECONDS, BLAST_BODIES = 0.35, 4  # how long a freeze or a roar takes to spread, and how far


class ToolArt(NamedTuple):
    icon: tuple[Shape, ...]  # from -1 to 1 each way
    tune: Tune
    paint: Callable[["OutwitRenderer", Surface, ToolStatus, Moment], None]  # while its effect lasts


def _paint_dash(renderer: "OutwitRenderer", surface: Surface, tool: ToolStatus, moment: Moment) -> None:
    """A trail of after-images."""
    sprite = renderer.stage.player(renderer.body_pixels, renderer.theme.accent, renderer.facing, 0.5)
    for point, opacity in renderer.wake_of(0):
        renderer.stamp(surface, faded(sprite, opacity), point)
    glow = sprites.ring(round(1.15 * renderer.body_pixels), renderer.theme.accent, renderer.line_pixels)
    renderer.stamp(surface, glow, renderer.positions(moment)[0])


def _paint_decoy(renderer: "OutwitRenderer", surface: Surface, tool: ToolStatus, moment: Moment) -> None:
    """A pale copy of the player, which sends out ripples."""
    theme, at, pixels = renderer.theme, renderer.to_screen(tool.place), renderer.body_pixels
    share = moment.seconds * RIPPLES_A_SECOND % 1
    colour = mix(theme.good, theme.background, round(share, 1))
    pygame.draw.circle(surface, colour, at, pixels * (0.6 + share), renderer.line_pixels)
    sprite = renderer.stage.player(pixels, theme.good, renderer.stage.portrait_heading, 0.3)
    sprites.stamp(surface, faded(sprite, 170), (at.x, at.y + 0.06 * pixels * sin(9 * moment.seconds)))
    draw_timer(surface, at, 0.6 * pixels, tool.effect_left, theme.good, renderer.line_pixels)


def _paint_freeze(renderer: "OutwitRenderer", surface: Surface, tool: ToolStatus, moment: Moment) -> None:
    """Snowflakes fly out. Those that it freezes are drawn in ice."""
    if (share := _share_of_blast(tool)) < 1:
        flake = tool_icon(round(0.6 * renderer.body_pixels), tool.name, ICE)
        for ray in range(10):
            reach = Vector2(BLAST_BODIES * renderer.body_pixels * share, 0).rotate(36 * ray)
            sprites.stamp(surface, flake, renderer.to_screen(tool.place) + reach)


def _paint_snare(renderer: "OutwitRenderer", surface: Surface, tool: ToolStatus, moment: Moment) -> None:
    at, pixels, colour = renderer.to_screen(tool.place), renderer.body_pixels, renderer.theme.good
    sprites.stamp(surface, tool_icon(round(0.9 * pixels), tool.name, colour), at)
    draw_timer(surface, at, 0.6 * pixels, tool.effect_left, colour, renderer.line_pixels)


def _paint_roar(renderer: "OutwitRenderer", surface: Surface, tool: ToolStatus, moment: Moment) -> None:
    """Three waves spread out."""
    if (share := _share_of_blast(tool)) < 1:
        at, reach = renderer.to_screen(tool.place), BLAST_BODIES * renderer.body_pixels * share
        for wave in (0.6, 0.8, 1):
            pygame.draw.circle(surface, renderer.theme.player, at, reach * wave, renderer.line_pixels)


def _share_of_blast(tool: ToolStatus) -> float:
    return (1 - tool.effect_left) * TOOLS[tool.name].seconds / BLAST_SECONDS


def _spoke(degrees: float, inner: float, outer: float, width: float) -> tuple[Shape, ...]:
    x, y = Vector2(0, -1).rotate(degrees)
    return stroke(width, (x * inner, y * inner), (x * outer, y * outer))


TOOL_ART: Final = {
    "dash": ToolArt(
        tuple(shape for x in (-0.7, 0.1) for shape in stroke(0.3, (x, -0.6), (x + 0.6, 0), (x, 0.6))),
        (Note(300, 0.16, 1800, "triangle", 0.4),),
        _paint_dash,
    ),
    "decoy": ToolArt(
        (
            disc(0, 0, 0.34),
            *stroke(0.18, (-0.6, -0.6), (-0.82, -0.22), (-0.82, 0.22), (-0.6, 0.6)),
            *stroke(0.18, (0.6, -0.6), (0.82, -0.22), (0.82, 0.22), (0.6, 0.6)),
        ),
        melody(988, 784, 988, 784, seconds=0.06, wave="sine", loudness=0.35),
        _paint_decoy,
    ),
    "freeze": ToolArt(
        tuple(shape for degrees in (0, 60, 120) for shape in _spoke(degrees, -0.85, 0.85, 0.24)),
        melody(2637, 2093, 1760, 1319, seconds=0.04, wave="sine", loudness=0.3),
        _paint_freeze,
    ),
    "snare": ToolArt(
        (
            *stroke(0.16, *disc(0, 0, 0.85), (0.85, 0)),
            *(shape for degrees in range(0, 360, 45) for shape in _spoke(degrees, 0.45, 0.8, 0.18)),
        ),
        (Note(1400, 0.03, 900, "square", 0.2), Note(0, 0.04), Note(500, 0.07, 700, "square", 0.2)),
        _paint_snare,
    ),
    "roar": ToolArt(
        ([(x, y) for x, y in (Vector2(0, 0.5 if n % 2 else 1).rotate(22.5 * n) for n in range(16))],),
        (Note(110, 0.12, 190, "square", 0.4), Note(190, 0.3, 70, "square", 0.4)),
        _paint_roar,
    ),
}


@lru_cache(maxsize=64)
def tool_icon(pixels: int, tool: str, colour: Colour) -> Surface:
    sketch = sprites.Sketch(pixels, colour)
    for shape in TOOL_ART[tool].icon:
        sketch.polygon(colour, shape)
    return sketch.finish()
