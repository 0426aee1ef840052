"""Text in the bundled fonts, rendered at its real size and cached."""

import textwrap
import unicodedata
from bisect import bisect_right
from enum import Enum
from functools import lru_cache, partial
from typing import Final, NamedTuple

import pygame
from pygame import Rect, Surface

from preyground.files import ASSETS
from preyground.ui.theme import Colour

ARCADE_GRID: Final = 8  # pixels; the arcade font is sharp only at multiples of it
LEAST_PIXELS: Final = 4
LINE_SPACING: Final = 1.36
NO_FONTS_LETTER: Final = "\ufdd0"  # Unicode will never assign it


class Face(Enum):
    PLAIN = "JetBrainsMono-Medium.ttf"
    BOLD = "JetBrainsMono-ExtraBold.ttf"
    ARCADE = "PressStart2P-Regular.ttf"


class Style(NamedTuple):
    size: float  # pixels
    colour: Colour
    face: Face = Face.PLAIN

    @property
    def line_height(self) -> int:
        return round(self.size * LINE_SPACING)

    @property
    def letter_width(self) -> float:
        """In pixels. Every face is monospaced."""
        return _letter_width(self.face, _pixels(self))

    def columns(self, width: float) -> int:
        """How many letters fit."""
        return max(1, int(round(width / self.letter_width, 6)))

    def shrunk_to_fit(self, letters: float, width: float) -> "Style":
        """This style, made smaller if that many letters would not fit."""
        return self._replace(size=_largest_to_fit(self.face, _pixels(self), width / letters))


def write(
    surface: Surface,
    words: str,
    style: Style,
    at: tuple[float, float],
    anchor: str = "topleft",
    width: float | None = None,
) -> Rect:
    """Draws one line with its `anchor` (a Rect attribute) at a point, cut short if it is over `width`."""
    if width is not None and len(words) > (columns := style.columns(width)):
        words = words[: columns - 1] + "…"
    image = _rendered(words, style.face, _pixels(style), style.colour)
    place = image.get_rect(**{anchor: (round(at[0]), round(at[1]))})
    surface.blit(image, place)
    return place


def write_wrapped(surface: Surface, words: str, style: Style, area: Rect, centred: bool = False) -> int:
    """Draws as many lines as fit in `area`, and returns the y under the last."""
    lines = wrap(words, style.columns(area.width), max(1, area.height // style.line_height))
    x, anchor = (area.centerx, "midtop") if centred else (area.left, "topleft")
    for number, line in enumerate(lines):
        write(surface, line, style, (x, area.top + number * style.line_height), anchor)
    return area.top + len(lines) * style.line_height


def clock_time(seconds: float) -> str:
    """As in 4:05, or 1:04:05 from an hour on."""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def missing_letters(words: str, face: Face) -> str:
    """Those that the font would draw as empty boxes, each once."""
    unusual = dict.fromkeys(letter for letter in words if not (letter.isascii() or letter.isspace()))
    return "".join(letter for letter in unusual if _glyph(letter, face) == _glyph(NO_FONTS_LETTER, face))


def warning_of_missing_letters(whose: str, words: str) -> str:
    """Empty if all of them can be drawn."""
    listed = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing_letters(words, Face.BOLD))
    return listed and f"{whose} has letters that the fonts lack, which will show as boxes: {listed}"


@lru_cache(maxsize=256)
def _glyph(letter: str, face: Face) -> bytes:
    """SDL_ttf gives metrics for a letter that a font lacks, so only its picture tells."""
    return pygame.image.tobytes(_font(face, 16).render(f" {letter}", True, "white"), "RGBA")


@lru_cache(maxsize=256)
def wrap(words: str, columns: int, most_lines: int | None = None) -> tuple[str, ...]:
    return tuple(textwrap.wrap(words, max(columns, 2), max_lines=most_lines, placeholder="…"))


def _pixels(style: Style) -> int:
    if style.face is Face.ARCADE:
        return max(1, int(style.size / ARCADE_GRID + 0.25)) * ARCADE_GRID
    return max(LEAST_PIXELS, round(style.size))


@lru_cache(maxsize=256)
def _letter_width(face: Face, pixels: int) -> float:
    return _font(face, pixels).size("m" * 100)[0] / 100


@lru_cache(maxsize=256)
def _largest_to_fit(face: Face, pixels: int, letter_width: float) -> int:
    sizes = range(LEAST_PIXELS, pixels + 1)
    fitting = bisect_right(sizes, letter_width, key=partial(_letter_width, face))
    return sizes[max(fitting - 1, 0)]


@lru_cache(maxsize=64)
def _font(face: Face, pixels: int) -> pygame.Font:
    pygame.font.init()
    pygame.register_quit(_font.cache_clear)  # another library may quit pygame, which closes every font
    return pygame.Font(ASSETS / "fonts" / face.value, pixels)


@lru_cache(maxsize=384)
def _rendered(words: str, face: Face, pixels: int, colour: Colour) -> Surface:
    return _font(face, pixels).render("".join(map(_drawn_as, words)), True, colour)


def _drawn_as(letter: str) -> str:
    """Pasted text may have no-break spaces, and a file's name control codes."""
    return letter if letter.isprintable() else " " if unicodedata.category(letter) == "Zs" else "?"
