"""Maze players for Outwit that are held out from its tuning. Each leans on one tactic.

They were written from the plug-in interface alone, and never tried against a trait or a learner. Use them to
measure the game, and never to tune it.
"""

from collections import deque
from random import Random

import numpy as np

from preyground.panel.maze import CLOCKWISE, FAR, Maze, Point
from preyground.panel.outwit_maze import COUNTERS
from preyground.worlds.outwit.world.view import MazeView

Action = str | tuple[str, str]


class Grazer:
    """Heads for pellets, and weighs that against how near each move takes it to a ghost."""

    tactic = ""
    delay = 1  # steps by which it sees the ghosts late
    pounce_delay: int | None = 2  # steps, or about 300 ms. None ignores pounces.
    slip = 0.01  # the chance of pressing nothing new
    wariness = 7  # cells, beyond which a ghost is ignored
    turning_cost = 35.0  # how many cells of detour it accepts rather than turn back
    tunnel_cost = 50.0
    pill_cost = 90.0

    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)
        self._maze: Maze | None = None
        self._sightings: deque[list[Point]] = deque(maxlen=self.delay + 1)
        self._steps_marked = 0

    def act(self, view: MazeView) -> Action:
        self._look(view)
        if self.rng.random() < self.slip:
            return view.heading
        if self.marked and (exits := self._ways_clear_of_pounce()):
            return min(exits, key=self.cost)
        return self.use_tactic() or min(self.ways, key=self.cost)

    def use_tactic(self) -> Action | None:
        return None

    def _look(self, view: MazeView) -> None:
        if self._maze is None or view.step == 0:
            if self._maze is None or not np.array_equal(view.walls, self.view.walls):
                self._maze = Maze(view.walls)
            self._sightings.clear()
        self.view: MazeView = view
        self.maze, self.here = self._maze, _cell(view.player)
        self.ways = self.maze.ways[self.here]
        self.back = CLOCKWISE[CLOCKWISE.index(view.heading) - 2] if view.heading in CLOCKWISE else None
        present = [
            (_cell(place), edible)
            for place, edible, eaten in zip(view.opponents, view.edible, view.eaten, strict=True)
            if not eaten
        ]
        self._sightings.append([cell for cell, edible in present if not edible or view.fright < 30])
        self.ghosts = self._sightings[0]
        self.prey = [cell for cell, edible in present if edible and view.fright >= 60]
        self.danger = self.maze.gap(self.here, self.ghosts)
        self._steps_marked = self._steps_marked + 1 if view.pounces else 0
        has_noticed = self.pounce_delay is not None and self._steps_marked > self.pounce_delay
        self.marked = {_cell(place) for cells in view.pounces for place in cells} if has_noticed else set()

    def _ways_clear_of_pounce(self) -> list[str]:
        if self.here not in self.marked:
            return [move for move, cell in self.ways.items() if cell not in self.marked]
        edge = {cell for each in self.marked for cell in self.maze.ways[each].values()} - self.marked
        gaps = {move: self.maze.gap(cell, edge) for move, cell in self.ways.items()}
        return [move for move, gap in gaps.items() if gap == min(gaps.values())]

    def cost(self, move: str) -> float:
        cell = self.ways[move]
        table = self.maze.distances(cell)
        fear = sum(max(self.wariness - table.item(y, x), 0) ** 2 for x, y in self.ghosts)
        return float(
            2 * fear
            + self.gap_to_goal(cell)
            + self.turning_cost * (move == self.back)
            + self.tunnel_cost * _wraps(self.here, cell)
            + self.pill_cost * self.view.power_pills.item(cell[::-1])
            + self.rng.random() / 2
        )

    def gap_to_goal(self, cell: Point) -> float:
        if self.maze.gap(self.here, self.prey) <= 8:
            return 2 * self.maze.gap(cell, self.prey)
        return self.maze.gap_to_pellet(cell, self.view.pellets & ~self.view.power_pills)

    def room_after(self, move: str) -> int:
        return self.maze.gap(self.ways[move], self.ghosts)


