"""The base of every learner that models the player and plays rollouts against that model."""

from abc import ABC, abstractmethod
from collections.abc import Generator

from preyground.errors import UserError
from preyground.interest import run_to_end
from preyground.learning.learner import Learner, LearnerContext, Slices, Snapshot
from preyground.learning.player_model import PlayerModel
from preyground.learning.rehearsal import Rehearsal
from preyground.learning.seeds import derive_seed
from preyground.worlds.engine.seats import Player
from preyground.worlds.engine.state import UNLIMITED, Progress, State, new_rounds
from preyground.worlds.player_model.definition import NO_MOVE


class RehearsingLearner(Learner, ABC):
    """A learner that records the player's moves for its model, and runs the work from `next_work`.

    With no window that work gets `step_budget` simulated steps after each game, so a seed gives one result.
    In a window it gets the spare time of each frame.
    """

    learns = True
    infers_care = False  # see `player_model.care`; it matters to a learner that aims at a catch rate

    def __init__(self, context: LearnerContext, step_budget: int) -> None:
        super().__init__(context.team)
        self._played_in, self.world = context.world, context.world.classic
        world = self.world
        if world.directing is None or world.modelling is None:
            raise UserError(f"{world.game.title} has no model of the player. Choose another --learner.")
        self.directing, self.seed = world.directing, derive_seed(context.seed, "learner")
        self.model = PlayerModel(world.modelling, infers_care=self.infers_care)
        seed = derive_seed(self.seed, "rehearsal")
        self.rehearsal = Rehearsal(world, self.model.fit.player, seed)
        self.rehearsal.memory = self.team.memory
        self.rehearsal.rollouts.allowance = 0
        self.is_in_frame_loop = False
        self.unfitted_rounds = 0  # finished since the model was last fitted
        self.was_idle = False  # whether the player had stopped playing when the last round ended
        self._step_budget, self._finishes_work = step_budget, False
        self._work: Slices | None = None
        self._fitting: Generator[None, None, bool] | None = None  # the fit under way, within `_work`

    @abstractmethod
    def next_work(self) -> Slices | None:
        """The next work to run once the current work has finished, if there is any."""

    @property
    def rehearsed_steps(self) -> int:
        return self.rehearsal.rollouts.steps_played

    @property
    def modelled_player(self) -> Player:
        return self.model.fit.player

    @property
    def knows_player(self) -> bool:
        return self.model.is_known

    @property
    def due_share_done(self) -> float:
        return 1 - self.rehearsal.rollouts.allowance / max(self._step_budget, 1)

    def warm_up(self) -> None:
        state, model = self.world.new_state(0), PlayerModel(self.model.modelling)
        self.world.advance(state, self.team, model.fit.player, new_rounds(1), max_steps=0)
        model.see_options(self.world.board, state)
        self.world.advance(state, self.team, model.fit.player, new_rounds(1), max_steps=1)
        model.see_move(int(state.clock[0]["move"]))
        for _ in model.refit():
            pass

    def catch_up(self) -> None:
        if self._fitting:
            run_to_end(self._fitting)
        if self.unfitted_rounds:
            run_to_end(self.fit_model())

    def drop_work(self) -> None:
        self.due = self._work = self._fitting = None

    def snapshot(self) -> Snapshot:
        return Snapshot(self.team, self.model.fit if self.knows_player else None)

    def restore(self, snapshot: Snapshot) -> None:
        self.model = PlayerModel(self.model.modelling, snapshot.fit, self.infers_care)
        self.rehearsal.player = self.model.fit.player

    def before_play(self, state: State) -> int:
        if not state.clock[0]["mid_step"]:
            self.model.see_options(self.world.board, self._played_in.classic_state(state))
        return 1

    def after_play(self, state: State, player: Player, progress: Progress) -> None:
        clock = state.clock[0]
        if progress.steps:
            self.model.see_move(int(clock["move"]))
        if progress.rounds:
            self.was_idle = self.model.end_round()
            self.unfitted_rounds += not self.was_idle
            self.team = self._played_in.remember(state, self.team)
            self.rehearsal.memory = self.team.memory
        if progress.rounds and clock["game_over"] and not self.is_in_frame_loop:
            self.due = self._spend_step_budget()

    def interrupt(self) -> None:
        self.model.see_move(NO_MOVE)

    def learn_in_spare_time(self) -> None:
        self.is_in_frame_loop, self.rehearsal.rollouts.allowance = True, UNLIMITED

    def stay_copyable(self) -> None:
        self._finishes_work = True

    def spare_work(self) -> Slices:
        while work := self._work or self.next_work():
            self._work = work
            for _ in work:
                yield
            self._work = None

    def refit(self) -> Slices:
        self.unfitted_rounds = 0
        yield from self.fit_model()

    def fit_model(self) -> Generator[None, None, bool]:
        """Takes in the new moves, and tells whether they look like another player's."""
        self._fitting = self.model.refit()
        is_newcomer = yield from self._fitting
        self._fitting, self.rehearsal.player = None, self.model.fit.player
        return is_newcomer

    def _spend_step_budget(self) -> Slices:
        if self._finishes_work:  # the last piece of work may then overrun the budget
            self.rehearsal.rollouts.allowance, limit = UNLIMITED, self.rehearsed_steps + self._step_budget
            while self.rehearsed_steps < limit and (work := self.next_work()):
                yield from work
            return
        self.rehearsal.rollouts.allowance = self._step_budget
        for _ in self.spare_work():
            if not self.rehearsal.rollouts.allowance:
                return  # the work in hand goes on after the next game
            yield
