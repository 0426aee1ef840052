"""Off-line training: a genetic algorithm over single networks, each cloned into a team to be judged."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Final

import numpy as np

from preyground.interest import Metric
from preyground.learning.rollouts import play_rounds
from preyground.learning.seeds import derive_seed
from preyground.worlds.contract.breeding import Breeding
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import NETWORK, Player, Team

POPULATION: Final = 80
GAMES_A_GENOME: Final = 10
PARENTS: Final = POPULATION // 10
MUTATION_PROBABILITY: Final = 0.02


@dataclass(frozen=True)
class Generation:
    number: int  # from 1
    best: Team  # one member, to be cloned
    best_fitness: float
    mean_fitness: float


def evolve(
    world: World, breeding: Breeding, player: Player, metric: Metric, seed: int
) -> Iterator[Generation]:
    """Yields generations for ever. The caller takes as many as it wants."""
    rng = np.random.default_rng(derive_seed(seed, "genes"))
    limit, genes = breeding.weight_limit, world.genes[NETWORK]
    genomes = rng.uniform(-limit, limit, (POPULATION, genes))
    for number in count(1):
        # The same games for all, so luck ranks nobody; new ones each time, so none is learned by heart.
        games_seed = derive_seed(seed, "training", number)
        teams = (Team(NETWORK, genome[None]).fitted(world.opponent_count) for genome in genomes)
        fitness = np.array(
            [
                breeding.fitness(play_rounds(world, t, player, games_seed, GAMES_A_GENOME), metric)
                for t in teams
            ]
        )
        parents = genomes[np.argsort(-fitness, kind="stable")[:PARENTS]]
        yield Generation(number, Team(NETWORK, parents[:1]), float(fitness.max()), float(fitness.mean()))
        children = parents[np.arange(POPULATION - PARENTS) % PARENTS]
        redrawn = rng.random(children.shape) < MUTATION_PROBABILITY
        children[redrawn] = rng.uniform(-limit, limit, redrawn.sum())
        genomes = np.concatenate([parents, children])


def classify(breeding: Breeding, spatial_diversity: float) -> str:
    """The paper's name for a team's behaviour, from its mean H_n."""
    return next(name for name, least in breeding.classes.items() if spatial_diversity >= least)
