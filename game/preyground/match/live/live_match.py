"""A match in the frame loop: its learning and the HUD's estimates, inside a budget a frame."""

from contextlib import nullcontext
from time import perf_counter
from typing import Final

from preyground.learning.learner import Learner
from preyground.match.controllers import Prey
from preyground.match.live.budget import Budget
from preyground.match.live.estimates import Estimates
from preyground.match.match import Match
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.state import Progress, copy_state

FAST_FORWARD_STEPS: Final = 200  # between looks at the clock
ESTIMATE_FIRST_EVERY: Final = 4  # frames; in the others, rehearsal has first call on the budget


class LiveMatch:
    """In each frame call `tick` for every tick that is due, or `fast_forward`; then `think` once."""

    def __init__(self, match: Match, budget_ms: float, may_rehearse: bool = True) -> None:
        """Until it may rehearse, it plays nothing in the background, as those kernels are still compiling."""
        self.may_rehearse = may_rehearse
        self.match = match
        self.budget = Budget(budget_ms)
        self.estimates = Estimates(match)
        self._frames = 0
        self.restart_learning(match.learner)

    @property
    def is_frozen(self) -> bool:
        return self.match.learner is not self.learner

    def restart_learning(self, learner: Learner) -> None:
        self.match.learner = self.learner = learner
        learner.learn_in_spare_time()
        self.estimates.meet_player()
        if self.may_rehearse:
            self.begin_rehearsing()

    def begin_rehearsing(self) -> None:
        self.may_rehearse = True
        self.learner.warm_up()
        if self.learner.modelled_player:
            self.estimates.use_model_of(self.learner)

    def freeze(self, is_wanted: bool) -> None:
        """While the learner is frozen, the match has one in its place that learns nothing."""
        self.learner.finish_due_work()
        self.learner.interrupt()
        self.match.learner = Learner(self.learner.team) if is_wanted else self.learner

    def swap_player(self, prey: Prey) -> None:
        self.learner.interrupt()
        self.match.prey = prey
        self.estimates.meet_player()

    def tick(self, command: int = STAY) -> Progress:
        match, stand_in = self.match, self.estimates.stand_in
        match.begin_round()
        with self.budget.charging():
            match.learner.finish_due_work()
            before = copy_state(match.state) if stand_in and not match.clock["mid_step"] else None
        # The learner's watching is most of a tick's cost, unless a plug-in is thinking.
        with nullcontext() if match.plugins else self.budget.charging():
            progress = match.tick(command)
        if stand_in and before is not None:
            stand_in.saw(before, match.learner.team, int(match.clock["move"]))
        return progress

    def fast_forward(self, games: int, seconds: float) -> None:
        """Plays as fast as it can for about `seconds`, or until the match has had `games` games in all."""
        deadline = perf_counter() + seconds
        while self.match.games < games and perf_counter() < deadline:
            self.match.play_some(games, FAST_FORWARD_STEPS)

    def think(self, seconds: float) -> float:
        """Spends the rest of this frame's budget, and returns the milliseconds used in all."""
        learner = self.match.learner
        if learner.due is not None and self.budget.run(learner.due):
            learner.due = None
        self.estimates.seconds += seconds
        self._frames += 1
        work = [learner.spare_work(), self.estimates.work()] if self.may_rehearse else []
        for slices in reversed(work) if self._frames % ESTIMATE_FIRST_EVERY == 0 else work:
            self.budget.run(slices)
        return self.budget.close_frame()
