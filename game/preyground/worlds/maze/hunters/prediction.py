"""The route that hunters expect a player to take through a maze, and each hunter's target on it.

A chaser's target is the player. An interceptor's is the first cell of the route that it can reach in time,
and the guard's is such a cell far down the route. While a hunter is committed, the route is not revised.
"""

from typing import Any, Final, NamedTuple

import numpy as np

from preyground.worlds.engine.move_tables import BEHIND, ONLY_MOVE, RIGHT_OF
from preyground.worlds.engine.moves import DOWN, LEFT, MOVES, RIGHT, STAY, UP
from preyground.worlds.engine.rng import move_count, nth_move
from preyground.worlds.engine.seats import Team
from preyground.worlds.engine.state import UNDER_WAY
from preyground.worlds.hunters import commitment, turn_model
from preyground.worlds.hunters.forecast import CHASER, FEINT, GUARD
from preyground.worlds.hunters.turn_model import having
from preyground.worlds.jit.compiling import rule, signed
from preyground.worlds.jit.vectors import (
    Vector,
    to_bits,
    to_mask,
    vector_of,
    where,
)
from preyground.worlds.maze.graph import FAR, Distances, Graph, Places
from preyground.worlds.maze.ways import Ways, path, per_move, read_at, scan

# The logit's features, each with the factor on a move's odds that is assumed of a player never seen.
TURN_FEATURES: Final = {
    "pellet": 2.5,
    "way to pellets": 3.0,
    "straight on": 1.2,
    "back": 0.1,
    "right turn": 1.0,
    "towards a near ghost": 0.1,
    "towards a ghost": 0.5,
    **dict.fromkeys(MOVES[:STAY], 1.0),
}
PELLET, WAY_TO_PELLETS, STRAIGHT_ON, BACK, RIGHT_TURN, NEAR_GHOST, GHOST, COMPASS = range(8)
_USUAL_ODDS: Final = np.array(list(TURN_FEATURES.values()))

# In cells, which are also the player's steps.
HORIZON: Final = 32
REVISED_AFTER: Final = 8
NEAR_GHOST_CELLS, GHOST_CELLS = 4, 8
INTERCEPTOR_SPACING: Final = 4  # a second interceptor aims at least this far beyond the first
GUARD_LEAD: Final = 14
COMMITTED_LEAD: Final = 14  # a target further ahead than this is only a guess
LEAST_FOLLOWED: Final = 4  # before a cut-off or a feint counts
CUT_OFF_CELLS: Final = 4
FEINT_STEPS: Final = 6
CLEAR_CELLS: Final = 4  # from where a feint began, from the hunter and from its target

LEAST_APPROACHES: Final = 2  # moves towards its target, before a hunter is committed
COMMITTED_CONFIDENCE: Final = 0.4
LEAST_CONFIDENCE: Final = 0.15  # the route ends where it is less likely than this
CORRIDOR_TURN_BACK: Final = 0.01  # the prior chance, at each cell
_ON_THE_ROUTE: Final = FAR - 1  # stands for a pellet that the player will have eaten by then


class Pursuit(NamedTuple):
    """A maze as its hunters see it."""

    maze: Graph
    ways: Ways
    player: int  # a cell, as are `hunters`
    heading: int  # the player's last real move
    hunters: Places
    no_pellet: Distances
    speed: float  # of the hunters, as a share of the player's


@rule
def track_player(pursuit: Pursuit, state: Any, team: Team, are_hunters_due: bool) -> None:
    """Call it after each step of the player, once `plans` says who is hunting."""
    tracker = state.tracker[0]
    if state.clock[0].tracking != UNDER_WAY:
        turn_model.start_tracking(state, team, _USUAL_ODDS)
    elif pursuit.player != tracker.site:
        turn_model.learn_turn(state, pursuit.heading)
        commitment.follow_route(state, pursuit.heading, LEAST_FOLLOWED, FEINT_STEPS + 1)
    moves = np.int64(pursuit.maze.exits[pursuit.player])
    features = _describe_turns(pursuit, state, signed(pursuit.player), signed(pursuit.heading), signed(0))
    turn_model.expect_choice(state, pursuit.player, pursuit.heading, int(moves), features)
    is_stale = tracker.at + 1 >= tracker.length or (
        tracker.at >= REVISED_AFTER
        and (tracker.at >= HORIZON - COMMITTED_LEAD or not commitment.is_anyone_committed(state))
    )
    if is_stale:
        _predict_route(pursuit, state)
    if is_stale or are_hunters_due:
        _assign_targets(pursuit, state)
    if commitment.is_feint_due(state) and _is_clear(pursuit, state):
        commitment.report_fakeout(state)


