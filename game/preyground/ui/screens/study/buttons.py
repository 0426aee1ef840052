"""A page of buttons, worked by keys, a gamepad or the mouse. At first none is selected."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Final, NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from preyground.ui.audio import tunes
from preyground.ui.input.actions import DIRECTIONS, Action
from preyground.ui.layout import cut_left, draw_panel
from preyground.ui.screens.toolkit.menu import Page
from preyground.ui.text import Face, Style, write

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

# As a page appears, so that a key meant for the game, or the second half of a double click, chooses nothing.
IGNORE_INPUT_SECONDS: Final = 0.4

Place = tuple[int, int]  # a row and a column


class Button(NamedTuple):
    label: str
    press: Callable[[], object]


class ButtonPage(Page):
    """No answer is the easy one: Enter does nothing until a button has been selected."""

    hints = "Arrows select   Enter choose   Esc stop"

    def __init__(self, app: "App", on_back: Callable[[], object]) -> None:
        super().__init__(app)
        self._on_back = on_back
        self.begin_afresh()

    @abstractmethod
    def buttons(self) -> list[list[Button]]:
        """Row by row."""

    def begin_afresh(self) -> None:
        self.selected: Place | None = None
        self.areas: dict[Place, Rect] = {}  # where each button was last drawn
        self._seconds = 0.0

    @property
    def takes_input(self) -> bool:
        return self._seconds >= IGNORE_INPUT_SECONDS

    def update(self, seconds: float) -> None:
        self._seconds += seconds

    def act(self, action: Action) -> None:
        if action is Action.BACK:
            self._on_back()
        elif action in DIRECTIONS and self.takes_input:
            self.select(self._next_place(action))
        elif action is Action.CONFIRM and self.selected:
            row, column = self.selected
            self.app.speaker.play([tunes.MENU_CHOOSE])
            self.buttons()[row][column].press()

    def point(self, at: Vector2) -> None:
        if self.takes_input and (place := self._place_at(at)):
            self.select(place)

    def click(self, at: Vector2) -> None:
        if self.takes_input and (place := self._place_at(at)):
            self.selected = place
            self.act(Action.CONFIRM)

    def select(self, place: Place) -> None:
        if place != self.selected:
            self.app.speaker.play([tunes.MENU_MOVE])
        self.selected = place

    def draw_row(self, surface: Surface, row: int, strip: Rect, unit: float) -> None:
        """Shares the strip equally among that row's buttons."""
        theme, buttons, strip = self.theme, self.buttons()[row], strip.copy()
        for column, (label, _) in enumerate(buttons):
            area = cut_left(strip, strip.width / (len(buttons) - column)).inflate(-8 * unit, -8 * unit)
            self.areas[row, column], colour = area, theme.text if self.takes_input else theme.muted
            if (row, column) == self.selected:
                pygame.draw.rect(surface, theme.accent, area, border_radius=round(8 * unit))
                colour = theme.background
            else:
                draw_panel(surface, area, theme, unit)
            style = Style(22 * unit, colour, Face.BOLD).shrunk_to_fit(len(label) + 2, area.width)
            write(surface, label, style, area.center, "center")

    def _place_at(self, at: Vector2) -> Place | None:
        return next((place for place, area in self.areas.items() if area.collidepoint(at)), None)

    def _next_place(self, action: Action) -> Place:
        rows = self.buttons()
        if self.selected is None:
            return len(rows) - 1 if action is Action.UP else 0, 0
        row, column = self.selected
        count = len(rows[row])
        if action in (Action.LEFT, Action.RIGHT):
            return row, (column + (1 if action is Action.RIGHT else -1)) % count
        row = (row + (1 if action is Action.DOWN else -1)) % len(rows)
        return row, int((column + 0.5) * len(rows[row]) / count)


def middle(strip: Rect, width: float) -> Rect:
    return strip.inflate(round(width) - strip.width, 0)
