"""Films a bot's game with its HUD, with no display."""

import sys
from collections.abc import Callable, Iterator
from math import ceil
from time import thread_time

from pygame import Surface

from preyground.match.modes.base import open_mode
from preyground.match.modes.status import HudPart
from preyground.match.setup import Setup
from preyground.ui.export.film import write_film
from preyground.ui.export.film_format import Film
from preyground.ui.hud.dashboard import Dashboard
from preyground.ui.input.actions import Action
from preyground.ui.launch.game import StartOptions
from preyground.ui.layout import unit_of
from preyground.ui.playing.session import Session
from preyground.ui.screens.toolkit.base import FRAME_SECONDS
from preyground.ui.theme import NEON


def film_game(
    setup: Setup, budget_ms: float, start: StartOptions, film: Film, report: Callable[[int], None]
) -> None:
    """Writes the game as a GIF or video, calling `report` with the percentage done."""
    session, surface = Session(open_mode(setup), budget_ms, NEON), Surface(film.size)
    session.pace, dashboard = start.pace, Dashboard(session)
    unit, count = unit_of(surface), ceil(film.seconds * film.kind.rate)
    if sys.platform != "win32":  # where this clock ticks only every 16 ms
        session.budget.now = thread_time  # so that a busy machine films as much learning
    dashboard.overlays |= set(map(Action, start.overlays))
    dashboard.has_full_panel = HudPart.GAME_POINTS in session.status.hud

    def frames() -> Iterator[Surface]:
        for number in range(count):
            # The frames between the film's are played too, so learning gets the time that a window gives it.
            for _ in range(round(1 / film.kind.rate / FRAME_SECONDS)):
                session.update(FRAME_SECONDS)
                surface.fill(NEON.background)
                dashboard.draw(surface, surface.get_rect().inflate(-24 * unit, -24 * unit), unit)
            yield surface
            report(100 * number // count)

    write_film(film, frames())
