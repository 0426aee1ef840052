"""Evolves the director's ladder of Pac-Man teams: `python -m asset_builders.pacman_ladder`.

Its players are the `person` bots and made-up settings of the player model. They are spread up the ladder in
order of skill. The rungs evolve to catch each one half the time at its height, with interest, fairness and
presence. No scripted bot or panel player is involved in that.
"""

from typing import NamedTuple

import numpy as np
import typer
from cmaes import SepCMA

from asset_builders.ladders import (
    EVOLVED,
    MAZE_ROLES,
    anticipating,
    catch_rate,
    genes_of,
    made_up,
    punishing_routine,
    team_at,
    write_ladder,
)
from preyground.interest import Floats, quick_value
from preyground.learning.rollouts import play_rounds
from preyground.worlds.contract.game import WorldOptions
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import Player
from preyground.worlds.engine.state import CAUGHT, Records, round_entropies
from preyground.worlds.hunters.ladder import between_rungs
from preyground.worlds.maze.hunters.move_choice import FEATURES
from preyground.worlds.pacman import GAME
from preyground.worlds.pacman.player_model import MODELLING
from preyground.worlds.player_model.definition import FIRST_SLIP, LAPSE

ROUNDS = 16  # for each candidate and player
POPULATION = 24
GENE_COST = 0.00001  # on its square: huge genes would leave the director's mutations no effect
BEND_COST = 0.0001  # on the square of a gene's second difference, so that the climb is steady

# A gentle team bunches up and comes from behind. A fierce one spreads out and closes from both sides.
BUNCHED = {"as leader": 7, "trail": 5, "take room": -11, "spread out": -11, "turn back": -6, "from behind": 5}
BUNCHED |= {"on new ground": -7, "pincer": -7, "defend food": -6, "meet head-on": -2, "explore": 3}
GENTLE = BUNCHED | {
    "chase": -3,
    "from afar": 5,
    "as leader": 5,
    "cut off": -3,
    "lunge": -3,
    "defend food": -3,
}
EVEN = BUNCHED | {"lunge": 3, "explore": 0, "meet head-on": -4, "from behind": 3, "cut off": -2}
FIERCE = {"chase": 7, "close in": 8, "spread out": 5, "explore": 9, "guard food": 5, "pincer": 9}
_OUTLINE = genes_of(EVOLVED, GENTLE, EVEN, FIERCE)
FIRST_RUNGS = np.array([between_rungs(_OUTLINE, height) for height in (0, 0.2, 0.5, 0.7, 1)])
FOLLOWING = genes_of(FEATURES, {"chase": 10}, {"chase": 10})
LEAST_ANTICIPATION = np.array([[-1, 1], [0, 2], [0, 4], [1, 8], [3, 14]])
# Tuned with `manual_tables.director five mirror` on seeds under 100. The fierce rungs go for their targets
# anyway, and with more they catch a player of habits far more often than they catch its model.
AGAINST_ROUTINE = np.array([20, 40, 6, 0, 0])
LEAST_PRESENCE = 0.75  # the share of steps with a ghost within six cells, over the same share for Followers
HEIGHTS = (0.08, 0.9)  # of the weakest and the strongest player

EAGER = {"pellet": 1.0, "way to pellets": 6.0, "stand": -30.0}
STEADY = EAGER | {"back": -7.0}
ROAMING = {"pellet": 2.0, "way to pellets": 0.5, "back": -6.0, "stand": -30.0}
CANNY = EAGER | {"junction lost": -3.0, "most territory when alert": 5.0}
BLINKERED = ROAMING | {"on a ghost": 0.0, "ghost within 1": -2.0, "ghost in sight within 5": -18.0}
TIMID = EAGER | {"furthest when alert": 10.0}


class Style(NamedTuple):
    stage: str
    delay: int
    margin: int  # the cells that it keeps clear
    slip: float
    habits: dict[str, float]
    lapse: float = 0.0

    def player(self) -> Player:
        wary = {f"ghost within {cells}": -24.0 for cells in range(1, self.margin)}
        player = made_up(MODELLING, self.delay, self.habits | wary)
        player.weights[FIRST_SLIP : LAPSE + 1] = self.slip / 2, self.slip / 2, 0, self.lapse
        return player


class Person(NamedTuple):
    stage: str
    bot: str

    def player(self) -> Player:
        return MODELLING.player(**MODELLING.bots[self.bot])


STYLES: tuple[Style | Person, ...] = (
    Person("normal", "person-weak"),
    Person("normal", "person"),
    Style("normal", 4, 3, 0.05, ROAMING),
    Style("normal", 1, 0, 0.04, BLINKERED),
    Style("normal", 1, 2, 0.03, EAGER),
    Style("normal", 3, 4, 0.06, STEADY),
    Style("normal", 3, 5, 0.03, ROAMING),
    Style("normal", 2, 4, 0.01, STEADY),
    Style("normal", 2, 3, 0.01, TIMID),
    Style("normal", 0, 4, 0.005, STEADY, lapse=0.015),
    Person("easy-a", "person-strong"),
    Style("easy-b", 1, 3, 0.02, EAGER, lapse=0.01),
    Style("hard", 3, 2, 0.05, ROAMING),
    Person("hard", "person"),
    Person("normal", "person-strong"),
    Style("hard", 0, 2, 0.01, EAGER),
    Style("normal", 0, 2, 0.005, CANNY),
)


