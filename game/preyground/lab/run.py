"""The one way to play a setup headless: in any mode, and in one process or several."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from time import perf_counter
from typing import Any, Final

import numpy as np
from numba.core.event import install_timer

from preyground.errors import UserError
from preyground.interest import Metric
from preyground.lab.jobs import run_jobs, usable_cores
from preyground.lab.summary import tally_games
from preyground.learning.measures import summarise
from preyground.match.build import world_of
from preyground.match.match import Match, OnProgress
from preyground.match.mode_kind import RunFigures
from preyground.match.modes.base import Mode, open_mode
from preyground.match.setup import Setup
from preyground.worlds.engine.seats import Team
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import ROUND, Records

MOST_GAMES_A_JOB: Final = 50_000
JOBS_A_WORKER: Final = 40  # so that none is left idle for long at the end, and progress shows


@dataclass(frozen=True)
class PlayedGames:
    rounds: Records
    seconds: float  # of simulation, without start-up or compiling
    runs: list[RunFigures] = field(default_factory=list)  # in a mode whose --games counts runs
    last: tuple[Stage, Team] | None = None  # as play ended
    failure: BaseException | None = None  # what cut it short


def play(match: Match, games: int, report: OnProgress | None = None) -> PlayedGames:
    """Plays a bare match, with no mode, until it has finished `games` games in all."""
    started = perf_counter()
    match.play_games(games, report)
    return PlayedGames(match.rounds, perf_counter() - started)


class Runner:
    """Call `play`, then read the results. Ctrl-C or a plug-in's fault loses none of the finished games."""

    played: PlayedGames

    def __init__(self, mode: Mode, conventions: dict[str, Any] | None = None) -> None:
        """`conventions` are fields of the metric, in place of the game's own."""
        self.mode, self.world = mode, mode.match.world
        self.metric: Metric = replace(mode.metric, **conventions or {})

    def play(
        self,
        games: int,
        workers: int = 1,
        report: OnProgress | None = None,
        say: Callable[[str], object] = lambda _: None,
    ) -> None:
        """Plays until `games` are finished in all. `say` is told why, if it cannot use the workers."""
        mode = self.mode
        if workers > 1 and mode.match.observers:
            say("One worker plays all the games, to record or trace them.")
        elif workers > 1 and not mode.has_independent_games:
            say("One side learns, so each game depends on the last, and one worker plays them all.")
        elif workers > 1:
            self.played = _play_spread(mode.setup, games, min(workers, usable_cores()), report)
            return
        self.played = _play_here(mode, range(len(mode.finished_runs), games), report)

    @property
    def finished(self) -> int:
        """How many of what --games counts."""
        if self.mode.setup.mode_kind.counts == "run":
            return len(self.played.runs)
        return int(self.played.rounds["game_over"].sum())

    def findings(self) -> dict[str, Any]:
        return {"sim_seconds": self.played.seconds} | self.mode.findings(self.played.rounds)

    def summary(self) -> dict[str, Any]:
        """What `run --json` prints. It is empty if nothing was finished."""
        rounds, runs, target = self.played.rounds, self.played.runs, self.mode.setup.target_catch_rate
        figures: dict[str, Any] = summarise(self.world, rounds, self.metric, target) if len(rounds) else {}
        figures |= self.mode.setup.mode_kind.summarise(runs) if runs else {}
        return figures and figures | self.findings()

    def log_rows(self) -> Iterable[dict[str, Any]]:
        """What `run --log` writes."""
        if runs := self.played.runs:
            return ({"game": n, **self.mode.setup.mode_kind.log_row(run)} for n, run in enumerate(runs))
        return tally_games(self.played.rounds, self.metric)


def _play_here(mode: Mode, games: range, report: OnProgress | None = None) -> PlayedGames:
    mode.learner.warm_up()
    started, failure, compiling = perf_counter(), None, list[float]()
    with install_timer("numba:compiler_lock", compiling.append):  # a plug-in may call on further kernels
        try:
            mode.play_games(games, report)
        except (KeyboardInterrupt, UserError) as error:
            failure = error.with_traceback(None)
    seconds, runs = perf_counter() - started - sum(compiling), [run.figures for run in mode.finished_runs]
    last = mode.match.world.options.stage, mode.learner.team
    return PlayedGames(mode.finished_rounds(), seconds, runs, last, failure)


def _play_spread(setup: Setup, games: int, workers: int, report: OnProgress | None) -> PlayedGames:
    size = min(MOST_GAMES_A_JOB, -(-games // (workers * JOBS_A_WORKER)))
    jobs = [range(first, min(first + size, games)) for first in range(0, games, size)]
    workers = min(workers, len(jobs))
    log, seconds, runs, last, failure = bytearray(), 0.0, list[RunFigures](), None, None
    try:
        for job, part in zip(jobs, run_jobs(partial(_play_job, setup), jobs, workers), strict=True):
            log += part.rounds.tobytes()
            runs += part.runs
            seconds, last = seconds + part.seconds / workers, part.last
            if report:
                report(job.stop)
    except (KeyboardInterrupt, UserError) as error:
        failure = error
    return PlayedGames(np.frombuffer(log, ROUND), seconds, runs, last, failure)


def _play_job(setup: Setup, games: range) -> PlayedGames:
    played = _play_here(open_mode(setup, world=world_of(setup)), games)
    if played.failure:
        raise played.failure
    return played
