"""A maze as Outwit's kernels read it, and what changes in one."""

from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.engine.state import HISTORY, Records
from preyground.worlds.jit.by_address import by_address
from preyground.worlds.maze.graph import FAR, WALL, Distances, Graph, Ints
from preyground.worlds.maze.layout import Layout, Mask
from preyground.worlds.maze.player_model.population import Matrix, new_inputs, read_network
from preyground.worlds.maze.tunnels import find_tunnels
from preyground.worlds.maze.ways import Ways
from preyground.worlds.outwit.rules.state import Tables

REMEMBERED_STEPS: Final = 8
ROUTE_CELLS: Final = 13  # that are predicted


@by_address
class MazeBoard(NamedTuple):
    tables: Tables
    game: Any
    maze: Graph  # the game's own, so that cells are numbered alike. Outwit plays on its first maze.
    ways: Ways
    tunnels: Mask
    no_pellet: Distances  # as the maze is drawn: 0 where a pellet lies, and FAR elsewhere
    no_power_pill: Distances
    mirror: Ints  # [cell]: its image across the middle, or itself where that is a wall
    player_start: int
    entries: Ints  # [seat]: the cell at which it comes on: its start, or the one outside its house
    is_housed: Mask  # [seat]
    open_cells: int
    pellets: int  # as it is drawn
    network: Matrix  # the population network's weights


@by_address
class MazeState(NamedTuple):
    no_food: Distances  # of either kind
    no_power_pill: Distances
    food_left: NDArray[np.int64]  # one number
    sightings: Ints  # [step % REMEMBERED_STEPS]: how many dangers there were, and then their cells
    route: Ints  # scratch: the predicted cells, from the player's own
    imagined: Records  # scratch: the HISTORY that the player would have along it
    inputs: Matrix  # scratch for the population network


def build_board(tables: Tables, game: Any, layout: Layout, cell_at: Ints, has_power_pills: bool) -> MazeBoard:
    """`cell_at` numbers the cells of `layout`. Without power pills, those that are drawn are pellets."""
    count = int(cell_at.max()) + 1
    maze, start = game.maze, int(cell_at[layout.player[::-1]])
    xs, ys = maze.xs[:count], maze.ys[:count]
    is_open = maze.distances[start, :count] != FAR
    power_pills = layout.power_pills[ys, xs] & has_power_pills
    pellets = (layout.pellets | layout.power_pills)[ys, xs] & ~power_pills
    images = cell_at[ys, layout.width - 1 - xs]
    starts = np.array([cell_at[y, x] for x, y in layout.ghosts])
    return MazeBoard(
        tables=tables,
        game=game,
        maze=maze,
        ways=game.ways,
        tunnels=find_tunnels(maze),
        no_pellet=np.where(pellets & is_open, 0, FAR).astype(np.uint16),
        no_power_pill=np.where(power_pills & is_open, 0, FAR).astype(np.uint16),
        mirror=np.where(images == WALL, np.arange(count), images).astype(np.int32),
        player_start=start,
        entries=np.array([_entry(layout, xs, ys, is_open, each) for each in starts], np.int32),
        is_housed=~is_open[starts],
        open_cells=int(is_open.sum()),
        pellets=int((pellets & is_open).sum()),
        network=read_network(),
    )


def _entry(layout: Layout, xs: Ints, ys: Ints, is_open: Mask, start: int) -> int:
    if is_open[start]:
        return start
    doors = np.argwhere(layout.doors)
    y, x = doors[len(doors) // 2] if len(doors) else (ys[start], xs[start])
    return int(np.argmin(np.where(is_open, abs(xs - x) + abs(ys - y), FAR)))


def blank_field(board: MazeBoard) -> MazeState:
    return MazeState(
        no_food=board.no_pellet & board.no_power_pill,
        no_power_pill=board.no_power_pill.copy(),
        food_left=np.zeros(1, np.int64),
        sightings=np.zeros((REMEMBERED_STEPS, 1 + len(board.entries)), np.int32),
        route=np.zeros(ROUTE_CELLS + 1, np.int32),
        imagined=np.zeros(1, HISTORY),
        inputs=new_inputs(),
    )
