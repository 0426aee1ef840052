"""The features of a move in the field, whose weights are fitted to each player."""

from math import inf, sqrt
from typing import Any, Final

from preyground.interest import Floats
from preyground.worlds.deadend.arena import Point
from preyground.worlds.deadend.geometry import EXIT_Y, distance, move_along, moved, touches_exit
from preyground.worlds.deadend.paper import CAT_SPEED, DOG_SPEED, ROUND_STEPS
from preyground.worlds.deadend.state import LEAST_STRIDE, Board, DeadEndState, row_as_seen
from preyground.worlds.engine.move_tables import BEHIND, X_STEP, Y_STEP
from preyground.worlds.engine.moves import MOVES, STAY
from preyground.worlds.jit.compiling import rule
from preyground.worlds.player_model.definition import Features
from preyground.worlds.player_model.modelled_player import note

# In pixels between centres.
BERTHS: Final = (28, 38, 48, 60, 75, 95, 125)
FORESEEN_BERTHS: Final = (28, 45)  # from where a Dog will be if it keeps its course
ALERT: Final = 75.0
LANE_HALF_WIDTH, LANE_LENGTH = 30.0, 100.0
WALL_REACH: Final = 40.0

FEATURES: Final = Features()
SHORTEST: Final = FEATURES.add("straight for the exit", 0.3, 2.5)
STAND_WHEN_SAFE: Final = FEATURES.add("stand when safe", 0, 2)
FROM_NEAREST: Final = FEATURES.add("away from the nearest", 0.5, 2)
FURTHEST: Final = FEATURES.add("furthest when alert", 0, 2)


@rule
def describe_field_moves(board: Board, state: DeadEndState, delay: int, sink: Any) -> int:
    """See `modelled_player.describe_moves`."""
    here = (state.cat[0].x, state.cat[0].y)
    dogs, earlier = state.past[row_as_seen(state, delay)], state.past[row_as_seen(state, delay + 1)]
    gap, way_out = distance_to_nearest(dogs, here), (board.exit_x, EXIT_Y)
    is_clear = distance(here, way_out) / CAT_SPEED < distance_to_nearest(dogs, way_out) / DOG_SPEED
    moves, furthest, widest = 0, STAY, -inf
    for move in range(STAY + 1):
        end = moved(board, here[0], here[1], move, CAT_SPEED)
        if move == STAY or abs(end[0] - here[0]) + abs(end[1] - here[1]) >= LEAST_STRIDE * CAT_SPEED:
            moves |= 1 << move
            _note_exit(board, state, move, end, gap < ALERT, is_clear, sink)
            _note_route(board, here, move, end, sink)
            room = _note_dogs(dogs, earlier, here, move, end, sink)
            note(sink, move, FROM_NEAREST, (room - gap) / CAT_SPEED * (gap < BERTHS[-1]))
            if room > widest:
                furthest, widest = move, room
    note(sink, furthest, FURTHEST, 1.0 * (gap < ALERT))
    note(sink, move_along(way_out[0] - here[0], way_out[1] - here[1]), SHORTEST, 1.0)
    note(sink, STAY, STAND_WHEN_SAFE, 1.0 * (gap > BERTHS[-2]))
    _note_turns(state.clock[0].move, sink)
    return moves


@rule
def distance_to_nearest(dogs: Floats, point: Point) -> float:
    least = inf
    for dog in range(len(dogs)):
        least = min(least, (dogs[dog, 0] - point[0]) ** 2 + (dogs[dog, 1] - point[1]) ** 2)
    return sqrt(least)


NEARER: Final = FEATURES.add("nearer the exit", 1.0, 2.5)
WHEN_ALERT: Final = FEATURES.add("exit when alert", 0, 2)
WHEN_CLEAR: Final = FEATURES.add("exit when clear", 0.5, 2)
WHEN_LATE: Final = FEATURES.add("exit when late", 0, 2)
WHEN_HIGH: Final = FEATURES.add("exit when high", 0, 2)
IN_LINE: Final = FEATURES.add("in line with the exit", 0, 2)
OUT: Final = FEATURES.add("out", 3, 3)


