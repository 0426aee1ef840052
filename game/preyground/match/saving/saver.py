"""Keeps what a mode plays. The mode itself knows nothing of files."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from preyground.errors import UserError
from preyground.interest import Metric
from preyground.match.modes.base import Mode
from preyground.match.modes.result import RunResult
from preyground.match.modes.status import Notice, NoticeKind
from preyground.match.recording.recorder import Recorder
from preyground.match.recording.trace import Tracer
from preyground.match.saving.careers import CareerKeeper
from preyground.match.saving.profiles import remember
from preyground.store.personal import PersonalFile
from preyground.store.profiles import Profile
from preyground.store.replays import keep_replay
from preyground.store.scores import DAILY, HighScores, Score


class Saver:
    """Make it before the mode's first tick. It keeps only the things that it is given a place for."""

    def __init__(
        self,
        mode: Mode,
        record: Path | None = None,
        trace: Path | None = None,
        *,
        profile: PersonalFile[Profile] | None = None,
        scores: HighScores | None = None,
        player_name: str = "",
        career: CareerKeeper | None = None,
    ) -> None:
        self.mode, self.profile, self._scores = mode, profile, scores
        self._career = career
        self.player_name = player_name  # for the high scores
        self._record, self._recorder = record, Recorder() if record else None
        self._tracer = Tracer(trace) if trace else None
        self._run_recorder: Recorder | None = None  # of a person's run, for the recent replays
        self._kept: RunResult | None = None
        self.slowest_speed = 100
        self._follow_match(is_new_run=True)
        if record or trace or scores:
            mode.match_listeners.append(self._follow_match)

    @property
    def best(self) -> int | None:
        """The best score in the table that this run is for. None if no scores are kept."""
        return self._scores.best(self.mode.setup.game, self.mode.table) if self._scores else None

    def note_game_speed(self, percent: int) -> None:
        """A score is listed with the lowest Game speed setting that any of its run was played at."""
        self.slowest_speed = min(self.slowest_speed, percent)

    def after_play(self) -> None:
        """Once a person's run has ended, enters it in the high scores if it may, and keeps its replay."""
        mode, scores, result = self.mode, self._scores, self.mode.result
        if result is None or result is self._kept or scores is None:
            return
        self._kept, result.best_before = result, self.best or 0
        if result.is_eligible:
            result.place = scores.add(result.game, score := self._score(result))
            result.score = score if result.place else None
        if result.points and (recorder := self._run_recorder):
            label = (result.game, mode.name, result.points, self.player_name)
            result.replay = keep_replay(recorder.save, *label, scores.warn)
        self.save_progress()

    def save_progress(self) -> None:
        """Call between rounds, so that a crash costs at most the round in progress."""
        self.save_profile()
        if self._career:
            self._career.save()
        with suppress(UserError):  # the last save reports any fault
            self.save_recording()

    def leave_run(self) -> None:
        """Ends the run where it stands, and keeps it."""
        mode, had_ended = self.mode, self.mode.ending
        mode.end_run("Left the game")
        self.after_play()
        if not had_ended and (result := mode.result) and result.place:
            mode.notices.append(
                Notice(f"{result.points:,} points. Number {result.place} in the high scores.")
            )
        if self.profile:
            mode.learner.catch_up()
            self.save_profile()

    def close(self) -> None:
        self.leave_run()
        for warning in filter(None, [self.save_recording(), self.save_trace()]):
            self.mode.notices.append(Notice(warning, NoticeKind.WARNING))

    def save_profile(self) -> None:
        if self.profile:
            mode = self.mode
            remember(self.profile, mode.match.world, mode.learner.snapshot(), mode.keeps_team_in_profile)

    def save_recording(
        self, metric: Metric | None = None, findings: dict[str, Any] | None = None
    ) -> str | None:
        """Returns a warning for the user if there is one, as does `save_trace`."""
        return (
            self._recorder.save(self._record, metric, findings) if self._recorder and self._record else None
        )

    def save_trace(self) -> str | None:
        return self._tracer.save() if self._tracer else None

    def _follow_match(self, is_new_run: bool) -> None:
        mode = self.mode
        if is_new_run:
            self._run_recorder = Recorder() if self._scores and mode.is_human else None
            self.slowest_speed = 100
        for recorder in filter(None, [self._recorder, self._run_recorder]):
            recorder.follow(mode.match, mode.setup.opponents_title)
        if self._tracer:
            mode.match.observers.append(self._tracer)

    def _score(self, result: RunResult) -> Score:
        setup = self.mode.setup
        day = setup.day if setup.day and result.table == DAILY else date.today()
        return Score(
            points=result.points,
            rounds_won=self.mode.rounds_won,
            stage=Path(setup.with_seed(self.mode.match.seed).stage.name).stem,  # that the run began on
            opponents=Path(setup.opponents_title).stem.removeprefix("the "),
            date=day.isoformat(),
            name=self.player_name,
            difficulty=setup.difficulty,
            table=result.table,
            speed=self.slowest_speed,
        )
