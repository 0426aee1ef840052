"""A maze as it is being drawn, and what each brush does to it."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Final

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.maze.layout import Mask, Point
from preyground.worlds.maze.text import DOOR, FORMAT, GHOSTS, parse_layout

WALL, FLOOR, PELLET, POWER_PILL, PLAYER, GHOST = "% .oPG"
NUMBERED_GHOSTS: Final = "123456789"

Grid = NDArray[np.str_]  # indexed [y, x]


class Brush(Enum):
    """Each has a title, the character that it paints, and a line of help."""

    WALLS = "Wall", WALL, "Draws walls. On the outer wall, it closes a tunnel."
    PELLETS = "Pellet", PELLET, "Lays pellets, and cuts a corridor through any wall in its way."
    POWER_PILLS = "Power pill", POWER_PILL, "Makes the ghosts edible. In Pac-Man it is a plain pellet."
    ERASER = "Eraser", FLOOR, "Leaves bare floor."
    PLAYERS_START = "Your start", PLAYER, "Moves the place where you start."
    GHOSTS_START = "Ghost", GHOST, "Adds a ghost. Erase one to remove it."
    DOORS = "Ghost door", DOOR, "The door of the ghosts' house. You cannot pass it."
    TUNNELS = "Tunnel", FLOOR, "Digs from the nearest side of the maze, and out of the opposite side."

    def __init__(self, title: str, character: str, description: str) -> None:
        self.title, self.character, self.description = title, character, description


@dataclass(frozen=True)
class Drawing:
    rows: tuple[str, ...]  # all of one length, in a stage file's characters
    comments: tuple[str, ...] = (f"; format: {FORMAT}",)  # one may give the walls' colour

    @classmethod
    def from_text(cls, text: str, name: str = "maze") -> "Drawing":
        """Raises the stage reader's UserError if the text is not a sound maze."""
        layout = parse_layout(text, name)
        masks = [layout.doors, layout.walls, layout.pellets, layout.power_pills]
        grid = np.select(masks, [DOOR, WALL, PELLET, POWER_PILL], FLOOR)
        grid[layout.player[::-1]] = PLAYER
        for seat, (x, y) in enumerate(layout.ghosts):
            grid[y, x] = NUMBERED_GHOSTS[seat : seat + 1] or GHOST
        comments = tuple(line.strip() for line in text.split("\n") if line.strip().startswith(";"))
        return cls(_rows_of(grid), comments)

    @classmethod
    def room(cls, width: int, height: int) -> "Drawing":
        """An outer wall round a field of pellets, with the player and two ghosts."""
        grid = np.pad(np.full((height - 2, width - 2), PELLET), 1, constant_values=WALL)
        grid[-2, width // 2] = PLAYER
        grid[1, [1, -2]] = GHOST
        return cls(_rows_of(grid))

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def text(self) -> str:
        """As its stage file has it."""
        return "\n".join([*self.comments, *self.rows, ""])

    def mask(self, characters: str) -> Mask:
        return np.isin(self._grid(), list(characters))

    def cells(self, characters: str) -> list[Point]:
        return [(x, y) for y, row in enumerate(self.rows) for x, each in enumerate(row) if each in characters]

    def ghosts(self) -> list[Point]:
        """In the order of their seats."""
        return sorted(self.cells(GHOSTS), key=lambda cell: self.rows[cell[1]][cell[0]])

    def targets(self, brush: Brush, cell: Point, is_mirrored: bool) -> set[Point]:
        """The cell and its mirror image, unless it is for the player, of whom there is only one."""
        x, y = cell
        return {cell, (self.width - 1 - x, y)} if is_mirrored and brush is not Brush.PLAYERS_START else {cell}

    def painted(self, brush: Brush, cell: Point, is_mirrored: bool) -> "Drawing":
        grid = self._grid()
        for x, y in self.targets(brush, cell, is_mirrored):
            if brush is Brush.TUNNELS:
                _dig_tunnel(grid, x, y)
            else:
                _paint(grid, brush, x, y)
        # In a stage file, a row of nothing but floor can be taken for a blank line.
        for row in np.flatnonzero((grid == FLOOR).all(axis=1)):
            grid[row, [0, -1]] = PELLET
        return replace(self, rows=_rows_of(grid))

    def _grid(self) -> Grid:
        return np.array([list(row) for row in self.rows])


def _rows_of(grid: Grid) -> tuple[str, ...]:
    return tuple("".join(row) for row in grid.tolist())


def _paint(grid: Grid, brush: Brush, x: int, y: int) -> None:
    (height, width), there = grid.shape, grid[y, x]
    is_at_side, is_at_top_or_bottom = x in (0, width - 1), y in (0, height - 1)
    if (is_at_side or is_at_top_or_bottom) and (there == WALL or brush is Brush.DOORS):
        return  # only a tunnel opens the outer wall, so a stroke that runs over it does no harm
    if there in PLAYER + GHOSTS and brush in (Brush.PELLETS, Brush.POWER_PILLS, Brush.GHOSTS_START):
        return
    if brush is Brush.PLAYERS_START:
        if there in GHOSTS:
            return
        grid[grid == PLAYER] = FLOOR
    grid[y, x] = brush.character
    if brush is Brush.WALLS:  # a tunnel closes at both ends
        grid[height - 1 - y if is_at_top_or_bottom else y, width - 1 - x if is_at_side else x] = WALL


def _dig_tunnel(grid: Grid, x: int, y: int) -> None:
    """Clears the wall from both ends of the cell's row, or of its column if the top or bottom is nearer."""
    height, width = grid.shape
    to_side, to_top_or_bottom = min(x, width - 1 - x), min(y, height - 1 - y)
    if to_side == to_top_or_bottom == 0:
        return
    line = grid[y] if to_side <= to_top_or_bottom else grid[:, x]
    for inwards in (line, line[::-1]):
        for index, character in enumerate(inwards):
            if character != WALL:
                break
            inwards[index] = FLOOR
