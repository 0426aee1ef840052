"""Opens the window on the title screen, or straight on a game."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from preyground.files import replacing, write_text
from preyground.match.setup import Setup
from preyground.ui.input.actions import Action
from preyground.ui.screens.app import App
from preyground.ui.screens.challenge import ChallengePage, load_challenge
from preyground.ui.screens.outwit_first_run import load_run
from preyground.ui.screens.title import Title
from preyground.ui.screens.toolkit.loading import Loading
from preyground.ui.window import WindowOptions

if TYPE_CHECKING:
    from preyground.ui.screens.play import Play


@dataclass(frozen=True)
class StartOptions:
    """How a game starts, besides its match."""

    pace: float = 1.0
    overlays: frozenset[str] = frozenset()
    has_rival: bool = False  # a second person steers an opponent


@dataclass
class Checks:
    """Options for scripted runs: a frame limit, a screenshot and a log of frame times."""

    frames: int | None = None
    screenshot: Path | None = None
    frame_log: Path | None = None
    played: int = field(default=0, init=False)
    _rows: list[str] = field(default_factory=list, init=False)

    def run(self, app: App) -> None:
        app.is_attended = self.frames is None
        try:
            app.run(lambda seconds: self.after_frame(app, seconds))
        finally:
            if self.played:
                self.finish(app)

    def after_frame(self, app: App, seconds: float) -> None:
        if not app.screens or isinstance(app.screens[-1], Loading | ChallengePage):
            return
        if self.frame_log:
            self._rows.append(f"{self.played},{seconds * 1000:.3f},{app.screens[-1].learn_ms:.3f}\n")
        self.played += 1
        if self.played == self.frames:
            app.quit()

    def finish(self, app: App) -> None:
        if self.frame_log:
            write_text(self.frame_log, "".join(["frame,frame_ms,learn_ms\n", *self._rows]))
        if self.screenshot:
            with replacing(self.screenshot) as file:
                pygame.image.save(app.display.canvas(), file, f"shot{self.screenshot.suffix}")


def open_title() -> None:
    with App(WindowOptions()) as app:
        app.push(Title(app))
        app.run()


def open_game(
    setup: Setup,
    budget_ms: float,
    profile: str,
    window: WindowOptions,
    checks: Checks,
    record: Path | None,
    trace: Path | None,
    start: StartOptions,
) -> None:
    def play() -> "Play":
        from preyground.ui.screens.play import open_play  # it loads numba, which can wait for the window

        screen = open_play(app, setup, budget_ms, profile, record, trace, start.has_rival)
        screen.session.pace = start.pace
        screen.dashboard.overlays |= set(map(Action, start.overlays))
        return screen

    with App(window) as app:
        app.is_attended = checks.frames is None
        load = load_challenge if setup.challenge else load_run
        app.push(load(app, replace(setup, has_rival=start.has_rival), profile, play))
        checks.run(app)
