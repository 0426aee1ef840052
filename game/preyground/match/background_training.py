"""Training in the background, in slices, with its progress measured on the way. A seed gives one result."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from math import ceil
from typing import Final, NamedTuple

import numpy as np

from preyground.interest import measure_in_slices
from preyground.learning.agent_training import Training, Trial, play_in_slices
from preyground.learning.learner import Slices, Snapshot
from preyground.learning.recipe import Recipe
from preyground.learning.rollouts import SlicedRollouts
from preyground.learning.seeds import derive_seed
from preyground.match.build import build_match
from preyground.match.controllers import Prey, find_prey
from preyground.match.options import changed
from preyground.match.setup import Setup
from preyground.worlds.contract.trainable import AgentWorld
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import Team
from preyground.worlds.engine.state import CAUGHT, pursuit_of, round_entropies

TEST_ROUNDS: Final = 300
TEST_GAMES: Final = 30  # for an agent
SLICE_STEPS: Final = 60


class Reading(NamedTuple):
    """How things stood after this many games, in test games that nobody learns from."""

    games: int
    player: str
    catch_rate: float = 0.0
    interest: float = 0.0
    mean_score: float = 0.0
    pursuit: float = 0.0


class BackgroundTraining:
    """`games` is how many have been played, of `length`. Draw on `work` until it runs out."""

    team: Team  # the newest
    prey: Prey  # who it is playing
    work: Slices

    def __init__(self, length: int, planned_readings: int) -> None:
        self.games, self.length, self.planned_readings = 0, length, planned_readings
        self.readings: list[Reading] = []

    @property
    def is_done(self) -> bool:
        return len(self.readings) == self.planned_readings


class TeamTraining(BackgroundTraining):
    """The opponents learn, as in `run`, against each of `players` in turn for `games` games."""

    def __init__(
        self,
        setup: Setup,
        world: World,
        players: Sequence[str],
        games: int,
        test_every: int,
        team: Team | None = None,
    ) -> None:
        super().__init__(games * len(players), (1 + ceil(games / test_every)) * len(players))
        self.match = build_match(changed(setup, player=players[0]), world, start=team and Snapshot(team))
        self.first_team = self.team = self.match.learner.team
        self.prey = self.match.prey
        self._rollouts = SlicedRollouts(world)
        preys = [find_prey(world, changed(setup, player=player)) for player in players]
        self.work = self._learn(preys, games, test_every)

    def _learn(self, preys: list[Prey], games: int, test_every: int) -> Slices:
        match = self.match
        for prey in preys:
            match.prey = prey
            self.readings.append((yield from self.test(match.learner.team, prey)))
            self.prey = prey
            for played in range(1, games + 1):
                yield from self._play_game()
                if played % test_every == 0 or played == games:
                    self.readings.append((yield from self.test(match.learner.team, prey)))
                self.games, self.team = match.games, match.learner.team

    def _play_game(self) -> Slices:
        match, goal = self.match, self.match.games + 1
        while match.games < goal:
            yield
            match.play_some(goal, SLICE_STEPS)
            yield from match.learner.due or ()

    def test(self, team: Team, prey: Prey) -> Generator[None, None, Reading]:
        """Every test plays the same seeds, so a figure moves only when the team or the player does."""
        match, metric, seed = self.match, self.match.metric, derive_seed(self.match.seed, "test")
        rounds = yield from self._rollouts.play_rounds(team, prey.player, seed, TEST_ROUNDS)
        interest = yield from measure_in_slices(rounds["lifetime"], round_entropies(rounds, metric), metric)
        catch_rate = float(np.mean(rounds["outcome"] == CAUGHT))
        return Reading(match.games, prey.name, catch_rate, interest.value, pursuit=pursuit_of(rounds))


class AgentTraining(BackgroundTraining):
    """The player evolves, as in `train`. Its score in training is a lucky one, so it is tested afresh."""

    def __init__(self, world: AgentWorld, team: Team, recipe: Recipe, test_every: int) -> None:
        games = recipe.generations * recipe.population * recipe.games
        super().__init__(games, 1 + ceil(recipe.generations / test_every))
        self.team, self._world, self._training = team, world, Training(world, recipe)
        self.prey = Prey(self._training.network_name, self._training.trials()[0].player)
        self.work = self._evolve(test_every)

    def _evolve(self, test_every: int) -> Slices:
        training = self._training
        yield from self._test()
        while not training.is_done:
            means = []
            for trial in training.trials():
                means.append(float((yield from play_in_slices(self._world, trial, SLICE_STEPS)).mean()))
                self.games += trial.games
            training.record(means)
            if len(training.history) % test_every == 0 or training.is_done:
                self.prey = replace(self.prey, player=training.network.player(training.best))
                yield from self._test()

    def _test(self) -> Slices:
        trial = Trial(self.prey.player, derive_seed(self._training.recipe.seed, "test"), TEST_GAMES)
        scores = yield from play_in_slices(self._world, trial, SLICE_STEPS)
        self.readings.append(Reading(self.games, self.prey.name, mean_score=float(scores.mean())))
