"""The screen of the practice: the field, one instruction above it, and the list of lessons beside it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, cast

import pygame
from pygame import Rect, Surface

from preyground.match.live.budget import DEFAULT_BUDGET_MS
from preyground.match.modes.outwit.lessons import lesson
from preyground.match.modes.outwit.practice import Practice
from preyground.ui.audio import tunes
from preyground.ui.hud.parts import scoreboard
from preyground.ui.input.actions import PADS
from preyground.ui.layout import (
    SMALL_TEXT,
    cut_bottom,
    cut_left,
    cut_top,
    draw_bar,
    draw_panel,
    page_of,
    unit_of,
)
from preyground.ui.renderers import sprites
from preyground.ui.renderers.outwit.renderer import OutwitRenderer
from preyground.ui.renderers.outwit.tool_art import tool_icon
from preyground.ui.screens.game_menu import PauseMenu
from preyground.ui.screens.play import Play
from preyground.ui.screens.settings import SettingsMenu
from preyground.ui.screens.toolkit.base import Screen
from preyground.ui.screens.toolkit.menu import CHOOSING_HINTS, Item
from preyground.ui.screens.toolkit.widgets import draw_titled_panel
from preyground.ui.text import Face, Style, write

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

TICK: Final = ((0.22, 0.52), (0.43, 0.73), (0.8, 0.28))  # as shares of its box


class PracticeScreen(Play):
    def __init__(self, app: "App", practice: Practice, then: Callable[[], Screen] | None) -> None:
        """Once the practice is complete or skipped, `then()` takes its place. With None, it just closes."""
        super().__init__(
            app, practice, DEFAULT_BUDGET_MS, open_menu=lambda: app.push(PracticeMenu(app, self))
        )
        self.practice, self.then = practice, then
        practice.touching = cast(OutwitRenderer, self.session.renderer).stage.stretch_width / 2

    @property
    def instruction(self) -> str:
        """It names the keys or buttons of whatever the player is steering with."""
        letters = self.app.keyboard.moving_keys
        moving = (
            "the stick or the cross" if self.controls.steered_with in PADS else f"the arrow keys or {letters}"
        )
        key = self._tools_keys.get(self.practice.current or "", moving)
        return self.practice.words.format(key=key, opponent=self.game.opponent)

    @property
    def _tools_keys(self) -> dict[str, str]:
        return dict(zip(self.practice.world.settings.tools, self.tool_keys, strict=False))

    def update(self, seconds: float) -> None:
        done = self.practice.lessons_done
        super().update(seconds)
        if self.practice.lessons_done > done:
            self.app.speaker.play([tunes.PROMOTED])
        if self.practice.is_complete:
            self.finish()

    def finish(self) -> None:
        self.app.pop()
        if self.then:
            self.app.push(self.then())

    def draw(self, surface: Surface) -> None:
        unit, theme, practice = unit_of(surface), self.theme, self.practice
        room = page_of(surface).inflate(-24 * unit, -20 * unit)
        footer, banner = cut_bottom(room, 24 * unit), cut_top(room, 60 * unit)
        if not self.app.notices.message:
            back = "B" if self.controls.steered_with in PADS else "Esc"
            words = f"No clock, and catches cost nothing.   {back}: menu, to skip or leave"
            write(surface, words, Style(SMALL_TEXT * unit, theme.muted), footer.midbottom, "midbottom")
        colour, words = theme.player if practice.is_cued else theme.accent, self.instruction
        colour = colour if practice.current else theme.good
        draw_panel(surface, banner, theme, unit, colour)
        style = Style(26 * unit, colour, Face.BOLD).shrunk_to_fit(len(words) + 3, banner.width)
        write(surface, words, style, banner.center, "center")
        cut_top(room, 10 * unit)
        self._draw_lessons(surface, cut_left(room, 240 * unit), unit)
        cut_left(room, 10 * unit)
        self.dashboard.draw_field(surface, room, unit)
        if self.session.is_paused:
            scoreboard.write_banner(surface, "PAUSED", theme.accent, self.session, unit)

    def _draw_lessons(self, surface: Surface, area: Rect, unit: float) -> None:
        """A tool's key and charge are shown from the moment that it is taught."""
        theme, practice = self.theme, self.practice
        area.height = min(area.height, round((64 + 72 * len(practice.lessons)) * unit))
        room = draw_titled_panel(surface, area, "Practice", theme, unit)
        tools = {tool.name: tool for tool in practice.run.tools}
        for number, name in enumerate(practice.lessons):
            row, is_done = cut_top(room, 72 * unit), number < practice.lessons_done
            colour = theme.good if is_done else theme.text if name == practice.current else theme.muted
            box = Rect(0, 0, 22 * unit, 22 * unit).move_to(midleft=cut_left(row, 32 * unit).midleft)
            pygame.draw.rect(surface, colour, box, max(1, round(2 * unit)), round(5 * unit))
            if is_done:
                tick = [(box.left + x * box.width, box.top + y * box.height) for x, y in TICK]
                pygame.draw.lines(surface, colour, False, tick, max(2, round(3 * unit)))
            write(surface, lesson(name).title, Style(19 * unit, colour, Face.BOLD), row.midleft, "midleft")
            if name in self._tools_keys and (is_done or name == practice.current):
                is_ready, y = tools[name].charge == 1, row.centery
                colour = theme.player if is_ready else theme.muted
                sprites.stamp(surface, tool_icon(round(26 * unit), name, colour), (row.right - 64 * unit, y))
                cap = Rect(row.right - 40 * unit, y - 20 * unit, 40 * unit, 40 * unit)
                key = self._tools_keys[name]
                draw_panel(surface, cap, theme, unit, colour)
                write(
                    surface,
                    key,
                    Style(min(20, 56 / len(key)) * unit, colour, Face.BOLD),
                    cap.center,
                    "center",
                )
                bar = Rect(row.left, y + 26 * unit, row.width, 6 * unit)
                draw_bar(surface, bar, tools[name].charge, colour, theme)


class PracticeMenu(PauseMenu):
    hints = CHOOSING_HINTS
    width_units = 420
    _play: PracticeScreen

    def items(self) -> list[Item]:
        app = self.app
        skipping = [Item("Skip the practice", "Begins the run. Help can repeat the practice", self._skip)]
        return [
            Item("Resume", "", self._resume),
            *(skipping if self._play.then else []),
            Item("Settings", "", lambda: app.push(SettingsMenu(app))),
            Item("Leave the practice", "", self._leave),
        ]

    def _skip(self) -> None:
        self.app.pop()
        self._play.finish()
