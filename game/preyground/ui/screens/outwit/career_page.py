"""A player's career: their feats, their nemeses past and present, and their tools."""

from typing import TYPE_CHECKING, Final

from pygame import Rect, Surface, Vector2

from preyground.match.modes.outwit.career.feats import FEATS
from preyground.match.modes.outwit.career.nemeses import full_name
from preyground.match.modes.outwit.career.unlocks import (
    carried_tools,
    feats_done,
    next_unlock,
    unlocked_tools,
)
from preyground.match.modes.outwit.career.wording import catch_count
from preyground.store.careers import Career, NemesisRecord
from preyground.ui.input.actions import Action
from preyground.ui.layout import cut_bottom, cut_left, cut_top
from preyground.ui.renderers import sprites
from preyground.ui.renderers.outwit.nemesis_art import GOLD, put_crown_on
from preyground.ui.renderers.outwit.tool_art import tool_icon
from preyground.ui.screens.toolkit.menu import Page
from preyground.ui.screens.toolkit.widgets import Tabs, draw_titled_panel
from preyground.ui.text import Face, Style, write, write_wrapped
from preyground.worlds.outwit.tables.tactics import TOOLS

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

NO_NEMESIS: Final = (
    "None now. Whoever catches you most in a run becomes your nemesis, and returns until you eat it."
)
SHOWN_EATEN: Final = 4
SHOWN_ANCESTORS: Final = 6


def career_summary(career: Career, game: str) -> dict[str, str]:
    """A label and a value for each line of the profile page."""
    record = career.nemesis_in(game)
    return {
        "Nemesis": full_name(record.nemesis) if record else "-",
        "Nemeses eaten": f"{len(_eaten(career, game)):,}",
        "Feats": f"{feats_done(career)} of {len(FEATS)}",
        "Tools": f"{len(unlocked_tools(career))} of {len(TOOLS)}",
    }


def _eaten(career: Career, game: str) -> list[NemesisRecord]:
    """The latest first."""
    return [each for each in reversed(career.nemeses.values()) if each.game == game and each.eaten_on]


