"""The route that hunters expect the Cat to take, and each hunter's target on it.

A chaser's target is the Cat. An interceptor's is the first point of the route that it can reach in time, and
the guard's is the route's far end. While a hunter is committed, the route is not revised.
"""

from math import inf
from typing import Final

import numpy as np

from preyground.worlds.deadend.arena import CAT_RADIUS, DOG_HALF_SIDE, Point
from preyground.worlds.deadend.geometry import (
    EXIT_Y,
    distance,
    move_along,
    moved,
    moved_each_way,
    touches_exit,
)
from preyground.worlds.deadend.paper import CAT_SPEED, DOG_SPEED
from preyground.worlds.deadend.state import HORIZON, LEAST_STRIDE, SITES_A_SIDE, Board, DeadEndState
from preyground.worlds.engine.move_tables import BEHIND
from preyground.worlds.engine.moves import LEFT, RIGHT, STAY, UP
from preyground.worlds.engine.seats import Team
from preyground.worlds.engine.state import CAUGHT, FULL_SPEED, UNDER_WAY, WON
from preyground.worlds.hunters import commitment, turn_model
from preyground.worlds.hunters.forecast import CHASER, FEINT, GUARD
from preyground.worlds.hunters.turn_model import having
from preyground.worlds.jit.compiling import rule
from preyground.worlds.jit.vectors import (
    maximum,
    to_bits,
)

# The logit's features, each with the factor on a move's odds that is assumed of a player never seen.
TURN_FEATURES: Final = {
    "nearer the exit": 3.0,
    "straight for the exit": 1.5,
    "straight on": 3.0,
    "back": 0.5,
    "up": 1.0,
    "left": 1.0,
    "right": 1.0,
    "into a dog": 0.2,
}
NEARER, SHORTEST, STRAIGHT_ON, BACK, UPWARDS, LEFTWARDS, RIGHTWARDS, INTO_A_DOG = range(len(TURN_FEATURES))
_USUAL_ODDS: Final = np.array(list(TURN_FEATURES.values()))

# In pixels between centres.
TOUCHING: Final = CAT_RADIUS + DOG_HALF_SIDE
DOG_BERTH: Final = 40.0
CUT_OFF_GAP: Final = 45.0
CLEAR_GAP: Final = 35.0  # from where a feint began, from the hunter and from its target

# In steps.
LEAST_FOLLOWED: Final = 2  # before a cut-off or a feint counts
FEINT_STEPS: Final = 2
COMMITTED_LEAD: Final = 3  # a target further ahead than this is only a guess

COMMITTED_CONFIDENCE: Final = 0.3


@rule
def start_round(board: Board, state: DeadEndState, team: Team) -> None:
    """Call it before the hunters choose. It does nothing once the round is under way."""
    if state.clock[0].tracking != UNDER_WAY:
        turn_model.start_tracking(state, team, _USUAL_ODDS)
        _look_ahead(board, state, STAY)


@rule
def track_cat(board: Board, state: DeadEndState) -> None:
    """Call it as each step closes."""
    clock, tracker = state.clock[0], state.tracker[0]
    for seat in range(len(state.dogs)):
        dog, plan = state.dogs[seat], state.plans[seat]
        before, after = (
            distance((dog.from_x, dog.from_y), (plan.x, plan.y)),
            distance((dog.x, dog.y), (plan.x, plan.y)),
        )
        plan.approaches = (plan.approaches + 1) * (after < max(before, TOUCHING))
    if clock.move != STAY:
        turn_model.learn_turn(state, clock.move)
        commitment.follow_route(state, clock.move, LEAST_FOLLOWED, FEINT_STEPS)
    _report_cut_off(state)
    if (tracker.feint_steps and clock.outcome == WON) or (
        commitment.is_feint_due(state) and clock.outcome != CAUGHT and _is_clear(state)
    ):
        commitment.report_fakeout(state)
    _look_ahead(board, state, tracker.heading if clock.move == STAY else clock.move)


@rule
def _look_ahead(board: Board, state: DeadEndState, heading: int) -> None:
    tracker, cat = state.tracker[0], (state.cat[0].x, state.cat[0].y)
    moves, features = _describe_turns(board, state, cat, heading, True)
    turn_model.expect_choice(state, _site(board, cat), heading, moves, features)
    is_held = commitment.is_anyone_committed(state) and tracker.at + 2 < tracker.length
    if not is_held:
        _predict_route(board, state, cat, heading)
    _assign_targets(state)


@rule
def _site(board: Board, point: Point) -> int:
    return int(point[1] * SITES_A_SIDE / board.height) * SITES_A_SIDE + int(
        point[0] * SITES_A_SIDE / board.width
    )


