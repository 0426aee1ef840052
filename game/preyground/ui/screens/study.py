"""A study's screens: consent, a card before each game, the questions, and thanks."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Final

from pygame import Rect, Surface

from preyground.errors import UserError
from preyground.match.study.design import ANSWERS
from preyground.match.study.participant import Participant
from preyground.match.study.steps import Block, Question, next_step
from preyground.match.warmup import parts_of
from preyground.ui.input.actions import Action
from preyground.ui.layout import cut_bottom, cut_top
from preyground.ui.screens.app import App
from preyground.ui.screens.base import free_old_games
from preyground.ui.screens.confirm import Confirm
from preyground.ui.screens.menu import Item, Menu, Page
from preyground.ui.text import Face, Style, wrap, write, write_wrapped
from preyground.ui.window import WindowOptions

if TYPE_CHECKING:
    from preyground.ui.screens.play import Play

CARD_SECONDS: Final = 3.0  # before every game alike, so that no loading time gives a condition away
RETRY_SECONDS: Final = 1.0
IGNORE_KEYS_SECONDS: Final = 0.8  # as a question appears, so that a key meant for the game answers nothing
CONSENT_LINES, CONSENT_COLUMNS = 14, 72  # on one page
ANSWER_LABELS: Final = ("The first game", "The second game", "Both equally", "Neither")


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
        self._problem, self._seconds_to_retry = "", 0.0
        setups = [condition.setup for condition in (study.practice, *study.conditions.values())]
        self._parts = list(dict.fromkeys(part for setup in setups for part in parts_of(setup)))
        app.compiler.start(self._parts)

    def act(self, action: Action) -> None:
        if action is Action.BACK:
            ask_to_stop(self.app, self._participant)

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
            words = "Please call the researcher. Everything so far is kept."
            write(surface, words, style._replace(face=Face.BOLD), cut_top(room, 70 * unit).midtop, "midtop")
            words = f"{self._problem} The study then goes on by itself."
            write_wrapped(surface, words, Style(20 * unit, self.theme.accent), room, centred=True)
        elif not self.app.compiler.has_done(self._parts):
            write(surface, "Getting the games ready…", style, room.center, "center")

    def _next_screen(self) -> Page | None:
        app, participant = self.app, self._participant
        if not self._has_agreed:
            return Consent(app, participant, self._agree)
        if not self._is_enrolled:
            participant.consent()
            self._is_enrolled = True
        if not app.compiler.has_done(self._parts):
            return None
        participant.folder.save_tables()
        step = next_step(participant)
        if isinstance(step, Question):
            return QuestionPage(app, participant, step)
        return Card(app, step, participant) if step else Thanks(app, participant.code)

    def _agree(self) -> None:
        self._has_agreed = True


class _StudyMenu(Menu):
    hints = "↑↓ select   Enter choose"
    width_units = 420

    def __init__(self, app: App, participant: Participant) -> None:
        super().__init__(app)
        self._participant = participant

    def act(self, action: Action) -> None:
        if action is Action.BACK:
            ask_to_stop(self.app, self._participant)
        else:
            super().act(action)


def ask_to_stop(app: App, participant: Participant) -> None:
    words = f"All that you have finished is kept. You can go on later with your code, {participant.code}."
    app.push(Confirm(app, "Stop", words, app.quit))


class Consent(_StudyMenu):
    heading = "Before you begin"

    def __init__(self, app: App, participant: Participant, on_consent: Callable[[], None]) -> None:
        super().__init__(app, participant)
        study = participant.design
        self._title, self._on_consent = study.title, on_consent
        self._lines = [
            line for each in study.consent.split("\n") for line in wrap(each, CONSENT_COLUMNS) or [""]
        ]

    def items(self) -> list[Item]:
        decline = Item("I do not agree", "", self.app.quit)
        if len(self._lines) > CONSENT_LINES:
            return [Item("Read on", "", self._turn_page), decline]
        return [Item("I agree to take part", "", self._agree), decline]

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        self.draw_items(surface, cut_bottom(room, 110 * unit), unit)
        code = f"Your code is {self._participant.code}"
        write(
            surface, code, Style(20 * unit, self.theme.player), cut_bottom(room, 30 * unit).center, "center"
        )
        room, style = room.inflate(-140 * unit, 0), Style(20 * unit, self.theme.text)
        title = Style(24 * unit, self.theme.accent, Face.BOLD)
        write(surface, self._title, title, cut_top(room, 52 * unit).topleft, width=room.width)
        for line in self._lines[:CONSENT_LINES]:
            write(surface, line, style, cut_top(room, style.line_height).topleft)

    def _turn_page(self) -> None:
        del self._lines[:CONSENT_LINES]

    def _agree(self) -> None:
        self._on_consent()
        self.app.pop()


class Card(Page):
    """Announces the next game while it loads."""

    heading, hints = "Get ready", "Move with the arrow keys, W A S D or a gamepad"

    def __init__(self, app: App, block: Block, participant: Participant) -> None:
        super().__init__(app)
        self._block, self._participant = block, participant
        self._play: Play | None = None
        self._is_drawn, self._seconds = False, 0.0

    def act(self, action: Action) -> None:
        if action is Action.BACK:
            ask_to_stop(self.app, self._participant)

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        if self._play is None and self._is_drawn:
            self._play = self._open()
        elif self._play and self._seconds >= CARD_SECONDS:
            self.app.replace(self._play)

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        self._is_drawn, block = True, self._block
        write(surface, block.label, Style(36 * unit, self.theme.text, Face.BOLD), room.center, "midbottom")
        rounds = f"{block.rounds - block.played} round{'s' * (block.rounds - block.played > 1)}"
        write(
            surface,
            rounds,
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
        return Play(
            self.app,
            mode,
            self._block.condition.budget_ms,
            open_menu=partial(ask_to_stop, self.app, self._participant),
        )


class QuestionPage(_StudyMenu):
    """Nothing is selected at first, so that no answer is the easy one."""

    heading = "Of the last two games"

    def __init__(self, app: App, participant: Participant, question: Question) -> None:
        super().__init__(app, participant)
        self._question = question

    def items(self) -> list[Item]:
        answers = (
            Item(label, "", partial(self._answer, answer))
            for label, answer in zip(ANSWER_LABELS, ANSWERS, strict=True)
        )
        return [Item("Choose with ↑ and ↓"), *answers]

    def act(self, action: Action) -> None:
        if self.seconds >= IGNORE_KEYS_SECONDS:
            super().act(action)

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        cut_top(room, 40 * unit)
        words = cut_top(room, 170 * unit).inflate(-80 * unit, 0)
        write_wrapped(
            surface, self._question.text, Style(30 * unit, self.theme.text, Face.BOLD), words, centred=True
        )
        self.draw_items(surface, cut_top(room, 260 * unit), unit)

    def _answer(self, answer: str) -> None:
        try:
            self._participant.add_answer(*self._question, answer)
        except UserError as error:  # nothing at all can be written, so the question stays
            self.app.warn(str(error))
        else:
            self.app.pop()


class Thanks(Page):
    heading, hints = "Thank you", "Enter close"

    def __init__(self, app: App, code: str) -> None:
        super().__init__(app)
        self._code = code

    def act(self, action: Action) -> None:
        if action in (Action.CONFIRM, Action.BACK):
            self.app.quit()

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        words = "That was the last question. Please tell the researcher."
        lines = [
            (words, Style(24 * unit, self.theme.text)),
            (self._code, Style(40 * unit, self.theme.player, Face.BOLD)),
            (
                "This is your code. Keep it: it is how your data can be found.",
                Style(20 * unit, self.theme.muted),
            ),
        ]
        for row, (text, style) in enumerate(lines, start=-1):
            write(surface, text, style, (room.centerx, room.centery + row * 70 * unit), "center")
