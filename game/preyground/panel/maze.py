"""Nine maze players of unlike styles and skill: `--player panel:Glutton`.

They need only the view's walls, pellets and positions, so they play any maze of any game. Where a game has
power pills they eat those too, and ignore the ghosts that are harmless.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
CLOCKWISE = ("up", "right", "down", "left")
FAR = 9999

Point = tuple[int, int]
Mask = NDArray[np.bool_]


class MazeView(Protocol):
    step: int
    player: Point
    opponents: Sequence[Point]
    walls: Mask
    pellets: Mask


class Maze:
    """The ways out of each cell, and path distances that are worked out once, on first use."""

    def __init__(self, walls: Mask) -> None:
        self.shape = height, width = walls.shape
        self.ways = {
            (x, y): {
                move: ((x + dx) % width, (y + dy) % height)
                for move, (dx, dy) in STEPS.items()
                if not walls[(y + dy) % height, (x + dx) % width]
            }
            for y, x in np.argwhere(~walls).tolist()
        }
        self.distances = lru_cache(maxsize=2048)(self._distances)

    def _distances(self, start: Point) -> NDArray[np.int16]:
        found, queue = {start: 0}, deque([start])
        while queue:
            cell = queue.popleft()
            for beside in self.ways.get(cell, {}).values():
                if beside not in found:
                    found[beside] = found[cell] + 1
                    queue.append(beside)
        table = np.full(self.shape, FAR, np.int16)
        xs, ys = zip(*found, strict=True)
        table[ys, xs] = list(found.values())
        return table

    def gap(self, cell: Point, others: Iterable[Point]) -> int:
        """The path distance to the nearest of `others`."""
        table = self.distances(cell)
        return min([table.item(y, x) for x, y in others], default=FAR)

    def gap_to_pellet(self, cell: Point, pellets: Mask) -> int:
        return int(self.distances(cell)[pellets].min(initial=FAR))


@lru_cache(maxsize=8)
def _maze(walls: bytes, shape: tuple[int, ...]) -> Maze:
    return Maze(np.frombuffer(walls, np.bool_).reshape(shape))


def _dangerous_ghosts(view: MazeView) -> Sequence[Point]:
    if not (hasattr(view, "edible") and hasattr(view, "eaten")):
        return view.opponents
    ghosts = zip(view.opponents, view.edible, view.eaten, strict=True)
    return [cell for cell, edible, eaten in ghosts if not edible and not eaten]


class MazePlayer(ABC):
    delay = 0  # steps by which it sees the ghosts late
    slip = 0.0  # the chance of pressing a key at random
    overshoot = 0.0  # the chance of pressing nothing, and so carrying straight on

    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)
        self.heading = "up"
        self._sightings: deque[Sequence[Point]] = deque(maxlen=self.delay + 1)

    def act(self, view: MazeView) -> str:
        if view.step == 0:
            self._sightings.clear()
        self._sightings.append(_dangerous_ghosts(view))
        self.maze = _maze(view.walls.tobytes(), view.walls.shape)
        self.here, self.pellets, self.ghosts = view.player, view.pellets, self._sightings[0]
        if hasattr(view, "power_pills"):
            self.pellets = view.pellets | view.power_pills
        self.ways = self.maze.ways[self.here]
        if not self.ways:
            return "stay"
        luck = self.rng.random()
        if luck < self.slip:
            move = self.rng.choice(CLOCKWISE)
        else:
            move = self.heading if luck < self.slip + self.overshoot else self.choose()
        if move in self.ways:
            self.heading = move
        return move

    @abstractmethod
    def choose(self) -> str: ...

    def best(self, worth: Callable[[Point], float], moves: Iterable[str] = ()) -> str:
        """The move, of those given or else of all, to the cell worth most. Ties fall at random."""
        return max(moves or self.ways, key=lambda move: (worth(self.ways[move]), self.rng.random()))

    def room(self, cell: Point) -> int:
        return self.maze.gap(cell, self.ghosts)

    def food(self, cell: Point) -> int:
        return -self.maze.gap_to_pellet(cell, self.pellets)

    def turned(self, quarters: int) -> str:
        return CLOCKWISE[(CLOCKWISE.index(self.heading) + quarters) % len(CLOCKWISE)]

    def onward(self, moves: Iterable[str]) -> list[str]:
        """The moves without the one that turns back, unless it is the only one."""
        moves = list(moves)
        return [move for move in moves if move != self.turned(2)] or moves

    def clear_ways(self, margin: int) -> list[str]:
        """The moves that keep this far from the ghosts, or else those that keep furthest."""
        rooms = {move: min(self.room(cell), margin) for move, cell in self.ways.items()}
        return [move for move, room in rooms.items() if room == max(rooms.values())]


class Glutton(MazePlayer):
    """Runs for the nearest pellet, and gives way to a ghost only at the last moment."""

    delay, slip = 1, 0.02

    def choose(self) -> str:
        return self.best(self.food, self.clear_ways(margin=2))


class Coward(MazePlayer):
    """Drops everything when a ghost comes near, and runs until it is well away."""

    delay, slip = 2, 0.01
    alarm, all_clear = 5, 9  # cells
    fleeing = False

    def choose(self) -> str:
        self.fleeing = self.room(self.here) < (self.all_clear if self.fleeing else self.alarm)
        return self.best(self.room if self.fleeing else self.food)


class Planner(MazePlayer):
    """The strongest: under threat, it keeps open as much of the maze as it can reach before the ghosts."""

    slip = 0.03
    alarm, horizon = 6, 12  # cells

    def choose(self) -> str:
        if self.room(self.here) > self.alarm:
            return self.best(self.food)
        ghosts_arrive = np.minimum.reduce([self.maze.distances(ghost) for ghost in self.ghosts])
        in_time = np.minimum(ghosts_arrive, self.horizon)

        def worth(cell: Point) -> float:
            return int(np.count_nonzero(self.maze.distances(cell) < in_time)) + self.food(cell)

        return self.best(worth, self.clear_ways(margin=2))


class Sweeper(MazePlayer):
    """Clears the maze in the same order each time, from the bottom up, and hates to turn back."""

    delay, slip = 2, 0.01
    band = 6  # rows

    def choose(self) -> str:
        rows = np.flatnonzero(self.pellets.any(axis=1))
        wanted = self.pellets.copy()
        if len(rows):
            wanted[: rows[-1] // self.band * self.band] = False
        moves = self.onward(self.clear_ways(margin=4))
        return self.best(lambda cell: -self.maze.gap_to_pellet(cell, wanted), moves)


class RightHander(MazePlayer):
    """Turns right out of habit, and sees only the ghosts in its own row or column."""

    delay, overshoot = 1, 0.05
    habit = (1, 0, 3, 2)  # quarter turns, the favourite first
    whim = 0.25  # the chance of breaking the habit, without which it would circle one block

    def choose(self) -> str:
        x, y = self.here
        self.ghosts = [ghost for ghost in self.ghosts if ghost[0] == x or ghost[1] == y]
        moves = self.onward(self.clear_ways(margin=5))
        moves = [move for move in moves if self.pellets[self.ways[move][::-1]]] or moves
        if self.rng.random() < self.whim:
            return self.rng.choice(moves)
        return next(move for move in map(self.turned, self.habit) if move in moves)


class Tourist(MazePlayer):
    """Picks a pellet anywhere and travels to it. When a ghost bars the way, it picks another."""

    delay, slip, overshoot = 3, 0.01, 0.03
    goal = (0, 0)

    def choose(self) -> str:
        moves = self.clear_ways(margin=5)
        stale = not (self.goal in self.maze.ways and self.pellets[self.goal[::-1]])
        if (stale or len(moves) < len(self.ways)) and len(left := np.flatnonzero(self.pellets)):
            y, x = divmod(int(left[self.rng.randrange(len(left))]), self.pellets.shape[1])
            self.goal = (x, y)
        return self.best(lambda cell: -self.maze.gap(cell, [self.goal]), self.onward(moves))


class Daydreamer(MazePlayer):
    """Plays soundly, but now and then forgets the ghosts for a second or so."""

    drift_off, wake = 0.02, 0.15  # chances a step
    dreaming = False

    def choose(self) -> str:
        self.dreaming ^= self.rng.random() < (self.wake if self.dreaming else self.drift_off)
        return self.best(self.food, self.onward(self.ways if self.dreaming else self.clear_ways(margin=4)))


class Novice(MazePlayer):
    """Eats what is nearest and keeps its distance, but late and clumsily. Pac-Man ships it as `novice`."""

    delay, slip, overshoot = 3, 0.03, 0.05

    def choose(self) -> str:
        return self.best(self.food, self.onward(self.clear_ways(margin=4)))


class Beginner(MazePlayer):
    """The weakest: slow, clumsy, and scared of ghosts that are near as the crow flies, walls or no walls."""

    delay, slip, overshoot = 4, 0.04, 0.12
    alarm = 6  # cells

    def choose(self) -> str:
        if self._crow_flight(self.here) < self.alarm:
            return self.best(self._crow_flight)
        return self.best(lambda cell: bool(self.pellets[cell[::-1]]), self.onward(self.ways))

    def _crow_flight(self, cell: Point) -> int:
        return min([abs(x - cell[0]) + abs(y - cell[1]) for x, y in self.ghosts], default=FAR)


PANEL = (Planner, Daydreamer, Glutton, Coward, Sweeper, RightHander, Tourist, Novice, Beginner)
