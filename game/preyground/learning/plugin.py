"""A learner of the user's own, which is asked for new weights or a new speed after each round."""

import reprlib
from collections import deque
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from numbers import Integral, Real
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, Final, NamedTuple

import numpy as np

from preyground.errors import UserError
from preyground.interest import run_to_end
from preyground.learning.learner import LearnerContext, Slices
from preyground.learning.measures import Measures, RoundResult, round_result
from preyground.learning.options import TargetOptions
from preyground.learning.rehearsing import RehearsingLearner
from preyground.plugins import LoadedPlugin
from preyground.worlds.contract.view import View
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.engine.seats import MAX_SPEED, MAX_WEIGHT, Player, Team
from preyground.worlds.engine.state import UNLIMITED, Progress, Records, State

MAX_REHEARSED_ROUNDS: Final = 1_000_000  # in one call
WAIT_SECONDS: Final = 0.0002  # for the plug-in's thread, in each slice

Rollouts = Generator[None, None, Measures]


class Step(NamedTuple):
    """Where everyone stood as a step began, as a view has it, and the move that the player then made."""

    player: tuple[float, float]
    opponents: Sequence[tuple[float, float]]
    move: str


@dataclass(frozen=True)
class WatchedRound(RoundResult):
    """What a learner's `end_round` is told."""

    speed: float  # the opponents' in that round, as a multiple of the usual
    target_catch_rate: float
    moves: tuple[Step, ...] = field(repr=False)


class PluginLearner(RehearsingLearner):
    def __init__(self, context: LearnerContext) -> None:
        super().__init__(context, UNLIMITED)
        assert context.plugin
        self.name, self._metric = context.plugin.title, context.metric
        self._plugin = LoadedPlugin(context.plugin, context.seed)
        self._results: deque[WatchedRound] = deque()
        assert isinstance(context.options, TargetOptions)
        self._target = context.options.target_catch_rate
        self.rehearsal.target = self._target
        self._steps: list[Step] = []  # of this round
        self._seen: View | None = None  # as the step under way began

    @classmethod
    def create(cls, context: LearnerContext) -> "PluginLearner":
        return cls(context)

    def findings(self) -> dict[str, Any]:
        return super().findings() | {
            "rehearsed_steps": self.rehearsed_steps,
            "target_catch_rate": self._target,
            "opponent_speed": self.team.speed,
        }

    def before_play(self, state: State) -> int:
        if not state.clock[0]["tick"]:
            self._steps = []
        if not state.clock[0]["mid_step"]:
            self._seen = self._played_in.describe(state)
        return super().before_play(state)

    def after_play(self, state: State, player: Player, progress: Progress) -> None:
        if progress.steps and self._seen:
            self._steps.append(Step(self._seen.player, self._seen.opponents, MOVES[state.clock[0]["move"]]))
            self._seen = None
        super().after_play(state, player, progress)

    def end_round(self, finished: Records) -> None:
        result = vars(round_result(finished, self._metric))
        self._results.append(
            WatchedRound(
                **result, speed=self.team.speed, target_catch_rate=self._target, moves=tuple(self._steps)
            )
        )
        if not self.is_in_frame_loop:
            self.due = self._spend_step_budget()

    def next_work(self) -> Slices | None:
        return self._learn(self._results.popleft()) if self._results else None

    def _learn(self, result: WatchedRound) -> Slices:
        answer = (
            (yield from self._ask_in_a_thread(result))
            if self.is_in_frame_loop
            else self._ask(result, run_to_end)
        )
        self.generation += 1
        if answer is None:
            return
        team = self._as_team(answer)
        if team is None:
            raise self._plugin.bad_answer(_described(answer), f"Return None, or {self._wanted}.")
        changed = np.flatnonzero((team.weights != self.team.weights).any(axis=1)).tolist()
        self.field(team, {place: place for place in changed})

    def _ask(self, result: WatchedRound, play: Callable[[Rollouts], Measures]) -> Any:
        def rehearse(weights: Any, rounds: int) -> Measures:
            checked = self._as_team(weights)
            if checked is None:
                raise UserError(f"rehearse takes {self._wanted}, not {_described(weights)}.")
            if not isinstance(rounds, Integral) or not 1 <= int(rounds) <= MAX_REHEARSED_ROUNDS:
                raise UserError(f"rehearse takes 1 to {MAX_REHEARSED_ROUNDS:,} rounds, not {rounds!r}.")
            return play(self._rollouts(checked, int(rounds)))

        return self._plugin.call(result, self.team.weights.copy(), rehearse)

    def _rollouts(self, team: Team, rounds: int) -> Rollouts:
        if self.unfitted_rounds:  # only now, as a learner that never rehearses needs no model
            yield from self.refit()
        stats = yield from self.rehearsal.evaluate(team, rounds)
        assert stats.measures is not None
        return stats.measures

    def _ask_in_a_thread(self, result: WatchedRound) -> Generator[None, None, Any]:
        """The plug-in's thread waits in `rehearse`, while its rollouts run here in the frames' spare time."""
        requests: SimpleQueue[tuple[Rollouts, Future[Measures]] | None] = SimpleQueue()
        answer: Future[Any] = Future()

        def hand_over(rollouts: Rollouts) -> Measures:
            played: Future[Measures] = Future()
            requests.put((rollouts, played))
            return played.result()

        def ask() -> None:
            try:
                answer.set_result(self._ask(result, hand_over))
            except BaseException as error:
                answer.set_exception(error)
            requests.put(None)

        Thread(target=ask, daemon=True).start()  # so that closing the window never waits for it
        while True:
            yield
            try:
                request = requests.get(timeout=WAIT_SECONDS)
            except Empty:
                continue
            if request is None:
                return answer.result()
            request[1].set_result((yield from request[0]))

    def _as_team(self, given: Any) -> Team | None:
        """`given` is weights, or a dict that may have "weights" and "speed"."""
        team, changes = self.team, given if isinstance(given, Mapping) else {"weights": given}
        speed = changes.get("speed", team.speed)
        if changes.keys() - {"weights", "speed"} or not isinstance(speed, Real):
            return None
        if not self.world.least_speed(team) <= float(speed) <= MAX_SPEED:
            return None
        try:
            weights = np.array(changes.get("weights", team.weights), np.float64, order="C")
        except (TypeError, ValueError):
            return None
        is_sound = weights.shape == self.team.weights.shape and (np.abs(weights) <= MAX_WEIGHT).all()
        return team._replace(weights=weights, speed=float(speed)) if is_sound else None

    @property
    def _wanted(self) -> str:
        least = self.world.least_speed(self.team)
        return (
            f"weights of shape {self.team.weights.shape}, each a number within ±{MAX_WEIGHT:,.0f}, or a dict "
            f"with such 'weights', a 'speed' from {least:g} to {MAX_SPEED:g}, or both"
            + " (hunters may be slowed only with --round full)"
            * (least == 1)
        )


def _described(given: Any) -> str:
    if isinstance(given, np.ndarray) and given.size and given.dtype.kind == "f":
        return f"an array of shape {given.shape}, with values from {given.min():g} to {given.max():g}"
    return reprlib.repr(given)
