"""How the director's hunters choose a move in a maze: the best weighted sum of its features.

Rules come before weights. Near the player a hunter is committed to the attack (see `allowed_moves`). One
next to the player takes the catch, and all come for a player who stays put. No feature reads the clock, so
a team cannot hold off for a while or pick a mood for the round.
"""

from math import inf
from typing import Final, NamedTuple

import numpy as np

from preyground.interest import Floats
from preyground.worlds.contract.world import Layer
from preyground.worlds.engine.move_tables import BEHIND
from preyground.worlds.engine.moves import MOVES, STAY
from preyground.worlds.engine.rng import WORLD_STREAM, Streams, move_count, nth_move, uniform
from preyground.worlds.engine.state import Records
from preyground.worlds.jit.compiling import rule
from preyground.worlds.jit.vectors import (
    Vector,
    dot,
)
from preyground.worlds.maze.graph import FAR, Ints
from preyground.worlds.maze.hunters.prediction import Pursuit
from preyground.worlds.maze.ways import landmark_reach, path, room_left

CLOSE_CALL_CELLS: Final = 2
NEAR_CELLS: Final = 6
LUNGE_CELLS: Final = 3
AFAR_CELLS: Final = 12
SPREAD_CELLS: Final = 8  # teammates further off than this are not in the way
FAMILIAR_VISITS: Final = 10
NOISE: Final = 1.0  # the width of the uniform noise on each score, which sets the weights' scale


class Features(NamedTuple):
    """Of one move; `describe_move` has the formulas. Stored weights are in this order, so add at the end."""

    chase: float
    from_afar: float
    as_leader: float
    close_in: float
    meet_head_on: float
    cut_off: float
    trail: float
    take_room: float
    spread_out: float
    explore: float
    guard_food: float
    turn_back: float
    lunge: float
    from_behind: float
    on_new_ground: float
    pincer: float
    defend_food: float
    to_target: float
    to_likely_target: float
    punish_routine: float


FEATURES: Final = tuple(name.replace("head_on", "head-on").replace("_", " ") for name in Features._fields)


class Hunt(NamedTuple):
    pursuit: Pursuit
    plans: Records
    routine: float  # the share of the player's recent turns that repeated a habit
    is_player_still: bool
    trail: int  # the cell where the player was about six steps ago
    visits: Ints
    rng: Streams


@rule
def allowed_moves(hunt: Hunt, hunter: int, heading: int, moves: int) -> int:
    """Those of `moves` that no weights can rule out or add to.

    Within NEAR_CELLS, a hunter closes in whenever it can without turning back, and turns back only to close
    in. Further off it never turns back. A dead end leaves it no choice.
    """
    maze, player, cell = hunt.pursuit.maze, hunt.pursuit.player, hunt.pursuit.hunters[hunter]
    gap, onward, closing = path(maze, player, cell), moves & ~(1 << BEHIND[heading]), 0
    if gap > NEAR_CELLS and not hunt.is_player_still:
        return onward or moves
    for move in range(STAY):
        if moves >> move & 1:
            closing |= (path(maze, player, maze.neighbours[cell, move]) < gap) << move
    if closing & onward or (closing and (gap == 1 or hunt.is_player_still)):
        return closing
    return onward | closing or moves


@rule
def hunting_move(hunt: Hunt, hunter: int, heading: int, moves: int, weights: Floats) -> int:
    """The best of `moves`, which `allowed_moves` has passed."""
    if move_count(moves) <= 1:
        return nth_move(moves, 0)
    mates_reach = landmark_reach(hunt.pursuit.ways, hunt.pursuit.hunters, hunter)
    best, highest = STAY, -inf
    for index in range(move_count(moves)):
        move = nth_move(moves, index)
        score = dot(weights, describe_move(hunt, hunter, heading, move, mates_reach))
        score += NOISE * uniform(hunt.rng, WORLD_STREAM)
        best, highest = move if score > highest else best, max(score, highest)
    return best


@rule
def describe_move(hunt: Hunt, hunter: int, heading: int, move: int, mates_reach: Vector) -> Features:
    """`mates_reach` is the `landmark_reach` of the hunter's teammates."""
    maze, ways, player, player_heading, hunters, no_pellet, _ = hunt.pursuit
    cell, plan = hunters[hunter], hunt.plans[hunter]
    end, junction = maze.neighbours[cell, move], ways.junction[player, player_heading]
    gap, mates_gap, spacing = path(maze, player, cell), FAR, SPREAD_CELLS
    for mate in range(len(hunters)):
        if mate != hunter:
            mates_gap = min(mates_gap, path(maze, player, hunters[mate]))
            spacing = min(spacing, path(maze, end, hunters[mate]))
    closing = 1.0 * gap - path(maze, player, end)
    to_target = 1.0 * path(maze, plan["site"], cell) - path(maze, plan["site"], end)
    is_near, is_ahead = gap <= NEAR_CELLS, path(maze, junction, cell) < path(maze, hunt.trail, cell)
    return Features(
        chase=closing,
        from_afar=closing * (gap > AFAR_CELLS),
        as_leader=closing * (gap <= mates_gap),
        close_in=closing * (is_near & (not is_ahead)),
        meet_head_on=closing * (is_near & is_ahead),
        cut_off=1.0 * path(maze, junction, cell) - path(maze, junction, end),
        trail=1.0 * path(maze, hunt.trail, cell) - path(maze, hunt.trail, end),
        take_room=-4 * room_left(ways, player, end, mates_reach),
        spread_out=1.0 * spacing,
        explore=-1.0 * min(hunt.visits[end], FAMILIAR_VISITS),
        guard_food=1.0 * (no_pellet[end] == 0),
        turn_back=1.0 * (move == BEHIND[heading]),
        lunge=closing * (gap <= LUNGE_CELLS),
        from_behind=closing * (gap <= AFAR_CELLS) * (1 - 2 * is_ahead),
        on_new_ground=closing * (hunt.visits[cell] <= 1),
        pincer=closing * (is_near & (mates_gap <= NEAR_CELLS)),
        defend_food=closing * (no_pellet[cell] == 0),
        to_target=to_target,
        to_likely_target=to_target * plan["confidence"],
        punish_routine=to_target * max(2 * hunt.routine - 1, 0.0),
    )


def hunting_thoughts(hunt: Hunt, hunter: int, heading: int, moves: int, weights: Floats) -> list[Layer]:
    """The features of the hunter's best move, and each allowed move's score above the worst."""
    mates_reach = landmark_reach(hunt.pursuit.ways, hunt.pursuit.hunters, hunter)
    allowed = [move for move in range(STAY) if allowed_moves(hunt, hunter, heading, moves) >> move & 1]
    if not allowed:
        return []
    features = np.array([describe_move(hunt, hunter, heading, move, mates_reach) for move in allowed], float)
    if len(allowed) > 1:
        features -= features.mean(axis=0)  # only differences between the moves count
    sums, scores = features @ weights, np.zeros(STAY)
    scores[allowed] = sums - sums.min() + NOISE  # so that even a forced move shows
    return [
        Layer(FEATURES, features[sums.argmax()].tolist()),
        Layer(MOVES[:STAY], scores.tolist(), np.outer(scores == scores.max(), weights)),
    ]
