"""Sending a finished run of Outwit to a friend: as a code, a file or a GIF."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Final

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from preyground.errors import UserError
from preyground.files import unused_path
from preyground.match.modes.outwit.challenges import caveats, chat_line
from preyground.store.challenge_codes import write_code
from preyground.store.challenges import Challenge, save_challenge
from preyground.store.personal import shared_folder
from preyground.ui.input.actions import Action
from preyground.ui.layout import cut_bottom, cut_top, draw_panel
from preyground.ui.screens.challenge import receive
from preyground.ui.screens.toolkit.menu import CHOOSING_HINTS, Item, Menu
from preyground.ui.screens.toolkit.name_entry import NameEntry
from preyground.ui.text import Face, Style, write, write_wrapped

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

NO_CODE: Final = "A code cannot hold a stage that you chose, so send the file."


class Share(Menu):
    heading = "Share"
    hints = CHOOSING_HINTS
    width_units = 640
    value_units = 280
    accepts_challenges = True

    def __init__(
        self, app: "App", challenge: Challenge, replay: Path | None, keep_name: Callable[[str], None]
    ) -> None:
        super().__init__(app)
        self.challenge, self._replay, self._keep_name = challenge, replay, keep_name
        self._news = ""  # stays on show, as a path takes a while to copy down

    def items(self) -> list[Item]:
        app, challenge = self.app, self.challenge
        file_note = "Your friend's game checks the score, and they race your shadow"
        code = Item("Copy the code", "A line to paste in a chat. Its score is only claimed", self._copy)
        again = Item(
            "Play it with the standard team",
            "The same stage and seed, for a score that can be checked and a shadow to race",
            lambda: receive(app, lambda: challenge),
        )
        return [
            *([] if challenge.stage else [code]),
            Item("Save a file", file_note if challenge.commands else "Its score is only claimed", self._save),
            Item("Save a GIF", "The best ten seconds", self._save_gif, app.keyboard.label(Action.SAVE_GIF)),
            Item(
                "Your name",
                "As your friend will see it",
                lambda: app.push(NameEntry(app, "Your name", self._rename, challenge.name)),
                challenge.name or "?",
            ),
            *([] if challenge.is_standard else [again]),
            Item("Back", "", app.pop),
        ]

    def act(self, action: Action) -> None:
        if action is Action.SAVE_GIF:
            self._save_gif()
        else:
            super().act(action)

    def _rename(self, name: str) -> None:
        self.challenge, self._news = replace(self.challenge, name=name), ""
        self._keep_name(name)

    def _copy(self) -> None:
        try:
            pygame.scrap.put_text(chat_line(self.challenge))
            self._news = "Copied. Paste it in a chat."
        except pygame.error as error:
            self._news = f"Cannot reach the clipboard ({error}). Your friend can type the code above."

    def _save(self) -> None:
        challenge = self.challenge
        path = unused_path(shared_folder() / f"challenge-{challenge.game}-{challenge.score}.json")
        try:
            save_challenge(path, challenge)
            self._news = f"Saved as {path}"
        except UserError as error:
            self._news = str(error)

    def _save_gif(self) -> None:
        self.app.gifs.start(self._replay)

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, challenge = self.theme, self.challenge
        draw_panel(
            surface,
            panel := cut_top(room, (156 if caveats(challenge) else 130) * unit).inflate(-120 * unit, 0),
            theme,
            unit,
        )
        inside = panel.inflate(-40 * unit, -36 * unit)
        words = f"Challenge a friend to beat {challenge.score:,} on seed {challenge.seed}"
        write(surface, words, Style(20 * unit, theme.text), cut_top(inside, 42 * unit).midtop, "midtop")
        code = NO_CODE if challenge.stage else write_code(challenge)
        write_wrapped(
            surface, code, Style(19 * unit, theme.player, Face.BOLD), cut_top(inside, 54 * unit), True
        )
        if differences := " and ".join(caveats(challenge)):
            words = f"It will say that you played {differences}."
            write_wrapped(surface, words, Style(14 * unit, theme.muted), inside.inflate(0, 4 * unit), True)
        cut_top(room, 8 * unit)
        news = cut_bottom(room, 76 * unit).inflate(-80 * unit, -8 * unit)
        write_wrapped(surface, self._news, Style(16 * unit, theme.good), news, True)
        super().draw_body(surface, room, unit)
