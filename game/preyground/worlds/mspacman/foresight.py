"""How far the player could run if the ghosts kept to their habits.

A depth-first search over her routes, a tile at a time, with each ghost that she can see hunting moved by
its colour's rule. Nothing random is foreseen: frightened ghosts are left out, and red and pink are taken to
chase even while they scatter.
"""

from typing import Final

from preyground.worlds.compiling import rule
from preyground.worlds.contract import DX, DY, OPPOSITE, STAY
from preyground.worlds.maze.graph import WALL
from preyground.worlds.mspacman.arcade import CYAN, HALF_TILE, HOUSE_SPEED, PERSONALITIES, RED, TILE
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.ghosts import ONLY_MOVE, hunting_speed
from preyground.worlds.mspacman.player import player_speed
from preyground.worlds.mspacman.state import HORIZON_TILES, LEAVING, ROAMING, MsPacManState
from preyground.worlds.mspacman.steering import chase_target, corner, nearest_exit, onward_moves
from preyground.worlds.mspacman.threat import MOMENTS, frames_to_reversal, moments

MOST_TRIES: Final = 120  # steps imagined for one direction


@rule
def foresee(board: Board, state: MsPacManState, move: int) -> float:
    """The share of the horizon that she can reach this way. A power pill or the last pill is all of it."""
    _imagine_now(state, move)
    depth = deepest = 0
    for _ in range(MOST_TRIES):
        while depth >= 0 and not state.route[depth].untried:
            depth -= 1
        if depth < 0:
            break
        if _survives_step(board, state, depth, _take_safest(board, state, depth)):
            depth += 1
            deepest, here = max(deepest, depth), state.route[depth]
            if depth == HORIZON_TILES or not here.pills_left or not state.no_power_pill[here.cell]:
                return 1.0
    return deepest / HORIZON_TILES


@rule
def _imagine_now(state: MsPacManState, move: int) -> None:
    prey, here = state.prey[0], state.route[0]
    here.cell, here.untried, here.time, here.pills_left = prey.cell, 1 << move, 0, state.play[0].pills_left
    here.heading, here.halt = move, prey.halt
    here.behind = HALF_TILE + prey.dx * DX[move] + prey.dy * DY[move]
    for index in range(len(state.ghosts)):
        ghost, imagined = state.ghosts[index], state.imagined[0, index]
        is_hunting = ghost.phase in (ROAMING, LEAVING) and not ghost.frightened
        imagined.cell = ghost.cell if is_hunting else WALL
        imagined.heading, imagined.offset, imagined.turn_back = ghost.heading, ghost.offset, ghost.turn_back


@rule
def _take_safest(board: Board, state: MsPacManState, depth: int) -> int:
    here = state.route[depth]
    best, latest = ONLY_MOVE[here.untried], -1
    if best == STAY:
        for move in range(STAY):
            if here.untried >> move & 1 and state.threat[board.maze.neighbours[here.cell, move]] > latest:
                best, latest = move, state.threat[board.maze.neighbours[here.cell, move]]
    here.untried &= ~(1 << best)
    return int(best)


@rule
def _survives_step(board: Board, state: MsPacManState, depth: int, move: int) -> bool:
    """Fills in the next depth of the route, and tells whether she lives to reach it."""
    here, there = state.route[depth], state.route[depth + 1]
    length = TILE - here.behind if move == here.heading else HALF_TILE
    spent = moments(length, player_speed(state)) + here.halt * MOMENTS
    there.cell, there.heading, there.behind = board.maze.neighbours[here.cell, move], move, 0
    there.time, there.halt = here.time + spent, not state.no_pill[there.cell]
    there.pills_left, there.untried = here.pills_left - there.halt, onward_moves(board, there.cell, move)
    reverses = here.time <= frames_to_reversal(state) * MOMENTS < there.time
    for index in range(len(state.ghosts)):
        state.imagined[depth + 1, index] = state.imagined[depth, index]
        ghost = state.imagined[depth + 1, index]
        if ghost.cell != WALL:
            ghost.turn_back |= reverses
            if _catches(board, state, depth, index, spent) or ghost.cell == there.cell:
                return False
    return True


@rule
def _catches(board: Board, state: MsPacManState, depth: int, index: int, spent: int) -> bool:
    """Moves an imagined ghost on, and tells whether it enters her tile before she has left it."""
    ghost, pace = state.imagined[depth + 1, index], state.pace[0]
    speed = HOUSE_SPEED if board.indoors[ghost.cell] else hunting_speed(state, index)
    if pace.tunnel and board.tunnels[ghost.cell]:
        speed = pace.tunnel
    before = ghost.offset
    ghost.offset += spent * speed // MOMENTS
    while True:
        if before <= 0 < ghost.offset:
            ghost.heading = _likely_turn(board, state, depth, index)
        if ghost.heading == STAY:
            ghost.offset = 0
        if ghost.offset < HALF_TILE:
            return False
        ghost.cell, ghost.offset, before = board.passages[ghost.cell, ghost.heading], ghost.offset - TILE, 0
        if ghost.cell == state.route[depth].cell:
            return True


@rule
def _likely_turn(board: Board, state: MsPacManState, depth: int, index: int) -> int:
    ghost, here, personality = state.imagined[depth + 1, index], state.route[depth], index % PERSONALITIES
    back, must_turn, ghost.turn_back = OPPOSITE[ghost.heading], ghost.turn_back, False
    if board.indoors[ghost.cell]:
        return int(board.outward[ghost.cell])
    if must_turn and board.maze.exits[ghost.cell] >> back & 1:
        return int(back)
    moves = onward_moves(board, ghost.cell, ghost.heading)
    if not moves & moves - 1:
        return int(ONLY_MOVE[moves])
    if (
        personality >= CYAN
        and state.play[0].mode_frames + here.time // MOMENTS < state.pace[0].scatter_frames
    ):
        x, y = corner(board, personality)
    else:
        red = state.imagined[depth + 1, RED].cell
        red = state.ghosts[RED].cell if red == WALL else red
        x, y = chase_target(board, personality, ghost.cell, red, here.cell, state.route[depth + 1].heading)
    return nearest_exit(board, ghost.cell, moves, x, y)
