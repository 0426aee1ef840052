"""OLL that runs in spare time, against the model of the player.

Plain OLL needs hundreds of games to lift a dull team, and the paper suggests treating that early period as
off-line learning. Here a second team plays the model under the paper's own steps. OLL wanders, so that team
is measured at checkpoints, and takes the field only if it is the more interesting on fresh rollouts. It is
never put back to the best so far: its way up leads through worse teams, and such restarts stall near 0.55.
"""

from collections.abc import Generator
from typing import Any, Final

import numpy as np

from preyground.interest import Floats
from preyground.learning.learner import LearnerContext, Slices
from preyground.learning.oll.online import Oll
from preyground.learning.options import RehearsalOptions
from preyground.learning.rehearsing import RehearsingLearner
from preyground.learning.seeds import derive_seed
from preyground.worlds.engine.state import new_rounds

GENERATIONS_A_CHECKPOINT: Final = 500
# Most checkpoints are no better, so a few rounds screen them before many are spent.
SCREENING_ROUNDS, TRIAL_ROUNDS = 25, 200
LEAST_GAIN: Final = 0.01  # in interest; anything less is as likely luck


class RehearsedOll(RehearsingLearner):
    name = "oll-rehearsal"

    def __init__(self, context: LearnerContext) -> None:
        assert isinstance(context.options, RehearsalOptions)
        super().__init__(context, context.options.rehearsal_steps)
        assert self.world.breeding
        seed = derive_seed(self.seed, "mutation")
        self._oll = Oll(self.world, self.team, self.world.breeding, context.metric, seed)
        self._state = self.world.new_state(self.rehearsal.fresh_seed())
        self._interest: float | None = None  # of the team on the field, against the present model

    @classmethod
    def create(cls, context: LearnerContext) -> "RehearsedOll":
        return cls(context)

    def findings(self) -> dict[str, Any]:
        return super().findings() | {"rehearsed_steps": self.rehearsed_steps}

    def next_work(self) -> Slices:
        if self.unfitted_rounds:
            self._interest = None
            yield from self.refit()
        if self._interest is None:
            self._interest = yield from self._measure(self.team.weights, TRIAL_ROUNDS)
        yield from self._evolve()
        if (yield from self._measure(self._oll.team.weights, SCREENING_ROUNDS)) > self._interest:
            yield from self._challenge(self._oll.team.weights, self._interest)

    def _evolve(self) -> Slices:
        oll, room = self._oll, new_rounds(1)
        checkpoint = oll.generation + GENERATIONS_A_CHECKPOINT
        while oll.generation < checkpoint:
            yield
            player = self.rehearsal.player
            self.world.advance(self._state, oll.team, player, room, max_steps=0)  # begins a round if need be
            steps = oll.before_play(self._state)
            progress = self.rehearsal.rollouts.advance(self._state, oll.team, player, room, steps)
            oll.after_play(self._state, player, progress)
            oll.finish_due_work()
            self.generation = oll.generation

    def _challenge(self, weights: Floats, to_beat: float) -> Slices:
        """Puts these weights into play if they beat the current team, on rounds with one fresh seed."""
        new_places = np.flatnonzero((weights != self.team.weights).any(axis=1)).tolist()
        if not new_places or (yield from self._measure(weights, TRIAL_ROUNDS)) <= to_beat:
            return
        seed = self.rehearsal.fresh_seed()
        challenger = yield from self._measure(weights, TRIAL_ROUNDS, seed)
        self._interest = yield from self._measure(self.team.weights, TRIAL_ROUNDS, seed)
        if challenger < self._interest + LEAST_GAIN:
            return
        parents = {birth.place: birth.parent for birth in self._oll.births}
        self.field(self._oll.team, {place: parents.get(place, place) for place in new_places})
        self._interest = challenger

    def _measure(self, weights: Floats, rounds: int, seed: int | None = None) -> Generator[None, None, float]:
        return (
            yield from self.rehearsal.evaluate(self.team._replace(weights=weights), rounds, seed)
        ).interest
