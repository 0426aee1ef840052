"""The modelled player, whom learners rehearse against.

It sees the opponents some steps late, and during a lapse not at all. Now and then it slips. Otherwise it
draws from a multinomial logit: a move's odds are e to the weighted sum of its features. A game describes the
moves once, in `describe_moves`, and that code both plays the model and records a real player's choices.

A lapse shows only in danger. Ignoring a far opponent is no sign that a player would ignore a near one.
"""

from math import exp, inf
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.interest import Floats
from preyground.worlds.engine.move_tables import MOVE_LANES
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.rng import PLAYER_STREAM, pick_move, uniform
from preyground.worlds.engine.seats import Player
from preyground.worlds.engine.state import State
from preyground.worlds.jit.compiling import hook, implements, rule
from preyground.worlds.jit.vectors import (
    Vector,
    load,
    store,
    to_bits,
    to_mask,
    vector_of,
    widen,
)
from preyground.worlds.player_model.definition import (
    COASTS,
    DELAY,
    FIRST_FEATURE,
    FIRST_SLIP,
    LAPSE,
    NO_PLACE,
    OPTIONS,
    ROUTE,
    ROUTE_COLUMNS,
    ROUTE_PLACE,
    ROUTE_ROWS,
    SLIPS,
    STRAYS,
    UNAWARE,
)

WAKING: Final = 0.15  # the chance that a lapse ends, each step: it lasts about a second
_HOPELESS: Final = 14  # a move this far behind the best, in log odds, is never chosen
_BLOCK: Final = 16  # weights that are tested at once
_ROUTE_TABLE_SIZE: Final = ROUTE_ROWS * ROUTE_COLUMNS

Tables = NDArray[np.float32]


class _Scoring(NamedTuple):
    scores: Floats
    weights: Floats


class _Recording(NamedTuple):
    table: Tables  # [move, feature]


@hook
def update_history(board: Any, state: Any) -> None:
    """Hook: brings `state.history` up to the step now due. Calling it again in that step changes nothing."""
    raise NotImplementedError


@hook
def describe_moves(board: Any, state: Any, delay: int, sink: Any) -> int:
    """Hook: `note`s the features of each open move, with the opponents as they stood `delay` steps ago.

    With a delay of UNAWARE it leaves them out. Notes on closed moves are ignored. It returns a bit for each
    open move, STAY among them, and changes only scratch.
    """
    raise NotImplementedError


@hook
def note(sink: Any, move: int, feature: int, amount: float) -> None:
    """Says that a move has this much of a feature. What is not noted is 0."""
    raise NotImplementedError


@hook
def note_all(sink: Any, feature: int, amounts: Vector) -> None:
    """Like `note`, for every move at once. `amounts` is a vector with a lane for each move."""
    raise NotImplementedError


@hook
def ignores(sink: Any, first: int, end: int) -> bool:
    """Whether notes on these features, at least _BLOCK of them, would change nothing."""
    raise NotImplementedError


@implements(ignores, _Scoring)
def _has_no_weights(sink: _Scoring, first: int, end: int) -> bool:
    are_zero = to_mask(-1, _BLOCK)
    for start in range(first, end, _BLOCK):
        are_zero = are_zero & (load(sink.weights, FIRST_FEATURE + min(start, end - _BLOCK), _BLOCK) == 0)
    return to_bits(are_zero) == (1 << _BLOCK) - 1


@implements(ignores, _Recording)
def _records_everything(sink: _Recording, first: int, end: int) -> bool:
    return False


@implements(note_all, _Scoring)
def _score_all(sink: _Scoring, feature: int, amounts: Vector) -> None:
    added = widen(amounts, np.float64) * sink.weights[np.uint32(FIRST_FEATURE + feature)]
    store(sink.scores, 0, load(sink.scores, 0, MOVE_LANES) + added)


