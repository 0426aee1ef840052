"""The base class of game modes. A mode owns the rules of a run. It draws nothing and saves nothing.

A window's `Session` calls:

    tick(command)       for each tick, which the mode plays and scores
    begin_round()       once a round is over and its end has been shown
    between_rounds()    before the next round's first tick; it may replace `mode.match`
    restart()           to leave a run, finished or not, for a new one
    status()            for all that there is to show

The headless runner calls `play_games`, which goes through the same steps in longer strides.
"""

from collections.abc import Callable
from dataclasses import replace
from math import dist
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from preyground.learning.learner import Learner, Snapshot
from preyground.learning.seeds import derive_seed
from preyground.match.build import build_learner, build_match, open_world
from preyground.match.controllers import Prey, find_prey
from preyground.match.match import STRIDE_STEPS, Match, OnProgress
from preyground.match.mode_kind import RunFigures
from preyground.match.modes.result import PEOPLE, RIVALS_SEAT, Catch, RunResult, opponent_name
from preyground.match.modes.status import Control, HudPart, Notice, Status
from preyground.match.options import changed
from preyground.match.setup import HUMAN, SHORT_SEEDS, Setup
from preyground.plugins import Plugin
from preyground.store import scores as tables
from preyground.worlds.contract.world import HUNTING, World
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import CAUGHT, Records, new_rounds


class FinishedRun(NamedTuple):
    figures: RunFigures
    rounds: Records  # without one that the end of the run cut short


def open_mode(
    setup: Setup, start: Callable[[World], Snapshot | None] = lambda world: None, world: World | None = None
) -> "Mode":
    """`start` gives what the learner knows at first. `world` saves opening the setup's world again."""
    setup = setup.with_seed(setup.seed)
    world = world or open_world(setup)
    known = start(world)
    return setup.mode_kind.load()(setup, build_match(setup, world, start=known), known)


