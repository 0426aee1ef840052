"""The base class of game modes. It needs no window.

Whoever drives a mode plays the ticks of `mode.match`, and calls:

    after_ticks()       after each tick, or after each batch of a fast-forward
    begin_round()       once a round is over and its end has been shown
    between_rounds()    before the next round's first tick; it may replace `mode.match`
    restart()           to leave a run, finished or not, for a new one
    close()             when the player leaves, or once `is_finished`

`tick_headless` does the first three for callers with no window. A subclass must define `score_rounds`, and
overrides whatever else differs.
"""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from enum import Flag, auto
from pathlib import Path

import numpy as np

from preyground.errors import UserError
from preyground.learning.learner import Learner
from preyground.learning.seeds import derive_seed
from preyground.match.controllers import Prey
from preyground.match.match import Match
from preyground.match.modes import DEFAULT_MODE
from preyground.match.modes.events import Callout, Event, EventKind, Prize
from preyground.match.modes.result import Catch, Part, Rank, RunResult
from preyground.match.modes.run_end import find_catch, record_run
from preyground.match.modes.series import MatchSeries
from preyground.match.setup import HUMAN
from preyground.store import scores as tables
from preyground.store.scores import HighScores
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import CAUGHT, Records
from preyground.worlds.hunters.forecast import Forecast


class Control(Flag):
    """What a mode may let the player do, besides steering and pausing."""

    CHANGE_SPEED = auto()  # slow motion, fast-forward and single steps
    SWAP_PLAYER = auto()
    CHANGE_LEARNING = auto()  # freeze it or reset it
    SAVE_TEAM = auto()
    OVERLAYS = auto()


class HudPart(Flag):
    """What a mode may let the HUD show, besides the field and the mode's readouts."""

    LEARNING_PANEL = auto()  # and whatever else tells who the opponents are, or how they are doing
    REPLACEMENTS = auto()  # the ring and the sound that mark an opponent which learning has replaced


@dataclass
class RunScore:
    points: int = 0  # of finished rounds
    plain_points: int = 0  # the same, before any multiplier
    rounds_won: int = 0  # or survived
    is_eligible: bool = True  # for the high scores: a person played all of it, unaided and at full speed
    is_over: bool = False