@implements(note_all, _Recording)
def _record_all(sink: _Recording, feature: int, amounts: Vector) -> None:
    wide = widen(amounts, np.float64)
    for move in range(OPTIONS):
        sink.table[move, feature] += wide[move]


@implements(note, _Scoring)
def _score(sink: _Scoring, move: int, feature: int, amount: float) -> None:
    sink.scores[np.uint32(move)] += sink.weights[np.uint32(FIRST_FEATURE + feature)] * amount


@implements(note, _Recording)
def _record(sink: _Recording, move: int, feature: int, amount: float) -> None:
    sink.table[move, feature] += amount


@rule
def modelled_move(player: Player, board: Any, state: State) -> int:
    scores, weights, clock = state.scores, player.weights, state.clock[0]
    store(scores, 0, vector_of((0.0,), MOVE_LANES))
    update_history(board, state)
    if weights[LAPSE] > 0:
        clock.in_lapse = uniform(state.rng, PLAYER_STREAM) < next_lapse_chance(clock.in_lapse, weights[LAPSE])
    delay = UNAWARE if clock.in_lapse and state.history[0].in_danger else _draw_delay(state, weights[DELAY])
    sink = _Scoring(scores, weights)
    moves = describe_moves(board, state, delay, sink)
    if len(weights) > _ROUTE_TABLE_SIZE:
        _note_route(weights[len(weights) - _ROUTE_TABLE_SIZE :], state.history[0].place, sink)
    drawn = uniform(state.rng, PLAYER_STREAM)
    for slip in range(SLIPS):
        drawn -= weights[FIRST_SLIP + slip]
        if drawn < 0:
            return pick_move(state.rng, PLAYER_STREAM, slip_moves(slip, moves, clock.move))
    drawn = uniform(state.rng, PLAYER_STREAM) * to_odds(scores, moves)
    for move in range(STAY):
        drawn -= scores[move]
        if drawn < 0:
            return move
    return STAY


@rule
def _draw_delay(state: State, mean: float) -> int:
    """A delay between two whole numbers is now the one and now the other, so that skill has no jumps."""
    steps = int(mean)
    return steps + (mean > steps and uniform(state.rng, PLAYER_STREAM) < mean - steps)


@rule
def record_moves(board: Any, state: State, routes: Floats, tables: Tables) -> int:
    """Fills zeroed `tables`, [view, move, feature], for the choice now due. Returns the open moves."""
    update_history(board, state)
    moves = 0
    for delay in range(len(tables)):
        sink = _Recording(tables[delay])
        moves = describe_moves(board, state, delay, sink)
        _note_route(routes, state.history[0].place, sink)
    return moves


@rule
def _note_route(routes: Floats, place: int, sink: Any) -> None:
    """`routes` is a flattened route table."""
    row = place % ROUTE_ROWS * ROUTE_COLUMNS
    if place != NO_PLACE and routes[row + ROUTE_PLACE] == place:
        for move in range(STAY):
            note(sink, move, ROUTE, routes[row + move])


@rule
def next_lapse_chance(now: float, lapse: float) -> float:
    """The chance of being in a lapse at the next step, from that chance now."""
    return now * (1 - WAKING) + (1 - now) * lapse


@rule
def slip_moves(slip: int, moves: int, last_move: int) -> int:
    if slip == STRAYS:
        return moves & ~(1 << STAY) or 1 << STAY
    return (slip == COASTS and moves & 1 << last_move) or 1 << STAY


@rule
def to_odds(scores: Floats, moves: int) -> float:
    """Turns scores into odds in place, and returns their sum."""
    highest, total = -inf, 0.0
    for move in range(OPTIONS):
        if moves >> move & 1:
            highest = max(highest, scores[move])
    for move in range(OPTIONS):
        lag = highest - scores[move]
        scores[move] = 0.0 if not moves >> move & 1 or lag > _HOPELESS else exp(-lag) if lag else 1.0
        total += scores[move]
    return total
