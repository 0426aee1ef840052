"""What a game tells the director: how its hunters range from gentle to fierce, and what players do in it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from preyground.interest import Floats


class Habit(NamedTuple):
    """One thing about a move that may draw a player to it. Its weight is in log odds."""

    name: str
    usual: float  # the prior's mean
    spread: float  # and its standard deviation
    likes: str = ""  # said of a player whose weight is surely positive
    avoids: str = ""  # or surely negative
    topic: str = ""  # of the habits that share one, only the last that is sure is spoken of


@dataclass(frozen=True)
class Directing:
    senses: Sequence[str]  # a hunter has a gene for each, and takes the move with the best weighted sum
    ladder: Floats  # [rung, member, gene], gentlest first; the untrained team stands on the middle rung
    habits: Sequence[Habit]
    record_moves: Callable[..., int]  # the game's compiled `modelled.record_moves`

    @property
    def untrained(self) -> Floats:
        weights: Floats = self.ladder[len(self.ladder) // 2]
        return weights


def roles(senses: Sequence[str], *leanings: Mapping[str, float]) -> Floats:
    """What each member adds to the team's genes. The team as a whole leans no way."""
    genes = np.zeros((len(leanings), len(senses)))
    for member, leaning in enumerate(leanings):
        genes[member, [senses.index(sense) for sense in leaning]] = list(leaning.values())
    centred: Floats = genes - genes.mean(axis=0)
    return centred
