"""The states of a vector environment's games, stacked for the kernel that steps them all.

One call of that kernel plays one stage. On generated stages, games are therefore spread over a few stages
at a time, and each step makes one call for each, which skips the games that are elsewhere.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, cast

import numpy as np
from numpy.typing import NDArray

from preyground.envs.episodes import stage_seed
from preyground.match.build import first_team, open_world
from preyground.match.setup import Setup
from preyground.worlds.contract.world import World
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import CLOCK
from preyground.worlds.observations.batch import RESET, SKIP, Batch
from preyground.worlds.observations.formats import Canvas

STAGES_IN_PLAY: Final = 12
OPEN_STAGES: Final = 6  # the newest of those take new episodes, while the others' episodes run out
POOL_STAGES: Final = 100
STEPS_BETWEEN_RENEWALS: Final = 500  # opening a stage takes as long as about 40 steps of 1,024 games


def rows_of(arrays: Any, rows: slice) -> Any:
    """A NamedTuple of stacked arrays, cut to some of its games."""
    return arrays._make(array[rows] for array in arrays)


class OneStage:
    def __init__(self, setup: Setup, world: World, kind: int, games: int) -> None:
        self._world, self._team, self._kind = world, first_team(world, setup), kind
        self._first_state = cast(Any, world.new_state(0))
        self._states = self._first_state._make(np.stack([array] * games) for array in self._first_state)

    def stages(self) -> list[Stage]:
        return [self._world.options.stage] * len(self._states.clock)

    def restart(self, seed: int) -> None:
        """Call it when all games are about to be seeded."""

    def seed(self, game: int, seed: int) -> None:
        for stack, first in zip(self._states, self._first_state, strict=True):
            stack[game] = first
        self._states.clock["seed"][game] = seed

    def take_orders(self, orders: NDArray[np.int8]) -> None:
        """Call it before each step. Here the kernel reads the batch's own orders."""

    def bind(self, rows: slice, canvases: Canvas, batch: Batch) -> Callable[[], None]:
        """A call that steps these games."""
        states, canvases, batch = (rows_of(each, rows) for each in (self._states, canvases, batch))
        return self._world.bind_batch(states, self._team, self._world.format_of(self._kind), canvases, batch)


class StagePool:
    """Opened stages, which are dealt in turn. Now and then one is replaced by a stage never seen before."""

    def __init__(self, setup: Setup, seed: int) -> None:
        self._setup, self._seed, self._made = setup, seed, 0
        self._worlds = deque((self._make() for _ in range(POOL_STAGES)), POOL_STAGES)
        self._last_renewal = 0

    def deal(self, step: int) -> World:
        if step - self._last_renewal >= STEPS_BETWEEN_RENEWALS:
            self._last_renewal = step
            self._worlds.append(self._make())  # which pushes out the one whose turn it was
        else:
            self._worlds.rotate(-1)
        return self._worlds[-1]

    def _make(self) -> World:
        self._made += 1
        return open_world(self._setup.with_seed(stage_seed(self._seed, self._made - 1)))


@dataclass(frozen=True, eq=False)
class _Slot:
    """A stage in play. It has a state for every game, though only some games are on it."""

    world: World
    memory: dict[str, NDArray[np.uint8]]  # for each array of a state but the clock. The next stage reuses it.


