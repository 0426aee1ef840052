"""The team's family tree: a lane for each place, with time running down to today's team."""

from collections.abc import Iterator
from itertools import groupby
from typing import Final

import pygame
from pygame import Rect, Surface

from preyground.learning.learner import Birth
from preyground.ui.hud.overlays.cached_panel import CachedPanel
from preyground.ui.layout import SMALL_TEXT, cut_bottom, cut_left, cut_top
from preyground.ui.renderers import sprites
from preyground.ui.text import Style, write
from preyground.ui.theme import mix

ROW_UNITS: Final = 27
REFRESH_SECONDS: Final = 0.25  # in fast-forward


class FamilyPanel(CachedPanel):
    title = "FAMILY TREE"

    def subject(self) -> object:
        session, learner = self.session, self.session.mode.learner
        when = session.seconds // REFRESH_SECONDS if session.is_fast_forwarding else learner.replacements
        return id(learner), when

    def paint(self, surface: Surface, room: Rect, unit: float) -> Iterator[None]:
        renderer, learner = self.session.renderer, self.session.mode.learner
        if not learner.learns:
            self.caption(surface, room, "This team does not learn.", unit)
        else:
            self.caption(surface, room, "A dot is a birth, joined to its parent's line", unit)
        style = Style(SMALL_TEXT * unit, renderer.theme.muted)
        labels, places = cut_left(room, 84 * unit), len(learner.born)
        lanes = [room.left + (place + 0.5) * room.width / places for place in range(places)]
        foot = cut_bottom(room, 36 * unit)
        write(surface, "now", style, (labels.left, foot.centery), "midleft")
        for place, x in enumerate(lanes):
            colour = mix(renderer.theme.panel, renderer.theme.opponent(place), 0.6)
            pygame.draw.line(surface, colour, (x, room.top), (x, room.bottom), max(1, round(2 * unit)))
            pixels = round(min(34 * unit, room.width / places))
            sprites.stamp(surface, renderer.portrait(place, pixels), (x, foot.centery))
        yield
        broods = [list(brood) for _, brood in groupby(learner.births, lambda birth: birth.generation)]
        for brood in broods[::-1][: int(room.height / (ROW_UNITS * unit))][::-1]:
            row = cut_top(room, ROW_UNITS * unit)
            write(
                surface, f"gen {brood[0].generation}", style, (labels.left, row.bottom - 8 * unit), "midleft"
            )
            for birth in brood:
                self._paint_birth(surface, birth, row, lanes, unit)

    def _paint_birth(
        self, surface: Surface, birth: Birth, row: Rect, lanes: list[float], unit: float
    ) -> None:
        theme, at = self.session.renderer.theme, (lanes[birth.place], row.bottom - 8 * unit)
        if birth.parent != birth.place:  # the line that held this place ends here
            surface.fill(theme.panel, (at[0] - 3 * unit, row.top + 3 * unit, 6 * unit, row.height / 2))
            start = (lanes[birth.parent], row.top + 3 * unit)
            pygame.draw.aaline(surface, theme.opponent(birth.parent), start, at, max(1, round(2 * unit)))
        sprites.stamp(surface, sprites.dot(round(12 * unit), theme.opponent(birth.place)), at)
