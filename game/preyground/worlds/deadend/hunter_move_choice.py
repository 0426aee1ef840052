"""How the director's hunters choose a move: the best weighted sum of its features.

Rules come before weights. A hunter near the Cat must move towards it. One that can reach the Cat where it
stands goes for it, and all come for a Cat that stays put. No feature reads the clock, or the move that the
Cat is about to make.
"""

from math import inf, sqrt
from typing import Final, NamedTuple

from preyground.interest import Floats
from preyground.worlds.deadend.arena import CAT_RADIUS, DOG_HALF_SIDE, Point
from preyground.worlds.deadend.geometry import (
    EXIT_Y,
    cell_at,
    distance,
    move_along,
    moved,
    squared_distance,
    squared_gap,
)
from preyground.worlds.deadend.paper import DOG_SPEED
from preyground.worlds.deadend.state import Board, DeadEndState
from preyground.worlds.engine.loop import is_player_still
from preyground.worlds.engine.move_tables import BEHIND
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.rng import WORLD_STREAM, uniform
from preyground.worlds.engine.state import FULL_SPEED
from preyground.worlds.jit.compiling import rule
from preyground.worlds.jit.vectors import (
    Vector,
    dot,
    square_root,
    vector_of,
)

# In pixels.
COMMITTED_GAP: Final = 60.0  # this near the Cat, a hunter must close in
NEAR, AFAR = 70.0, 130.0
LONGEST_LEAD: Final = 100.0  # of the Cat along its heading
ENCIRCLING: Final = 55.0  # from the Cat to the places behind and beside it
SPREAD: Final = 80.0  # teammates further off than this are not in the way

FAMILIAR_VISITS: Final = 3
NOISE: Final = 0.5  # the width of the uniform noise on each score, which sets the weights' scale


class Features(NamedTuple):
    """Of one move; `describe_move` has the formulas. Stored weights are in this order, so add at the end."""

    chase: float
    from_afar: float
    as_nearest: float
    close_in: float
    cut_off: float
    bar_the_way: float
    as_last_dog: float
    guard_exit: float
    get_behind: float
    flank: float
    spread_out: float
    explore: float
    turn_back: float
    stand: float
    to_target: float
    to_likely_target: float


FEATURES: Final = tuple(name.replace("_", " ") for name in Features._fields)


class Outlook(NamedTuple):
    """What one hunter knows before it weighs a move."""

    here: Point
    cat: Point
    gap: float
    is_nearest: bool
    is_last: bool  # the nearest to the Exit
    # The places that it might make for, in the order of `_PLACES`.
    xs: Vector
    ys: Vector
    distances: Vector


# AHEAD of the Cat, and a BARRIER on its way to the Exit. TARGET is the hunter's own, on the predicted route.
_PLACES = _CAT, _AHEAD, _BARRIER, _EXIT, _BEHIND, _FLANK, _TARGET = range(7)
_LANES: Final = 8


@rule
def hunting_move(board: Board, state: DeadEndState, index: int, weights: Floats) -> int:
    sight = look_out(board, state, index)
    (x, y), (cat_x, cat_y) = sight.here, sight.cat
    lunge = move_along(cat_x - x, cat_y - y)
    end_x, end_y = moved(board, x, y, lunge, DOG_SPEED * state.clock[0].speed / FULL_SPEED)
    is_in_reach = squared_gap(end_x - cat_x, end_y - cat_y, DOG_HALF_SIDE, DOG_HALF_SIDE) <= CAT_RADIUS**2
    if is_in_reach or is_player_still(state):
        return lunge
    best, highest = STAY, -inf
    for move in range(STAY + 1):
        if is_allowed(board, sight, move):
            score = dot(weights, describe_move(board, state, index, sight, move))
            score += NOISE * uniform(state.rng, WORLD_STREAM)
            best, highest = move if score > highest else best, max(score, highest)
    return best


