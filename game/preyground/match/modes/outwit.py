"""Outwit: a five-minute score attack against hunters who predict the player's route.

The rules are in `match.outwit`. This class plays a run by them: it brings on the stages, applies the pressure
to the opponents, and adds what only a live game has, such as the lesson and slow motion.
"""

from math import inf
from typing import Final

from msgspec.structs import replace

from preyground.learning.learner import Snapshot
from preyground.learning.seeds import derive_seed
from preyground.match.match import Match
from preyground.match.modes import OUTWIT, daily_seed
from preyground.match.modes.base import Control, HudPart, Mode
from preyground.match.modes.events import Callout, Prize
from preyground.match.modes.result import Part, Rank
from preyground.match.modes.series import MatchSeries
from preyground.match.outwit.lesson import Lesson
from preyground.match.outwit.options import difficulty_of
from preyground.match.outwit.ranks import rank_for
from preyground.match.outwit.run import MAX_PRESSURE, RUN_SECONDS, OutwitRun
from preyground.match.outwit.stages import GeneratedStage, generate_stage
from preyground.match.recording.reads import SurpriseWatcher
from preyground.store import scores as tables
from preyground.store.recordings import RunSettings
from preyground.store.scores import HighScores
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import Records

SLOW_MOTION_SPEED: Final = 0.4
# In seconds of the run's clock.
SLOW_MOTION_SECONDS: Final = 0.3
SECONDS_BETWEEN_SLOW_MOTIONS: Final = 5.0
BRIEFING_SECONDS: Final = 2.5


def run_seed(seed: int, number: int) -> int:
    """The seed of run `number`, from 0, of those that begin with `seed`."""
    return derive_seed(seed, "run", number) if number else seed