@rule
def _describe_turns(pursuit: Pursuit, state: Any, cell: int, heading: int, steps_ahead: int) -> int:
    """The logit's features of the moves from a junction. In a corridor it is 0.

    Callers cast the numbers to one type, or this large rule would be compiled for each of them.
    """
    maze, moves = pursuit.maze, signed(pursuit.maze.exits[cell])
    back = 1 << BEHIND[heading]
    if move_count(moves & ~back) < 2:
        return 0
    ends, own = per_move(pursuit.ways.end[cell]), maze.distances[cell]
    pellets, shortest, nearest = moves & to_bits(read_at(pursuit.no_pellet, ends) == 0), 0, FAR
    for index in range(0 if pellets else move_count(moves)):
        move = nth_move(moves, index)
        gap, _ = scan(maze.distances[maze.neighbours[cell, move]], pursuit.no_pellet, own)
        shortest, nearest = shortest * (gap >= nearest) | (gap <= nearest) << move, min(nearest, gap)
    near_ghost = ghost = 0
    # Where the ghosts stand now says little of a choice that is far off.
    for seat in range(len(pursuit.hunters) * (steps_ahead <= GHOST_CELLS)):
        gaps = read_at(maze.distances[pursuit.hunters[seat]], ends)
        towards = to_bits(gaps < gaps[STAY]) * (state.plans[seat].hunting != 0)
        ghost |= towards * (gaps[STAY] <= GHOST_CELLS)
        near_ghost |= towards * (gaps[STAY] <= NEAR_GHOST_CELLS)
    return (
        having(PELLET, pellets)
        | having(WAY_TO_PELLETS, pellets | shortest)
        | having(STRAIGHT_ON, 1 << heading)
        | having(BACK, back)
        | having(RIGHT_TURN, 1 << RIGHT_OF[heading])
        | having(NEAR_GHOST, near_ghost)
        | having(GHOST, ghost)
        | having(COMPASS + UP, 1 << UP)
        | having(COMPASS + DOWN, 1 << DOWN)
        | having(COMPASS + LEFT, 1 << LEFT)
        | having(COMPASS + RIGHT, 1 << RIGHT)
    )


@rule
def _predict_route(pursuit: Pursuit, state: Any) -> None:
    """Follows the likeliest move from each cell in turn."""
    maze, tracker, no_pellet = pursuit.maze, state.tracker[0], pursuit.no_pellet
    cell, heading, confidence, length = np.uint32(pursuit.player), np.uint8(pursuit.heading), 1.0, 0
    while length <= HORIZON and confidence >= LEAST_CONFIDENCE:
        point, moves = state.waypoints[np.uint8(length)], np.int64(maze.exits[cell])
        point.site, point.x, point.y, point.confidence = cell, maze.xs[cell], maze.ys[cell], confidence
        length += 1
        if not moves:
            break
        no_pellet[cell] |= _ON_THE_ROUTE
        counts, back = state.turn_counts[cell, heading], BEHIND[heading]
        move = ONLY_MOVE[np.uint8(moves & ~(1 << back) or moves)]
        if move == STAY:
            features = _describe_turns(pursuit, state, signed(cell), signed(heading), length)
            move, chance = turn_model.likeliest_move(
                counts, turn_model.logit_chances(state.turn_odds, features, int(moves)), int(moves)
            )
            confidence *= chance
        elif heading != STAY and counts[back]:
            move, chance = turn_model.likeliest_move(counts, _onward(int(np.int64(heading))), int(moves))
            confidence *= chance
        else:
            confidence *= 1 - CORRIDOR_TURN_BACK
        point.move, heading = move, np.uint8(move)
        cell = np.uint32(maze.neighbours[cell, heading])
    for index in range(length):
        site = np.uint32(state.waypoints[index].site)
        no_pellet[site] *= no_pellet[site] != _ON_THE_ROUTE
    tracker.length, tracker.at = length, 0


