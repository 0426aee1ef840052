"""The table of high scores, by game and by mode."""

from typing import TYPE_CHECKING, Final

from pygame import Rect, Surface, Vector2

from preyground.match.modes.outwit import HEADLINE_GAME
from preyground.store.scores import DAILY, EARLIER_TABLES, OUTWIT, TABLES
from preyground.ui.input.actions import Action
from preyground.ui.layout import SMALL_TEXT, cut_top, draw_panel
from preyground.ui.screens.toolkit.menu import Page
from preyground.ui.screens.toolkit.widgets import Tabs
from preyground.ui.text import Style, write
from preyground.worlds.registry import GAMES

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

# Each column's heading, its right edge and its width, in units.
COLUMNS: Final = (
    ("", 46, 40),
    ("NAME", 212, 164),
    ("SCORE", 315, 98),
    ("SPEED", 372, 52),
    ("WON", 420, 44),
    ("LEVEL", 512, 88),
    ("STAGE", 686, 168),
    ("AGAINST", 810, 120),
    ("DATE", 926, 110),
)


class Scores(Page):
    heading = "High scores"
    hints = "←→ game   ↑↓ mode   Esc back"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        earlier = {
            table: title
            for table, title in EARLIER_TABLES.items()
            if any(app.scores.table(game, table) for game in GAMES)
        }
        self.games, self.tables = game_tabs(app), Tabs(TABLES | earlier)

    def act(self, action: Action) -> None:
        if action in (Action.LEFT, Action.RIGHT):
            self.games.turn(1 if action is Action.RIGHT else -1)
        elif action in (Action.UP, Action.DOWN):
            self.tables.turn(1 if action is Action.DOWN else -1)
        elif action in (Action.BACK, Action.CONFIRM):
            self.app.pop()

    def click(self, at: Vector2) -> None:
        if not (self.games.click(at) or self.tables.click(at)):
            self.app.pop()

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, table = self.theme, self.app.scores.table(self.games.chosen, self.tables.chosen)
        self.games.draw(surface, cut_top(room, 44 * unit), theme, unit)
        self.tables.draw(surface, cut_top(room, 40 * unit), theme, unit, "▲▼")
        is_earlier = self.tables.chosen in EARLIER_TABLES
        if is_earlier:
            note = "These runs are from Outwit's earlier rules, so they do not compare with today's."
            write(
                surface, note, Style(16 * unit, theme.accent), cut_top(room, 24 * unit).midbottom, "midbottom"
            )
        panel = room.inflate(-80 * unit, -16 * unit)
        draw_panel(surface, panel, theme, unit)
        if not table:
            words = "None in this game." if is_earlier else "No runs yet. Go and set one!"
            write(surface, words, Style(20 * unit, theme.muted), panel.center, "center")
            return
        headings = [heading for heading, _, _ in COLUMNS]
        _write_row(surface, headings, cut_top(panel, 50 * unit), Style(SMALL_TEXT * unit, theme.muted), unit)
        for place, score in enumerate(table, start=1):
            cells = [
                f"{place}.",
                score.name or "-",
                f"{score.points:,}",
                f"{score.speed}%",
                "-" if self.tables.chosen in (OUTWIT, DAILY) else str(score.rounds_won),
                score.difficulty or "-",
                score.stage,
                score.opponents,
                score.date,
            ]
            style = Style(16 * unit, theme.player if place == 1 else theme.text)
            _write_row(surface, cells, cut_top(panel, 39 * unit), style, unit)


def game_tabs(app: "App") -> Tabs:
    return Tabs({name: game.title for name, game in GAMES.items()}, app.settings.last_game or HEADLINE_GAME)


def _write_row(surface: Surface, cells: list[str], strip: Rect, style: Style, unit: float) -> None:
    for words, (_, right, width) in zip(cells, COLUMNS, strict=True):
        write(surface, words, style, (strip.left + right * unit, strip.centery), "midright", width * unit)
