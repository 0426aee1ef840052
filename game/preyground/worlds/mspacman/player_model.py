"""Ms. Pac-Man as the player model sees it."""

from typing import Any, Final

import numpy as np

from preyground.interest import Floats
from preyground.worlds.engine.seats import Player
from preyground.worlds.engine.stage import Stage
from preyground.worlds.jit.compiling import implements, kernel, rule, unsigned
from preyground.worlds.maze.graph import FAR, WALL
from preyground.worlds.maze.player_model.features import describe_maze_moves
from preyground.worlds.maze.player_model.population import likeliest_way_on
from preyground.worlds.maze.player_model.priors import maze_modelling
from preyground.worlds.maze.player_model.scene import Scene, update_maze_history
from preyground.worlds.maze.player_model.trace_cells import ghosts_cells, players_cell
from preyground.worlds.maze.text import parse_layout
from preyground.worlds.maze.ways import path
from preyground.worlds.mspacman.board import Board, build_board
from preyground.worlds.mspacman.player_memory import DANGERS, FIRST_DANGER, row_as_seen
from preyground.worlds.mspacman.state import GHOST, ROAMING, MsPacManState, blank_state
from preyground.worlds.player_model import modelled_player
from preyground.worlds.player_model.definition import MAX_TRACED_OPPONENTS, UNAWARE, TraceRow

GHOST_SPEED: Final = 1.0  # near enough on every level, and what it was in the people's games


def models_move(player: Player, board: Board, state: MsPacManState) -> int:
    return modelled_player.modelled_move(player, board, state)


@rule
def _scene(board: Board, state: MsPacManState, delay: int) -> Scene:
    plan, sees = board.plans[state.play[0].maze], delay != UNAWARE
    now, before = state.past[row_as_seen(state, delay)], state.past[row_as_seen(state, delay + 1)]
    return Scene(
        maze=board.maze,
        ways=board.ways,
        cell=unsigned(state.prey[0].cell),
        ghosts=now[FIRST_DANGER : FIRST_DANGER + now[DANGERS] * sees],
        earlier_ghosts=before[FIRST_DANGER : FIRST_DANGER + before[DANGERS] * sees],
        ghost_speed=GHOST_SPEED,
        edible_ghost=_nearest_edible_ghost(board, state),
        fruit=state.fruit[0].cell,
        first_cell=plan.first,
        no_pellet=state.no_food[plan.first : plan.end],
        no_power_pill=state.no_power_pill[plan.first : plan.end],
        history=state.history,
        network=board.network,
        inputs=state.inputs,
    )


@rule
def _nearest_edible_ghost(board: Board, state: MsPacManState) -> int:
    cell, least = WALL, FAR
    for index in range(len(state.ghosts)):
        ghost = state.ghosts[index]
        distance = path(board.maze, state.prey[0].cell, ghost.cell)
        if ghost.frightened and ghost.phase == ROAMING and distance < least:
            cell, least = ghost.cell, distance
    return cell


@implements(modelled_player.update_history, Board)
def _update_history(board: Board, state: MsPacManState) -> None:
    update_maze_history(_scene(board, state, 0), state.clock[0], state.play[0].pills_left)


@implements(modelled_player.describe_moves, Board)
def _describe_moves(board: Board, state: MsPacManState, delay: int, sink: Any) -> int:
    return describe_maze_moves(_scene(board, state, delay), sink)


@kernel
def _record_moves(board: Board, state: MsPacManState, routes: Floats, tables: modelled_player.Tables) -> int:
    return modelled_player.record_moves(board, state, routes, tables)


@kernel
def predict_turn(board: Board, state: MsPacManState) -> int:
    """What a pounce of Outwit's would expect here, so that it can be scored on people's traces."""
    modelled_player.update_history(board, state)
    return likeliest_way_on(_scene(board, state, 0))[0]


class MsPacManReenactment:
    """See `definition.Reenactment`. A trace does not show the fruit."""

    def __init__(self, stage: Stage) -> None:
        self.board = build_board([parse_layout(*part) for part in stage.parts])
        state = blank_state(self.board)
        state.fruit["cell"] = WALL
        past = np.zeros((len(state.past), FIRST_DANGER + MAX_TRACED_OPPONENTS), np.int32)
        self._state = state._replace(past=past)

    def pose(self, row: TraceRow, begins_level: bool) -> MsPacManState | None:
        board, state = self.board, self._state
        maze = board.paces["maze"][min(max(row.level, 1), len(board.paces)) - 1]
        cell_at, plan = board.maze.cell_at[maze], board.plans[maze]
        if begins_level:
            state.no_food[:] = board.no_pill & board.no_power_pill
            state.no_power_pill[:] = board.no_power_pill
        state.clock["step"], state.play["maze"] = row.step, maze
        seen, dangers = state.past[row_as_seen(state, 0)], ghosts_cells(cell_at, row.hunting, row)
        seen[DANGERS], seen[FIRST_DANGER : FIRST_DANGER + len(dangers)] = len(dangers), dangers
        edible = np.zeros(len(row.edible), GHOST)
        edible["cell"], edible["phase"], edible["frightened"] = (
            ghosts_cells(cell_at, row.edible, row),
            ROAMING,
            1,
        )
        if (cell := players_cell(cell_at, row)) == WALL:
            return None
        state.no_food[cell] = state.no_power_pill[cell] = FAR
        state.prey["cell"] = cell
        state.play["pills_left"] = np.count_nonzero(state.no_food[plan["first"] : plan["end"]] == 0)
        return state._replace(ghosts=edible)


MODELLING: Final = maze_modelling(_record_moves, MsPacManReenactment)
