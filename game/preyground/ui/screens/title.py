"""The first screen."""

from functools import partial
from secrets import randbelow
from typing import TYPE_CHECKING, Final

from pygame import Rect, Surface, Vector2

from preyground.errors import counted
from preyground.match.mode_kind import OUTWIT, find_mode
from preyground.match.modes.outwit import HEADLINE_GAME
from preyground.match.options import parse_setup
from preyground.match.setup import HUMAN, SHORT_SEEDS, Setup, daily_seed
from preyground.store.scores import daily_date
from preyground.ui.input.actions import Action
from preyground.ui.layout import cut_bottom, cut_top
from preyground.ui.renderers.outwit.title_animation import LOOP_UNITS, draw_title_animation
from preyground.ui.screens import training
from preyground.ui.screens.challenge import ChallengeHelp
from preyground.ui.screens.editor import Editor
from preyground.ui.screens.help import Help
from preyground.ui.screens.lobby import Lobby, start_game
from preyground.ui.screens.profile_page import ProfilePage
from preyground.ui.screens.recent_replays import RecentReplays
from preyground.ui.screens.scores import Scores
from preyground.ui.screens.settings import SettingsMenu
from preyground.ui.screens.talk import demo
from preyground.ui.screens.toolkit.menu import Item, Menu, Submenu
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import mix
from preyground.worlds.registry import GAMES

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

DAILY_RUN: Final = "Daily run"


class Title(Menu):
    hints = "↑↓ select   Enter choose"
    width_units = 340
    least_row_units = 33
    accepts_challenges = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._outwit = _outwit_setup(randbelow(SHORT_SEEDS))
        watching = [
            Item(
                "Demo", "A two-minute loop, all of it computed live", lambda: app.push(demo.open_screen(app))
            ),
            Item(
                "Talk", "Twenty minutes with a clicker and a volunteer", lambda: app.push(demo.open_talk(app))
            ),
            Item(
                "Train an agent",
                "Watch an evolution strategy teach a network to play",
                lambda: app.push(training.open_screen(app)),
            ),
        ]
        records = [
            Item("High scores", "The best runs on this computer", lambda: app.push(Scores(app))),
            Item(
                "Profile",
                "Your rank, your bests, and what the game knows of you",
                lambda: app.push(ProfilePage(app)),
            ),
            Item("Replays", "Watch your latest runs again", lambda: app.push(RecentReplays(app))),
        ]
        self._items = [
            Item("Play Outwit", find_mode(OUTWIT).description, self._play_outwit),
            Item(DAILY_RUN, "", self._play_daily),
            Item(
                "Challenge",
                "Beat a friend's score: paste their code with Ctrl+V, or drop their file here",
                lambda: app.push(ChallengeHelp(app)),
            ),
            *(
                Item(game.title, game.tagline, partial(self._open_lobby, name))
                for name, game in GAMES.items()
            ),
            Item("Maze editor", "Draw a maze of your own, and play it", lambda: app.push(Editor(app))),
            Item(
                "Watch",
                "The demo, the talk, and agents in training",
                lambda: app.push(Submenu(app, "Watch", watching)),
            ),
            Item(
                "Records",
                "High scores, your profile and replays",
                lambda: app.push(Submenu(app, "Records", records)),
            ),
            Item("Settings", "Sound, speed, colours and keys", lambda: app.push(SettingsMenu(app))),
            Item("Help", "The rules, the traits, the keys, and a practice", lambda: app.push(Help(app))),
            Item("Quit", "", app.quit),
        ]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.app.compiler.prepare(self._outwit)  # while the player reads

    def items(self) -> list[Item]:
        return self._items

    def act(self, action: Action) -> None:
        if action is Action.BACK:
            self.selected = len(self._items) - 1  # one Esc too many should not close the window
        elif action is Action.HELP:
            self.app.push(Help(self.app))
        else:
            super().act(action)

    def draw_heading(self, surface: Surface, room: Rect, unit: float) -> None:
        theme = self.theme
        strip = cut_top(room, 196 * unit)
        loop = Rect((0, 0), Vector2(LOOP_UNITS) * unit).move_to(center=(strip.centerx, strip.top + 98 * unit))
        draw_title_animation(surface, loop, self.seconds, theme, unit)
        x, y = loop.center
        for depth, colour in (
            (8, mix(theme.background, theme.wall, 0.45)),
            (4, theme.wall),
            (0, theme.player),
        ):
            if theme.glow or not depth:
                at = (x + (4 + depth / 2) * unit, y + depth / 2 * unit)
                write(surface, "PREYGROUND", Style(64 * unit, colour, Face.ARCADE), at, "center")
        tagline = "The ghosts learn your tricks"
        write(surface, tagline, Style(20 * unit, theme.text), cut_top(room, 36 * unit).midtop, "midtop")

    def draw_note(self, surface: Surface, room: Rect, unit: float) -> None:
        item = self._items[self.selected]
        note = self._daily_note() if item.label == DAILY_RUN else item.note
        write(
            surface,
            note,
            Style(17 * unit, self.theme.accent),
            cut_bottom(room, 30 * unit).midbottom,
            "midbottom",
        )

    def _daily_note(self) -> str:
        streak = self.app.scores.daily_streak()
        yours = f"Your streak: {counted(streak, 'day')}" if streak else "Play it to start a streak"
        return f"Everyone's maze for {daily_date()}. {yours}"

    def _open_lobby(self, game: str) -> None:
        self.app.push(Lobby(self.app, GAMES[game]))

    def _play_outwit(self) -> None:
        start_game(self.app, _outwit_setup(randbelow(SHORT_SEEDS)))

    def _play_daily(self) -> None:
        start_game(self.app, _outwit_setup(daily_seed()))


def _outwit_setup(seed: int) -> Setup:
    return parse_setup(HEADLINE_GAME, mode=OUTWIT, player=HUMAN, seed=seed)
