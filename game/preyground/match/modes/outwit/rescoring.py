"""Scores the runs in a recording afresh, by the rules that scored them live."""

from preyground.match.modes.outwit.run import OutwitRun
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
            self.runs[-1].observe(
                world, state, part.reads.get(self._playback.row - 1, ()), world.events(state)
            )
