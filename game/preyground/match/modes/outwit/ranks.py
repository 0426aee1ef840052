"""The ranks that a score earns in Outwit. It loads no kernels."""

from bisect import bisect_right
from typing import Final

from preyground.learning.director import RANKS
from preyground.match.modes.result import Rank

# The points of each rank after the first, as shares of the top rank's.
_STEPS: Final = (0.005, 0.02, 0.05, 0.1, 0.2, 0.4, 0.65, 1.0)
TOP_RANK_POINTS: Final = {"pacman": 300_000, "mspacman": 400_000, "deadend": 60_000}


def ladder(game: str) -> list[tuple[str, int]]:
    """Each rank's name and the points that earn it, lowest first."""
    return [
        (name, round(share * TOP_RANK_POINTS[game])) for name, share in zip(RANKS, (0, *_STEPS), strict=True)
    ]


def rank_for(game: str, points: int) -> Rank:
    rungs = ladder(game)
    number = bisect_right(rungs, points, key=lambda rung: rung[1]) - 1
    name, least = rungs[number]
    if number == len(rungs) - 1:
        return Rank(number, name, 1.0)
    next_name, next_points = rungs[number + 1]
    return Rank(number, name, (points - least) / (next_points - least), next_name, next_points)
