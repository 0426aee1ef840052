"""Scores the runs in a recording afresh, by the rules that scored them live."""

from typing import Any

from preyground.match.outwit.run import OutwitRun
from preyground.match.recording.playback import Playback
from preyground.worlds.contract.world import World
from preyground.worlds.engine.state import State


class Rescorer:
    """An observer of a playback that goes from its start to its end."""

    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self.runs: list[OutwitRun] = []

    def before_tick(self, world: World, state: State) -> None:
        playback, part = self._playback, self._playback.reel.run
        if part and playback.row in part.starts:
            if not self.runs or (part.begins_run and not playback.row):
                self.runs.append(OutwitRun(world.game.name, part.settings))
            self.runs[-1].begin_round(world, state)

    def after_tick(self, world: World, state: State) -> None:
        if (part := self._playback.reel.run) and self.runs:
            self.runs[-1].observe(world, state, part.reads.get(self._playback.row - 1, ()))


def run_figures(runs: list[OutwitRun]) -> dict[str, Any]:
    """The keys of `--json` that Outwit adds or replaces."""
    scores = [run.points for run in runs]
    return {
        "games": len(runs),
        "mean_score": sum(scores) / len(runs),
        "scores": scores,
        "fakeouts": sum(run.tricks.fakeouts for run in runs),
        "cut_offs": sum(run.tricks.times_read for run in runs),
        "mean_seconds": sum(run.seconds for run in runs) / len(runs),
        "mean_stages_cleared": sum(run.stages_cleared for run in runs) / len(runs),
    }
