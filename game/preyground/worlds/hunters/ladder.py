"""What a game tells the director: how its hunters range from gentle to fierce."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from preyground.files import ASSETS
from preyground.interest import Floats


@dataclass(frozen=True)
class Directing:
    features: Sequence[str]  # a hunter has a gene for each, and takes the move with the best weighted sum
    ladder: Floats  # [rung, member, gene], gentlest first; the untrained team stands on the middle rung

    @property
    def untrained(self) -> Floats:
        weights: Floats = self.ladder[len(self.ladder) // 2]
        return weights


def between_rungs(rungs: Floats, height: float) -> Floats:
    """The genes at a height on a ladder, from 0 to 1."""
    place = height * (len(rungs) - 1)
    lower = min(int(place), len(rungs) - 2)
    genes: Floats = rungs[lower] + (place - lower) * (rungs[lower + 1] - rungs[lower])
    return genes


def ladder_path(game: str) -> Path:
    return ASSETS / "ladders" / f"{game}.json"


def read_ladder(game: str, features: Sequence[str]) -> Floats:
    """A member's genes are its rung's plus its role's. A feature newer than the file has a gene of 0."""
    stored = json.loads(ladder_path(game).read_bytes())
    genes = np.array(stored["rungs"])[:, None] + np.array(stored["roles"])
    ladder = np.zeros((*genes.shape[:2], len(features)))
    ladder[..., [features.index(name) for name in stored["features"]]] = genes
    return ladder
