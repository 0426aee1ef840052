"""A fitted model of one player, as a value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from preyground.interest import Floats
from preyground.worlds.engine.seats import MODELLED, Player
from preyground.worlds.player_model.definition import (
    DELAY,
    FIRST_FEATURE,
    LAPSE,
    Modelling,
    Prior,
)


@dataclass(frozen=True)
class Tally:
    """The evidence for one trait."""

    chances: float = 0.0  # the choices in which it could show
    observed: float = 0.0  # those in which it did
    expected: float = 0.0  # those in which it would have, for the average person


@dataclass(frozen=True)
class Fit:
    weights: Floats  # as `player_model.definition` lays them out, without the route table
    std: Floats  # the posterior standard deviation of each feature's weight
    prior: Prior  # that explained the moves best
    log_evidence: float = 0.0
    delay_lead: float = 0.0  # the log odds of its delay against the next best
    routes: Floats | None = None  # the route table
    tallies: Mapping[str, Tally] = field(default_factory=dict)  # by the trait's feature

    @cached_property
    def player(self) -> Player:
        return Player(MODELLED, self.weights if self.routes is None else np.append(self.weights, self.routes))

    @property
    def delay(self) -> int:
        return int(self.weights[DELAY])

    @property
    def lapse(self) -> float:
        return float(self.weights[LAPSE])

    @property
    def feature_weights(self) -> Floats:
        return self.weights[FIRST_FEATURE:]


def usual_player(modelling: Modelling) -> Fit:
    """What is assumed of someone never seen. In a maze it is the population model."""
    prior = modelling.priors[0]
    return Fit(prior.weights.copy(), prior.std, prior)
