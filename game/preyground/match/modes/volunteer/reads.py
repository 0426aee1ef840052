"""Notices the hunters' cut-offs and the player's fake-outs as they happen."""

from typing import NamedTuple

from preyground.match.match import Match


class Read(NamedTuple):
    is_fakeout: bool
    hunter: int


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
        forecast = match.forecast()
        return [
            Read(bool(kind), event.hunter)
            for kind, event in enumerate((forecast.cut_off, forecast.fakeout))
            if event and counts[kind] > before[kind]
        ]
