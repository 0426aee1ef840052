"""Evolution strategies that propose genomes and are told their scores. They know nothing of games.

Each is a pure function of its seed and the scores told so far, so a run can be rebuilt from those alone.
"""

from abc import ABC, abstractmethod
from typing import Final

import numpy as np

from preyground.interest import Floats

GENE_LIMIT: Final = 1.0  # the paper's genes lie within plus or minus this
DISTRIBUTION_INDEX: Final = 20
CMA_FIRST_SIGMA: Final = 0.5


class Strategy(ABC):
    best: Floats  # the genome that it would hand in now
    best_score: float = -np.inf

    @abstractmethod
    def ask(self) -> Floats:
        """The next genomes to score, a row each."""

    @abstractmethod
    def tell(self, genomes: Floats, scores: Floats) -> None: ...


class RandomSearch(Strategy):
    """Keeps the best of independent random genomes: a control for how much the evolving matters."""

    def __init__(self, genes: int, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self.best = np.zeros(genes)

    def ask(self) -> Floats:
        return self._rng.uniform(-GENE_LIMIT, GENE_LIMIT, (1, len(self.best)))

    def tell(self, genomes: Floats, scores: Floats) -> None:
        if scores[0] > self.best_score:  # a tie keeps the parent
            self.best, self.best_score = genomes[0], float(scores[0])


class OnePlusOne(RandomSearch):
    """The paper's (1+1)-ES. The parent keeps the score of its one game, and is never played again."""

    def __init__(self, genes: int, seed: int, mutation_probability: float) -> None:
        super().__init__(genes, seed)
        self._probability = mutation_probability

    def ask(self) -> Floats:
        if self.best_score == -np.inf:
            return super().ask()
        mutates, draws = self._rng.random((2, 1, len(self.best)))
        return np.where(mutates < self._probability, polynomial_mutation(self.best, draws), self.best)


def polynomial_mutation(genes: Floats, draws: Floats) -> Floats:
    """Deb's bounded operator, given a uniform draw in [0, 1) for each gene."""
    power, span = DISTRIBUTION_INDEX + 1, 2 * GENE_LIMIT
    goes_down = draws <= 0.5
    room = np.where(goes_down, genes + GENE_LIMIT, GENE_LIMIT - genes) / span
    odds = 2 * np.where(goes_down, draws, 1 - draws)
    stride = 1 - (odds + (1 - odds) * (1 - room) ** power) ** (1 / power)
    mutated: Floats = genes + np.where(goes_down, -stride, stride) * span
    return mutated.clip(-GENE_LIMIT, GENE_LIMIT)


class Cma(Strategy):
    """CMA-ES from all-zero genes. It returns its mean, since the best of noisy samples was lucky."""

    def __init__(self, genes: int, seed: int, population: int) -> None:
        from cmaes import CMA

        self.best = np.zeros(genes)
        self._search = CMA(self.best.copy(), CMA_FIRST_SIGMA, population_size=population)
        self._rng = np.random.default_rng(seed)

    def ask(self) -> Floats:
        """Draws through the covariance's symmetric root, which is unique.

        cmaes draws along its eigenvectors. Where eigenvalues tie, as most do at first, the last bit decides
        those, and so each kind of processor would train another agent from the same seed.
        """
        search = self._search
        axes, lengths = search._eigen_decomposition()
        normals = self._rng.standard_normal((search.population_size, search.dim))
        genomes: Floats = search.mean + search._sigma * normals @ (axes * lengths) @ axes.T
        return genomes

    def tell(self, genomes: Floats, scores: Floats) -> None:
        self._search.tell([(genome, -float(score)) for genome, score in zip(genomes, scores, strict=True)])
        self.best, self.best_score = self._search.mean.copy(), max(self.best_score, float(scores.max()))
