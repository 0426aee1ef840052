"""A volunteer's run of Outwit, which keeps what the audience is shown afterwards."""

from typing import NamedTuple, cast

from preyground.learning.trait_oll.encounters import Encounter
from preyground.learning.trait_oll.family import TraitBirth, Trial
from preyground.learning.trait_oll.learner import TraitOll
from preyground.match.build import build_match
from preyground.match.modes.outwit.mode import Outwit
from preyground.match.modes.volunteer.habits import Evidence, HabitWatcher
from preyground.match.setup import Setup
from preyground.store import scores as tables
from preyground.worlds.engine.moves import STAY
from preyground.worlds.outwit.world.maze import MazeWorld


class Generation(NamedTuple):
    """One that ended in a birth."""

    birth: TraitBirth
    trials: tuple[Trial, ...]
    escape: Encounter  # one of those that the child would have ended


class Verdict(NamedTuple):
    habit: Evidence | None
    counters: list[TraitBirth]  # that were born against the habit
    shown: Generation | None  # of those births, or else of all: the first that rested on several escapes


class Volunteer(Outwit):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, build_match(setup))
        self.habits = HabitWatcher(cast(MazeWorld, self.world))
        self._generations: list[Generation] = []

    @property
    def table(self) -> str:
        return tables.TALK

    @property
    def is_finished(self) -> bool:
        return bool(self.ending)

    def tick(self, command: int = STAY) -> None:
        self.habits.before_tick(self.match.state)
        super().tick(command)
        self.habits.after_tick(self.match.state)
        learner = cast(TraitOll, self.learner)
        if len(self.births) > len(self._generations) and (escape := learner.last_ended_escape):
            self._generations.append(Generation(self.births[-1], tuple(learner.trials), escape))

    def stride(self) -> None:
        """A bot is watched tick by tick too."""
        self.tick()

    def verdict(self) -> Verdict:
        habit = self.habits.habit()
        answers = [each for each in self._generations if habit and each.birth.tactic == habit.tactic]
        shown = max(answers or self._generations, key=lambda each: each.birth.ended > 1, default=None)
        return Verdict(habit, [each.birth for each in answers], shown)
