"""Choosing the two tools to carry, among cards that show every tool, its counter and how to unlock it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Final

from pygame import Rect, Surface, Vector2

from preyground.match.modes.outwit.career.unlocks import carried_tools, still_needed, unlocked_tools
from preyground.store.profiles import FORMAT, profile_file
from preyground.ui.input.tools import tool_labels
from preyground.ui.layout import cut_bottom, cut_left, cut_top, draw_panel
from preyground.ui.renderers import sprites
from preyground.ui.renderers.outwit.nemesis_art import GOLD
from preyground.ui.renderers.outwit.tool_art import tool_icon
from preyground.ui.screens.toolkit.menu import Item, Menu, after
from preyground.ui.text import Face, Style, write, write_wrapped
from preyground.worlds.outwit.tables.tactics import TOOLS
from preyground.worlds.outwit.tables.traits import TRAITS

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

SLOTS: Final = ("First tool", "Second tool")
NOTE: Final = "Daily runs and challenges always have Dash and Decoy"


class ToolChoice(Menu):
    heading = "Your two tools"
    width_units = 540
    value_units = 220

    def __init__(self, app: "App", game: str, profile: str, play: Callable[[], object] | None = None) -> None:
        """With `play`, the last item begins a run. Without, it goes back."""
        super().__init__(app)
        self._game, self._file, self._play = game, profile_file(profile, app.warn), play
        self._career = self._file.load().career
        self._cards: dict[str, Rect] = {}

    def items(self) -> list[Item]:
        slots = [
            Item(label, NOTE, value=tool.title(), turn=partial(self._turn, slot))
            for slot, (label, tool) in enumerate(zip(SLOTS, carried_tools(self._career), strict=True))
        ]
        return [*slots, Item("Play", "", self._play) if self._play else Item("Back", "", self.app.pop)]

    def click(self, at: Vector2) -> None:
        tool = next((name for name, card in self._cards.items() if card.collidepoint(at)), None)
        if tool in unlocked_tools(self._career):
            self.carry(min(self.selected, len(SLOTS) - 1), tool)
        else:
            super().click(at)

    def carry(self, slot: int, tool: str) -> None:
        """If it is in the other slot, the two change places."""
        carried = list(carried_tools(self._career))
        if tool in carried:
            carried[carried.index(tool)] = carried[slot]
        carried[slot] = tool
        with self._file.editing() as stored:
            stored.format, stored.career.carried = FORMAT, carried
        self._career.carried = carried

    def _turn(self, slot: int, by: int) -> None:
        carried = carried_tools(self._career)
        free = [tool for tool in unlocked_tools(self._career) if tool != carried[1 - slot]]
        self.carry(slot, after(free, carried[slot], by) if len(free) > 1 else carried[1 - slot])

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        row = cut_top(room, 350 * unit).inflate(-24 * unit, 0)
        width = row.width / len(TOOLS)
        self._cards = {tool: cut_left(row, width).inflate(-10 * unit, 0) for tool in TOOLS}
        for tool, card in self._cards.items():
            self._draw_card(surface, card, tool, unit)
        cut_top(room, 16 * unit)
        super().draw_body(surface, room, unit)

    def _draw_card(self, surface: Surface, card: Rect, tool: str, unit: float) -> None:
        from preyground.ui.screens.outwit.career_art import draw_opponent

        theme, need = self.theme, still_needed(self._career, tool)
        keys = tool_labels(self.app.keyboard, self.app.last_source)
        key = dict(zip(carried_tools(self._career), keys, strict=True)).get(tool)
        colour = theme.muted if need else theme.accent if key else theme.text
        draw_panel(surface, card, theme, unit, theme.accent if key else None)
        room, small = card.inflate(-20 * unit, -20 * unit), Style(14 * unit, theme.muted)
        sprites.stamp(surface, tool_icon(round(48 * unit), tool, colour), cut_top(room, 58 * unit).center)
        write(
            surface,
            tool.title(),
            Style(22 * unit, colour, Face.BOLD),
            cut_top(room, 34 * unit).center,
            "center",
        )
        summary = small if need else small._replace(colour=theme.text)
        write_wrapped(surface, TOOLS[tool].summary, summary, cut_top(room, 80 * unit), True)
        standing = f"Locked: {need}" if need else f"Carried, on {key}" if key else "Unlocked"
        style = Style(14 * unit, GOLD if need else colour, Face.BOLD)
        write_wrapped(surface, standing, style, cut_bottom(room, 40 * unit), True)
        counter = next(number for number, trait in enumerate(TRAITS) if trait.resists == TOOLS[tool].tactic)
        at = cut_top(room, 66 * unit).center
        draw_opponent(surface, at, self._game, counter, theme.opponent(0), 36 * unit)
        write_wrapped(surface, f"Countered by the {TRAITS[counter].name}", small, room, True)
