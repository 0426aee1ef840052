"""A game's hunters from gentle to fierce, as one number that a learner can move: their height."""

from dataclasses import dataclass

import numpy as np

from preyground.interest import Floats
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import HUNTERS, Team
from preyground.worlds.hunters.ladder import Directing, between_rungs


@dataclass(frozen=True)
class Candidate:
    height: float  # on the ladder, from 0 to 1. Below 0 the gentlest rung slows down, where that is allowed.
    weights: Floats

    @property
    def team(self) -> Team:
        """The candidate as a team. Its speed is rounded to a whole percent, as the screen shows it."""
        return Team(HUNTERS, self.weights, speed=round(1 + min(self.height, 0.0), 2))


class Ladder:
    def __init__(self, directing: Directing, world: World) -> None:
        self._rungs = np.array(
            [Team(0, rung).fitted(world.opponent_count).weights for rung in directing.ladder]
        )
        self.lowest = world.slowest_handicap - 1  # height

    def on_ladder(self, height: float) -> Floats:
        return between_rungs(self._rungs, max(height, 0))

    def place(self, team: Team) -> Candidate:
        """Places any team on the ladder, at the height whose weights are nearest its own."""
        heights, weights = np.linspace(0, 1, 41).tolist(), team.weights
        if team.speed < 1:
            return Candidate(team.speed - 1, weights)
        return Candidate(min(heights, key=lambda h: np.square(self.on_ladder(h) - weights).sum()), weights)

    def moved(self, candidate: Candidate, height: float, style: float = 1.0) -> Candidate:
        """The team at another height, keeping this share of what evolution has added."""
        own = candidate.weights - self.on_ladder(candidate.height)
        return Candidate(height, self.on_ladder(height) + style * own)
