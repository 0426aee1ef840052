"""Trains a network that scores each open move, on the moves that people chose."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.maze.player_model.population import Matrix

EPOCHS, BATCH, LEARNING_RATE, WEIGHT_DECAY = 40, 512, 0.02, 1e-4
WARM_UP_BATCHES: Final = 30
LINEAR: Final = 0  # as a number of hidden units


class Examples(NamedTuple):
    inputs: Matrix  # [choice, move, input]: the move's own inputs, and then the shared ones
    is_open: NDArray[np.bool_]  # [choice, move]
    moves: NDArray[np.int64]
    rows: NDArray[np.int64]  # of the trace

    def take(self, which: NDArray[np.int64 | np.bool_]) -> "Examples":
        return Examples(self.inputs[which], self.is_open[which], self.moves[which], self.rows[which])


def train(people: Sequence[Examples], hidden_units: int, seed: int = 0) -> Matrix:
    """Minimises the cross-entropy by Adam, with a learning rate that falls linearly.

    The result has a column a hidden unit: its weight from each input, and last its weight in the score.
    """
    examples = Examples(*map(np.concatenate, zip(*people, strict=True)))
    count, _, width = examples.inputs.shape
    rng = np.random.default_rng(seed)
    network = rng.normal(0, width**-0.5, (width + 1, max(hidden_units, 1))).astype(np.float32)
    mean, variance = np.zeros_like(network), np.zeros_like(network)
    batches = [
        batch
        for _ in range(EPOCHS)
        for batch in np.array_split(rng.permutation(count), max(count // BATCH, 1))
    ]
    for done, batch in enumerate(batches, 1):
        gradient = _gradient(network, examples.take(batch))
        mean += 0.1 * (gradient + WEIGHT_DECAY * network - mean)
        variance += 0.01 * (gradient**2 - variance)
        rate = LEARNING_RATE * min(done / WARM_UP_BATCHES, 1) * (1 - done / len(batches))
        network -= rate * mean / (np.sqrt(variance / (1 - 0.99**done)) + 1e-4)
    return network.round(4)


def bits_per_choice(network: Matrix, examples: Examples) -> float:
    probabilities = _forward(network, examples)[0]
    return float(-np.log2(probabilities[np.arange(len(examples.moves)), examples.moves]).mean())


def _forward(network: Matrix, examples: Examples) -> tuple[Matrix, Matrix, Matrix]:
    """Each move's probability; and for the open moves alone, their inputs and hidden activity."""
    inputs = examples.inputs[examples.is_open]
    hidden: Matrix = inputs @ network[:-1]
    if network.shape[1] > 1:  # one unit with no ReLU is the linear model
        hidden = np.maximum(hidden, 0)
    scores = np.full(examples.is_open.shape, -np.inf, np.float32)
    scores[examples.is_open] = hidden @ network[-1]
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True), inputs, hidden


def _gradient(network: Matrix, batch: Examples) -> Matrix:
    errors, inputs, hidden = _forward(network, batch)
    errors[np.arange(len(batch.moves)), batch.moves] -= 1
    shares = errors[batch.is_open] / len(batch.moves)
    return np.vstack([inputs.T @ ((hidden != 0) * shares[:, None]) * network[-1], shares @ hidden])
