"""The director as a learner: after each round it refits the player model and searches for a better team."""

from collections.abc import Generator
from typing import Any, Final

import numpy as np

from preyground.learning.director import DirectorOptions
from preyground.learning.director.objective import Objective
from preyground.learning.director.outcomes import Outcome, Outcomes
from preyground.learning.director.report import report
from preyground.learning.director.search import NEAR_ENOUGH, Search
from preyground.learning.director.strength import Strength
from preyground.learning.ladder import Candidate
from preyground.learning.learner import LearnerContext, LearnerReport, Slices, Snapshot
from preyground.learning.player_model import usual_player
from preyground.learning.rehearsal import RolloutStats
from preyground.learning.rehearsing import RehearsingLearner
from preyground.learning.seeds import derive_seed
from preyground.plugins import LoadedPlugin, Plugin
from preyground.worlds.engine.seats import HUNTERS, Player, Team
from preyground.worlds.engine.state import CAUGHT, Progress, State

TRIAL_ROUNDS: Final = 400
CHASERS_WEIGHT: Final = 10.0
LEAST_GAIN: Final = 0.015  # in the objective's score; anything less is as likely luck
PATIENCE: Final = 2  # generations without such a gain before it rests
LOST_PATIENCE_A_ROUND: Final = 1 / 8  # so a settled team still gets a generation now and then
ROUNDS_TO_TRUST: Final = 4  # evolution against a rougher model mostly finds its faults
OUT_OF_REACH: Final = 0.1  # a miss in catch rate that it owns up to


