"""How often a false claim gets "holds", in simulated sweeps whose truth is known.

    python -m manual_tables.verdicts [SWEEPS]

Each kind of data is tried at every number of seeds and games below. The claims are the hardest false ones:
"above the true mean" and "below the true mean", and for a comparison the same of the true difference.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Final

import numpy as np

import preyground
from preyground.interest import Floats, Metric, measure, quick_value
from preyground.lab.claims import Verdict, above, below
from preyground.lab.stats import Estimate
from preyground.lab.sweeps.estimates import Observation, difference, estimate

SEEDS: Final = (2, 3, 5, 10, 20)
GAMES: Final = (1, 3, 10, 50, 200)
RUNS: Final = 4000  # of each kind and length. Sweeps draw from these, so their mean is the truth.
REAL_GAMES: Final = 5000

Rng = np.random.Generator
Shape = tuple[int, int]  # runs and games
Draw = Callable[[Rng, Shape], Floats]  # each game's value, [run, game]


@dataclass(frozen=True)
class Kind:
    measure: str
    draw: Draw
    has_independent_games: bool = True


def catches(rate: float, correlation: float = 0) -> Kind:
    """With a `correlation` between the games of a run, each run has a rate of its own."""

    def draw(rng: Rng, shape: Shape) -> Floats:
        weight = 1 / correlation - 1 if correlation else 0
        rates = rng.beta(rate * weight, (1 - rate) * weight, (shape[0], 1)) if correlation else rate
        return (rng.random(shape) < rates).astype(np.float64)

    return Kind("catch_rate", draw, has_independent_games=not correlation)


def scores(draw: Draw) -> Kind:
    return Kind("mean_score", draw)


@cache
def real_games(game: str, player: str, team: str) -> tuple[Floats, Metric]:
    """Rows of lifetime, entropy and score."""
    played = preyground.run(game, player=player, opponents=team, learner="off", games=REAL_GAMES)
    rows = np.array([[each["lifetime"], each["entropy"], each["score"]] for each in played.games])
    return rows, Metric(played.summary["t_max"], played.summary["t_min"])


def real_scores(*match: str) -> Kind:
    return scores(lambda rng, shape: rng.choice(real_games(*match)[0][:, 2], shape))


def real_interest(*match: str) -> Kind:
    def draw(rng: Rng, shape: Shape) -> Floats:
        rows, metric = real_games(*match)
        return np.array([[quick_value(run[:, 0], run[:, 1], metric)] for run in rng.choice(rows, shape)])

    return Kind("interest", draw)


MATCHES: Final = (("pacman", "adv", "lively"), ("pacman", "adv", "dull"), ("pacman", "random", "followers"))
KINDS: Final[dict[str, Kind]] = {
    **{f"Catch rate {rate}": catches(rate) for rate in (0.002, 0.05, 0.65, 0.99)},
    **{
        f"Catch rate {rate}, correlation {correlation} within a run": catches(rate, correlation)
        for rate, correlation in ((0.02, 0.1), (0.65, 0.05), (0.65, 0.3), (0.9, 0.3), (0.7, 0.99))
    },
    "Log-normal scores, sigma 1.5": scores(lambda rng, shape: rng.lognormal(0, 1.5, shape)),
    "Scores with a tenfold prize in 2% of games": scores(
        lambda rng, shape: rng.gamma(9, 1 / 9, shape) + 10 * (rng.random(shape) < 0.02)
    ),
    "Scores with an early death in 10% of games": scores(
        lambda rng, shape: 1 - 0.9 * (rng.random(shape) < 0.1)
    ),
    "Scores with a log-normal factor for each seed, sigma 0.5": scores(
        lambda rng, shape: rng.lognormal(0, 0.5, (shape[0], 1)) * rng.gamma(4, 1, shape)
    ),
    "Dead End's scores, rm against followers": real_scores("deadend", "rm", "followers"),
    "Dead End's scores, pfb against dull": real_scores("deadend", "pfb", "dull"),
    **{f"Interest, {match[1]} against {match[2]}": real_interest(*match) for match in MATCHES},
    "Interest that differs by seed": Kind("interest", lambda rng, shape: rng.beta(8, 3, (shape[0], 1))),
}


def false_holds(trials: Iterable[Estimate], truth: float) -> float:
    """The share of trials in which "above the truth" holds, or "below the truth", whichever is more."""
    verdicts = [[side(truth).judge(each) is Verdict.HOLDS for side in (above, below)] for each in trials]
    return float(np.mean(verdicts, axis=0).max())


def simulate(kind: Kind, games: int, seeds: Iterable[int], sweeps: int) -> Iterator[tuple[float, float]]:
    """For each number of seeds: the false holds of claims against a number, and against other runs."""
    rng = np.random.default_rng(games)
    runs = [
        {kind.measure: float(run.mean()), "games": games, "highest_score": float(run.max())}
        for run in kind.draw(rng, (RUNS, games))
    ]
    truth = float(np.mean([run[kind.measure] for run in runs]))

    def sweep(count: int) -> list[Observation]:
        drawn = enumerate(rng.integers(RUNS, size=count))
        return [Observation(seed, kind.measure, runs[n], kind.has_independent_games) for seed, n in drawn]

    for count in seeds:
        yield (
            false_holds((estimate(sweep(count)) for _ in range(sweeps)), truth),
            false_holds((difference(sweep(count), sweep(count)) for _ in range(sweeps)), 0),
        )


def simulate_one_run(match: tuple[str, ...], games: int, runs: int) -> float:
    """The false holds of the interval of interest that a single run has over its own games."""
    rng, (rows, metric) = np.random.default_rng(games), real_games(*match)
    truth = float(real_interest(*match).draw(rng, (RUNS, games)).mean())
    found = (measure(run[:, 0], run[:, 1], metric) for run in rng.choice(rows, (runs, games)))
    return false_holds((Estimate(each.value, each.low, each.high) for each in found), truth)


def main(sweeps: int = 2000) -> None:
    print(f"The worst of {len(SEEDS) * len(GAMES)} sizes, each of {sweeps:,} sweeps.\n")
    print("| Data | Against a number | Against other runs |\n|---|---|---|")
    for name, kind in KINDS.items():
        worst = np.max([rates for games in GAMES for rates in simulate(kind, games, SEEDS, sweeps)], axis=0)
        print(f"| {name} | {worst[0]:.1%} | {worst[1]:.1%} |", flush=True)
    alone = max(simulate_one_run(match, games, sweeps) for match, games in product(MATCHES, GAMES))
    print(f"| Interest of a single run, in those three matches | {alone:.1%} | |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
