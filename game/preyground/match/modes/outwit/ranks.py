"""The ranks that a score earns in Outwit. It loads no kernels."""

from bisect import bisect_right
from typing import Final

from preyground.learning.director import RANKS
from preyground.match.modes.result import Rank

# The points of each rank after the first, as shares of the top rank's, which is about the best bots' score.
# In Ms. Pac-Man, `person-weak` is a Scurrier, `person` a Dodger and `person-strong` an Escapist.
_STEPS: Final = (0.025, 0.06, 0.11, 0.2, 0.32, 0.475, 0.7, 1.0)
TOP_RANK_POINTS: Final = {"pacman": 100_000, "mspacman": 200_000, "deadend": 100_000}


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
