"""Fits what the paper leaves unsaid about Dead End's field to the five- and four-Dog rows of Table II.

The unknowns are the Exit's width and five Dog starts in the upper half. Starts are listed nearest the Exit
first, so the three-Dog field follows from the fit without its row ever being looked at.
With --check it only scores the shipped stage, on other seeds and on all three rows.
"""

import argparse
from collections.abc import Iterable
from itertools import combinations
from math import dist

import numpy as np
from cmaes import CMA

from preyground.interest import Floats, measure
from preyground.learning.rollouts import play_rounds
from preyground.worlds.contract.game import WorldOptions
from preyground.worlds.deadend import GAME
from preyground.worlds.deadend.arena import DOG_HALF_SIDE, Arena, read_arena
from preyground.worlds.deadend.paper import BASELINES, FIELD_SIDE, FITTED_ROWS
from preyground.worlds.deadend.world import DeadEndWorld
from preyground.worlds.engine.seats import FOLLOWERS, RANDOM, Team
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import round_entropies

EXIT_WIDTHS = (27, 67)
STARTS = max(FITTED_ROWS)
LEAST_SPACING, CROWDING_COST = 24, 0.1  # so that no Dog starts hidden under another
FIT_GAMES, CHOICE_GAMES, CHECK_GAMES = 150, 2000, 5000
CHOICE_SEED, CHECK_SEED = 10**6, 10**6 + 1  # the search takes its generations' numbers as seeds

Table = dict[int, Floats]  # for each number of Dogs, a row a Cat of (Random, Followers)


def field(point: Floats) -> Arena:
    """The arena that a point of the unit cube stands for."""
    exit_width = round(float(np.interp(point[0], (0, 1), EXIT_WIDTHS)))
    xs = np.interp(point[1::2], (0, 1), (DOG_HALF_SIDE, FIELD_SIDE - DOG_HALF_SIDE)).round()
    ys = np.interp(point[2::2], (0, 1), (DOG_HALF_SIDE, FIELD_SIDE // 2)).round()
    starts = sorted(
        zip(xs.tolist(), ys.tolist(), strict=True), key=lambda start: dist(start, (FIELD_SIDE / 2, 0))
    )
    return Arena(FIELD_SIDE, FIELD_SIDE, FIELD_SIDE / 2, exit_width, tuple(starts), STARTS)


def table(arena: Arena, rows: Iterable[int], seed: int, games: int) -> Table:
    measured = {}
    for dogs in rows:
        world = DeadEndWorld(WorldOptions(Stage("paper", ()), opponent_count=dogs), arena)
        measured[dogs] = np.array(
            [
                [_interest(world, brain, bot, seed, games) for brain in (RANDOM, FOLLOWERS)]
                for bot in BASELINES[dogs]
            ]
        )
    return measured


def _interest(world: DeadEndWorld, brain: int, bot: str, seed: int, games: int) -> float:
    rounds = play_rounds(world, Team(brain, np.zeros((world.opponent_count, 0))), world.bot(bot), seed, games)
    metric = world.metric(bot)
    return measure(rounds["lifetime"], round_entropies(rounds, metric), metric).value


def mean_error(measured: Table) -> float:
    return float(np.mean([abs(row - list(BASELINES[dogs].values())) for dogs, row in measured.items()]))


def loss(arena: Arena, seed: int, games: int) -> float:
    gaps = (max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in combinations(arena.dog_starts, 2))
    crowding = sum(max(1 - gap / LEAST_SPACING, 0) for gap in gaps)
    return mean_error(table(arena, FITTED_ROWS, seed, games)) + CROWDING_COST * crowding


def search(seed: int, generations: int) -> Arena:
    size = 1 + 2 * STARTS
    start = np.random.default_rng(seed).uniform(0.2, 0.8, size)
    strategy = CMA(start, 0.25, np.tile([0.0, 1.0], (size, 1)), seed=seed)
    for generation in range(generations):
        points = [strategy.ask() for _ in range(strategy.population_size)]
        strategy.tell([(point, loss(field(point), generation, FIT_GAMES)) for point in points])
    return field(strategy.mean)


def fit(searches: int, generations: int) -> None:
    for seed in range(searches):
        arena = search(seed, generations)
        found = f"exit {arena.exit_width}, starts {arena.dog_starts}"
        print(f"search {seed}: loss {loss(arena, CHOICE_SEED, CHOICE_GAMES):.3f}, {found}", flush=True)


def check() -> None:
    measured = table(read_arena(GAME.stage_path("paper")), BASELINES, CHECK_SEED, CHECK_GAMES)
    print("| Dogs | Cat | Random | paper | Followers | paper |\n|---|---|---|---|---|---|")
    for dogs, rows in measured.items():
        for ours, (bot, theirs) in zip(rows, BASELINES[dogs].items(), strict=True):
            cells = " | ".join(f"{value:.3f}" for pair in zip(ours, theirs, strict=True) for value in pair)
            print(f"| {dogs} | {bot.upper()} | {cells} |")
    pairs = np.concatenate(list(measured.values()))
    print(f"Followers beat Random in {(pairs[:, 1] > pairs[:, 0]).sum()} of {len(pairs)} pairs")
    held_out = [dogs for dogs in BASELINES if dogs not in FITTED_ROWS]
    for label, counts in (("all", list(BASELINES)), ("fitted", list(FITTED_ROWS)), ("held-out", held_out)):
        print(f"Mean error, {label} rows: {mean_error({dogs: measured[dogs] for dogs in counts}):.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--searches", type=int, default=8)
    parser.add_argument("--generations", type=int, default=50)
    given = parser.parse_args()
    if given.check:
        check()
    else:
        fit(given.searches, given.generations)
