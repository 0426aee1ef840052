"""Keeps the window alive while a game's rules are compiled."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from preyground.errors import UserError
from preyground.match.mode_kind import OUTWIT
from preyground.match.options import parse_setup
from preyground.match.setup import HUMAN, Setup
from preyground.ui.layout import cut_top, draw_bar
from preyground.ui.renderers.chase_animation import draw_chase
from preyground.ui.screens.toolkit.base import Screen, free_old_games
from preyground.ui.screens.toolkit.menu import Page
from preyground.ui.text import Style, write
from preyground.worlds.registry import find_game

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

HALFWAY_SECONDS = 4
SECONDS_BEFORE_IMPORT = 0.2  # so that the screen shows first


def watching_setup(game: str, is_outwit: bool) -> Setup:
    """A match that needs the same kernels as a recording of the game."""
    if is_outwit:
        return parse_setup(game, player=HUMAN, mode=OUTWIT)
    return parse_setup(game, player=HUMAN, opponents="followers")


class Loading(Page):
    """Replaced by `next_screen()` when ready. A UserError from that shows on the screen beneath, if any."""

    frame_seconds = 1 / 15  # to leave the processor to the compiler

    def __init__(self, app: "App", game: str | Setup, next_screen: Callable[[], Screen]) -> None:
        super().__init__(app)
        self._setup, self._next_screen = parse_setup(game) if isinstance(game, str) else game, next_screen
        self.heading = find_game(self._setup.game).title
        self._is_ready = app.compiler.prepare(self._setup)
        self._has_shown_ready = False  # loading blocks for a moment, so it waits until it has been announced
        self._seconds = 0.0

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._is_ready = self.app.compiler.prepare(self._setup)
        if not self._is_ready and self._seconds > SECONDS_BEFORE_IMPORT:
            import_module("preyground.ui.screens.play")  # takes half a second, which is free while we wait
        if not self._has_shown_ready:
            return
        free_old_games()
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
        draw_chase(surface, cut_top(room, 120 * unit), self._seconds, self.theme, unit)
        doing = "Loading…" if self._is_ready else f"Compiling the rules… {self._seconds:.0f} s"
        write(surface, doing, Style(24 * unit, self.theme.text), cut_top(room, 48 * unit).center, "center")
        if not self._is_ready:
            # The compiler does not say how far it has got, so the bar creeps towards its end.
            share = 1 - 0.5 ** (self._seconds / HALFWAY_SECONDS)
            bar = cut_top(room, 40 * unit).inflate(-600 * unit, -30 * unit)
            draw_bar(surface, bar, share, self.theme.accent, self.theme)
            style = Style(17 * unit, self.theme.muted)
            write(surface, "This happens once for each game.", style, room.midtop, "midtop")
