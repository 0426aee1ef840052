"""Players for particular checks: pairs that differ only in route, awkward ones, and some that hardly play."""

from random import Random
from typing import Any

import numpy as np

from preyground.panel.maze import CLOCKWISE, MazePlayer, MazeView, Point

# A tour of the maze, in shares of its width and height.
TOUR = ((0.0, 0.75), (0.0, 0.0), (0.35, 0.2), (0.6, 0.0), (1.0, 0.3), (0.65, 0.55), (1.0, 1.0), (0.3, 1.0))


class LeftTourer(MazePlayer):
    """Goes round the same tour for ever, and leaves it only to dodge."""

    delay, slip = 1, 0.01
    is_mirrored = False

    def act(self, view: MazeView) -> str:
        if view.step == 0:
            self.stop, self.goals = 0, dict[tuple[float, float], Point]()
        return super().act(view)

    def choose(self) -> str:
        if self.maze.gap(self.here, [self._goal()]) == 0:
            self.stop += 1
        order = ("up", "right", "down", "left") if self.is_mirrored else ("up", "left", "down", "right")
        moves = sorted(self.onward(self.clear_ways(margin=4)), key=order.index)
        return min(moves, key=lambda move: self.maze.gap(self.ways[move], [self._goal()]))

    def _goal(self) -> Point:
        (height, width), (across, down) = self.maze.shape, TOUR[self.stop % len(TOUR)]
        if (across, down) not in self.goals:
            x, y = min(
                self.maze.ways, key=lambda at: abs(at[0] - across * width) + abs(at[1] - down * height)
            )
            self.goals[across, down] = (width - 1 - x if self.is_mirrored else x, y)
        return self.goals[across, down]


class RightTourer(LeftTourer):
    """The mirror image of that tour."""

    is_mirrored = True


class FixedRoute(MazePlayer):
    """Eats what is nearest, and settles every choice in the same order."""

    def choose(self) -> str:
        moves = sorted(self.onward(self.clear_ways(margin=4)), key=CLOCKWISE.index)
        return max(moves, key=lambda move: self.food(self.ways[move]))


class VariedRoute(MazePlayer):
    """The same, but where two ways are equally good it takes either."""

    def choose(self) -> str:
        return self.best(self.food, self.onward(self.clear_ways(margin=4)))


class RowSweeper(MazePlayer):
    """Clears the maze one row at a time from the bottom up, and never slips."""

    def choose(self) -> str:
        wanted = self.pellets.copy()
        wanted[: np.flatnonzero(wanted.any(axis=1)).max(initial=0)] = False
        return self.best(lambda cell: -self.maze.gap_to_pellet(cell, wanted), self.clear_ways(margin=3))


class Fidgeter(MazePlayer):
    """Eats what is nearest and keeps its distance, but two keys in five are pressed at random."""

    delay, slip = 2, 0.4

    def choose(self) -> str:
        return self.best(self.food, self.clear_ways(margin=3))


class Statue:
    def __init__(self, seed: int) -> None:
        pass

    def act(self, view: Any) -> str:
        return "stay"


class Ditherer(Statue):
    def act(self, view: Any) -> str:
        return "left" if view.step % 2 else "right"


class KeyMasher:
    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)

    def act(self, view: Any) -> str:
        return self.rng.choice(CLOCKWISE)


class ToolMasher(KeyMasher):
    """Presses every tool of Outwit's as well, as soon as it is ready."""

    def act(self, view: Any) -> Any:
        return super().act(view), self.rng.choice(view.tools or [None])


class Circler(Statue):
    """Turns right whenever it can, which in a maze takes it round one block."""

    heading = 0

    def act(self, view: Any) -> str:
        turns = (self.heading + quarter for quarter in (1, 0, 3, 2))
        self.heading = next((turn for turn in turns if CLOCKWISE[turn % 4] in view.legal), 0)
        return CLOCKWISE[self.heading % 4]


IDLERS = (Statue, Ditherer, Circler, KeyMasher)
PANEL = (LeftTourer, RightTourer, FixedRoute, VariedRoute, RowSweeper, Fidgeter, *IDLERS)
