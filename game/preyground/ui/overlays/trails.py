"""Where everyone has just been, and where each opponent will go if the player carries on."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from typing import Final

import numpy as np
import pygame
from pygame import Surface, Vector2

from preyground.ui.session import Session
from preyground.ui.theme import Colour, mix
from preyground.ui.views import sprites
from preyground.ui.views.base import Point
from preyground.worlds.contract import COMMANDED, Player, copy_state, new_rounds

SAMPLES_A_SECOND: Final = 12  # at most
TRAIL_SAMPLES: Final = 24
AHEAD_SECONDS: Final = 1.0


class Trails:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._ticks = max(1, round(session.match.world.ticks_per_second / SAMPLES_A_SECOND))  # a sample
        self._behind: deque[list[Point]] = deque(maxlen=TRAIL_SAMPLES)
        self._ahead: list[list[Point]] = []
        self._sampled = (-1, -1)

    def draw(self, surface: Surface, unit: float) -> None:
        view, theme = self._session.view, self._session.view.theme
        self._sample()
        for index, now in enumerate(view.positions(self._session.moment)):
            colour = theme.opponent(index - 1) if index else theme.player
            behind = [sample[index] for sample in self._behind]
            for age, (start, end) in enumerate(self._legs([now, *reversed(behind)], now)):
                left = 1 - age / TRAIL_SAMPLES
                width = max(1, round(4 * unit * left))
                pygame.draw.line(surface, mix(theme.background, colour, 0.25 + 0.6 * left), start, end, width)
            if index:
                self._draw_intent(surface, [now, *(sample[index] for sample in self._ahead)], colour, unit)

    def _sample(self) -> None:
        session = self._session
        sampled = (session.jumps, int(session.view.state.clock[0]["tick"]) // self._ticks)
        if sampled == self._sampled:
            return
        if sampled[0] != self._sampled[0] or sampled[1] - self._sampled[1] > SAMPLES_A_SECOND:
            self._behind.clear()
        self._behind.append(session.view.positions(session.moment))
        self._ahead, self._sampled = self._foresee(), sampled

    def _foresee(self) -> list[list[Point]]:
        """Plays on in a copy of the game, so it is exact for as long as the player does the same."""
        session, match = self._session, self._session.match
        if match.round_over or session.is_rushing:
            return []
        state, room, player = copy_state(match.state), new_rounds(1), match.prey.player
        if player.bot == COMMANDED:
            player = Player(COMMANDED, commands=np.full(1, match.clock["move"], np.int8))
        samples = [session.view.locate(state)]
        for _ in range(round(AHEAD_SECONDS * match.world.ticks_per_second / self._ticks)):
            progress = match.world.advance(state, match.learner.team, player, room, max_ticks=self._ticks)
            samples.append(session.view.locate(state))
            if progress.rounds:
                break
        return samples

    def _draw_intent(self, surface: Surface, path: list[Point], colour: Colour, unit: float) -> None:
        legs = self._legs(path, path[0])
        for start, end in legs:
            for share in np.arange(0, 1, 7 * unit / start.distance_to(end)):
                sprites.stamp(surface, sprites.dot(round(4 * unit), colour), end.lerp(start, share))
        if legs:
            start, end = legs[-1]
            point = (end - start).normalize() * 8 * unit
            pygame.draw.polygon(surface, colour, [end + point.rotate(turn) for turn in (0, 125, -125)])

    def _legs(self, path: Sequence[Point], owner: Point) -> list[tuple[Vector2, Vector2]]:
        """The path on screen, without its halts, its leaps through tunnels or the part under its owner."""
        view = self._session.view
        middle, radius, leap = view.to_screen(owner), view.actor_radius * view.scale, min(view.field.size) / 2
        legs = []
        for start, end in pairwise(map(view.to_screen, path)):
            if 0.5 < start.distance_to(end) < leap and end.distance_to(middle) > radius:
                legs.append((start.move_towards(end, max(0, radius - start.distance_to(middle))), end))
        return [(start, end) for start, end in legs if start.distance_to(end) > 0.5]
