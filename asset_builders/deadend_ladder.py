"""Evolves the ladder of Dead End's hunters, gentle to fierce, against made-up settings of the player model.

A member's genes are its rung's plus its role's. No built-in bot or panel player is involved.
"""

import numpy as np
import typer
from cmaes import CMA, SepCMA

from asset_builders.ladders import genes_of, made_up, team_at, write_ladder
from preyground.interest import Floats, quick_value
from preyground.learning.rollouts import play_rounds
from preyground.worlds.contract.game import WorldOptions
from preyground.worlds.contract.world import World
from preyground.worlds.deadend import GAME, hunter_move_choice
from preyground.worlds.deadend.player_features import FEATURES
from preyground.worlds.deadend.player_model import MODELLING
from preyground.worlds.engine.seats import MODELLED, Player, Team
from preyground.worlds.engine.state import CAUGHT, WON, round_entropies
from preyground.worlds.player_model.definition import FIRST_FEATURE

HEIGHTS = np.linspace(0, 1, 5)
WANTED_CATCH_RATES = np.array([0.0, 0.25, 0.5, 0.75, 1.0])  # over all the players
HEIGHT_COSTS = np.array([1.5, 0.7, 0.7, 0.7, 2.5])
ROUNDS = 12  # for each stage, height and player

ALL_RUNGS = {"from afar": 1, "spread out": 0.5, "explore": 0.3, "turn back": -1.5, "stand": -1}
FIRST_RUNGS = (
    {"get behind": 1.5, "flank": 1, "close in": -1},
    {"chase": 1, "flank": 0.7, "get behind": 0.3, "cut off": 0.3},
    {"chase": 0.7, "as nearest": 0.7, "close in": 0.7, "cut off": 1.5, "bar the way": 1, "flank": 0.3},
)
ANTICIPATION = ((0, 0), (1, 2), (1.5, 2.5))  # "to target" and "to likely target", on each rung
FIRST_ROLES = ({"chase": 0.5}, {"cut off": 0.5}, {"bar the way": 0.5}, {"flank": 0.5}, {"get behind": 0.5})
BLIND = {name: 0.0 for name in FEATURES.names if "dog" in name}
# For each made-up player: its delay, and its habits where they are not the usual.
STYLES: tuple[tuple[int, dict[str, float]], ...] = (
    (1, {}),
    (0, {**BLIND, "nearer the exit": 3, "straight for the exit": 3, "away from the nearest": 0}),
    (3, {"nearer the exit": 2, "straight on": 1.5}),
    (1, {"nearer the exit": 2, "outwards when low": 3, "up": 1.5, "dog within 60": -3}),
    (2, {"nearer the exit": 0, "exit when clear": 4, "away from the nearest": 3, "by a wall": -1}),
)


def rungs_and_roles(table: Floats) -> tuple[Floats, Floats]:
    """The weights on the hunters' targets are set, and not evolved, so that the roles stay true."""
    rungs, roles = np.split(table.copy(), [len(FIRST_RUNGS)])
    rungs[:, -2:], roles[:, -2:] = ANTICIPATION, 0
    return rungs, roles


def team_of(table: Floats, height: float) -> Team:
    """`table` is the rungs, then the roles."""
    return team_at(*rungs_and_roles(table), height)


def expert(worlds: list[World], table: Floats, seed: int, generations: int = 40) -> Player:
    """The habits that best get past the ladder's upper rungs."""
    usual = made_up(MODELLING, 0, {}).weights

    def player(habits: Floats) -> Player:
        return Player(MODELLED, np.concatenate([usual[:FIRST_FEATURE] / 2, habits]))

    def loss(habits: Floats, games_seed: int) -> float:
        teams = [(world, team_of(table, height)) for world in worlds for height in (0.6, 1)]
        ends = np.array([play_rounds(*each, player(habits), games_seed, 60)["outcome"] for each in teams])
        return float(np.mean(ends == CAUGHT) - 0.2 * np.mean(ends == WON))

    strategy = CMA(2 * usual[FIRST_FEATURE:], 1.5, seed=seed, population_size=24)
    for generation in range(generations):
        strategy.tell([(x, loss(x, generation)) for x in (strategy.ask() for _ in range(24))])
    return player(strategy.mean)


def measures(world: World, table: Floats, players: list[Player], seed: int, count: int) -> Floats:
    """A column a height of: catch rate, early catches, reversals, escapes unhunted, interest."""
    columns, metric = [], world.metric()
    for height in HEIGHTS:
        team = team_of(table, height)
        parts = [play_rounds(world, team, player, seed, count) for player in players]
        rounds = np.concatenate(parts)
        caught = rounds["outcome"] == CAUGHT
        columns.append(
            (
                caught.mean(),
                np.mean(caught & (rounds["lifetime"] < world.early_catch_steps())),
                rounds["reversals"].sum() / rounds["visits"].sum(),
                np.mean(~caught & ~rounds["hunted"]),
                quick_value(rounds["lifetime"], round_entropies(rounds, metric), metric),
            )
        )
    return np.array(columns).T


def ladder_loss(worlds: list[World], table: Floats, players: list[Player], seed: int) -> float:
    total = 0.002 * float(np.square(table).sum()) + 0.004 * float(np.square(table[len(FIRST_RUNGS) :]).sum())
    for world in worlds:
        catches, early, reversals, unhunted, interest = measures(world, table, players, seed, ROUNDS)
        total += HEIGHT_COSTS @ abs(catches - WANTED_CATCH_RATES)
        total += np.mean(
            2 * np.maximum(early - 0.05, 0) + 8 * np.maximum(reversals - 0.05, 0) + 1.5 * unhunted - interest
        )
    return float(total)


def main(bouts: int = 3, generations: int = 50) -> None:
    """In each bout a new expert learns to beat the ladder, and then the ladder evolves."""
    worlds = [
        GAME.open(WorldOptions(GAME.load_stage(stage), kind)) for kind, stage in GAME.default_stage.items()
    ]
    table = genes_of(hunter_move_choice.FEATURES, *(ALL_RUNGS | rung for rung in FIRST_RUNGS), *FIRST_ROLES)
    players = [made_up(MODELLING, *style) for style in STYLES]
    for bout in range(bouts):
        players.append(expert(worlds, table, bout))
        strategy = SepCMA(table.ravel(), 0.25, seed=bout, population_size=24)
        for seed in range(bout * generations, (bout + 1) * generations):
            points = [strategy.ask() for _ in range(strategy.population_size)]
            strategy.tell([(x, ladder_loss(worlds, x.reshape(table.shape), players, seed)) for x in points])
        table = strategy.mean.reshape(table.shape).round(2)
        for world in worlds:
            print(f"Bout {bout + 1}, {world.options.stage.name}. {measures.__doc__}")
            print(measures(world, table, players, 10**6, 200).round(2), flush=True)
    command = f"python -m asset_builders.deadend_ladder --bouts {bouts} --generations {generations}"
    write_ladder(GAME.name, command, hunter_move_choice.FEATURES, *rungs_and_roles(table))


if __name__ == "__main__":
    typer.run(main)
