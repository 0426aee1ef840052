"""Opens the demo in a window, or films it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf

from pygame import Surface

from preyground.ui.demo.courses import load_courses
from preyground.ui.demo.tour import Staging
from preyground.ui.export.film_format import Film
from preyground.ui.launch.game import Checks
from preyground.ui.screens.app import App
from preyground.ui.screens.talk.demo import open_screen
from preyground.ui.theme import NEON
from preyground.ui.window import WindowOptions


def present(staging: Staging, window: WindowOptions, checks: Checks) -> None:
    with App(window) as app:
        app.push(open_screen(app, staging))
        checks.run(app)


def export(staging: Staging, film: Film, report: Callable[[int], None]) -> bool:
    """Films from the first scene asked for, and tells whether it reached the tour's end.

    `report` is told the percentage done.
    """
    from preyground.ui.demo.slideshow import Slideshow
    from preyground.ui.export.film import write_film

    tour = replace(staging.tour, is_manual=False)
    show, surface = Slideshow(tour, load_courses(), NEON), Surface(film.size)
    numbers = range(staging.first_scene, len(tour.entries))
    most_frames = film.seconds * film.kind.rate
    is_whole = False

    def frames() -> Iterator[Surface]:
        nonlocal is_whole
        count = 0
        for done, number in enumerate(numbers):
            scene = show.open(number)
            while not scene.is_over:
                if count >= most_frames:
                    return
                scene.update(1 / film.kind.rate, work_seconds=inf)
                surface.fill(NEON.background)
                show.draw(surface, number, scene)
                yield surface
                count += 1
                report(
                    min(int(100 * max(count / most_frames, (done + scene.share_shown) / len(numbers))), 99)
                )
        is_whole = True

    write_film(film, frames())
    return is_whole
