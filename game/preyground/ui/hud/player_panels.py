"""A player's HUD in Classic, on both sides of the field: only what helps to play."""

from typing import Final

from pygame import Rect, Surface

from preyground.match.modes.result import opponent_name
from preyground.match.modes.status import HudPart
from preyground.ui.hud.forecast import role_marker
from preyground.ui.hud.parts.ranks import draw_rank
from preyground.ui.layout import SMALL_TEXT, cut_bottom, cut_left, cut_top, draw_bar, draw_panel
from preyground.ui.playing.session import Session
from preyground.ui.renderers import sprites
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import Colour

PANEL_UNITS: Final = 196  # wide
MOST_LISTED: Final = 6  # opponents


class PlayerPanels:
    def __init__(self, session: Session) -> None:
        self._session = session

    def draw(self, surface: Surface, left: Rect, right: Rect, unit: float) -> None:
        self._surface, self._unit, self._theme = surface, unit, self._session.renderer.theme
        for area, fill in ((left, self._draw_player), (right, self._draw_opponents)):
            draw_panel(surface, area, self._theme, unit)
            fill(area.inflate(-28 * unit, -28 * unit))

    def _draw_player(self, room: Rect) -> None:
        status, theme, unit = self._session.status, self._theme, self._unit
        self._figure(room, "SCORE", f"{status.points:,}", theme.player, 38)
        if status.multiplier > 1:
            self._figure(room, "MULTIPLIER", f"x{status.multiplier}", theme.good, 56)
        if best := self._session.saver.best:
            self._figure(cut_bottom(room, 50 * unit), "BEST", f"{best:,}", theme.text, 22)
        if status.rank:
            draw_rank(self._surface, cut_bottom(room, 108 * unit), status.rank, theme, unit)

    def _draw_opponents(self, room: Rect) -> None:
        session, theme, unit = self._session, self._theme, self._unit
        status = session.status
        for label, value in (session.renderer.readouts() | dict([status.progress])).items():
            self._figure(room, label, value, theme.text, 28)
        if HudPart.LEARNING_PANEL in status.hud:
            self._draw_interest(cut_bottom(room, 74 * unit))
            self._draw_roles(room)

    def _draw_roles(self, room: Rect) -> None:
        session, unit = self._session, self._unit
        plans, game = session.match.forecast().plans[:MOST_LISTED], session.match.world.game
        if plans:
            self._label(room, f"{game.opponent.upper()}S")
        for place, plan in enumerate(plans):
            row = cut_top(room, min(46 * unit, room.height / (len(plans) - place)))
            colour = self._theme.opponent(place)
            sprites.stamp(
                self._surface,
                session.renderer.portrait(place, round(28 * unit)),
                cut_left(row, 30 * unit).center,
            )
            cut_left(row, 8 * unit)
            is_rival = session.rival is not None and place == session.rival.place
            doing = "player 2" if is_rival else "cutting in" if plan.committed else plan.role
            write(
                self._surface,
                opponent_name(game, place),
                Style(16 * unit, colour, Face.BOLD),
                row.midleft,
                "bottomleft",
            )
            write(
                self._surface,
                doing,
                self._small(colour if plan.committed else self._theme.muted),
                row.midleft,
            )
            if not is_rival:
                marker = role_marker(round(20 * unit), colour, plan.role)
                sprites.stamp(self._surface, marker, (row.right - 10 * unit, row.centery))

    def _draw_interest(self, room: Rect) -> None:
        latest = self._session.background.estimates.latest
        value = latest.interest.value if latest else 0.0
        self._figure(room, "INTEREST", f"{value:.2f}" if latest else "-.--", self._theme.accent, 28, value)

    def _figure(
        self, room: Rect, label: str, words: str, colour: Colour, size: float, share: float | None = None
    ) -> None:
        self._label(room, label)
        strip = cut_top(room, 1.2 * size * self._unit)
        style = Style(size * self._unit, colour, Face.BOLD).shrunk_to_fit(len(words), strip.width)
        write(self._surface, words, style, strip.midleft, "midleft")
        if share is not None:
            draw_bar(self._surface, cut_top(room, 8 * self._unit), share, colour, self._theme)
        cut_top(room, 24 * self._unit)

    def _label(self, room: Rect, words: str) -> None:
        write(self._surface, words, self._small(self._theme.muted), cut_top(room, 22 * self._unit).topleft)

    def _small(self, colour: Colour) -> Style:
        return Style(SMALL_TEXT * self._unit, colour)
