"""Dead End's arrays: the board, which is fixed, and the state, which changes. Positions are of centres."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.interest import Floats
from preyground.worlds.deadend.arena import Arena
from preyground.worlds.deadend.paper import ROUND_STEPS
from preyground.worlds.engine.loop import common_arrays
from preyground.worlds.engine.state import Records
from preyground.worlds.hunters.forecast import prediction_arrays
from preyground.worlds.jit.compiling import rule
from preyground.worlds.player_model.definition import DELAYS

INPUTS, HIDDEN, OUTPUTS = 6, 5, 2  # units of a Dog's network
LANES: Final = 8  # a loop over a multiple of this runs wholly in vector instructions
GRID: Final = 16  # cells along each side, for counting visits
SITES_A_SIDE: Final = 6  # for counting the Cat's turns
HORIZON: Final = 6  # steps of the Cat that hunters predict
DIRECTIONS: Final = 4
PATH_SAMPLES: Final = 4  # along each of PFB's moves: one every 6.7 pixels
REMEMBERED_STEPS: Final = DELAYS + 1  # the slowest modelled player sees a Dog's course too
LEAST_STRIDE: Final = 0.25  # a step in which the Cat covers less of its reach amounts to standing still

CLOSE_SHAVE: Final = 1  # a bit of `clock.events`
UNTEASED, BRUSHING, TEASED = range(3)  # how far a Dog is through the one close shave that it gives a round

# `from_x` and `from_y` are where the step began.
_BODY: Final = [("x", "f8"), ("y", "f8"), ("from_x", "f8"), ("from_y", "f8")]
CAT: Final = np.dtype([*_BODY, ("move", "i8"), ("shaves", "i8")])
DOG: Final = np.dtype([*_BODY, ("move", "i8"), ("speed", "f8"), ("last_move", "i8"), ("shave", "i8")])


class Board(NamedTuple):
    width: float
    height: float
    exit_x: float
    exit_width: float
    dog_starts: Floats  # a row of x and y a Dog
    sub_steps: int  # ticks in a step; 1 is the paper's game
    step_limit: int


class DeadEndState(NamedTuple):
    clock: Records
    rng: NDArray[np.uint64]
    visits: NDArray[np.int32]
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
    cat: Records  # one CAT record
    dogs: Records  # DOG records
    past: Floats  # [step % REMEMBERED_STEPS, dog]: its x and y as that step began
    period_visits: NDArray[np.int32]  # like `visits`, but of OLL's period, which spans rounds
    paths: Floats  # scratch: a row each for the x, y and cost of the points that PFB samples
    hidden: Floats  # scratch: the hidden units of each Dog in turn


def build_board(arena: Arena, dogs: int, sub_steps: int, step_limit: int = ROUND_STEPS) -> Board:
    lengths = (arena.width, arena.height, arena.exit_x, arena.exit_width)
    width, height, exit_x, exit_width = map(float, lengths)  # an integer would compile another kernel
    return Board(
        width,
        height,
        exit_x,
        exit_width,
        np.array(arena.dog_starts[:dogs], np.float64),
        sub_steps,
        step_limit,
    )


def blank_state(board: Board) -> DeadEndState:
    opponent_count = len(board.dog_starts)
    return DeadEndState(
        **common_arrays(GRID * GRID, opponent_count),
        **prediction_arrays(SITES_A_SIDE**2, opponent_count, HORIZON),
        cat=np.zeros(1, CAT),
        dogs=np.zeros(opponent_count, DOG),
        past=np.zeros((REMEMBERED_STEPS, opponent_count, 2)),
        period_visits=np.zeros(GRID * GRID, np.int32),
        paths=np.zeros((3, DIRECTIONS * PATH_SAMPLES)),
        hidden=np.zeros(-(-opponent_count * HIDDEN // LANES) * LANES),
    )


@rule
def remember_dogs(state: DeadEndState, step: int) -> None:
    row = step % REMEMBERED_STEPS
    for index in range(len(state.dogs)):
        state.past[row, index, 0], state.past[row, index, 1] = state.dogs[index].x, state.dogs[index].y


@rule
def row_as_seen(state: DeadEndState, delay: int) -> int:
    """The row of `past` that shows the Dogs as they stood `delay` steps ago."""
    return int(max(state.clock[0].step - delay, 0) % REMEMBERED_STEPS)
