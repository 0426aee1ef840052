"""One opponent's network, lit by what it senses now."""

from collections.abc import Iterator, Sequence
from typing import Final

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from preyground.interest import Floats
from preyground.ui.hud.overlays.cached_panel import CachedPanel
from preyground.ui.layout import SMALL_TEXT
from preyground.ui.renderers import sprites
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import Colour, mix
from preyground.worlds.contract.world import Layer
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.engine.seats import HUNTERS

REFRESH_SECONDS: Final = 0.12
SHADES: Final = 8  # few enough to cache
WIDEST_ROW_UNITS: Final = 56


class NetworkPanel(CachedPanel):
    title = "NETWORK"
    member = 0

    def subject(self) -> object:
        session = self.session
        tick = int(session.renderer.state.clock[0]["tick"]) if session.is_paused else 0
        return self.member, session.seconds // REFRESH_SECONDS, tick

    def paint(self, surface: Surface, room: Rect, unit: float) -> Iterator[None]:
        match, renderer = self.session.match, self.session.renderer
        sprites.stamp(
            surface, renderer.portrait(self.member, round(26 * unit)), (room.right - 13 * unit, 21 * unit)
        )
        layers = match.world.thoughts(renderer.state, match.learner.team, self.member)
        if not layers:
            is_resting = match.learner.team.brain == HUNTERS
            why = "is not hunting just now." if is_resting else "follows a script. It has no network."
            words = f"This {match.world.game.opponent} {why}"
            self.caption(
                surface, room, "Outwit does not show networks." if self.session.status.outwit else words, unit
            )
            return
        self.caption(surface, room, "Blue excites, red holds back", unit)
        places = _places(layers, room, Style(SMALL_TEXT * unit, renderer.theme.text).letter_width, unit)
        for depth in range(1, len(layers)):
            yield
            self._paint_links(surface, layers[depth - 1 : depth + 1], places[depth - 1 : depth + 1], unit)
        yield
        for layer, units in zip(layers, places, strict=True):
            for level, at in zip(_levels(np.array(layer.activity, float)), units, strict=True):
                sprites.stamp(surface, sprites.dot(2 * round(7.5 * unit), renderer.theme.muted), at)
                sprites.stamp(surface, sprites.dot(2 * round(6 * unit), self._shade(level)), at)
        self._paint_labels(surface, layers[0], places[0], -1, unit)
        self._paint_labels(surface, layers[-1], places[-1], 1, unit)

    def _paint_links(
        self, surface: Surface, layers: Sequence[Layer], places: list[list[Vector2]], unit: float
    ) -> None:
        """Draws each connection as bright as the signal that it carries."""
        if layers[1].weights is None:
            return
        signals = _levels(layers[1].weights * np.array(layers[0].activity, float))
        for index in np.argsort(np.abs(signals), axis=None):
            target, source = np.unravel_index(index, signals.shape)
            level = float(signals[target, source])
            width, ends = round(2.5 * unit * abs(level)), (places[0][source], places[1][target])
            if width:
                pygame.draw.aaline(surface, self._shade(level), *ends, width)
            else:  # most are too faint to need smoothing
                pygame.draw.line(surface, self._shade(level), *ends)

    def _paint_labels(
        self, surface: Surface, layer: Layer, places: list[Vector2], side: int, unit: float
    ) -> None:
        """Labels the outputs on the right. If they are moves, the strongest is highlighted."""
        theme = self.session.renderer.theme
        for index, (label, at) in enumerate(zip(layer.labels, places, strict=True)):
            is_lit = label in MOVES and side > 0 and index == np.argmax(layer.activity)
            style = (
                Style(SMALL_TEXT * unit, theme.player, Face.BOLD)
                if is_lit
                else Style(SMALL_TEXT * unit, theme.text)
            )
            write(
                surface, label, style, (at.x + side * 13 * unit, at.y), "midleft" if side > 0 else "midright"
            )

    def _shade(self, level: float) -> Colour:
        theme = self.session.renderer.theme
        dim = mix(theme.panel, theme.line, 0.6)
        return mix(dim, theme.accent if level > 0 else theme.bad, round(abs(level) * SHADES) / SHADES)


def _levels(values: Floats) -> Floats:
    """Scales values to between -1 and 1. A forbidden move, which scores minus infinity, is drawn dark."""
    finite = np.where(np.isfinite(values), values, 0.0)
    levels: Floats = finite / max(np.abs(finite).max(), 1.0)
    return levels


def _places(layers: Sequence[Layer], room: Rect, letter_width: float, unit: float) -> list[list[Vector2]]:
    left, right = (
        max(map(len, layer.labels)) * letter_width + 13 * unit for layer in (layers[0], layers[-1])
    )
    places = []
    for x, layer in zip(np.linspace(room.left + left, room.right - right, len(layers)), layers, strict=True):
        count = len(layer.activity)
        step = min(room.height / count, WIDEST_ROW_UNITS * unit)
        places.append([Vector2(x, room.centery + (row - (count - 1) / 2) * step) for row in range(count)])
    return places
