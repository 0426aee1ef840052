"""Evolves the director's ladder of Ms. Pac-Man teams: `python -m asset_builders.mspacman_ladder`.

A timid, a shadowing and a fierce team are evolved as the three rungs, against the `person` bots and
made-up settings of the player model. The panel of test players has no part in it.
"""

import numpy as np
import typer
from cmaes import CMA

from asset_builders.ladders import (
    EVOLVED,
    MAZE_ROLES,
    anticipating,
    catch_rate,
    made_up,
    punishing_routine,
    write_ladder,
)
from preyground.interest import Floats
from preyground.learning.rollouts import play_rounds
from preyground.worlds.contract.game import WorldOptions
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import HUNTERS, Player, Team
from preyground.worlds.engine.state import CAUGHT, Records
from preyground.worlds.mspacman import ARCADE, GAME
from preyground.worlds.mspacman.player_model import MODELLING

ROUNDS = 12  # for each candidate and player
POPULATION = 16
GENE_COST = 0.0004  # on its square: huge genes would leave the director's mutations no effect
LEAST_NEAR_SHARE = 0.3  # of the steps, with a ghost within six cells

EAGER = {"way to pellets": 4.0, "pellet": 1.0, "back": -2.0, "straight on": 1.0, "ghost within 1": -8.0}
WARY = EAGER | {"ghost within 2": -5.0, "ghost within 3": -3.0}
CAREFUL = WARY | {"ghost within 4": -2.0, "junction lost": -4.0, "room": 2.0, "way to a blue ghost": 5.0}
# For each made-up player, weakest first: its delay, and its habits where they are not the usual.
STYLES = ((2, WARY), (0, WARY), (0, CAREFUL))
# Timid, shadowing, fierce: the styles that each meets, and what an escape with no close calls costs it.
RUNGS = ((slice(3), 1.0), (slice(1, 4), 3.0), (slice(3, None), None))
LEAST_ANTICIPATION = np.array([[0, 2], [2, 10], [2, 10]])


def play(world: World, genes: Floats, player: Player, seed: int, rounds: int) -> Records:
    return play_rounds(world, Team(HUNTERS, punishing_routine(genes) + MAZE_ROLES), player, seed, rounds)


def loss(world: World, genes: Floats, players: list[Player], seed: int, cost: float | None) -> float:
    """The log of the catches a step, up or down. A gentle team must still make its presence felt."""
    rounds = np.concatenate([play(world, genes, player, seed, ROUNDS) for player in players])
    caught = rounds["outcome"] == CAUGHT
    hazard = float(np.log((caught.sum() + 2) / rounds["lifetime"].sum()))
    unhunted = float(np.mean(~caught & ~rounds["hunted"]))
    absence = max(LEAST_NEAR_SHARE - rounds["near_steps"].sum() / rounds["lifetime"].sum(), 0)
    gentleness = -hazard if cost is None else hazard + cost * (unhunted + 4 * absence)
    return GENE_COST * float(genes @ genes) + float(gentleness)


def evolve(
    world: World, players: list[Player], cost: float | None, least: Floats, generations: int
) -> Floats:
    search = CMA(np.zeros(len(EVOLVED)), 2.0, seed=1, population_size=POPULATION)
    for seed in range(generations):
        points = [search.ask() for _ in range(POPULATION)]
        search.tell(
            [(genes, loss(world, anticipating(genes, least), players, seed, cost)) for genes in points]
        )
    return anticipating(np.array(search.mean), least)


def main(generations: int = 40) -> None:
    world = GAME.open(WorldOptions(GAME.load_stage(ARCADE)))
    weak, usual, strong = map(world.bot, ("person-weak", "person", "person-strong"))
    wary, quick, careful = (made_up(MODELLING, *style) for style in STYLES)
    players = [weak, wary, usual, quick, strong, careful]
    rungs = np.array(
        [
            evolve(world, players[styles], cost, least, generations)
            for (styles, cost), least in zip(RUNGS, LEAST_ANTICIPATION, strict=True)
        ]
    )
    print("A row a rung: the catch rate of each player, then the share of escapes that were hunted.")
    for genes in rungs:
        played = [play(world, genes, player, 10**6, 200) for player in players]
        escapes = np.concatenate([rounds[rounds["outcome"] != CAUGHT] for rounds in played])
        print(np.round([*map(catch_rate, played), escapes["hunted"].sum() / max(len(escapes), 1)], 2))
    command = f"python -m asset_builders.mspacman_ladder --generations {generations}"
    write_ladder(GAME.name, command, EVOLVED, rungs, MAZE_ROLES[:, : len(EVOLVED)])


if __name__ == "__main__":
    typer.run(main)
