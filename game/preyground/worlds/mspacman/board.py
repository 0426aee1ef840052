"""What is fixed in a game. All of a stage's mazes lie in one graph, so a cell's number names its maze."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from preyground.worlds.engine.state import Records
from preyground.worlds.jit.by_address import by_address
from preyground.worlds.maze.graph import FAR, WALL, Cells, Distances, Graph, Ints, measure
from preyground.worlds.maze.layout import Layout, Mask
from preyground.worlds.maze.player_model.population import Matrix, read_network
from preyground.worlds.maze.tunnels import find_tunnels
from preyground.worlds.maze.ways import Ways, build_ways
from preyground.worlds.mspacman import arcade
from preyground.worlds.mspacman.fruit_routes import fruit_routes
from preyground.worlds.mspacman.house import House, find_house

PLAN: Final = np.dtype(
    [
        ("first", "i8"),  # its cells are first to end - 1
        ("end", "i8"),
        ("open_cells", "i8"),  # outdoors
        ("pills", "i8"),  # power pills too
        ("player_start", "i8"),
        ("hunger_frames", "i8"),
    ],
    align=True,
)


@by_address
class Board(NamedTuple):
    maze: Graph  # with the doors shut; `cell_at` is indexed [maze, y, x]
    ways: Ways
    plans: Records  # a PLAN a maze
    paces: Records  # a PACE a level, from level 1
    passages: Ints  # `maze.neighbours` with the doors open
    indoors: Mask
    tunnels: Mask
    no_pill: Distances  # as a level begins: 0 where a pill lies and FAR elsewhere, as `nearest` wants it
    no_power_pill: Distances
    ghost_starts: Ints  # [maze, ghost]
    homes: Ints  # [maze, ghost]
    homeward: Ints  # [ghost, cell]
    outward: Ints
    fruit_routes: Ints  # [maze, route, step]: cells, and then WALL
    network: Matrix  # the population network's weights


def build_board(layouts: Sequence[Layout]) -> Board:
    """Of one maze for every level, or of four of one size in the arcade's order."""
    houses = [find_house(layout) for layout in layouts]
    firsts = np.cumsum([0, *(len(house.indoors) for house in houses)]).tolist()
    houses = [_renumbered(house, first) for house, first in zip(houses, firsts, strict=False)]
    passages = np.concatenate([house.cells.neighbours for house in houses])
    indoors = np.concatenate([house.indoors for house in houses])
    cell_at = np.stack([house.cells.cell_at for house in houses])
    mazes, ys, xs = (axis.astype(np.int32) for axis in np.nonzero(cell_at != WALL))
    maze = measure(Cells(cell_at, xs, ys, np.where(indoors[passages] | indoors[:, None], WALL, passages)))
    plans = np.array([_plan(*parts) for parts in zip(layouts, houses, firsts, strict=False)], PLAN)
    paces = np.array([arcade.pace(level + 1) for level in range(arcade.LAST_LEVEL)], arcade.PACE)
    paces["maze"] %= len(layouts)
    return Board(
        maze=maze,
        ways=_ways(maze, plans),
        plans=plans,
        paces=paces,
        passages=passages,
        indoors=indoors,
        tunnels=find_tunnels(maze),
        no_pill=_absence(np.stack([layout.pellets for layout in layouts])[mazes, ys, xs]),
        no_power_pill=_absence(np.stack([layout.power_pills for layout in layouts])[mazes, ys, xs]),
        ghost_starts=np.stack([house.ghost_starts for house in houses]),
        homes=np.stack([house.homes for house in houses]),
        homeward=np.concatenate([house.homeward for house in houses], axis=1),
        outward=np.concatenate([house.outward for house in houses]),
        fruit_routes=_fruit_routes(maze, plans, indoors & (mazes == np.arange(len(layouts))[:, None])),
        network=read_network(),
    )


def _shifted(cells: Ints, by: int) -> Ints:
    return np.where(cells == WALL, WALL, cells + by).astype(np.int32)


def _renumbered(house: House, first: int) -> House:
    cell_at, xs, ys, neighbours = house.cells
    return house._replace(
        cells=Cells(_shifted(cell_at, first), xs, ys, _shifted(neighbours, first)),
        ghost_starts=_shifted(house.ghost_starts, first),
        homes=_shifted(house.homes, first),
    )


def _plan(layout: Layout, house: House, first: int) -> tuple[int, ...]:
    cells = len(house.indoors)
    return (
        first,
        first + cells,
        cells - int(house.indoors.sum()),
        int((layout.pellets | layout.power_pills).sum()),
        int(house.cells.cell_at[layout.player[::-1]]),
        max(arcade.HUNGER_FRAMES, arcade.HUNGER_FRAMES_A_CELL * cells),
    )


def _ways(maze: Graph, plans: Records) -> Ways:
    """Each maze's are found apart, so that each has all the landmarks to itself."""
    parts = []
    for cell_at, first, end in zip(maze.cell_at, plans["first"].tolist(), plans["end"].tolist(), strict=True):
        own = slice(first, end)
        cells = _shifted(cell_at, -first), maze.xs[own], maze.ys[own], _shifted(maze.neighbours[own], -first)
        ways = build_ways(Graph(*cells, maze.exits[own], maze.distances[own, own]))
        parts.append(ways._replace(end=ways.end + first, junction=ways.junction + first))
    return Ways(*map(np.concatenate, zip(*parts, strict=True)))


def _absence(present: Mask) -> Distances:
    return np.where(present, 0, FAR).astype(np.uint16)


def _fruit_routes(maze: Graph, plans: Records, houses: Mask) -> Ints:
    routes = [
        fruit_routes(maze, int(start), np.flatnonzero(house).astype(np.int32))
        for start, house in zip(plans["player_start"], houses, strict=True)
    ]
    length = max(len(route) for choices in routes for route in choices) + 1
    return np.array([[r + [WALL] * (length - len(r)) for r in choices] for choices in routes], np.int32)