@rule
def _onward(heading: int) -> Vector:
    """The prior in a corridor, where one move leads on and one leads back."""
    on, back = 1 - CORRIDOR_TURN_BACK, CORRIDOR_TURN_BACK
    return where(to_mask(1 << BEHIND[heading], STAY), back, vector_of((on, on, on, on), STAY))


@rule
def _assign_targets(pursuit: Pursuit, state: Any) -> None:
    maze, tracker, least_lead = pursuit.maze, state.tracker[0], 1
    for seat in range(len(pursuit.hunters)):
        plan, cell, role = state.plans[seat], np.int64(pursuit.hunters[seat]), commitment.role_of(seat)
        if role == CHASER or not plan.hunting:
            commitment.aim(state, seat, tracker.at)
            plan.committed = plan.approaches = 0
            continue
        if cell != plan.seen_at:
            closes = path(maze, plan.site, int(cell)) < max(path(maze, plan.site, plan.seen_at), 2)
            plan.approaches, plan.seen_at = (plan.approaches + 1) * closes, cell
        waypoint, is_in_time = _meeting_point(
            pursuit, state, int(cell), GUARD_LEAD if role == GUARD else least_lead
        )
        commitment.aim(state, seat, waypoint)
        lead = waypoint - tracker.at
        if role != GUARD and is_in_time:
            least_lead = lead + INTERCEPTOR_SPACING
        plan.committed = (
            is_in_time
            and 0 < lead <= COMMITTED_LEAD
            and plan.approaches >= LEAST_APPROACHES
            and plan.confidence >= COMMITTED_CONFIDENCE
        )
        if plan.committed and tracker.followed >= LEAST_FOLLOWED and _bars_the_way(pursuit, state, int(cell)):
            commitment.report_cut_off(state, seat)


@rule
def _meeting_point(pursuit: Pursuit, state: Any, cell: int, least_lead: int) -> tuple[int, bool]:
    """The first waypoint that a hunter reaches no later than the player, or else the route's end."""
    tracker, distances = state.tracker[0], pursuit.maze.distances[np.uint32(cell)]
    # With each waypoint the hunter gains one step's time and at most one cell, so the first are skipped.
    too_soon = int(distances[np.uint32(state.waypoints[tracker.at].site)] / (1 + pursuit.speed))
    for index in range(tracker.at + max(least_lead, too_soon), tracker.length):
        site = np.uint32(state.waypoints[np.uint8(index)].site)
        if distances[site] <= pursuit.speed * (index - tracker.at):
            return index, True
    return tracker.length - 1, False


@rule
def _bars_the_way(pursuit: Pursuit, state: Any, cell: int) -> bool:
    """Whether a hunter stands on the route, either close ahead or with no junction between."""
    tracker = state.tracker[0]
    ahead = tracker.at + path(pursuit.maze, pursuit.player, cell)
    corridor = pursuit.ways.length[pursuit.player, state.waypoints[tracker.at].move]
    is_close = ahead - tracker.at <= max(CUT_OFF_CELLS, corridor)
    return bool(is_close and ahead < tracker.length and state.waypoints[ahead].site == cell)


@rule
def _is_clear(pursuit: Pursuit, state: Any) -> bool:
    maze, tracker, player = pursuit.maze, state.tracker[0], pursuit.player
    gap = min(path(maze, player, tracker.feint_site), path(maze, player, tracker.lure_site))
    for seat in range(len(pursuit.hunters)):
        if state.plans[seat].hunting:
            # Any other hunter may be a cell nearer than the one that was fooled.
            gap = min(gap, path(maze, player, pursuit.hunters[seat]) + (seat != state.reads[FEINT].hunter))
    return gap >= CLEAR_CELLS
