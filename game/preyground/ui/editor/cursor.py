"""The editor's cursor, which a mouse places and held keys move."""

from typing import Final

from preyground.worlds.engine.moves import DX, DY
from preyground.worlds.maze.layout import Point

SECONDS_BEFORE_REPEAT: Final = 0.28
SECONDS_A_REPEAT: Final = 0.06


class Cursor:
    def __init__(self, cell: Point) -> None:
        self.cell = cell
        self._held: list[int] = []  # moves, of which the last repeats
        self._seconds_to_repeat = 0.0

    def press(self, move: int) -> Point:
        """Returns the cell that it leads to, which may be outside the maze."""
        self.release(move)
        self._held.append(move)
        self._seconds_to_repeat = SECONDS_BEFORE_REPEAT
        return self._beside(move)

    def release(self, move: int) -> None:
        self._held = [each for each in self._held if each != move]

    def release_all(self) -> None:
        self._held.clear()

    def repeat(self, seconds: float) -> Point | None:
        """The next cell, if a held key is due to repeat."""
        self._seconds_to_repeat -= seconds
        if not self._held or self._seconds_to_repeat > 0:
            return None
        self._seconds_to_repeat = SECONDS_A_REPEAT
        return self._beside(self._held[-1])

    def walk_to(self, goal: Point) -> list[Point]:
        """Returns the cells on the way, each beside the last, so that a quick stroke leaves no gaps."""
        (x, y), cells = self.cell, []
        width, height = abs(goal[0] - x), abs(goal[1] - y)
        while (x, y) != goal:
            left_x, left_y = goal[0] - x, goal[1] - y
            if left_x and abs(left_x) * height >= abs(left_y) * width:
                x += 1 if left_x > 0 else -1
            else:
                y += 1 if left_y > 0 else -1
            cells.append((x, y))
        self.cell = goal
        return cells

    def _beside(self, move: int) -> Point:
        return self.cell[0] + DX[move], self.cell[1] + DY[move]
