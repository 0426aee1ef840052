"""The figures that the paper gives for Pac-Man, and its settings for training."""

from typing import Final

import numpy as np

from preyground.interest import Metric
from preyground.worlds.contract.breeding import Breeding, OllSettings
from preyground.worlds.engine.state import CAUGHT, Records

# t_max and t_min of the shipped stages.
LIMITS: Final = {"easy-a": (300, 35), "easy-b": (300, 35), "normal": (320, 35), "hard": (466, 63)}
COMPLEXITY: Final = {"easy-a": 0.16, "easy-b": 0.16, "normal": 0.22, "hard": 0.98}

# Table I: the interest of (Random, Followers) for each stage and player.
BASELINES: Final = {
    "easy-a": {"cb": (0.5862, 0.7846), "rb": (0.6054, 0.7756), "adv": (0.5201, 0.7759)},
    "easy-b": {"cb": (0.5831, 0.7072), "rb": (0.5607, 0.6958), "adv": (0.4604, 0.6822)},
    "normal": {"cb": (0.5468, 0.7848), "rb": (0.5865, 0.8016), "adv": (0.5231, 0.7727)},
    "hard": {"cb": (0.3907, 0.7727), "rb": (0.3906, 0.7548), "adv": (0.3884, 0.7627)},
}


def _quickness_of_catches(rounds: Records, metric: Metric) -> float:
    time_left = np.maximum(1 - rounds["lifetime"] / metric.t_max, 0)
    return float(np.mean((rounds["outcome"] == CAUGHT) * time_left**0.25))


BREEDING: Final = Breeding(
    weight_limit=5.0,
    oll=OllSettings(gaussian_mutation=True, pre_evaluation=True, periods_span_rounds=False),
    fitness=_quickness_of_catches,
    classes={"aggressive": 0.65, "blocking": 0.55, "hybrid": 0.0},
)
