"""Dead End players for Outwit: a sound one, four that each lean on a tactic, and one that switches.

Try one with `--player panel:FieldDasher`. Lengths are in pixels.
"""

from collections import deque
from collections.abc import Sequence
from itertools import product
from math import dist, inf
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from preyground.interest import Floats
from preyground.panel.field import RADIUS, STEPS, STRIDE, TOUCH, Point, walk

if TYPE_CHECKING:
    from preyground.worlds.deadend.outwit.world import ArenaView

Action = str | tuple[str, str]

MOVES = tuple(STEPS)
BACK = {"up": "down", "down": "up", "left": "right", "right": "left"}
COUNTERS = {"dash": "blocker", "decoy": "tracker", "turn_back": "snapper", "wall_run": "climber"}
DOG_STRIDE = 0.55 * STRIDE  # a guess

# A plan is the next four moves, with at most two changes of direction.
PLANS = np.array([plan for plan in product(range(4), repeat=4) if np.count_nonzero(np.diff(plan)) <= 2])
_STRIDES = STRIDE * np.array([complex(*step) for step in STEPS.values()])
_PATHS = np.cumsum(_STRIDES[PLANS], axis=1)  # places are complex numbers, which keeps the arrays small
_TURNS = np.count_nonzero(np.diff(PLANS), axis=1)
_REVERSALS = np.count_nonzero(PLANS[:, 1:] == PLANS[:, :-1] ^ 1, axis=1)  # opposite moves differ in one bit
_STEPS_AHEAD = np.arange(1, 5)


