"""A match in the frame loop: its learning and the HUD's estimates, inside a budget a frame."""

from collections import deque
from dataclasses import dataclass
from typing import Final, NamedTuple

from preyground.interest import SAMPLE_GAMES, Interest, measure_in_slices
from preyground.learning.learner import Slices
from preyground.learning.seeds import derive_seed
from preyground.learning.simulate import Slicer
from preyground.match.budget import Budget
from preyground.match.match import Match
from preyground.match.stand_in import StandIn
from preyground.worlds.contract import CAUGHT, STAY, Progress, copy_state, round_entropies

ESTIMATE_ROUNDS: Final = 500
SECONDS_BETWEEN_ESTIMATES: Final = 0.5  # of play
LEAST_REAL_ROUNDS: Final = 10
HISTORY_POINTS: Final = 3600


@dataclass(frozen=True)
class Estimate:
    """The current team's results in background games against `bot`."""

    interest: Interest
    catch_rate: float
    bot: str


class ChartPoint(NamedTuple):
    seconds: float  # of play
    value: float
    low: float
    high: float


class LiveMatch:
    """In each frame call `tick` for every tick that is due, then `think` once."""

    def __init__(self, match: Match, budget_ms: float) -> None:
        self.match = match
        self.budget = Budget(budget_ms)
        self.seconds = 0.0  # of play
        self.estimate: Estimate | None = None
        self.history: deque[ChartPoint] = deque(maxlen=HISTORY_POINTS)
        self.real: Interest | None = None  # of the last 50 rounds on the field, once there are ten
        self._stand_in = None if match.prey.is_bot else StandIn(match.world)
        self._slicer = Slicer(match.world)
        self._estimates = 0
        self._next_estimate_at = 0.0
        self._real_rounds = 0
        self._chores: Slices | None = None

    def tick(self, command: int = STAY) -> Progress:
        match = self.match
        match.begin_round()
        with self.budget.charging():
            match.learner.finish_due_work()
            before = copy_state(match.state) if self._stand_in and not match.clock["mid_step"] else None
        progress = match.tick(command)
        if self._stand_in and before is not None:
            self._stand_in.saw(before, match.learner.team, int(match.clock["move"]))
        self.seconds += 1 / match.world.ticks_per_second
        return progress

    def think(self) -> float:
        """Spends what is left of the frame's budget, and returns the milliseconds used in all."""
        learner = self.match.learner
        if learner.due is not None and self.budget.run(learner.due):
            learner.due = None
        self._chores = self._chores or self._do_chores()
        if self.budget.run(self._chores):
            self._chores = None
        return self.budget.close_frame()

    def _do_chores(self) -> Slices:
        if self._stand_in:
            yield from self._stand_in.catch_up()
        rounds = self.match.rounds
        if len(rounds) >= LEAST_REAL_ROUNDS and len(rounds) != self._real_rounds:
            self._real_rounds, recent, metric = len(rounds), rounds[-SAMPLE_GAMES:], self.match.metric
            self.real = yield from measure_in_slices(
                recent["lifetime"], round_entropies(recent, metric), metric
            )
        if self.seconds >= self._next_estimate_at:
            self._next_estimate_at = self.seconds + SECONDS_BETWEEN_ESTIMATES
            yield from self._estimate()

    def _estimate(self) -> Slices:
        match = self.match
        bot = self._stand_in.name if self._stand_in else match.prey.name
        player = match.world.bot(bot) if self._stand_in else match.prey.player
        metric, seed = match.world.metric(bot), derive_seed(match.seed, "estimate", self._estimates)
        self._estimates += 1
        rounds = yield from self._slicer.play_rounds(match.learner.team, player, seed, ESTIMATE_ROUNDS)
        yield
        interest = yield from measure_in_slices(rounds["lifetime"], round_entropies(rounds, metric), metric)
        self.estimate = Estimate(interest, float((rounds["outcome"] == CAUGHT).mean()), bot)
        self.history.append(ChartPoint(self.seconds, interest.value, interest.low, interest.high))
