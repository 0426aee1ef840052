"""Human-like players of any skill: `person(skill=0.3, improves=0.02)`, and `people`. It loads no kernels.

Each is a setting of the player model, so it plays in compiled code. docs/player-model.md has the method.
"""

import json
from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from preyground.files import ASSETS
from preyground.interest import Floats
from preyground.learning.seeds import derive_seed
from preyground.match.person_names import PEOPLE
from preyground.plugins.arguments import split_arguments
from preyground.worlds.engine.seats import MODELLED, Player
from preyground.worlds.player_model.definition import FIRST_FEATURE, Modelling

USUAL_SKILL: Final = 0.5
SPREAD_FILE: Final = ASSETS / "players" / "people.json"
ASSUMED_STYLE_SPREAD: Final = 0.1  # of the prior's standard deviations, in a game with no traces of people
_SCALE: Final = ("person-weak", "person", "person-strong")  # the bots with a skill of 0, 0.5 and 1


@dataclass(frozen=True, eq=False)
class Person:
    modelling: Modelling
    skill: float = USUAL_SKILL
    improves: float = 0.0  # each round
    style: Floats | float = 0.0  # is added to the weights of the features

    def skill_after(self, rounds: int) -> float:
        return min(self.skill + rounds * self.improves, 1.0)

    def player(self, rounds: int = 0) -> Player:
        """As they play with that many rounds behind them."""
        weak, usual, strong = (self.modelling.player(**self.modelling.bots[bot]).weights for bot in _SCALE)
        lead = self.skill_after(rounds) / USUAL_SKILL - 1
        weights = usual + abs(lead) * ((strong if lead > 0 else weak) - usual)
        weights[FIRST_FEATURE:] += self.style
        return Player(MODELLED, weights)


def find_person(modelling: Modelling, spelt: str, seed: int) -> Person:
    name, arguments = split_arguments(spelt)
    return replace(
        draw_person(modelling, seed) if name == PEOPLE else Person(modelling), **arguments.values()
    )


def draw_person(modelling: Modelling, seed: int) -> Person:
    """A skill and a style, from normal distributions that `asset_builders.people` fitted to people."""
    spread, rng = json.loads(SPREAD_FILE.read_bytes()), np.random.default_rng(derive_seed(seed, PEOPLE))
    skill = float(np.clip(rng.normal(USUAL_SKILL, spread["skill_std"]), 0, 1))
    if modelling.norms:
        components = np.array([spread["style"][name] for name in modelling.features.names])
        style = components @ rng.normal(size=components.shape[1])
    else:
        style = rng.normal(0, ASSUMED_STYLE_SPREAD * modelling.priors[0].std)
    return Person(modelling, skill, style=style)
