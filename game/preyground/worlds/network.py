"""Pieces of the small feed-forward networks. A unit's genes are its input weights, then its bias."""

from math import exp

from preyground.interest import Floats
from preyground.worlds.compiling import rule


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
def sigmoid(value: float) -> float:
    return 1.0 / (1.0 + exp(min(-value, 700.0)))  # as plain Python, exp would overflow
