"""Dead End players for Outwit that are held out from its tuning. Each leans on one tactic.

They look one step ahead, down a potential field. Use them to measure the game, and never to tune it.
"""

from collections import deque
from math import dist, inf
from random import Random
from typing import Any

from preyground.panel.field import RADIUS, STEPS, STRIDE, Point
from preyground.panel.outwit_maze import BACK, COUNTERS, Answer

FEAR_REACH = 95.0  # pixels, as are all lengths here
LANE_BERTH = 36.0


class Prowler:
    """Is drawn to the Exit and repelled by dogs, and keeps out of a pounce's lane."""

    tactic = ""
    delay = 0  # steps by which it sees the dogs late
    slip = 0.0  # the chance of pressing a key at random
    pounce_delay: int | None = 1  # steps, or 333 ms. None ignores pounces.

    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)
        self._sightings: deque[list[Point]] = deque(maxlen=self.delay + 1)
        self._steps_marked = 0
        self._turned_back_at = -inf

    def act(self, view: Any) -> Answer:
        self.view, self.here = view, view.player
        states = zip(view.opponents, view.edible, view.eaten, strict=True)
        self._sightings.append([dog for dog, edible, eaten in states if not edible and not eaten])
        self.dogs = self._sightings[0]
        self.danger = min((dist(dog, self.here) for dog in self.dogs), default=inf)
        self._steps_marked = (self._steps_marked + 1) * bool(view.pounces)
        has_noticed = self.pounce_delay is not None and self._steps_marked > self.pounce_delay
        self.lane = view.pounces[0] if has_noticed else ()
        if self.rng.random() < self.slip:
            return self.rng.choice(list(STEPS))
        return self._use_tactic() or self._downhill(view.exit)

    def _use_tactic(self) -> Answer | None:
        view, (x, y) = self.view, self.here
        if self.tactic == "dash" and "dash" in view.tools:
            move = self._downhill(view.exit, fear=0)
            return (move, "dash") if self.danger < 60 else move
        if self.tactic in view.tools and self.danger < 80:
            return self._downhill(view.exit), self.tactic
        if self.tactic == "turn_back" and self.danger < 75 and view.step > self._turned_back_at + 4:
            after = self._after(BACK[view.heading])
            if min(dist(dog, after) for dog in self.dogs) > self.danger:
                self._turned_back_at = view.step
                return BACK[view.heading]
        if self.tactic == "wall_run" and y > 50:
            wall = RADIUS if x < view.width / 2 else view.width - RADIUS
            return self._downhill((wall, y - 2 * STRIDE if abs(x - wall) < STRIDE else y), fear=0.5)
        return None

    def _downhill(self, goal: Point, fear: float = 1) -> str:
        def potential(move: str) -> float:
            place = self._after(move)
            dogs = sum(max(FEAR_REACH - dist(dog, place), 0) ** 2 for dog in self.dogs)
            lane = max((LANE_BERTH - dist(spot, place) for spot in self.lane), default=0)
            turn = 15 * (move == BACK[self.view.heading]) + 40 * (place == self.here)
            return float(dist(place, goal) + fear * dogs / 45 + 6 * max(lane, 0) + turn + self.rng.random())

        return min(STEPS, key=potential)

    def _after(self, move: str) -> Point:
        (x, y), (dx, dy), view = self.here, STEPS[move], self.view
        return (
            min(max(x + STRIDE * dx, RADIUS), view.width - RADIUS),
            min(max(y + STRIDE * dy, RADIUS), view.height - RADIUS),
        )


class Bolter(Prowler):
    """With its dash ready, it runs straight for the Exit and dashes at the first dog."""

    tactic = "dash"


class Lurer(Prowler):
    """Leaves a decoy when a dog comes near. The next three do the same with their own tools."""

    tactic = "decoy"


class Icer(Prowler):
    tactic = "freeze"


class Tripper(Prowler):
    tactic = "snare"


class Hisser(Prowler):
    tactic = "roar"


class Jinker(Prowler):
    """Turns back from a near dog."""

    tactic = "turn_back"


class Skirter(Prowler):
    """Goes up the nearer side wall."""

    tactic = "wall_run"


class Opportunist(Prowler):
    """Leans on its first tool, and takes up the other whenever fewer dogs counter that one."""

    _tools: tuple[str, ...] = ()

    def act(self, view: Any) -> Answer:
        self._tools = self._tools or view.tools
        choices = (self.tactic, *self._tools) if self.tactic else self._tools
        self.tactic = min(choices, key=lambda tool: view.traits.count(COUNTERS[tool]), default="")
        return super().act(view)


LEANING = (Bolter, Lurer, Jinker, Skirter)
WITH_OTHER_TOOLS = (Icer, Tripper, Hisser)
SWITCHER = Opportunist
