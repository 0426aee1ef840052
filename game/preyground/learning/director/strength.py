"""A team's strength, as a rank. It is judged against one fixed player, so it means the same for everyone."""

from collections.abc import Generator
from math import log
from typing import Final

import numpy as np

from preyground.learning.director import RANKS
from preyground.learning.director.search import Search
from preyground.learning.rehearsal import Rehearsal
from preyground.worlds.engine.seats import HUNTERS, Player, Team
from preyground.worlds.engine.state import CAUGHT

JUDGING_ROUNDS: Final = 200


class Strength:
    def __init__(self, rehearsal: Rehearsal, search: Search, yardstick: Player) -> None:
        self._rehearsal, self._search, self._yardstick = rehearsal, search, yardstick
        self._thresholds: list[float] = []

    def rank(self, team: Team) -> Generator[None, None, int]:
        """1, plus the number of evenly spaced teams of the ladder that this one is stronger than."""
        while len(self._thresholds) < len(RANKS) - 2:
            height = (len(self._thresholds) + 1) / (len(RANKS) - 1)
            self._thresholds.append(
                (yield from self._log_hazard(Team(HUNTERS, self._search.on_ladder(height))))
            )
        own = yield from self._log_hazard(team)
        return 1 + int(np.count_nonzero(own > np.array(self._thresholds)))

    def _log_hazard(self, team: Team) -> Generator[None, None, float]:
        rounds = yield from self._rehearsal.play(team, JUDGING_ROUNDS, seed=0, player=self._yardstick)
        return log((np.count_nonzero(rounds["outcome"] == CAUGHT) + 0.5) / int(rounds["lifetime"].sum()))
