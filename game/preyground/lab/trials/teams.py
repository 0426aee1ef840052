"""Jobs that make or measure one team."""

from dataclasses import dataclass
from itertools import islice
from typing import Final

import numpy as np

from preyground.lab.trials.assessment import Figures, Weights, assess
from preyground.learning.offline import classify, evolve
from preyground.learning.seeds import derive_seed
from preyground.match.build import first_team, world_of
from preyground.match.controllers import find_prey
from preyground.match.setup import Setup
from preyground.worlds.engine.seats import NETWORK, Team

GENERATIONS_BETWEEN_LOOKS: Final = 5


@dataclass(frozen=True)
class Measurement:
    """The setup's team, frozen."""

    setup: Setup
    games: int

    def run(self) -> Figures:
        world = world_of(self.setup)
        team = first_team(world, self.setup)
        return assess(self.setup, team, self.games, "fresh")


@dataclass(frozen=True)
class RandomNetworks:
    """Teams cloned from untrained networks: a wide range of behaviours, most of them poor."""

    setup: Setup
    teams: int
    games: int

    def run(self) -> list[Figures]:
        world = world_of(self.setup)
        assert world.breeding
        rng = np.random.default_rng(derive_seed(self.setup.seed, "networks"))
        genomes = world.breeding.weight_limit * rng.uniform(-1, 1, (self.teams, 1, world.genes[NETWORK]))
        teams = [Team(NETWORK, genome).fitted(world.opponent_count) for genome in genomes]
        return [assess(self.setup, team, self.games, number) for number, team in enumerate(teams)]


@dataclass(frozen=True)
class Trained:
    generation: int
    networks: Weights
    fitness: float
    behaviour: str
    figures: Figures


@dataclass(frozen=True)
class OfflineTraining:
    """What `train` does. It gives the latest champion of each of the paper's classes, the last one first."""

    setup: Setup
    generations: int
    games: int

    def run(self) -> list[Trained]:
        world = world_of(self.setup)
        assert world.breeding
        prey = find_prey(world, self.setup)
        generations = evolve(world, world.breeding, prey.player, world.metric(prey.name), self.setup.seed)
        latest: dict[str, Trained] = {}
        for each in list(islice(generations, self.generations))[::-GENERATIONS_BETWEEN_LOOKS]:
            figures = assess(self.setup, each.best.fitted(world.opponent_count), self.games, "class")
            behaviour = classify(world.breeding, figures["spatial_diversity"])
            trained = Trained(each.number, each.best.weights.tolist(), each.best_fitness, behaviour, figures)
            latest.setdefault(behaviour, trained)
        return list(latest.values())
