"""A list of things to do or change, worked by keys, a gamepad or the mouse."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Final, TypeVar

from pygame import Rect, Surface, Vector2

from preyground.ui.audio import tunes
from preyground.ui.input.actions import Action
from preyground.ui.layout import SMALL_TEXT, cut_bottom, cut_top, draw_panel, page_of, unit_of
from preyground.ui.renderers import sprites
from preyground.ui.screens.toolkit.base import Screen
from preyground.ui.screens.toolkit.widgets import draw_backdrop
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import Colour, mix
from preyground.worlds.engine.moves import RIGHT

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

ROW_UNITS: Final = 48
CHOOSING_HINTS: Final = "↑↓ select   Enter choose   Esc back"  # for a menu with no values to change

Option = TypeVar("Option")


@dataclass(frozen=True)
class Item:
    label: str
    note: str = ""  # shown while it is selected
    choose: Callable[[], object] | None = None
    value: str = ""
    turn: Callable[[int], object] | None = None  # told -1 or 1


def after(options: Sequence[Option], current: Option, by: int) -> Option:
    """The option `by` places after the current one, wrapping around at the ends."""
    return options[(options.index(current) + by) % len(options)] if current in options else options[0]


class Page(Screen):
    """A heading, a body and a line of hints."""

    heading = ""
    hints = "Esc back"

    def draw(self, surface: Surface) -> None:
        unit, room = unit_of(surface), page_of(surface)
        draw_backdrop(surface, self.theme)
        self.draw_heading(surface, room, unit)
        hints = cut_bottom(room, 48 * unit)
        if not self.app.notices.message:
            write(surface, self.hints, Style(SMALL_TEXT * unit, self.theme.muted), hints.center, "center")
        self.draw_body(surface, room, unit)

    def draw_heading(self, surface: Surface, room: Rect, unit: float) -> None:
        self.write_heading(surface, cut_top(room, 100 * unit), self.theme.player, unit)

    def write_heading(self, surface: Surface, strip: Rect, colour: Colour, unit: float) -> None:
        theme, words = self.theme, self.heading.upper()
        size = min(32 * unit, strip.width / (len(words) + 2))
        shadow = [(3 * unit, mix(theme.background, theme.wall, 0.7))] if theme.glow else []
        for depth, shade in (*shadow, (0, colour)):
            at = (strip.centerx + depth, strip.centery + depth)
            write(surface, words, Style(size, shade, Face.ARCADE), at, "center", strip.width)

    @abstractmethod
    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None: ...


class Menu(Page):
    hints = "↑↓ select   ←→ change   Enter choose   Esc back"
    width_units = 700
    least_row_units = 36  # high
    value_units = 300  # wide, arrows included

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.selected = 0
        self.seconds = 0.0
        self.rows: dict[int, Rect] = {}  # where each item was last drawn
        self._unit = 1.0

    @abstractmethod
    def items(self) -> list[Item]:
        """The menu's items. Called whenever they are needed, so they may change."""

    def update(self, seconds: float) -> None:
        self.seconds += seconds

    def act(self, action: Action) -> None:
        items = self.items()
        item = items[self.selected % len(items)]
        if action in (Action.UP, Action.DOWN):
            self.select((self.selected + (1 if action is Action.DOWN else -1)) % len(items))
        elif action is Action.CONFIRM and item.choose:
            self.app.speaker.play([tunes.MENU_CHOOSE])
            item.choose()
        elif action in (Action.LEFT, Action.RIGHT, Action.CONFIRM) and item.turn:
            self.app.speaker.play([tunes.MENU_MOVE])
            item.turn(-1 if action is Action.LEFT else 1)
        else:
            super().act(action)

    def point(self, at: Vector2) -> None:
        for index, row in self.rows.items():
            if row.collidepoint(at):
                self.select(index)

    def click(self, at: Vector2) -> None:
        self.point(at)
        items, row = self.items(), self.rows.get(self.selected)
        if row and row.collidepoint(at) and self.selected < len(items):
            value = self._value_area(row)
            is_on_left_arrow = value.left - 16 * self._unit <= at.x < value.left + value.width / 3
            self.act(Action.LEFT if is_on_left_arrow and items[self.selected].turn else Action.CONFIRM)

    def scroll(self, rows: int) -> None:
        self.select(max(0, min(self.selected + rows, len(self.items()) - 1)))

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        self.draw_note(surface, room, unit)
        self.draw_items(surface, room, unit)

    def draw_note(self, surface: Surface, room: Rect, unit: float) -> None:
        items, area = self.items(), cut_bottom(room, 48 * unit)
        self.selected = min(self.selected, len(items) - 1)
        style = Style(17 * unit, self.theme.accent)
        write(surface, items[self.selected].note, style, area.midbottom, "midbottom", area.width)

    def draw_items(self, surface: Surface, room: Rect, unit: float) -> None:
        """A list that is too long scrolls to keep the selected item in view."""
        items, self._unit = self.items(), unit
        count = min(len(items), int(room.height / (self.least_row_units * unit)))
        first = min(next(iter(self.rows), 0), self.selected, len(items) - count)
        shown = range(len(items))[max(first, self.selected - count + 1) :][:count]
        height = int(min(ROW_UNITS * unit, room.height / count))
        column = Rect(0, 0, self.width_units * unit, height * count)
        column.center = room.center
        for arrow, is_more, y in (("▲", shown[0], column.top), ("▼", len(items) - shown.stop, column.bottom)):
            if is_more:
                write(
                    surface,
                    arrow,
                    Style(18 * unit, self.theme.accent),
                    (column.right + 20 * unit, y),
                    "center",
                )
        self.rows = {index: cut_top(column, height) for index in shown}
        for index, row in self.rows.items():
            self.draw_item(surface, items[index], row, index == self.selected, unit)

    def draw_item(self, surface: Surface, item: Item, row: Rect, is_selected: bool, unit: float) -> None:
        theme, size = self.theme, min(22 * unit, row.height * 0.62)
        if is_selected:
            draw_panel(surface, row.inflate(0, -row.height // 12), theme, unit, theme.accent)
            cursor = sprites.muncher(
                round(size * 1.3), theme.player, RIGHT, sprites.chewing(self.seconds * 2.5)
            )
            sprites.stamp(surface, cursor, (row.left + 28 * unit, row.centery))
        style = Style(size, theme.text if is_selected else theme.muted, Face.BOLD)
        write(surface, item.label, style, (row.left + 56 * unit, row.centery), "midleft")
        value = self._value_area(row)
        style = Style(size, theme.player if is_selected else theme.text)
        write(surface, item.value, style, value.center, "center", value.width - 40 * unit)
        if item.turn:
            style = Style(size * 0.8, theme.accent if is_selected else theme.muted)
            write(surface, "◀", style, value.midleft, "midleft")
            write(surface, "▶", style, value.midright, "midright")

    def _value_area(self, row: Rect) -> Rect:
        width = self.value_units * self._unit
        return Rect(row.right - width - 18 * self._unit, row.top, width, row.height)

    def select(self, index: int) -> None:
        if index != self.selected:
            self.app.speaker.play([tunes.MENU_MOVE])
        self.selected = index


class Submenu(Menu):
    """A fixed list of screens to open."""

    hints = CHOOSING_HINTS
    width_units = 380

    def __init__(self, app: "App", heading: str, items: list[Item]) -> None:
        super().__init__(app)
        self.heading, self._items = heading, [*items, Item("Back", "", app.pop)]

    def items(self) -> list[Item]:
        return self._items


class ResearchMenu(Menu):
    """The researcher's choices, one level below a player's menu."""

    width_units = 740

    def __init__(self, app: "App", heading: str, items: Callable[[], list[Item]]) -> None:
        super().__init__(app)
        self.heading, self._items = heading, items

    def items(self) -> list[Item]:
        return [*self._items(), Item("Back", "", self.app.pop)]
