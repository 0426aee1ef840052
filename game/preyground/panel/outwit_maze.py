"""Maze players for Outwit that each lean on one tactic: `--player panel:Dasher`.

All of them eat, keep out of corridors that a ghost can close, chase a near ghost that is edible, and step
clear of a pounce 300 ms after it is marked. They were written before the game was tuned, and it was tuned
against them. `outwit_maze_strangers.py` has players that it was not tuned against.
"""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from preyground.panel.maze import CLOCKWISE, Mask, Maze, Point
from preyground.worlds.outwit.tables.tactics import TACTICS
from preyground.worlds.outwit.tables.traits import TRAITS

BACK = {"up": "down", "down": "up", "left": "right", "right": "left"}
COUNTERS = {TACTICS[trait.resists].name: trait.name for trait in TRAITS}  # as Help tells a player
LOOKAHEAD = 8  # cells along a corridor

Answer = str | tuple[str, str]


class Corridors(Maze):
    def __init__(self, walls: Mask) -> None:
        super().__init__(walls)
        self.ahead = lru_cache(maxsize=None)(self._ahead)
        # The cells at either end of each tunnel, with the move that goes through it.
        self.mouths = {
            (x, y): move
            for (x, y), ways in self.ways.items()
            for move, (to_x, to_y) in ways.items()
            if abs(to_x - x) + abs(to_y - y) > 1
        }

    def _ahead(self, start: Point, move: str) -> list[Point]:
        """The cells up to the next junction."""
        cells = [self.ways[start][move]]
        while len(onward := [way for way in self.ways[cells[-1]] if way != BACK[move]]) == 1:
            if len(cells) == LOOKAHEAD:
                break
            move = onward[0]
            cells.append(self.ways[cells[-1]][move])
        return cells


@lru_cache(maxsize=8)
def _corridors(walls: bytes, shape: tuple[int, ...]) -> Corridors:
    return Corridors(np.frombuffer(walls, np.bool_).reshape(shape))


