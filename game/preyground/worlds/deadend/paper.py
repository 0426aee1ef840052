"""The figures that the paper gives for Dead End, and its settings for training."""

from typing import Final

import numpy as np

from preyground.interest import EntropyBase, Metric, Span
from preyground.worlds.contract.breeding import Breeding, OllSettings
from preyground.worlds.engine.state import CAUGHT, WON, Records

FIELD_SIDE: Final = 215  # pixels
DOG_SPEED: Final = 20.0  # pixels a step, at most
CAT_SPEED: Final = DOG_SPEED * 4 / 3
ROUND_STEPS: Final = 50
EA_T_MAX: Final = 10

METRIC: Final = Metric(
    t_max=ROUND_STEPS, t_min=3, weights=(1, 2, 1), span=Span.OBSERVED, entropy_base=EntropyBase.VISITS
)

# Table II: the interest of (Random, Followers) for each number of Dogs and player, on the stage `paper`.
BASELINES: Final = {
    5: {"rm": (0.491, 0.607), "ea": (0.498, 0.778), "pfb": (0.425, 0.783)},
    4: {"rm": (0.614, 0.684), "ea": (0.436, 0.791), "pfb": (0.156, 0.768)},
    3: {"rm": (0.561, 0.624), "ea": (0.312, 0.797), "pfb": (0.236, 0.772)},
}
FITTED_ROWS: Final = (5, 4)  # the rows that the stage `paper` was fitted to


def _catches_less_escapes(rounds: Records, metric: Metric) -> float:
    return float(np.mean(rounds["outcome"] == CAUGHT) - np.mean(rounds["outcome"] == WON))


BREEDING: Final = Breeding(
    weight_limit=5.0,
    oll=OllSettings(gaussian_mutation=False, pre_evaluation=False, periods_span_rounds=True),
    fitness=_catches_less_escapes,
    classes={"aggressive": 0.7, "defensive": 0.0},
)
