"""The evolution strategies, with no game."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from preyground.learning.evolution import Cma, OnePlusOne, RandomSearch, polynomial_mutation


def test_polynomial_mutation_on_cases_worked_by_hand():
    genes, draws = np.array([0, 0, 0, 0.5, -1, 1, 0.9]), np.array([0.5, 0.25, 0.75, 0, 0.1, 0.9, 0.99])
    step = 2 * (1 - 0.5 ** (1 / 21))
    near_the_top = 0.9 + 2 * (1 - (0.02 + 0.98 * 0.95**21) ** (1 / 21))
    assert polynomial_mutation(genes, draws) == pytest.approx(
        [0, -step, step, -1, -1, 1, near_the_top], abs=1e-6
    )


def test_a_step_from_zero_has_a_standard_deviation_of_0_126():
    draws = np.linspace(0, 1, 200_000, endpoint=False)
    assert polynomial_mutation(np.zeros_like(draws), draws).std() == pytest.approx(0.126, abs=0.001)


@given(st.floats(-1, 1), st.floats(0, 1, exclude_max=True))
def test_a_mutated_gene_stays_in_bounds(gene, draw):
    assert -1 <= polynomial_mutation(np.array([gene]), np.array([draw]))[0] <= 1


@pytest.mark.parametrize("probability", [0, 0.1, 0.9, 1])
def test_each_gene_mutates_with_the_probability(probability):
    strategy = OnePlusOne(5000, 0, probability)
    strategy.tell(strategy.ask(), np.zeros(1))
    assert (strategy.ask()[0] != strategy.best).mean() == pytest.approx(probability, abs=0.02)


def test_only_a_better_child_replaces_its_parent():
    strategy, genomes = OnePlusOne(3, 0, 0.9), []
    for score, parent in ((10, 0), (5, 0), (10, 0), (11, 3)):
        genomes.append(strategy.ask())
        strategy.tell(genomes[-1], np.array([score]))
        assert np.array_equal(strategy.best, genomes[parent][0])


def test_evolution_climbs_a_hill_that_random_search_does_not():
    def miss(strategy, generations):
        for _ in range(generations):
            genomes = strategy.ask()
            strategy.tell(genomes, -np.square(genomes - 0.5).sum(axis=1))
        return np.square(strategy.best - 0.5).sum()

    assert miss(OnePlusOne(20, 0, 0.9), 500) < 0.5
    assert miss(Cma(20, 0, 10), 50) < 0.5
    assert miss(RandomSearch(20, 0), 500) > 2


def test_cma_gives_the_same_samples_despite_rounding_differences_between_processors():
    def second_generation(error):
        strategy = Cma(64, 0, 24)
        genomes = strategy.ask()
        strategy.tell(genomes * (1 + error), genomes.sum(axis=1))
        return strategy.ask()

    assert np.allclose(second_generation(0), second_generation(1e-15))
