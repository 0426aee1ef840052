"""Which way a Dog goes when no sprint, tool or feint decides it.

Outwit's own brain is the pack. In turn, its members guard the Exit, shadow the Cat from side to side, run to
where it is heading, and chase it. Any of them goes straight for a Cat that comes close.
"""

from math import hypot
from typing import Final

from preyground.worlds.deadend.choices import patrol_move
from preyground.worlds.deadend.geometry import move_along, moved
from preyground.worlds.deadend.outwit.board import TICKS_A_STEP, ArenaBoard
from preyground.worlds.engine import loop
from preyground.worlds.engine.moves import DX, DY, STAY
from preyground.worlds.engine.seats import BRAIN, PATROL, RECORDED, PackTeam, Team
from preyground.worlds.jit.compiling import either, rule
from preyground.worlds.outwit.rules import field
from preyground.worlds.outwit.rules.players import show_game, take_back_chance
from preyground.worlds.outwit.rules.state import OutwitState

GUARD, MARKER, INTERCEPTOR, CHASER = range(4)  # the order of their starts, from the Exit down
ROLES: Final = 4
CLOSING: Final = 70.0  # within this, every Dog chases
LEAD: Final = 70.0  # at most, by which a Dog aims ahead of the Cat
GUARD_POST: Final = 60.0  # from the Exit, on the Cat's side of it
POST_DEPTH: Final = 52.0  # at least, below the top wall, so that there is a way in behind the guard
MARKERS_RANGE: Final = 60.0  # it holds its line until the Cat has come this near to it
MARKERS_LEAN: Final = 0.2  # the share of the way from the Cat to the Exit at which it stands
ARRIVED: Final = 8.0
LEAST_PROGRESS: Final = 0.5  # the share of a stride that must lead to its target, or else it turns
TICKS_BETWEEN_CHOICES: Final = TICKS_A_STEP // 2


@rule
def choose_move(board: ArenaBoard, state: OutwitState, team: Team, seat: int) -> None:
    """Sets the Dog's `choice` and `effort`, if it is due to choose."""
    dog, controller = state.opponents[seat], loop.controller_of(team, seat)
    if controller == BRAIN:
        _choose_by_brain(team, board, state, seat)
    else:
        dog.choice, dog.effort = (
            team.commands[seat].move,
            team.commands[seat].speed if controller == RECORDED else 1.0,
        )


def _choose_as_pack(team: Team, board: ArenaBoard, state: OutwitState, seat: int) -> None:
    dog = state.opponents[seat]
    if state.clock[0].tick % TICKS_BETWEEN_CHOICES:
        return
    x, y = _target(board, state, seat)
    dx, dy = x - dog.x, y - dog.y
    # It holds its course while that still serves, since a turn at every choice would look like a shiver.
    if hypot(dx, dy) <= ARRIVED:
        dog.choice = STAY
    elif dx * DX[dog.choice] + dy * DY[dog.choice] < LEAST_PROGRESS * hypot(dx, dy):
        dog.choice = move_along(dx, dy)
    dog.effort = 1.0


@rule
def _target(board: ArenaBoard, state: OutwitState, seat: int) -> tuple[float, float]:
    dog, cat, arena, role = state.opponents[seat], state.prey[0], board.game, seat % ROLES
    apart, move = hypot(dog.x - cat.x, dog.y - cat.y), state.clock[0].move
    if role == GUARD and apart > CLOSING:
        share = GUARD_POST / max(hypot(cat.x - arena.exit_x, cat.y), GUARD_POST)
        return arena.exit_x + share * (cat.x - arena.exit_x), max(share * cat.y, POST_DEPTH)
    if role == CHASER or apart <= CLOSING:
        return cat.x, cat.y
    x, y = moved(arena, cat.x, cat.y, move, min(LEAD, apart / 2))
    if role == MARKER and dog.y < cat.y:
        return x + (arena.exit_x - x) * MARKERS_LEAN, dog.y if cat.y - dog.y > MARKERS_RANGE else y
    return x, y


def _choose_as_in_its_own_game(team: Team, board: ArenaBoard, state: OutwitState, seat: int) -> None:
    if state.clock[0].tick % TICKS_A_STEP:
        return
    dog = state.opponents[seat]
    if team.brain == PATROL:  # it reads this field's visits, which the game is not shown
        dog.choice, dog.effort = patrol_move(board.game, state, (dog.x, dog.y), dog.heading), 1.0
    else:
        show_game(board, state)
        dog.choice = field.brains_move(board.game, state, team, seat, 0)
        take_back_chance(state)


_choose_by_brain = either(PackTeam, _choose_as_pack, _choose_as_in_its_own_game)