class Outwit(Mode):
    name = OUTWIT
    scores_tricks = shows_forecast = True
    controls = Control.OVERLAYS | Control.SAVE_TEAM
    hud = ~HudPart.REPLACEMENTS

    def __init__(self, source: MatchSeries, scores: HighScores | None = None) -> None:
        setup = source.setup
        self._seed, self._run_number = setup.seed, 0
        self._chosen_stage = None if isinstance(setup.stage, GeneratedStage) else setup.stage
        self._lesson: Lesson | None = None
        self._tick_observed = self._stage_number = 0
        self._prepare_run(setup.game, RunSettings(setup.seed, difficulty_of(setup), RUN_SECONDS))
        super().__init__(source, scores)
        if self.is_human and self.forecast.plans:
            self._lesson = Lesson(self.match.world.game)

    # What there is to show.

    @property
    def points(self) -> int:
        return self.rules.sheet.points

    @property
    def multiplier(self) -> int:
        return self.rules.sheet.multiplier

    @property
    def multiplier_progress(self) -> float:
        return self.rules.sheet.multiplier_progress

    @property
    def stake(self) -> int:
        return self.rules.sheet.stake

    @property
    def lives(self) -> int:
        return self.rules.lives

    @property
    def seconds_left(self) -> float:
        return self.rules.seconds_left

    @property
    def pressure(self) -> float:
        return (self.rules.pressure - 1) / (MAX_PRESSURE - 1)

    @property
    def prizes(self) -> tuple[Prize, ...]:
        return self.rules.tricks.prizes

    @property
    def rank(self) -> Rank:
        return rank_for(self.rules.game, self.points)

    @property
    def advice(self) -> str:
        if self.run.is_over:
            return ""
        if self.rules.seconds < self._briefing_until and self._briefing:
            return self._briefing
        return self._lesson.hint if self._lesson else ""

    @property
    def speed(self) -> float:
        is_slowed = self.rules.seconds < self._slowed_at + SLOW_MOTION_SECONDS and not self.match.round_over
        return SLOW_MOTION_SPEED if is_slowed else 1.0

    @property
    def may_fast_forward(self) -> bool:
        """The rules must see every step."""
        return False

    def take_callouts(self) -> list[Callout]:
        return self.rules.take_callouts()

    def readouts(self) -> dict[str, str]:
        minutes, seconds = divmod(int(self.seconds_left), 60)
        score = {f"SCORE x{self.multiplier}": str(self.points)}
        return score | {"TIME": f"{minutes}:{seconds:02}", "LIVES": str(self.lives)}

    # The course of a run.

    def after_ticks(self) -> None:
        match, rules = self.match, self.rules
        if self.run.is_over or match.clock["tick"] == self._tick_observed:
            return
        self._tick_observed, pressure, near = int(match.clock["tick"]), rules.pressure, len(rules.tricks.near)
        is_judged = rules.observe(match.world, match.state, self._reads.take())
        for recorder in self.series.recorders:
            recorder.note_points(self.points)
        super().after_ticks()
        if rules.ending:
            self.learner.interrupt()
            self.end_run(rules.ending)
        elif is_judged:
            if rules.pressure != pressure:
                self._apply_pressure()
            if self.is_human:
                self._coach(is_near_miss=len(rules.tricks.near) > near)

    def score_rounds(self, rounds: Records) -> None:
        self.refresh_report()
        self.run.rounds_won, self._slowed_at = self.rules.wins, -inf
        self._briefing = self.report.change if self.report else ""
        self._briefing_until = self.rules.seconds + BRIEFING_SECONDS

    @property
    def needs_restart(self) -> bool:
        return self.run.is_over

    def begin_round(self) -> None:
        """A round on the next stage is set up when that stage comes on."""
        if self.match.round_over and not self.run.is_over:
            self.match.begin_round()
            self._set_up_round()

    def choose_next_stage(self, player_wants_one: bool) -> Stage | None:
        if self.rules.stages_cleared == self._stage_number:
            return None
        self._stage_number = self.rules.stages_cleared
        return self._stage(self._stage_number)

    def begin_run(self, number: int, start: Snapshot | None = None) -> None:
        """Begins run `number` of the seed, against opponents who know only what is in `start`."""
        seed = self._seed if self._is_daily else run_seed(self._seed, number)
        self._run_number, self._lesson = number, None
        self._prepare_run(self.rules.game, replace(self.rules.settings, seed=seed))
        self._begin_run()
        self._use(self.series.start_afresh(self._stage(0), seed, start))
        self._rounds_at_last_break = self.rounds

    def accept_pace(self, pace: float) -> float:
        return super().accept_pace(pace) if self.is_human else pace

    def _start_again(self) -> None:
        self.begin_run(self._run_number + 1, self.learner.snapshot())

    def _prepare_run(self, game: str, settings: RunSettings) -> None:
        self.rules = OutwitRun(game, settings)
        self._stage_number, self._slowed_at = 0, -inf
        self._briefing, self._briefing_until = "", 0.0

    def _use(self, match: Match) -> None:
        super()._use(match)
        self._reads = SurpriseWatcher(match)
        self._apply_pressure()
        self._set_up_round()

    def _set_up_round(self) -> None:
        self._tick_observed, rules = 0, self.rules
        start = rules.begin_round(self.match.world, self.match.state)
        for recorder in self.series.recorders:
            recorder.note_round(rules.settings, start, begins_run=not rules.rounds)

    def _apply_pressure(self) -> None:
        """The director keeps learning the player's route, but its team's strength follows the clock alone."""
        self.match.clock["opponent_speed"] = (
            self.rules.opponent_speed * self.match.world.options.opponent_speed
        )
        self.learner.set_strength(self.rules.opponent_strength)

    def _coach(self, is_near_miss: bool) -> None:
        now, is_cue = self.rules.seconds, False
        if self._lesson and self._lesson.hint:
            is_cue = self._lesson.update(now, self.forecast, self.rules.tricks.fakeouts)
        if is_cue or (is_near_miss and now >= self._slowed_at + SECONDS_BETWEEN_SLOW_MOTIONS):
            self._slowed_at = now

    def _stage(self, number: int) -> Stage:
        return self._chosen_stage or generate_stage(self.rules.game, self.rules.settings.seed, number)

    @property
    def _is_daily(self) -> bool:
        return self._seed == daily_seed() and self.is_human

    # The result.

    def parts(self) -> list[Part]:
        return self.rules.parts()

    def figures(self) -> dict[str, str]:
        rules = self.rules
        minutes, seconds = divmod(int(min(rules.seconds, rules.settings.seconds)), 60)
        return {
            "Time": f"{minutes}:{seconds:02}",
            f"{rules.variant.stage_noun.title()}s cleared": str(rules.stages_cleared),
            "Best multiplier": f"x{rules.sheet.best_multiplier}",
            "Times read": str(rules.tricks.times_read),
        }

    @property
    def table(self) -> str:
        setup = self.series.setup
        kind = setup.learner_kind
        is_standard = kind.keeps_profile and setup.opponents == kind.first_team and not setup.opponent_count
        if self._chosen_stage or self.has_rival or setup.changed_rules or not is_standard:
            return tables.CUSTOM
        return tables.DAILY if self._is_daily else tables.OUTWIT
