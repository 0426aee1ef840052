"""Evolves the director's ladder of Pac-Man teams: `python -m benchmarks.pacman_ladder`.

Each made-up player meets the ladder at the height that catches it half the time, and the rungs evolve for
interest, fairness and close calls there. No built-in bot or panel player is involved.
"""

import numpy as np
import typer
from cmaes import SepCMA

from benchmarks.ladders import MAZE_ROLES, catch_rate, genes_of, made_up, team_at, write_ladder
from preyground.interest import Floats, quick_value
from preyground.learning.simulate import play_rounds
from preyground.worlds.contract import CAUGHT, Player, Records, World, round_entropies
from preyground.worlds.game import WorldOptions
from preyground.worlds.maze.hunting import SENSES
from preyground.worlds.modelled import FIRST_SLIP, LAPSE
from preyground.worlds.pacman import GAME
from preyground.worlds.pacman.directed import DIRECTING

ROUNDS = 16  # for each candidate and player
POPULATION = 24
GENE_COST = 0.00002  # on its square: huge genes would leave the director's mutations no effect
BEND_COST = 0.0002  # on the square of a gene's second difference, so that the climb is steady

ALL_RUNGS = {"spread out": 3, "explore": 4, "guard food": 1, "from behind": -3, "as leader": 4}
SHADOWING = {"chase": -3, "from afar": 3, "close in": -2, "meet head-on": -4, "cut off": -3, "take room": -2}
CLOSING = {"chase": 2, "from afar": -2, "close in": 2, "cut off": 2, "trail": 1, "take room": 3, "explore": 1}
FIRST_RUNGS = np.linspace(
    genes_of(SENSES, ALL_RUNGS | SHADOWING)[0], genes_of(SENSES, ALL_RUNGS | CLOSING)[0], 5
)

EAGER = {"pellet": 1.0, "way to pellets": 5.0, "stand": -14.0}
STEADY = EAGER | {"back": -7.0}
ROAMING = {"pellet": 2.0, "way to pellets": 0.5, "back": -6.0, "stand": -14.0}
CANNY = EAGER | {"junction lost": -3.0, "most territory when alert": 5.0}
# For each made-up player: its delay, the cells that it keeps clear, its chance of a slip, and its habits.
STYLES = (
    (4, 3, 0.05, ROAMING),
    (1, 2, 0.03, EAGER),
    (3, 4, 0.03, STEADY),
    (4, 5, 0.03, STEADY),
    (2, 3, 0.02, ROAMING),
    (2, 4, 0.02, EAGER),
    (2, 5, 0.02, ROAMING),
    (1, 4, 0.04, STEADY),
    (3, 6, 0.01, EAGER),
    (0, 3, 0.03, STEADY),
    (0, 2, 0.01, EAGER),
    (0, 2, 0.005, CANNY),
)
WEAKEST, STRONGEST = (0, 1), (-2, -1)


def player_of(delay: int, margin: int, slip: float, habits: dict[str, float]) -> Player:
    wary = {f"ghost within {cells}": -12.0 for cells in range(1, margin)}
    player = made_up(DIRECTING, delay, habits | wary)
    player.weights[FIRST_SLIP:LAPSE] = slip / 2, slip / 2, 0
    return player


def hunted_share(rounds: Records) -> float:
    escapes = rounds[rounds["outcome"] != CAUGHT]
    return float((escapes["hunted"].sum() + 0.5) / (len(escapes) + 1))


def loss(world: World, rungs: Floats, even: list[Records], gentlest: Records, fiercest: Records) -> float:
    rounds, metric = np.stack(even, axis=1).ravel(), world.metric()
    early = np.mean((rounds["outcome"] == CAUGHT) & (rounds["lifetime"] < world.early_catch_steps()))
    return float(
        1.5 * max(early - 0.06, 0)
        + 3 * max(rounds["reversals"].sum() / rounds["visits"].sum() - 0.05, 0)
        - quick_value(rounds["lifetime"], round_entropies(rounds, metric), metric)
        + np.mean([0.5 * abs(catch_rate(own) - 0.5) - 0.8 * hunted_share(own) for own in even])
        + 0.4 * max(catch_rate(gentlest) - 0.2, 0)
        + 0.4 * max(0.9 - catch_rate(fiercest), 0)
        + GENE_COST * np.square(rungs).sum()
        + BEND_COST * np.square(np.diff(rungs, 2, axis=0)).sum()
    )


def main(generations: int = 250) -> None:
    world, players = GAME.open(WorldOptions("normal")), [player_of(*style) for style in STYLES]
    heights = np.full(len(players), 0.5)

    def play(rungs: Floats, height: float, player: int, seed: int, count: int = ROUNDS) -> Records:
        return play_rounds(world, team_at(rungs, MAZE_ROLES, height), players[player], seed, count)

    strategy = SepCMA(FIRST_RUNGS.ravel(), 1.0, seed=1, population_size=POPULATION)
    for seed in range(generations):
        losses, rates = [], []
        for point in [strategy.ask() for _ in range(POPULATION)]:
            rungs = point.reshape(FIRST_RUNGS.shape)
            even = [play(rungs, height, player, seed) for player, height in enumerate(heights)]
            gentlest = np.concatenate([play(rungs, 0, player, seed) for player in WEAKEST])
            fiercest = np.concatenate([play(rungs, 1, player, seed) for player in STRONGEST])
            losses.append((point, loss(world, rungs, even, gentlest, fiercest)))
            rates.append([catch_rate(own) for own in even])
        strategy.tell(losses)
        heights = np.clip(heights - 0.15 * (np.mean(rates, axis=0) - 0.5), 0, 1)
    rungs = strategy.mean.reshape(FIRST_RUNGS.shape)
    print("A row a player: its height, its hunted share there, then its catch rate on each rung.")
    for player, height in enumerate(heights):
        climb = [catch_rate(play(rungs, h, player, 10**6, 200)) for h in np.linspace(0, 1, len(rungs))]
        print(np.round([height, hunted_share(play(rungs, height, player, 10**6, 200)), *climb], 2))
    command = f"python -m benchmarks.pacman_ladder --generations {generations}"
    write_ladder(GAME.name, command, SENSES, rungs, MAZE_ROLES)


if __name__ == "__main__":
    typer.run(main)
