"""Films a bot's game with its HUD, with no display."""

import sys
from collections.abc import Callable, Iterator
from math import ceil
from time import thread_time

from pygame import Surface

from preyground.match.modes import find_mode
from preyground.match.modes.series import MatchSeries
from preyground.match.setup import Setup
from preyground.ui.export.film import write_film
from preyground.ui.export.film_format import Film
from preyground.ui.input.actions import Action
from preyground.ui.launch import StartOptions
from preyground.ui.layout import unit_of
from preyground.ui.playthrough import Playthrough
from preyground.ui.screens.base import FRAME_SECONDS
from preyground.ui.theme import NEON


def film_game(
    setup: Setup, budget_ms: float, start: StartOptions, film: Film, report: Callable[[int], None]
) -> None:
    """Writes the game as a GIF or video, calling `report` with the percentage done."""
    game, surface = (
        Playthrough(find_mode(start.mode)(MatchSeries(setup)), budget_ms, NEON),
        Surface(film.size),
    )
    unit, count = unit_of(surface), ceil(film.seconds * film.kind.rate)
    if sys.platform != "win32":  # where this clock ticks only every 16 ms
        game.session.live.budget.now = thread_time  # so that a busy machine films as much learning
    game.dashboard.overlays |= set(map(Action, start.overlays))
    game.dashboard.has_full_panel = not game.mode.scores_tricks

    def frames() -> Iterator[Surface]:
        for number in range(count):
            # The frames between the film's are played too, so learning gets the time that a window gives it.
            for _ in range(round(1 / film.kind.rate / FRAME_SECONDS)):
                game.update(FRAME_SECONDS, start.pace)
                surface.fill(NEON.background)
                game.dashboard.draw(surface, surface.get_rect().inflate(-24 * unit, -24 * unit), unit)
            yield surface
            report(100 * number // count)

    write_film(film, frames())
