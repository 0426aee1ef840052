"""A maze as drawn: walls, pellets and starting cells."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.engine.moves import DX, DY, STAY

Point = tuple[int, int]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Layout:
    """Masks are indexed [y, x]. A door is a wall too, for a game whose ghosts have no house."""

    walls: Mask
    doors: Mask
    pellets: Mask
    power_pills: Mask
    player: Point
    ghosts: tuple[Point, ...]

    @property
    def width(self) -> int:
        return int(self.walls.shape[1])

    @property
    def height(self) -> int:
        return int(self.walls.shape[0])

    def with_ghosts(self, count: int | None) -> "Layout":
        """With the first `count` starts, which are used again if there are too few."""
        starts = tuple(self.ghosts[index % len(self.ghosts)] for index in range(count or len(self.ghosts)))
        return replace(self, ghosts=starts)

    def fingerprint(self) -> tuple[object, ...]:
        """Equal for two files that draw the same maze."""
        masks = (self.walls, self.doors, self.pellets, self.power_pills)
        return (self.width, self.player, self.ghosts, *(mask.tobytes() for mask in masks))

    def neighbour(self, cell: Point, move: int) -> Point | None:
        """Where a move leads, through a tunnel if both borders are open, or None at a wall."""
        x, y = (cell[0] + DX[move]) % self.width, (cell[1] + DY[move]) % self.height
        return None if self.walls[y, x] or (x, y) == cell else (x, y)

    def neighbours(self, cell: Point) -> list[Point]:
        return [beside for move in range(STAY) if (beside := self.neighbour(cell, move))]

    def reachable(self, starts: Iterable[Point]) -> Mask:
        mask = np.zeros_like(self.walls)
        for x, y in self._flood(starts, lambda _: True):
            mask[y, x] = True
        return mask

    def complexity(self) -> float:
        """The paper's C: one over the mean length of the corridors that the player can reach.

        A corridor is a maximal run of cells with exactly two open neighbours. A maze with none has C = 1.
        """
        unseen = {
            cell for cell in self._flood([self.player], lambda _: True) if len(self.neighbours(cell)) == 2
        }
        cells, corridors = len(unseen), 0
        while unseen:
            unseen -= self._flood([unseen.pop()], unseen.__contains__)
            corridors += 1
        return corridors / cells if cells else 1.0

    def describe(self) -> dict[str, int | float]:
        return {
            "width": self.width,
            "height": self.height,
            "pellets": int(self.pellets.sum()),
            "power_pills": int(self.power_pills.sum()),
            "ghosts": len(self.ghosts),
            "complexity": self.complexity(),
        }

    def _flood(self, starts: Iterable[Point], admits: Callable[[Point], bool]) -> set[Point]:
        found = set(starts)
        frontier = list(found)
        while frontier:
            for beside in self.neighbours(frontier.pop()):
                if beside not in found and admits(beside):
                    found.add(beside)
                    frontier.append(beside)
        return found
