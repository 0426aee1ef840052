"""Ms. Pac-Man under the director, which steers the hunt and leaves speeds, house and fright to the arcade."""

from typing import Final

from preyground.interest import Floats
from preyground.worlds.contract.world import Layer
from preyground.worlds.engine import loop
from preyground.worlds.engine.seats import BRAIN, Team
from preyground.worlds.engine.state import FULL_SPEED, UNDER_WAY
from preyground.worlds.hunters.ladder import Directing, read_ladder
from preyground.worlds.jit.compiling import rule
from preyground.worlds.maze.graph import FAR
from preyground.worlds.maze.hunters import prediction
from preyground.worlds.maze.hunters.move_choice import (
    CLOSE_CALL_CELLS,
    FEATURES,
    Hunt,
    allowed_moves,
    hunting_move,
    hunting_thoughts,
)
from preyground.worlds.maze.hunters.prediction import Pursuit
from preyground.worlds.maze.ways import path
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.opponents import onward_moves
from preyground.worlds.mspacman.player_memory import HER_CELL, row_as_seen
from preyground.worlds.mspacman.state import ROAMING, MsPacManState

TRAIL_STEPS: Final = 5


@rule
def _pursuit(board: Board, state: MsPacManState) -> Pursuit:
    prey, pace = state.prey[0], state.pace[0]
    for index in range(len(state.ghosts)):
        state.cells[index] = state.ghosts[index]["cell"]
    food = state.no_food[: board.plans[state.play[0]["maze"]]["end"]]
    speed = pace["ghost"] * state.clock[0]["speed"] / (pace["player"] * FULL_SPEED)
    return Pursuit(board.maze, board.ways, prey["cell"], prey["heading"], state.cells, food, speed)


@rule
def _hunt(board: Board, state: MsPacManState) -> Hunt:
    trail, is_still = state.past[row_as_seen(state, TRAIL_STEPS), HER_CELL], loop.is_player_still(state)
    pursuit, routine = _pursuit(board, state), state.tracker[0]["routine"]
    return Hunt(pursuit, state.plans, routine, is_still, trail, state.visits, state.rng)


def track_player(team: Team, board: Board, state: MsPacManState) -> None:
    if state.clock[0].mid_step and state.clock[0].tracking == UNDER_WAY:
        return
    for index in range(len(state.ghosts)):
        ghost, is_own = state.ghosts[index], loop.controller_of(team, index) == BRAIN
        state.plans[index].hunting = is_own and ghost.phase == ROAMING and not ghost.frightened
    prediction.track_player(_pursuit(board, state), state, team, True)


def hunter_move(team: Team, board: Board, state: MsPacManState, index: int, moves: int) -> int:
    hunt, heading = _hunt(board, state), state.ghosts[index].heading
    return hunting_move(hunt, index, heading, allowed_moves(hunt, index, heading, moves), team.weights[index])


def hunter_thoughts(board: Board, state: MsPacManState, weights: Floats, index: int) -> list[Layer]:
    ghost = state.ghosts[index]
    heading = int(ghost["last_move"])
    is_hunting = ghost["phase"] == ROAMING and not ghost["frightened"]
    moves = onward_moves(board, ghost["cell"], heading) if is_hunting else 0
    return hunting_thoughts(_hunt(board, state), index, heading, moves, weights)


@rule
def watch_player(board: Board, state: MsPacManState) -> None:
    gap = FAR
    for index in range(len(state.ghosts)):
        ghost = state.ghosts[index]
        if ghost.phase == ROAMING and not ghost.frightened:
            gap = min(gap, path(board.maze, state.prey[0].cell, ghost.cell))
    loop.watch_player(state, gap / CLOSE_CALL_CELLS)


DIRECTING: Final = Directing(FEATURES, read_ladder("mspacman", FEATURES))
