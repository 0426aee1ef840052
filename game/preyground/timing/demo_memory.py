"""Samples memory and frame times once in each tour of the demo. It reads /proc, so it needs Linux."""

import mmap
import sys
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import numpy as np

from preyground.ui.screens.app import App
from preyground.ui.screens.talk.demo import Demo

LONGEST_COUNTED_MS = 1000


class Sample(NamedTuple):
    minutes: float
    resident_mb: float
    blocks: int  # that Python has allocated
    frames: int
    frame_99_ms: int  # the whole milliseconds that 99% of the tour's frames came under


class Watcher:
    """Takes a sample whenever the tour comes round, so that like is compared with like."""

    def __init__(self, app: App, minutes: float) -> None:
        self._app, self._minutes, self._started = app, minutes, perf_counter()
        self._scene = 0
        self._frame_counts = np.zeros(LONGEST_COUNTED_MS + 1, np.int64)
        self.samples: list[Sample] = []

    def after_frame(self, seconds: float) -> None:
        if not self._app.screens or not isinstance(demo := self._app.screens[-1], Demo):
            return
        self._frame_counts[min(int(seconds * 1000), LONGEST_COUNTED_MS)] += 1
        if demo.number < self._scene:
            self._sample()
        self._scene = demo.number

    def _sample(self) -> None:
        minutes, counts = (perf_counter() - self._started) / 60, self._frame_counts.cumsum()
        resident = int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 2**20
        slow = int(np.searchsorted(counts, 0.99 * counts[-1])) + 1
        self.samples.append(Sample(minutes, resident, sys.getallocatedblocks(), int(counts[-1]), slow))
        self._frame_counts.fill(0)
        print(
            f"Tour {len(self.samples)} ended after {minutes:.1f} minutes, at {resident:.1f} MB.",
            file=sys.stderr,
        )
        if minutes >= self._minutes:
            self._app.quit()
