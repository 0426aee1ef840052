"""Generates mazes: symmetric, with tunnels, and with no dead ends.

A maze begins as a full lattice of corridors, with a block of wall in each gap. Corridors are then closed in
mirrored pairs, which merges the blocks on their two sides. A corridor is closed only if those are different
blocks, so the maze stays connected, and only if both its ends keep two other ways, so no dead end appears.
"""

import re
from colorsys import hsv_to_rgb
from dataclasses import dataclass
from itertools import accumulate, pairwise, product
from random import Random
from typing import Final

Junction = tuple[int, int]  # a column and a row of the lattice
Corridor = tuple[Junction, Junction]  # between neighbours, the upper or left one first
Gap = tuple[int, int]  # between four junctions, named by the upper left one

MOST_GAPS_A_BLOCK: Final = 4
MOST_CELLS_WITHOUT_A_CHOICE: Final = 14  # a longer corridor is a trap
TUNNEL_MARGIN: Final = 2  # columns added at each side, so that a tunnel is long enough to lose a ghost in
_OUTSIDE: Final = (-1, -1)  # the gap that stands for the outer wall
_COLOUR: Final = re.compile(r"^; colour: #([0-9a-f]{6})$", re.MULTILINE)


@dataclass(frozen=True)
class MazeStyle:
    columns: tuple[int, ...]  # the x of each upright corridor: an even number of them, placed symmetrically
    rows: int
    has_house: bool  # and power pills


ARCADE: Final = MazeStyle((1, 4, 7, 10, 14, 17, 20, 23), rows=9, has_house=True)
PLAIN: Final = MazeStyle((1, 4, 7, 11, 14, 17), rows=8, has_house=False)


def generate_maze(style: MazeStyle, seed: int, hue: float) -> str:
    """The text of a maze. `hue`, from 0 to 1, is that of its walls."""
    # Only `random()` is drawn on, since its sequence alone is the same in every Python version.
    lattice = _Lattice(style, Random(seed))
    lattice.close_corridors()
    colour = bytes(round(255 * part) for part in hsv_to_rgb(hue, 0.62, 1.0)).hex()
    return "\n".join(["; format: 1", f"; colour: #{colour}", *lattice.draw(), ""])


def wall_colour(text: str) -> tuple[int, int, int] | None:
    """The colour that a maze's text gives its walls, if it gives one."""
    if found := _COLOUR.search(text):
        red, green, blue = bytes.fromhex(found[1])
        return red, green, blue
    return None


