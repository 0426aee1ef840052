"""Evolves the director's ladder of Ms. Pac-Man teams: `python -m benchmarks.mspacman_ladder`.

A timid, a shadowing and a fierce team are evolved against made-up models of players, and the other rungs
lie between them. The panel of test players has no part in it.
"""

import json

import numpy as np
import typer
from cmaes import CMA

from preyground.files import write_text
from preyground.interest import Floats
from preyground.learning.director.model import usual_player
from preyground.learning.simulate import play_rounds
from preyground.worlds.contract import CAUGHT, HUNTERS, MODELLED, Player, Records, Team, World
from preyground.worlds.game import WorldOptions
from preyground.worlds.modelled import DELAY, FIRST_HABIT
from preyground.worlds.mspacman import ARCADE, GAME
from preyground.worlds.mspacman.directed import DIRECTING, HABITS, LADDER_PATH, ROLES

RUNGS = 7
ROUNDS = 12  # for each candidate and player
POPULATION = 16
GENE_COST = 0.0004  # on its square: huge genes would leave the director's mutations no effect

EAGER = {"way to pellets": 4.0, "pellet": 1.0, "back": -2.0, "straight on": 1.0}
WARY = EAGER | {"ghost within 2": -5.0, "ghost within 3": -3.0}
CAREFUL = WARY | {"ghost within 4": -2.0, "junction lost": -4.0, "room": 2.0, "way to a blue ghost": 5.0}
# For each made-up player, weakest first: its delay, and its habits where they are not the usual.
STYLES = ((3, EAGER), (2, WARY), (0, WARY), (1, CAREFUL), (0, CAREFUL))
# Timid, shadowing, fierce: the styles that each meets, and what an escape with no close calls costs it.
ANCHORS = ((slice(3), 1.0), (slice(3), 3.0), (slice(2, None), None))


def made_up(delay: int, habits: dict[str, float]) -> Player:
    weights = usual_player(DIRECTING).weights
    weights[DELAY], weights[FIRST_HABIT:] = delay, [habits.get(habit.name, habit.usual) for habit in HABITS]
    return Player(MODELLED, weights)


def play(world: World, genes: Floats, player: Player, seed: int, rounds: int) -> Records:
    return play_rounds(world, Team(HUNTERS, genes + ROLES), player, seed, rounds)


def catch_rate(rounds: Records) -> float:
    return float(np.mean(rounds["outcome"] == CAUGHT))


def loss(world: World, genes: Floats, players: list[Player], seed: int, cost: float | None) -> float:
    """The log of the catches a step, up or down. A gentle team must still make its presence felt."""
    rounds = np.concatenate([play(world, genes, player, seed, ROUNDS) for player in players])
    caught = rounds["outcome"] == CAUGHT
    hazard = float(np.log((caught.sum() + 2) / rounds["lifetime"].sum()))
    unhunted = float(np.mean(~caught & ~rounds["hunted"]))
    return GENE_COST * float(genes @ genes) + (-hazard if cost is None else hazard + cost * unhunted)


def evolve(world: World, players: list[Player], cost: float | None, generations: int) -> Floats:
    search = CMA(np.zeros(len(DIRECTING.senses)), 2.0, seed=1, population_size=POPULATION)
    for seed in range(generations):
        points = [search.ask() for _ in range(POPULATION)]
        search.tell([(genes, loss(world, genes, players, seed, cost)) for genes in points])
    return np.array(search.mean)


def between(anchors: list[Floats]) -> Floats:
    heights = np.linspace(0, len(anchors) - 1, RUNGS)
    return np.array(
        [np.interp(heights, range(len(anchors)), gene) for gene in np.transpose(anchors)]
    ).T.round(2)


def main(generations: int = 40) -> None:
    world, players = GAME.open(WorldOptions(ARCADE)), [made_up(*style) for style in STYLES]
    anchors = [evolve(world, players[styles], cost, generations).round(2) for styles, cost in ANCHORS]
    rungs = between(anchors)
    print("A row a rung: the catch rate of each made-up player, then the share of escapes that were hunted.")
    for genes in rungs:
        played = [play(world, genes, player, 10**6, 200) for player in players]
        escapes = np.concatenate([rounds[rounds["outcome"] != CAUGHT] for rounds in played])
        print(np.round([*map(catch_rate, played), escapes["hunted"].sum() / max(len(escapes), 1)], 2))
    command = f"python -m benchmarks.mspacman_ladder --generations {generations}"
    named = [dict(zip(DIRECTING.senses, genes, strict=True)) for genes in rungs.tolist()]
    text = json.dumps({"format": 1, "command": command, "rungs": named})
    write_text(LADDER_PATH, text.replace('{"chase"', '\n {"chase"') + "\n")


if __name__ == "__main__":
    typer.run(main)
