"""Pac-Man as the player model sees it: a maze with no power pills, and ghosts at half speed."""

from typing import Any, Final

import numpy as np

from preyground.interest import Floats
from preyground.worlds.engine.seats import Player
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import FULL_SPEED
from preyground.worlds.jit.compiling import implements, kernel, rule
from preyground.worlds.maze.graph import FAR, WALL
from preyground.worlds.maze.player_model.features import describe_maze_moves
from preyground.worlds.maze.player_model.priors import maze_modelling
from preyground.worlds.maze.player_model.scene import Scene, update_maze_history
from preyground.worlds.maze.player_model.trace_cells import ghosts_cells, players_cell
from preyground.worlds.maze.text import parse_layout
from preyground.worlds.pacman.state import (
    STEPS_A_GHOST_MOVE,
    Board,
    PacManState,
    blank_state,
    build_board,
    row_as_seen,
)
from preyground.worlds.player_model import modelled_player
from preyground.worlds.player_model.definition import MAX_TRACED_OPPONENTS, UNAWARE, TraceRow

GHOST_SPEED: Final = 1 / STEPS_A_GHOST_MOVE


def models_move(player: Player, board: Board, state: PacManState, command: int) -> int:
    return modelled_player.modelled_move(player, board, state)


@rule
def _scene(board: Board, state: PacManState, delay: int) -> Scene:
    seen = len(state.ghosts) * (delay != UNAWARE)
    return Scene(
        maze=board.maze,
        ways=board.ways,
        cell=state.prey[0].cell,
        ghosts=state.past[row_as_seen(state, delay), :seen],
        earlier_ghosts=state.past[row_as_seen(state, delay + STEPS_A_GHOST_MOVE), :seen],
        ghost_speed=GHOST_SPEED,
        edible_ghost=WALL,
        fruit=WALL,
        first_cell=0,
        no_pellet=state.no_pellet,
        no_power_pill=state.no_pellet[:0],
        history=state.history,
        network=board.network,
        inputs=state.inputs,
    )


@implements(modelled_player.update_history, Board)
def _update_history(board: Board, state: PacManState) -> None:
    update_maze_history(_scene(board, state, 0), state.clock[0], state.prey[0].pellets_left)


@implements(modelled_player.describe_moves, Board)
def _describe_moves(board: Board, state: PacManState, delay: int, sink: Any) -> int:
    return describe_maze_moves(_scene(board, state, delay), sink)


@kernel
def _record_moves(board: Board, state: PacManState, routes: Floats, tables: modelled_player.Tables) -> int:
    return modelled_player.record_moves(board, state, routes, tables)


class PacManReenactment:
    """See `definition.Reenactment`."""

    def __init__(self, stage: Stage) -> None:
        self.board = build_board(parse_layout(*stage.parts[0]), step_limit=0)
        state = blank_state(self.board)
        self._state = state._replace(past=np.zeros((len(state.past), MAX_TRACED_OPPONENTS), np.int32))

    def pose(self, row: TraceRow, begins_level: bool) -> PacManState | None:
        cell_at = self.board.maze.cell_at
        cell, ghosts = players_cell(cell_at, row), ghosts_cells(cell_at, row.hunting, row)
        state = self._state._replace(ghosts=np.array(ghosts, np.uint32))
        if begins_level:
            state.no_pellet[:] = self.board.no_pellet
        state.clock["step"], state.clock["speed"], state.clock["stride"] = (
            row.step,
            FULL_SPEED,
            row.step * FULL_SPEED,
        )
        state.past[row_as_seen(state, 0), : len(ghosts)] = ghosts
        if cell == WALL:
            return None
        state.no_pellet[cell] = FAR
        state.prey["cell"], state.prey["pellets_left"] = cell, np.count_nonzero(state.no_pellet == 0)
        return state


MODELLING: Final = maze_modelling(_record_moves, PacManReenactment)
