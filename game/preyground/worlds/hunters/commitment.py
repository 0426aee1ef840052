"""When a hunter is committed to a prediction, and how that ends: in a cut-off, or in a fake-out.

A *cut-off* is a committed hunter closing the route just ahead of a player who has kept to it. A *feint* is
the player leaving the route first. It becomes a *fake-out* only if, some steps later, the player has
travelled and is clear, so dithering earns none. Each game measures the distances in its own way.
"""

from typing import Any, Final

import numpy as np

from preyground.worlds.engine.move_tables import BEHIND
from preyground.worlds.hunters.forecast import (
    CUT_OFF,
    FAKED_OUT,
    FEINT,
    LAST_CUT_OFF,
    LAST_FAKEOUT,
    SEAT_ROLES,
)
from preyground.worlds.jit.compiling import rule

_ROLE_OF_SEAT: Final = np.array(SEAT_ROLES)
LEAST_CONFIDENCE: Final = 0.5  # in the move that a feint leaves unmade
TURN_BACK_RATE: Final = 0.2  # at which `tracker.turn_back` follows the player's answers


@rule
def role_of(seat: int) -> int:
    return int(_ROLE_OF_SEAT[seat % len(SEAT_ROLES)])


@rule
def is_anyone_committed(state: Any) -> bool:
    committed = 0
    for seat in range(len(state.plans)):
        committed |= state.plans[seat].committed
    return committed != 0


@rule
def aim(state: Any, seat: int, waypoint: int) -> None:
    plan, point = state.plans[seat], state.waypoints[waypoint]
    plan.waypoint, plan.site, plan.x, plan.y = waypoint, point.site, point.x, point.y
    plan.confidence = point.confidence / state.waypoints[state.tracker[0].at].confidence


@rule
def follow_route(state: Any, move: int, least_followed: int, feint_steps: int) -> None:
    """Call this after the player moves. Leaving the route clears it, and may begin a feint."""
    tracker = state.tracker[0]
    if tracker.at + 1 < tracker.length and state.waypoints[tracker.at].move == move:
        tracker.at += 1
        tracker.followed += 1
        return
    lured = -1
    for seat in range(len(state.plans)):
        plan = state.plans[seat]
        if (
            plan.committed
            and plan.waypoint > tracker.at
            and (lured < 0 or plan.waypoint < state.plans[lured].waypoint)
        ):
            lured = seat
        plan.committed = plan.approaches = 0
    if lured >= 0 and tracker.followed >= least_followed and not tracker.feint_steps:
        _begin_feint(state, lured, move == BEHIND[tracker.heading], feint_steps)
    tracker.length = tracker.at = tracker.followed = 0


@rule
def _begin_feint(state: Any, hunter: int, turns_back: bool, steps: int) -> None:
    tracker, plan, feint = state.tracker[0], state.plans[hunter], state.reads[FEINT]
    here = state.waypoints[tracker.at]
    confidence = state.waypoints[tracker.at + 1].confidence / here.confidence
    # Turning back works anywhere, so no count of one place would ever learn it.
    confidence *= 1 - tracker.turn_back * turns_back
    tracker.turn_back += TURN_BACK_RATE * (turns_back - tracker.turn_back)
    if confidence >= LEAST_CONFIDENCE:
        feint.hunter, feint.confidence, feint.x, feint.y = hunter, confidence, here.x, here.y
        tracker.feint_steps, tracker.feint_site = steps, here.site
        tracker.lure_site, tracker.lure_x, tracker.lure_y = plan.site, plan.x, plan.y


@rule
def is_feint_due(state: Any) -> bool:
    """Call it once a step. It tells when the feint under way is to be judged."""
    tracker = state.tracker[0]
    if not tracker.feint_steps:
        return False
    tracker.feint_steps -= 1
    return bool(tracker.feint_steps == 0)


@rule
def report_fakeout(state: Any) -> None:
    clock, feint, event = state.clock[0], state.reads[FEINT], state.reads[LAST_FAKEOUT]
    event.hunter, event.confidence, event.x, event.y = feint.hunter, feint.confidence, feint.x, feint.y
    event.step = clock.step + 1
    clock.fakeouts += 1
    clock.events |= FAKED_OUT


@rule
def report_cut_off(state: Any, hunter: int) -> None:
    clock, tracker, event = state.clock[0], state.tracker[0], state.reads[LAST_CUT_OFF]
    here = state.waypoints[tracker.at]
    event.hunter, event.confidence = hunter, state.plans[hunter].confidence
    event.x, event.y, event.step = here.x, here.y, clock.step + 1
    clock.cut_offs += 1
    clock.events |= CUT_OFF
    # Running from a hunter that has closed the way is no feint.
    tracker.followed = 0
    tracker.turn_back *= 1 - TURN_BACK_RATE / 2
