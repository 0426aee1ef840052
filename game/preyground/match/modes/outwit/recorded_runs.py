"""The figures of the runs in a recording."""

from typing import Any

from preyground.match.mode_kind import OUTWIT, RunFigures, find_mode
from preyground.match.modes.outwit.figures import run_figures
from preyground.match.modes.status import OutwitStatus
from preyground.match.recording.playback import Playback
from preyground.worlds.contract.world import World
from preyground.worlds.engine.state import State
from preyground.worlds.outwit.world.base import OutwitWorld


def replayed_status(playback: Playback) -> OutwitStatus:
    """Of the run on the board, which must be one of today's rules."""
    world, recorded = playback.world, playback.reel.outwit
    assert isinstance(world, OutwitWorld)
    assert recorded
    run = world.status(playback.state)
    births = tuple(birth for birth in recorded.births if birth.seconds <= run.seconds)
    nemesis = recorded.nemesis
    if nemesis and run.seconds < (nemesis.eaten_at or 0):
        nemesis = nemesis._replace(eaten_at=None)
    return OutwitStatus(run, tuple(world.traits_on_field(playback.state).tolist()), births, nemesis=nemesis)


class RecordedRuns:
    """An observer of a playback that goes from its start to its end. A reel holds one run."""

    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._runs: list[RunFigures] = []

    def before_tick(self, world: World, state: State) -> None:
        pass

    def after_tick(self, world: World, state: State) -> None:
        reel = self._playback.reel
        if reel.outwit and self._playback.row == reel.ticks:
            assert isinstance(world, OutwitWorld)
            traits, births = world.traits_on_field(state).tolist(), reel.outwit.births
            self._runs.append(run_figures(world.status(state), traits, births, reel.outwit.replacements))

    def summary(self) -> dict[str, Any]:
        return find_mode(OUTWIT).summarise(self._runs) if self._runs else self._earlier_rules_summary()

    def _earlier_rules_summary(self) -> dict[str, Any]:
        """Such a run has a reel for each of its stages, and its score is the one that was stored."""
        scores: list[int] = []
        seconds = 0.0
        for reel, world in zip(self._playback.recording.reels, self._playback.worlds, strict=True):
            if reel.run:
                scores += [0] * (reel.run.begins_run or not scores)
                scores[-1] = next(reversed(reel.run.points.values()), scores[-1])
                seconds += reel.ticks / world.ticks_per_second
        if not scores:
            return {}
        means = {"mean_score": sum(scores) / len(scores), "mean_seconds": seconds / len(scores)}
        return {"games": len(scores), "scores": scores, **means}
