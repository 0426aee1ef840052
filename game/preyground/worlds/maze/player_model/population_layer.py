"""The arithmetic of the population network: one hidden layer of ReLU units, applied to each move.

Numba turns loops this short into scalar code, which would take as long as all the rest of a rehearsed step.
So kernels get the same sums as `score_moves` as vector instructions, which LLVM fits to any processor.
"""

from typing import Any, Final

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

from preyground.worlds.player_model.definition import OPTIONS

HIDDEN_UNITS: Final = 16  # a power of two
WIDTH: Final = 16  # the number of each move's own inputs, and of those that all moves share
SHARED, SCORES = OPTIONS, OPTIONS + 1  # the rows of `inputs` that follow the moves'
OUTPUT: Final = 2 * WIDTH  # the row of weights that follows those from the moves' and the shared inputs

Matrix = NDArray[np.float32]


def new_inputs() -> Matrix:
    return np.zeros((SCORES + 1, WIDTH), np.float32)


def score_moves(network: Matrix, inputs: Matrix) -> None:
    """Writes each move's score into the row SCORES of `inputs`."""
    hidden = inputs[:OPTIONS] @ network[:WIDTH] + inputs[SHARED] @ network[WIDTH:OUTPUT]
    inputs[SCORES, :OPTIONS] = np.maximum(hidden, 0) @ network[OUTPUT]


def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    weights, values = (
        context.make_array(kind)(context, builder, array).data
        for kind, array in zip(signature.args, arguments, strict=True)
    )
    index, vector = ir.IntType(32), ir.VectorType(ir.FloatType(), HIDDEN_UNITS)
    zeros = ir.Constant(vector, None)

    def address(row: int, column: int) -> Any:
        return builder.gep(values, [index(row * WIDTH + column)])

    def weights_in(row: int) -> Any:
        first = builder.gep(weights, [index(row * HIDDEN_UNITS)])
        return builder.load(builder.bitcast(first, vector.as_pointer()), align=4)

    def shuffled(lanes: Any, order: list[int]) -> Any:
        return builder.shuffle_vector(lanes, lanes, ir.Constant(ir.VectorType(index, len(order)), order))

    def term(row: int, column: int, weight: Any) -> Any:
        value = builder.insert_element(zeros, builder.load(address(row, column)), index(0))
        return builder.fmul(shuffled(value, [0] * HIDDEN_UNITS), weight)

    shared, hidden = zeros, [zeros] * OPTIONS
    for column in range(WIDTH):
        shared, weight = (
            builder.fadd(shared, term(SHARED, column, weights_in(WIDTH + column))),
            weights_in(column),
        )
        hidden = [builder.fadd(sums, term(move, column, weight)) for move, sums in enumerate(hidden)]
    for move, sums in enumerate(hidden):
        sums = builder.fadd(sums, shared)
        active = builder.select(builder.fcmp_ordered(">", sums, zeros), sums, zeros)
        lanes = builder.fmul(active, weights_in(OUTPUT))
        while half := lanes.type.count // 2:
            lanes = builder.fadd(*(shuffled(lanes, list(range(first, first + half))) for first in (0, half)))
        builder.store(builder.extract_element(lanes, index(0)), address(SCORES, move))
    return context.get_dummy_value()


def _vectorised(typing_context: Any, network: Any, inputs: Any) -> Any:
    is_fit = all(each.dtype == types.float32 and each.layout == "C" for each in (network, inputs))
    return (types.none(network, inputs), _emit) if is_fit else None


_score_vectorised = intrinsic(_vectorised)
overload(score_moves, jit_options={"_nrt": False, "forceinline": True}, strict=False)(
    lambda network, inputs: lambda network, inputs: _score_vectorised(network, inputs)
)
