"""The speaker's clicker, which must work on every screen of a talk."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, NamedTuple

import pygame
from pygame import Vector2

from preyground.match.setup import Setup
from preyground.ui.input.actions import Action
from preyground.ui.screens.toolkit.base import Screen
from preyground.ui.screens.toolkit.loading import Loading

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

PAGE_STEPS: Final = {pygame.KSCAN_PAGEUP: -1, pygame.KSCAN_PAGEDOWN: 1}
ARROW_STEPS: Final = {pygame.KSCAN_LEFT: -1, pygame.KSCAN_UP: -1, pygame.KSCAN_RIGHT: 1, pygame.KSCAN_DOWN: 1}


class Clicker(NamedTuple):
    sends_arrows: bool = False

    def step_of(self, scancode: int) -> int:
        """1 for next, -1 for back, and 0 for a key that is not the clicker's."""
        return (PAGE_STEPS | ARROW_STEPS if self.sends_arrows else PAGE_STEPS).get(scancode, 0)


class TalkLoading(Loading):
    """A click ends the wait: the screen closes, and calls `step` with 1 or -1."""

    def __init__(
        self,
        app: "App",
        setup: Setup,
        next_screen: Callable[[], Screen],
        clicker: Clicker,
        step: Callable[[int], object],
    ) -> None:
        super().__init__(app, setup, next_screen)
        self._clicker, self._step = clicker, step

    def takes_key(self, scancode: int) -> bool:
        if by := self._clicker.step_of(scancode):
            self._leave(by)
        return bool(by)

    def act(self, action: Action) -> None:
        if action is Action.CONFIRM:
            self._leave(1)
        else:
            super().act(action)

    def click(self, at: Vector2) -> None:
        self._leave(1)

    def _leave(self, by: int) -> None:
        self.app.pop()
        self._step(by)
