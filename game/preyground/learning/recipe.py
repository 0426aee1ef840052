"""How an agent is to be trained, as plain values. It loads no arrays, so help and menus can hold it."""

from dataclasses import dataclass
from typing import Final

from preyground.errors import UserError

ESNET, CMA, RANDOM_SEARCH = "esnet", "cma", "random"
ALGORITHMS: Final = {
    ESNET: "The paper's (1+1)-ES on its 5-20-1 network",
    CMA: "CMA-ES on a network with richer senses",
    RANDOM_SEARCH: "A control: the best of as many random networks",
}
DISTANCES: Final = ("path", "straight")
# The fields that each algorithm heeds, besides the generations, the seed and the runs.
SETTINGS: Final = {
    ESNET: ("mutation_probability", "distances"),
    CMA: ("population", "games", "max_rounds"),
    RANDOM_SEARCH: ("distances",),
}

MAX_EVALUATIONS: Final = 200_000  # over all runs: a checkpoint keeps each one's score
MAX_RUNS: Final = 1000
MAX_GAMES: Final = 1000
MAX_ROUNDS: Final = 1000
POPULATIONS: Final = range(4, 1001)


@dataclass(frozen=True)
class Recipe:
    algorithm: str = ESNET
    generations: int = 500  # outside CMA-ES, a generation is one evaluation
    seed: int = 0
    runs: int = 1
    mutation_probability: float = 0.9
    distances: str = "path"  # as the paper's network measures them
    population: int = 1
    games: int = 1  # that each candidate plays
    max_rounds: int = 0  # after which a training game is cut short; 0 plays it whole

    @property
    def candidates(self) -> int:
        """The number of candidates in one generation, over all the runs."""
        return self.runs * self.population

    def check(self) -> None:
        populations = POPULATIONS if self.algorithm == CMA else range(1, 2)
        rules = {
            f"--algorithm is one of {', '.join(ALGORITHMS)}.": self.algorithm in ALGORITHMS,
            f"--distances is {' or '.join(DISTANCES)}.": self.distances in DISTANCES,
            "--mutation-probability is a number from 0 to 1.": 0 <= self.mutation_probability <= 1,
            f"--runs is from 1 to {MAX_RUNS:,}.": 1 <= self.runs <= MAX_RUNS,
            f"--games is from 1 to {MAX_GAMES:,}.": 1 <= self.games <= MAX_GAMES,
            f"--max-rounds is from 0 to {MAX_ROUNDS:,}.": 0 <= self.max_rounds <= MAX_ROUNDS,
            f"--population is from {populations[0]} to {populations[-1]:,}.": self.population in populations,
            f"All runs together make from 1 to {MAX_EVALUATIONS:,} evaluations. Ask for fewer.": (
                1 <= self.generations * self.candidates <= MAX_EVALUATIONS
            ),
        }
        for rule, holds in rules.items():
            if not holds:
                raise UserError(rule)

    def options(self) -> list[str]:
        """The command-line options that give this recipe."""
        words = ["--algorithm", self.algorithm]
        words += ["--generations" if self.algorithm == CMA else "--evaluations", str(self.generations)]
        for field in (*SETTINGS[self.algorithm], "runs", "seed"):
            words += [option_name(field), str(getattr(self, field))]
        return words


def option_name(field: str) -> str:
    return f"--{field.replace('_', '-')}"


DEFAULT_RECIPES: Final = {
    ESNET: Recipe(ESNET),
    CMA: Recipe(CMA, generations=30, population=24, games=2),
    RANDOM_SEARCH: Recipe(RANDOM_SEARCH),
}