class Mode:
    """By itself it plays one round after another for ever, and adds up their points."""

    controls = ~Control(0)
    hud = HudPart.LEARNING_PANEL | HudPart.REPLACEMENTS | HudPart.GAME_POINTS
    keeps_team_in_profile = False  # if not, a profile takes only what was learned about the player

    def __init__(self, setup: Setup, match: Match, start: Snapshot | None = None) -> None:
        """`match` is the setup's, and `start` is what its learner began with."""
        self.setup, self._start, self._first_player = setup, start, match.prey
        self.metric = match.metric  # that a headless summary uses
        self.run_number = self.rounds = self.caught = 0  # the last two are totals over all runs
        self.finished_runs: list[FinishedRun] = []
        self.match_listeners: list[Callable[[bool], None]] = []  # told of a new match, and if it opens a run
        self.notices: list[Notice] = []  # a screen takes these away
        self._rounds_at_last_break = 0
        self.reset_run(setup.seed)
        self.enter(match)

    # The rules, for subclasses to override.

    def reset_run(self, seed: int) -> None:
        """Sets the score and all else to what a run begins with."""
        self.banked_points = self.rounds_won = 0  # of finished rounds; surviving one counts as a win
        self.ending = ""  # how the run ended, once it has
        self.result: RunResult | None = None  # of a person's run that has ended
        self.is_eligible = True  # for the high scores: a person played all of it, with no help
        self.last_catch: Catch | None = None
        self._run_rounds = [new_rounds(0)]

    def enter(self, match: Match) -> None:
        """Takes up a new match: the first, another stage's or another run's."""
        self.match = match
        self.learner = match.learner  # while learning is frozen, the match holds another
        self._rounds_scored = len(match.rounds)
        self.refresh_report()

    def after_play(self) -> None:
        """Scores what has been played since the last call."""
        self.is_eligible &= self.is_human
        if len(rounds := self.match.rounds[self._rounds_scored :]):
            self._rounds_scored += len(rounds)
            self._run_rounds.append(rounds.copy())
            self.rounds += len(rounds)
            self.caught += int(np.count_nonzero(rounds["outcome"] == CAUGHT))
            if self.match.clock["outcome"] == CAUGHT and self.is_human:
                self.last_catch = _find_catch(self.match, self.rival_name)
            self.score_rounds(rounds)

    def score_rounds(self, rounds: Records) -> None:
        """Scores newly finished rounds, and calls `end_run` if they end the run."""
        self.banked_points += int(rounds["score"].sum())
        self.rounds_won += int(np.count_nonzero(rounds["outcome"] != CAUGHT))

    def begin_round(self) -> None:
        """Clears the finished round from the board. A run that has ended stays on show."""
        if not self.ending:
            self.match.begin_round()

    def choose_next_stage(self, player_wants_one: bool) -> Stage | None:
        """The stage of the coming round, or None to stay on this one."""
        return None

    @property
    def points(self) -> int:
        """The run's score, with the round in progress."""
        return self.banked_points + (0 if self.match.round_over else int(self.match.clock["score"]))

    @property
    def speed(self) -> float:
        """Of the game's time in a window, as a multiple of the speed that the player chose."""
        return 1.0

    @property
    def may_fast_forward(self) -> bool:
        """Whether a window may play many games between calls of `after_play`."""
        return False

    @property
    def needs_restart(self) -> bool:
        """Whether play can go on only after `restart`."""
        return bool(self.ending)

    @property
    def is_finished(self) -> bool:
        """Whether there is nothing more to play. By default a new run follows each one that ends."""
        return False

    @property
    def table(self) -> str:
        """Of the high scores."""
        return tables.CUSTOM

    def status(self) -> Status:
        match, points, game = self.match, self.points, self.match.world.game
        player = "you" if self.is_human else match.prey.name.upper()
        opponents, difficulty = Path(self.setup.opponents_title).name, self.setup.difficulty
        opponents += f" ({difficulty})" if difficulty else ""
        speed = match.learner.team.speed
        return Status(
            points=points,
            caption=f"{game.title} · {Path(self.stage).name} · {player} against {opponents}",
            progress=("WON", f"{self.rounds - self.caught}/{self.rounds}"),
            hud=self.hud,
            handicap=f"Handicap: {game.opponent}s at {speed:.0%} speed" if speed < 1 else "",
        )

    def make_result(self) -> RunResult:
        """Of a person's run that has just ended."""
        learned = self.report.learned if self.report else []
        game, rank = self.match.world.game.name, self.status().rank
        return RunResult(
            game, self.points, self.ending, self.last_catch, rank, learned, self.table, self.is_eligible
        )

    def run_figures(self) -> RunFigures:
        """Of any run that has just ended. Its `ModeKind` makes the log and the summary from these."""
        return {"score": self.points}

    # The course of a run.

    def tick(self, command: int = STAY) -> None:
        self.match.tick(command)
        self.after_play()

    @property
    def is_between_rounds(self) -> bool:
        """Whether `between_rounds` is due."""
        return not self.match.round_over and self.rounds != self._rounds_at_last_break

    def between_rounds(self, player_wants_next_stage: bool = True) -> None:
        self._rounds_at_last_break = self.rounds
        if stage := self.choose_next_stage(player_wants_next_stage):
            game = int(self.match.clock["game"])
            self.open_match(stage, self.match.seed, self.learner.snapshot(), game, is_new_run=False)

    def end_run(self, ending: str) -> None:
        if not self.ending:
            self.ending = ending
            self.result = self.make_result() if self.is_human else None

    def restart(self) -> None:
        """Begins the next run, against opponents who keep what they have learned."""
        self.begin_run(self.run_number + 1, self.learner.snapshot())

    def begin_run(self, number: int, start: Snapshot | None) -> None:
        """Each run has a seed of its own, except that a day's run or a challenge is the same at every try."""
        seed = self.setup.seed
        if number and not (self.setup.day or self.setup.challenge):
            seed = derive_seed(seed, "run", number)
            is_shown = self.setup.has_generated_stage or self.setup.mode_kind.generates_stages
            if self.setup.is_human and is_shown:
                seed %= SHORT_SEEDS
        self.run_number, self._rounds_at_last_break = number, self.rounds
        self.reset_run(seed)
        self.open_match(self.setup.with_seed(seed).stage, seed, start)

    def open_match(
        self, stage: Stage, seed: int, start: Snapshot | None, first_game: int = 0, is_new_run: bool = True
    ) -> None:
        """Replaces `match` with one that has the same controllers, and a learner made from `start`."""
        last, was_frozen, setup = self.match, self.is_frozen, replace(self.setup, stage=stage, seed=seed)
        world = last.world if last.world.options.stage == stage else open_world(setup)
        self.learner.drop_work()
        last.observers.clear()  # they refer back to it, which would keep its world in memory
        learner = build_learner(setup, world, start)
        self.enter(Match(world, last.prey, learner, seed, first_game, last.opponents_plugin))
        if was_frozen:
            self.freeze(True)
        for listener in self.match_listeners:
            listener(is_new_run)

    # With no window.

    def play_games(self, games: range, report: OnProgress | None = None) -> None:
        """Plays the runs with these numbers. In each, both sides begin as they did in the first."""
        for number in games:
            if number:
                self.match.prey = self.match.prey.with_practice(0)
                self.begin_run(number, self._start)
            while not self.ending:
                self.play_on()
            self.finished_runs.append(FinishedRun(self.run_figures(), np.concatenate(self._run_rounds)))
            if report:
                report(number + 1)

    def play_on(self) -> None:
        """Plays and scores one stride of a bot's, first moving on if the last one ended a round or a run."""
        self.move_on()
        self.stride()
        self.after_play()

    def move_on(self) -> None:
        if self.needs_restart:
            self.restart()
        elif self.match.round_over:
            self.begin_round()
            self.between_rounds()

    def stride(self) -> None:
        """Plays as far as it can without calling `after_play`: by default, to the end of the round."""
        self.match.play_some(self.match.games + 1, STRIDE_STEPS)

    @property
    def has_independent_games(self) -> bool:
        """Whether any process plays number n the same way. A plug-in may remember the runs before."""
        return not any(isinstance(source, Plugin) for source in self.setup.sources().values())

    def finished_rounds(self) -> Records:
        return np.concatenate([new_rounds(0), *(run.rounds for run in self.finished_runs)])

    def findings(self, rounds: Records) -> dict[str, Any]:
        """The keys of `--json` that the moves cannot tell, so a recording keeps them too."""
        return {}

    # What the player asks for.

    @property
    def player_names(self) -> list[str]:
        """Everyone who can take over the controls without a wait for another kernel."""
        return list(dict.fromkeys([HUMAN, *self.match.world.game.plain_bots, self._first_player.name]))

    def find_player(self, name: str) -> Prey:
        if name == self._first_player.name:  # it may have come from a file
            return self._first_player
        return find_prey(self.match.world, changed(self.setup, player=name))

    @property
    def is_frozen(self) -> bool:
        return self.match.learner is not self.learner

    def freeze(self, is_wanted: bool) -> None:
        """While the learner is frozen, the match has one in its place that learns nothing."""
        self.learner.finish_due_work()
        self.learner.interrupt()
        self.match.learner = Learner(self.learner.team) if is_wanted else self.learner

    def reset_learner(self) -> None:
        """Puts the learner back as it was when the mode was opened."""
        self.match.learner = self.learner = build_learner(self.setup, self.match.world, self._start)

    # Facts.

    @property
    def name(self) -> str:
        return self.setup.mode

    @property
    def is_human(self) -> bool:
        return self.match.prey.name == HUMAN and self.match.prey.plugin is None

    @property
    def runner(self) -> int:
        """Which of two people is the player, as an index of PEOPLE."""
        return 0

    @property
    def rival_name(self) -> str:
        """Of the person who steers an opponent, if one does."""
        return PEOPLE[1 - self.runner] if self.setup.has_rival else ""

    @property
    def stage(self) -> str:
        """A shipped stage's name, or else a path."""
        return self.match.world.options.stage.name

    def refresh_report(self) -> None:
        """Updates `report`, which takes too long to do in every frame."""
        self.report = self.learner.report()


def _find_catch(match: Match, rival_name: str) -> Catch:
    """Who has just caught the player."""
    world, plans = match.world, match.forecast().plans
    view, states = world.describe(match.state), world.opponent_states(match.state)
    seat = min(
        range(world.opponent_count),
        key=lambda each: (states[each] != HUNTING, dist(view.player, view.opponents[each])),
    )
    if rival_name and seat == RIVALS_SEAT:
        return Catch(seat, rival_name, "")
    return Catch(seat, opponent_name(world.game, seat), plans[seat].role if plans else "")
