"""The columns of buttons on each side of the maze."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from pygame import Rect, Surface, Vector2

from preyground.ui.editor.canvas import draw_brush
from preyground.ui.editor.drawing import Brush
from preyground.ui.layout import SMALL_TEXT, cut_left, cut_top, draw_panel
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import Theme

ROW_UNITS: Final = 52


class Button(NamedTuple):
    label: str
    note: str
    press: Callable[[], object]
    key: str = ""  # as it is shown
    pad_button: str = ""
    is_lit: bool = False
    is_enabled: bool = True
    brush: Brush | None = None  # for its icon


class ButtonColumn:
    def __init__(self, buttons: Callable[[], Sequence[Button]]) -> None:
        self.buttons = buttons
        self.rows: list[Rect] = []  # where each was last drawn

    def button_at(self, at: Vector2) -> Button | None:
        return next(
            (each for each, row in zip(self.buttons(), self.rows, strict=False) if row.collidepoint(at)), None
        )

    def draw(
        self, surface: Surface, area: Rect, theme: Theme, unit: float, pointer: Vector2, has_pad: bool
    ) -> None:
        buttons = self.buttons()
        area = area.inflate(0, len(buttons) * ROW_UNITS * unit - area.height)
        self.rows = [cut_top(area, ROW_UNITS * unit).inflate(0, -6 * unit) for _ in buttons]
        for button, row in zip(buttons, self.rows, strict=True):
            is_pointed_at = button.is_enabled and row.collidepoint(pointer)
            edge = theme.accent if button.is_lit else theme.muted if is_pointed_at else None
            draw_panel(surface, row, theme, unit, edge)
            room = row.inflate(-22 * unit, 0)
            if button.brush:
                icon = Rect(0, 0, 20 * unit, 20 * unit).move_to(center=cut_left(room, 24 * unit).center)
                draw_brush(surface, icon, button.brush, theme)
                cut_left(room, 10 * unit)
            colour = theme.accent if button.is_lit else theme.text if button.is_enabled else theme.muted
            face = Face.BOLD if button.is_enabled else Face.PLAIN
            write(surface, button.label, Style(16 * unit, colour, face), room.midleft, "midleft")
            key = button.pad_button if has_pad else button.key
            write(surface, key, Style(SMALL_TEXT * unit, theme.muted), room.midright, "midright")
