"""Jobs that score players: ones that are evolved, and ones that are not."""

from dataclasses import dataclass

import numpy as np

from preyground.learning.agent_training import Trial, play_trial, train_agents
from preyground.learning.recipe import Recipe
from preyground.match.build import world_of
from preyground.match.controllers import find_prey
from preyground.match.setup import Setup
from preyground.worlds.contract.trainable import AgentWorld


@dataclass(frozen=True)
class Scores:
    curve: list[float]  # the best score so far, after each game
    fresh_mean: float  # of games that chose nothing

    @property
    def best(self) -> float:
        return self.curve[-1]


@dataclass(frozen=True)
class Evolution:
    """One run of `train`."""

    setup: Setup
    recipe: Recipe

    def run(self) -> Scores:
        world = world_of(self.setup)
        assert isinstance(world, AgentWorld)
        (result,) = train_agents(world, self.recipe)
        return Scores(result.curve.tolist(), result.retest_mean)


@dataclass(frozen=True)
class Replays:
    """A bot that learns nothing, given as many games."""

    setup: Setup
    games: int

    def run(self) -> Scores:
        world = world_of(self.setup)
        scores = play_trial(world, Trial(find_prey(world, self.setup).player, self.setup.seed, self.games))
        return Scores(np.maximum.accumulate(scores).tolist(), float(scores.mean()))
