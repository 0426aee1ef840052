"""Pac-Man's arrays: the board, which is fixed, and the state, which changes."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.interest import Floats
from preyground.worlds.compiling import rule
from preyground.worlds.contract import STAY, Records
from preyground.worlds.loop import common_arrays
from preyground.worlds.maze.graph import FAR, Distances, Graph, Ints, build_graph
from preyground.worlds.maze.layout import Layout
from preyground.worlds.maze.ways import Marks, Ways, build_ways, new_marks

ATE_PELLET: Final = 1  # a bit of `clock.events`

STEPS_A_GHOST_MOVE: Final = 2
REMEMBERED_MOVES: Final = 4  # of the ghosts, so a player can see them up to six steps late

PREY: Final = np.dtype([("cell", "i8"), ("pellets_left", "i8"), ("heading", "i8")])  # its last real move


class Board(NamedTuple):
    maze: Graph
    ways: Ways
    no_pellet: Distances  # as a round begins
    pellet_count: int
    player_start: int
    ghost_starts: Ints
    step_limit: int


class PacManState(NamedTuple):
    clock: Records
    chance: NDArray[np.uint64]
    visits: Ints
    visited: Ints
    approach: Floats
    scores: Floats
    prey: Records  # one PREY record
    ghosts: Ints  # cells
    headings: Ints  # each ghost's last move
    past: Ints  # [ghost moves made % REMEMBERED_MOVES]: the ghosts' cells then, and last the player's
    no_pellet: Distances  # 0 where a pellet lies and FAR elsewhere, as `nearest` wants it
    choices: Ints  # scratch, a move a ghost
    marks: Marks  # scratch
    odds: Floats  # scratch, a number a move


def build_board(layout: Layout, step_limit: int) -> Board:
    maze = build_graph(layout)
    has_pellet = (layout.pellets | layout.power_pills)[maze.ys, maze.xs]
    return Board(
        maze=maze,
        ways=build_ways(maze),
        no_pellet=np.where(has_pellet, 0, FAR).astype(np.uint16),
        pellet_count=int(has_pellet.sum()),
        player_start=int(maze.cell_at[layout.player[::-1]]),
        ghost_starts=np.array([maze.cell_at[y, x] for x, y in layout.ghosts], np.int32),
        step_limit=step_limit,
    )


def blank_state(board: Board) -> PacManState:
    cells, places = len(board.no_pellet), len(board.ghost_starts)
    return PacManState(
        **common_arrays(cells, places),
        prey=np.zeros(1, PREY),
        ghosts=np.zeros(places, np.int32),
        headings=np.zeros(places, np.int32),
        past=np.zeros((REMEMBERED_MOVES, places + 1), np.int32),
        no_pellet=np.zeros(cells, np.uint16),
        choices=np.zeros(places, np.int32),
        marks=new_marks(),
        odds=np.zeros(STAY),
    )


@rule
def row_as_seen(state: PacManState, delay: int) -> int:
    """The row of `past` that shows the ghosts as they stood `delay` steps ago."""
    return int(max(state.clock[0]["step"] - delay, 0) // STEPS_A_GHOST_MOVE % REMEMBERED_MOVES)
