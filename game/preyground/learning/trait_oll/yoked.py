"""A yoked control: it plays back the births of a team that evolved on someone else.

The player sees births as often as under OLL, but nothing that they do has any bearing on them.
"""

from collections import deque
from collections.abc import Iterable
from typing import Any, Final, NamedTuple

from preyground.learning.trait_oll.family import Member, TraitBirth
from preyground.learning.trait_oll.learner import TraitOll
from preyground.worlds.engine.seats import Player, Team
from preyground.worlds.engine.state import Progress, State
from preyground.worlds.outwit.tables.tactics import NO_TACTIC
from preyground.worlds.outwit.world.base import OutwitWorld

# The fields of a TraitBirth that say why it came about, for a child that was not tried on this player.
NO_REASONS: Final[dict[str, Any]] = {"was_eaten": False, "tactic": NO_TACTIC, "ended": 0, "escapes": 0}


class ScheduledBirth(NamedTuple):
    seconds_left: float  # by the run's clock, which catches advance, so that every run has time for them all
    seat: int
    parent_seat: int
    trait: int


class Yoked(TraitOll):
    name = "yoked"
    learns = False

    def __init__(self, world: OutwitWorld, team: Team, schedule: Iterable[ScheduledBirth]) -> None:
        super().__init__(world, team)
        self._schedule = deque(schedule)

    def before_play(self, state: State) -> int:
        return 1

    def after_play(self, state: State, player: Player, progress: Progress) -> None:
        """As under OLL, a child is born between two steps, and never as a round ends."""
        if progress.steps and not progress.rounds and self._schedule:
            run = self.world.status(state)
            if run.seconds_left <= self._schedule[0].seconds_left:
                self._play_back(self._schedule.popleft(), run.seconds)

    def _play_back(self, due: ScheduledBirth, seconds: float) -> None:
        child = Member(len(self.founders) + len(self.family), due.seat, due.trait)
        parent, replaced = self.members[due.parent_seat], self.members[due.seat]
        self.generation += 1
        self._give_birth(TraitBirth(seconds, child, parent, replaced, **NO_REASONS))
