"""The work that a frame does besides playing: learning, and the HUD's estimates, inside a time budget."""

from typing import Final

from preyground.learning.learner import Learner
from preyground.match.live.budget import Budget
from preyground.match.live.estimates import Estimates
from preyground.match.match import Match

ESTIMATE_FIRST_EVERY: Final = 4  # frames; in the others, rehearsal has first call on the budget


class BackgroundWork:
    """Call `think` once a frame. It plays no games off the field until `begin_rehearsing` has been called."""

    def __init__(self, match: Match, learner: Learner, budget: Budget) -> None:
        """`learner` is the match's own, which it does not hold while learning is frozen."""
        self.match, self._learner, self._budget = match, learner, budget
        self.estimates = Estimates(match, learner)
        self.may_rehearse = False
        self._frames = 0
        learner.learn_in_spare_time()

    def begin_rehearsing(self) -> None:
        """Call once the kernels for it have been compiled."""
        self.may_rehearse = True
        self._learner.warm_up()

    def change_learner(self, learner: Learner) -> None:
        self._learner = self.estimates.learner = learner
        learner.learn_in_spare_time()
        self.estimates.meet_player()
        if self.may_rehearse:
            learner.warm_up()

    def think(self, seconds: float) -> float:
        """Spends the rest of this frame's budget, and returns the milliseconds used in all."""
        learner = self.match.learner
        if learner.due is not None and self._budget.run(learner.due):
            learner.due = None
        self.estimates.seconds += seconds
        self._frames += 1
        work = [learner.spare_work()] if self.may_rehearse or not learner.waits_for_kernels else []
        work += [self.estimates.work()] if self.may_rehearse else []
        for slices in reversed(work) if self._frames % ESTIMATE_FIRST_EVERY == 0 else work:
            self._budget.run(slices)
        return self._budget.close_frame()