@rule
def _describe_turns(
    board: Board, state: DeadEndState, here: Point, heading: int, sees_dogs: bool
) -> tuple[int, int]:
    """The open moves from a point, and the logit's features of them."""
    across, along = board.exit_x - here[0], EXIT_Y - here[1]
    xs, ys = moved_each_way(board, here, CAT_SPEED)
    strides = maximum(xs - here[0], here[0] - xs) + maximum(ys - here[1], here[1] - ys)
    moves, into_a_dog = to_bits(strides >= LEAST_STRIDE * CAT_SPEED), 0
    for seat in range(len(state.dogs) * sees_dogs):
        dx, dy = xs - state.dogs[seat].x, ys - state.dogs[seat].y
        into_a_dog |= to_bits(dx * dx + dy * dy < DOG_BERTH**2)
    nearer = 1 << UP | (across < -CAT_SPEED / 2) << LEFT | (across > CAT_SPEED / 2) << RIGHT
    return moves, (
        having(NEARER, nearer)
        | having(SHORTEST, 1 << move_along(across, along))
        | having(STRAIGHT_ON, 1 << heading)
        | having(BACK, 1 << BEHIND[heading])
        | having(UPWARDS, 1 << UP)
        | having(LEFTWARDS, 1 << LEFT)
        | having(RIGHTWARDS, 1 << RIGHT)
        | having(INTO_A_DOG, into_a_dog)
    )


@rule
def _predict_route(board: Board, state: DeadEndState, here: Point, heading: int) -> None:
    """Follows the likeliest move from each point in turn, as far as the Exit."""
    confidence, length = 1.0, 0
    while length <= HORIZON:
        point = state.waypoints[length]
        point.site, point.x, point.y, point.confidence = _site(board, here), here[0], here[1], confidence
        length += 1
        # Where the Dogs stand now says little of a choice that is far off.
        moves, features = _describe_turns(board, state, here, heading, length == 1)
        if not moves or touches_exit(board, here[0], here[1]):
            break
        prior = turn_model.logit_chances(state.turn_odds, features, moves)
        heading, chance = turn_model.likeliest_move(state.turn_counts[point.site, heading], prior, moves)
        point.move, confidence = heading, confidence * chance
        here = moved(board, here[0], here[1], heading, CAT_SPEED)
    state.tracker[0].length, state.tracker[0].at = length, 0


@rule
def _assign_targets(state: DeadEndState) -> None:
    tracker, least_lead = state.tracker[0], 1
    for seat in range(len(state.dogs)):
        plan, role, is_in_time = state.plans[seat], commitment.role_of(seat), False
        waypoint = tracker.at if role == CHASER else tracker.length - 1
        if role != CHASER and role != GUARD:
            waypoint, is_in_time = _meeting_point(state, seat, least_lead)
            least_lead = waypoint - tracker.at + 1 if is_in_time else least_lead
        commitment.aim(state, seat, waypoint)
        if role == CHASER:
            plan.x, plan.y = state.cat[0].x, state.cat[0].y
        plan.committed = (
            plan.hunting != 0
            and is_in_time
            and 0 < waypoint - tracker.at <= COMMITTED_LEAD
            and plan.approaches > 0
            and plan.confidence >= COMMITTED_CONFIDENCE
        )


@rule
def _meeting_point(state: DeadEndState, seat: int, least_lead: int) -> tuple[int, bool]:
    """The first waypoint that a hunter reaches no later than the Cat, or else the one it misses by least."""
    tracker, dog = state.tracker[0], state.dogs[seat]
    best, least = tracker.length - 1, inf
    for index in range(min(tracker.at + least_lead, best), tracker.length):
        point = state.waypoints[index]
        way = max(abs(point.x - dog.x) - TOUCHING, 0.0) + max(abs(point.y - dog.y) - TOUCHING, 0.0)
        lateness = way - DOG_SPEED * state.clock[0].speed / FULL_SPEED * (index - tracker.at)
        if lateness <= 0:
            return index, True
        best, least = index if lateness < least else best, min(lateness, least)
    return best, False


@rule
def _report_cut_off(state: DeadEndState) -> None:
    for seat in range(len(state.dogs)):
        is_read = state.plans[seat].committed and state.tracker[0].followed >= LEAST_FOLLOWED
        if is_read and state.clock[0].outcome != WON and _gap(state, seat) <= CUT_OFF_GAP:
            commitment.report_cut_off(state, seat)


@rule
def _gap(state: DeadEndState, seat: int) -> float:
    return distance((state.cat[0].x, state.cat[0].y), (state.dogs[seat].x, state.dogs[seat].y))


@rule
def _is_clear(state: DeadEndState) -> bool:
    tracker, feint, cat = state.tracker[0], state.reads[FEINT], (state.cat[0].x, state.cat[0].y)
    from_places = min(distance(cat, (feint.x, feint.y)), distance(cat, (tracker.lure_x, tracker.lure_y)))
    return min(from_places, _gap(state, feint.hunter)) >= CLEAR_GAP
