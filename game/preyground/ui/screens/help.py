"""The rules, the keys, and what the HUD's figures mean."""

from typing import TYPE_CHECKING, Final

from pygame import Rect, Surface, Vector2

from preyground.match.mode_kind import CLASSIC, OUTWIT, find_mode
from preyground.match.modes.outwit import HEADLINE_GAME
from preyground.match.options import parse_setup
from preyground.match.setup import HUMAN
from preyground.ui.input.actions import DESCRIPTIONS, DIRECTIONS, Action
from preyground.ui.layout import SMALL_TEXT, cut_bottom, cut_left, cut_top, draw_panel
from preyground.ui.screens.outwit.help_pages import PAGES as OUTWIT_PAGES
from preyground.ui.screens.outwit_first_run import repeat_practice
from preyground.ui.screens.toolkit.menu import Page
from preyground.ui.screens.toolkit.widgets import Tabs, draw_titled_panel, write_bullets
from preyground.ui.text import Face, Style, write, write_wrapped
from preyground.worlds.registry import GAMES

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

KEYS: Final = "keys"
GLOSSARY: Final = {
    "Interest": "From 0 to 1: a formula from Yannakakis and Hallam's paper, not a measure of your fun. "
    "It is a weighted mean of the next three.",
    "Challenge": "High when they catch the player sometimes, but not always at once.",
    "Variety": "High when some rounds are short and others long.",
    "Evenness": "High when they visit their cells equally often, even if those are only two.",
    "Estimate": "A person plays too few rounds to measure, so the team plays a bot in the background. "
    "Your real rounds get a figure once there are ten.",
    "Generation": "One try at a better team. A ring marked NEW shows an opponent that was replaced.",
    "Rank": "With the director: the strength of the team that you are holding off. It multiplies your score.",
    "Catch rate": "The share of rounds that the director expects to win, and that it has won.",
    "Budget": "The milliseconds of each frame that go on learning and estimating.",
}


class Help(Page):
    heading = "Help"
    hints = "←→ page   Esc back"

    def __init__(self, app: "App", mode: str = OUTWIT, game: str = "") -> None:
        """`game` is the one to practise in."""
        super().__init__(app)
        self._game = next(name for name in (game, app.settings.last_game, HEADLINE_GAME) if name in GAMES)
        titles = {name: title for name, (title, _) in OUTWIT_PAGES.items()}
        self.pages = Tabs({**titles, CLASSIC: CLASSIC.title(), KEYS: "Keys and HUD"}, mode)
        self._practice_button = Rect()

    def act(self, action: Action) -> None:
        if action in (Action.LEFT, Action.RIGHT):
            self.pages.turn(1 if action is Action.RIGHT else -1)
        elif action is Action.CONFIRM and self.pages.chosen == OUTWIT:
            setup = parse_setup(self._game, mode=OUTWIT, player=HUMAN)
            self.app.push(repeat_practice(self.app, setup))
        elif action in (Action.BACK, Action.CONFIRM, Action.HELP):
            self.app.pop()

    def click(self, at: Vector2) -> None:
        if self.pages.chosen == OUTWIT and self._practice_button.collidepoint(at):
            self.act(Action.CONFIRM)
        elif not self.pages.click(at):
            self.app.pop()

    def draw_heading(self, surface: Surface, room: Rect, unit: float) -> None:
        self.write_heading(surface, cut_top(room, 64 * unit), self.theme.player, unit)

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, room = self.theme, room.inflate(-32 * unit, 0)
        self.pages.draw(surface, cut_top(room, 46 * unit), theme, unit)
        if self.pages.chosen == OUTWIT:
            self._draw_practice_button(surface, cut_bottom(room, 52 * unit), unit)
        if self.pages.chosen in OUTWIT_PAGES:
            _, draw_page = OUTWIT_PAGES[self.pages.chosen]
            draw_page(self.app, surface, room, unit)
            return
        if self.pages.chosen == CLASSIC:
            rules = draw_titled_panel(surface, room.inflate(-80 * unit, 0), "Rules", theme, unit)
            cut_top(rules, 8 * unit)
            write_bullets(
                surface,
                find_mode(self.pages.chosen).rules,
                Style(21 * unit, theme.text),
                rules,
                theme,
                14 * unit,
            )
            return
        self._draw_keys(
            surface, draw_titled_panel(surface, cut_left(room, 370 * unit), "Keys", theme, unit), unit
        )
        cut_left(room, 16 * unit)
        self._draw_glossary(surface, draw_titled_panel(surface, room, "The HUD", theme, unit), unit)

    def _draw_practice_button(self, surface: Surface, strip: Rect, unit: float) -> None:
        button = self._practice_button = Rect(0, 0, 440 * unit, 42 * unit).move_to(midbottom=strip.midbottom)
        draw_panel(surface, button, self.theme, unit, self.theme.accent)
        words = "Enter: practise, with no clock"
        write(surface, words, Style(20 * unit, self.theme.text, Face.BOLD), button.center, "center")

    def _draw_keys(self, surface: Surface, room: Rect, unit: float) -> None:
        label = self.app.keyboard.label
        rows = [("↑ ← ↓ →", "Move"), (self.app.keyboard.moving_keys, "Move"), ("ESC", "Menu")]
        rows += [(label(action), words) for action, words in DESCRIPTIONS.items() if action not in DIRECTIONS]
        height = room.height // len(rows)
        for key, words in rows:
            strip = cut_top(room, height)
            keys = cut_left(strip, 100 * unit)
            write(
                surface,
                key,
                Style(16 * unit, self.theme.player, Face.BOLD),
                keys.midleft,
                "midleft",
                keys.width,
            )
            write(surface, words, Style(16 * unit, self.theme.text), strip.midleft, "midleft")

    def _draw_glossary(self, surface: Surface, room: Rect, unit: float) -> None:
        terms = cut_left(room, 116 * unit)
        for term, meaning in GLOSSARY.items():
            write(
                surface, term, Style(16 * unit, self.theme.player, Face.BOLD), (terms.left, room.top - unit)
            )
            bottom = write_wrapped(surface, meaning, Style(SMALL_TEXT * unit, self.theme.text), room)
            cut_top(room, bottom - room.top + 13 * unit)
