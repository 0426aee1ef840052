"""A side panel that is painted again only when what it shows has changed."""

from abc import ABC, abstractmethod

from pygame import Rect, Surface

from preyground.ui.layout import SMALL_TEXT, cut_top, draw_panel
from preyground.ui.session import Session
from preyground.ui.text import Face, Style, write, write_wrapped


class Panel(ABC):
    title: str

    def __init__(self, session: Session) -> None:
        self.session = session
        self._picture, self._showing = Surface((0, 0)), object()

    def draw(self, surface: Surface, area: Rect, unit: float) -> None:
        theme = self.session.view.theme
        if self._showing != (showing := (area.size, theme, self.subject())):
            self._picture, self._showing = Surface(area.size), showing
            self._picture.fill(theme.background)
            draw_panel(self._picture, self._picture.get_rect(), theme, unit)
            room = self._picture.get_rect().inflate(-24 * unit, -24 * unit)
            style = Style(16 * unit, theme.accent, Face.ARCADE)
            write(self._picture, self.title, style, cut_top(room, 24 * unit).midleft, "midleft")
            self.paint(self._picture, room, unit)
        surface.blit(self._picture, area)

    def caption(self, surface: Surface, room: Rect, words: str, unit: float) -> None:
        style = Style(SMALL_TEXT * unit, self.session.view.theme.muted)
        cut_top(room, write_wrapped(surface, words, style, room) - room.top + 6 * unit)

    @abstractmethod
    def subject(self) -> object:
        """Something that changes whenever the picture should."""

    @abstractmethod
    def paint(self, surface: Surface, room: Rect, unit: float) -> None: ...
