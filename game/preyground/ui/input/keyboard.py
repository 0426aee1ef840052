"""Which key does what. Keys go by position, and are named as on a US keyboard."""

from collections.abc import Mapping
from typing import Final

import pygame

from preyground.ui.input.actions import Action, Source

KEY_NAMES: Final = {
    getattr(pygame, name): name.removeprefix("KSCAN_").lower()
    for name in sorted(dir(pygame), key=len, reverse=True)  # of two names for a key, the shorter wins
    if name.startswith("KSCAN_") and name != "KSCAN_UNKNOWN"
}

# These always work, so that no rebinding can lock anyone out of the menus.
FIXED_KEYS: Final = {
    "up": Action.UP,
    "down": Action.DOWN,
    "left": Action.LEFT,
    "right": Action.RIGHT,
    "return": Action.CONFIRM,
    "kp_enter": Action.CONFIRM,
    "space": Action.CONFIRM,
    "escape": Action.BACK,
    "pagedown": Action.NEXT_SCENE,
    "pageup": Action.PREVIOUS_SCENE,
    "f1": Action.HELP,
}
USUAL_KEYS: Final = {
    Action.UP: "w",
    Action.LEFT: "a",
    Action.DOWN: "s",
    Action.RIGHT: "d",
    Action.FIRST_TOOL: "z",
    Action.SECOND_TOOL: "x",
    Action.FIRST_TOOL_RIGHT: "j",
    Action.SECOND_TOOL_RIGHT: "k",
    Action.PAUSE: "p",
    Action.STEP: "period",
    Action.SLOWER: "minus",
    Action.FASTER: "equals",
    Action.FREEZE: "l",
    Action.RESET: "r",
    Action.SWAP_PLAYER: "b",
    Action.SAVE_TEAM: "t",
    Action.SAVE_GIF: "g",
    Action.PANEL: "i",
    Action.HEAT: "1",
    Action.TRAILS: "2",
    Action.NETWORK: "3",
    Action.FAMILY: "4",
    Action.FORECAST: "5",
    Action.NEXT_OPPONENT: "tab",
    Action.HELP: "h",
    Action.MUTE: "m",
    Action.FULLSCREEN: "f11",
}
# The keys that type on some layout, dead keys included. Scancodes run in the order of the USB standard.
TYPING_KEYS: Final = frozenset(
    [
        *range(pygame.KSCAN_A, pygame.KSCAN_0 + 1),
        *range(pygame.KSCAN_SPACE, pygame.KSCAN_SLASH + 1),
        *range(pygame.KSCAN_KP_DIVIDE, pygame.KSCAN_NONUSBACKSLASH + 1),
        *range(pygame.KSCAN_INTERNATIONAL1, pygame.KSCAN_INTERNATIONAL9 + 1),
    ]
) - {pygame.KSCAN_KP_ENTER}
# Shift is not among them: no system uses it alone for a shortcut.
_MODIFIERS: Final = {
    pygame.KSCAN_LCTRL: pygame.KMOD_LCTRL,
    pygame.KSCAN_RCTRL: pygame.KMOD_RCTRL,
    pygame.KSCAN_LALT: pygame.KMOD_LALT,
    pygame.KSCAN_RALT: pygame.KMOD_RALT,
    pygame.KSCAN_LGUI: pygame.KMOD_LGUI,
    pygame.KSCAN_RGUI: pygame.KMOD_RGUI,
}
_SYMBOLS: Final = {"period": ".", "minus": "-", "equals": "=", "comma": ",", "slash": "/", "semicolon": ";"}


def key_source(scancode: int) -> Source:
    return Source.ARROWS if KEY_NAMES.get(scancode) in FIXED_KEYS else Source.LETTERS


class Keyboard:
    def __init__(self, chosen: Mapping[str, str]) -> None:
        """`chosen` maps actions to the user's keys. Invalid entries are ignored."""
        self._keys = dict(USUAL_KEYS)
        for action, key in chosen.items():
            if action.lower() in USUAL_KEYS:
                self.bind(Action(action.lower()), key.lower())

    def action(self, scancode: int) -> Action | None:
        key = KEY_NAMES.get(scancode, "")
        return FIXED_KEYS.get(key) or next((action for action, own in self._keys.items() if own == key), None)

    def is_system_shortcut(self, scancode: int, held_modifiers: int) -> bool:
        """Whether a key was pressed with Ctrl, Alt or Cmd, unless the player uses that one as a game key."""
        return scancode not in _MODIFIERS and any(
            held_modifiers & flag and self.action(key) is None for key, flag in _MODIFIERS.items()
        )

    def bind(self, action: Action, key: str) -> bool:
        """Binds a key. If another action had it, the two swap keys, so neither is left unbound."""
        if key in FIXED_KEYS or key not in KEY_NAMES.values():
            return False
        for other, own in self._keys.items():
            if own == key:
                self._keys[other] = self._keys[action]
        self._keys[action] = key
        return True

    def changes(self) -> dict[str, str]:
        return {action.value: key for action, key in self._keys.items() if key != USUAL_KEYS[action]}

    @property
    def moving_keys(self) -> str:
        """Their labels, as in "W A S D"."""
        return " ".join(map(self.label, (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)))

    def label(self, action: Action) -> str:
        return _SYMBOLS.get(self._keys[action], self._keys[action].upper())
