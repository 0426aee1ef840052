"""A bot's game beside a menu: the field alone, with no score, sound or learning in the background."""

from typing import Final

from pygame import Rect, Surface

from preyground.match.match import Match
from preyground.ui.clock import LONGEST_FRAME_SECONDS, TickClock
from preyground.ui.renderers import open_renderer
from preyground.ui.theme import Theme

READY_SECONDS: Final = 0.4


class Preview:
    def __init__(self, match: Match, theme: Theme) -> None:
        self.match, self._renderer = match, open_renderer(match.world, theme)
        self._clock = TickClock(self._play_next, self._renderer.hold_seconds)
        self._seconds = 0.0
        self._begin_round()

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._clock.advance(min(seconds, LONGEST_FRAME_SECONDS))

    def draw(self, surface: Surface, area: Rect) -> None:
        self._renderer.draw(surface, area, self._clock.moment(self._seconds))

    def _play_next(self) -> bool:
        if self.match.round_over:
            self._begin_round()
        else:
            self._clock.begin_tick(1 / self.match.world.ticks_per_second)
            self.match.tick()
            self._renderer.observe(self.match.state)
        return True

    def _begin_round(self) -> None:
        self.match.begin_round()
        self._renderer.reset(self.match.state)
        self._clock.drop_tick()
        self._clock.start_count(READY_SECONDS)
