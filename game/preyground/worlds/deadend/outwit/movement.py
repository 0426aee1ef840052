"""Moving through an arena. A round is one crossing, with a few fish to pick up on the way."""

from math import hypot, inf
from typing import Any, Final

from preyground.worlds.deadend.arena import CAT_RADIUS, DOG_HALF_SIDE
from preyground.worlds.deadend.choices import tally_dogs_choice
from preyground.worlds.deadend.geometry import MARGIN, cell_at, move_along, moved, squared_gap, touches_exit
from preyground.worlds.deadend.outwit.board import (
    CATS_STRIDE,
    TICKS_A_STEP,
    ArenaBoard,
    cells_between,
    is_in_verge,
)
from preyground.worlds.deadend.outwit.feints import feint, is_skidding, skid
from preyground.worlds.deadend.outwit.sightings import look_around
from preyground.worlds.deadend.outwit.steering import choose_move
from preyground.worlds.deadend.state import GRID
from preyground.worlds.engine import loop
from preyground.worlds.engine.moves import DX, DY, OPPOSITE, STAY, UP
from preyground.worlds.engine.pursuit import count_choices
from preyground.worlds.engine.rng import WORLD_STREAM, uniform
from preyground.worlds.engine.seats import Team
from preyground.worlds.engine.state import PLAYING, WON
from preyground.worlds.jit.compiling import implements, rule
from preyground.worlds.outwit.rules import field, tick
from preyground.worlds.outwit.rules.encounters import meet, speed_of, use_tactic
from preyground.worlds.outwit.rules.scoring import pay_for_escape, pay_for_food
from preyground.worlds.outwit.rules.state import STRETCH_POINTS, OutwitState, is_choosing_freely, is_dangerous
from preyground.worlds.outwit.tables.phases import HUNTING, LEAPING
from preyground.worlds.outwit.tables.tactics import DASH, DECOY, WALL_RUN

FISH_POINTS: Final = 100
FISH_REACH: Final = 20.0
FISH_MARGIN: Final = 0.15  # of the field, clear of fish on every side
WALL_RUN_SPEED: Final = 1.3  # up a verge, as a multiple of the Cat's usual
WALL_RUN_LENGTH: Final = 120.0  # up a verge, before it counts as the tactic
WALL_RUN_GAP: Final = 7  # cells: further from any Dog, it is no tactic
DASH_BOOST: Final = 2.2  # on a dash's extra speed: a Dog is far wider than a ghost
ELBOW_ROOM: Final = 28.0  # between the centres of two Dogs

implements(loop.begin_round, ArenaBoard)(tick.begin_round)
implements(loop.tick, ArenaBoard)(tick.tick)


@implements(field.set_up, ArenaBoard)
def _set_up(board: ArenaBoard, state: OutwitState, new_run: bool) -> None:
    arena, cat = board.game, state.prey[0]
    cat.x = MARGIN + uniform(state.rng, WORLD_STREAM) * (arena.width - 2 * MARGIN)
    cat.y, cat.heading, state.field.wall_run[0] = arena.height - MARGIN, UP, 0.0
    for index in range(len(state.field.fish)):
        fish = state.field.fish[index]
        fish.x = arena.width * (FISH_MARGIN + (1 - 2 * FISH_MARGIN) * uniform(state.rng, WORLD_STREAM))
        fish.y = arena.height * (FISH_MARGIN + (1 - 2 * FISH_MARGIN) * uniform(state.rng, WORLD_STREAM))
        fish.is_there = True
    state.clock[0].open_cells = GRID * GRID
    look_around(state, state.clock[0].step)


@implements(field.put_at_start, ArenaBoard)
def _put_at_start(board: ArenaBoard, state: OutwitState, seat: int) -> None:
    dog, starts = state.opponents[seat], board.game.dog_starts
    dog.x, dog.y, dog.heading, dog.choice, dog.effort = starts[seat, 0], starts[seat, 1], STAY, STAY, 0.0
    state.field.skids[seat].ticks = 0


