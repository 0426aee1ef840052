"""Moving through a maze. Everyone is on one cell, at an offset from its centre, and they meet by cell."""

from typing import Any, Final

from preyground.worlds.engine import loop
from preyground.worlds.engine.move_tables import BEHIND
from preyground.worlds.engine.moves import DX, DY, LEFT, STAY
from preyground.worlds.engine.seats import Team
from preyground.worlds.engine.state import PLAYING
from preyground.worlds.jit.compiling import implements, rule
from preyground.worlds.maze.choices import count_ghosts_choice
from preyground.worlds.maze.gliding import HALF_TILE, STANDING_FRAMES, TILE, glide
from preyground.worlds.maze.ways import path
from preyground.worlds.outwit.maze.board import MazeBoard
from preyground.worlds.outwit.maze.food import eat, lay_all_food
from preyground.worlds.outwit.maze.sightings import look_around
from preyground.worlds.outwit.maze.steering import choose_move
from preyground.worlds.outwit.rules import field, tick
from preyground.worlds.outwit.rules.encounters import (
    TICKS_A_CELL,
    enter_phase,
    meet,
    speed_of,
    turn_back,
    use_tactic,
)
from preyground.worlds.outwit.rules.state import STRETCH_POINTS, OutwitState, is_choosing_freely
from preyground.worlds.outwit.tables.phases import AWAY, HUNTING
from preyground.worlds.outwit.tables.settings import ticks_in
from preyground.worlds.outwit.tables.tactics import TUNNEL

PLAYERS_STRIDE: Final = TILE // TICKS_A_CELL  # in a tick
RELEASE_TICKS: Final = ticks_in(0.8)  # between ghosts leaving the house

implements(loop.begin_round, MazeBoard)(tick.begin_round)
implements(loop.tick, MazeBoard)(tick.tick)


@implements(field.set_up, MazeBoard)
def _set_up(board: MazeBoard, state: OutwitState, new_run: bool) -> None:
    prey, housed = state.prey[0], 0
    prey.cell, prey.dx, prey.dy, prey.heading = board.player_start, 0, 0, LEFT
    _locate_player(board, prey)
    for seat in range(len(state.opponents)):
        if board.is_housed[seat]:
            housed += 1
            enter_phase(state, seat, AWAY, housed * RELEASE_TICKS)
    if new_run:
        lay_all_food(board, state)
    state.clock[0].open_cells = board.open_cells
    look_around(board, state, state.clock[0].step)


@implements(field.put_at_start, MazeBoard)
def _put_at_start(board: MazeBoard, state: OutwitState, seat: int) -> None:
    ghost = state.opponents[seat]
    ghost.cell, ghost.offset, ghost.heading, ghost.choice = board.entries[seat], 0, STAY, STAY
    _locate_ghost(board, ghost)


@implements(field.gap, MazeBoard)
def _gap(board: MazeBoard, state: OutwitState, seat: int) -> float:
    return float(board.maze.distances[state.prey[0].cell, state.opponents[seat].cell])


@implements(field.is_behind, MazeBoard)
def _is_behind(board: MazeBoard, state: OutwitState, seat: int) -> bool:
    maze, cell, ghost = board.maze, state.prey[0].cell, state.opponents[seat].cell
    return path(maze, maze.neighbours[cell, state.clock[0].move], ghost) > path(maze, cell, ghost)


@implements(field.close_step, MazeBoard)
def _close_step(board: MazeBoard, state: OutwitState) -> None:
    look_around(board, state, state.clock[0].step + 1)


