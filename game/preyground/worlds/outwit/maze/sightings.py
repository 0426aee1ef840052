"""The maze as the player model sees it, some steps late.

The traces that it was fitted to have no pounces. We assume that a person sees one as they see a ghost, with
the same delay and lapses: the pouncer seems to stand at the near end of the marked stretch.
"""

from typing import Any, Final, NamedTuple

from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.seats import Player
from preyground.worlds.engine.state import Records
from preyground.worlds.jit.compiling import implements, rule, signed, unsigned
from preyground.worlds.maze.graph import FAR, WALL
from preyground.worlds.maze.player_model.features import describe_maze_moves
from preyground.worlds.maze.player_model.scene import Scene, distance_to_nearest, update_maze_history
from preyground.worlds.maze.ways import path
from preyground.worlds.outwit.maze.board import REMEMBERED_STEPS, MazeBoard
from preyground.worlds.outwit.rules import field
from preyground.worlds.outwit.rules.state import OutwitState, is_dangerous, is_edible
from preyground.worlds.player_model import modelled_player
from preyground.worlds.player_model.definition import UNAWARE

GHOST_SPEED: Final = 1.0  # as it was in the people's games


class Step(NamedTuple):
    """All that the player's history needs of a clock."""

    step: int
    move: int


@rule
def look_around(board: MazeBoard, state: OutwitState, step: int) -> None:
    """Notes the dangers as step number `step` of the round begins, and brings the history up to it."""
    row, dangers = state.field.sightings[step % REMEMBERED_STEPS], 0
    for seat in range(len(state.opponents)):
        is_pouncing = state.run[0].pouncer == seat
        if is_pouncing or is_dangerous(state.opponents[seat]):
            dangers += 1
            row[dangers] = _near_end_of_stretch(board, state) if is_pouncing else state.opponents[seat].cell
    row[0] = dangers
    scene = scene_at(board, state, state.prey[0].cell, state.history, state.clock[0].step - step)
    update_maze_history(scene, Step(step, state.clock[0].move), state.field.food_left[0])


@rule
def _near_end_of_stretch(board: MazeBoard, state: OutwitState) -> int:
    """For a player who is on the stretch, the cell beside them on the side that the pouncer comes from."""
    nearest, least = WALL, FAR
    for index in range(len(state.stretch)):
        distance = path(board.maze, state.prey[0].cell, state.stretch[index].cell)
        if 0 < distance < least or nearest == WALL:
            nearest, least = state.stretch[index].cell, distance or FAR
    return nearest


@rule
def _row_as_seen(state: OutwitState, delay: int) -> int:
    return int(max(state.clock[0].step - delay, 0) % REMEMBERED_STEPS)


@rule
def scene_at(board: MazeBoard, state: OutwitState, cell: int, history: Records, delay: int) -> Scene:
    own, sees = state.field, delay != UNAWARE
    now, before = own.sightings[_row_as_seen(state, delay)], own.sightings[_row_as_seen(state, delay + 1)]
    return Scene(
        maze=board.maze,
        ways=board.ways,
        cell=unsigned(cell),
        ghosts=now[1 : 1 + now[0] * sees],
        earlier_ghosts=before[1 : 1 + before[0] * sees],
        ghost_speed=GHOST_SPEED,
        edible_ghost=_nearest_edible_ghost(board, state, signed(cell)),
        fruit=WALL,
        first_cell=0,
        no_pellet=own.no_food,
        no_power_pill=own.no_power_pill,
        history=history,
        network=board.network,
        inputs=own.inputs,
    )


@rule
def _nearest_edible_ghost(board: MazeBoard, state: OutwitState, cell: int) -> int:
    nearest, least = WALL, FAR
    for seat in range(len(state.opponents)):
        ghost = state.opponents[seat]
        if is_edible(ghost) and path(board.maze, cell, ghost.cell) < least:
            nearest, least = ghost.cell, path(board.maze, cell, ghost.cell)
    return nearest


@implements(modelled_player.update_history, MazeBoard)
def _update_history(board: MazeBoard, state: OutwitState) -> None:
    """`look_around` keeps it for every player, since pounces need it too."""


@implements(modelled_player.describe_moves, MazeBoard)
def _describe_moves(board: MazeBoard, state: OutwitState, delay: int, sink: Any) -> int:
    return describe_maze_moves(scene_at(board, state, state.prey[0].cell, state.history, delay), sink)


@implements(field.models_move, MazeBoard)
def _models_move(board: MazeBoard, state: OutwitState, player: Player) -> int:
    return modelled_player.modelled_move(player, board, state)


@implements(field.threat_as_seen, MazeBoard)
def _threat_as_seen(board: MazeBoard, state: OutwitState, delay: int, move: int) -> tuple[float, bool]:
    maze, cell, row = board.maze, state.prey[0].cell, state.field.sightings[_row_as_seen(state, delay)]
    dangers = row[1 : 1 + row[0]]
    gap = distance_to_nearest(maze, cell, dangers)
    is_ahead = move != STAY and distance_to_nearest(maze, signed(maze.neighbours[cell, move]), dangers) < gap
    return float(gap), is_ahead
