"""How ghosts choose a move: at random, by following, on patrol, or by the paper's 4-5-4 network."""

from math import inf
from typing import Final

import numpy as np

from preyground.interest import Floats
from preyground.worlds.contract.world import Layer
from preyground.worlds.engine.loop import controller_of
from preyground.worlds.engine.move_tables import BEHIND
from preyground.worlds.engine.moves import MOVES, STAY
from preyground.worlds.engine.network import gene_count, sigmoid, weighted_sum
from preyground.worlds.engine.rng import WORLD_STREAM, first_of, pick_move
from preyground.worlds.engine.seats import BRAIN, FOLLOWERS, NETWORK, PATROL, Team
from preyground.worlds.jit.compiling import long_loop_rule, rule
from preyground.worlds.maze.choices import patrol_move
from preyground.worlds.maze.graph import FAR
from preyground.worlds.pacman.bearings import bearing
from preyground.worlds.pacman.state import HIDDEN, INPUTS, OUTPUTS, Board, PacManState

GENES: Final = gene_count(INPUTS, HIDDEN, OUTPUTS)
_OUTPUT_GENES: Final = HIDDEN * (INPUTS + 1)  # where they start
_BARRED: Final = np.array([-inf, 0.0])  # added to the output for a closed way, and for an open one


def choose_moves(team: Team, board: Board, state: PacManState) -> None:
    """Fills `state.choices`."""
    if team.brain == NETWORK:
        _choose_by_networks(board, state, team.weights)
        return
    for ghost in range(len(state.ghosts)):
        if controller_of(team, ghost) == BRAIN:
            moves = int(board.maze.exits[state.ghosts[ghost]])
            if team.brain == FOLLOWERS:
                moves = _following_moves(board, state, ghost, moves)
            elif team.brain == PATROL:
                onward = first_of(moves & ~(1 << BEHIND[state.headings[ghost]]), moves)
                state.choices[ghost] = patrol_move(board.maze, state, state.ghosts[ghost], onward)
                continue
            state.choices[ghost] = pick_move(state.rng, WORLD_STREAM, moves)


@rule
def obey_commands(team: Team, board: Board, state: PacManState) -> None:
    """A ghost may not stand or enter a wall, so one that is told to takes any open way."""
    for ghost in range(len(team.commands)):
        if team.commands[ghost].controller != BRAIN:
            exits = int(board.maze.exits[state.ghosts[ghost]])
            moves = exits & 1 << team.commands[ghost].move or exits
            state.choices[ghost] = pick_move(state.rng, WORLD_STREAM, moves)


@rule
def _following_moves(board: Board, state: PacManState, ghost: int, moves: int) -> int:
    """The open move that shrinks the greater offset from the player, else the lesser, else any."""
    to_player = bearing(board.bearings, state.ghosts[ghost], state.prey[0].cell)
    greater, closing = board.bearings.greater[to_player], board.bearings.closing[to_player]
    return first_of(moves & greater, first_of(moves & closing, moves))


@rule
def _senses(board: Board, state: PacManState, ghost: int) -> tuple[float, float, float, float]:
    """The offsets of the player and of the nearest teammate; a lone ghost reads 0 for the latter."""
    bearings, cell = board.bearings, state.ghosts[ghost]
    to_player, to_mate, least = (
        bearing(bearings, cell, state.prey[0]["cell"]),
        np.uint32(bearings.centre),
        FAR,
    )
    for mate in range(len(state.ghosts)):
        if mate != ghost:
            to_other = bearing(bearings, cell, state.ghosts[mate])
            gap = bearings.blocks[to_other]
            to_mate, least = to_other if gap < least else to_mate, min(gap, least)
    return bearings.xs[to_player], bearings.ys[to_player], bearings.xs[to_mate], bearings.ys[to_mate]


@long_loop_rule
def _choose_by_networks(board: Board, state: PacManState, weights: Floats) -> None:
    """A layer at a time for the whole team, so that the sigmoids are one loop of vector instructions."""
    units = state.hidden
    for ghost in range(len(state.ghosts)):
        senses = _senses(board, state, ghost)
        for unit in range(HIDDEN):
            units[ghost * HIDDEN + unit] = weighted_sum(weights[ghost], 0, unit, senses)
    for unit in range(len(units)):
        units[unit] = sigmoid(units[unit])
    for ghost in range(len(state.ghosts)):
        first, exits = (ghost & 0xFF) * HIDDEN, board.maze.exits[state.ghosts[ghost]]
        hidden = units[first], units[first + 1], units[first + 2], units[first + 3], units[first + 4]
        best, highest = STAY, -inf
        for move in range(OUTPUTS):
            # The output's sigmoid keeps the order, so it is left out.
            output = weighted_sum(weights[ghost], _OUTPUT_GENES, move, hidden) + _BARRED[exits >> move & 1]
            best, highest = best + (move - best) * (output > highest), max(highest, output)
        state.choices[ghost] = best


def network_thoughts(board: Board, state: PacManState, genes: Floats, ghost: int) -> list[Layer]:
    senses = _senses(board, state, ghost)
    hidden = tuple(sigmoid(weighted_sum(genes, 0, unit, senses)) for unit in range(HIDDEN))
    outputs = [weighted_sum(genes, _OUTPUT_GENES, move, hidden) for move in range(OUTPUTS)]
    return [
        Layer(("player x", "player y", "teammate x", "teammate y"), senses),
        Layer([""] * HIDDEN, hidden, genes[:_OUTPUT_GENES].reshape(HIDDEN, -1)[:, :-1]),
        Layer(MOVES[:OUTPUTS], outputs, genes[_OUTPUT_GENES:].reshape(OUTPUTS, -1)[:, :-1]),
    ]