class Charger(Grazer):
    """Runs at a ghost that comes close, and dashes through it."""

    tactic = "dash"

    def use_tactic(self) -> Action | None:
        if "dash" not in self.view.tools or self.danger > 7:
            return None
        move = min(self.ways, key=self.room_after)
        if self.danger <= 4:
            return move, "dash"
        return move if move != self.back else None


class Baiter(Grazer):
    """Drops a decoy whenever a ghost comes near, and walks away from it."""

    tactic = "decoy"

    def use_tactic(self) -> Action | None:
        if self.tactic in self.view.tools and self.danger <= 6:
            return min(self.ways, key=self.cost), self.tactic
        return None

    def gap_to_goal(self, cell: Point) -> float:
        if self.view.decoy is None:
            return super().gap_to_goal(cell)
        return super().gap_to_goal(cell) - 3 * self.maze.gap(cell, [_cell(self.view.decoy)])


class Chiller(Baiter):
    """This and the next two use their own tools as Baiter uses its decoy."""

    tactic = "freeze"


class Trapper(Baiter):
    tactic = "snare"


class Bellower(Baiter):
    tactic = "roar"


class Turncoat(Charger, Baiter):
    """Leans on its first tool, and takes up the other whenever fewer ghosts counter that one."""

    _tools: tuple[str, ...] = ()

    def use_tactic(self) -> Action | None:
        self._tools = self._tools or self.view.tools
        choices = (self.tactic, *self._tools) if self.tactic in self._tools else self._tools
        self.tactic = min(choices, key=lambda tool: self.view.traits.count(COUNTERS[tool]), default="")
        return Charger.use_tactic(self) if self.tactic == "dash" else Baiter.use_tactic(self)


class Backtracker(Grazer):
    """Eats right up to a ghost, and then turns on its heel."""

    tactic = "turn_back"
    wariness = 8
    turning_cost = 0.0

    def use_tactic(self) -> Action | None:
        if self.back in self.ways and self.danger <= 6 and self.room_after(self.back) > self.danger:
            return self.back
        return None


class Commuter(Grazer):
    """Makes for a tunnel when a ghost is on its way, and goes through it."""

    tactic = "tunnel"
    tunnel_cost = 0.0

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._mouths: list[Point] = []
        self._rest = 0  # steps until it wants another tunnel

    def use_tactic(self) -> Action | None:
        if not self._mouths or self.view.step == 0:
            ways = self.maze.ways
            self._mouths = [cell for cell in ways if any(_wraps(cell, end) for end in ways[cell].values())]
        self._rest -= 1
        for move, cell in self.ways.items():
            if _wraps(self.here, cell) and move != self.back and self.room_after(move) > 2:
                self._rest = 14
                return move
        return None

    def gap_to_goal(self, cell: Point) -> float:
        if self._mouths and self._rest <= 0 and self.danger <= 14:
            return 4 * self.maze.gap(cell, self._mouths)
        return super().gap_to_goal(cell)


class Ambusher(Grazer):
    """Leads the ghosts to a power pill, eats it, and hunts them. Pac-Man has no pills, so there it grazes."""

    tactic = "power_pill"
    pill_cost = 0.0

    def gap_to_goal(self, cell: Point) -> float:
        if self.maze.gap(self.here, self.prey) <= 16:
            return 3 * self.maze.gap(cell, self.prey)
        to_pill = self.maze.gap_to_pellet(cell, self.view.power_pills)
        if to_pill < FAR and self.danger <= 10:
            return 5 * to_pill
        return super().gap_to_goal(cell) + 10 * (to_pill == 0)


def _cell(place: tuple[float, float]) -> Point:
    return int(place[0]), int(place[1])


def _wraps(cell: Point, beside: Point) -> bool:
    return abs(cell[0] - beside[0]) + abs(cell[1] - beside[1]) > 1


LEANING = (Charger, Baiter, Backtracker, Commuter, Ambusher)
WITH_OTHER_TOOLS = (Chiller, Trapper, Bellower)
SWITCHER = Turncoat