@implements(field.gap, ArenaBoard)
def _gap(board: ArenaBoard, state: OutwitState, seat: int) -> float:
    return cells_between(state.opponents[seat], state.prey[0].x, state.prey[0].y)


@implements(field.is_behind, ArenaBoard)
def _is_behind(board: ArenaBoard, state: OutwitState, seat: int) -> bool:
    """Or off to one side, since a feint in the open goes across a Dog's front."""
    cat, dog, move = state.prey[0], state.opponents[seat], state.clock[0].move
    dx, dy = dog.x - cat.x, dog.y - cat.y
    return bool(dx * DX[move] + dy * DY[move] < abs(dx * DY[move] + dy * DX[move]))


@implements(field.move_player, ArenaBoard)
def _move_cat(board: ArenaBoard, state: OutwitState, move: int, speed: float) -> None:
    clock, cat = state.clock[0], state.prey[0]
    if move == STAY and speed > 1:  # a dash carries on the way that the Cat faces
        move = cat.heading
    pace = 1 + DASH_BOOST * (speed - 1)
    if move == UP and is_in_verge(board, cat):
        pace = max(pace, WALL_RUN_SPEED)
    x, y = moved(board.game, cat.x, cat.y, move, CATS_STRIDE * pace)
    clock.move = STAY if x == cat.x and y == cat.y else move
    clock.mid_step = (clock.tick + 1) % TICKS_A_STEP
    climbed, cat.x, cat.y = cat.y - y, x, y
    if clock.move != STAY:
        if move == OPPOSITE[cat.heading]:
            feint(board, state)
        cat.heading = move
    _follow_wall_run(board, state, climbed)
    _eat_fish(board, state)
    if touches_exit(board.game, x, y):
        clock.outcome = WON
        state.run[0].clears += 1
        pay_for_escape(board, state)
    for seat in range(len(state.opponents)):
        _meet_if_touching(board, state, seat)
        if state.tactics[DASH].ticks_left == 1 and clock.move != STAY and _is_touching(state, seat):
            state.tactics[DASH].ticks_left = 2  # a dash that has entered a Dog carries on out of it


@rule
def _follow_wall_run(board: ArenaBoard, state: OutwitState, climbed: float) -> None:
    """It counts once on each visit to a verge, and like turning back only with a Dog near."""
    run = state.field.wall_run
    run[0] = run[0] + climbed if is_in_verge(board, state.prey[0]) else 0.0
    if climbed > 0 and run[0] >= WALL_RUN_LENGTH and _is_any_dog_near(state):
        run[0] = -inf
        use_tactic(board, state, WALL_RUN)


@rule
def _is_any_dog_near(state: OutwitState) -> bool:
    is_near = False
    for seat in range(len(state.opponents)):
        is_near |= is_dangerous(state.opponents[seat]) and _gap_now(state, seat) <= WALL_RUN_GAP
    return is_near


@rule
def _eat_fish(board: ArenaBoard, state: OutwitState) -> None:
    for index in range(len(state.field.fish)):
        fish = state.field.fish[index]
        if fish.is_there and hypot(fish.x - state.prey[0].x, fish.y - state.prey[0].y) <= FISH_REACH:
            fish.is_there = False
            pay_for_food(board, state, FISH_POINTS)


@implements(field.is_any_choosing, ArenaBoard)
def _is_any_choosing(board: ArenaBoard, state: OutwitState) -> bool:
    return bool(state.clock[0].tick % TICKS_A_STEP == 0)


