"""Pac-Man under the director: the maze's hunters and habits, with this game's ladder of teams."""

from typing import Any, Final

import numpy as np

from preyground.interest import Floats
from preyground.worlds import loop, modelled
from preyground.worlds.compiling import implements, kernel, rule
from preyground.worlds.contract import STAY, Layer, Player, Team
from preyground.worlds.directing import Directing, roles
from preyground.worlds.maze.habits import HABITS, Scene, describe_maze_moves
from preyground.worlds.maze.hunting import CLOSE_CALL_CELLS, SENSES, Hunt, hunting_move, hunting_thoughts
from preyground.worlds.pacman.state import STEPS_A_GHOST_MOVE, Board, PacManState, row_as_seen

TRAIL_STEPS: Final = 5


@rule
def _hunt(board: Board, state: PacManState) -> Hunt:
    prey = state.prey[0]
    trail = state.past[row_as_seen(state, TRAIL_STEPS), len(state.ghosts)]
    return Hunt(
        board.maze,
        board.ways,
        prey["cell"],
        prey["heading"],
        trail,
        state.ghosts,
        state.visits,
        state.no_pellet,
        state.marks,
        state.chance,
    )


def choose_hunters_moves(team: Team, board: Board, state: PacManState) -> None:
    hunt = _hunt(board, state)
    for ghost in range(len(state.ghosts)):
        moves = board.maze.exits[state.ghosts[ghost]]
        state.choices[ghost] = hunting_move(hunt, ghost, state.headings[ghost], moves, team.weights[ghost])


def hunter_thoughts(board: Board, state: PacManState, genes: Floats, ghost: int) -> list[Layer]:
    moves = board.maze.exits[state.ghosts[ghost]]
    return hunting_thoughts(_hunt(board, state), ghost, state.headings[ghost], moves, genes)


@rule
def watch_for_close_calls(board: Board, state: PacManState) -> None:
    for ghost in state.ghosts:
        if board.maze.distances[state.prey[0].cell, ghost] <= CLOSE_CALL_CELLS:
            loop.count_close_call(state)


def models_move(player: Player, board: Board, state: PacManState, command: int) -> int:
    return modelled.modelled_move(player, board, state)


@implements(modelled.describe_moves, Board)
def _describe_moves(board: Board, state: PacManState, delay: int, sink: Any) -> int:
    prey = state.prey[0]
    ghosts = state.past[row_as_seen(state, delay), : len(state.ghosts)]
    speed = 1 / STEPS_A_GHOST_MOVE
    scene = Scene(
        board.maze, board.ways, prey.cell, prey.heading, ghosts, state.no_pellet, speed, state.marks
    )
    moves = int(board.maze.exits[prey.cell]) | 1 << STAY
    describe_maze_moves(scene, moves, sink)
    return moves


@kernel
def _record_moves(board: Board, state: PacManState, tables: modelled.Tables) -> int:
    return modelled.record_moves(board, state, tables)


# Evolved by CMA-ES against made-up models of weak, middling and strong players, each rung for a catch rate.
# On the low rungs one ghost shadows the player while the rest patrol; on the high ones all close the net.
_RUNGS: Final = np.array(
    [
        [-3.0, 3.0, 3.5, -2.5, -4.0, -2.5, 0.5, -1.7, 2.9, 4.5, 0.0, -0.7, 0.0, -2.0],
        [-2.8, 2.0, 6.3, -1.9, -3.2, -2.8, 0.9, -1.7, 2.9, 6.4, 0.2, -0.7, 1.7, -2.1],
        [-1.2, 2.3, 5.6, -1.5, -2.1, -2.4, 1.1, -2.6, 3.2, 4.7, 0.8, -1.5, 0.6, -2.8],
        [-1.3, 1.9, 5.6, -2.0, -0.8, -0.8, 4.2, -1.9, 2.8, 4.4, 1.7, -0.4, -1.1, -2.1],
        [0.3, 1.4, 4.1, -0.5, -0.6, -0.1, 2.8, -0.2, 3.9, 4.6, 2.5, 0.4, -2.5, -2.7],
        [1.1, 0.1, 2.4, 1.5, -0.6, 1.8, 2.6, 1.6, 4.8, 4.5, 1.6, 0.8, -3.2, -4.2],
        [2.2, -2.4, 3.0, 1.9, -1.4, 2.1, 0.7, 2.9, 3.6, 0.6, 1.6, -0.4, -1.5, -3.9],
    ]
)
_ROLES: Final = roles(
    SENSES,
    {"chase": 0.5, "trail": 0.5},
    {"cut off": 0.8},
    {"take room": 0.3, "spread out": 0.3},
    {"explore": 0.4, "guard food": 1.5},
)

DIRECTING: Final = Directing(SENSES, _RUNGS[:, None] + _ROLES, HABITS, _record_moves)
