"""Frame times in a real window: `python -m benchmarks.frames`.

Without a display, put `xvfb-run -a -s "-screen 0 1920x1080x24"` first.
"""

import os
import tempfile
from time import thread_time
from typing import Annotated, NamedTuple

import numpy as np
import typer

from preyground.cli import output
from preyground.match.setup import Setup
from preyground.store.personal import HOME_VARIABLE
from preyground.ui.app import App
from preyground.ui.dashboard import OVERLAYS
from preyground.ui.engine import WindowOptions
from preyground.ui.screens.play import Play

BUSY_MS = 0.2  # a frame that spends more on learning had work to do


class Case(NamedTuple):
    size: tuple[int, int]
    budget_ms: float
    has_overlays: bool


CASES = (Case((1280, 720), 1, False), Case((1280, 720), 4, False), Case((1920, 1080), 4, True))


def measure(setup: Setup, case: Case, frames: int, cpu_time: bool) -> list[str]:
    times: list[tuple[float, float]] = []
    with App(WindowOptions(case.size, fullscreen=False, muted=True)) as app:
        app.is_attended = False
        app.push(play := Play(app, setup, case.budget_ms))
        play.dashboard.overlays = set(OVERLAYS if case.has_overlays else ())
        if cpu_time:
            play.session.live.budget.now = thread_time
        last = thread_time()

        def note(seconds: float) -> None:
            nonlocal last
            used, last = thread_time() - last, thread_time()
            times.append((1000 * (used if cpu_time else seconds), play.learn_ms))
            if len(times) == frames:
                app.quit()

        app.run(note)
    whole, learning = np.array(times).T
    busy = learning[learning > BUSY_MS]
    figures = (
        np.median(whole),
        np.quantile(whole, 0.99),
        np.quantile(learning, 0.99),
        np.quantile(busy, 0.99),
    )
    label = "{}x{}".format(*case.size) + (", overlays" if case.has_overlays else "")
    return [label, f"{case.budget_ms:g}", *(f"{figure:.2f}" for figure in figures), str(len(busy))]


def main(
    game: str = "pacman",
    player: str | None = None,
    learner: str | None = None,
    frames: int = 3600,
    cpu_time: Annotated[bool, typer.Option(help="Leave out time lost to other programs.")] = False,
) -> None:
    setup = Setup(game, player=player, learner=learner)
    with tempfile.TemporaryDirectory() as os.environ[HOME_VARIABLE]:
        rows = [measure(setup, case, frames, cpu_time) for case in CASES]
    headings = ["Window", "Budget", "Frame 50%", "Frame 99%", "Learning 99%", "When busy 99%", "Busy"]
    output.print_table(f"{game}: milliseconds of work in each of {frames:,} frames", rows, headings)


if __name__ == "__main__":
    typer.run(main)
