"""Receiving a friend's challenge: pasted, dropped on the window, or named on the command line."""

from collections.abc import Callable, Iterator
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Final

import pygame
from pygame import Rect, Surface

from preyground.errors import UserError
from preyground.match.live.budget import DEFAULT_BUDGET_MS
from preyground.match.modes.outwit.challenges import caveats, challenge_setup
from preyground.match.setup import Setup
from preyground.store.challenge_codes import read_code
from preyground.store.challenges import Challenge
from preyground.ui.layout import cut_bottom, cut_top, draw_bar, draw_panel
from preyground.ui.screens.outwit_first_run import load_run
from preyground.ui.screens.toolkit.base import Screen
from preyground.ui.screens.toolkit.loading import Loading
from preyground.ui.screens.toolkit.menu import CHOOSING_HINTS, Item, Menu
from preyground.ui.screens.toolkit.widgets import draw_titled_panel, write_bullets
from preyground.ui.text import Face, Style, clock_time, write, write_wrapped
from preyground.worlds.registry import GAMES

if TYPE_CHECKING:
    from preyground.ui.screens.app import App
    from preyground.ui.screens.play import Play

CHECKING_SECONDS: Final = 0.03  # of each frame
HOW_TO_RECEIVE: Final = (
    "A code: copy your friend's whole line, and press Ctrl+V here or on the title screen.",
    "A file: drop it on this window. You then race your friend's shadow.",
)
HOW_TO_SEND: Final = ("Finish a run of Outwit, and choose Share.",)


def read_clipboard() -> Challenge:
    try:
        return read_code(pygame.scrap.get_text())
    except (pygame.error, UnicodeError):
        return read_code("")


def receive(app: "App", read: Callable[[], Challenge]) -> None:
    """Opens the challenge that `read` gives, or says what is wrong with it."""
    if not app.screens[-1].accepts_challenges:
        app.notices.show("To open a challenge, go back to the title screen.")
        return
    try:
        setup = challenge_setup(read())
    except UserError as error:
        app.warn(str(error))
        return
    if isinstance(app.screens[-1], ChallengePage) and len(app.screens) > 1:
        app.pop()
    profile = app.settings.profile

    def open_run() -> "Play":
        from preyground.ui.screens.play import open_play  # it loads numba, which the menus do without

        return open_play(app, setup, DEFAULT_BUDGET_MS, profile)

    app.push(load_challenge(app, setup, profile, open_run))


def load_challenge(app: "App", setup: Setup, profile: str, open_run: Callable[[], "Play"]) -> Screen:
    return Loading(app, setup, lambda: ChallengePage(app, setup, profile, open_run))


class ChallengeHelp(Menu):
    heading = "Challenges"
    hints = CHOOSING_HINTS
    width_units = 380
    accepts_challenges = True

    def items(self) -> list[Item]:
        app = self.app
        return [Item("Paste a code", "", lambda: receive(app, read_clipboard)), Item("Back", "", app.pop)]

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        room, theme = room.inflate(-200 * unit, 0), self.theme
        for title, lines, height in (("Play one", HOW_TO_RECEIVE, 176), ("Send one", HOW_TO_SEND, 110)):
            inside = draw_titled_panel(surface, cut_top(room, height * unit), title, theme, unit)
            write_bullets(surface, lines, Style(19 * unit, theme.text), inside, theme, 10 * unit)
            cut_top(room, 16 * unit)
        self.draw_items(surface, room, unit)


class ChallengePage(Menu):
    """Says what there is to beat. A file's run is replayed first, a little in each frame."""

    heading = "Challenge"
    hints = CHOOSING_HINTS
    width_units = 380
    accepts_challenges = True

    def __init__(self, app: "App", setup: Setup, profile: str, open_run: Callable[[], "Play"]) -> None:
        from preyground.match.modes.outwit.shadow import Shadow  # it loads numba

        super().__init__(app)
        assert setup.challenge
        self.challenge, self._setup, self._profile, self._open_run = setup.challenge, setup, profile, open_run
        self._shadow: Shadow | None = Shadow(self.challenge) if self.challenge.commands else None
        self._replay: Iterator[float] | None = self._shadow.replay() if self._shadow else None
        self._share_checked, self._is_accepted = 0.0, not app.is_attended
        self.failure: UserError | None = None

    def items(self) -> list[Item]:
        back = Item("Back", "", self.app.pop)
        return [back] if self.failure else [Item("Race" if self._shadow else "Play", "", self._accept), back]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        deadline = perf_counter() + CHECKING_SECONDS
        try:
            for self._share_checked in self._replay or ():  # noqa: B020
                if perf_counter() > deadline:
                    return
        except UserError as error:
            if len(self.app.screens) == 1:  # the command line named it
                raise
            self.failure, self.selected = error, 0
        self._replay = None
        if self._is_accepted and not self.failure:
            self.app.replace(load_run(self.app, self._setup, self._profile, self._open_race))

    def _accept(self) -> None:
        """The run begins once the check is done."""
        self._is_accepted = True

    def _open_race(self) -> Screen:
        from preyground.ui.hud.outwit.race import Race

        play = self._open_run()
        play.dashboard.race = Race(self.challenge, self._shadow)
        return play

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, challenge = self.theme, self.challenge
        self.draw_items(surface, cut_bottom(room, 150 * unit), unit)
        draw_panel(surface, panel := room.inflate(-160 * unit, 0), theme, unit)
        room = panel.inflate(-60 * unit, -50 * unit)
        lines = (
            (f"{challenge.sender} challenges you to beat", Style(24 * unit, theme.text)),
            (
                f"{challenge.score:,}",
                Style(72 * unit, theme.muted if self.failure else theme.player, Face.BOLD),
            ),
            (self._run_words(), Style(18 * unit, theme.text)),
            (f"Seed {challenge.seed} · the standard team and tools", Style(18 * unit, theme.muted)),
        )
        for words, style in lines:
            write(surface, words, style, cut_top(room, 1.55 * style.size).center, "center", room.width)
        cut_top(room, 28 * unit)
        if self._replay:
            style = Style(18 * unit, theme.accent)
            write(
                surface,
                "Replaying the run to check its score",
                style,
                cut_top(room, 40 * unit).midtop,
                "midtop",
            )
            bar = cut_top(room, 10 * unit).inflate(-300 * unit, 0)
            draw_bar(surface, bar, self._share_checked, theme.accent, theme)
        else:
            colour = theme.bad if self.failure else theme.good if self._shadow else theme.player
            write_wrapped(surface, self._trust_words(), Style(18 * unit, colour), room, centred=True)

    def _run_words(self) -> str:
        setup, length = self._setup, clock_time(self.challenge.seconds)
        level = setup.options["difficulty"].title()
        return f"{GAMES[setup.game].title} · {Path(setup.stage.name).name} · {level} · {length}"

    def _trust_words(self) -> str:
        if self.failure:
            return str(self.failure)
        words = (
            "Checked: replaying the moves gives this score. You race a faint shadow of that run, which "
            "cannot touch you."
            if self._shadow
            else "This score is only claimed: without the moves it cannot be checked."
        )
        differences = " and ".join(caveats(self.challenge))
        return f"{words} It was played {differences}." if differences else words
