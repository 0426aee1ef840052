"""Takes a volunteer's name. Like every step of their turn, it moves on by itself if nobody answers."""

from collections.abc import Callable
from secrets import randbelow
from typing import TYPE_CHECKING, Final

import pygame

from preyground.match.modes.volunteer import volunteer_setup
from preyground.match.setup import SHORT_SEEDS
from preyground.ui.input.actions import Action
from preyground.ui.screens.base import Screen
from preyground.ui.screens.loading import Loading
from preyground.ui.screens.name_entry import NameEntry

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

USUAL_NAME: Final = "Volunteer"
LONGEST_NAME: Final = 12
IDLE_SECONDS: Final = 20.0
CLICKER_ARROWS: Final = {
    **dict.fromkeys((pygame.KSCAN_RIGHT, pygame.KSCAN_DOWN), Action.NEXT_SCENE),
    **dict.fromkeys((pygame.KSCAN_LEFT, pygame.KSCAN_UP), Action.PREVIOUS_SCENE),
}


class VolunteerName(NameEntry):
    def __init__(self, app: "App", has_arrow_clicker: bool, then: Callable[[], object]) -> None:
        """`then` is called when the speaker moves on from the volunteer's card."""
        super().__init__(app, "What is your name?", self._begin, USUAL_NAME, LONGEST_NAME)
        self._clicker, self._then = CLICKER_ARROWS if has_arrow_clicker else {}, then
        self._setup, self._idle_seconds = volunteer_setup(randbelow(SHORT_SEEDS)), 0.0

    def update(self, seconds: float) -> None:
        self.app.compiler.prepare(self._setup)
        self._idle_seconds += seconds
        if self._idle_seconds >= IDLE_SECONDS:
            self.act(Action.NEXT_SCENE)

    def takes_key(self, scancode: int) -> bool:
        self._idle_seconds = 0.0
        if scancode not in self._clicker:
            return super().takes_key(scancode)
        self.act(self._clicker[scancode])
        return True

    def type_text(self, text: str) -> None:
        self._idle_seconds = 0.0
        super().type_text(text)

    def act(self, action: Action) -> None:
        self._idle_seconds = 0.0
        if action is Action.NEXT_SCENE:
            self.app.pop()
            self._begin(self.name.strip() or USUAL_NAME)
        else:
            super().act(Action.BACK if action is Action.PREVIOUS_SCENE else action)

    def _begin(self, name: str) -> None:
        def play() -> Screen:
            from preyground.ui.screens.volunteer import VolunteerPlay  # it loads numba

            return VolunteerPlay(self.app, name, self._setup.seed, self._clicker, self._then)

        self.app.push(Loading(self.app, self._setup, play))
