"""A study's questions: how its file gives them, and which answers each can have. It loads no kernels."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated, Any, Final

from msgspec import Meta

from preyground.errors import UserError, choose
from preyground.learning.options import NAME, ValueType, whole
from preyground.store.tables import comparable
from preyground.store.toml_files import checked, spelt

MAIN_QUESTION: Final = "Which was more interesting?"
ANSWERS: Final = ("first", "second", "both", "neither")  # to a comparison
SKIPPED: Final = ""  # an empty cell, which statistics programs read as a missing value
MAX_QUESTIONS, MAX_CHOICES, MAX_ANSWER_LETTERS, MAX_NUMBER = 60, 8, 200, 10**9


class When(StrEnum):
    BEFORE = auto()
    CONDITION = auto()  # after each
    PAIR = auto()  # after each
    END = auto()


class Kind(StrEnum):
    COMPARISON = auto()
    SCALE = auto()
    CHOICE = auto()
    NUMBER = auto()
    TEXT = auto()


@dataclass(frozen=True)
class Question:
    text: str
    when: When = When.PAIR
    kind: Kind = Kind.COMPARISON
    choices: tuple[str, ...] = ANSWERS  # of a comparison, a choice or a scale
    least: float = 0  # these two are of a number or a scale
    most: float = 0
    ends: tuple[str, str] = ("", "")  # the labels of a scale's lowest and highest points

    @property
    def is_numeric(self) -> bool:
        return self.kind in (Kind.SCALE, Kind.NUMBER)

    @property
    def takes(self) -> str:
        """Its answers in words, for a message."""
        if self.is_numeric:
            return (
                f"a {'whole ' * (self.kind is Kind.SCALE)}number from {self.least:.10g} to {self.most:.10g}"
            )
        return f"one of {', '.join(self.choices)}" if self.choices else "an answer"

    def answer_from(self, typed: str) -> str | None:
        """The answer as it is stored, or None if this question cannot have it."""
        if self.kind is Kind.TEXT or not typed.strip():
            return typed.strip()
        if not self.is_numeric:
            return next((each for each in self.choices if comparable(each) == comparable(typed)), None)
        found = _NUMBER.fullmatch(comparable(typed))
        if not found or not self.least <= (number := float(found[0].replace(",", "."))) <= self.most:
            return None
        return f"{number:.12g}" if self.kind is Kind.NUMBER or number.is_integer() else None


# A decimal comma is read, except before three digits, where it might separate thousands.
_NUMBER: Final = re.compile(r"[-+]?([0-9]+\.?|[0-9]*(\.|,(?![0-9]{3}$))[0-9]+)(e[-+]?[0-9]+)?")
_OWN_KEYS: Final = {
    Kind.COMPARISON: (),
    Kind.SCALE: ("points", "ends"),
    Kind.CHOICE: ("choices",),
    Kind.NUMBER: ("min", "max"),
    Kind.TEXT: (),
}
_COMMON_KEYS: Final = ("text", "when", "type")
_LIST: Final = ValueType(
    Annotated[list[Any], Meta(max_length=MAX_QUESTIONS)],
    f"up to {MAX_QUESTIONS} questions, each under a line [[questions]]",
)
_LINE: Final = ValueType(Annotated[str, Meta(max_length=200, pattern=r"\S")], "text of up to 200 letters")
_ENDS: Final = ValueType(
    Annotated[list[Annotated[str, Meta(max_length=30)]], Meta(min_length=2, max_length=2)],
    'two labels of up to 30 letters, such as ["Not at all", "Very much"]',
)
_CHOICES: Final = ValueType(
    Annotated[
        list[Annotated[str, Meta(max_length=60, pattern=r"\S")]], Meta(min_length=2, max_length=MAX_CHOICES)
    ],
    f"a list of 2 to {MAX_CHOICES} texts of up to 60 letters",
)
_BOUND: Final = ValueType(
    Annotated[float, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)], f"a number from -{MAX_NUMBER:,} to {MAX_NUMBER:,}"
)


def parse_questions(given: Any) -> list[Question]:
    """A list of plain texts is format 1's way: they are comparisons, and follow the main question."""
    entries = checked("questions", given, _LIST)
    if all(isinstance(entry, str) for entry in entries):
        texts = [MAIN_QUESTION, *(checked("questions", entry, _LINE) for entry in entries)]
        return [Question(text) for text in dict.fromkeys(texts)]
    questions: dict[tuple[When, str], Question] = {}
    for number, entry in enumerate(entries, start=1):
        try:
            question = _question({"text": entry} if isinstance(entry, str) else entry)
            if questions.setdefault((question.when, comparable(question.text)), question) is not question:
                raise UserError("An earlier question has the same text and the same 'when'. Reword one.")
        except UserError as error:
            raise UserError(f"Question {number}: {error}") from None
    return list(questions.values())


def _question(entry: Any) -> Question:
    keys = spelt(entry, (*_COMMON_KEYS, *(key for own in _OWN_KEYS.values() for key in own)), "It")
    kind = Kind(choose("type", checked("type", keys.get("type", Kind.COMPARISON.value), NAME), Kind))
    if foreign := [key for key in keys if key not in (*_COMMON_KEYS, *_OWN_KEYS[kind])]:
        owner = next(each for each, own in _OWN_KEYS.items() if foreign[0] in own)
        raise UserError(f'The key \'{foreign[0]}\' is for type = "{owner}", not "{kind}".')
    if kind is Kind.COMPARISON:
        keys.setdefault("when", When.PAIR.value)
    needed = ("text", "when", *(_OWN_KEYS[kind] if kind is not Kind.SCALE else ("ends",)))
    if lacking := [key for key in needed if key not in keys]:
        raise UserError(f"It needs the key '{lacking[0]}'.")
    text = checked("text", keys["text"], _LINE)
    when = When(choose("'when'", checked("when", keys["when"], NAME), When))
    match kind:
        case Kind.COMPARISON if when is not When.PAIR:
            raise UserError('A comparison is of two games, so it needs when = "pair". Or give another type.')
        case Kind.SCALE:
            points = checked("points", keys.get("points", 7), whole(2, 11))
            low, high = checked("ends", keys["ends"], _ENDS)
            return Question(text, when, kind, tuple(map(str, range(1, points + 1))), 1, points, (low, high))
        case Kind.CHOICE:
            choices = tuple(each.strip() for each in checked("choices", keys["choices"], _CHOICES))
            if len(set(map(comparable, choices))) < len(choices):
                raise UserError("Two of its choices are the same.")
            return Question(text, when, kind, choices)
        case Kind.NUMBER:
            least, most = (checked(key, keys[key], _BOUND) for key in ("min", "max"))
            if least >= most:
                raise UserError("Its 'min' must be less than its 'max'.")
            return Question(text, when, kind, (), least, most)
    return Question(text, when, kind, ANSWERS if kind is Kind.COMPARISON else ())
