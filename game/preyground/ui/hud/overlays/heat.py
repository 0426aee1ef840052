"""Where the opponents have been: in this round, and more faintly in those before."""

from typing import Final

import numpy as np
import pygame
from pygame import Surface

from preyground.ui.playing.session import Session

MEMORY: Final = 0.8  # a round's weight, against that of the one after it
REFRESH_SECONDS: Final = 0.25
# From no visits to the most. It brightens all the way, so reading it needs no colour vision.
RAMP: Final = np.array([(0, 0, 0), (44, 12, 74), (128, 26, 84), (190, 84, 30), (205, 170, 70)])


class HeatMap:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._past = np.zeros(session.match.state.visits.shape)
        self._current = session.match.state.visits.copy()
        self._jumps = session.jumps
        self._picture, self._showing = Surface((0, 0)), object()

    def update(self) -> None:
        """Call once a frame, shown or not."""
        if self._jumps != self._session.jumps:
            self._jumps, self._past = self._session.jumps, MEMORY * (self._past + self._current)
        self._current = self._session.renderer.state.visits

    def draw(self, surface: Surface) -> None:
        session, field = self._session, self._session.renderer.field
        when = (
            int(session.renderer.state.clock[0]["tick"])
            if session.is_paused
            else session.seconds // REFRESH_SECONDS
        )
        if self._showing != (showing := (field.size, when)):
            grid = session.renderer.visit_grid(self._past + self._current).T
            warmth = np.sqrt(grid / max(grid.max(), 4)) * (len(RAMP) - 1)
            colours = np.dstack([np.interp(warmth, np.arange(len(RAMP)), channel) for channel in RAMP.T])
            small = Surface(grid.shape)
            pygame.surfarray.blit_array(small, colours.astype(np.uint8))
            self._picture, self._showing = pygame.transform.scale(small, field.size), showing
        surface.blit(self._picture, field, special_flags=pygame.BLEND_RGB_MAX)