class GeneratedStages:
    """Has the methods of `OneStage`. A game that begins an episode moves to another stage."""

    def __init__(self, setup: Setup, world: World, kind: int, games: int) -> None:
        self._setup, self._team, self._kind, self._games = setup, first_team(world, setup), kind, games
        self._clocks = np.zeros((STAGES_IN_PLAY, games, 1), CLOCK)
        self._orders = np.full((STAGES_IN_PLAY, games, 1), SKIP, np.int8)
        self._slots = [_Slot(world, {}) for _ in range(STAGES_IN_PLAY)]
        self._slot_of = np.zeros(games, np.intp)
        self._places = np.arange(games)  # of each game's order, in the flattened `_orders`
        self._counts = [0] * STAGES_IN_PLAY  # of the games in each slot
        self._seeds, self._episodes = np.zeros(games, np.uint64), np.zeros(games, np.int64)

    def stages(self) -> list[Stage]:
        return [self._slots[slot].world.options.stage for slot in self._slot_of]

    def restart(self, seed: int) -> None:
        self._pool, self._step, self._turn = StagePool(self._setup, seed), 0, 0
        self._by_age = list(range(STAGES_IN_PLAY))  # the slots, newest first
        for slot in range(OPEN_STAGES):
            self._open(slot)
        self._orders.fill(SKIP)
        self._slot_of[:] = STAGES_IN_PLAY - 1
        self._places = self._slot_of * self._games + np.arange(self._games)
        self._counts = np.bincount(self._slot_of).tolist()

    def seed(self, game: int, seed: int) -> None:
        self._seeds[game], self._episodes[game] = seed, 0

    def take_orders(self, orders: NDArray[np.int8]) -> None:
        self._step += 1
        if len(starting := (orders.ravel() == RESET).nonzero()[0]):
            self._move(starting)
        self._orders.ravel()[self._places] = orders.ravel()

    def bind(self, rows: slice, canvases: Canvas, batch: Batch) -> Callable[[], None]:
        canvases, batch = rows_of(canvases, rows), rows_of(batch, rows)
        calls: dict[int, tuple[_Slot, Callable[[], None]]] = {}

        def bind_slot(number: int) -> Callable[[], None]:
            world, own = self._slots[number].world, batch._replace(orders=self._orders[number, rows])
            states = rows_of(self._states(number), rows)
            return world.bind_batch(states, self._team, world.format_of(self._kind), canvases, own)

        def step() -> None:
            for number, slot in enumerate(self._slots):
                if self._counts[number]:
                    if number not in calls or calls[number][0] is not slot:
                        calls[number] = slot, bind_slot(number)
                    calls[number][1]()

        return step

    def _move(self, games: NDArray[np.intp]) -> None:
        """Deals these games round the open stages, each to another than its last."""
        for slot in self._by_age[OPEN_STAGES:]:
            if not self._counts[slot]:
                self._open(slot)
                break
        open_slots, turns = np.array(self._by_age[:OPEN_STAGES]), self._turn + np.arange(len(games))
        turns += open_slots[turns % OPEN_STAGES] == self._slot_of[games]
        self._turn += len(games)
        self._orders.ravel()[self._places[games]] = SKIP
        self._slot_of[games] = slots = open_slots[turns % OPEN_STAGES]
        self._places[games] = places = slots * self._games + games
        self._counts = np.bincount(self._slot_of, minlength=STAGES_IN_PLAY).tolist()
        # These two decide all of an episode's chance. The kernel adds one to the number as it begins.
        clocks = self._clocks.ravel()
        clocks["seed"][places], clocks["game"][places] = self._seeds[games], self._episodes[games] - 1
        self._episodes[games] += 1

    def _open(self, number: int) -> None:
        world, memory = self._pool.deal(self._step), self._slots[number].memory
        self._slots[number], self._turn = _Slot(world, memory), 0
        self._by_age.insert(0, self._by_age.pop(self._by_age.index(number)))
        for stack, first in zip(self._states(number), world.new_state(0), strict=True):
            if first.size:  # as bytes, since records are copied a field at a time
                stack.reshape(self._games, -1).view(np.uint8)[:] = first.ravel().view(np.uint8)

    def _states(self, number: int) -> Any:
        """The slot's memory, in the shapes that its stage needs."""
        slot = self._slots[number]
        blank, stacks = cast(Any, slot.world.blank_state()), {"clock": self._clocks[number]}
        for name, array in blank._asdict().items():
            if name not in stacks:
                size = self._games * array.nbytes
                if name not in slot.memory or len(slot.memory[name]) < size:
                    slot.memory[name] = np.zeros(size, np.uint8)
                stacks[name] = slot.memory[name][:size].view(array.dtype).reshape(self._games, *array.shape)
        return type(blank)(**stacks)
