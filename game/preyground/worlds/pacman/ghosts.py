"""How ghosts choose a move: at random, by following, or by the paper's 4-5-4 network."""

from math import inf
from typing import Final

from preyground.interest import Floats
from preyground.worlds.chance import WORLD_STREAM, pick_move
from preyground.worlds.compiling import rule
from preyground.worlds.contract import (
    DOWN,
    FOLLOWERS,
    LEFT,
    MOVES,
    NETWORK,
    PUPPETS,
    RECORDED,
    RIGHT,
    STAY,
    UP,
    Layer,
    Team,
)
from preyground.worlds.network import gene_count, sigmoid, weighted_sum
from preyground.worlds.pacman.state import Board, PacManState

INPUTS, HIDDEN, OUTPUTS = 4, 5, 4
GENES: Final = gene_count(INPUTS, HIDDEN, OUTPUTS)
_OUTPUT_GENES: Final = HIDDEN * (INPUTS + 1)  # where they start
# An offset of the stage's whole size reads as this. At 1 the biases swamp the senses and ghosts shuffle.
INPUT_SCALE: Final = 8.0


def ghost_move(team: Team, board: Board, state: PacManState, ghost: int) -> int:
    if team.brain == NETWORK:
        return _network_move(board, state, team.weights[ghost], ghost)
    moves = int(board.maze.exits[state.ghosts[ghost]])
    if team.brain == FOLLOWERS:
        moves = _following_moves(board, state, ghost, moves)
    elif team.brain == PUPPETS or team.brain == RECORDED:
        moves = moves & 1 << int(team.weights[ghost, 0]) or moves  # a ghost may not stand or walk into a wall
    return pick_move(state.chance, WORLD_STREAM, moves)


@rule
def offset(board: Board, origin: int, target: int) -> tuple[int, int]:
    maze = board.maze
    return maze.xs[target] - maze.xs[origin], maze.ys[target] - maze.ys[origin]


@rule
def _following_moves(board: Board, state: PacManState, ghost: int, moves: int) -> int:
    """The open move that shrinks the greater offset from the player, else the lesser, else any."""
    dx, dy = offset(board, state.ghosts[ghost], state.prey[0].cell)
    across = moves & ((dx > 0) << RIGHT | (dx < 0) << LEFT)
    along = moves & ((dy > 0) << DOWN | (dy < 0) << UP)
    if across and along and abs(dx) != abs(dy):
        return across if abs(dx) > abs(dy) else along
    return across | along or moves


@rule
def _senses(board: Board, state: PacManState, ghost: int) -> tuple[float, float, float, float]:
    """The offsets of the player and of the nearest teammate; a lone ghost reads 0 for the latter."""
    cell = state.ghosts[ghost]
    player_dx, player_dy = offset(board, cell, state.prey[0]["cell"])
    mate_dx, mate_dy, least = 0, 0, 2**31
    for mate in range(len(state.ghosts)):
        dx, dy = offset(board, cell, state.ghosts[mate])
        if mate != ghost and abs(dx) + abs(dy) < least:
            mate_dx, mate_dy, least = dx, dy, abs(dx) + abs(dy)
    height, width = board.maze.cell_at.shape
    across, along = INPUT_SCALE / width, INPUT_SCALE / height
    return player_dx * across, player_dy * along, mate_dx * across, mate_dy * along


@rule
def _hidden(genes: Floats, senses: tuple[float, ...]) -> tuple[float, ...]:
    return (
        sigmoid(weighted_sum(genes, 0, 0, senses)),
        sigmoid(weighted_sum(genes, 0, 1, senses)),
        sigmoid(weighted_sum(genes, 0, 2, senses)),
        sigmoid(weighted_sum(genes, 0, 3, senses)),
        sigmoid(weighted_sum(genes, 0, 4, senses)),
    )


@rule
def _network_move(board: Board, state: PacManState, genes: Floats, ghost: int) -> int:
    hidden = _hidden(genes, _senses(board, state, ghost))
    best, highest = STAY, -inf
    for move in range(OUTPUTS):
        # The output's sigmoid keeps the order, so it is left out.
        output = weighted_sum(genes, _OUTPUT_GENES, move, hidden)
        if board.maze.exits[state.ghosts[ghost]] >> move & 1 and output > highest:
            best, highest = move, output
    return best


def network_thoughts(board: Board, state: PacManState, genes: Floats, ghost: int) -> list[Layer]:
    senses = _senses(board, state, ghost)
    hidden = _hidden(genes, senses)
    outputs = [weighted_sum(genes, _OUTPUT_GENES, move, hidden) for move in range(OUTPUTS)]
    return [
        Layer(("player x", "player y", "teammate x", "teammate y"), senses),
        Layer([""] * HIDDEN, hidden, genes[:_OUTPUT_GENES].reshape(HIDDEN, -1)[:, :-1]),
        Layer(MOVES[:OUTPUTS], outputs, genes[_OUTPUT_GENES:].reshape(OUTPUTS, -1)[:, :-1]),
    ]
