"""The paper's on-line learning (section XI), one generation for each evaluation period.

1. Each opponent's fitness is how far its own moves closed on the player in the period.
2. The fittest is cloned, with probability 1 - H_n.
3. The clone's weights mutate.
4. The period is replayed with the clone in the weakest's place, and the better of the two stays.
"""

from dataclasses import replace
from math import sqrt

import numpy as np

from preyground.interest import Floats, Metric, entropy_of_counts
from preyground.learning.learner import Learner, LearnerContext, Slices
from preyground.learning.oll import OllOptions
from preyground.learning.seeds import derive_seed
from preyground.worlds.contract.breeding import Breeding
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import COMMANDED, Player, Team
from preyground.worlds.engine.state import Progress, State, copy_state, new_rounds


class Oll(Learner):
    name = "oll"
    learns = True

    def __init__(self, world: World, team: Team, breeding: Breeding, metric: Metric, seed: int) -> None:
        super().__init__(team)
        self._world, self._metric = world, metric
        self._settings, self._weight_limit = breeding.oll, breeding.weight_limit
        self._rng = np.random.default_rng(seed)
        self._period_start: State | None = None
        self._period_steps = 0
        self._period_commands: list[int] = []

    @classmethod
    def create(cls, context: LearnerContext) -> "Oll":
        world, team, metric, seed, options, _ = context
        assert world.breeding
        assert isinstance(options, OllOptions)
        chosen = {name: getattr(options, name) for name in OllOptions.declared()}
        sign = -1 if chosen.pop("flip_fitness") else 1
        given = {name: value for name, value in chosen.items() if value is not None}
        breeding = replace(world.breeding, oll=replace(world.breeding.oll, fitness_sign=sign, **given))
        return cls(world, team, breeding, metric, derive_seed(seed, "learner"))

    @property
    def must_stay_on_stage(self) -> bool:
        """It replays a period on one stage. If each round had its own, a long period would never end."""
        return self._settings.periods_span_rounds and not self.generation

    def before_play(self, state: State) -> int:
        if self._period_start is None:
            self._world.open_period(state)
            self._period_start = copy_state(state)
        return self._settings.period_steps - self._period_steps

    def after_play(self, state: State, player: Player, progress: Progress) -> None:
        self._period_steps += progress.steps
        if player.bot == COMMANDED:
            self._period_commands += [int(player.commands[0])] * progress.ticks
        cut_short = progress.rounds > 0 and not self._settings.periods_span_rounds
        if self._period_start is not None and (
            self._period_steps >= self._settings.period_steps or cut_short
        ):
            if player.bot == COMMANDED:
                player = player._replace(commands=np.array(self._period_commands, np.int8))
            fitness = self._settings.fitness_sign * state.approach
            entropy = entropy_of_counts(self._world.period_visits(state), self._metric)
            self.due = self._breed(fitness, entropy, self._period_start, player, self._period_steps)
            self._close_period()

    def interrupt(self) -> None:
        self._close_period()
        self.due = None

    def _close_period(self) -> None:
        self._period_start, self._period_steps, self._period_commands = None, 0, []

    def _breed(self, fitness: Floats, entropy: float, start: State, player: Player, steps: int) -> Slices:
        self.generation += 1
        if self._rng.random() >= 1 - entropy:
            return
        ranking = np.lexsort((self._rng.random(len(fitness)), fitness))  # ties fall at random
        weakest, fittest = int(ranking[0]), int(ranking[-1])
        weights = self.team.weights.copy()
        weights[weakest] = self._mutated(weights[fittest], entropy)
        if np.array_equal(weights, self.team.weights):
            return  # an unmutated clone of its twin would replace nothing
        candidate = Team(self.team.brain, weights)
        if self._settings.pre_evaluation:
            yield
            room = steps if self._settings.periods_span_rounds else 1
            self._world.advance(start, candidate, player, new_rounds(room), steps)
            if self._settings.fitness_sign * start.approach[weakest] <= fitness[weakest]:
                return
        self.field(candidate, {weakest: fittest})

    def _mutated(self, genes: Floats, entropy: float) -> Floats:
        if self._settings.gaussian_mutation:
            mutants = self._rng.normal(genes, sqrt(1 - entropy))  # equation 6 gives the variance
        else:
            mutants = self._rng.uniform(-self._weight_limit, self._weight_limit, len(genes))
        return np.where(self._rng.random(len(genes)) < self._settings.mutation_probability, mutants, genes)
