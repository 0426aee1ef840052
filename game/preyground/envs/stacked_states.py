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
from preyground.worlds.observations.batch import RESET, SKIP, Batch
from preyground.worlds.observations.formats import Canvas

STAGES_IN_PLAY: Final = 4  # by default. Each costs a call, and room in the processor's cache.
MOST_STAGES_IN_PLAY: Final = 64
POOL_STAGES: Final = 100
STEPS_BETWEEN_RENEWALS: Final = 1000  # making a stage takes as long as about 50 steps of 1,024 games
# Arrays of a state that may be longer than their maze needs.
_INDEXED_BY_CELL: Final = {"visits", "visited", "turn_counts"}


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

    def restart(self, seed: int, canvases: Canvas, batch: Batch) -> None:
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
        self.worlds = deque((self._make() for _ in range(POOL_STAGES)), POOL_STAGES)
        self._last_renewal = 0

    def deal(self, step: int) -> World:
        if step - self._last_renewal >= STEPS_BETWEEN_RENEWALS:
            self._last_renewal = step
            self.worlds.append(self._make())  # which pushes out the one whose turn it was
        else:
            self.worlds.rotate(-1)
        return self.worlds[-1]

    def _make(self) -> World:
        self._made += 1
        return open_world(self._setup.with_seed(stage_seed(self._seed, self._made - 1)))


@dataclass(frozen=True)
class _Slot:
    """A stage in play, with a row for every game of each array that is sized to that stage."""

    world: World
    arrays: dict[str, NDArray[Any]]


class GeneratedStages:
    """Has the methods of `OneStage`. A game that begins an episode moves to another stage.

    It takes most of its state along, since a copy for each stage would not fit in the processor's cache.
    """

    def __init__(self, setup: Setup, world: World, kind: int, games: int, in_play: int) -> None:
        # The newer half of the stages take new episodes, while the episodes on the others run out.
        self._in_play, self._open_count = in_play, in_play // 2
        self._setup, self._team, self._kind, self._games = setup, first_team(world, setup), kind, games
        self._slots = [_Slot(world, {}) for _ in range(self._in_play)]
        self._slot_of = np.zeros(games, np.intp)

    def stages(self) -> list[Stage]:
        return [self._slots[slot].world.options.stage for slot in self._slot_of]

    def restart(self, seed: int, canvases: Canvas, batch: Batch) -> None:
        self._pool, self._step, self._turn = StagePool(self._setup, seed), 0, 0
        states = [cast(Any, world.new_state(0))._asdict() for world in self._pool.worlds]
        self._first_state = states[0]
        varying = {name for name in states[0] if len({state[name].shape for state in states}) > 1}
        for name in varying & _INDEXED_BY_CELL:
            largest = max((state[name] for state in states), key=len)
            self._first_state[name] = np.concatenate([largest, largest])  # with room for any later maze
        self._sized_to_stage = sorted(varying - _INDEXED_BY_CELL)
        self._shared = {name: self._stacked(array) for name, array in self._first_state.items()}
        self._by_age = list(range(self._in_play))  # the slots, newest first
        for slot in range(self._open_count):
            self._open(slot)
        self._orders = np.full((self._in_play, self._games, 1), SKIP, np.int8)
        self._slot_of[:] = self._in_play - 1
        self._places = self._slot_of * self._games + np.arange(self._games)  # in the flattened `_orders`
        self._counts = np.bincount(self._slot_of).tolist()  # of the games in each slot
        for world in self._pool.worlds:  # a world's first binding is slow, and would hold up a step
            self._bind(_Slot(world, {}), slice(None), canvases, batch)

    def seed(self, game: int, seed: int) -> None:
        for name, stack in self._shared.items():
            stack[game] = self._first_state[name]
        self._shared["clock"]["seed"][game] = seed

    def take_orders(self, orders: NDArray[np.int8]) -> None:
        self._step += 1
        if len(starting := (orders.ravel() == RESET).nonzero()[0]):
            self._move(starting)
        self._orders.ravel()[self._places] = orders.ravel()

    def bind(self, rows: slice, canvases: Canvas, batch: Batch) -> Callable[[], None]:
        calls: dict[int, tuple[_Slot, Callable[[], None]]] = {}

        def step() -> None:
            for number, slot in enumerate(self._slots):
                if self._counts[number]:
                    if number not in calls or calls[number][0] is not slot:
                        own = batch._replace(orders=self._orders[number])
                        calls[number] = slot, self._bind(slot, rows, canvases, own)
                    calls[number][1]()

        return step

    def _bind(self, slot: _Slot, rows: slice, canvases: Canvas, batch: Batch) -> Callable[[], None]:
        world = slot.world
        states = type(world.blank_state())(**self._shared | slot.arrays)
        states, canvases, batch = (rows_of(each, rows) for each in (states, canvases, batch))
        return world.bind_batch(states, self._team, world.format_of(self._kind), canvases, batch)

    def _move(self, games: NDArray[np.intp]) -> None:
        """Deals these games round the open stages, each to another than its last."""
        for slot in self._by_age[self._open_count :]:
            if not self._counts[slot]:
                self._open(slot)
                break
        open_slots = np.array(self._by_age[: self._open_count])
        turns = np.arange(self._turn, self._turn + len(games))
        turns += open_slots.take(turns, mode="wrap") == self._slot_of[games]
        self._turn = (self._turn + len(games)) % self._open_count
        self._orders.ravel()[self._places[games]] = SKIP
        self._slot_of[games] = slots = open_slots.take(turns, mode="wrap")
        self._places[games] = slots * self._games + games
        self._counts = np.bincount(self._slot_of, minlength=self._in_play).tolist()

    def _open(self, number: int) -> None:
        world = self._pool.deal(self._step)
        blank = cast(Any, world.blank_state())._asdict()
        for name in blank.keys() - self._sized_to_stage:  # kernels check no bounds
            if blank[name].size > self._first_state[name].size:
                raise ValueError(f"a generated stage needs more room for {name} than the stacked states have")
        self._slots[number] = _Slot(
            world, {name: self._stacked(blank[name]) for name in self._sized_to_stage}
        )
        self._by_age.insert(0, self._by_age.pop(self._by_age.index(number)))
        self._turn = 0

    def _stacked(self, array: NDArray[Any]) -> NDArray[Any]:
        return np.repeat(array[None], self._games, axis=0)
