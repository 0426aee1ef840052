"""Fits the model to the first rows of a trace, freezes it, and scores its predictions of the rest."""

from collections.abc import Callable, Iterator
from typing import Any, Final, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from preyground.interest import Floats, run_to_end
from preyground.learning.player_model.choices import MEMORY_CHOICES
from preyground.learning.player_model.model import PlayerModel
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.state import State
from preyground.worlds.player_model.definition import LAPSE, NO_MOVE, OPTIONS, Modelling, Trace
from preyground.worlds.player_model.likelihood import new_scratch, predict

# A log made elsewhere can pass through a wall of its maze, so no move is ever ruled out.
LEAST_PROBABILITY: Final = 1e-4
IN_WALL_REPEAT: Final = 0.8  # the chance of the last move again, for a player inside a wall
LEAST_REFIT_ROWS: Final = 200
JUNCTION_OPTIONS: Final = 4  # three ways, and standing


class Position(NamedTuple):
    """All that was known when a row's move was chosen."""

    board: Any
    state: State | None  # None inside a wall. It is good until the next position.
    last_move: int
    begins_round: bool


class Score(NamedTuple):
    bits_per_step: float | None  # the mean of -log2 of the probability given to the move made
    junction_accuracy: float | None  # the share of moves at junctions that were the likeliest predicted


class Predicted(NamedTuple):
    model: PlayerModel
    moves: NDArray[np.int64]
    fitted: Floats  # [row, move]: the probabilities, each computed before that row's move was read
    population: Floats  # the same by the model of a player never seen
    options: NDArray[np.int64]  # the number of open moves at each row; 0 inside a wall

    def score(self, probabilities: Floats, first_row: int) -> Score:
        rows = first_row + np.flatnonzero(self.moves[first_row:] != NO_MOVE)
        junctions = rows[self.options[rows] >= JUNCTION_OPTIONS]
        bits = -np.log2(probabilities[rows, self.moves[rows]])
        hits = probabilities[junctions].argmax(axis=1) == self.moves[junctions]
        return Score(*(float(each.mean()) if len(each) else None for each in (bits, hits)))


def positions(modelling: Modelling, trace: Trace) -> Iterator[Position]:
    """A position for each row, built without that row's move or any later row."""
    stages = {name: modelling.reenact(stage) for name, stage in trace.stages.items()}
    step, last_move = 0, STAY
    for before, row in zip([None, *trace.rows], trace.rows, strict=False):
        begins_level = not before or (row.game, row.level, row.stage) != (
            before.game,
            before.level,
            before.stage,
        )
        if not before or begins_level or row.round != before.round or row.step == 0:
            step, last_move = 0, STAY
        elif before.move != NO_MOVE:  # across a gap the player is taken to have carried on
            last_move = before.move
        state = stages[row.stage].pose(replace(row, step=step, move=NO_MOVE), begins_level)
        if state is not None:
            state.clock["move"] = last_move
        yield Position(stages[row.stage].board, state, last_move, begins_round=step == 0)
        step += 1


def predict_trace(
    modelling: Modelling, trace: Trace, learn_steps: int, on_row: Callable[[int], None] = lambda done: None
) -> Predicted:
    """While it learns, it refits between rounds as it would in play, though less and less often."""
    model, moves = PlayerModel(modelling), np.array([row.move for row in trace.rows])
    usual, scratch = modelling.priors[0].weights, new_scratch(len(modelling.features))
    fitted, population = both = np.zeros((2, len(moves), OPTIONS))
    options = np.zeros(len(moves), np.int64)
    in_lapse, next_refit = 0.0, LEAST_REFIT_ROWS
    for index, (board, state, last_move, begins_round) in enumerate(positions(modelling, trace)):
        on_row(index)
        if index == learn_steps or (index < learn_steps and begins_round):
            model.end_round()
            if index >= min(learn_steps, next_refit):
                run_to_end(model.refit())
                next_refit = index + min(max(LEAST_REFIT_ROWS, index // 4), MEMORY_CHOICES // 2)
        if state is None:
            both[:, index] = (1 - IN_WALL_REPEAT) / (OPTIONS - 1)
            both[:, index, last_move] = IN_WALL_REPEAT
            continue
        model.see_options(board, state)
        (tables, choice), weights = model.log.in_hand, model.fit.weights
        options[index] = int(choice["open"][0]).bit_count()
        predict(tables, choice, weights, in_lapse, fitted[index : index + 1], scratch)
        predict(tables, choice, usual, 0.0, population[index : index + 1], scratch)
        # Only from here on is the row's move read.
        if weights[LAPSE]:
            choice["move"] = moves[index]
            in_lapse = predict(tables, choice, weights, in_lapse, np.zeros((1, OPTIONS)), scratch)
        if index < learn_steps:
            model.see_move(int(moves[index]))
    if learn_steps >= len(moves):
        model.end_round()
        run_to_end(model.refit())
    np.maximum(both, LEAST_PROBABILITY, out=both)
    both /= both.sum(axis=2, keepdims=True)
    return Predicted(model, moves, fitted, population, options)
