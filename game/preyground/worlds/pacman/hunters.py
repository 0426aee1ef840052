"""Pac-Man under the director: the maze's hunters, with this game's ladder of teams."""

from typing import Final

import numpy as np

from preyground.interest import Floats
from preyground.worlds.contract.world import Layer
from preyground.worlds.engine import loop
from preyground.worlds.engine.move_tables import BEHIND
from preyground.worlds.engine.seats import BRAIN, Team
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
from preyground.worlds.pacman.state import GHOST_MOVE, Board, PacManState, are_ghosts_due, row_as_seen

TRAIL_STEPS: Final = 5


@rule
def _pursuit(board: Board, state: PacManState) -> Pursuit:
    prey, speed = state.prey[0], state.clock[0]["speed"] / GHOST_MOVE
    cell = np.int64(prey["cell"])
    return Pursuit(board.maze, board.ways, int(cell), prey["heading"], state.ghosts, state.no_pellet, speed)


@rule
def _hunt(board: Board, state: PacManState) -> Hunt:
    trail, is_still = (
        state.past[row_as_seen(state, TRAIL_STEPS), len(state.ghosts)],
        loop.is_player_still(state),
    )
    pursuit, routine = _pursuit(board, state), state.tracker[0]["routine"]
    return Hunt(pursuit, state.plans, routine, is_still, trail, state.visits, state.rng)


def track_player(team: Team, board: Board, state: PacManState) -> None:
    for ghost in range(len(state.ghosts)):
        state.plans[ghost].hunting = loop.controller_of(team, ghost) == BRAIN
    prediction.track_player(_pursuit(board, state), state, team, are_ghosts_due(state.clock[0]))


def choose_hunters_moves(team: Team, board: Board, state: PacManState) -> None:
    hunt = _hunt(board, state)
    for ghost in range(len(state.ghosts)):
        heading = state.headings[ghost]
        moves = np.int64(
            allowed_moves(hunt, ghost, heading, int(np.int64(board.maze.exits[state.ghosts[ghost]])))
        )
        # Two in one cell would look like one, and might run as one for good. So they part where they may.
        for mate in range(ghost):
            others = moves & ~(1 << np.int64(state.choices[mate]))
            if state.ghosts[mate] == state.ghosts[ghost] and others & ~(1 << BEHIND[heading]):
                moves = others
        state.choices[ghost] = hunting_move(hunt, ghost, heading, int(moves), team.weights[ghost])


def hunter_thoughts(board: Board, state: PacManState, weights: Floats, ghost: int) -> list[Layer]:
    moves = board.maze.exits[state.ghosts[ghost]]
    return hunting_thoughts(_hunt(board, state), ghost, state.headings[ghost], moves, weights)


@rule
def watch_player(board: Board, state: PacManState) -> None:
    gap = FAR
    for ghost in state.ghosts:
        gap = min(gap, path(board.maze, state.prey[0].cell, ghost))
    loop.watch_player(state, gap / CLOSE_CALL_CELLS)


DIRECTING: Final = Directing(FEATURES, read_ladder("pacman", FEATURES))