class Mode(ABC):
    name = DEFAULT_MODE
    saves_each_round = True  # the recording, which a quick headless run need not
    scores_tricks = False  # with points and call-outs of its own, in place of the game's
    shows_forecast = False  # from the start, on the field
    controls: Control = ~Control(0)
    hud: HudPart = ~HudPart(0)

    def __init__(self, source: MatchSeries | Match, scores: HighScores | None = None) -> None:
        """A lone `Match`, as in a preview, is only scored: it has no other stage, player or profile."""
        self._series = source if isinstance(source, MatchSeries) else None
        self._scores = scores
        self._events: list[Event] = []
        self.run = RunScore()
        self.result: RunResult | None = None  # of a person's run that has ended, until they go on
        self.player_name = ""  # for the high scores
        self.has_rival = False  # a second person steers an opponent
        self._catch: Catch | None = None
        self.rounds = self.caught = 0  # over all runs
        self._rounds_at_last_break = 0
        self._use(source.match if isinstance(source, MatchSeries) else source)

    # The rules, for subclasses to override.

    @abstractmethod
    def score_rounds(self, rounds: Records) -> None:
        """Adds newly finished rounds to `run`, and calls `end_run` if they end it."""

    def choose_next_stage(self, player_wants_one: bool) -> Stage | None:
        """The stage of the coming round, or None to stay on this one."""
        return None

    @property
    def multiplier(self) -> int:
        return 1

    @property
    def multiplier_progress(self) -> float | None:
        """Towards the next, from 0 to 1, in a mode where play builds it up."""
        return None

    @property
    def speed(self) -> float:
        """Of the game's time in a window, on top of the player's own settings."""
        return 1.0

    @property
    def lives(self) -> int | None:
        return None

    @property
    def seconds_left(self) -> float | None:
        return None

    @property
    def stake(self) -> int:
        """Points that count only if the round is won."""
        return 0

    @property
    def pressure(self) -> float:
        """From 0 to 1 through a run."""
        return 0.0

    @property
    def prizes(self) -> tuple[Prize, ...]:
        return ()

    @property
    def rank(self) -> Rank | None:
        return None

    @property
    def advice(self) -> str:
        """A line to show under the field: a hint, or what the opponents have changed."""
        return ""

    def take_callouts(self) -> list[Callout]:
        """Those since the last call."""
        return []

    def parts(self) -> list[Part]:
        """The sources of the run's points."""
        return [Part("Points", None, self.points)]

    def figures(self) -> dict[str, str]:
        """Other facts of the run, for its result."""
        return {}

    @property
    def table(self) -> str:
        """Of the high scores. A run under any but the shipped stages, teams and rules is a custom one."""
        setup = self.series.setup
        return tables.CUSTOM if setup.sources() or setup.changed_rules or self.has_rival else tables.CLASSIC

    @property
    def points(self) -> int:
        """The run's score, including the round in progress."""
        unfinished = 0 if self.match.round_over else int(self.match.clock["score"])
        return self.run.points + unfinished * self.multiplier

    @property
    def is_finished(self) -> bool:
        """Whether there is nothing more to play. By default a new run follows each one that ends."""
        return False

    def readouts(self) -> dict[str, str]:
        """The labelled figures above the field, the score first."""
        figures = {"SCORE" if self.multiplier == 1 else f"SCORE x{self.multiplier}": str(self.points)}
        if self._scores and self.is_human:
            figures["BEST"] = str(max(self.best, self.points * self.run.is_eligible))
        return figures | {"WON": f"{self.rounds - self.caught}/{self.rounds}"}

    def caption(self) -> str:
        """One line that says who is playing whom, and where."""
        player = "you" if self.is_human else self.match.prey.name.upper()
        opponents = Path(self.series.setup.opponents_title).name + f" ({self.difficulty})" * bool(
            self.difficulty
        )
        return f"{self.match.world.game.title} · {Path(self.stage).name} · {player} against {opponents}"

    # The course of a run.

    def after_ticks(self) -> None:
        self.run.is_eligible &= self.is_human
        if len(rounds := self.match.rounds[self._rounds_scored :]):
            self._rounds_scored += len(rounds)
            self.rounds += len(rounds)
            if self.match.clock["outcome"] == CAUGHT and self.is_human:
                self._catch = find_catch(self.match)
            self.caught += int(np.count_nonzero(rounds["outcome"] == CAUGHT))
            self.score_rounds(rounds)

    def begin_round(self) -> None:
        """Clears the finished round. A run that has ended stays on show until now."""
        self.match.begin_round()
        if self.run.is_over:
            self._begin_run()

    @property
    def needs_restart(self) -> bool:
        """Whether play can go on only after `restart`."""
        return self.result is not None

    def restart(self) -> None:
        """Ends the run where it stands. The next begins on the first stage, with the same learner."""
        self._abandon_run()
        self.series.save_profile(self.learner, is_leaving=True)
        self._start_again()
        self._rounds_at_last_break = self.rounds

    def _start_again(self) -> None:
        series = self.series
        seed = derive_seed(series.setup.seed, "again")
        self._begin_run()
        self._use(series.start_afresh(series.first_stage, seed, self.learner.snapshot()))

    def _begin_run(self) -> None:
        self.run, self.result, self._catch = RunScore(), None, None

    @property
    def is_between_rounds(self) -> bool:
        """Whether `between_rounds` is due."""
        return not self.match.round_over and self.rounds != self._rounds_at_last_break

    def between_rounds(self, player_wants_next_stage: bool = True) -> None:
        self._rounds_at_last_break = self.rounds
        if self._series:
            self._series.save_profile(self.learner)
            if self.saves_each_round:
                self._save_recording()
            if stage := self.choose_next_stage(player_wants_next_stage):
                self._use(self._series.next_stage(stage, self.learner))

    def tick_headless(self, command: int = STAY) -> None:
        """Plays one tick, first moving on to the next round if the last tick ended one."""
        self._move_on()
        self.match.tick(command)
        self.after_ticks()

    def step_headless(self) -> None:
        """The same for a whole step of a bot's."""
        self._move_on()
        self.match.step()
        self.after_ticks()

    def _move_on(self) -> None:
        if self.needs_restart:
            self.restart()
        elif self.match.round_over:
            self.begin_round()
            self.between_rounds()
            self.refresh_report()

    def end_run(self, ending: str) -> None:
        """Sets `result` for a person's run, enters it in the high scores if it may, and keeps its replay."""
        was_over, self.run.is_over = self.run.is_over, True
        if was_over or not self._scores or not self.is_human:
            return
        self.result = record_run(self, ending, self._catch, self._scores)
        self.series.save_profile(self.learner)
        self._save_recording()

    def close(self) -> None:
        """Ends the run where it stands, and saves the profile, the recording and the trace."""
        self._abandon_run()
        self.series.save_profile(self.learner, is_leaving=True)
        for warning in self.series.save_outputs():
            self.announce(warning, EventKind.WARNING)

    def _abandon_run(self) -> None:
        was_over = self.run.is_over
        self.end_run("Left the game")
        if not was_over and self.result and self.result.place:
            self.announce(f"{self.result.points:,} points. Number {self.result.place} in the high scores.")

    def _save_recording(self) -> None:
        """It is saved after every round, so that a crash costs at most the one in progress."""
        with suppress(UserError):  # the last save reports any fault
            self.series.save_recording()

    # What the player asks for.

    def note_assistance(self) -> None:
        """Slow motion, single steps and fast-forward keep a run out of the high scores."""
        self.run.is_eligible = False

    @property
    def may_fast_forward(self) -> bool:
        return not self.is_human

    def accept_pace(self, pace: float) -> float:
        """The pace to play at when the player has chosen `pace`, where 1 is normal speed."""
        if not self.may_fast_forward:
            pace = min(pace, 1.0)
        if self.is_human and pace != 1:
            self.note_assistance()
        return pace

    def hand_over(self, name: str) -> Prey:
        """Finds the player who takes over. The profile is closed, as the learner now models someone else."""
        self.series.save_profile(self.learner)
        self.series.detach_profile()
        return self.series.find_player(name)

    def reset_learner(self) -> Learner:
        """Returns a learner as it was at the start, for the caller to put in the match."""
        self.learner = self.series.initial_learner()
        return self.learner

    # What there is to show.

    @property
    def series(self) -> MatchSeries:
        assert self._series, "this mode was given a lone match"
        return self._series

    @property
    def is_human(self) -> bool:
        return self.match.prey.name == HUMAN and self.match.prey.plugin is None

    @property
    def stage(self) -> str:
        """A shipped stage's name, or else a path."""
        return self.match.world.options.stage.name

    @property
    def difficulty(self) -> str:
        """The name that the menus give to the learner's options, if they have one."""
        setup = self.series.setup
        kind, options = setup.learner_kind, setup.learner_options
        usual = kind.default_preset if options == kind.options() else ""
        return next(
            (name for name, each in kind.presets.items() if each.is_chosen_in(options)), usual
        ).title()

    @property
    def best(self) -> int:
        return self._scores.best(self.match.world.game.name, self.table) if self._scores else 0

    @property
    def forecast(self) -> Forecast:
        return self.match.world.forecast(self.match.state, self.match.learner.team)

    @property
    def handicap(self) -> str:
        """What the opponents give away, in words, if anything."""
        speed = self.match.learner.team.speed
        return f"Handicap: {self.match.world.game.opponent}s at {speed:.0%} speed" if speed < 1 else ""

    def refresh_report(self) -> None:
        """Updates `report`, which takes too long to do in every frame."""
        self.report = self.learner.report()

    def announce(self, text: str, kind: EventKind = EventKind.NOTICE) -> None:
        self._events.append(Event(kind, text))

    def take_events(self) -> list[Event]:
        """The events since the last call."""
        events, self._events = self._events, []
        return events

    def _use(self, match: Match) -> None:
        self.match = match
        self.learner = match.learner  # while learning is frozen, the match holds another
        self._rounds_scored = len(match.rounds)
        self.refresh_report()
