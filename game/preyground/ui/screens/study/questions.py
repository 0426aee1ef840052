"""A page for each type of question. Every one can be skipped, and none needs a keyboard."""

import unicodedata
from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Final

import pygame
from pygame import Rect, Surface

from preyground.errors import UserError
from preyground.match.study.participant import Participant, Prompt
from preyground.match.study.questions import MAX_ANSWER_LETTERS, SKIPPED, Kind, When
from preyground.ui.input.actions import Action
from preyground.ui.input.keyboard import TYPING_KEYS
from preyground.ui.layout import cut_bottom, cut_top, draw_panel
from preyground.ui.screens.study.buttons import Button, ButtonPage, middle
from preyground.ui.text import Face, Style, wrap, write, write_wrapped

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

HEADINGS: Final = {
    When.BEFORE: "Before you play",
    When.CONDITION: "About that game",
    When.PAIR: "Of the last two games",
    When.END: "To finish",
}
COMPARISON_LABELS: Final = ("The first game", "The second game", "Both equally", "Neither")
LETTER_ROWS: Final = ("abcdefghijklm", "nopqrstuvwxyz", "1234567890.,?")
DIGIT_ROWS: Final = ("123", "456", "789", "-0.")
WIDTH_UNITS: Final = 900
LONGEST_NUMBER: Final = 12  # letters


def question_page(
    app: "App", participant: Participant, prompt: Prompt, on_back: Callable[[], object]
) -> ButtonPage:
    match prompt.question.kind:
        case Kind.SCALE:
            return ScalePage(app, participant, prompt, on_back)
        case Kind.NUMBER:
            return NumberPage(app, participant, prompt, on_back)
        case Kind.TEXT:
            return TextPage(app, participant, prompt, on_back)
    return ChoicePage(app, participant, prompt, on_back)


class QuestionPage(ButtonPage):
    def __init__(
        self, app: "App", participant: Participant, prompt: Prompt, on_back: Callable[[], object]
    ) -> None:
        super().__init__(app, on_back)
        self._participant, self._prompt, self.question = participant, prompt, prompt.question
        self.heading = HEADINGS[self.question.when]

    @abstractmethod
    def answer_buttons(self) -> list[list[Button]]: ...

    @abstractmethod
    def draw_answers(self, surface: Surface, room: Rect, unit: float) -> None: ...

    def buttons(self) -> list[list[Button]]:
        return [*self.answer_buttons(), [self.button_for(SKIPPED, "Skip this question")]]

    def button_for(self, answer: str, label: str = "") -> Button:
        return Button(label or answer, partial(self.answer, answer))

    def answer(self, answer: str) -> None:
        try:
            self._participant.add_answer(self._prompt, answer)
        except UserError as error:  # nothing at all can be written, so the question stays
            self.app.warn(str(error))
        else:
            self.app.pop()

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        room, text = middle(room, WIDTH_UNITS * unit), self.question.text
        style = Style((28 if len(text) <= 100 else 21) * unit, self.theme.text, Face.BOLD)
        area = cut_top(room, 130 * unit)
        height = len(wrap(text, style.columns(area.width))) * style.line_height
        write_wrapped(surface, text, style, area.inflate(0, min(height - area.height, 0)), centred=True)
        self.draw_row(surface, len(self.buttons()) - 1, middle(cut_bottom(room, 56 * unit), 320 * unit), unit)
        cut_bottom(room, 12 * unit)
        self.draw_answers(surface, room, unit)


class ChoicePage(QuestionPage):
    def answer_buttons(self) -> list[list[Button]]:
        choices = self.question.choices
        labels = COMPARISON_LABELS if self.question.kind is Kind.COMPARISON else choices
        return [[self.button_for(choice, label)] for choice, label in zip(choices, labels, strict=True)]

    def draw_answers(self, surface: Surface, room: Rect, unit: float) -> None:
        choices = self.question.choices
        width = max(480, 14 * max(map(len, choices)) + 60) * unit
        height = min(62 * unit, room.height / len(choices))
        for row in range(len(choices)):
            self.draw_row(surface, row, middle(cut_top(room, height), width), unit)


