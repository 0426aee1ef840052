"""Notices the hunters' cut-offs, and the player's fake-outs and surprises, as they happen."""

from typing import Any, Final, NamedTuple

from preyground.match.match import Match
from preyground.store.recordings import Read
from preyground.worlds.engine.moves import OPPOSITE, STAY
from preyground.worlds.engine.seats import HUNTERS

# A surprise is a turn off a route that the player had kept to, and that the hunters were this sure of.
LEAST_FOLLOWED: Final = 3  # steps
LEAST_CONFIDENCE: Final = 0.4


class ReadWatcher:
    def __init__(self, match: Match) -> None:
        self._match, self._counts = match, (0, 0)

    def take(self) -> list[Read]:
        """Those since the last call. Call it at least once a step, and so as each round ends."""
        match, before = self._match, self._counts
        counts = int(match.clock["cut_offs"]), int(match.clock["fakeouts"])
        self._counts = (0, 0) if match.round_over else counts
        if counts == before:
            return []
        forecast = match.world.forecast(match.state, match.learner.team)
        return [
            Read(bool(kind), event.hunter, min(round(event.confidence, 3), 1.0), event.x, event.y)
            for kind, event in enumerate((forecast.cut_off, forecast.fakeout))
            if event and counts[kind] > before[kind]
        ]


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