class Director(RehearsingLearner):
    name = "director"
    infers_care = True

    def __init__(self, context: LearnerContext) -> None:
        options = context.options
        assert isinstance(options, DirectorOptions)
        super().__init__(context, options.rehearsal_steps)
        plugin = LoadedPlugin(options.objective) if isinstance(options.objective, Plugin) else None
        self.objective = Objective(options.target_catch_rate, plugin)
        self.outcomes = Outcomes(1.0)
        self.stats: RolloutStats | None = None  # of the team on the field
        self.rank = 0
        seed = derive_seed(self.seed, "mutation")
        self._search = Search(self.directing, self.world, self.objective, self.rehearsal, seed)
        self._strength = Strength(self.rehearsal, self._search, usual_player(self.model.modelling).player)
        self._fielded = self._search.place(self.team)
        chase = [CHASERS_WEIGHT * (feature == "chase") for feature in self.directing.features]
        self._chasers = Team(HUNTERS, np.array([chase])).fitted(
            self.world.opponent_count
        )  # much like Followers
        self._unranked_win: Team | None = None
        self.is_strength_set = False  # by a mode, so that there is no catch rate to aim for
        self._failures = 0.0
        self._last_height_tried = self._fielded.height

    @classmethod
    def create(cls, context: LearnerContext) -> "Director":
        return cls(context)

    @property
    def is_out_of_reach(self) -> bool:
        """Whether the team misses the target although it has been tried at that end of the ladder."""
        miss = self._predicted_miss
        return abs(miss) > OUT_OF_REACH and self._last_height_tried == (
            1 if miss < 0 else self._search.lowest
        )

    @property
    def _predicted_miss(self) -> float:
        return self.objective.miss(self.stats) if self.stats else 0.0

    @property
    def height(self) -> float:
        """Where the current team stands on the ladder of difficulty."""
        return self._fielded.height

    def report(self) -> LearnerReport:
        return report(self)

    def findings(self) -> dict[str, Any]:
        seen = self.report()
        return super().findings() | {
            "target_catch_rate": seen.target,
            "predicted_catch_rate": seen.predicted,
            "out_of_reach": seen.caveat or None,
            "learned": seen.learned,
            "rehearsed_steps": self.rehearsed_steps,
        }

    def snapshot(self) -> Snapshot:
        known = super().snapshot()
        return Snapshot(known.team, known.fit, self.rank, self.rehearsal.hazard_ratio, self._unranked_win)

    def restore(self, snapshot: Snapshot) -> None:
        if snapshot.fit:
            super().restore(snapshot)
            self.outcomes, self.rank = Outcomes(snapshot.hazard_ratio), snapshot.rank
            self._unranked_win, self._work = snapshot.unranked_win, self._refit_and_retarget()

    def after_play(self, state: State, player: Player, progress: Progress) -> None:
        super().after_play(state, player, progress)
        # Its work is brief, and a game is long.
        if progress.rounds and self.is_strength_set and not self.is_in_frame_loop:
            self.due = self._spend_step_budget()
        if progress.rounds and not self.was_idle:
            caught = bool(state.clock[0]["outcome"] == CAUGHT)
            self.outcomes.recent.append(Outcome(self.team, int(state.clock[0]["step"]), caught))
            if not caught and not self.is_strength_set:
                self._unranked_win = self.team

    def set_strength(self, share: float) -> None:
        if not self.is_strength_set:
            self.is_strength_set, self.stats, self._work = True, None, None
        self._fielded = Candidate(share, self._search.on_ladder(share))
        self.team = self._fielded.team._replace(memory=self.team.memory, traits=self.team.traits)

    def aim_for(self, catch_rate: float) -> None:
        self.objective = self._search.objective = Objective(catch_rate)

    def refit(self) -> Slices:
        yield from super().refit()
        yield from self._distil()

    def next_work(self) -> Slices | None:
        if self.is_strength_set:
            return self.refit() if self.unfitted_rounds else None
        if self.unfitted_rounds:
            return self._refit_and_retarget()
        is_trusted = len(self.outcomes.recent) >= ROUNDS_TO_TRUST
        should_evolve = self.objective.catch_rate is None or (is_trusted and self._failures <= PATIENCE - 1)
        return self._evolve(self.stats) if self.stats and should_evolve else None

    def _refit_and_retarget(self) -> Slices:
        """Refits the model, weighs it against real outcomes, and aims the team again."""
        rounds, self.unfitted_rounds = self.unfitted_rounds, 0
        if self.is_in_frame_loop:  # only a window shows the rank
            yield from self._update_rank()
        # The last try counts too, or a level stretch of the ladder could never be crossed.
        heights, miss = (self._fielded.height, self._last_height_tried), self._predicted_miss
        self._search.limit_difficulty_change(heights, max(rounds, 1), miss)
        is_newcomer = yield from self.fit_model()
        yield from self._distil()
        yield from self.rehearsal.gauge_presence(self._chasers)
        if is_newcomer:
            self.outcomes.start_afresh(rounds + self.unfitted_rounds)
        self.rehearsal.hazard_ratio = yield from self.outcomes.hazard_ratio(self.rehearsal)
        self.stats = stats = yield from self.rehearsal.evaluate(self._fielded.team, TRIAL_ROUNDS)
        self._failures = max(self._failures - LOST_PATIENCE_A_ROUND, 0)
        if abs(self.objective.miss(stats)) > OUT_OF_REACH:
            self._failures = min(self._failures, PATIENCE - 1)
            # What evolution added for a player so different may now stand in the way.
            plain = self._search.moved(self._fielded, self._fielded.height, style=0)
            is_plain = np.allclose(plain.weights, self._fielded.weights)
            yield from self._challenge((yield from self._search.aimed(plain, stats if is_plain else None)))
        if self.objective.plugin:  # its best team may lie anywhere, and evolution moves little at a time
            yield from self._challenge((yield from self._search.best_on_ladder()))
        if abs(self.objective.miss(self.stats)) > NEAR_ENOUGH:
            yield from self._challenge((yield from self._search.aimed(self._fielded, self.stats)))

    def _distil(self) -> Slices:
        """Trains the hunters' turn model on the player model's play (knowledge distillation)."""
        odds = yield from self.rehearsal.distil_turns(self.team)
        self.rehearsal.memory = memory = self.team.memory._replace(odds=odds)
        self.team = self.team._replace(memory=memory)

    def _evolve(self, stats: RolloutStats) -> Slices:
        gain = yield from self._challenge((yield from self._search.evolved(self._fielded, stats)))
        self._failures += gain < LEAST_GAIN

    def _challenge(self, candidate: Candidate) -> Generator[None, None, float]:
        """Replaces the current team if the candidate scores higher on fresh games. Returns its lead."""
        self.generation += 1
        self._last_height_tried = candidate.height
        seed = self.rehearsal.fresh_seed()
        holder = yield from self.rehearsal.evaluate(self._fielded.team, TRIAL_ROUNDS, seed)
        challenger = yield from self.rehearsal.evaluate(candidate.team, TRIAL_ROUNDS, seed)
        lead = self.objective.score(challenger) - self.objective.score(holder)
        has_won = lead > 0
        if has_won and not self.is_strength_set:
            self._fielded, team = candidate, candidate.team._replace(memory=self.team.memory)
            self.field(team, {place: place for place in range(self.world.opponent_count)})
        self.stats = challenger if has_won else holder
        return lead

    def _update_rank(self) -> Slices:
        if (beaten := self._unranked_win) is not None:
            self.rank = yield from self._strength.rank(beaten.fitted(self.world.opponent_count))
            if self._unranked_win is beaten:
                self._unranked_win = None
