"""How a game's neural opponents are evolved, on-line and off-line."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from preyground.interest import Metric
from preyground.worlds.engine.state import Records


@dataclass(frozen=True)
class OllSettings:
    gaussian_mutation: bool  # around the old weight; otherwise the weight is drawn afresh
    pre_evaluation: bool  # step 4
    periods_span_rounds: bool
    period_steps: int = 25
    mutation_probability: float = 0.02
    fitness_sign: int = 1  # -1 is equation 3 as printed, which rewards fleeing


@dataclass(frozen=True)
class Breeding:
    """How the paper's networks are trained and told apart in a game."""

    weight_limit: float
    oll: OllSettings
    fitness: Callable[[Records, Metric], float]  # of a cloned team, from its ROUND records
    classes: Mapping[str, float]  # the least mean H_n of each class of behaviour, highest first