class _Lattice:
    def __init__(self, style: MazeStyle, rng: Random) -> None:
        self._style, self._rng = style, rng
        self._last_column, self._last_row = len(style.columns) - 1, style.rows - 1
        self._middle = middle = self._last_column // 2  # the column just left of the centre
        self._house_row = 2 + self._below(2)  # of the corridor above the house
        self._start_row = self._last_row - 1 - self._below(2)
        tall_row = (0, self._last_row - 1, self._last_row - 2)[self._below(3)]
        self._ys = list(accumulate((3 + (row == tall_row) for row in range(self._last_row)), initial=1))
        upper = 2 + self._below(2)
        self._tunnel_rows = [(upper, upper + 3), (upper + 1,)][self._below(2)]

        junctions = set(product(range(len(style.columns)), range(style.rows)))
        self._corridors = {
            ((column, row), other)
            for column, row in junctions
            for other in ((column + 1, row), (column, row + 1))
            if other in junctions
        }
        self._kept = {
            self._central(self._start_row),
            self._central(0 if not style.has_house else self._house_row),
        }
        self._house_gaps: set[Gap] = set()
        if style.has_house:
            self._house_gaps = set(
                product(range(middle - 1, middle + 2), (self._house_row, self._house_row + 1))
            )
            self._corridors -= {
                each for each in self._corridors if set(self._sides(each)) <= self._house_gaps
            }
            self._kept |= {each for each in self._corridors if set(self._sides(each)) & self._house_gaps}
        else:  # the ghosts start along the top
            self._kept |= self._mirrored(((middle - 1, 0), (middle, 0)))
        for row in self._tunnel_rows:
            self._kept |= self._mirrored(((0, row), (1, row)))
        self._blocks: dict[Gap, frozenset[Gap]] = {}  # of each gap that has merged with another

    def close_corridors(self) -> None:
        for _, corridor in sorted(
            (self._rng.random(), each) for each in sorted(self._corridors - self._kept)
        ):
            pair = sorted(self._mirrored(corridor))
            if corridor == pair[0]:
                blocks = dict(self._blocks)
                if all(self._merge(blocks, each) for each in pair) and self._has_ways_out(set(pair)):
                    self._corridors.difference_update(pair)
                    self._blocks = blocks

    def draw(self) -> list[str]:
        xs, ys = self._style.columns, self._ys
        width, centre = xs[-1] + 2, (xs[-1] + 1) // 2
        grid = [["%"] * width for _ in range(ys[-1] + 2)]

        def paint(x: int, y: int, character: str) -> None:
            grid[y][x] = grid[y][width - 1 - x] = character

        for corridor in sorted(self._corridors, key=self._rings_house):
            (left, top), (right, bottom) = corridor
            for x, y in product(range(xs[left], xs[right] + 1), range(ys[top], ys[bottom] + 1)):
                grid[y][x] = " " if self._rings_house(corridor) else "."
        for row in self._tunnel_rows:
            paint(0, ys[row], " ")
        paint(centre - 1, ys[self._start_row], " ")
        paint(centre, ys[self._start_row], "P")
        if self._style.has_house:
            top = ys[self._house_row]
            for x, y in product(range(centre - 3, centre + 1), range(top + 2, top + 5)):
                paint(x, y, " ")
            paint(centre, top + 1, "-")
            grid[top][centre] = "1"
            grid[top + 3][centre - 2 : centre + 3] = "3 2 4"
            for row in (0, self._last_row - 1):
                paint(xs[0], ys[row] + (row == 0), "o")
        else:
            paint(centre - 1, ys[0], "G")
            paint(centre - 3, ys[0], "G")
        margins = [(" " if row[0] == " " else "%") * TUNNEL_MARGIN for row in grid]
        return [margin + "".join(row) + margin for margin, row in zip(margins, grid, strict=True)]

    def _merge(self, blocks: dict[Gap, frozenset[Gap]], corridor: Corridor) -> bool:
        """Joins the blocks on a corridor's two sides, and tells whether that is allowed."""
        first, second = (blocks.get(side, frozenset({side})) for side in self._sides(corridor))
        block = first | second
        blocks |= dict.fromkeys(block, block)
        if _OUTSIDE in block:  # the outer wall takes in only single gaps, as notches along the border
            is_small = any(len(each) == 1 and _OUTSIDE not in each for each in (first, second))
            return is_small and _OUTSIDE in self._sides(corridor)
        return first != second and len(block) <= MOST_GAPS_A_BLOCK

    def _has_ways_out(self, closed: set[Corridor]) -> bool:
        """Whether closing these corridors leaves no dead end, and no long way without a choice."""

        def ways(junction: Junction) -> list[Junction]:
            column, row = junction
            beside = ((column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1))
            corridors = {other: (min(junction, other), max(junction, other)) for other in beside}
            return [
                other for other, each in corridors.items() if each in self._corridors and each not in closed
            ]

        def cells_to_a_choice(start: Junction, first: Junction) -> int:
            path = [start, first]
            while len(onward := ways(path[-1])) == 2 and path[-1] != start:
                path += [other for other in onward if other != path[-2]]
            return sum(self._length(*step) for step in pairwise(path))

        for end in {end for corridor in closed for end in corridor}:
            exits = ways(end)
            if len(exits) < 2:
                return False
            if (
                len(exits) == 2
                and sum(cells_to_a_choice(end, each) for each in exits) > MOST_CELLS_WITHOUT_A_CHOICE
            ):
                return False
        return True

    def _length(self, start: Junction, end: Junction) -> int:
        xs, ys = self._style.columns, self._ys
        return abs(xs[start[0]] - xs[end[0]]) + abs(ys[start[1]] - ys[end[1]])

    def _sides(self, corridor: Corridor) -> tuple[Gap, Gap]:
        (column, row), (other_column, _) = corridor
        first, second = (
            gap if 0 <= gap[0] < self._last_column and 0 <= gap[1] < self._last_row else _OUTSIDE
            for gap in ((column, row), (column - 1, row) if other_column == column else (column, row - 1))
        )
        return first, second

    def _rings_house(self, corridor: Corridor) -> bool:
        return bool(self._house_gaps.intersection(self._sides(corridor)))

    def _mirrored(self, corridor: Corridor) -> set[Corridor]:
        """The corridor and its mirror image."""
        first, second = sorted((self._last_column - column, row) for column, row in corridor)
        return {corridor, (first, second)}

    def _central(self, row: int) -> Corridor:
        return (self._middle, row), (self._middle + 1, row)

    def _below(self, limit: int) -> int:
        return int(self._rng.random() * limit)
