"""Plays a run of Outwit by the rules in `run.py`.

It brings on the stages, applies the pressure to the opponents, and adds what only a live game has, such as
the lesson and slow motion.
"""

from dataclasses import replace
from math import inf
from typing import Final

from preyground.learning.director import CATCH_RATES
from preyground.learning.learner import Snapshot
from preyground.match.match import Match
from preyground.match.mode_kind import RunFigures
from preyground.match.modes.base import Mode
from preyground.match.modes.outwit.lesson import Lesson
from preyground.match.modes.outwit.ranks import rank_for
from preyground.match.modes.outwit.run import MAX_PRESSURE, RUN_SECONDS, OutwitRun
from preyground.match.modes.outwit.stages import generate_stage
from preyground.match.modes.outwit.surprises import ReadLog, SurpriseWatcher
from preyground.match.modes.result import RunResult
from preyground.match.modes.status import Control, HudPart, Status
from preyground.match.setup import Setup
from preyground.store import scores as tables
from preyground.store.recordings import RunPart, RunSettings
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import Records

SLOW_MOTION_SPEED: Final = 0.4
# In seconds of the run's clock.
SLOW_MOTION_SECONDS: Final = 0.3
SECONDS_BETWEEN_SLOW_MOTIONS: Final = 5.0
BRIEFING_SECONDS: Final = 2.5


class Outwit(Mode):
    controls = Control.OVERLAYS | Control.SAVE_TEAM
    hud = HudPart.LEARNING_PANEL | HudPart.FORECAST
    _lesson: Lesson | None

    def __init__(self, setup: Setup, match: Match, start: Snapshot | None = None) -> None:
        super().__init__(setup, match, start)
        if self.is_human and match.forecast().plans:
            self._lesson = Lesson(match.world.game)

    # The course of a run.

    def reset_run(self, seed: int) -> None:
        super().reset_run(seed)
        rate = self.setup.learner_options.target_catch_rate  # the director's three levels serve as ours
        difficulty = CATCH_RATES["even"] if rate is None else rate
        self.rules = OutwitRun(self.setup.game, RunSettings(seed, difficulty, RUN_SECONDS))
        self._lesson = None
        self._stage_number, self._slowed_at = 0, -inf
        self._briefing, self._briefing_until = "", 0.0

    def enter(self, match: Match) -> None:
        super().enter(match)
        self._reads = SurpriseWatcher(match)
        self._recorded = RunPart(self.rules.settings, begins_run=not self.rules.rounds)
        self._apply_pressure()
        self._set_up_round()

    def stride(self) -> None:
        if self.rules.variant.is_continuous:
            self.match.tick()
        else:
            self.match.step()

    def after_play(self) -> None:
        match, rules = self.match, self.rules
        if self.ending:
            return
        pressure, near = rules.pressure, len(rules.tricks.near)
        is_judged = rules.observe(match.world, match.state, self._reads.take(), match.events())
        if self.points != next(reversed(self._recorded.points.values()), None):
            self._recorded.points[match.ticks] = self.points
        self.callouts += rules.take_callouts()
        super().after_play()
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
        self.rounds_won, self._slowed_at = self.rules.wins, -inf
        self._briefing = self.report.change if self.report else ""
        self._briefing_until = self.rules.seconds + BRIEFING_SECONDS

    def begin_round(self) -> None:
        """A round on the next stage is set up again when that stage comes on."""
        if self.match.round_over and not self.ending:
            self.match.begin_round()
            self._set_up_round()

    def choose_next_stage(self, player_wants_one: bool) -> Stage | None:
        if self.rules.stages_cleared == self._stage_number:
            return None
        self._stage_number = self.rules.stages_cleared
        if not self.setup.has_generated_stage:
            return self.setup.stage
        return generate_stage(self.rules.game, self.rules.settings.seed, self._stage_number)

    def recorded_run(self) -> RunPart:
        if not any(isinstance(observer, ReadLog) for observer in self.match.observers):
            self.match.observers.append(ReadLog(self.match, self._recorded))
        return self._recorded

    def _set_up_round(self) -> None:
        self._recorded.starts[self.match.ticks] = self.rules.begin_round(self.match.world, self.match.state)

    def _apply_pressure(self) -> None:
        """The director keeps learning the player's route, but its team's strength follows the clock alone."""
        world = self.match.world
        world.set_opponent_speed(self.match.state, self.rules.opponent_speed * world.options.opponent_speed)
        self.learner.set_strength(self.rules.opponent_strength)

    def _coach(self, is_near_miss: bool) -> None:
        now, is_cue = self.rules.seconds, False
        if self._lesson and self._lesson.hint:
            is_cue = self._lesson.update(now, self.match.forecast(), self.rules.tricks.fakeouts)
        if is_cue or (is_near_miss and now >= self._slowed_at + SECONDS_BETWEEN_SLOW_MOTIONS):
            self._slowed_at = now

    # What there is to show.

    @property
    def points(self) -> int:
        return self.rules.points

    @property
    def speed(self) -> float:
        is_slowed = self.rules.seconds < self._slowed_at + SLOW_MOTION_SECONDS and not self.match.round_over
        return SLOW_MOTION_SPEED if is_slowed else 1.0

    @property
    def table(self) -> str:
        setup = self.setup
        is_standard = setup.is_standard and setup.has_generated_stage and setup.learner_kind.keeps_profile
        if self.has_rival or not is_standard:
            return tables.CUSTOM
        return tables.DAILY if setup.day else tables.OUTWIT

    def status(self) -> Status:
        rules, advice = self.rules, self._lesson.hint if self._lesson else ""
        if rules.seconds < self._briefing_until and self._briefing:
            advice = self._briefing
        return replace(
            super().status(),
            multiplier=rules.sheet.multiplier,
            multiplier_progress=rules.sheet.multiplier_progress,
            stake=rules.sheet.stake,
            lives=rules.lives,
            seconds_left=rules.seconds_left,
            pressure=(rules.pressure - 1) / (MAX_PRESSURE - 1),
            prizes=rules.tricks.prizes,
            rank=rank_for(rules.game, self.points),
            advice="" if self.ending else advice,
        )

    def make_result(self) -> RunResult:
        rules = self.rules
        minutes, seconds = divmod(int(min(rules.seconds, rules.settings.seconds)), 60)
        figures = {
            "Time": f"{minutes}:{seconds:02}",
            f"{rules.variant.stage_noun.title()}s cleared": str(rules.stages_cleared),
            "Best multiplier": f"x{rules.sheet.best_multiplier}",
            "Times read": str(rules.tricks.times_read),
        }
        return replace(super().make_result(), parts=rules.parts(), figures=figures)

    def run_figures(self) -> RunFigures:
        return self.rules.figures()