@rule
def _note_exit(
    board: Board, state: DeadEndState, move: int, end: Point, is_alert: bool, is_clear: bool, sink: Any
) -> None:
    here, way_out = (state.cat[0].x, state.cat[0].y), (board.exit_x, EXIT_Y)
    gain = (distance(here, way_out) - distance(end, way_out)) / CAT_SPEED
    note(sink, move, NEARER, gain)
    note(sink, move, WHEN_ALERT, gain * is_alert)
    note(sink, move, WHEN_CLEAR, gain * is_clear)
    note(sink, move, WHEN_LATE, gain * 2 * state.clock[0].step / ROUND_STEPS)
    note(sink, move, WHEN_HIGH, gain * (here[1] < board.height / 3))
    note(sink, move, IN_LINE, (abs(here[0] - way_out[0]) - abs(end[0] - way_out[0])) / CAT_SPEED)
    note(sink, move, OUT, 1.0 * touches_exit(board, end[0], end[1]))


OUTWARDS: Final = FEATURES.add("outwards when low", 0, 2)
BY_A_WALL: Final = FEATURES.add("by a wall", 0, 2)


@rule
def _note_route(board: Board, here: Point, move: int, end: Point, sink: Any) -> None:
    outwards = abs(end[0] - board.width / 2) - abs(here[0] - board.width / 2)
    to_wall = min(end[0], board.width - end[0], board.height - end[1])
    note(sink, move, OUTWARDS, outwards / CAT_SPEED * (here[1] >= board.height / 3))
    note(sink, move, BY_A_WALL, 1.0 * (to_wall < WALL_REACH))


WITHIN: Final = min(FEATURES.add(f"dog within {berth}", -1.5 if berth < 50 else 0, 3) for berth in BERTHS)
SOON_WITHIN: Final = min(FEATURES.add(f"dog soon within {berth}", -0.5, 2.5) for berth in FORESEEN_BERTHS)
FROM_PACK: Final = FEATURES.add("away from the pack", 0, 2)
CROWDING: Final = FEATURES.add("crowding", -0.5, 3)
IN_LANE: Final = FEATURES.add("dog in the lane", -0.5, 2)


@rule
def _note_dogs(dogs: Floats, earlier: Floats, here: Point, move: int, end: Point, sink: Any) -> float:
    """Returns the distance from the move's end to the nearest Dog."""
    room, room_soon, crowding, is_in_lane, pack_x, pack_y = inf, inf, 0.0, False, 0.0, 0.0
    for dog in range(len(dogs)):
        x, y = dogs[dog, 0], dogs[dog, 1]
        soon_x, soon_y = 2 * x - earlier[dog, 0], 2 * y - earlier[dog, 1]
        room = min(room, (x - end[0]) ** 2 + (y - end[1]) ** 2)
        room_soon = min(room_soon, (soon_x - end[0]) ** 2 + (soon_y - end[1]) ** 2)
        crowding += ALERT / (abs(x - end[0]) + abs(y - end[1]) + DOG_SPEED)
        along = (x - here[0]) * X_STEP[move] + (y - here[1]) * Y_STEP[move]
        aside = (x - here[0]) * Y_STEP[move] + (y - here[1]) * X_STEP[move]
        is_in_lane |= (along > 0) & (along < LANE_LENGTH) & (abs(aside) < LANE_HALF_WIDTH)
        pack_x, pack_y = pack_x + x, pack_y + y
    for band in range(len(BERTHS)):
        note(sink, move, WITHIN + band, 1.0 * (room < BERTHS[band] ** 2))
    for band in range(len(FORESEEN_BERTHS)):
        note(sink, move, SOON_WITHIN + band, 1.0 * (room_soon < FORESEEN_BERTHS[band] ** 2))
    pack = (pack_x / len(dogs), pack_y / len(dogs))
    note(sink, move, FROM_PACK, (distance(end, pack) - distance(here, pack)) / CAT_SPEED)
    note(sink, move, CROWDING, crowding)
    note(sink, move, IN_LANE, 1.0 * is_in_lane)
    return sqrt(room)


STAND: Final = FEATURES.add("stand", -2, 3)
COMPASS: Final = min(FEATURES.add(name, 0, 1.5) for name in MOVES[:STAY])
STRAIGHT_ON: Final = FEATURES.add("straight on", 0.7, 2)
BACK: Final = FEATURES.add("back", -0.5, 2)


@rule
def _note_turns(last_move: int, sink: Any) -> None:
    note(sink, STAY, STAND, 1.0)
    for move in range(STAY):
        note(sink, move, COMPASS + move, 1.0)
    if last_move != STAY:
        note(sink, last_move, STRAIGHT_ON, 1.0)
        note(sink, BEHIND[last_move], BACK, 1.0)
