"""Pieces of the small feed-forward networks. A unit's genes are its input weights, then its bias."""

from typing import Final

from preyground.interest import Floats
from preyground.worlds.jit.compiling import rule

SATURATED: Final = 20.0  # tanh is 1 beyond this, to the last bit


def gene_count(inputs: int, hidden: int, outputs: int) -> int:
    return hidden * (inputs + 1) + outputs * (hidden + 1)


@rule
def weighted_sum(genes: Floats, layer_start: int, unit: int, inputs: tuple[float, ...]) -> float:
    first = layer_start + unit * (len(inputs) + 1)
    total: float = genes[first + len(inputs)]
    for index in range(len(inputs)):
        total += genes[first + index] * inputs[index]
    return total


@rule
def tanh(value: float) -> float:
    """tanh to within 1e-9. Plain arithmetic is quicker than the C library, and the same everywhere.

    With z = value / 8, Pade's (even + odd) / (even - odd) is near e^z, and its 16th power near e^(2 value).
    """
    z = min(max(value, -SATURATED), SATURATED) * 0.125
    even, odd = 120 + 12 * z * z, z * (60 + z * z)
    above, below = even + odd, even - odd
    for _ in range(4):
        above, below = above * above, below * below
    return (above - below) / (above + below)


@rule
def sigmoid(value: float) -> float:
    return 0.5 + 0.5 * tanh(0.5 * value)
