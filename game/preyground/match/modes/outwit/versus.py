"""Outwit for two people: a match of two halves on one seed, in which they swap sides.

In each half one person runs, as the player, and the other chases, as the first opponent.
"""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from preyground.match.build import build_match
from preyground.match.modes.outwit.mode import Outwit
from preyground.match.modes.result import PEOPLE, RIVALS_SEAT
from preyground.match.modes.status import Status
from preyground.match.setup import Setup
from preyground.worlds.contract.events import EventKind
from preyground.worlds.engine.moves import STAY


class Tally(NamedTuple):
    """What one person has done. Tallies compare as the match is judged: by points, and then by catches."""

    points: int | None = None  # None until they have run
    catches: int | None = None  # None until they have chased


class Versus(Outwit):
    def __init__(self, setup: Setup) -> None:
        self.tallies = [Tally(), Tally()]  # by person, for the halves that are over
        self.is_second_half = False
        super().__init__(setup, build_match(setup))

    @property
    def runner(self) -> int:
        """Whoever runs second has seen the stage, so a rematch lets the other person do that."""
        return (self.run_number + self.is_second_half) % 2

    @property
    def is_decided(self) -> bool:
        return all(tally.points is not None for tally in self.tallies)

    @property
    def is_half_time(self) -> bool:
        return self.tallies[self.runner].points is not None and not self.is_second_half

    @property
    def winner(self) -> int | None:
        """Of a match that is decided. None for a draw."""
        first, second = self.tallies
        return None if first == second else int(second > first)

    def reset_run(self, seed: int) -> None:
        super().reset_run(seed)
        self._chasers_catches = 0

    def tick(self, command: int = STAY) -> None:
        super().tick(command)
        # The chaser never pounces, so all of their catches are of this kind.
        catches = (each for each in self.match.events() if each.kind is EventKind.CAUGHT)
        self._chasers_catches += sum(each.opponent == RIVALS_SEAT for each in catches)
        if self.ending:
            runner, chaser = self.runner, 1 - self.runner
            self.tallies[runner] = self.tallies[runner]._replace(points=self.run.score)
            self.tallies[chaser] = self.tallies[chaser]._replace(catches=self._chasers_catches)

    def restart(self) -> None:
        """Begins the second half if the first has been played out, and otherwise a new match."""
        self.is_second_half = self.is_half_time
        if self.is_second_half:
            self.begin_run(self.run_number, self._start)  # the same number gives the same seed
        else:
            self.tallies = [Tally(), Tally()]
            super().restart()

    def status(self) -> Status:
        status, runner = super().status(), PEOPLE[self.runner]
        assert status.outwit
        half = "Second half" if self.is_second_half else "First half"
        return replace(
            status,
            caption=f"{Path(self.stage).stem} · {half} · {runner} runs, and {self.rival_name} chases",
            rank=None,
            outwit=status.outwit._replace(player_name=runner, to_beat=self.tallies[1 - self.runner].points),
        )
