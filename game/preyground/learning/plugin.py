"""A learner of the user's own, which is asked for new weights after each round."""

import reprlib
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future
from numbers import Integral
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, Final

import numpy as np

from preyground.errors import UserError
from preyground.interest import Floats, run_to_end
from preyground.learning.learner import LearnerContext, Slices
from preyground.learning.measures import Measures, RoundResult, round_result
from preyground.learning.rehearsing import RehearsingLearner
from preyground.plugins import LoadedPlugin
from preyground.worlds.engine.seats import MAX_WEIGHT
from preyground.worlds.engine.state import UNLIMITED, Records

MAX_REHEARSED_ROUNDS: Final = 1_000_000  # in one call
WAIT_SECONDS: Final = 0.0002  # for the plug-in's thread, in each slice

Rollouts = Generator[None, None, Measures]


class PluginLearner(RehearsingLearner):
    def __init__(self, context: LearnerContext) -> None:
        super().__init__(context, UNLIMITED)
        assert context.plugin
        self.name, self._metric = context.plugin.title, context.metric
        self._plugin = LoadedPlugin(context.plugin, context.seed)
        self._results: deque[RoundResult] = deque()

    @classmethod
    def create(cls, context: LearnerContext) -> "PluginLearner":
        return cls(context)

    def findings(self) -> dict[str, Any]:
        return super().findings() | {"rehearsed_steps": self.rehearsed_steps}

    def end_round(self, finished: Records) -> None:
        self._results.append(round_result(finished, self._metric))
        if not self.is_in_frame_loop:
            self.due = self._spend_step_budget()

    def next_work(self) -> Slices | None:
        return self._learn(self._results.popleft()) if self._results else None

    def _learn(self, result: RoundResult) -> Slices:
        answer = (
            (yield from self._ask_in_a_thread(result))
            if self.is_in_frame_loop
            else self._ask(result, run_to_end)
        )
        self.generation += 1
        if answer is None:
            return
        weights = self._as_weights(answer)
        if weights is None:
            raise self._plugin.bad_answer(_described(answer), f"Return None, or {self._wanted}.")
        changed = np.flatnonzero((weights != self.team.weights).any(axis=1)).tolist()
        self.field(self.team._replace(weights=weights), {place: place for place in changed})

    def _ask(self, result: RoundResult, play: Callable[[Rollouts], Measures]) -> Any:
        def rehearse(weights: Any, rounds: int) -> Measures:
            checked = self._as_weights(weights)
            if checked is None:
                raise UserError(f"rehearse takes {self._wanted}, not {_described(weights)}.")
            if not isinstance(rounds, Integral) or not 1 <= int(rounds) <= MAX_REHEARSED_ROUNDS:
                raise UserError(f"rehearse takes 1 to {MAX_REHEARSED_ROUNDS:,} rounds, not {rounds!r}.")
            return play(self._rollouts(checked, int(rounds)))

        return self._plugin.call(result, self.team.weights.copy(), rehearse)

    def _rollouts(self, weights: Floats, rounds: int) -> Rollouts:
        if self.unfitted_rounds:  # only now, as a learner that never rehearses needs no model
            yield from self.refit()
        stats = yield from self.rehearsal.evaluate(self.team._replace(weights=weights), rounds)
        assert stats.measures is not None
        return stats.measures

    def _ask_in_a_thread(self, result: RoundResult) -> Generator[None, None, Any]:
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

    def _as_weights(self, given: Any) -> Floats | None:
        try:
            weights = np.array(given, np.float64, order="C")
        except (TypeError, ValueError):
            return None
        is_sound = weights.shape == self.team.weights.shape and (np.abs(weights) <= MAX_WEIGHT).all()
        return weights if is_sound else None

    @property
    def _wanted(self) -> str:
        return f"weights of shape {self.team.weights.shape}, each a number within ±{MAX_WEIGHT:,.0f}"


def _described(given: Any) -> str:
    if isinstance(given, np.ndarray) and given.size and given.dtype.kind == "f":
        return f"an array of shape {given.shape}, with values from {given.min():g} to {given.max():g}"
    return reprlib.repr(given)
