"""Six Dead End players of unlike styles and skill: `--player panel:Sprinter`.

They read only the view's positions and the field's size. Lengths are in pixels.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from math import copysign, inf
from random import Random
from typing import Protocol

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
STRIDE, DOG_STRIDE = 80 / 3, 20.0
RADIUS = 10.0  # of the Cat
TOUCH = 20.0  # between the centres of a Cat and a Dog that meet

Point = tuple[float, float]


class FieldView(Protocol):
    step: int
    player: Point
    opponents: Sequence[Point]
    exit: Point
    width: float
    height: float


def walk(start: Point, end: Point) -> float:
    return abs(start[0] - end[0]) + abs(start[1] - end[1])


def room(cat: Point, dogs: Sequence[Point]) -> float:
    """How far the nearest Dog must run to touch the Cat."""
    gaps = [max(abs(x - cat[0]) - TOUCH, 0) + max(abs(y - cat[1]) - TOUCH, 0) for x, y in dogs]
    return min(gaps, default=inf)


def chasing(dog: Point, cat: Point) -> Point:
    dx, dy = cat[0] - dog[0], cat[1] - dog[1]
    if abs(dx) > abs(dy):
        return dog[0] + copysign(DOG_STRIDE, dx), dog[1]
    return dog[0], dog[1] + copysign(DOG_STRIDE, dy)


class FieldPlayer(ABC):
    delay = 0  # steps by which it sees the Dogs late
    slip = 0.0  # the chance of pressing a key at random
    overshoot = 0.0  # the chance of holding the last key a step too long

    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)
        self.heading = "up"
        self._sightings: deque[Sequence[Point]] = deque(maxlen=self.delay + 1)

    def act(self, view: FieldView) -> str:
        if view.step == 0:
            self._sightings.clear()
            self.begin_round()
        self._sightings.append(tuple(view.opponents))
        self.view, self.dogs = view, self._sightings[0]
        luck = self.rng.random()
        if luck < self.slip:
            self.heading = self.rng.choice(list(STEPS))
        elif luck >= self.slip + self.overshoot:
            self.heading = self.choose()
        return self.heading

    def begin_round(self) -> None:
        self.heading = "up"

    @abstractmethod
    def choose(self) -> str: ...

    def moved(self, cat: Point, move: str) -> Point:
        x, y = cat[0] + STRIDE * STEPS[move][0], cat[1] + STRIDE * STEPS[move][1]
        return min(max(x, RADIUS), self.view.width - RADIUS), min(max(y, RADIUS), self.view.height - RADIUS)

    def best(self, worth: Callable[[Point], float]) -> str:
        """The move to the place worth most. Ties fall at random."""
        return max(STEPS, key=lambda move: (worth(self.moved(self.view.player, move)), self.rng.random()))

    def towards(self, goal: Point, margin: float) -> str:
        """The way to `goal` among the moves that keep `margin` from the Dogs, or else the roomiest."""
        return self.best(lambda cat: 100 * min(room(cat, self.dogs), margin) - round(walk(cat, goal)))


class Tactician(FieldPlayer):
    """The strongest: looks two steps ahead, expecting every Dog to chase."""

    slip = 0.03
    margin = 25.0

    def choose(self) -> str:
        dogs = [chasing(dog, self.view.player) for dog in self.dogs]

        def worth(cat: Point) -> float:
            later = [chasing(dog, cat) for dog in dogs]
            onward = max(self._outlook(self.moved(cat, move), later) for move in STEPS)
            return self._outlook(cat, dogs) + onward

        return self.best(worth)

    def _outlook(self, cat: Point, dogs: Sequence[Point]) -> float:
        gap = room(cat, dogs)
        return (3 * min(gap, self.margin) if gap else -200) - walk(cat, self.view.exit)


class Sprinter(FieldPlayer):
    """Runs for the Exit, and swerves only at the last moment."""

    slip, overshoot = 0.02, 0.08

    def choose(self) -> str:
        return self.towards(self.view.exit, margin=12)


class Flanker(FieldPlayer):
    """Always goes round by the left wall, and then along the top."""

    delay, slip = 1, 0.03

    def choose(self) -> str:
        x, y = self.view.player
        if y < self.view.height / 5:
            return self.towards(self.view.exit, margin=10)
        return self.towards((RADIUS, y if x > STRIDE else RADIUS), margin=30)


class Feinter(FieldPlayer):
    """Draws the Dogs to one side, then breaks for the other and the Exit."""

    delay, slip = 1, 0.04
    nerve, patience = 70.0, 12  # the room at which it breaks, and the steps after which it does anyway

    def begin_round(self) -> None:
        super().begin_round()
        self.side, self.luring = self.rng.choice((0.15, 0.85)), True

    def choose(self) -> str:
        view = self.view
        self.luring &= view.step < self.patience and room(view.player, self.dogs) > self.nerve
        if self.luring:
            return self.towards((self.side * view.width, 0.8 * view.height), margin=0)
        far_side = ((1 - self.side) * view.width, 0.4 * view.height)
        return self.towards(far_side if view.player[1] > view.height / 2 else view.exit, margin=30)


class Hider(FieldPlayer):
    """Keeps away from the Dogs, and goes for the Exit only when it is nearer than all of them."""

    delay, slip = 1, 0.02

    def choose(self) -> str:
        way_out = walk(self.view.player, self.view.exit)
        if all(walk(dog, self.view.exit) > way_out for dog in self.dogs):
            return self.towards(self.view.exit, margin=10)
        return self.towards(self.view.exit, margin=90)


class Beginner(FieldPlayer):
    """The weakest: slow, clumsy, and aware of one Dog at a time."""

    delay, slip, overshoot = 2, 0.12, 0.15

    def choose(self) -> str:
        self.dogs = sorted(self.dogs, key=lambda dog: walk(dog, self.view.player))[:1]
        return self.towards(self.view.exit, margin=35)


PANEL = (Tactician, Sprinter, Flanker, Feinter, Hider, Beginner)
