"""Plays a match headless, in one process or several."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any, Final

import numpy as np

from preyground.errors import UserError
from preyground.lab.jobs import run_jobs
from preyground.match.build import build_match, world_of
from preyground.match.match import Match
from preyground.match.setup import Setup
from preyground.worlds.engine.seats import HUNTERS
from preyground.worlds.engine.state import ROUND, Records

STEPS_BETWEEN_REPORTS: Final = 200_000
MOST_GAMES_A_JOB: Final = 50_000
JOBS_A_WORKER: Final = 40  # so that none is left idle for long at the end, and progress shows

OnProgress = Callable[[float], None]  # is told how many games are finished, their rehearsal included


@dataclass(frozen=True)
class PlayedGames:
    rounds: Records
    seconds: float  # of simulation, without start-up or compiling
    failure: BaseException | None = None  # what cut it short


def play(match: Match, games: int, report: OnProgress | None = None) -> PlayedGames:
    """Plays until the match has finished `games` games in all."""
    match.expect(games)
    started = perf_counter()
    while match.games < games:
        finished = match.games
        match.play_some(games, STEPS_BETWEEN_REPORTS)
        if report and match.games > finished:
            match.learner.finish_due_work(lambda: report(match.games - 1 + match.learner.due_share_done))
            report(match.games)
    match.learner.finish_due_work()
    return PlayedGames(match.rounds, perf_counter() - started)


def play_keeping(match: Match, games: int, report: OnProgress | None = None) -> PlayedGames:
    """Like `play`, but Ctrl-C or a plug-in's fault loses none of the games that were finished."""
    started = perf_counter()
    try:
        return play(match, games, report)
    except (KeyboardInterrupt, UserError) as failure:
        return PlayedGames(match.rounds, perf_counter() - started, failure.with_traceback(None))


def findings(match: Match, played: PlayedGames) -> dict[str, Any]:
    """The figures of `run --json` that the rounds cannot tell."""
    found = {"sim_seconds": played.seconds} | match.learner.findings()
    if match.learner.team.brain == HUNTERS:
        found |= {name: int(played.rounds[name].sum()) for name in ("fakeouts", "cut_offs")}
    return found


def can_spread(match: Match) -> bool:
    """Whether its games are independent, so that any process plays game n the same way."""
    return not match.plugins and not match.learner.learns


def play_spread(setup: Setup, games: int, workers: int, report: OnProgress) -> PlayedGames:
    size = min(MOST_GAMES_A_JOB, -(-games // (workers * JOBS_A_WORKER)))
    jobs = [range(first, min(first + size, games)) for first in range(0, games, size)]
    workers = min(workers, len(jobs))
    log, seconds, failure = bytearray(), 0.0, None
    try:
        for job, part in zip(jobs, run_jobs(partial(_play_part, setup), jobs, workers), strict=True):
            log += part.rounds.tobytes()
            seconds += part.seconds / workers
            report(job.stop)
    except (KeyboardInterrupt, UserError) as error:
        failure = error
    return PlayedGames(np.frombuffer(log, ROUND), seconds, failure)


def _play_part(setup: Setup, games: range) -> PlayedGames:
    return play(build_match(setup, world_of(setup), first_game=games.start), len(games))
