"""Notices the player's surprises, and writes them into a recording with the other reads."""

from typing import Any, Final, NamedTuple

from preyground.match.match import Match
from preyground.match.modes.reads import ReadWatcher
from preyground.store.recordings import Read, RunPart
from preyground.worlds.contract.world import World
from preyground.worlds.engine.moves import OPPOSITE, STAY
from preyground.worlds.engine.seats import HUNTERS
from preyground.worlds.engine.state import State

# A surprise is a turn off a route that the player had kept to, and that the hunters were this sure of.
LEAST_FOLLOWED: Final = 3  # steps
LEAST_CONFIDENCE: Final = 0.4


class _Expectation(NamedTuple):
    heading: int
    move: int
    surprise: Read  # if the player goes another way


class SurpriseWatcher(ReadWatcher):
    """It adds the surprises, which only Outwit scores."""

    _expected: _Expectation | None = None

    def take(self) -> list[Read]:
        reads, expected = super().take(), self._expected
        if self._match.round_over or self._match.learner.team.brain != HUNTERS:
            self._expected = None
            return reads
        state: Any = self._match.state
        length, at, followed, heading = (
            state.tracker[name].item() for name in ("length", "at", "followed", "heading")
        )
        self._expected = None
        if followed >= LEAST_FOLLOWED and at + 1 < length:
            (_, x, y, here, move), (_, _, _, there, _) = state.waypoints[at : at + 2].tolist()
            if there >= LEAST_CONFIDENCE * here:
                surprise = Read(False, 0, min(round(there / here, 3), 1.0), x, y, is_surprise=True)
                self._expected = _Expectation(heading, move, surprise)
        if expected and not followed and heading not in (expected.move, OPPOSITE[expected.heading], STAY):
            reads.append(expected.surprise)
        return reads


class ReadLog:
    """An observer of a match that is being recorded. A replay has no hunters to find the reads again."""

    def __init__(self, match: Match, recorded: RunPart) -> None:
        self._watcher, self._recorded, self._tick = SurpriseWatcher(match), recorded, -1

    def before_tick(self, world: World, state: State) -> None:
        self._tick += 1

    def after_tick(self, world: World, state: State) -> None:
        if reads := self._watcher.take():
            self._recorded.reads[self._tick] = reads
