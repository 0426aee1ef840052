"""Takes a volunteer's name. Like every step of their turn, it moves on by itself if nobody answers."""

from collections.abc import Callable
from secrets import randbelow
from typing import TYPE_CHECKING, Final

from preyground.match.modes.volunteer import volunteer_setup
from preyground.match.setup import SHORT_SEEDS
from preyground.ui.input.actions import Action
from preyground.ui.screens.talk.clicker import Clicker, TalkLoading
from preyground.ui.screens.toolkit.base import Screen
from preyground.ui.screens.toolkit.name_entry import NameEntry

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

USUAL_NAME: Final = "Volunteer"
LONGEST_NAME: Final = 12
IDLE_SECONDS: Final = 20.0


class VolunteerName(NameEntry):
    def __init__(self, app: "App", clicker: Clicker, then: Callable[[], object]) -> None:
        """`then` is called when the speaker moves on from the volunteer's card."""
        super().__init__(app, "What is your name?", self._begin, USUAL_NAME, LONGEST_NAME)
        self._clicker, self._then = clicker, then
        self._setup, self._idle_seconds = volunteer_setup(randbelow(SHORT_SEEDS)), 0.0

    def update(self, seconds: float) -> None:
        self.app.compiler.prepare(self._setup)
        self._idle_seconds += seconds
        if self._idle_seconds >= IDLE_SECONDS:
            self._step(1)

    def takes_key(self, scancode: int) -> bool:
        self._idle_seconds = 0.0
        if by := self._clicker.step_of(scancode):
            self._step(by)
        return bool(by) or super().takes_key(scancode)

    def type_text(self, text: str) -> None:
        self._idle_seconds = 0.0
        super().type_text(text)

    def act(self, action: Action) -> None:
        self._idle_seconds = 0.0
        super().act(action)

    def _step(self, by: int) -> None:
        self.app.pop()
        if by > 0:
            self._begin(self.name.strip() or USUAL_NAME)

    def _begin(self, name: str) -> None:
        def play() -> Screen:
            from preyground.ui.screens.talk.volunteer import VolunteerPlay  # it loads numba

            return VolunteerPlay(self.app, name, self._setup, self._clicker, self._then)

        def skip(by: int) -> None:
            if by > 0:
                self._then()

        # With its rules compiled there is no wait, in which a quick second click would skip the volunteer.
        is_ready = self.app.compiler.prepare(self._setup)
        self.app.push(play() if is_ready else TalkLoading(self.app, self._setup, play, self._clicker, skip))
