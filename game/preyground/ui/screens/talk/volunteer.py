"""A volunteer's turn: the keys, their run, the children's trial, the birth, and their card."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING, Final

from pygame import Surface, Vector2

from preyground.match.live.budget import DEFAULT_BUDGET_MS
from preyground.match.modes.volunteer.mode import Verdict, Volunteer
from preyground.match.saving.saver import Saver
from preyground.match.setup import Setup
from preyground.ui.demo.board import Board
from preyground.ui.demo.volunteer.card import draw_card
from preyground.ui.demo.volunteer.keys import draw_keys
from preyground.ui.demo.volunteer.run import draw_run
from preyground.ui.demo.volunteer.trial import TrialReplay
from preyground.ui.hud.dashboard import Dashboard
from preyground.ui.input.actions import DIRECTIONS, PADS, Action, Source
from preyground.ui.input.controls import Controls
from preyground.ui.playing.session import Session
from preyground.ui.screens.talk.clicker import Clicker
from preyground.ui.screens.toolkit.base import Screen

if TYPE_CHECKING:
    from preyground.ui.screens.app import App


class Part(Enum):
    KEYS = auto()
    RUN = auto()
    TRIAL = auto()
    BIRTH = auto()
    CARD = auto()


FIRST_COUNT_SECONDS: Final = 3.0
# With no key for this long, a part moves on by itself, so that an unattended demo never stalls.
IDLE_SECONDS: Final = {Part.KEYS: 20.0, Part.RUN: 15.0, Part.TRIAL: 60.0, Part.BIRTH: 60.0, Part.CARD: 90.0}
# A volunteer is still pressing keys as time runs out. The clicker is never held up.
DEAF_SECONDS: Final = 1.5


class VolunteerPlay(Screen):
    shows_pointer = False

    def __init__(
        self, app: "App", name: str, setup: Setup, clicker: Clicker, then: Callable[[], object]
    ) -> None:
        """`then` is called when the speaker moves on from the card."""
        super().__init__(app)
        self.mode, self._clicker, self._then = Volunteer(setup), clicker, then
        self.saver = Saver(self.mode, scores=app.scores, player_name=name)
        # No interest value is shown, so the games that estimate it are never begun.
        self.session = Session(self.mode, DEFAULT_BUDGET_MS, self.theme, self.saver, lambda: False)
        self._dashboard = Dashboard(self.session)
        self._controls = Controls(self.session, Source.LETTERS if clicker.sends_arrows else Source.ARROWS)
        if app.last_source in PADS:
            self._controls.steered_with = app.last_source
        self.verdict: Verdict | None = None  # once the run is over
        self._replay: TrialReplay | None = None
        self._parts = [Part.KEYS, Part.RUN]  # that the clicker can reach
        self.part, self._idle_seconds = Part.KEYS, 0.0
        self._deaf_seconds: float = 0.0

    def step(self, by: int) -> None:
        """What the clicker does."""
        if self.part is Part.RUN and by > 0:
            self._end_run()
        elif (number := self._parts.index(self.part) + by) in range(len(self._parts)):
            self._begin(self._parts[number])
        else:
            self.app.pop()
            if by > 0:
                self._then()

    def takes_key(self, scancode: int) -> bool:
        if by := self._clicker.step_of(scancode):
            self.step(by)
        return bool(by)

    def takes_action(self, action: Action, is_pressed: bool, source: Source) -> bool:
        if self.part is Part.KEYS and is_pressed and action in DIRECTIONS:
            self.step(1)
        is_taken = self.part is Part.RUN and self._controls.take(action, is_pressed, source)
        if is_taken:
            self._idle_seconds = 0.0
        return is_taken

    def act(self, action: Action) -> None:
        if action is Action.BACK and self.part is Part.RUN:
            self._end_run()
        elif action is Action.BACK:
            self.app.pop()
        elif action is Action.CONFIRM and self.part is not Part.RUN and not self._deaf_seconds:
            self.step(1)

    def click(self, at: Vector2) -> None:
        self.step(1)

    def interrupt(self) -> None:
        self._controls.release_all()

    def close(self) -> None:
        self.saver.close()

    def update(self, seconds: float) -> None:
        self._idle_seconds += seconds
        self._deaf_seconds = max(self._deaf_seconds - seconds, 0)
        if self.part is Part.RUN:
            self.app.speaker.play(self.session.update(seconds))
            self.app.speaker.play_music(self.session.mood)
            self.learn_ms = self.session.learn_ms
        elif self._replay and self.part is not Part.CARD:
            self._replay.update(seconds)
        if self.part is Part.RUN and self.session.is_over:
            self._end_run()
            self._deaf_seconds = DEAF_SECONDS
        elif self._idle_seconds >= IDLE_SECONDS[self.part]:
            self.app.pop() if self.part is Part.CARD else self.step(1)

    def draw(self, surface: Surface) -> None:
        board, name = Board(surface, self.theme), self.saver.player_name
        tool_keys = self._controls.tool_keys(self.app.keyboard)
        if self.part is Part.KEYS:
            draw_keys(board, name, self._moving_keys(), tool_keys, self.mode.run.tools)
        elif self.verdict is None:
            draw_run(board, name, self.mode, self._dashboard, tool_keys)
        elif self._replay and self.part is Part.TRIAL:
            self._replay.draw_trial(board)
        elif self._replay and self.part is Part.BIRTH:
            self._replay.draw_birth(board)
        else:
            scores = self.app.scores.table(self.mode.setup.game, self.mode.table)
            draw_card(board, name, self.mode, self.verdict, self.session.renderer, scores)

    def _begin(self, part: Part) -> None:
        self.part, self._idle_seconds, self._deaf_seconds = part, 0.0, 0.0
        self._controls.release_all()
        if part is Part.RUN:
            self.session.clock.start_count(FIRST_COUNT_SECONDS, 3)
        elif self._replay:
            self._replay.rewind()

    def _end_run(self) -> None:
        self.mode.end_run("Left early")
        self.saver.after_play()
        self.verdict, self._parts = self.mode.verdict(), [Part.CARD]
        if self.verdict.shown:
            self._replay = TrialReplay(self.mode.world, self.verdict.shown, self.theme)
            self._parts = [Part.TRIAL, Part.BIRTH, Part.CARD]
        self._begin(self._parts[0])

    def _moving_keys(self) -> str:
        if self._controls.steered_with in PADS:
            return "Stick"
        if self._controls.steered_with is Source.ARROWS:
            return "← ↑ ↓ →"
        return " ".join(map(self.app.keyboard.label, (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)))
