"""Asks before something that cannot be undone."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from preyground.ui.layout import cut_top
from preyground.ui.screens.toolkit.menu import Item, Menu
from preyground.ui.text import Style, write_wrapped

if TYPE_CHECKING:
    from preyground.ui.screens.app import App


class Confirm(Menu):
    """Cancel is selected at first, so that one key press too many loses nothing."""

    hints = "↑↓ select   Enter choose   Esc cancel"
    width_units = 340

    def __init__(self, app: "App", label: str, consequence: str, then: Callable[[], object]) -> None:
        super().__init__(app)
        self.heading, self._label, self._consequence, self._then = f"{label}?", label, consequence, then

    def items(self) -> list[Item]:
        return [Item("Cancel", "", self.app.pop), Item(self._label, "", self._accept)]

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        cut_top(room, 110 * unit)
        words = cut_top(room, 100 * unit).inflate(-300 * unit, 0)
        write_wrapped(surface, self._consequence, Style(22 * unit, self.theme.text), words, centred=True)
        self.draw_items(surface, cut_top(room, 120 * unit), unit)

    def _accept(self) -> None:
        self.app.pop()
        self._then()
