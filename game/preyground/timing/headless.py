"""Whole headless commands, by the clock on the wall."""

import json
from statistics import median
from typing import Final

from preyground.match.setup import MAX_GAMES
from preyground.timing.command import run_command
from preyground.timing.table import Row, Settings, Table

REPEATS: Final = 5
RUNS: Final = 10
LONG_RUN: Final = 60  # timings' worth of games for one worker, so that starting up is a small part


def commands(settings: Settings) -> Table:
    rows: list[Row] = []
    for words in [("--help",), *(("run", game.name, "--games", "100") for game in settings.games)]:
        run_command(*words)  # fills the caches
        costs = [run_command(*words) for _ in range(REPEATS)]
        seconds = median(cost.seconds for cost in costs)
        rows.append({"command": " ".join(words), "seconds": seconds, "peak_mb": costs[0].megabytes})
    return Table(f"Commands with the kernels compiled: the median of {REPEATS}", rows)


def outwit(settings: Settings) -> Table:
    rows: list[Row] = []
    for game in settings.games:
        row: Row = {"game": game.name, "player": next(iter(game.modelled_bots), game.default_bot)}
        for learner in ("off", "oll"):
            words = ("run", game.name, "--mode", "outwit", "--learner", learner, "--json", "--games", RUNS)
            row[learner] = json.loads(run_command(*words).printed)["sim_seconds"] / RUNS
        rows.append(row)
    return Table("Seconds for a run of Outwit, with making its stage: frozen, and with OLL", rows)


def workers(settings: Settings) -> Table:
    rows: list[Row] = []
    for game in settings.games:
        words = ("run", game.name, "--learner", "off", "--json", "--games")
        trial = json.loads(run_command(*words, 1000, "--workers", 1).printed)
        games = min(max(round(1000 * LONG_RUN * settings.seconds / trial["sim_seconds"]), 2), MAX_GAMES)
        one, two = (run_command(*words, games, "--workers", count).seconds for count in (1, 2))
        rows.append({"game": game.name, "games": games, "one": one, "two": two, "ratio": one / two})
    return Table("Seconds for a whole `run` with one worker and with two", rows)
