"""Plays a match headless, in one process or several."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from time import perf_counter
from typing import Final

import numpy as np

from preyground.lab.jobs import run_jobs
from preyground.match.build import build_match, open_world
from preyground.match.match import Match
from preyground.match.setup import Setup
from preyground.worlds.contract import Records

STEPS_BETWEEN_REPORTS: Final = 200_000
MOST_GAMES_A_JOB: Final = 5000

Report = Callable[[int], None]  # is told how many games are finished


@dataclass(frozen=True)
class Run:
    rounds: Records
    seconds: float  # of simulation, without start-up or compiling


def play(match: Match, games: int, report: Report | None = None) -> Run:
    """Plays until the match has finished `games` games in all."""
    started = perf_counter()
    while match.games < games:
        if match.play_some(games, STEPS_BETWEEN_REPORTS).rounds and report:
            report(match.games)
    match.learner.finish_due_work()
    return Run(match.rounds, perf_counter() - started)


def can_spread(match: Match) -> bool:
    """Whether its games are independent, so that any process plays game n the same way."""
    return match.prey.is_bot and match.learner.name == "off"


def play_spread(setup: Setup, games: int, workers: int, report: Report) -> Run:
    size = min(MOST_GAMES_A_JOB, -(-games // workers))
    jobs = [range(first, min(first + size, games)) for first in range(0, games, size)]
    workers = min(workers, len(jobs))
    parts = []
    for job, part in zip(jobs, run_jobs(partial(_play_part, setup), jobs, workers), strict=True):
        parts.append(part)
        report(job.stop)
    return Run(np.concatenate([part.rounds for part in parts]), sum(part.seconds for part in parts) / workers)


_open_world_once = lru_cache(maxsize=1)(open_world)


def _play_part(setup: Setup, games: range) -> Run:
    return play(build_match(setup, _open_world_once(setup), first_game=games.start), len(games))