@implements(field.move_player, MazeBoard)
def _move_player(board: MazeBoard, state: OutwitState, move: int, speed: float) -> None:
    clock, prey, maze = state.clock[0], state.prey[0], board.maze
    is_open = maze.exits[prey.cell] >> move & 1
    clock.move, clock.mid_step = move if is_open else STAY, True
    if not is_open:
        prey.standing += 1
        if prey.standing == STANDING_FRAMES:
            prey.standing = clock.mid_step = 0
    elif move == BEHIND[prey.heading] and clock.step:
        turn_back(board, state)
    left = prey.cell
    if move != STAY and glide(prey, move, is_open, int(PLAYERS_STRIDE * speed)):
        prey.cell = maze.neighbours[left, move]
        prey.standing = clock.mid_step = 0
    _locate_player(board, prey)
    if prey.cell != left:
        for seat in range(len(state.opponents)):
            _meet_if_together(board, state, seat)
        if clock.outcome == PLAYING:
            eat(board, state)
            if abs(maze.xs[prey.cell] - maze.xs[left]) + abs(maze.ys[prey.cell] - maze.ys[left]) > 1:
                use_tactic(board, state, TUNNEL)


@implements(field.is_any_choosing, MazeBoard)
def _is_any_choosing(board: MazeBoard, state: OutwitState) -> bool:
    for seat in range(len(state.opponents)):
        ghost = state.opponents[seat]
        is_free = ghost.phase == HUNTING and not ghost.is_lured
        if is_free and ghost.offset <= 0 < ghost.offset + _stride(board, state, seat):
            return True
    return False


@rule
def _stride(board: MazeBoard, state: OutwitState, seat: int) -> int:
    speed = speed_of(board, state, seat, board.tunnels[state.opponents[seat].cell])
    return min(int(PLAYERS_STRIDE * speed), HALF_TILE - 1)


@implements(field.move_opponent, MazeBoard)
def _move_ghost(board: MazeBoard, state: OutwitState, team: Team, seat: int) -> None:
    ghost = state.opponents[seat]
    before = ghost.offset
    ghost.offset += _stride(board, state, seat)
    if before <= 0 < ghost.offset:
        ghost.choice = choose_move(board, state, team, seat)
        if is_choosing_freely(ghost):
            count_ghosts_choice(
                board.maze, state, ghost.cell, ghost.heading, ghost.choice, state.prey[0].cell
            )
        if ghost.choice == STAY:
            ghost.offset = 0
        else:
            state.clock[0].reversals += ghost.choice == BEHIND[ghost.heading]
            ghost.heading = ghost.choice
    elif ghost.offset >= HALF_TILE:
        left, player = ghost.cell, state.prey[0].cell
        ghost.cell, ghost.offset = board.maze.neighbours[left, ghost.heading], ghost.offset - TILE
        state.approach[seat] += path(board.maze, player, left) - path(board.maze, player, ghost.cell)
        loop.count_visit(state, ghost.cell, False)
        _meet_if_together(board, state, seat)
    _locate_ghost(board, ghost)


@implements(field.sweep, MazeBoard)
def _sweep(board: MazeBoard, state: OutwitState, seat: int, share: float) -> None:
    ghost, along = state.opponents[seat], share * (STRETCH_POINTS - 1)
    index = int(along + 0.5)
    ghost.cell, ghost.offset = state.stretch[index].cell, int((along - index) * TILE)
    for move in range(STAY):
        if (
            index + 1 < STRETCH_POINTS
            and board.maze.neighbours[ghost.cell, move] == state.stretch[index + 1].cell
        ):
            ghost.heading = move
    _locate_ghost(board, ghost)
    ghost.offset = 0  # if a power pill cuts the charge short, it goes on from the centre
    _meet_if_together(board, state, seat)


@rule
def _meet_if_together(board: MazeBoard, state: OutwitState, seat: int) -> None:
    """Called whenever either side enters a cell, so nobody passes through anybody unnoticed."""
    if state.opponents[seat].cell == state.prey[0].cell:
        meet(board, state, seat)


@rule
def _locate_player(board: MazeBoard, prey: Any) -> None:
    prey.x, prey.y = board.maze.xs[prey.cell] + prey.dx / TILE, board.maze.ys[prey.cell] + prey.dy / TILE


@rule
def _locate_ghost(board: MazeBoard, ghost: Any) -> None:
    share = ghost.offset / TILE
    ghost.x = board.maze.xs[ghost.cell] + DX[ghost.heading] * share
    ghost.y = board.maze.ys[ghost.cell] + DY[ghost.heading] * share
