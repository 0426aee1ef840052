"""Leads a participant from consent, through the games and questions, to the debrief."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from pygame import Rect, Surface

from preyground.errors import UserError
from preyground.match.study.participant import Participant, Prompt
from preyground.match.study.steps import Block, next_step
from preyground.match.warmup import parts_of
from preyground.ui.input.actions import Action
from preyground.ui.layout import cut_top
from preyground.ui.screens.app import App
from preyground.ui.screens.study.buttons import Button
from preyground.ui.screens.study.questions import question_page
from preyground.ui.screens.study.reading import Reading
from preyground.ui.screens.toolkit.base import free_old_games
from preyground.ui.screens.toolkit.menu import Page
from preyground.ui.text import Face, Style, write, write_wrapped
from preyground.ui.window import WindowOptions

if TYPE_CHECKING:
    from preyground.ui.screens.play import Play

CARD_SECONDS: Final = 3.0  # before every game alike, so that no loading time gives a condition away
RETRY_SECONDS: Final = 1.0
WITHDRAW: Final = "Withdraw"
STOPPING: Final = (
    "If you stop for now, all that you have finished is kept, and you can go on later with your code.\n\n"
    "If you withdraw, all your games and answers are erased. You need give no reason."
)
WITHDRAWING: Final = "All your games and answers will be erased from this study. This cannot be undone."
FINISHED: Final = (
    "That was the last question. Please tell the researcher.\n\n"
    "Write down your code. With it you can ask for your data to be erased later. You can also withdraw now."
)
ERASED: Final = (
    "Your games and answers have been erased. Thank you for your time. Please tell the researcher."
)


def run_participant(participant: Participant, window: WindowOptions) -> None:
    with App(window) as app:
        app.push(StudyFlow(app, participant))
        app.run()


class StudyFlow(Page):
    """Lies under the study's other screens. Whenever it is on top again, it opens the next.

    If the folder cannot be used, as when a table is open in a spreadsheet, it says so and keeps trying.
    """

    heading, hints = "One moment", ""

    def __init__(self, app: App, participant: Participant) -> None:
        super().__init__(app)
        self._participant, study = participant, participant.design
        self._has_agreed = self._is_enrolled = participant.order is not None
        self._is_instructed = not study.instructions
        self._is_debriefed = not study.debrief
        self._wants_to_withdraw = False
        self._problem, self._seconds_to_retry = "", 0.0
        setups = [condition.setup for condition in (study.practice, *study.conditions.values())]
        self._parts = list(dict.fromkeys(part for setup in setups for part in parts_of(setup)))
        app.compiler.start(self._parts)

    def act(self, action: Action) -> None:
        if action is Action.BACK:
            self._ask_to_stop()

    def update(self, seconds: float) -> None:
        self._seconds_to_retry -= seconds
        if self._seconds_to_retry > 0:
            return
        try:
            screen, self._problem = self._next_screen(), ""
        except UserError as error:
            screen, self._problem, self._seconds_to_retry = None, str(error), RETRY_SECONDS
        if screen:
            self.app.push(screen)

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        style = Style(24 * unit, self.theme.text)
        if self._problem:
            room = room.inflate(-120 * unit, -120 * unit)
            state = (
                "Your data are not yet all erased" if self._wants_to_withdraw else "Everything so far is kept"
            )
            words = f"Please call the researcher. {state}."
            write(surface, words, style._replace(face=Face.BOLD), cut_top(room, 70 * unit).midtop, "midtop")
            words = f"{self._problem} The study then goes on by itself."
            write_wrapped(surface, words, Style(20 * unit, self.theme.accent), room, centred=True)
        elif not self.app.compiler.has_done(self._parts):
            write(surface, "Getting the games ready…", style, room.center, "center")

    def _next_screen(self) -> Page | None:
        app, participant = self.app, self._participant
        if not self._has_agreed:
            return self._consent()
        if self._wants_to_withdraw:
            if not participant.has_withdrawn:
                participant.withdraw()
            return self._farewell()
        if not self._is_enrolled:
            participant.consent()
            self._is_enrolled = True
        participant.folder.save_tables()
        step = next_step(participant)
        if isinstance(step, Prompt):
            return question_page(app, participant, step, self._ask_to_stop)
        if step is None:
            return self._farewell()
        if not self._is_instructed:
            self._is_instructed, ready = True, [Button("I am ready", app.pop)]
            return Reading(app, "How to play", participant.design.instructions, ready, self._ask_to_stop)
        if not app.compiler.has_done(self._parts):
            self._seconds_to_retry = RETRY_SECONDS / 4
            return None
        return Card(app, step, participant, self._ask_to_stop)

    def _consent(self) -> Reading:
        def agree() -> None:
            self._has_agreed = True
            self.app.pop()

        app, study = self.app, self._participant.design
        return Reading(
            app,
            "Before you begin",
            study.consent,
            [Button("I agree to take part", agree)],
            app.quit,
            title=study.title,
            code=self._participant.code,
            way_out=Button("I do not agree", app.quit),
        )

    def _farewell(self) -> Reading:
        """Someone who withdraws is owed the debrief too."""
        app, participant = self.app, self._participant
        close = Button("Close", app.quit)
        if not self._is_debriefed:
            self._is_debriefed, onward = True, [Button("Go on", app.pop)]
            title = "Your data have been erased." if participant.has_withdrawn else ""
            debrief = participant.design.debrief
            return Reading(app, "About this study", debrief, onward, self._ask_to_stop, title=title)
        if participant.has_withdrawn:
            return Reading(app, "You have withdrawn", ERASED, [close], app.quit)
        choices = [close, Button(WITHDRAW, self._ask_to_withdraw)]
        return Reading(app, "Thank you", FINISHED, choices, app.quit, code=participant.code)

    def _ask_to_stop(self) -> None:
        app = self.app
        if self._participant.has_withdrawn:
            app.quit()
            return
        go_on, stop = Button("Go on", app.pop), Button("Stop for now", app.quit)
        choices = [go_on, stop, Button(WITHDRAW, self._ask_to_withdraw)]
        app.push(page := Reading(app, "Stop?", STOPPING, choices, app.pop, code=self._participant.code))
        page.hints = "Arrows select   Enter choose   Esc go on"

    def _ask_to_withdraw(self) -> None:
        app = self.app
        choices = [Button("Keep my data", app.pop), Button("Erase my data", self._withdraw)]
        app.push(page := Reading(app, "Withdraw?", WITHDRAWING, choices, app.pop))
        page.hints = "Arrows select   Enter choose   Esc back"

    def _withdraw(self) -> None:
        """Any game is closed first, so that nothing is saved after the erasing."""
        while self.app.screens[-1] is not self:
            self.app.pop()
        self._wants_to_withdraw, self._seconds_to_retry = True, 0.0


class Card(Page):
    """Announces the next game while it loads."""

    heading, hints = "Get ready", "Move with the arrow keys, W A S D or a gamepad"

    def __init__(
        self, app: App, block: Block, participant: Participant, on_back: Callable[[], object]
    ) -> None:
        super().__init__(app)
        self._block, self._participant, self._on_back = block, participant, on_back
        self._play: Play | None = None
        self._is_drawn, self._seconds = False, 0.0

    def act(self, action: Action) -> None:
        if action is Action.BACK:
            self._on_back()

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        if self._play is None and self._is_drawn:
            self._play = self._open()
        elif self._play and self._seconds >= CARD_SECONDS:
            self.app.replace(self._play)

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        self._is_drawn, block = True, self._block
        write(surface, block.label, Style(36 * unit, self.theme.text, Face.BOLD), room.center, "midbottom")
        left = block.rounds - block.played
        length = f"{left} round{'s' * (left > 1)}"
        if self._participant.design.plays_runs:
            minutes, seconds = divmod(block.condition.setup.options["run_seconds"], 60)
            length = f"Run {block.played + 1} of {block.rounds}: " * (block.rounds > 1)
            length += f"{minutes}:{seconds:02} on the clock"
        write(
            surface,
            length,
            Style(24 * unit, self.theme.muted),
            (room.centerx, room.centery + 16 * unit),
            "midtop",
        )

    def _open(self) -> "Play":
        # These load numba, which the consent screen does not wait for.
        from preyground.match.study.blind import open_blind
        from preyground.ui.screens.play import Play

        free_old_games()
        mode = open_blind(self._block, self._participant)
        return Play(self.app, mode, self._block.condition.budget_ms, open_menu=self._on_back)
