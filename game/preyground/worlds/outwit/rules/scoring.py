"""Points and the multiplier. Food fills a meter slowly, and tricks fill it fast; a catch empties it."""

from typing import Any, Final

from preyground.worlds.contract.events import EventKind
from preyground.worlds.jit.compiling import rule
from preyground.worlds.outwit.rules.state import OutwitState, report
from preyground.worlds.outwit.tables.phases import NOBODY
from preyground.worlds.outwit.tables.settings import (
    FROM_ESCAPES,
    FROM_FAKE_OUTS,
    FROM_FOOD,
    FROM_OPPONENTS,
    FROM_WEAKNESSES,
    MAX_MULTIPLIER,
    ticks_in,
)

METER_A_LEVEL: Final = 60
POINTS_A_METER_UNIT: Final = 10  # of food: a pellet fills one unit
FAKE_OUT_POINTS, FAKE_OUT_METER = 200, 30
OPPONENT_POINTS, OPPONENT_METER = 200, 15
LONGEST_CHAIN: Final = 3  # the points for an opponent double with each on one power pill, so many times
WEAKNESS_POINTS, WEAKNESS_METER = 300, 30  # the reward for answering a birth with another tactic
ESCAPE_POINTS, ESCAPE_METER = 300, 20
FED_TICKS: Final = ticks_in(10)  # tricks pay only for so long after food, so that nobody can farm them


@rule
def multiplier_of(meter: int) -> int:
    return min(1 + meter // METER_A_LEVEL, MAX_MULTIPLIER)


@rule
def pay_for_food(board: Any, state: OutwitState, points: int) -> None:
    state.run[0].fed_until = state.run[0].tick + FED_TICKS
    _award(board, state, EventKind.FOOD_EATEN, NOBODY, FROM_FOOD, points, points // POINTS_A_METER_UNIT, 0)


@rule
def pay_for_escape(board: Any, state: OutwitState) -> None:
    state.run[0].fed_until = state.run[0].tick + FED_TICKS
    _award(board, state, EventKind.ESCAPED, NOBODY, FROM_ESCAPES, ESCAPE_POINTS, ESCAPE_METER, 0)


@rule
def pay_for_fake_out(board: Any, state: OutwitState, seat: int) -> None:
    _award(board, state, EventKind.FAKE_OUT, seat, FROM_FAKE_OUTS, FAKE_OUT_POINTS, FAKE_OUT_METER, 0)


@rule
def pay_for_weakness(board: Any, state: OutwitState, seat: int, tactic: int) -> None:
    _award(
        board,
        state,
        EventKind.OPPONENT_STUNNED,
        seat,
        FROM_WEAKNESSES,
        WEAKNESS_POINTS,
        WEAKNESS_METER,
        tactic,
    )


@rule
def pay_for_opponent(board: Any, state: OutwitState, seat: int, chain: int) -> None:
    points = OPPONENT_POINTS << min(chain, LONGEST_CHAIN)
    _award(board, state, EventKind.OPPONENT_EATEN, seat, FROM_OPPONENTS, points, OPPONENT_METER, 0)


@rule
def _award(
    board: Any, state: OutwitState, kind: int, seat: int, source: int, points: int, meter: int, detail: int
) -> None:
    run = state.run[0]
    is_fed, before = run.tick <= run.fed_until, multiplier_of(run.meter)
    paid = int(points * before * board.tables.points_factor + 0.5) * is_fed
    run.score += paid
    state.clock[0].score += paid
    state.sources[source].times += 1
    state.sources[source].points += paid
    report(state, kind, seat, detail, paid)
    run.meter += meter * is_fed
    if multiplier_of(run.meter) > before:
        run.best_multiplier = max(run.best_multiplier, multiplier_of(run.meter))
        report(state, EventKind.MULTIPLIER_ROSE, NOBODY, multiplier_of(run.meter), 0)
