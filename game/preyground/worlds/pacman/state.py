"""Pac-Man's arrays: the board, which is fixed, and the state, which changes."""

from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.interest import Floats
from preyground.worlds.engine.loop import common_arrays
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.state import FULL_SPEED, Records
from preyground.worlds.hunters.forecast import prediction_arrays
from preyground.worlds.jit.by_address import by_address
from preyground.worlds.jit.compiling import Index, rule
from preyground.worlds.maze.graph import FAR, Distances, Graph, Ints, build_graph, nearest
from preyground.worlds.maze.hunters.prediction import HORIZON
from preyground.worlds.maze.layout import Layout
from preyground.worlds.maze.player_model.population import Matrix, new_inputs, read_network
from preyground.worlds.maze.ways import Ways, build_ways
from preyground.worlds.pacman.bearings import Bearings, build_bearings

ATE_PELLET: Final = 1  # a bit of `clock.events`

INPUTS, HIDDEN, OUTPUTS = 4, 5, 4  # of a ghost's network
STEPS_A_GHOST_MOVE: Final = 2  # at the usual speed
GHOST_MOVE: Final = STEPS_A_GHOST_MOVE * FULL_SPEED  # of `clock.stride`
REMEMBERED_MOVES: Final = 8  # of the ghosts, so a player can see them up to six steps late

# `heading` is its last real move. Cells are unsigned, since kernels test a signed index for being negative.
PREY: Final = np.dtype([("cell", "u4"), ("pellets_left", "i8"), ("heading", "i8")], align=True)


@by_address
class Board(NamedTuple):
    maze: Graph
    ways: Ways
    bearings: Bearings
    no_pellet: Distances  # as a round begins
    pellet_count: int
    player_start: int
    ghost_starts: Ints
    step_limit: int
    network: Matrix  # the population network's weights


@by_address
class PacManState(NamedTuple):
    clock: Records
    rng: NDArray[np.uint64]
    visits: Ints
    visited: NDArray[np.uint32]
    approach: Floats
    scores: Floats
    history: Records
    # The hunters' prediction; see hunters/forecast.py.
    tracker: Records
    waypoints: Records
    plans: Records
    reads: Records
    turn_counts: NDArray[np.uint8]
    turn_odds: Floats
    # The game's own.
    prey: Records  # one PREY record
    ghosts: NDArray[np.uint32]  # cells
    headings: NDArray[np.uint32]  # each ghost's last move
    past: Ints  # [ghost moves made % REMEMBERED_MOVES]: the ghosts' cells then, and last the player's
    no_pellet: Distances  # 0 where a pellet lies and FAR elsewhere, as `nearest` wants it
    choices: NDArray[np.uint32]  # scratch, a move a ghost
    pellet_gaps: Distances  # [0, cell]: the pellets left when its gap was found; [1, cell]: the gap
    hidden: Floats  # scratch, the hidden units of each ghost in turn
    inputs: Matrix  # scratch for the population network
    odds: Floats  # scratch, a number a move


def build_board(layout: Layout, step_limit: int) -> Board:
    maze = build_graph(layout)
    has_pellet = (layout.pellets | layout.power_pills)[maze.ys, maze.xs]
    return Board(
        maze=maze,
        ways=build_ways(maze),
        bearings=build_bearings(maze),
        no_pellet=np.where(has_pellet, 0, FAR).astype(np.uint16),
        pellet_count=int(has_pellet.sum()),
        player_start=int(maze.cell_at[layout.player[::-1]]),
        ghost_starts=np.array([maze.cell_at[y, x] for x, y in layout.ghosts], np.int32),
        step_limit=step_limit,
        network=read_network(),
    )


def blank_state(board: Board) -> PacManState:
    cells, opponent_count = len(board.no_pellet), len(board.ghost_starts)
    return PacManState(
        **common_arrays(cells, opponent_count),
        **prediction_arrays(cells, opponent_count, HORIZON),
        prey=np.zeros(1, PREY),
        ghosts=np.zeros(opponent_count, np.uint32),
        headings=np.zeros(opponent_count, np.uint32),
        past=np.zeros((REMEMBERED_MOVES, opponent_count + 1), np.int32),
        no_pellet=np.zeros(cells, np.uint16),
        choices=np.zeros(opponent_count, np.uint32),
        pellet_gaps=np.zeros((2, cells), np.uint16),
        hidden=np.zeros(opponent_count * HIDDEN),
        inputs=new_inputs(),
        odds=np.zeros(STAY),
    )


@rule
def row_as_seen(state: PacManState, delay: int) -> int:
    """The row of `past` that shows the ghosts as they stood `delay` steps ago."""
    clock = state.clock[0]
    return int(max(clock["stride"] - delay * clock["speed"], 0) // GHOST_MOVE % REMEMBERED_MOVES)


@rule
def are_ghosts_due(clock: Any) -> bool:
    """Whether they move after the player's next move."""
    return bool(clock["stride"] % GHOST_MOVE + clock["speed"] >= GHOST_MOVE)


@rule
def pellet_gap(board: Board, state: PacManState, cell: Index) -> int:
    """The path distance to the nearest pellet. The search is kept until the next pellet goes."""
    stamp = state.prey[0].pellets_left
    if state.pellet_gaps[0, cell] != stamp:
        state.pellet_gaps[0, cell] = stamp
        state.pellet_gaps[1, cell] = nearest(board.maze.distances[cell], state.no_pellet)
    return int(state.pellet_gaps[1, cell])
