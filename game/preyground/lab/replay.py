"""Plays a recording headless, and works its figures out afresh."""

from collections.abc import Callable
from typing import Any

import numpy as np

from preyground.learning.measures import summarise
from preyground.learning.options import EVEN_CATCH_RATE
from preyground.match.modes.outwit.recorded_runs import RecordedRuns
from preyground.match.recording.playback import Playback
from preyground.worlds.engine.state import ROUND


def rerun(playback: Playback, report: Callable[[int], None]) -> dict[str, Any]:
    """What `run --json` prints. `report` is told how many ticks have been played."""
    reels, worlds = playback.recording.reels, playback.worlds
    logs = [bytearray() for _ in reels]
    recorded_runs = RecordedRuns(playback)
    if any(reel.outwit for reel in reels):
        playback.observers.append(recorded_runs)
    while not playback.is_over:
        if playback.tick():
            logs[playback.reel_number] += playback.finished.tobytes()
            report(playback.position)
    rounds = np.frombuffer(b"".join(logs), ROUND)
    runs = recorded_runs.summary()
    if not len(rounds):
        return {"games": 0, "rounds": 0, "steps": 0, "frames": 0} | runs
    stated = playback.recording.findings.get("target_catch_rate")
    target = stated if isinstance(stated, int | float) else EVEN_CATCH_RATE
    summary: dict[str, Any] = summarise(worlds[0], rounds, reels[0].metric, target) | runs
    summary |= {name: value for name, value in playback.recording.findings.items() if name not in summary}
    if len(reels) > 1 and not runs:
        summary["stages"] = [
            {"stage": reel.stage, **summarise(world, np.frombuffer(log, ROUND), reel.metric, target)}
            for reel, world, log in zip(reels, worlds, logs, strict=True)
            if log
        ]
    return summary
