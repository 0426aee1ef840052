"""Dead End under the director: its hunters and the ladder of teams."""

from math import inf
from typing import Final

from preyground.worlds.deadend import hunter_prediction
from preyground.worlds.deadend.geometry import distance
from preyground.worlds.deadend.hunter_move_choice import FEATURES, hunting_move
from preyground.worlds.deadend.paper import DOG_SPEED
from preyground.worlds.deadend.state import Board, DeadEndState
from preyground.worlds.engine import loop
from preyground.worlds.engine.seats import BRAIN, Team
from preyground.worlds.hunters.ladder import Directing, read_ladder
from preyground.worlds.jit.compiling import rule

CLOSE_CALL: Final = 60.0  # pixels between centres: two of a Dog's steps from touching


def expect_cat(team: Team, board: Board, state: DeadEndState) -> None:
    for index in range(len(state.dogs)):
        state.plans[index].hunting = loop.controller_of(team, index) == BRAIN
    hunter_prediction.start_round(board, state, team)


def track_cat(team: Team, board: Board, state: DeadEndState) -> None:
    hunter_prediction.track_cat(board, state)


def hunter_move(team: Team, board: Board, state: DeadEndState, index: int) -> tuple[int, float]:
    return hunting_move(board, state, index, team.weights[index]), DOG_SPEED


@rule
def watch_player(state: DeadEndState) -> None:
    cat, gap = state.cat[0], inf
    for index in range(len(state.dogs)):
        gap = min(gap, distance((cat.x, cat.y), (state.dogs[index].x, state.dogs[index].y)))
    loop.watch_player(state, gap / CLOSE_CALL)


DIRECTING: Final = Directing(FEATURES, read_ladder("deadend", FEATURES))
