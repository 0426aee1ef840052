"""The paper's three players and a random one. Each narrows a bit mask of moves, then draws from it."""

from typing import Final

import numpy as np

from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.rng import PLAYER_STREAM, first_of, move_count, nth_move, pick_move, uniform
from preyground.worlds.jit.compiling import rule
from preyground.worlds.maze.graph import FAR
from preyground.worlds.pacman.bearings import bearing
from preyground.worlds.pacman.bot_novice import novice_move
from preyground.worlds.pacman.state import Board, PacManState, pellet_gap

CB, RB, ADV, RANDOM_BOT, NOVICE = range(5)  # in the order of GAME.bots

# RB's odds for a move fall to a quarter with each cell that it is further from a pellet than the best move.
DETOUR_ODDS: Final = np.array([1.0, 0.25, 0.0625])


@rule
def bot_move(board: Board, state: PacManState, bot: int) -> int:
    if bot == NOVICE:
        return novice_move(board, state)
    moves = int(board.maze.exits[state.prey[0].cell])
    if bot == RANDOM_BOT:
        return pick_move(state.rng, PLAYER_STREAM, moves)
    to_pellet, safe, not_fatal, is_watched = _survey(board, state, moves)
    if bot == ADV and (is_watched or safe != moves):
        # Safe moves first, or a far ghost in sight would drive it into a near one round the corner.
        moves = _furthest_from_seen_ghosts(board, state, first_of(safe, first_of(not_fatal, moves)))
    if bot != CB and moves & safe == moves and not moves & to_pellet:
        return _towards_pellets(board, state, moves)
    # CB's costs, cheapest first: a pellet 0, an empty cell 10, beside a ghost 50, a ghost 100.
    cheapest = first_of(first_of(moves & safe & to_pellet, moves & safe), first_of(moves & not_fatal, moves))
    return pick_move(state.rng, PLAYER_STREAM, cheapest)


@rule
def _survey(board: Board, state: PacManState, moves: int) -> tuple[int, int, int, bool]:
    """The moves onto a pellet, those that end two cells or more from every ghost, those onto no ghost, and
    whether a ghost may be in sight."""
    maze, cell = board.maze, state.prey[0].cell
    to_pellet, safe, not_fatal, is_watched = 0, moves, moves, False
    for move in range(STAY):  # a closed way reads the last cell, which `moves` then masks
        to_pellet |= (state.no_pellet[maze.neighbours[cell, move]] == 0) << move
    for index in range(len(state.ghosts)):
        ghost = state.ghosts[index]
        distance = maze.distances[cell, ghost]
        is_watched |= distance <= board.bearings.in_line[bearing(board.bearings, cell, ghost)]
        if distance <= 2:
            for move in range(STAY):
                gap = maze.distances[ghost, maze.neighbours[cell, move]]
                safe &= ~((gap <= 1) << move)
                not_fatal &= ~((gap == 0) << move)
    return to_pellet & moves, safe, not_fatal, is_watched


@rule
def _towards_pellets(board: Board, state: PacManState, moves: int) -> int:
    cell, count = state.prey[0].cell, move_count(moves)
    gaps, least = state.odds, FAR
    for index in range(count):
        gap = pellet_gap(board, state, np.uint32(board.maze.neighbours[cell, nth_move(moves, index)]))
        gaps[index], least = gap, min(least, gap)
    total = 0.0
    for index in range(count):
        total += DETOUR_ODDS[np.uint8(gaps[index] - least)]  # two neighbours of a cell differ by 2 at most
        state.odds[index] = total
    drawn, passed = uniform(state.rng, PLAYER_STREAM) * total, 0
    for index in range(count):
        passed += drawn >= state.odds[index]
    return nth_move(moves, passed)


@rule
def _furthest_from_seen_ghosts(board: Board, state: PacManState, moves: int) -> int:
    """The moves with no ghost in sight, or else those whose nearest ghost is furthest."""
    maze, cell = board.maze, state.prey[0].cell
    height, width = maze.cell_at.shape
    up = down = left = right = FAR
    for ghost in range(len(state.ghosts)):
        dx, dy = maze.xs[state.ghosts[ghost]] - maze.xs[cell], maze.ys[state.ghosts[ghost]] - maze.ys[cell]
        if dx == 0:
            gap = dy + height * (dy < 0)  # so it sees through a tunnel
            down, up = min(down, gap), min(up, height - gap)
        elif dy == 0:
            gap = dx + width * (dx < 0)
            right, left = min(right, gap), min(left, width - gap)
    gaps, safest, furthest = (up, down, left, right), 0, 0
    for move in range(STAY):
        gap = (gaps[move] | FAR * (gaps[move] > board.ways.sight[cell, move])) * (moves >> move & 1)
        safest, furthest = safest * (gap <= furthest) | (gap >= furthest) << move, max(furthest, gap)
    return safest & moves
