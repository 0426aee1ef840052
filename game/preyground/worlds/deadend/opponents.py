"""How Dogs choose a move and a speed: at random, by following, on patrol, or by the paper's 6-5-2 network."""

from math import inf
from typing import Final

from preyground.interest import Floats
from preyground.worlds.deadend.choices import patrol_move
from preyground.worlds.deadend.geometry import EXIT_Y, move_along, moved
from preyground.worlds.deadend.paper import DOG_SPEED
from preyground.worlds.deadend.state import HIDDEN, INPUTS, OUTPUTS, Board, DeadEndState
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.network import gene_count, tanh, weighted_sum
from preyground.worlds.engine.rng import WORLD_STREAM, pick_move
from preyground.worlds.engine.seats import FOLLOWERS, NETWORK, PATROL, Team
from preyground.worlds.jit.compiling import rule, unsigned

GENES: Final = gene_count(INPUTS, HIDDEN, OUTPUTS)
FIRST_OUTPUT_GENE: Final = HIDDEN * (INPUTS + 1)
# An offset of the field's whole size reads as this. Much more, and the hidden units saturate.
INPUT_SCALE: Final = 4.0


def fill_hidden_layers(team: Team, board: Board, state: DeadEndState) -> None:
    """Before `dog_move`, for the whole team at once, so that tanh is one loop of vector instructions."""
    if team.brain == NETWORK:
        units = state.hidden
        for index in range(len(state.dogs)):
            inputs = senses(board, state, index)
            for unit in range(HIDDEN):
                units[index * HIDDEN + unit] = weighted_sum(team.weights[index], 0, unit, inputs)
        for unit in range(len(units)):
            units[unit] = tanh(units[unit])


def dog_move(team: Team, board: Board, state: DeadEndState, index: int) -> tuple[int, float]:
    """A move, and its speed in pixels a step."""
    if team.brain == NETWORK:
        units, first = state.hidden, unsigned(index) * HIDDEN
        hidden = units[first], units[first + 1], units[first + 2], units[first + 3], units[first + 4]
        across, along = output_sums(team.weights[index], hidden)
        # The outputs' tanh keeps their order, so only the greater needs it.
        return move_along(across, along), tanh(max(abs(across), abs(along))) * DOG_SPEED
    dog, cat = state.dogs[index], state.cat[0]
    if team.brain == FOLLOWERS:
        return move_along(cat.x - dog.x, cat.y - dog.y), DOG_SPEED
    if team.brain == PATROL:
        return patrol_move(board, state, (dog.x, dog.y), dog.last_move), DOG_SPEED
    open_moves = 0
    for move in range(STAY):
        open_moves |= (moved(board, dog.x, dog.y, move, DOG_SPEED) != (dog.x, dog.y)) << move
    return pick_move(state.rng, WORLD_STREAM, open_moves), DOG_SPEED


@rule
def senses(board: Board, state: DeadEndState, index: int) -> tuple[float, ...]:
    """The offsets of the Cat, the nearest teammate and the Exit; a lone Dog reads 0 for the teammate."""
    dog, cat = state.dogs[index], state.cat[0]
    mate_dx, mate_dy, least = 0.0, 0.0, inf
    for mate in range(len(state.dogs)):
        dx, dy = state.dogs[mate].x - dog.x, state.dogs[mate].y - dog.y
        if mate != index and dx * dx + dy * dy < least:
            mate_dx, mate_dy, least = dx, dy, dx * dx + dy * dy
    scale = INPUT_SCALE / max(board.width, board.height)
    return (
        (cat.x - dog.x) * scale,
        (cat.y - dog.y) * scale,
        mate_dx * scale,
        mate_dy * scale,
        (board.exit_x - dog.x) * scale,
        (EXIT_Y - dog.y) * scale,
    )


@rule
def output_sums(genes: Floats, hidden: tuple[float, ...]) -> tuple[float, float]:
    """The outputs for x and y, before their tanh."""
    return weighted_sum(genes, FIRST_OUTPUT_GENE, 0, hidden), weighted_sum(
        genes, FIRST_OUTPUT_GENE, 1, hidden
    )
