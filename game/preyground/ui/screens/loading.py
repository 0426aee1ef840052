"""Keeps the window alive while a game's rules are compiled."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from preyground.errors import UserError
from preyground.ui.layout import cut_top
from preyground.ui.parade import draw_parade
from preyground.ui.screens.base import Screen
from preyground.ui.screens.menu import Page
from preyground.ui.text import Style, write
from preyground.worlds.registry import find_game

if TYPE_CHECKING:
    from preyground.ui.app import App


class Loading(Page):
    """Gives way to `next_screen()`. A UserError from that is shown on the screen beneath, if any."""

    def __init__(self, app: "App", game: str, next_screen: Callable[[], Screen]) -> None:
        super().__init__(app)
        self.heading = find_game(game).title
        self._game, self._next_screen = game, next_screen
        self._is_ready = app.compiler.prepare(game)
        self._has_shown_ready = False  # loading blocks for a moment, so it waits until it has been announced
        self._seconds = 0.0

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._is_ready = self._is_ready or self.app.compiler.prepare(self._game)
        if not self._has_shown_ready:
            return
        try:
            self.app.replace(self._next_screen())
        except UserError as error:
            if len(self.app.screens) == 1:
                raise
            self.app.pop()
            self.app.warn(str(error))

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        self._has_shown_ready = self._is_ready
        cut_top(room, 150 * unit)
        draw_parade(surface, cut_top(room, 120 * unit), self._seconds, self.theme, unit)
        doing = "Loading…" if self._is_ready else f"Compiling the rules… {self._seconds:.0f} s"
        write(surface, doing, Style(24 * unit, self.theme.text), cut_top(room, 48 * unit).center, "center")
        if not self._is_ready:
            style = Style(17 * unit, self.theme.muted)
            write(surface, "This happens once for each game.", style, room.midtop, "midtop")
