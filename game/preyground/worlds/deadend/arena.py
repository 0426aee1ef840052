"""An arena, and its text format: one `name: value` a line. docs/deadend.md describes it."""

import re
import reprlib
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Final, NamedTuple

from preyground.errors import UserError, choose
from preyground.files import read_text

FORMAT: Final = 1
MAX_DOGS: Final = 8
MAX_CHARACTERS: Final = 50_000  # comments included

# Lengths are in pixels of the field, from its top left corner.
CAT_RADIUS: Final = 10.0
DOG_HALF_SIDE: Final = 10.0
EXIT_DEPTH: Final = 5.0
MIN_SIDE, MAX_SIDE = 100, 800  # in a larger field the Exit could be more than a round away
MIN_EXIT_WIDTH: Final = 10

Point = tuple[float, float]

_NUMBER: Final = r"([-+]?(?:\d{1,9}(?:\.\d{0,20})?|\.\d{1,20}))(?![\d.])(?: ?px)?"
# For each setting: the pattern of its value, and an example.
_SETTINGS: Final = {
    "format": (r"(\d{1,9})", "1"),
    "size": (rf"{_NUMBER}(?:(?: ?[x\u00d7*,] ?| by | ){_NUMBER})?", "300 x 240"),
    "exit": (rf"{_NUMBER}(?: at {_NUMBER})?", "40, or exit: 40 at 150"),
    "dogs": (r"(\d{1,9})", "5"),
    "dog": (rf"[(\[]? ?{_NUMBER}(?: ?, ?| ){_NUMBER} ?[)\]]?", "120, 60"),
}


@dataclass(frozen=True)
class Arena:
    width: float
    height: float
    exit_x: float  # of its centre, in the top wall
    exit_width: float
    dog_starts: tuple[Point, ...]  # N Dogs take the first N
    usual_dogs: int

    def describe(self) -> dict[str, int | float]:
        facts = {
            "width": self.width,
            "height": self.height,
            "exit_width": self.exit_width,
            "dogs": self.usual_dogs,
            "dog_starts": len(self.dog_starts),
        }
        return {name: int(value) if value == int(value) else value for name, value in facts.items()}


class _Setting(NamedTuple):
    place: str  # the file and line
    name: str
    numbers: tuple[float, ...]

    def require(self, what: str, value: float, least: float, most: float) -> None:
        if not least <= value <= most:
            raise UserError(f"{self.place}: {what} is {value:g}. Keep it from {least:g} to {most:g}.")


def read_arena(path: Path) -> Arena:
    return parse_arena(read_text(path, "arena"), str(path))


def parse_arena(text: str, name: str = "arena") -> Arena:
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"{name}: over the limit of {MAX_CHARACTERS:,} characters. Keep only the arena.")
    found = _settings(text, name)
    for needed in ("size", "exit", "dog"):
        if not found[needed]:
            raise UserError(f"{name}: there is no '{needed}' line. Add one, as in {_example(needed)}.")
    width, height = _size(found["size"][0])
    starts = tuple(_dog_start(dog, width, height) for dog in found["dog"])
    usual_dogs = len(starts)
    for dogs in found["dogs"]:
        usual_dogs = int(dogs.numbers[0])
        dogs.require(f"with {len(starts)} 'dog' lines, the number of dogs", usual_dogs, 1, len(starts))
    return Arena(width, height, *_exit(found["exit"][0], width), starts, usual_dogs)


def _settings(text: str, name: str) -> dict[str, list[_Setting]]:
    found: dict[str, list[_Setting]] = {setting: [] for setting in _SETTINGS}
    for number, line in enumerate(text.split("\n"), start=1):
        if not line or not (content := _content(line)):
            continue
        setting = _setting(content, f"{name}, line {number}")
        if setting.name == "format" and setting.numbers[0] > FORMAT:
            raise UserError(
                f"{setting.place}: format {setting.numbers[0]:g} needs a newer Preyground. Upgrade it."
            )
        if setting.name == "dog" and len(found["dog"]) == MAX_DOGS:
            raise UserError(f"{setting.place}: one dog too many. The limit is {MAX_DOGS}.")
        if setting.name != "dog" and found[setting.name]:
            raise UserError(f"{setting.place}: a second '{setting.name}' line. Keep one.")
        found[setting.name].append(setting)
    return found


def _content(line: str) -> str:
    """The line without its comment, in lower case and with plain single spaces."""
    uncommented = line.partition(";")[0].partition("#")[0]
    return " ".join(unicodedata.normalize("NFKC", uncommented).lower().split())


def _setting(content: str, place: str) -> _Setting:
    parts = re.fullmatch(r"([a-z]{1,40})(?![a-z]) ?[:=]? ?(.*)", content)
    if parts is None:
        raise UserError(
            f"{place}: {reprlib.repr(content)} is not a setting of an arena. "
            f"Write a name and a value, as in {_example('size')}, or begin a comment with #."
        )
    try:
        name = choose("setting", parts[1], _SETTINGS)
    except UserError as error:
        raise UserError(f"{place}: {error}") from None
    value = re.fullmatch(_SETTINGS[name][0], parts[2])
    if value is None:
        raise UserError(f"{place}: cannot read {reprlib.repr(content)}. Write it as in {_example(name)}.")
    return _Setting(place, name, tuple(float(number) for number in value.groups() if number))


def _example(name: str) -> str:
    return f"{name}: {_SETTINGS[name][1]}"


def _size(size: _Setting) -> tuple[float, float]:
    width, height = size.numbers[0], size.numbers[-1]
    size.require("the width", width, MIN_SIDE, MAX_SIDE)
    size.require("the height", height, MIN_SIDE, MAX_SIDE)
    return width, height


def _exit(setting: _Setting, field_width: float) -> tuple[float, float]:
    width, centre = (*setting.numbers, field_width / 2)[:2]
    setting.require("the exit's width", width, MIN_EXIT_WIDTH, field_width)
    setting.require("the x of the exit's centre", centre, width / 2, field_width - width / 2)
    return centre, width


def _dog_start(dog: _Setting, width: float, height: float) -> Point:
    x, y = dog.numbers
    dog.require("the x of this dog's centre", x, DOG_HALF_SIDE, width - DOG_HALF_SIDE)
    # Any lower, and it could begin a round on top of the Cat.
    dog.require("the y of this dog's centre", y, DOG_HALF_SIDE, height - 2 * (CAT_RADIUS + DOG_HALF_SIDE))
    return x, y