@implements(field.move_opponent, ArenaBoard)
def _move_dog(board: ArenaBoard, state: OutwitState, team: Team, seat: int) -> None:
    dog, cat = state.opponents[seat], state.prey[0]
    stride, before = (
        CATS_STRIDE * speed_of(board, state, seat, is_in_verge(board, dog)),
        _gap_now(state, seat),
    )
    choose_move(board, state, team, seat)
    if state.clock[0].tick % TICKS_A_STEP == 0 and is_choosing_freely(dog):
        tally = tally_dogs_choice(board.game, (dog.x, dog.y), dog.heading, dog.choice, (cat.x, cat.y))
        count_choices(state, tally)
    if dog.is_lured:
        _run_towards(dog, state.spots[DECOY].x, state.spots[DECOY].y, stride)
    elif dog.is_fleeing:
        dog.heading = move_along(dog.x - cat.x, dog.y - cat.y)
        dog.x, dog.y = moved(board.game, dog.x, dog.y, dog.heading, stride)
    elif dog.sprint and seat != board.tables.rivals_seat:
        _run_towards(dog, cat.x, cat.y, stride)
    elif is_skidding(state, seat):
        skid(board, state, seat, stride)
    elif dog.choice != STAY:
        dog.x, dog.y = moved(board.game, dog.x, dog.y, dog.choice, stride * dog.effort)
        state.clock[0].reversals += dog.choice == OPPOSITE[dog.heading]
        dog.heading = dog.choice
    state.field.skids[seat].ticks = max(state.field.skids[seat].ticks - 1, 0)
    if not dog.sprint:
        _make_room(board, state, seat, stride)
    state.approach[seat] += before - _gap_now(state, seat)
    _meet_if_touching(board, state, seat)


@rule
def _make_room(board: ArenaBoard, state: OutwitState, seat: int, stride: float) -> None:
    """A Dog that crowds another edges away from it, so that no Dog hides beneath another."""
    dog, arena = state.opponents[seat], board.game
    for other in range(len(state.opponents)):
        neighbour = state.opponents[other]
        dx, dy = dog.x - neighbour.x, dog.y - neighbour.y
        apart = hypot(dx, dy)
        if other != seat and neighbour.phase < LEAPING and apart < ELBOW_ROOM:
            push = min(ELBOW_ROOM - apart, stride)
            dx, dy = (dx / apart, dy / apart) if apart else (1.0 if seat > other else -1.0, 0.0)
            dog.x = min(max(dog.x + dx * push, MARGIN), arena.width - MARGIN)
            dog.y = min(max(dog.y + dy * push, MARGIN), arena.height - MARGIN)


@rule
def _gap_now(state: OutwitState, seat: int) -> float:
    return cells_between(state.opponents[seat], state.prey[0].x, state.prey[0].y)


@rule
def _run_towards(dog: Any, x: float, y: float, stride: float) -> None:
    """In a straight line, but no sooner than by the four moves, so that it has no edge over the Cat."""
    dx, dy = x - dog.x, y - dog.y
    distance = abs(dx) + abs(dy)
    if distance > stride:
        dog.x, dog.y, dog.heading = (
            dog.x + dx * stride / distance,
            dog.y + dy * stride / distance,
            move_along(dx, dy),
        )


@implements(field.sweep, ArenaBoard)
def _sweep(board: ArenaBoard, state: OutwitState, seat: int, share: float) -> None:
    dog, first, last = state.opponents[seat], state.stretch[0], state.stretch[STRETCH_POINTS - 1]
    dog.x, dog.y = first.x + share * (last.x - first.x), first.y + share * (last.y - first.y)
    dog.heading = move_along(last.x - first.x, last.y - first.y)
    _meet_if_touching(board, state, seat)


@rule
def _meet_if_touching(board: ArenaBoard, state: OutwitState, seat: int) -> None:
    if _is_touching(state, seat):
        meet(board, state, seat)


@rule
def _is_touching(state: OutwitState, seat: int) -> bool:
    dog, cat = state.opponents[seat], state.prey[0]
    return squared_gap(dog.x - cat.x, dog.y - cat.y, DOG_HALF_SIDE, DOG_HALF_SIDE) <= CAT_RADIUS**2


@implements(field.close_step, ArenaBoard)
def _close_step(board: ArenaBoard, state: OutwitState) -> None:
    for seat in range(len(state.opponents)):
        dog = state.opponents[seat]
        if dog.phase == HUNTING:
            loop.count_visit(state, cell_at(board.game, dog.x, dog.y), False)
    if state.clock[0].outcome == PLAYING:
        look_around(state, state.clock[0].step + 1)
