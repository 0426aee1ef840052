"""Asks for a name, which is typed or else picked letter by letter with a gamepad or the mouse."""

import unicodedata
from collections.abc import Callable
from typing import TYPE_CHECKING, Final

import pygame
from pygame import Rect, Surface, Vector2

from preyground.errors import UserError
from preyground.store.names import LONGEST_NAME, clean_name
from preyground.ui.audio import tunes
from preyground.ui.input.actions import DIRECTIONS, Action
from preyground.ui.input.keyboard import TYPING_KEYS
from preyground.ui.layout import cut_left, cut_top, draw_panel
from preyground.ui.screens.toolkit.menu import Page
from preyground.ui.text import Face, Style, write

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

SPACE, DELETE, DONE = "Space", "Delete", "Done"
KEY_ROWS: Final = (
    tuple("ABCDEFGHIJ"),
    tuple("KLMNOPQRST"),
    tuple("UVWXYZ-.!?"),
    tuple("1234567890"),
    (SPACE, DELETE, DONE),
)
DONE_KEY: Final = (len(KEY_ROWS) - 1, KEY_ROWS[-1].index(DONE))
KEYBOARD_UNITS: Final = 640  # wide


class NameEntry(Page):
    """Closes itself and calls `done` with the name. Going back calls nothing."""

    hints = "Type, or pick letters with the arrows or a gamepad   Enter choose   Esc back"

    def __init__(
        self,
        app: "App",
        heading: str,
        done: Callable[[str], object],
        name: str = "",
        longest: int = LONGEST_NAME,
    ) -> None:
        """`name` is a suggestion, which the first letter replaces."""
        super().__init__(app)
        self.heading, self._done, self._longest = heading, done, min(longest, LONGEST_NAME)
        self.name, self._is_suggested = name, bool(name)
        self._cursor = DONE_KEY if name else (0, 0)  # a row and a column
        self._keys: dict[tuple[int, int], Rect] = {}
        pygame.key.start_text_input()

    def close(self) -> None:
        pygame.key.stop_text_input()

    def takes_key(self, scancode: int) -> bool:
        """A key that types must not also act as a shortcut. Its letter arrives in `type_text`."""
        if scancode == pygame.KSCAN_BACKSPACE:
            self._delete()
            self._cursor = DONE_KEY
            return True
        return scancode in TYPING_KEYS

    def type_text(self, text: str) -> None:
        if letters := "".join(filter(str.isprintable, text)):
            self._add(letters)
            self._cursor = DONE_KEY  # so that Enter finishes a typed name

    def act(self, action: Action) -> None:
        if action in DIRECTIONS:
            self.app.speaker.play([tunes.MENU_MOVE])
            self._move(action)
        elif action is Action.CONFIRM:
            self._press(KEY_ROWS[self._cursor[0]][self._cursor[1]])
        elif action is Action.PAUSE:  # a gamepad's Start
            self._press(DONE)
        else:
            super().act(action)

    def point(self, at: Vector2) -> None:
        self._cursor = next((key for key, area in self._keys.items() if area.collidepoint(at)), self._cursor)

    def click(self, at: Vector2) -> None:
        if any(area.collidepoint(at) for area in self._keys.values()):
            self.point(at)
            self.act(Action.CONFIRM)

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, room = self.theme, room.inflate(KEYBOARD_UNITS * unit - room.width, -60 * unit)
        box = cut_top(room, 88 * unit).inflate(-8 * unit, 0)
        draw_panel(surface, box, theme, unit, theme.player)
        style = Style(40 * unit, theme.muted if self._is_suggested else theme.player, Face.BOLD)
        write(surface, f"{self.name}_", style, box.center, "center")
        cut_top(room, 36 * unit)
        for row, keys in enumerate(KEY_ROWS):
            strip = cut_top(room, 64 * unit)
            for column, key in enumerate(keys):
                area = cut_left(strip, strip.width / (len(keys) - column)).inflate(-8 * unit, -8 * unit)
                self._keys[row, column], is_selected = area, (row, column) == self._cursor
                if is_selected:
                    pygame.draw.rect(surface, theme.accent, area, border_radius=round(8 * unit))
                else:
                    draw_panel(surface, area, theme, unit)
                style = Style(24 * unit, theme.background if is_selected else theme.text, Face.BOLD)
                write(surface, key, style, area.center, "center")

    def _move(self, action: Action) -> None:
        row, column = self._cursor
        keys = len(KEY_ROWS[row])
        if action in (Action.LEFT, Action.RIGHT):
            self._cursor = row, (column + (1 if action is Action.RIGHT else -1)) % keys
        else:
            row = (row + (1 if action is Action.DOWN else -1)) % len(KEY_ROWS)
            self._cursor = row, int((column + 0.5) * len(KEY_ROWS[row]) / keys)

    def _press(self, key: str) -> None:
        self.app.speaker.play([tunes.MENU_CHOOSE])
        if key == DONE:
            self._finish()
        elif key == DELETE:
            self._delete()
        else:
            begins_word = self._is_suggested or not self.name[-1:].isalpha()
            self._add(" " if key == SPACE else key if begins_word else key.lower())

    def _add(self, letters: str) -> None:
        typed = ("" if self._is_suggested else self.name) + letters
        self.name = unicodedata.normalize("NFC", typed)[: self._longest]
        self._is_suggested = False

    def _delete(self) -> None:
        self.name, self._is_suggested = self.name[:-1], False

    def _finish(self) -> None:
        try:
            name = clean_name(self.name)
        except UserError:
            self.app.notices.show("A name needs at least one letter.")
            return
        self.app.pop()
        self._done(name)
