"""Shows a recording in a window, or films it."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import TYPE_CHECKING

from pygame import Surface

from preyground.ui.export.film_format import Film
from preyground.ui.launch.game import Checks
from preyground.ui.layout import unit_of
from preyground.ui.screens.app import App
from preyground.ui.screens.toolkit.base import Screen
from preyground.ui.screens.toolkit.loading import Loading, watching_setup
from preyground.ui.theme import NEON
from preyground.ui.window import WindowOptions

if TYPE_CHECKING:
    from preyground.match.recording.playback import Playback


def watch(
    game: str,
    is_outwit: bool,
    load: Callable[[], "Playback"],
    start: float,
    speed: float,
    window: WindowOptions,
    checks: Checks,
) -> None:
    shown = []

    def replay() -> Screen:
        from preyground.ui.screens.replay import Replay  # it loads numba, which can wait for the window

        shown.append(Replay(app, load(), start, speed))
        return shown[0]

    with App(window) as app:
        app.push(Loading(app, watching_setup(game, is_outwit), replay))
        checks.run(app)
    if shown and shown[0].failure:
        raise shown[0].failure


def export(
    playback: "Playback", film: Film, start: float, speed: float, report: Callable[[int], None]
) -> bool:
    """Tells whether the film reached the recording's end. `report` is told the percentage done."""
    from preyground.ui.export.film import write_film
    from preyground.ui.replay.viewer import ReplayViewer

    playback.seek(first := round(start * playback.world.ticks_per_second))
    viewer, surface = ReplayViewer(playback, NEON, speed), Surface(film.size)
    unit, frame_seconds = unit_of(surface), 1 / film.kind.rate

    def frames() -> Iterator[Surface]:
        count = 0
        while not count or (count < film.seconds * film.kind.rate and not viewer.has_ended):
            surface.fill(NEON.background)
            viewer.draw(surface, surface.get_rect().inflate(-32 * unit, -20 * unit), unit)
            yield surface
            viewer.update(frame_seconds)
            count += 1
            played = (playback.position - first) / max(playback.ticks - first, 1)
            report(ceil(99 * max(played, count * frame_seconds / film.seconds)))

    write_film(film, frames())
    return playback.is_over
