"""Trains a player by an evolution strategy, a generation at a time."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final, NamedTuple

import numpy as np

from preyground.interest import Floats, run_to_end
from preyground.learning.evolution import Cma, OnePlusOne, RandomSearch, Strategy
from preyground.learning.recipe import CMA, ESNET, Recipe
from preyground.learning.seeds import derive_seed
from preyground.worlds.contract.trainable import AgentWorld
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import BRAINS, Player, Team
from preyground.worlds.engine.state import UNLIMITED, new_rounds

RETEST_GAMES: Final = 100
RECENT_CANDIDATES: Final = 20
SCORE_DECIMALS: Final = 2  # keeps a checkpoint small


class Trial(NamedTuple):
    """The games that score one candidate. It holds their seeds, so any process may play them."""

    player: Player
    seed: int
    games: int
    max_rounds: int = 0  # after which a game is cut short; 0 plays it whole
    first_game: int = 0


Referee = Callable[[Sequence[Trial]], Iterable[Floats]]  # gives each trial's scores


@dataclass(frozen=True)
class Result:
    """The result of one training run."""

    weights: Floats
    best_score: float  # the highest that any candidate made in training
    curve: Floats  # the best score so far, after each generation
    retest: Floats  # the agent's scores in fresh games

    @property
    def retest_mean(self) -> float:
        return float(self.retest.mean())


def play_in_slices(world: World, trial: Trial, slice_steps: int) -> Generator[None, None, Floats]:
    """Each game's score against the game's default team."""
    team = Team(BRAINS.index(world.game.default_team), np.zeros((world.opponent_count, 0)))
    room, scores = new_rounds(1), np.zeros(trial.games)
    for game in range(trial.games):
        state, rounds, is_over = world.new_state(trial.seed, trial.first_game + game), 0, False
        while not is_over:
            yield
            if world.advance(state, team, trial.player, room, slice_steps).rounds:
                rounds += 1
                scores[game] += room["score"][0]
                is_over = room["game_over"][0] or rounds == trial.max_rounds
    return scores


def play_trial(world: World, trial: Trial) -> Floats:
    return run_to_end(play_in_slices(world, trial, UNLIMITED))


class Training:
    """All the runs of a recipe, side by side. `history` is all that a checkpoint needs to keep."""

    def __init__(self, world: AgentWorld, recipe: Recipe) -> None:
        self.recipe = recipe
        is_cma = recipe.algorithm == CMA
        self.network_name = world.strongest_network if is_cma else world.paper_networks[recipe.distances]
        self.network = world.networks[self.network_name]
        self.strategies = [self._strategy(derive_seed(recipe.seed, "genes", n)) for n in range(recipe.runs)]
        self.history: list[Floats] = []  # each generation's mean scores, [run, candidate]
        self._genomes = [strategy.ask() for strategy in self.strategies]

    @property
    def is_done(self) -> bool:
        return len(self.history) >= self.recipe.generations

    @property
    def best(self) -> Floats:
        """The weights of the run that scored best in training. The re-test plays no part in that."""
        return max(self.strategies, key=lambda strategy: strategy.best_score).best

    def trials(self) -> list[Trial]:
        """This generation's trials. Its candidates share seeds, which are never used again."""
        recipe, generation = self.recipe, len(self.history)
        return [
            Trial(
                self.network.player(genome),
                derive_seed(recipe.seed, "training", run, generation),
                recipe.games,
                recipe.max_rounds,
            )
            for run, genomes in enumerate(self._genomes)
            for genome in genomes
        ]

    def record(self, means: Iterable[float]) -> None:
        """Closes the generation with the mean score of each of its trials."""
        scores = np.fromiter(means, np.float64).round(SCORE_DECIMALS).reshape(self.recipe.runs, -1)
        for strategy, genomes, told in zip(self.strategies, self._genomes, scores, strict=True):
            strategy.tell(genomes, told)
        self.history.append(scores)
        self._genomes = [strategy.ask() for strategy in self.strategies]

    def judge(self, referee: Referee) -> list[float]:
        """Scores this generation's candidates, without recording the scores."""
        return [float(scores.mean()) for scores in referee(self.trials())]

    def curves(self) -> Floats:
        """The best score so far, [run, generation]."""
        curves: Floats = np.maximum.accumulate(np.max(self.history, axis=2)).T
        return curves

    def recent_mean(self) -> float:
        """The mean score of the last generation, or of enough to make RECENT_CANDIDATES."""
        return float(np.mean(self.history[-max(RECENT_CANDIDATES // self.recipe.population, 1) :]))

    def retests(self) -> list[Trial]:
        """The same fresh games for each run's agent."""
        seed = derive_seed(self.recipe.seed, "retest")
        return [Trial(self.network.player(strategy.best), seed, RETEST_GAMES) for strategy in self.strategies]

    def results(self, referee: Referee) -> list[Result]:
        retests = referee(self.retests())
        return [
            Result(strategy.best, strategy.best_score, curve, retest)
            for strategy, curve, retest in zip(self.strategies, self.curves(), retests, strict=True)
        ]

    def _strategy(self, seed: int) -> Strategy:
        recipe, genes = self.recipe, self.network.genes
        if recipe.algorithm == CMA:
            return Cma(genes, seed, recipe.population)
        if recipe.algorithm == ESNET:
            return OnePlusOne(genes, seed, recipe.mutation_probability)
        return RandomSearch(genes, seed)


def train_agents(world: AgentWorld, recipe: Recipe) -> list[Result]:
    """Every run of a recipe, in this process."""
    training, referee = Training(world, recipe), partial(map, partial(play_trial, world))
    while not training.is_done:
        training.record(training.judge(referee))
    return training.results(referee)
