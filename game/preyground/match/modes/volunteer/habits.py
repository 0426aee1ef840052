"""Finds a player's habit: the tactic that they lean on, if any stands out from pressing keys at random.

Someone who mashes the keys also dashes and turns back, so a count alone proves nothing.

- A tactic on a key (a tool, or turning back) stands out by its timing. Presses at random moments meet danger
  as often as the player is in danger, and a binomial test asks whether this player's met it more often.
- A tactic at a place (a tunnel, or a power pill) stands out by its count. Random keys seldom get there, and a
  Poisson test asks whether this player did more often.
- A fake-out is never a habit, because the opponents decide when to pounce.

A use counts if an opponent was within six cells. Two tactics have more to them:

- A pill also counts if the player waited beside it. Everyone eats about as many pills as the maze gives, but
  those who lean on them lie in wait. A person waits by going to and fro, so those turns are not turning back.
- A tunnel run needs no opponent near, as it is made from well ahead. The next one counts only once the player
  has left that row, since random keys can bounce in a tunnel, and one held key can loop through it.

Every careful player turns back and eats pills. So of the tactics that stand out, the habit is the one whose
count is furthest above that of a usual player, in standard deviations.
"""

from collections import Counter
from math import comb, exp, factorial, log, sqrt
from typing import Final, NamedTuple, cast

import numpy as np

from preyground.worlds.contract.events import EventKind
from preyground.worlds.engine.moves import OPPOSITE, STAY
from preyground.worlds.engine.state import State
from preyground.worlds.maze.graph import WALL
from preyground.worlds.outwit.rules.encounters import DITHER_TICKS, TURN_BACK_GAP
from preyground.worlds.outwit.rules.state import OutwitState
from preyground.worlds.outwit.tables.phases import CHARGING
from preyground.worlds.outwit.tables.settings import TICKS_A_SECOND
from preyground.worlds.outwit.tables.tactics import DASH, DECOY, POWER_PILL, TUNNEL, TURN_BACK
from preyground.worlds.outwit.world.maze import MazeWorld

DANGER_CELLS: Final = TURN_BACK_GAP
BESIDE_CELLS: Final = 3  # from a power pill
WAIT_TICKS: Final = TICKS_A_SECOND  # in all, beside one pill. Running straight at it takes 0.4 s.
SIGNIFICANCE: Final = 0.01  # for all of the tactics together
# Counted uses a minute. `python -m manual_tables.volunteers --rates` measures both.
USUAL_RATES: Final = {TURN_BACK: 4.6, TUNNEL: 2.5, POWER_PILL: 1.1, DASH: 1.4, DECOY: 1.4}
RANDOM_RATES: Final = {TUNNEL: 0.2, POWER_PILL: 0.4}  # of the masher that makes most
LEAST_ABOVE_USUAL: Final = 2.0  # standard deviations, for a tunnel


class Evidence(NamedTuple):
    """How a tactic's use compares with chance."""

    tactic: int
    uses: int
    counted: int  # of those uses
    by_chance: float  # how many would count if keys were pressed at random
    p_value: float

    @property
    def stands_out(self) -> bool:
        return self.p_value < SIGNIFICANCE / len(USUAL_RATES)


