"""How likely a modelled player is to make the recorded moves, with the derivatives that fitting needs."""

from math import log
from typing import Any, Final

import numpy as np

from preyground.interest import Floats
from preyground.worlds.jit.compiling import kernel, long_loop_rule
from preyground.worlds.player_model.definition import (
    DELAY,
    FIRST_FEATURE,
    FIRST_SLIP,
    LAPSE,
    OPTIONS,
    SLIPS,
    UNAWARE,
)
from preyground.worlds.player_model.modelled_player import (
    WAKING,
    Tables,
    next_lapse_chance,
    slip_moves,
    to_odds,
)

CHOICE: Final = np.dtype(
    [("open", "i1"), ("last_move", "i1"), ("in_danger", "?"), ("move", "i1"), ("weight", "f8")], align=True
)
_NEGLIGIBLE: Final = 1e-4
# The rows of scratch: each move's probability for a player who is attentive and for one in a lapse, the
# chance of the chosen move by each kind of slip, and each feature's expected value.
_ATTENTIVE, _LAPSED, _BY_SLIP, _MEAN = range(4)


def new_scratch(features: int) -> Floats:
    return np.zeros((4, OPTIONS + features))


@kernel
def add_evidence(
    tables: Tables,
    choices: Any,
    weights: Floats,
    slips: Floats,
    gradient: Floats,
    information: Floats,
    scratch: Floats,
) -> float:
    """The weighted log-likelihood of recorded choices, whose `tables` are [choice, view, move, feature].

    For a step of expectation-maximisation it adds to `slips` the expected number of each kind, to `gradient`
    that of the features' weights, and to `information` their Fisher information. The chance that the player
    is in a lapse is filtered from the choices so far, as in a hidden Markov model.
    """
    in_lapse, total = weights[LAPSE] / (weights[LAPSE] + WAKING), 0.0
    for index in range(len(choices)):
        choice, views = choices[index], tables[index]
        if choice.weight < _NEGLIGIBLE:
            continue
        in_lapse = next_lapse_chance(in_lapse, weights[LAPSE])
        _weigh_views(views, choice, in_lapse, weights, scratch)
        likelihood, meant, in_lapse = _explain(choice, choice.move, in_lapse, weights, scratch)
        total += choice.weight * log(likelihood)
        for slip in range(SLIPS):
            slips[slip] += choice.weight * scratch[_BY_SLIP, slip] / likelihood
        for row in (_ATTENTIVE, _LAPSED):
            weight = choice.weight * meant[row] / likelihood
            if weight > _NEGLIGIBLE:
                table = views[UNAWARE if row == _LAPSED else int(weights[DELAY])]
                _add_derivatives(
                    table, choice.move, weight, scratch[row], scratch[_MEAN], gradient, information
                )
    return total


@kernel
def predict(
    tables: Tables, choices: Any, weights: Floats, in_lapse: float, out: Floats, scratch: Floats
) -> float:
    """Fills `out`, [choice, move], with each move's probability, given only the choices before it.

    It takes and returns the chance that the player is in a lapse.
    """
    for index in range(len(choices)):
        choice = choices[index]
        in_lapse = after = next_lapse_chance(in_lapse, weights[LAPSE])
        _weigh_views(tables[index], choice, in_lapse, weights, scratch)
        for move in range(OPTIONS):
            out[index, move], _, if_chosen = _explain(choice, move, in_lapse, weights, scratch)
            if move == choice.move:
                after = if_chosen
        in_lapse = after
    return in_lapse


@long_loop_rule
def _weigh_views(views: Tables, choice: Any, in_lapse: float, weights: Floats, scratch: Floats) -> None:
    _set_probabilities(scratch[_ATTENTIVE], views[int(weights[DELAY])], weights, choice.open)
    if in_lapse * choice.in_danger > 0:
        _set_probabilities(scratch[_LAPSED], views[UNAWARE], weights, choice.open)


@long_loop_rule
def _explain(
    choice: Any, move: int, in_lapse: float, weights: Floats, scratch: Floats
) -> tuple[float, tuple[float, float], float]:
    """A move's probability, its attentive and its lapsed parts, and the posterior chance of a lapse."""
    slipped, intent = 1e-12, 1.0
    for slip in range(SLIPS):
        moves = slip_moves(slip, choice.open, choice.last_move)
        scratch[_BY_SLIP, slip] = weights[FIRST_SLIP + slip] * _share(moves, move)
        slipped += scratch[_BY_SLIP, slip]
        intent -= weights[FIRST_SLIP + slip]
    blind = in_lapse * choice.in_danger
    meant = (intent * (1 - blind) * scratch[_ATTENTIVE, move], intent * blind * scratch[_LAPSED, move])
    likelihood = meant[0] + meant[1] + slipped
    return likelihood, meant, (meant[1] + in_lapse * slipped) / likelihood if choice.in_danger else in_lapse


@long_loop_rule
def _set_probabilities(probabilities: Floats, table: Tables, weights: Floats, moves: int) -> None:
    # Five sums in one loop, so that no addition waits for the one before.
    up = down = left = right = stay = 0.0
    for feature in range(table.shape[1]):
        weight = weights[FIRST_FEATURE + feature]
        up, down = up + weight * table[0, feature], down + weight * table[1, feature]
        left, right = left + weight * table[2, feature], right + weight * table[3, feature]
        stay += weight * table[4, feature]
    probabilities[0], probabilities[1], probabilities[2], probabilities[3], probabilities[4] = (
        up,
        down,
        left,
        right,
        stay,
    )
    total = max(to_odds(probabilities, moves), 1.0)
    for move in range(OPTIONS):
        probabilities[move] /= total


@long_loop_rule
def _share(moves: int, move: int) -> float:
    count = 0
    for each in range(OPTIONS):
        count += moves >> each & 1
    return (moves >> move & 1) / count


@long_loop_rule
def _add_derivatives(
    table: Tables,
    chosen: int,
    weight: float,
    probabilities: Floats,
    mean: Floats,
    gradient: Floats,
    information: Floats,
) -> None:
    features = table.shape[1]
    for feature in range(features):
        mean[feature] = 0.0
    for move in range(OPTIONS):
        for feature in range(features):
            mean[feature] += probabilities[move] * table[move, feature]
    for feature in range(features):
        gradient[feature] += weight * (table[chosen, feature] - mean[feature])
    for move in range(OPTIONS):
        if probabilities[move] > _NEGLIGIBLE:
            for feature in range(features):
                deviation = table[move, feature] - mean[feature]
                if abs(deviation) > _NEGLIGIBLE:
                    deviation *= weight * probabilities[move]
                    for other in range(features):
                        information[feature, other] += deviation * (table[move, other] - mean[other])
