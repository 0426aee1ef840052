"""Finds the best few seconds of a recording: those in which the most points were scored."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from preyground.match.recording.playback import Playback

MARGIN: Final = 0.1  # of the length, at each end, so that a clip neither opens nor ends on its best moment


def best_start(playback: Playback, seconds: float) -> float:
    """In seconds. It plays the recording through."""
    rate, points = playback.world.ticks_per_second, []
    while not playback.is_over:
        playback.begin_round()
        before = playback.score
        playback.tick()
        points.append(playback.score - before)
    return richest_stretch(points, round(seconds * rate)) / rate


def richest_stretch(points: Sequence[int], length: int) -> int:
    """The first tick of the stretch of this length whose middle has the most points."""
    if len(points) <= length:
        return 0
    margin = round(MARGIN * length)
    middle, totals = max(length - 2 * margin, 1), np.cumsum([0, *points])
    first = int(np.argmax(totals[middle:] - totals[:-middle])) - margin
    return min(max(first, 0), len(points) - length)
