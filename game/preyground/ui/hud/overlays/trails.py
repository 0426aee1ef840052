"""Where everyone has just been, and where each opponent will go if the player carries on."""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Final

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from preyground.ui.playing.session import Session
from preyground.ui.renderers import sprites
from preyground.ui.renderers.base import Point
from preyground.ui.theme import Colour, Theme, mix
from preyground.worlds.engine.seats import COMMANDED, Player
from preyground.worlds.engine.state import copy_state, new_rounds

SAMPLES_A_SECOND: Final = 12  # at most
TRAIL_SAMPLES: Final = 24
TRAIL_UNITS: Final = 4  # wide, at its head
AHEAD_SECONDS: Final = 1.0


class Trails:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._ticks = max(1, round(session.match.world.ticks_per_second / SAMPLES_A_SECOND))  # a sample
        self._behind: deque[list[Point]] = deque(maxlen=TRAIL_SAMPLES)  # newest first
        self._sampled, self._field = (-1, -1), Rect(0, 0, 0, 0)
        # Laid out once a sample, so that a frame only has to draw them.
        self._lines: list[tuple[Colour, Vector2, Vector2, int]] = []
        self._dots: list[tuple[Surface, Vector2]] = []
        self._arrows: list[tuple[Colour, list[Vector2]]] = []

    def draw(self, surface: Surface, unit: float) -> None:
        session, renderer = self._session, self._session.renderer
        sampled = (session.jumps, int(renderer.state.clock[0]["tick"]) // self._ticks)
        if sampled[0] != self._sampled[0] or sampled[1] - self._sampled[1] > SAMPLES_A_SECOND:
            self._behind.clear()
        if sampled != self._sampled:
            self._behind.appendleft(renderer.positions(session.moment))
        if sampled != self._sampled or renderer.field != self._field:
            self._sampled, self._field = sampled, renderer.field.copy()
            self._lay_out(unit)
        for colour, start, end, width in self._lines:
            pygame.draw.line(surface, colour, start, end, width)
        for index, path in enumerate(zip(renderer.positions(session.moment), self._behind[0], strict=True)):
            for start, end in self._legs(path):
                pygame.draw.line(
                    surface, _fading(renderer.theme, index)[0], start, end, round(TRAIL_UNITS * unit)
                )
        surface.fblits(self._dots)
        for colour, corners in self._arrows:
            pygame.draw.polygon(surface, colour, corners)

    def _lay_out(self, unit: float) -> None:
        theme, ahead = self._session.renderer.theme, self._foresee()
        self._lines, self._dots, self._arrows = [], [], []
        for index, path in enumerate(zip(*self._behind, strict=True)):
            for age, (colour, leg) in enumerate(zip(_fading(theme, index), self._legs(path), strict=False)):
                self._lines.append(
                    (colour, *leg, max(1, round(TRAIL_UNITS * unit * (1 - age / TRAIL_SAMPLES))))
                )
        for place, path in enumerate(list(zip(*ahead, strict=True))[1:]):
            if legs := self._legs(path):
                self._lay_out_intent(legs, theme.opponent(place), unit)

    def _lay_out_intent(self, legs: list[tuple[Vector2, Vector2]], colour: Colour, unit: float) -> None:
        dot = sprites.dot(round(4 * unit), colour)
        for start, end in legs:
            count = max(1, round(start.distance_to(end) / (7 * unit)))
            self._dots += [
                (dot, start.lerp(end, step / count) - Vector2(dot.size) / 2) for step in range(count)
            ]
        start, end = legs[-1]
        tip = (end - start).normalize() * 8 * unit
        self._arrows.append((colour, [end + tip.rotate(turn) for turn in (0, 125, -125)]))

    def _foresee(self) -> list[list[Point]]:
        """Predicts paths in a copy of the game. They are exact while the player keeps the same move."""
        session, match = self._session, self._session.match
        if match.round_over or session.is_fast_forwarding:
            return []
        state, room, player = copy_state(match.state), new_rounds(1), match.prey.player
        if player.bot == COMMANDED:
            player = Player(COMMANDED, commands=np.full(1, match.clock["move"], np.int8))
        samples = [session.renderer.locate(state)]
        for _ in range(round(AHEAD_SECONDS * match.world.ticks_per_second / self._ticks)):
            progress = match.world.advance(state, match.learner.team, player, room, max_ticks=self._ticks)
            samples.append(session.renderer.locate(state))
            if progress.rounds:
                break
        return samples

    def _legs(self, path: Sequence[Point]) -> list[tuple[Vector2, Vector2]]:
        """The path's line segments on screen, leaving out stops and jumps through tunnels."""
        renderer = self._session.renderer
        leap = min(renderer.field.size) / 2
        return [
            leg for leg in pairwise(map(renderer.to_screen, path)) if 0.5 < leg[0].distance_to(leg[1]) < leap
        ]


@lru_cache(maxsize=64)
def _fading(theme: Theme, index: int) -> list[Colour]:
    """A trail's colours, newest first. Number 0 is the player's."""
    colour = theme.opponent(index - 1) if index else theme.player
    return [mix(theme.background, colour, 0.85 - 0.6 * age / TRAIL_SAMPLES) for age in range(TRAIL_SAMPLES)]