class ScalePage(QuestionPage):
    hints = "Arrows or a digit select   Enter choose   Esc stop"

    def answer_buttons(self) -> list[list[Button]]:
        return [[self.button_for(point) for point in self.question.choices]]

    def takes_key(self, scancode: int) -> bool:
        for first in (pygame.KSCAN_1, pygame.KSCAN_KP_1):  # from there the keys run to 9, and then 0 for ten
            if 0 <= scancode - first < min(len(self.question.choices), 10) and self.takes_input:
                self.select((0, scancode - first))
                return True
        return False

    def draw_answers(self, surface: Surface, room: Rect, unit: float) -> None:
        cut_top(room, 60 * unit)
        self.draw_row(surface, 0, cut_top(room, 96 * unit), unit)
        labels, style = cut_top(room, 48 * unit).inflate(-12 * unit, 0), Style(22 * unit, self.theme.player)
        low, high = self.question.ends
        write(surface, low, style, labels.midleft, "midleft")
        write(surface, high, style, labels.midright, "midright")


class TextPage(QuestionPage):
    hints = "Type, or pick with the arrows, a gamepad or the mouse   Enter choose   Esc stop"
    key_rows: tuple[str, ...] = LETTER_ROWS
    longest, keys_units, box_units, text_units = MAX_ANSWER_LETTERS, WIDTH_UNITS, 116, 20

    def __init__(
        self, app: "App", participant: Participant, prompt: Prompt, on_back: Callable[[], object]
    ) -> None:
        super().__init__(app, participant, prompt, on_back)
        self.typed, self._was_refused = "", False
        pygame.key.start_text_input()

    @property
    def guidance(self) -> str:
        return f"Please give no names. {self.longest - len(self.typed)} letters left."

    def close(self) -> None:
        pygame.key.stop_text_input()

    def answer_buttons(self) -> list[list[Button]]:
        keys = [[Button(key, partial(self._add, key)) for key in row] for row in self.key_rows]
        space = [Button("Space", partial(self._add, " "))] * (self.question.kind is Kind.TEXT)
        return [*keys, [*space, Button("Delete", self._delete), Button("Done", self._finish)]]

    def takes_key(self, scancode: int) -> bool:
        """A key that types must not also act as a shortcut. Its letter arrives in `type_text`."""
        if scancode == pygame.KSCAN_BACKSPACE:
            self._delete()
            self._select_done()
            return True
        return scancode in TYPING_KEYS

    def type_text(self, text: str) -> None:
        if self.takes_input and (letters := "".join(filter(str.isprintable, text))):
            self._add(letters)
            self._select_done()

    def act(self, action: Action) -> None:
        if action is Action.PAUSE:  # a gamepad's Start
            self._finish()
        else:
            super().act(action)

    def draw_answers(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, room = self.theme, middle(room, self.keys_units * unit)
        box = cut_top(room, self.box_units * unit).inflate(-8 * unit, 0)
        draw_panel(surface, box, theme, unit, theme.player)
        inside, style = box.inflate(-24 * unit, -12 * unit), Style(self.text_units * unit, theme.player)
        lines = wrap(f"{self.typed}_", style.columns(inside.width))
        for line in lines[-max(inside.height // style.line_height, 1) :]:
            write(surface, line, style, cut_top(inside, style.line_height).topleft)
        style = Style(17 * unit, theme.bad if self._was_refused else theme.muted)
        write(surface, self.guidance, style, cut_top(room, 40 * unit).center, "center")
        height = room.height / (len(self.key_rows) + 1)
        for row in range(len(self.key_rows) + 1):
            self.draw_row(surface, row, cut_top(room, height), unit)

    def _select_done(self) -> None:
        """So that Enter finishes what was typed."""
        rows = self.answer_buttons()
        self.selected = len(rows) - 1, len(rows[-1]) - 1

    def _add(self, letters: str) -> None:
        self.typed = unicodedata.normalize("NFC", self.typed + letters).lstrip()[: self.longest]
        self._was_refused = False

    def _delete(self) -> None:
        self.typed, self._was_refused = self.typed[:-1], False

    def _finish(self) -> None:
        if answer := self.question.answer_from(self.typed):
            self.answer(answer)
        else:
            self._was_refused = True
            self.app.notices.show(f"Please give {self.question.takes}, or skip this question.")


class NumberPage(TextPage):
    key_rows = DIGIT_ROWS
    longest, keys_units, box_units, text_units = LONGEST_NUMBER, 400, 60, 34

    @property
    def guidance(self) -> str:
        return f"Give {self.question.takes}."
