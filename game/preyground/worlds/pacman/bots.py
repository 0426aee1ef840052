"""The paper's three players and a random one. Each narrows a bit mask of moves, then draws from it."""

from typing import Final

from preyground.worlds.chance import PLAYER_STREAM, pick_move, uniform
from preyground.worlds.compiling import rule
from preyground.worlds.contract import DOWN, LEFT, RIGHT, STAY, UP
from preyground.worlds.maze.graph import FAR, nearest
from preyground.worlds.pacman.state import Board, PacManState

CB, RB, ADV, RANDOM_BOT = range(4)  # in the order of GAME.bots

PELLET_COST, EMPTY_COST, BESIDE_GHOST_COST, GHOST_COST = 0, 10, 50, 100
# RB's odds for a move fall to a quarter with each cell that it is further from a pellet than the best move.
DETOUR_ODDS: Final = (1.0, 0.25, 0.0625)


@rule
def bot_move(board: Board, state: PacManState, bot: int) -> int:
    moves = int(board.maze.exits[state.prey[0].cell])
    if bot == ADV:
        moves = _furthest_from_seen_ghosts(board, state, moves)
    if bot != RANDOM_BOT:
        cheapest, cost = _cheapest(board, state, moves)
        if bot != CB and cheapest == moves and cost == EMPTY_COST:
            return _towards_pellets(board, state, moves)
        moves = cheapest
    return pick_move(state.chance, PLAYER_STREAM, moves)


@rule
def _cheapest(board: Board, state: PacManState, moves: int) -> tuple[int, int]:
    cheapest, least = 0, GHOST_COST + 1
    for move in range(STAY):
        if moves >> move & 1:
            cost = _cost(board, state, board.maze.neighbours[state.prey[0].cell, move])
            if cost < least:
                cheapest, least = 0, cost
            if cost == least:
                cheapest |= 1 << move
    return cheapest, least


@rule
def _cost(board: Board, state: PacManState, cell: int) -> int:
    gap = FAR
    for ghost in range(len(state.ghosts)):
        gap = min(gap, board.maze.distances[cell, state.ghosts[ghost]])
    if gap <= 1:
        return GHOST_COST if gap == 0 else BESIDE_GHOST_COST
    return EMPTY_COST if state.no_pellet[cell] else PELLET_COST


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
            if gap <= board.sight[cell, forwards]:
                gaps[forwards] = min(gaps[forwards], gap)
            if size - gap <= board.sight[cell, backwards]:
                gaps[backwards] = min(gaps[backwards], size - gap)
    safest, furthest = 0, 0.0
    for move in range(STAY):
        if moves >> move & 1:
            if gaps[move] > furthest:
                safest, furthest = 0, gaps[move]
            if gaps[move] == furthest:
                safest |= 1 << move
    return safest
