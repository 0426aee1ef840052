"""The settings, and the keys. Each change is saved at once."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from pygame import Vector2

from preyground.store.settings import LOUDEST, SPEEDS
from preyground.ui.input.actions import DESCRIPTIONS, Action
from preyground.ui.input.keyboard import KEY_NAMES, USUAL_KEYS
from preyground.ui.screens.toolkit.menu import Item, Menu

if TYPE_CHECKING:
    from preyground.ui.screens.app import App


class SettingsMenu(Menu):
    heading = "Settings"
    width_units = 740

    def items(self) -> list[Item]:
        app, settings = self.app, self.app.settings
        fullscreen = "On" if app.is_fullscreen else "Off"
        return [
            Item(
                "Volume",
                f"{app.keyboard.label(Action.MUTE)} mutes at any time",
                value=f"{settings.volume} of {LOUDEST}",
                turn=partial(self._slide, "volume", range(LOUDEST + 1)),
            ),
            Item(
                "Music",
                "It plays during a game, and quickens with the danger",
                value=f"{settings.music_volume} of {LOUDEST}" if settings.music_volume else "Off",
                turn=partial(self._slide, "music_volume", range(LOUDEST + 1)),
            ),
            Item(
                "Game speed",
                "Slows or quickens everyone alike",
                value=f"{settings.speed}%",
                turn=partial(self._slide, "speed", SPEEDS),
            ),
            Item(
                "Fullscreen",
                "Alt+Enter switches too",
                value=fullscreen,
                turn=lambda _: app.toggle_fullscreen(),
            ),
            self._switch("High contrast", "White on black, with no glow", "high_contrast"),
            self._switch(
                "Reduced flashing", "Nothing blinks, and fast-forward shows stills", "reduced_flashing"
            ),
            self._switch(
                "Pause when away", "Pauses your game when the window loses focus", "pause_without_focus"
            ),
            self._switch(
                "Next stage", "A cleared maze leads on, with the team you have trained", "next_stage"
            ),
            Item("Keys", "Choose your own", lambda: app.push(KeysMenu(app))),
            Item("Back", "", app.pop),
        ]

    def _switch(self, label: str, note: str, field: str) -> Item:
        is_on = getattr(self.app.settings, field)
        return Item(label, note, value="On" if is_on else "Off", turn=lambda _: self._set(field, not is_on))

    def _slide(self, field: str, values: Sequence[int], by: int) -> None:
        now = getattr(self.app.settings, field)
        onward = [value for value in values if (value - now) * by > 0]
        self._set(field, min(onward, key=lambda value: abs(value - now), default=now))

    def _set(self, field: str, value: int) -> None:
        setattr(self.app.settings, field, value)
        self.app.save_settings()


class KeysMenu(Menu):
    heading = "Keys"
    hints = "↑↓ select   Enter change   Esc back"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._waiting: Action | None = None

    def items(self) -> list[Item]:
        usual = Item("Use the usual keys", "", lambda: self._save({}))
        return [*map(self._item, USUAL_KEYS), usual, Item("Back", "", self.app.pop)]

    def takes_key(self, scancode: int) -> bool:
        action, self._waiting = self._waiting, None
        key = KEY_NAMES.get(scancode, "")
        if action and self.app.keyboard.bind(action, key):
            self._save(self.app.keyboard.changes())
        elif action and key != "escape":
            self.app.notices.show("That key cannot be changed. Choose another.")
        return action is not None

    def act(self, action: Action) -> None:
        self._waiting = None
        super().act(action)

    def point(self, at: Vector2) -> None:
        if not self._waiting:
            super().point(at)

    def _item(self, action: Action) -> Item:
        if action is self._waiting:
            return Item(DESCRIPTIONS[action], "Esc keeps the old key", value="press a key")
        note = "The arrow keys, Enter and Esc always work too"
        return Item(
            DESCRIPTIONS[action], note, partial(self._wait_for, action), self.app.keyboard.label(action)
        )

    def _wait_for(self, action: Action) -> None:
        self._waiting = action

    def _save(self, keys: dict[str, str]) -> None:
        self.app.settings.keys = keys
        self.app.save_settings()