class HabitWatcher:
    """Call `before_tick` and `after_tick` around every tick of a run in a maze."""

    def __init__(self, world: MazeWorld) -> None:
        self._world = world
        self._uses, self.counted = Counter[int](), Counter[int]()  # by tactic, like the next two
        self._chances = Counter[int]()  # ticks in which it was ready
        self._chances_that_count = Counter[int]()
        self._would_count: dict[int, bool] = {}  # as the tick began, for each tactic that was ready
        self._waits = Counter[int]()  # ticks spent beside each uneaten pill, by its cell
        self._tunnel_row: int | None = None  # of the last tunnel run, until the player leaves it
        self._heading, self._ticks, self._events_seen = STAY, 0, 0
        self._turned_at = -DITHER_TICKS

    @property
    def minutes(self) -> float:
        return self._ticks / TICKS_A_SECOND / 60

    def before_tick(self, state: State) -> None:
        state, maze = cast(OutwitState, state), self._world.board.maze
        cell, self._heading = state.prey[["cell", "heading"]].item()
        ghosts = [at for at, phase in state.opponents[["cell", "phase"]].tolist() if phase <= CHARGING]

        def gap_from(start: int) -> int:
            return min((maze.distances.item(start, each) for each in ghosts), default=DANGER_CELLS + 1)

        gap, behind = gap_from(cell), maze.neighbours.item(cell, OPPOSITE[self._heading])
        is_near, recharges = gap <= DANGER_CELLS, state.tactics["recharge"].tolist()
        wait = self._wait_beside_pill(state, cell)
        self._would_count = {tool: is_near for tool in (DASH, DECOY) if not recharges[tool]}
        self._would_count[POWER_PILL] = is_near or wait >= WAIT_TICKS
        if maze.ys.item(cell) != self._tunnel_row:
            self._would_count[TUNNEL], self._tunnel_row = True, None
        if not wait and self._ticks >= self._turned_at + DITHER_TICKS:  # once a second, as in the rules
            self._would_count[TURN_BACK] = is_near and behind != WALL and gap_from(behind) > gap
        self._chances.update(self._would_count.keys())
        self._chances_that_count.update(each for each, is_so in self._would_count.items() if is_so)

    def after_tick(self, state: State) -> None:
        world, (cell, heading) = self._world, cast(OutwitState, state).prey[["cell", "heading"]].item()
        self._ticks += 1
        # The rules report a turn back only if it leads away from danger, and the test needs all of them.
        if heading == OPPOSITE[self._heading] != STAY:
            self._count(TURN_BACK)
            if self._would_count.get(TURN_BACK):
                self._turned_at = self._ticks
        for event in world.events_since(state, self._events_seen):
            if event.kind is EventKind.TACTIC_USED and event.detail != TURN_BACK:
                self._count(event.detail)
                if event.detail == TUNNEL:
                    self._tunnel_row = world.board.maze.ys.item(cell)
        self._events_seen = world.event_count(state)

    def evidence(self, tactic: int) -> Evidence:
        uses, counted = self._uses[tactic], self.counted[tactic]
        if tactic in RANDOM_RATES:
            by_chance = RANDOM_RATES[tactic] * self.minutes
            p_value = poisson_tail(counted, by_chance)
        else:
            share = self._chances_that_count[tactic] / max(self._chances[tactic], 1)
            by_chance, p_value = uses * share, binomial_tail(counted, uses, share)
        return Evidence(tactic, uses, counted, by_chance, p_value)

    def habit(self) -> Evidence | None:
        def above_usual(evidence: Evidence) -> float:
            usual = USUAL_RATES[evidence.tactic] * self.minutes
            return (evidence.counted - usual) / sqrt(usual)

        # Someone who only wanders passes tunnels too, more often than keys that jitter do.
        candidates = [
            each
            for each in map(self.evidence, USUAL_RATES)
            if each.stands_out and (each.tactic != TUNNEL or above_usual(each) >= LEAST_ABOVE_USUAL)
        ]
        return max(candidates, key=above_usual, default=None)

    def _wait_beside_pill(self, state: OutwitState, cell: int) -> int:
        """Counts this tick, and returns the ticks spent so far beside the pill that is here, or 0."""
        pills, distances = np.flatnonzero(state.field.no_power_pill == 0), self._world.board.maze.distances
        beside = [pill for pill in pills.tolist() if distances.item(cell, pill) <= BESIDE_CELLS]
        self._waits = Counter({pill: self._waits[pill] + (pill in beside) for pill in pills.tolist()})
        return max((self._waits[pill] for pill in beside), default=0)

    def _count(self, tactic: int) -> None:
        if tactic in self._would_count:
            self._uses[tactic] += 1
            self.counted[tactic] += self._would_count[tactic]


# The download has no SciPy, and must be able to give a talk.


def binomial_tail(least: int, trials: int, chance: float) -> float:
    """The chance of `least` successes or more."""
    if least == 0 or chance in (0, 1):
        return float(least == 0 or chance == 1)
    # By logarithms, since someone who dithers makes more trials than a float's factorials allow.
    logs = (log(comb(trials, n)) + n * log(chance) + (trials - n) * log(1 - chance) for n in range(least))
    return 1 - sum(map(exp, logs))


def poisson_tail(least: int, mean: float) -> float:
    """The chance of `least` events or more. No run has anywhere near a hundred by chance."""
    return 1 - sum(exp(-mean) * mean**n / factorial(n) for n in range(min(least, 100)))
