"""A side panel that is painted again only when its subject changes, a part in each frame."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from pygame import Rect, Surface

from preyground.ui.layout import SMALL_TEXT, cut_top, draw_panel
from preyground.ui.playing.session import Session
from preyground.ui.text import Face, Style, write, write_wrapped


class CachedPanel(ABC):
    title: str

    def __init__(self, session: Session) -> None:
        self.session = session
        self._shown = self._draft = Surface((0, 0))
        self._style = self._subject = object()
        self._painting: Iterator[None] | None = None

    def draw(self, surface: Surface, area: Rect, unit: float) -> None:
        if self._style != (style := (area.size, self.session.renderer.theme)):
            self._style, self._shown, self._draft = style, Surface(area.size), Surface(area.size)
            for _ in self._repaint(unit):
                pass
        elif self._painting or self._subject != self.subject():
            self._painting = self._painting or self._repaint(unit)
            next(self._painting, None)
        surface.blit(self._shown, area)

    def _repaint(self, unit: float) -> Iterator[None]:
        theme, draft, self._subject = self.session.renderer.theme, self._draft, self.subject()
        draft.fill(theme.background)
        draw_panel(draft, draft.get_rect(), theme, unit)
        room = draft.get_rect().inflate(-24 * unit, -24 * unit)
        style = Style(16 * unit, theme.accent, Face.ARCADE)
        write(draft, self.title, style, cut_top(room, 24 * unit).midleft, "midleft")
        yield
        yield from self.paint(draft, room, unit)
        self._shown, self._draft, self._painting = draft, self._shown, None

    def caption(self, surface: Surface, room: Rect, words: str, unit: float) -> None:
        style = Style(SMALL_TEXT * unit, self.session.renderer.theme.muted)
        cut_top(room, write_wrapped(surface, words, style, room) - room.top + 6 * unit)

    @abstractmethod
    def subject(self) -> object:
        """A cache key: the panel is painted again when it changes."""

    @abstractmethod
    def paint(self, surface: Surface, room: Rect, unit: float) -> Iterator[None]:
        """Paints the panel, yielding about every millisecond to spread the work over frames."""