class Forager:
    """Has no favourite tactic, and uses no tool."""

    delay = 0  # steps by which it sees the ghosts late
    slip = 0.0  # the chance of pressing a key at random
    pounce_delay: int | None = 3  # steps, which is at least 300 ms. None ignores pounces.
    chase_cells = 6
    reluctance = 3.0  # to turn back, in cells of detour

    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)
        self._sightings: deque[list[Point]] = deque(maxlen=self.delay + 1)
        self._pounce_age = 0
        self._is_bound_for_tunnel = False

    def act(self, view: Any) -> Answer:
        self.view, self.here = view, view.player
        self.maze = _corridors(view.walls.tobytes(), view.walls.shape)
        self.ways = self.maze.ways[self.here]
        states = zip(view.opponents, view.edible, view.eaten, strict=True)
        self._sightings.append([cell for cell, edible, eaten in states if not edible and not eaten])
        self.ghosts = self._sightings[0]
        self.threat = self.maze.gap(self.here, self.ghosts)
        self._pounce_age = (self._pounce_age + 1) * bool(view.pounces)
        has_noticed = self.pounce_delay is not None and self._pounce_age > self.pounce_delay + self.delay
        self.marked = {cell for pounce in view.pounces for cell in pounce} if has_noticed else set()
        if not self.ways:
            return "stay"
        if self.rng.random() < self.slip:
            return self.rng.choice(CLOCKWISE)
        return self.choose()

    def choose(self) -> Answer:
        return self.travel(self.usual_goal())

    def usual_goal(self) -> Sequence[Point] | None:
        """A near ghost that is edible, or else None for the nearest pellet."""
        edible = [
            cell for cell, is_edible in zip(self.view.opponents, self.view.edible, strict=True) if is_edible
        ]
        gap = self.maze.gap(self.here, edible)
        return edible if gap <= self.chase_cells and self.view.fright > 12 * gap else None

    def travel(self, goals: Sequence[Point] | None, ghosts: Sequence[Point] | None = None) -> str:
        """The safest move, and among those the one that leads soonest to a goal."""
        ghosts = self.ghosts if ghosts is None else ghosts

        def cost(move: str) -> tuple[float, float]:
            cell = self.ways[move]
            way = self.maze.gap(cell, goals) if goals else self.maze.gap_to_pellet(cell, self.view.pellets)
            turn = self.reluctance * (move == BACK.get(self.view.heading))
            return self.danger(move, ghosts), way + turn + self.rng.random()

        best = min(self.ways, key=cost)
        is_blocked = self.ways[best] in self.marked and self.here not in self.marked
        return "stay" if is_blocked and self.threat > 3 else best

    def danger(self, move: str, ghosts: Sequence[Point]) -> float:
        """0 for a corridor that no ghost can close in time. More, the sooner one can."""
        cells = self.maze.ahead(self.here, move)
        if self.here in self.marked:
            return next((index for index, cell in enumerate(cells) if cell not in self.marked), LOOKAHEAD)
        for index, cell in enumerate(cells if self.threat <= 2 * LOOKAHEAD else cells[:2]):
            if (cell in self.marked and index < 2) or self.maze.gap(cell, ghosts) <= index + 1:
                return LOOKAHEAD - index
        return 0

    def is_closing(self, move: str, cells: int) -> bool:
        """Whether a ghost is within so many cells, and the move leads towards it."""
        return move in self.ways and self.maze.gap(self.ways[move], self.ghosts) < self.threat <= cells

    # The tactics. Each gives None when it does not apply.

    def by_dash(self) -> Answer | None:
        if "dash" not in self.view.tools:
            return None
        move = self.travel(self.usual_goal(), ghosts=())
        return (move, "dash") if self.is_closing(move, 3) or self.threat <= 2 else move

    def by_tool(self, tool: str) -> Answer | None:
        """Any tool but the dash is used as a ghost comes near."""
        if tool == "dash":
            return self.by_dash()
        return (
            (self.travel(self.usual_goal()), tool) if tool in self.view.tools and self.threat <= 5 else None
        )

    def by_turning_back(self) -> Answer | None:
        """It takes no care until a ghost is close ahead."""
        move = self.travel(self.usual_goal(), ghosts=())
        if self.is_closing(self.view.heading, 4) and BACK[self.view.heading] in self.ways:
            return BACK[self.view.heading]
        return move if self.threat > 5 else None

    def by_tunnel(self) -> Answer | None:
        """Once it has set out for a tunnel, it goes on until it is through and out at the other end."""
        mouths, heading = self.maze.mouths, self.view.heading
        if mouths.get(self.here) == heading and not self.danger(heading, self.ghosts):
            self._is_bound_for_tunnel = False
            return str(heading)
        is_leaving = any(
            self.maze.gap(self.here, [cell]) <= 4 and BACK[move] == heading for cell, move in mouths.items()
        )
        self._is_bound_for_tunnel |= bool(mouths) and self.threat <= 9 and not is_leaving
        return self.travel(list(mouths)) if self._is_bound_for_tunnel else None

    def by_power_pill(self) -> Answer | None:
        pills = [(x, y) for y, x in np.argwhere(self.view.power_pills).tolist()]
        if not pills or any(self.view.edible):
            return None
        if self.maze.gap(self.here, pills) > 1:
            return self.travel(pills)
        is_due = self.threat <= 4 or self.here in self.marked
        return min(self.ways, key=lambda move: self.ways[move] not in pills) if is_due else "stay"


class Dasher(Forager):
    """With its dash ready, it goes where it likes and dashes through whoever is in the way."""

    tactic = "dash"

    def choose(self) -> Answer:
        return self.by_tool(self.tactic) or super().choose()


class Decoyer(Dasher):
    """Leaves a decoy whenever a ghost comes near. The next three do the same with their own tools."""

    tactic = "decoy"


class Freezer(Dasher):
    tactic = "freeze"


class Snarer(Dasher):
    tactic = "snare"


class Roarer(Dasher):
    tactic = "roar"


class Reverser(Forager):
    """Turns back at the last moment."""

    tactic, reluctance = "turn_back", 0.0

    def choose(self) -> Answer:
        return self.by_turning_back() or super().choose()


class TunnelRunner(Forager):
    """Makes for a tunnel whenever it is chased."""

    tactic = "tunnel"

    def choose(self) -> Answer:
        return self.by_tunnel() or super().choose()


class PillSaver(Forager):
    """Leads the ghosts to a power pill, waits beside it until they are close, and then hunts them."""

    tactic, chase_cells = "power_pill", 10

    def choose(self) -> Answer:
        return self.by_power_pill() or super().choose()


class Switcher(Forager):
    """Leans on its first tool, and changes tool whenever more ghosts counter that one than the other."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._tools: list[str] = []

    def choose(self) -> Answer:
        self._tools = self._tools or list(self.view.tools)
        self._tools.sort(key=lambda tool: self.view.traits.count(COUNTERS[tool]))
        return (self._tools and self.by_tool(self._tools[0])) or super().choose()


LEANING = (Dasher, Decoyer, Reverser, TunnelRunner, PillSaver)
WITH_OTHER_TOOLS = (Freezer, Snarer, Roarer)
SWITCHER = Switcher
