"""Memory and frame times over a long unattended demo: `python -m manual_tables.demo_memory`.

It reads /proc, so it needs Linux. Without a display, set SDL_VIDEODRIVER=dummy.
It fails if memory grows after the first three tours, which fill the caches and size the heap.
"""

import os
import sys
import tempfile
from typing import Annotated

import typer

from preyground.cli import output, window
from preyground.store.personal import HOME_VARIABLE
from preyground.timing.demo_memory import Watcher
from preyground.ui.screens.app import App
from preyground.ui.screens.talk.demo import open_screen
from preyground.ui.screens.toolkit.base import FRAME_SECONDS
from preyground.ui.window import WindowOptions

WARMING_TOURS = 3
MOST_GROWTH_MB = 2.0  # the allocator's own wandering stays under this


def main(minutes: float = 30, size: Annotated[str, typer.Option(metavar="WxH")] = "1920x1080") -> None:
    shape = WindowOptions(window.window_size(size), fullscreen=False, muted=True)
    with tempfile.TemporaryDirectory() as os.environ[HOME_VARIABLE], App(shape) as app:
        app.push(open_screen(app))
        app.run((watcher := Watcher(app, minutes)).after_frame)
    rows = [
        [str(tour), f"{at:.1f}", f"{mb:.1f}", f"{blocks:,}", f"{frames:,}", str(slow)]
        for tour, (at, mb, blocks, frames, slow) in enumerate(watcher.samples, 1)
    ]
    headings = ["Tour", "Minutes", "Resident MB", "Python blocks", "Frames", "Frame 99% ms"]
    output.print_table(f"The demo at {size}; a frame has {FRAME_SECONDS * 1000:.1f} ms", rows, headings)
    settled = [sample.resident_mb for sample in watcher.samples[WARMING_TOURS - 1 :]]
    if len(settled) < 2:
        sys.exit(f"Too few tours to tell. It takes {WARMING_TOURS + 1}: give more --minutes.")
    print(f"Growth since tour {WARMING_TOURS}: {settled[-1] - settled[0]:+.1f} MB")
    sys.exit(settled[-1] - settled[0] > MOST_GROWTH_MB)


if __name__ == "__main__":
    typer.run(main)
