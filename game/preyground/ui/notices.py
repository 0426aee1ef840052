"""Short messages that show for a moment at the foot of any screen."""

from typing import Final

from pygame import Rect, Surface

from preyground.ui.clock import LONGEST_FRAME_SECONDS
from preyground.ui.layout import draw_panel, unit_of
from preyground.ui.text import Style, wrap, write_wrapped
from preyground.ui.theme import Theme

LEAST_SECONDS: Final = 2.0
LETTERS_A_SECOND: Final = 20  # of reading


class Notices:
    def __init__(self) -> None:
        self.message = ""
        self._seconds_left = 0.0

    def show(self, message: str) -> None:
        self.message, self._seconds_left = message, LEAST_SECONDS + len(message) / LETTERS_A_SECOND

    def update(self, seconds: float) -> None:
        self._seconds_left -= min(seconds, LONGEST_FRAME_SECONDS)  # time spent loading is not spent reading
        if self._seconds_left <= 0:
            self.message = ""

    def draw(self, surface: Surface, theme: Theme) -> None:
        if not self.message:
            return
        unit = unit_of(surface)
        style = Style(16 * unit, theme.text)
        lines = wrap(self.message, style.columns(900 * unit), 4)
        width = (max(map(len, lines)) + 2) * style.letter_width
        words = Rect(0, 0, width, len(lines) * style.line_height)
        words.midbottom = (surface.width // 2, round(surface.height - 9 * unit))
        draw_panel(surface, words.inflate(24 * unit, 12 * unit), theme, unit, theme.accent)
        write_wrapped(surface, self.message, style, words, centred=True)
