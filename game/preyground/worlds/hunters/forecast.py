"""What the director's hunters expect of the player, as a screen or a mode reads it. It loads no kernels."""

from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.engine.moves import MOVES, STAY
from preyground.worlds.engine.seats import TurnMemory
from preyground.worlds.engine.state import UNDER_WAY

# Bits of `clock.events`, above those of any game.
CUT_OFF: Final = 1 << 16
FAKED_OUT: Final = 1 << 17

CHASER, INTERCEPTOR, GUARD = range(3)
ROLES: Final = ("chaser", "interceptor", "guard")
SEAT_ROLES: Final = (CHASER, INTERCEPTOR, GUARD, INTERCEPTOR)  # a larger team repeats them

MOST_TURN_FEATURES: Final = 15  # four bits each fit in one integer

# A *site* is a place at which turns are counted: a cell of a maze, or a square of Dead End's field.
WAYPOINT: Final = np.dtype(
    [
        ("site", "i8"),
        ("x", "f8"),
        ("y", "f8"),
        ("confidence", "f8"),  # the chance that the player gets here, from the start of the route
        ("move", "i8"),  # the likeliest way on
    ],
    align=True,
)
PLAN: Final = np.dtype(
    [
        ("hunting", "i8"),  # 0 while it is housed, frightened or steered from outside
        ("waypoint", "i8"),  # its target, as an index into the route
        ("site", "i8"),  # of the target
        ("x", "f8"),
        ("y", "f8"),
        ("confidence", "f8"),  # that the player gets to the target
        ("seen_at", "i8"),  # in a maze, the hunter's cell when the plan was made
        ("approaches", "i8"),  # how many of its latest moves in a row closed on its target
        ("committed", "i8"),
    ],
    align=True,
)
EVENT: Final = np.dtype(
    [("hunter", "i8"), ("confidence", "f8"), ("x", "f8"), ("y", "f8"), ("step", "i8")], align=True
)
LAST_CUT_OFF, LAST_FAKEOUT, FEINT = range(3)  # rows of `state.reads`; a feint may yet become a fake-out
TRACKER: Final = np.dtype(
    [
        ("length", "i8"),  # of the route
        ("at", "i8"),  # the player's place on it
        ("followed", "i8"),  # steps in a row that went as predicted
        ("turn_back", "f8"),  # the share of recent commitments that the player answered by turning back
        ("routine", "f8"),  # the share of this round's recent turns that repeated a habit
        # The choice that the player faces, kept until the move is known.
        ("site", "i8"),
        ("heading", "i8"),
        ("moves", "i8"),
        ("features", "i8"),  # 0 where there is nothing to learn but the count
        # The feint under way.
        ("feint_steps", "i8"),  # until it is judged; 0 if there is none
        ("feint_site", "i8"),
        ("lure_site", "i8"),  # the target that the hunter was drawn to
        ("lure_x", "f8"),
        ("lure_y", "f8"),
    ],
    align=True,
)


class Waypoint(NamedTuple):
    x: float
    y: float
    confidence: float  # that the player gets this far


class Plan(NamedTuple):
    role: str
    target: tuple[float, float] | None  # None while it is not hunting
    committed: bool  # it is closing on a point of the route, in time, on a confident prediction


class Event(NamedTuple):
    hunter: int
    confidence: float
    x: float  # where the player was cut off, or left the route
    y: float
    step: int


class Forecast(NamedTuple):
    route: tuple[Waypoint, ...] = ()  # nearest first
    plans: tuple[Plan, ...] = ()  # one a seat
    cut_off: Event | None = None  # the latest of this round
    fakeout: Event | None = None


def prediction_arrays(sites: int, opponent_count: int, horizon: int) -> dict[str, NDArray[Any]]:
    """The fields of a state in which hunters predict up to `horizon` steps."""
    return {
        "tracker": np.zeros(1, TRACKER),
        "waypoints": np.zeros(horizon + 1, WAYPOINT),
        "plans": np.zeros(opponent_count, PLAN),
        "reads": np.zeros(FEINT + 1, EVENT),
        "turn_counts": np.zeros((sites, len(MOVES), STAY), np.uint8),
        "turn_odds": np.zeros(MOST_TURN_FEATURES),
    }


def read_turns(state: Any, stage: int, known: TurnMemory) -> TurnMemory:
    """A memory with the state's turn counts, and the logit's odds from `known`."""
    return TurnMemory(stage, state.turn_counts.copy(), known.odds, state.tracker["turn_back"].item())


def role_name(seat: int) -> str:
    return ROLES[SEAT_ROLES[seat % len(SEAT_ROLES)]]


def read_forecast(state: Any) -> Forecast:
    clock, tracker = state.clock[0], state.tracker[0]
    if clock["tracking"] != UNDER_WAY:
        return Forecast(plans=tuple(Plan(role_name(seat), None, False) for seat in range(len(state.plans))))
    points = state.waypoints[tracker["at"] : tracker["length"]].tolist()
    return Forecast(
        tuple(Waypoint(x, y, confidence / points[0][3]) for _, x, y, confidence, _ in points[1:]),
        tuple(
            Plan(role_name(seat), (x, y) if hunting else None, bool(committed))
            for seat, (hunting, _, _, x, y, *_, committed) in enumerate(state.plans.tolist())
        ),
        Event(*state.reads[LAST_CUT_OFF].item()) if clock["cut_offs"] else None,
        Event(*state.reads[LAST_FAKEOUT].item()) if clock["fakeouts"] else None,
    )