class Crosser:
    """Looks four steps ahead, and takes the way to a fish or the Exit that keeps clear of the dogs."""

    tactic = ""
    delay = 1  # steps by which it sees the dogs late. It allows for that, as if they kept their course.
    slip = 0.02  # the chance of pressing a key at random
    pounce_delay: int | None = 1  # steps until it sees a pounce, or None if it never does
    berth = 30.0  # the room that it likes between itself and where a dog could be
    detour = 70.0  # that it will make for a fish, or for a dog that is down

    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)
        self.here: Point = (inf, inf)
        self._sightings: deque[list[Point]] = deque(maxlen=self.delay + 1)
        self._steps_marked = 0
        self.begin_crossing()

    def begin_crossing(self) -> None:
        self._sightings.clear()
        self.steps = 0
        self.has_feinted_at = -inf

    def act(self, view: "ArenaView") -> Action:
        if dist(view.player, self.here) > 4 * STRIDE:  # it has been put back at the start
            self.begin_crossing()
        self._look(view)
        if self.rng.random() < self.slip:
            return self.rng.choice(MOVES)
        tactics = {"dash": self.dash, "decoy": self.decoy, "turn_back": self.feint, "wall_run": self.run_wall}
        return tactics.get(self.tactic, self.cross)()

    def _look(self, view: "ArenaView") -> None:
        self.view, self.here, self.steps = view, view.player, self.steps + 1
        self._steps_marked = self._steps_marked + 1 if view.pounces else 0
        has_noticed = self.pounce_delay is not None and self._steps_marked > self.pounce_delay
        self.lane = view.pounces[0] if has_noticed else ()
        dogs = zip(view.opponents, view.opponent_headings, view.edible, view.eaten, strict=True)
        self._sightings.append(
            [
                _ahead(place, heading, self.delay * DOG_STRIDE / 2)
                for place, heading, edible, eaten in dogs
                if not eaten and not (edible and view.fright > 40)
            ]
        )
        self.dogs = self._sightings[0]
        self.nearest = min(self.dogs, key=lambda dog: dist(dog, self.here), default=(inf, inf))
        self.danger = dist(self.nearest, self.here)

    def cross(self) -> Action:
        return self.move_towards(self.goal())

    def goal(self) -> Point:
        view, here = self.view, self.here
        fallen = [dog for dog, edible in zip(view.opponents, view.edible, strict=True) if edible]
        prizes = [*view.fish, *(dog for dog in fallen if dist(dog, here) < view.fright)]
        limit = walk(here, view.exit) + 2 * self.detour
        worthwhile = [
            prize
            for prize in prizes
            if walk(here, prize) + walk(prize, view.exit) < limit
            and prize[1] < here[1] + STRIDE
            and all(dist(dog, prize) > dist(here, prize) * 0.6 + TOUCH for dog in self.dogs)
        ]
        return min(worthwhile, key=lambda prize: dist(prize, here), default=view.exit)

    def move_towards(self, goal: Point, dogs: list[Point] | None = None, dogs_pace: float = 0.6) -> str:
        """`dogs_pace` is the share of a dog's stride by which it is expected to close in each step."""
        view, dogs = self.view, self.dogs if dogs is None else dogs
        paths = complex(*self.here) + _PATHS
        xs = np.clip(paths.real, RADIUS, view.width - RADIUS)
        ys = np.clip(paths.imag, RADIUS, view.height - RADIUS)
        is_out = (ys < 15) & (np.abs(xs - view.exit[0]) < view.exit_width / 2)
        is_on_field = np.cumsum(is_out, axis=1) <= is_out
        costs = np.abs(xs - goal[0]) + np.abs(ys - goal[1])
        costs = 0.25 * np.minimum.accumulate(costs, axis=1) if goal != view.exit else 0.25 * costs
        if dogs:
            room = _room(xs, ys, dogs) - dogs_pace * DOG_STRIDE * _STEPS_AHEAD
            costs += np.maximum(self.berth - room, 0) ** 2 * 0.3 / _STEPS_AHEAD
        if self.lane:
            costs += (
                np.clip(8 - _room(xs, ys, self.lane), 0, 12) * 12 * (4 - self._steps_marked < _STEPS_AHEAD)
            )
        heading = MOVES.index(view.heading)
        totals = (costs * is_on_field).sum(axis=1) + 3 * (_TURNS + (PLANS[:, 0] != heading))
        totals += 40 * (_REVERSALS + (PLANS[:, 0] == heading ^ 1))
        return MOVES[int(PLANS[totals.argmin(), 0])]

    def dash(self) -> Action:
        """Runs straight at the dogs that bar its way, and dashes through them."""
        if "dash" not in self.view.tools or self.lane:
            return self.cross()
        move = self.move_towards(self.goal(), dogs=[])
        if any(dist(dog, _ahead(self.here, move, 1.5 * STRIDE)) < 35 for dog in self.dogs):
            return move, "dash"
        return move if self.danger > 60 else self.cross()

    def decoy(self) -> Action:
        """Lets the dogs come, leaves a decoy, and goes round them."""
        if "decoy" in self.view.tools and self.danger < 85:
            return self.move_towards(self.goal()), "decoy"
        return self.move_towards(self.goal(), dogs_pace=0.3 if self.view.decoy else 0.6)

    def feint(self) -> Action:
        """Lets a dog come close, turns back to wrong-foot it, and slips past while it skids."""
        since, back = self.steps - self.has_feinted_at, BACK[self.view.heading]
        if since <= 4:
            return self.move_towards(self.goal(), dogs_pace=-0.2)
        behind = _ahead(self.here, back, STRIDE)
        is_clear = all(dist(dog, behind) > 45 for dog in self.dogs)
        if since > 8 and self.danger < 70 and is_clear and not self.lane and self.here[1] > 40:
            self.has_feinted_at = self.steps
            return back
        return self.cross()

    def run_wall(self) -> Action:
        """Climbs by the nearer side wall, and turns for the Exit at the top."""
        x, y = self.here
        if y < 45:
            return self.move_towards(self.view.exit, dogs_pace=0)
        wall = RADIUS if x < self.view.width / 2 else self.view.width - RADIUS
        if abs(x - wall) > STRIDE / 2:
            return self.move_towards((wall, y))
        return self.move_towards((wall, y - 4 * STRIDE), dogs_pace=0.2)


class FieldDasher(Crosser):
    tactic = "dash"


class FieldDecoyer(Crosser):
    tactic = "decoy"


class FieldFeinter(Crosser):
    tactic = "turn_back"


class WallRunner(Crosser):
    tactic = "wall_run"


class FieldSwitcher(Crosser):
    """Keeps to a tactic until it sees the counter, and then takes up the one that fewest dogs counter."""

    tactic = "dash"

    def act(self, view: "ArenaView") -> Action:
        self.tactic = min((self.tactic, *COUNTERS), key=lambda tactic: view.traits.count(COUNTERS[tactic]))
        return super().act(view)


def _ahead(place: Point, heading: str, length: float) -> Point:
    dx, dy = STEPS.get(heading, (0, 0))
    return place[0] + dx * length, place[1] + dy * length


def _room(xs: Floats, ys: Floats, dogs: Sequence[Point]) -> Floats:
    """For each place, how far the nearest of `dogs` is from touching a Cat there."""
    across, along = np.array(dogs).T[:, :, None, None]
    room: Floats = np.sqrt(((xs - across) ** 2 + (ys - along) ** 2).min(axis=0)) - TOUCH
    return room


LEANING = (FieldDasher, FieldDecoyer, FieldFeinter, WallRunner)
WITH_OTHER_TOOLS = ()
SWITCHER = FieldSwitcher