def hunted_share(rounds: Records) -> float:
    escapes = rounds[rounds["outcome"] != CAUGHT]
    return float((escapes["hunted"].sum() + 0.5) / (len(escapes) + 1))


def near_share(rounds: Records) -> float:
    return float(rounds["near_steps"].sum() / rounds["lifetime"].sum())


def presence_of_followers(world: World, player: Player) -> float:
    """Only hunters count near steps, so these are hunters that do nothing but chase."""
    return near_share(play_rounds(world, team_at(FOLLOWING, 0 * MAZE_ROLES, 0), player, 0, 200))


def even_loss(world: World, rounds: Records, followers_share: float) -> float:
    """Of one player's rounds, at its own height."""
    metric = world.metric()
    early = np.mean((rounds["outcome"] == CAUGHT) & (rounds["lifetime"] < world.early_catch_steps()))
    return float(
        2 * max(early - 1 / ROUNDS, 0)
        + 3 * max(rounds["reversals"].sum() / rounds["visits"].sum() - 0.055, 0)
        - quick_value(rounds["lifetime"], round_entropies(rounds, metric), metric)
        + 1.2 * abs(catch_rate(rounds) - 0.5)
        - 0.2 * hunted_share(rounds)
        + 1.5 * max(LEAST_PRESENCE - near_share(rounds) / followers_share, 0)
    )


def shape_loss(rungs: Floats, gentlest: Records, fiercest: Records) -> float:
    return float(
        0.5 * max(catch_rate(gentlest) - 0.4, 0)
        + 0.3 * max(0.8 - catch_rate(fiercest), 0)
        + GENE_COST * np.square(rungs).sum()
        + BEND_COST * np.square(np.diff(rungs, 2, axis=0)).sum()
    )


def main(generations: int = 150) -> None:
    stages = {
        stage: GAME.open(WorldOptions(GAME.load_stage(stage))) for stage in {style.stage for style in STYLES}
    }
    worlds, players = [stages[style.stage] for style in STYLES], [style.player() for style in STYLES]
    presences = list(map(presence_of_followers, worlds, players))

    def play(rungs: Floats, height: float, player: int, seed: int, count: int = ROUNDS) -> Records:
        return play_rounds(worlds[player], team_at(rungs, MAZE_ROLES, height), players[player], seed, count)

    def risk(player: int) -> float:
        rounds = play(punishing_routine(FIRST_RUNGS), 0.15, player, 0, 400)
        return catch_rate(rounds) / float(rounds["lifetime"].mean())

    by_skill = sorted(range(len(STYLES)), key=risk, reverse=True)
    heights = dict(zip(by_skill, np.linspace(*HEIGHTS, len(STYLES)).tolist(), strict=True))

    def loss(point: Floats, seed: int) -> float:
        rungs = punishing_routine(anticipating(point.reshape(FIRST_RUNGS.shape), LEAST_ANTICIPATION))
        gentlest = [play(rungs, 0, player, seed) for player in by_skill[:4]]
        fiercest = [play(rungs, 1, player, seed) for player in by_skill[-2:]]
        even = [*zip(by_skill[:4], gentlest, strict=True)]  # so the lowest rung keeps its presence too
        even += [(player, play(rungs, height, player, seed)) for player, height in heights.items()]
        losses = [even_loss(worlds[player], rounds, presences[player]) for player, rounds in even]
        return float(np.mean(losses)) + shape_loss(rungs, np.concatenate(gentlest), np.concatenate(fiercest))

    strategy = SepCMA(
        anticipating(FIRST_RUNGS, LEAST_ANTICIPATION).ravel(), 1.2, seed=1, population_size=POPULATION
    )
    for seed in range(generations):
        strategy.tell([(point, loss(point, seed)) for point in [strategy.ask() for _ in range(POPULATION)]])
    rungs = anticipating(strategy.mean.reshape(FIRST_RUNGS.shape), LEAST_ANTICIPATION)
    rungs = punishing_routine(rungs, AGAINST_ROUTINE)
    print("A row a player: its height, its catch rate and presence there, then its catch rate on each rung.")
    for player, height in heights.items():
        climb = [catch_rate(play(rungs, h, player, 10**6, 200)) for h in np.linspace(0, 1, len(rungs))]
        own = play(rungs, height, player, 10**6, 200)
        print(np.round([height, catch_rate(own), near_share(own) / presences[player], *climb], 2))
    command = f"python -m asset_builders.pacman_ladder --generations {generations}"
    write_ladder(GAME.name, command, FEATURES, rungs, MAZE_ROLES)


if __name__ == "__main__":
    typer.run(main)
