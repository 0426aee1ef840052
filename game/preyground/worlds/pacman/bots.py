"""The paper's three players and a random one. Each narrows a bit mask of moves, then draws from it."""

from typing import Final

from preyground.worlds.chance import PLAYER_STREAM, pick_move, uniform
from preyground.worlds.compiling import rule
from preyground.worlds.contract import DOWN, LEFT, RIGHT, STAY, UP
from preyground.worlds.maze.graph import FAR, nearest
from preyground.worlds.pacman.novice import novice_move
from preyground.worlds.pacman.state import Board, PacManState

CB, RB, ADV, RANDOM_BOT, NOVICE = range(5)  # in the order of GAME.bots

# RB's odds for a move fall to a quarter with each cell that it is further from a pellet than the best move.
DETOUR_ODDS: Final = (1.0, 0.25, 0.0625)


@rule
def bot_move(board: Board, state: PacManState, bot: int) -> int:
    if bot == NOVICE:
        return novice_move(board, state)
    moves = int(board.maze.exits[state.prey[0].cell])
    if bot == RANDOM_BOT:
        return pick_move(state.chance, PLAYER_STREAM, moves)
    to_pellet, safe, not_fatal = _survey(board, state, moves)
    if bot == ADV:
        # Safe moves first, or a far ghost in sight would drive it into a near one round the corner.
        moves = _furthest_from_seen_ghosts(board, state, safe or not_fatal or moves)
    if bot != CB and moves & safe == moves and not moves & to_pellet:
        return _towards_pellets(board, state, moves)
    # CB's costs, cheapest first: a pellet 0, an empty cell 10, beside a ghost 50, a ghost 100.
    cheapest = moves & safe & to_pellet or moves & safe or moves & not_fatal or moves
    return pick_move(state.chance, PLAYER_STREAM, cheapest)


@rule
def _survey(board: Board, state: PacManState, moves: int) -> tuple[int, int, int]:
    """The moves onto a pellet, those that end two cells or more from every ghost, and those onto no ghost."""
    to_pellet = safe = not_fatal = 0
    for move in range(STAY):
        if moves >> move & 1:
            cell, gap = board.maze.neighbours[state.prey[0].cell, move], FAR
            for ghost in range(len(state.ghosts)):
                gap = min(gap, board.maze.distances[cell, state.ghosts[ghost]])
            to_pellet |= (state.no_pellet[cell] == 0) << move
            safe |= (gap > 1) << move
            not_fatal |= (gap > 0) << move
    return to_pellet, safe, not_fatal


@rule
def _towards_pellets(board: Board, state: PacManState, moves: int) -> int:
    gaps, least = state.odds, FAR
    for move in range(STAY):
        if moves >> move & 1:
            cell = board.maze.neighbours[state.prey[0].cell, move]
            gap = nearest(board.maze.distances[cell], state.no_pellet)
            gaps[move], least = gap, min(least, gap)
    total = 0.0
    for move in range(STAY):
        if moves >> move & 1:
            total += DETOUR_ODDS[int(gaps[move]) - least]  # two neighbours of a cell differ by 2 at most
        state.odds[move] = total
    drawn = uniform(state.chance, PLAYER_STREAM) * total
    for move in range(STAY):
        if drawn < state.odds[move]:
            return move
    return STAY


@rule
def _furthest_from_seen_ghosts(board: Board, state: PacManState, moves: int) -> int:
    """The moves with no ghost in sight, or else those whose nearest ghost is furthest."""
    maze, cell = board.maze, state.prey[0].cell
    height, width = maze.cell_at.shape
    gaps = state.odds
    for move in range(STAY):
        gaps[move] = FAR
    for ghost in range(len(state.ghosts)):
        dx = maze.xs[state.ghosts[ghost]] - maze.xs[cell]
        dy = maze.ys[state.ghosts[ghost]] - maze.ys[cell]
        if dx == 0 or dy == 0:
            forwards, backwards, size = (DOWN, UP, height) if dx == 0 else (RIGHT, LEFT, width)
            gap = (dx + dy) % size  # the modulus lets it see through a tunnel
            if gap <= board.ways.sight[cell, forwards]:
                gaps[forwards] = min(gaps[forwards], gap)
            if size - gap <= board.ways.sight[cell, backwards]:
                gaps[backwards] = min(gaps[backwards], size - gap)
    safest, furthest = 0, 0.0
    for move in range(STAY):
        if moves >> move & 1:
            if gaps[move] > furthest:
                safest, furthest = 0, gaps[move]
            if gaps[move] == furthest:
                safest |= 1 << move
    return safest
