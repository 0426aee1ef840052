"""The champion: of the directions that its look-ahead finds safest, it takes the one that a network prefers.

Each sense feeds the network's output both directly and through a few hidden units, so that evolution
finds a sound linear player within a few generations and then refines it.
"""

from math import inf
from typing import Final

from preyground.interest import Floats
from preyground.worlds.engine.moves import STAY
from preyground.worlds.jit.compiling import rule
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.champion_foresight import is_outrun
from preyground.worlds.mspacman.champion_senses import FORESIGHT, LEAD, sense
from preyground.worlds.mspacman.state import SENSES, MsPacManState

HIDDEN: Final = 2
GENES: Final = SENSES + HIDDEN * (SENSES + 2)  # a hidden unit has a bias and an output weight


@rule
def champion_move(board: Board, state: MsPacManState, genes: Floats) -> int:
    sense(board, state)
    best, safest, highest = STAY, -inf, -inf
    for move in range(STAY):
        if board.maze.exits[state.prey[0].cell] >> move & 1:
            senses = state.senses[move]
            # While she is the faster, a small lead is no danger: she lures ghosts by letting them close in.
            safety = senses[FORESIGHT] + senses[LEAD] * is_outrun(state)
            score = _output(genes, senses)
            if safety > safest or (safety == safest and score > highest):
                best, safest, highest = move, safety, score
    return best


@rule
def _output(genes: Floats, senses: Floats) -> float:
    total = _dot(genes, 0, senses)
    for unit in range(HIDDEN):
        first = SENSES + unit * (SENSES + 2)
        total += genes[first + SENSES + 1] * max(_dot(genes, first, senses) + genes[first + SENSES], 0.0)
    return total


@rule
def _dot(genes: Floats, first: int, senses: Floats) -> float:
    total = 0.0
    for index in range(SENSES):
        total += genes[first + index] * senses[index]
    return total
