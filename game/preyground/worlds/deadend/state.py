"""Dead End's arrays: the board, which is fixed, and the state, which changes. Positions are of centres."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.interest import Floats
from preyground.worlds.contract import Records
from preyground.worlds.deadend.arena import Arena
from preyground.worlds.loop import common_arrays

GRID: Final = 16  # cells along each side, for counting visits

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


class DeadEndState(NamedTuple):
    clock: Records
    chance: NDArray[np.uint64]
    visits: NDArray[np.int32]
    visited: NDArray[np.int32]
    approach: Floats
    scores: Floats
    cat: Records  # one CAT record
    dogs: Records  # DOG records
    period_visits: NDArray[np.int32]  # like `visits`, but of OLL's period, which spans rounds


def build_board(arena: Arena, dogs: int, sub_steps: int) -> Board:
    lengths = (arena.width, arena.height, arena.exit_x, arena.exit_width)
    width, height, exit_x, exit_width = map(float, lengths)  # an integer would compile another kernel
    return Board(width, height, exit_x, exit_width, np.array(arena.dog_starts[:dogs], np.float64), sub_steps)


def blank_state(board: Board) -> DeadEndState:
    places = len(board.dog_starts)
    return DeadEndState(
        **common_arrays(GRID * GRID, places),
        cat=np.zeros(1, CAT),
        dogs=np.zeros(places, DOG),
        period_visits=np.zeros(GRID * GRID, np.int32),
    )
