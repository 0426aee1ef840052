"""The hunters' model of the player's turns: a multinomial logit, corrected by counts of past turns.

The logit is the player model in a form cheap enough to roll forward at every step. Its features are yes or
no, so a move's odds are the product of one factor for each feature that it has. The counts say what the
player did before at this site with this heading, and the logit is their Dirichlet prior. Both learn from
every move, inside the kernel.
"""

from math import exp
from typing import Any, Final

import numpy as np

from preyground.interest import Floats
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.seats import Team
from preyground.worlds.engine.state import NEW_GAME, UNDER_WAY
from preyground.worlds.jit.compiling import long_loop_rule, rule
from preyground.worlds.jit.vectors import (
    Vector,
    to_mask,
    where,
    widen,
)

# Counts are bytes. A turn adds ONE_TURN, after the older ones there have faded by a quarter: 240 at most.
ONE_TURN: Final = 60
HABIT: Final = 100  # the count of a turn that was taken twice running, or most of the time
ROUTINE_RATE: Final = 0.2  # the weight of the latest turn in the moving average of repeated habits
PRIOR_TURNS: Final = 1.5  # how many counted turns the logit is worth
LEARNING_RATE: Final = 0.06
MOST_ODDS: Final = 200.0  # of one feature, for or against
ALL_MOVES: Final = (1 << STAY) - 1


@rule
def having(feature: int, moves: int) -> int:
    """Says that these moves have a feature. OR the results together to describe a choice."""
    return (moves & ALL_MOVES) << STAY * feature


@long_loop_rule
def start_tracking(state: Any, team: Team, usual_odds: Floats) -> None:
    """Sets up a new round. Counts last for a game, and start from what the team remembers."""
    clock, tracker, memory = state.clock[0], state.tracker[0], team.memory
    if clock.tracking == NEW_GAME:
        tracker.turn_back = memory.turn_back
        counts, known = state.turn_counts.flat, memory.counts.flat
        if memory.counts.size == state.turn_counts.size:
            for index in range(state.turn_counts.size):
                counts[index] = known[index]
        else:
            for index in range(state.turn_counts.size):
                counts[index] = 0
    for feature in range(len(usual_odds)):
        state.turn_odds[feature] = memory.odds[feature] if feature < len(memory.odds) else usual_odds[feature]
    tracker.length = tracker.at = tracker.followed = tracker.feint_steps = tracker.moves = 0
    tracker.routine = 0.0
    for seat in range(len(state.plans)):
        state.plans[seat].approaches = state.plans[seat].committed = 0
    clock.tracking = UNDER_WAY


@rule
def logit_chances(odds: Floats, features: int, moves: int) -> Vector:
    """The chance of each direction."""
    product, feature = widen(to_mask(moves, STAY), np.float64), np.uint8(0)
    while features:
        product = where(to_mask(features, STAY), product * odds[feature], product)
        features >>= STAY
        feature = np.uint8(feature + 1)
    scale: float = 1 / (product[0] + product[1] + product[2] + product[3])
    return product * scale


@rule
def likeliest_move(counts: Any, prior: Vector, moves: int) -> tuple[int, float]:
    """The likeliest of the open `moves`, and its chance. `counts` are for one site and heading."""
    best, most, total = STAY, 0.0, 0.0
    for move in range(STAY):
        weight = (counts[move] + ONE_TURN * PRIOR_TURNS * prior[move]) * (moves >> move & 1)
        best, most, total = move if weight > most else best, max(weight, most), total + weight
    return best, most / total


@rule
def expect_choice(state: Any, site: int, heading: int, moves: int, features: int) -> None:
    tracker = state.tracker[0]
    tracker.site, tracker.heading, tracker.moves, tracker.features = site, heading, moves, features


@rule
def learn_turn(state: Any, move: int) -> None:
    """Counts the move made at the expected choice, and takes one step of gradient ascent on the logit."""
    tracker = state.tracker[0]
    if not tracker.moves >> move & 1:
        return
    counts = state.turn_counts[tracker.site, tracker.heading]
    is_habit = counts[move] >= HABIT
    for each in range(STAY):
        counts[each] = counts[each] * 3 // 4 + ONE_TURN * (each == move)
    features, feature = tracker.features, 0
    if not features:
        return
    tracker.routine += ROUTINE_RATE * (is_habit - tracker.routine)
    chances = logit_chances(state.turn_odds, features, tracker.moves)
    while features:
        if features & ALL_MOVES:
            gradient = 1.0 * (features >> move & 1)
            for each in range(STAY):
                gradient -= chances[each] * (features >> each & 1)
            odds = state.turn_odds[feature] * exp(LEARNING_RATE * gradient)
            state.turn_odds[feature] = min(max(odds, 1 / MOST_ODDS), MOST_ODDS)
        features >>= STAY
        feature += 1
