"""All that differs between the games in Outwit: their tuning, and how their states are read."""

from abc import ABC, abstractmethod
from math import hypot, inf
from random import Random
from typing import Any, ClassVar, Final

from preyground.match.modes.status import Point
from preyground.worlds.deadend.arena import CAT_RADIUS, DOG_HALF_SIDE
from preyground.worlds.mspacman.state import ROAMING


class Variant(ABC):
    """`world` and `state` are always those of the variant's own game. Distances are in its view's units."""

    stage_noun: ClassVar[str]
    wins_a_stage: ClassVar[int] = 1
    has_food: ClassVar[bool] = True  # without food, points are at stake until the round is won
    is_continuous: ClassVar[bool] = False  # if so it is judged at every tick, and else at every step
    near: ClassVar[float]  # a close call begins within this distance of an opponent
    clear: ClassVar[float]  # and is paid once the gap has opened to this
    same_place: ClassVar[float]  # fake-outs no further apart than this are the same trick
    # Each of these goes from the first value at the lowest pressure to the second at the highest.
    speeds: ClassVar[tuple[float, float]]  # of the opponents, as a multiple of their usual speed
    strengths: ClassVar[tuple[float, float]]  # of their team, as a height on the director's ladder
    clear_points: ClassVar[int]
    points_a_second: ClassVar[int]  # of the time bonus

    @abstractmethod
    def player(self, world: Any, state: Any) -> Point: ...

    @abstractmethod
    def gaps(self, world: Any, state: Any) -> list[float]:
        """From the player to each opponent. One that is harmless now is infinitely far."""

    @abstractmethod
    def par_seconds(self, world: Any) -> float:
        """A win in less time than this earns a time bonus."""

    def prize_places(self, world: Any, rng: Random) -> list[Point]:
        return []


class _Maze(Variant, ABC):
    stage_noun = "maze"
    near, clear, same_place = 2, 4, 2
    clear_points, points_a_second = 500, 25
    par_seconds_a_pellet: ClassVar[float]

    def player(self, world: Any, state: Any) -> Point:
        maze, cell = world.board.maze, state.prey["cell"].item()
        return maze.xs.item(cell), maze.ys.item(cell)


class PacMan(_Maze):
    speeds, strengths = (0.9, 1.45), (0.5, 1.0)
    par_seconds_a_pellet = 0.3

    def gaps(self, world: Any, state: Any) -> list[float]:
        gaps: list[float] = world.board.maze.distances[state.prey["cell"].item()][state.ghosts].tolist()
        return gaps

    def par_seconds(self, world: Any) -> float:
        return float(self.par_seconds_a_pellet * world.board.pellet_count)


class MsPacMan(_Maze):
    speeds, strengths = (0.65, 1.0), (0.5, 1.0)
    par_seconds_a_pellet = 0.35

    def gaps(self, world: Any, state: Any) -> list[float]:
        distances = world.board.maze.distances[state.prey["cell"].item()]
        return [
            distances.item(cell) if phase == ROAMING and not is_blue else inf
            for cell, phase, is_blue in zip(
                *(state.ghosts[name].tolist() for name in ("cell", "phase", "frightened")), strict=True
            )
        ]

    def par_seconds(self, world: Any) -> float:
        return float(self.par_seconds_a_pellet * world.board.plans["pills"][0])


class DeadEnd(Variant):
    stage_noun, wins_a_stage = "arena", 3
    has_food, is_continuous = False, True
    near, clear, same_place = 14, 24, 30
    speeds, strengths = (0.6, 1.0), (0.4, 1.0)
    clear_points, points_a_second = 200, 10

    def player(self, world: Any, state: Any) -> Point:
        return state.cat["x"].item(), state.cat["y"].item()

    def gaps(self, world: Any, state: Any) -> list[float]:
        x, y = self.player(world, state)
        return [
            hypot(max(abs(dog_x - x) - DOG_HALF_SIDE, 0), max(abs(dog_y - y) - DOG_HALF_SIDE, 0)) - CAT_RADIUS
            for dog_x, dog_y in zip(state.dogs["x"].tolist(), state.dogs["y"].tolist(), strict=True)
        ]

    def par_seconds(self, world: Any) -> float:
        return float(world.board.step_limit * world.board.sub_steps / world.ticks_per_second)

    def prize_places(self, world: Any, rng: Random) -> list[Point]:
        """One by each side wall, one of them further up the field than the other."""
        board, is_left_higher = world.board, rng.random() < 0.5
        return [
            (
                round(board.width * (side + 0.12 * rng.random())),
                round(board.height * ((0.2 if is_higher else 0.55) + 0.15 * rng.random())),
            )
            for side, is_higher in ((0.1, is_left_higher), (0.78, not is_left_higher))
        ]


VARIANTS: Final[dict[str, Variant]] = {"pacman": PacMan(), "mspacman": MsPacMan(), "deadend": DeadEnd()}
