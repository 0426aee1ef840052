"""The base class of screens."""

import gc
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Final

from pygame import Surface, Vector2

from preyground.ui.input.actions import Action, Source
from preyground.ui.theme import Theme

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

FRAME_SECONDS: Final = 1 / 60


def free_old_games() -> None:
    """Call where a pause goes unseen.

    A game's pictures hang in reference cycles, and among numba's many objects Python seldom looks for those.
    """
    gc.collect()


class Screen(ABC):
    """Only the top screen gets input and time. Mouse positions are in the pixels of the surface it draws."""

    shows_pointer = True
    accepts_challenges = False  # whether one that is pasted or dropped may open over it
    frame_seconds = FRAME_SECONDS
    learn_ms = 0.0  # spent on learning and estimating in its last update

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def theme(self) -> Theme:
        return self.app.theme

    @abstractmethod
    def draw(self, surface: Surface) -> None:
        """The surface has been cleared to the theme's background."""

    def update(self, seconds: float) -> None:
        """Advances the screen by this much time."""
        return

    def act(self, action: Action) -> None:
        if action is Action.BACK:
            self.app.pop()

    def release(self, action: Action) -> None:
        return

    def takes_key(self, scancode: int) -> bool:
        """Sees a key before it becomes an action. Returns True to consume it."""
        return False

    def shortcut(self, key: int, has_shift: bool) -> None:
        """Receives a key pressed with Ctrl or Cmd, as a key code: such keys go by letter, not by position."""
        return

    def type_text(self, text: str) -> None:
        """Receives typed text as the system composed it, after `pygame.key.start_text_input`."""
        return

    def takes_action(self, action: Action, is_pressed: bool, source: Source) -> bool:
        """Sees an action with where it came from, before `act` or `release`. Returns True to consume it."""
        return False

    def point(self, at: Vector2) -> None:
        return

    def click(self, at: Vector2) -> None:
        return

    def right_click(self, at: Vector2) -> None:
        self.act(Action.BACK)

    def end_click(self) -> None:
        """Called when a mouse button is let go."""
        return

    def scroll(self, rows: int) -> None:
        return

    def interrupt(self) -> None:
        """Called when another screen or window takes the focus, or a gamepad is unplugged."""
        return

    def close(self) -> None:
        """Called once the screen has been removed from the stack."""
        return
