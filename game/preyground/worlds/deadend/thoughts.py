"""What a Dog senses and concludes, for the screen. It runs the kernels' own rules as plain Python."""

import numpy as np

from preyground.interest import Floats
from preyground.worlds.contract.world import Layer
from preyground.worlds.deadend import hunter_move_choice, opponents
from preyground.worlds.deadend.state import HIDDEN, OUTPUTS, Board, DeadEndState
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.engine.network import tanh, weighted_sum
from preyground.worlds.engine.seats import HUNTERS, NETWORK, Team


def thoughts(board: Board, state: DeadEndState, team: Team, member: int) -> list[Layer]:
    think = {NETWORK: _network_thoughts, HUNTERS: _hunter_thoughts}.get(team.brain)
    by_attribute = state._replace(
        clock=state.clock.view(np.recarray),
        cat=state.cat.view(np.recarray),
        dogs=state.dogs.view(np.recarray),
    )
    return think(board, by_attribute, team.weights[member], member) if think else []


def _network_thoughts(board: Board, state: DeadEndState, genes: Floats, member: int) -> list[Layer]:
    senses = opponents.senses(board, state, member)
    hidden = tuple(tanh(weighted_sum(genes, 0, unit, senses)) for unit in range(HIDDEN))
    into_hidden, into_outputs = np.split(genes, [opponents.FIRST_OUTPUT_GENE])
    return [
        Layer([f"{body} {axis}" for body in ("cat", "teammate", "exit") for axis in "xy"], senses),
        Layer([""] * HIDDEN, hidden, into_hidden.reshape(HIDDEN, -1)[:, :-1]),
        Layer(
            ("right/left", "down/up"),
            np.tanh(opponents.output_sums(genes, hidden)).tolist(),
            into_outputs.reshape(OUTPUTS, -1)[:, :-1],
        ),
    ]


def _hunter_thoughts(board: Board, state: DeadEndState, weights: Floats, member: int) -> list[Layer]:
    """The features of the hunter's best move, and each allowed move's score above the worst."""
    sight = hunter_move_choice.look_out(board, state, member)
    moves = [move for move in range(len(MOVES)) if hunter_move_choice.is_allowed(board, sight, move)]
    features = np.array(
        [hunter_move_choice.describe_move(board, state, member, sight, move) for move in moves], float
    )
    if len(moves) > 1:
        features -= features.mean(axis=0)  # only differences between the moves count
    sums, scores = features @ weights, np.zeros(len(MOVES))
    scores[moves] = sums - sums.min() + hunter_move_choice.NOISE  # so that even a forced move shows
    return [
        Layer(hunter_move_choice.FEATURES, features[sums.argmax()].tolist()),
        Layer(MOVES, scores.tolist(), np.outer(scores == scores.max(), weights)),
    ]
