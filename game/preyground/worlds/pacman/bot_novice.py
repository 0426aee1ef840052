"""A bot that is not the paper's: it sees the ghosts late, and presses the wrong key now and then."""

from typing import Final

from preyground.worlds.engine.moves import OPPOSITE, STAY
from preyground.worlds.engine.rng import PLAYER_STREAM, below, pick_move, uniform
from preyground.worlds.jit.compiling import rule
from preyground.worlds.maze.graph import FAR
from preyground.worlds.pacman.state import Board, PacManState, pellet_gap, row_as_seen

DELAY_STEPS: Final = 3
SLIP: Final = 0.03  # the chance a step of pressing a key at random
OVERSHOOT: Final = 0.05  # and of pressing none, and so carrying straight on
MARGIN_CELLS: Final = 4  # that it tries to keep from where it last saw each ghost


@rule
def novice_move(board: Board, state: PacManState) -> int:
    heading, luck = state.prey[0].heading, uniform(state.rng, PLAYER_STREAM)
    if luck < SLIP:
        return below(state.rng, PLAYER_STREAM, STAY)
    if luck < SLIP + OVERSHOOT:
        return int(heading)
    moves = _roomiest(board, state)
    onward = moves & ~(1 << OPPOSITE[heading]) or moves
    return pick_move(state.rng, PLAYER_STREAM, _nearest_to_a_pellet(board, state, onward))


@rule
def _roomiest(board: Board, state: PacManState) -> int:
    maze, cell, seen = board.maze, state.prey[0].cell, row_as_seen(state, DELAY_STEPS)
    roomiest, most = 0, 0
    for move in range(STAY):
        if maze.exits[cell] >> move & 1:
            room = MARGIN_CELLS
            for ghost in range(len(state.ghosts)):
                room = min(room, maze.distances[maze.neighbours[cell, move], state.past[seen, ghost]])
            if room > most:
                roomiest, most = 0, room
            if room == most:
                roomiest |= 1 << move
    return roomiest


@rule
def _nearest_to_a_pellet(board: Board, state: PacManState, moves: int) -> int:
    if not moves & (moves - 1):  # one move or none: nothing to compare
        return moves
    best, least = 0, FAR
    for move in range(STAY):
        if moves >> move & 1:
            gap = pellet_gap(board, state, board.maze.neighbours[state.prey[0].cell, move])
            if gap < least:
                best, least = 0, gap
            if gap == least:
                best |= 1 << move
    return best
