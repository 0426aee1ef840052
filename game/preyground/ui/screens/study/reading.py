"""A text that a participant reads, page by page, before they choose what to do."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Final

from pygame import Rect, Surface

from preyground.ui.layout import cut_bottom, cut_top
from preyground.ui.screens.study.buttons import Button, ButtonPage, middle
from preyground.ui.text import Face, Style, wrap, write

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

PAGE_LINES, COLUMNS = 14, 72
TEXT_UNITS: Final = 884  # wide
LEAST_PIXELS: Final = 4


class Reading(ButtonPage):
    """The choices are offered on the last page only. `way_out` is offered on every page."""

    def __init__(
        self,
        app: "App",
        heading: str,
        text: str,
        choices: Sequence[Button],
        on_back: Callable[[], object],
        *,
        title: str = "",
        code: str = "",
        way_out: Button | None = None,
    ) -> None:
        super().__init__(app, on_back)
        self.heading, self._title, self._code = heading, title, code
        self._choices, self._way_out = choices, way_out
        self._pages, self._page = pages_of(text), 0

    def buttons(self) -> list[list[Button]]:
        is_last = self._page == len(self._pages) - 1
        onward = self._choices if is_last else [Button("Read on", partial(self._turn, 1))]
        back = Button("Previous page", partial(self._turn, -1)) if self._page else None
        return [list(filter(None, [*onward, self._way_out, back]))]

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, room = self.theme, middle(room, TEXT_UNITS * unit)
        strip = cut_bottom(room, 64 * unit)
        self.draw_row(surface, 0, middle(strip, min(strip.width, 360 * unit * len(self.buttons()[0]))), unit)
        footer, style = cut_bottom(room, 48 * unit), Style(20 * unit, theme.player)
        if self._code:
            write(surface, f"Your code is {self._code}", style, footer.midleft, "midleft")
        if len(self._pages) > 1:
            words = f"Page {self._page + 1} of {len(self._pages)}"
            write(surface, words, style._replace(colour=theme.muted), footer.midright, "midright")
        title = Style(24 * unit, theme.accent, Face.BOLD)
        write(surface, self._title, title, cut_top(room, 52 * unit).topleft, width=room.width)
        style = Style(20 * unit, theme.text)
        while (
            style.columns(room.width) < COLUMNS and style.size > LEAST_PIXELS
        ):  # letters are whole pixels wide
            style = style._replace(size=style.size - 1)
        for line in self._pages[self._page]:
            write(surface, line, style, cut_top(room, style.line_height).topleft)

    def _turn(self, by: int) -> None:
        self._page += by
        self.begin_afresh()


def pages_of(text: str) -> list[list[str]]:
    """A paragraph is split between pages only if it is longer than one."""
    pages: list[list[str]] = [[]]
    for paragraph in text.split("\n"):
        lines = wrap(paragraph, COLUMNS) or ("",)
        if len(lines) <= PAGE_LINES < len(pages[-1]) + len(lines):
            pages.append([])
        for line in lines:
            if len(pages[-1]) == PAGE_LINES:
                pages.append([])
            if line or pages[-1]:
                pages[-1].append(line)
    return [page for page in pages if page] or [[]]