@rule
def is_allowed(board: Board, sight: Outlook, move: int) -> bool:
    (x, y), (cat_x, cat_y) = sight.here, sight.cat
    end = moved(board, x, y, move, DOG_SPEED)
    if sight.gap <= COMMITTED_GAP:
        return distance(end, sight.cat) < sight.gap or move == move_along(cat_x - x, cat_y - y)
    return move == STAY or end != sight.here


@rule
def look_out(board: Board, state: DeadEndState, index: int) -> Outlook:
    here, (x, y) = (state.dogs[index].x, state.dogs[index].y), (state.cat[0].x, state.cat[0].y)
    way_out = (board.exit_x, EXIT_Y)
    to_cat, to_exit = squared_distance(here, (x, y)), squared_distance(here, way_out)
    gap, is_nearest, is_last = sqrt(to_cat), True, True
    for mate in range(len(state.dogs)):
        there = (state.dogs[mate].x, state.dogs[mate].y)
        is_nearest &= to_cat <= squared_distance(there, (x, y))
        is_last &= to_exit <= squared_distance(there, way_out)
    run = distance((x, y), way_out)
    out_x, out_y = (board.exit_x - x) / run, (EXIT_Y - y) / run
    lead = min(0.6 * gap, run)  # about where the two would meet, head on
    side = ENCIRCLING if (here[1] - y) * out_x > (here[0] - x) * out_y else -ENCIRCLING
    ahead = moved(board, x, y, state.clock[0].move, min(0.8 * gap, LONGEST_LEAD))
    barrier, behind = (x + out_x * lead, y + out_y * lead), (x - out_x * ENCIRCLING, y - out_y * ENCIRCLING)
    flank, plan = (x - out_y * side, y + out_x * side), state.plans[index]
    xs = vector_of((x, ahead[0], barrier[0], way_out[0], behind[0], flank[0], plan["x"]), _LANES)
    ys = vector_of((y, ahead[1], barrier[1], way_out[1], behind[1], flank[1], plan["y"]), _LANES)
    return Outlook(here, (x, y), gap, is_nearest, is_last, xs, ys, _distances(xs, ys, here))


@rule
def _distances(xs: Vector, ys: Vector, point: Point) -> Vector:
    across, along = xs - point[0], ys - point[1]
    return square_root(across * across + along * along)


@rule
def describe_move(board: Board, state: DeadEndState, index: int, sight: Outlook, move: int) -> Features:
    """Each is about 1 at most."""
    end = moved(board, sight.here[0], sight.here[1], move, DOG_SPEED)
    spacing = SPREAD**2
    for mate in range(len(state.dogs)):
        if mate != index:
            spacing = min(spacing, squared_distance(end, (state.dogs[mate].x, state.dogs[mate].y)))
    closing = (sight.distances - _distances(sight.xs, sight.ys, end)) * (1 / DOG_SPEED)
    chase, barring, to_target = closing[_CAT], closing[_BARRIER], closing[_TARGET]
    return Features(
        chase=chase,
        from_afar=chase * (sight.gap > AFAR),
        as_nearest=chase * sight.is_nearest,
        close_in=chase * (sight.gap < NEAR),
        cut_off=closing[_AHEAD],
        bar_the_way=barring,
        as_last_dog=barring * sight.is_last,
        guard_exit=closing[_EXIT],
        get_behind=closing[_BEHIND],
        flank=closing[_FLANK],
        spread_out=(sqrt(spacing) - SPREAD) * (1 / DOG_SPEED),
        explore=-min(state.visits[cell_at(board, end[0], end[1])], FAMILIAR_VISITS) * (1 / FAMILIAR_VISITS),
        turn_back=1.0 * ((move != STAY) & (move == BEHIND[state.dogs[index].last_move])),
        stand=1.0 * (move == STAY),
        to_target=to_target,
        to_likely_target=to_target * state.plans[index]["confidence"],
    )
