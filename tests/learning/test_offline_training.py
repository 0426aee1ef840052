from itertools import islice

import numpy as np
import pytest

from preyground.interest import Metric
from preyground.learning.offline import classify, evolve
from preyground.learning.rollouts import play_rounds
from preyground.worlds.engine.state import CAUGHT, SURVIVED, WON, new_rounds
from preyground.worlds.pacman.paper import BREEDING


def trained(world, generations, seed=0):
    return list(islice(evolve(world, BREEDING, world.bot("adv"), world.metric(), seed), generations))


def test_fitness_counts_only_catches_and_prefers_quick_ones():
    rounds = new_rounds(4)
    rounds["outcome"], rounds["lifetime"] = [CAUGHT, CAUGHT, WON, SURVIVED], [150, 400, 10, 160]
    assert BREEDING.fitness(rounds, Metric(160, 0)) == pytest.approx(0.5 / 4)  # (1 / 16) ** 0.25, once


@pytest.mark.parametrize(
    ("entropy", "name"), [(0, "hybrid"), (0.549, "hybrid"), (0.55, "blocking"), (0.65, "aggressive")]
)
def test_classes_follow_the_papers_bands(entropy, name):
    assert classify(BREEDING, entropy) == name


def test_training_catches_more_on_fresh_games(normal):
    def catch_rate(generation):
        rounds = play_rounds(
            normal, generation.best.fitted(normal.opponent_count), normal.bot("adv"), 99, 300
        )
        return (rounds["outcome"] == CAUGHT).mean()

    first, *_, last = trained(normal, 20, seed=1)
    assert (first.number, last.number) == (1, 20)
    assert catch_rate(last) > catch_rate(first) + 0.1
    assert np.abs(last.best.weights).max() <= BREEDING.weight_limit


def test_a_seed_decides_the_team(normal):
    first, again, other = (trained(normal, 2, seed)[-1].best.weights for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