class CareerPage(Page):
    hints = "←→ game   ↑↓ earlier nemeses   Esc back"

    def __init__(self, app: "App", name: str, career: Career, games: Tabs) -> None:
        super().__init__(app)
        self.heading, self._career, self._games = name, career, games
        self._first_eaten = 0  # that is shown

    def act(self, action: Action) -> None:
        if action in (Action.LEFT, Action.RIGHT):
            self._games.turn(1 if action is Action.RIGHT else -1)
        elif action in (Action.UP, Action.DOWN):
            self.scroll(1 if action is Action.DOWN else -1)
        else:
            super().act(action)

    def scroll(self, rows: int) -> None:
        last = len(_eaten(self._career, self._games.chosen)) - SHOWN_EATEN
        self._first_eaten = max(min(self._first_eaten + rows, last), 0)

    def click(self, at: Vector2) -> None:
        self._games.click(at)

    def draw_heading(self, surface: Surface, room: Rect, unit: float) -> None:
        self.write_heading(surface, cut_top(room, 76 * unit), self.theme.player, unit)

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, room = self.theme, room.inflate(-48 * unit, 0)
        self._games.draw(surface, cut_top(room, 48 * unit), theme, unit)
        title = f"Feats {feats_done(self._career)}/{len(FEATS)}"
        self._draw_feats(
            surface, draw_titled_panel(surface, cut_left(room, 440 * unit), title, theme, unit), unit
        )
        cut_left(room, 12 * unit)
        self._draw_tools(
            surface, draw_titled_panel(surface, cut_bottom(room, 150 * unit), "Tools", theme, unit), unit
        )
        cut_bottom(room, 12 * unit)
        nemeses = draw_titled_panel(surface, room, "Nemeses", theme, unit)
        self._draw_nemesis(surface, cut_top(nemeses, 112 * unit), unit)
        self._draw_eaten(surface, nemeses, unit)

    def _draw_feats(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, height = self.theme, room.height / len(FEATS)
        for name, feat in FEATS.items():
            row, is_done = cut_top(room, height), name in self._career.feats
            colour, pixels = theme.good if is_done else theme.muted, round(16 * unit)
            mark = (
                sprites.dot(pixels, colour) if is_done else sprites.ring(pixels, colour, max(1, pixels // 8))
            )
            sprites.stamp(surface, mark, (cut_left(row, 28 * unit).left + 8 * unit, row.top + 18 * unit))
            write(surface, feat.title, Style(15 * unit, colour, Face.BOLD), cut_top(row, 19 * unit).topleft)
            style = Style(13 * unit, theme.text if is_done else theme.muted)
            write(surface, feat.task, style, row.topleft, width=row.width)

    def _draw_tools(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, career, width = self.theme, self._career, room.width / len(TOOLS)
        write(surface, next_unlock(career), Style(14 * unit, theme.text), cut_bottom(room, 18 * unit).topleft)
        for tool in TOOLS:
            cell, is_unlocked = cut_left(room, width), tool in unlocked_tools(career)
            colour = (
                theme.accent if tool in carried_tools(career) else theme.text if is_unlocked else theme.line
            )
            sprites.stamp(surface, tool_icon(round(30 * unit), tool, colour), cut_top(cell, 34 * unit).center)
            style = Style(
                14 * unit, colour if is_unlocked else theme.muted, Face.BOLD if is_unlocked else Face.PLAIN
            )
            write(surface, tool.title(), style, cell.midtop, "midtop")

    def _draw_nemesis(self, surface: Surface, room: Rect, unit: float) -> None:
        from preyground.ui.screens.outwit.career_art import draw_opponent

        theme, game = self.theme, self._games.chosen
        if not (record := self._career.nemesis_in(game)):
            write_wrapped(surface, NO_NEMESIS, Style(16 * unit, theme.muted), room)
            return
        nemesis, at = record.nemesis, cut_left(room, 104 * unit).center
        draw_opponent(surface, at, game, nemesis.trait, theme.opponent(nemesis.seat), 54 * unit)
        put_crown_on(surface, at, 54 * unit)
        write(
            surface, full_name(nemesis), Style(22 * unit, GOLD, Face.BOLD), cut_top(room, 32 * unit).topleft
        )
        write(surface, catch_count(record), Style(15 * unit, theme.text), cut_top(room, 24 * unit).topleft)
        line = cut_top(room, 44 * unit)
        words = "Ancestors" if nemesis.ancestors else "One of the first team"
        write(surface, words, Style(14 * unit, theme.muted), cut_left(line, 86 * unit).midleft, "midleft")
        for seat, trait in nemesis.ancestors[-SHOWN_ANCESTORS:]:
            draw_opponent(
                surface, cut_left(line, 48 * unit).center, game, trait, theme.opponent(seat), 24 * unit
            )

    def _draw_eaten(self, surface: Surface, room: Rect, unit: float) -> None:
        from preyground.ui.screens.outwit.career_art import draw_opponent

        theme, game = self.theme, self._games.chosen
        self.scroll(0)  # another game may have fewer
        eaten = _eaten(self._career, game)
        shown = eaten[self._first_eaten :][:SHOWN_EATEN]
        surface.fill(theme.line, cut_top(room, max(1, unit)))
        words = f"EATEN: {len(eaten):,}"
        if len(shown) < len(eaten):
            words += f"   (showing {self._first_eaten + 1} to {self._first_eaten + len(shown)})"
        write(surface, words, Style(14 * unit, theme.muted), cut_top(room, 30 * unit).midleft, "midleft")
        for record in shown:
            row, nemesis = cut_top(room, 44 * unit), record.nemesis
            at = cut_left(row, 54 * unit).center
            draw_opponent(surface, at, game, nemesis.trait, theme.opponent(nemesis.seat), 24 * unit)
            line = cut_top(row, 22 * unit)
            write(surface, full_name(nemesis), Style(16 * unit, theme.text, Face.BOLD), line.topleft)
            write(surface, f"{record.eaten_on}", Style(13 * unit, theme.muted), line.midright, "midright")
            write(surface, catch_count(record), Style(13 * unit, theme.muted), row.topleft)
