"""The arena as the player model sees it, some steps late, and where a pounce expects the Cat.

No person's play in Dead End has been traced, so both are our assumptions. The model sees a pouncer at the
nearest point of its stretch. A pounce expects the Cat to keep its course, and to bend towards the Exit.
"""

from math import hypot, inf
from typing import Final

from preyground.worlds.deadend.geometry import MARGIN, moved
from preyground.worlds.deadend.outwit.board import CATS_STRIDE, ArenaBoard, cells_between
from preyground.worlds.deadend.state import REMEMBERED_STEPS
from preyground.worlds.engine.moves import DX, DY, STAY
from preyground.worlds.engine.seats import Player
from preyground.worlds.jit.compiling import implements, rule
from preyground.worlds.outwit.rules import field
from preyground.worlds.outwit.rules.players import show_game, take_back_chance
from preyground.worlds.outwit.rules.state import STRETCH_POINTS, OutwitState, is_dangerous
from preyground.worlds.player_model import modelled_player

OUT_OF_SIGHT: Final = -1000.0  # where a harmless Dog seems to be
COURSE_STEPS: Final = 3
# The three parts of the way that a pounce expects the Cat to go.
STRAIGHT_ON, EXIT_PULL = 40.0, 35.0
COURSE_SHARE: Final = 0.3  # of the way that it came in the last COURSE_STEPS
STRETCH_SPACING: Final = 18.0


@rule
def look_around(state: OutwitState, step: int) -> None:
    """Notes where everyone is as step number `step` of the round begins."""
    row, cat = step % REMEMBERED_STEPS, state.prey[0]
    state.field.path[row, 0], state.field.path[row, 1] = cat.x, cat.y
    for seat in range(len(state.opponents)):
        dog = state.opponents[seat]
        x, y = (dog.x, dog.y) if is_dangerous(dog) else (OUT_OF_SIGHT, OUT_OF_SIGHT)
        if state.run[0].pouncer == seat:
            x, y = _nearest_of_stretch(state)
        state.field.sightings[row, seat, 0], state.field.sightings[row, seat, 1] = x, y


@rule
def _nearest_of_stretch(state: OutwitState) -> tuple[float, float]:
    cat, x, y, least = state.prey[0], 0.0, 0.0, inf
    for index in range(len(state.stretch)):
        spot = state.stretch[index]
        if hypot(spot.x - cat.x, spot.y - cat.y) < least:
            x, y, least = spot.x, spot.y, hypot(spot.x - cat.x, spot.y - cat.y)
    return x, y


@implements(field.mark_stretch, ArenaBoard)
def _mark_stretch(board: ArenaBoard, state: OutwitState, seat: int) -> bool:
    arena, cat, dog = board.game, state.prey[0], state.opponents[seat]
    earlier = state.field.path[max(state.clock[0].step + 1 - COURSE_STEPS, 0) % REMEMBERED_STEPS]
    move = state.clock[0].move
    pull = EXIT_PULL / hypot(arena.exit_x - cat.x, cat.y) * (move != STAY)
    dx = STRAIGHT_ON * DX[move] + COURSE_SHARE * (cat.x - earlier[0]) + pull * (arena.exit_x - cat.x)
    dy = STRAIGHT_ON * DY[move] + COURSE_SHARE * (cat.y - earlier[1]) - pull * cat.y
    x, y = cat.x + dx, cat.y + dy
    if hypot(dx, dy) < CATS_STRIDE:  # it is standing, so the Dog comes from its own side
        dx, dy = dog.x - cat.x, dog.y - cat.y
    spacing = STRETCH_SPACING / max(hypot(dx, dy), 1.0)
    for index in range(STRETCH_POINTS):
        spot, along = state.stretch[index], (STRETCH_POINTS // 2 - index) * spacing
        spot.x = min(max(x + dx * along, MARGIN), arena.width - MARGIN)
        spot.y = min(max(y + dy * along, MARGIN), arena.height - MARGIN)
    return bool(y > MARGIN or cat.y < 2 * MARGIN)  # else the Cat will have left the field or turned by then


@implements(field.models_move, ArenaBoard)
def _models_move(board: ArenaBoard, state: OutwitState, player: Player) -> int:
    show_game(board, state)
    move = modelled_player.modelled_move(player, board.game, state.game)
    take_back_chance(state)
    state.clock[0].in_lapse = state.game.clock[0].in_lapse
    return move


@implements(field.threat_as_seen, ArenaBoard)
def _threat_as_seen(board: ArenaBoard, state: OutwitState, delay: int, move: int) -> tuple[float, bool]:
    cat, dogs = state.prey[0], state.field.sightings[max(state.clock[0].step - delay, 0) % REMEMBERED_STEPS]
    x, y = moved(board.game, cat.x, cat.y, move, CATS_STRIDE)
    gap, is_ahead = inf, False
    for seat in range(len(dogs)):
        dog_x, dog_y = dogs[seat, 0], dogs[seat, 1]
        if cells_between(cat, dog_x, dog_y) < gap:
            gap = cells_between(cat, dog_x, dog_y)
            is_ahead = hypot(dog_x - x, dog_y - y) < hypot(dog_x - cat.x, dog_y - cat.y)
    return gap, is_ahead
