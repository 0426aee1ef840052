"""The interest value's history, with a line at each of Outwit's births."""

from math import ceil, floor
from typing import Final

from pygame import Rect, Surface

from preyground.match.live.estimates import ChartPoint
from preyground.ui.hud.parts.chart import draw_chart
from preyground.ui.layout import SMALL_TEXT, cut_bottom
from preyground.ui.playing.session import Session
from preyground.ui.text import Style, clock_time, write

LEAST_CHART_TENTHS: Final = 4  # its range
LEAST_UNITS: Final = 40  # high


class InterestChart:
    def __init__(self, session: Session, has_time_axis: bool = True) -> None:
        self._session, self._has_time_axis = session, has_time_axis
        self._picture, self._showing = Surface((0, 0)), object()

    def draw(self, surface: Surface, area: Rect, unit: float) -> None:
        history, theme = self._session.background.estimates.history, self._session.renderer.theme
        if area.height < LEAST_UNITS * unit:
            return
        if self._showing != (showing := (area.size, history[-1:], theme)):
            self._picture, self._showing = Surface(area.size), showing
            self._picture.fill(theme.panel)
            plot = self._picture.get_rect()
            if self._has_time_axis:
                axis, style = cut_bottom(plot, 14 * unit), Style(SMALL_TEXT * unit, theme.muted)
                now = clock_time(history[-1].seconds if history else 0)
                write(self._picture, "start", style, (34 * unit, axis.bottom), "bottomleft")
                write(self._picture, now, style, axis.bottomright, "bottomright")
            births = [(when, theme.opponent(seat)) for when, seat in self._session.chart_marks]
            draw_chart(self._picture, plot, history, _marks(history), theme, unit, events=births)
        surface.blit(self._picture, area)


def _marks(history: list[ChartPoint]) -> dict[float, str]:
    """Three y-axis ticks, in whole tenths, that span the whole history."""
    low = floor(10 * min((point.low for point in history), default=0))
    high = ceil(10 * max((point.high for point in history), default=1))
    span = max(LEAST_CHART_TENTHS, high - low + (high - low) % 2)
    low = max(0, min(low - (span - high + low) // 2, 10 - span))
    return {tenths / 10: f"{tenths / 10:.1f}" for tenths in (low, low + span // 2, low + span)}
