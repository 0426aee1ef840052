"""Ms. Pac-Man's players on fresh games, and ESNet's evolution: `python -m manual_tables.mspacman`.

Times are processor time on one core. It prints the tables of docs/mspacman.md.
"""

from time import process_time

import numpy as np
import typer

from preyground.lab.run import play
from preyground.learning.agent_training import train_agents
from preyground.learning.recipe import ESNET, RANDOM_SEARCH, Recipe
from preyground.match.build import build_match, open_world
from preyground.match.options import parse_setup
from preyground.worlds.contract.trainable import AgentWorld
from preyground.worlds.engine.state import WON

GAME = "mspacman"
SEED = 2026  # no agent was trained or tuned on it
GAMES = {"random": 10_000, "randdir": 10_000, "randnet": 2000, "esnet": 1000, "champion": 200}
RUNS = 10


def players(world: AgentWorld, champion_games: int) -> None:
    print("| Player | Games | Mean score | Least | Most | Levels cleared |")
    for bot, games in (GAMES | {"champion": champion_games}).items():
        match = build_match(parse_setup(GAME, player=bot, seed=SEED), world)
        rounds = play(match, games).rounds
        scores = np.bincount(rounds["game"], rounds["score"])
        mean = f"{scores.mean():,.0f} ± {1.96 * scores.std(ddof=1) / games**0.5:,.0f}"
        levels = np.count_nonzero(rounds["outcome"] == WON) / games
        cells = (bot, f"{games:,}", mean, f"{scores.min():,.0f}", f"{scores.max():,.0f}", f"{levels:.1f}")
        print("|", " | ".join(cells), "|", flush=True)


def evolution(world: AgentWorld) -> None:
    print("\n| Algorithm | Distances | best_score | retest_mean | Seconds a run |")
    for algorithm, distances in ((ESNET, "path"), (ESNET, "straight"), (RANDOM_SEARCH, "path")):
        started = process_time()
        results = train_agents(world, Recipe(algorithm, seed=SEED, runs=RUNS, distances=distances))
        best, retest = np.mean([(result.best_score, result.retest_mean) for result in results], axis=0)
        seconds = (process_time() - started) / RUNS
        print(f"| {algorithm} | {distances} | {best:,.0f} | {retest:,.0f} | {seconds:.1f} |", flush=True)


def main(champion_games: int = GAMES["champion"]) -> None:
    world = open_world(parse_setup(GAME))
    assert isinstance(world, AgentWorld)
    players(world, champion_games)
    evolution(world)


if __name__ == "__main__":
    typer.run(main)
