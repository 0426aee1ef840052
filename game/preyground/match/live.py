"""A match in the frame loop: its learning and the HUD's estimates, inside a budget a frame."""

from time import perf_counter
from typing import Final

from preyground.learning.learner import Learner
from preyground.match.budget import Budget
from preyground.match.estimates import Estimates
from preyground.match.match import Match
from preyground.match.prey import Prey
from preyground.worlds.contract import STAY, Progress, copy_state

RUSH_STEPS: Final = 200  # between looks at the clock


class LiveMatch:
    """In each frame call `tick` for every tick that is due, or `rush`; then `think` once."""

    def __init__(self, match: Match, budget_ms: float) -> None:
        self.match = match
        self.learner = match.learner  # while it is frozen, the match has a stand-in that learns nothing
        self.budget = Budget(budget_ms)
        self.estimates = Estimates(match)

    @property
    def is_frozen(self) -> bool:
        return self.match.learner is not self.learner

    def freeze(self, is_wanted: bool) -> None:
        self.learner.finish_due_work()
        self.match.learner = Learner(self.learner.team) if is_wanted else self.learner

    def restart_learning(self, learner: Learner) -> None:
        self.match.learner = self.learner = learner

    def swap_player(self, prey: Prey) -> None:
        self.match.prey = prey
        self.match.metric = self.match.world.metric(prey.name if prey.is_bot else None)
        self.estimates.meet_player()

    def tick(self, command: int = STAY) -> Progress:
        match, stand_in = self.match, self.estimates.stand_in
        match.begin_round()
        with self.budget.charging():
            match.learner.finish_due_work()
            before = copy_state(match.state) if stand_in and not match.clock["mid_step"] else None
        progress = match.tick(command)
        if stand_in and before is not None:
            stand_in.saw(before, match.learner.team, int(match.clock["move"]))
        return progress

    def rush(self, games: int, seconds: float) -> None:
        """Plays as fast as it can for about `seconds`, or until the match has had `games` games in all."""
        deadline = perf_counter() + seconds
        while self.match.games < games and perf_counter() < deadline:
            self.match.play_some(games, RUSH_STEPS)

    def think(self, seconds: float) -> float:
        """Spends the rest of this frame's budget, and returns the milliseconds used in all."""
        learner = self.match.learner
        if learner.due is not None and self.budget.run(learner.due):
            learner.due = None
        self.estimates.seconds += seconds
        self.budget.run(self.estimates.work())
        return self.budget.close_frame()
