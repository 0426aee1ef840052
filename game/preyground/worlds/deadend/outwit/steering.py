"""Which way a Dog goes when neither a sprint nor a decoy decides it.

Outwit's own brain is the pack. In turn, its members chase the Cat, run to where it is heading, keep between
it and the Exit, and guard the Exit. Any of them goes straight for a Cat that comes close.
"""

from math import hypot
from typing import Final

from preyground.worlds.deadend.geometry import EXIT_Y, move_along
from preyground.worlds.deadend.outwit.board import TICKS_A_STEP, ArenaBoard
from preyground.worlds.engine import loop
from preyground.worlds.engine.moves import DX, DY, STAY
from preyground.worlds.engine.seats import BRAIN, RECORDED, PackTeam, Team
from preyground.worlds.jit.compiling import either, rule
from preyground.worlds.outwit.rules import field
from preyground.worlds.outwit.rules.players import show_game, take_back_chance
from preyground.worlds.outwit.rules.state import OutwitState

CHASER, INTERCEPTOR, BLOCKER, GUARD = range(4)
ROLES: Final = 4
CLOSING: Final = 70.0
LEAD: Final = 70.0
GUARD_POST: Final = 60.0  # below the Exit
ARRIVED: Final = 8.0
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
    if state.clock[0].tick % TICKS_BETWEEN_CHOICES:
        return
    dog, cat, exit_x, role = state.opponents[seat], state.prey[0], board.game.exit_x, seat % ROLES
    x, y = cat.x, cat.y
    if hypot(dog.x - x, dog.y - y) > CLOSING:
        if role == INTERCEPTOR:
            x, y = x + LEAD * DX[cat.heading], y + LEAD * DY[cat.heading]
        elif role == BLOCKER:
            x, y = (2 * x + exit_x) / 3, (2 * y + EXIT_Y) / 3
        elif role == GUARD:
            x, y = (x + 2 * exit_x) / 3, GUARD_POST
    dog.choice = move_along(x - dog.x, y - dog.y) if hypot(x - dog.x, y - dog.y) > ARRIVED else STAY
    dog.effort = 1.0


def _choose_as_in_its_own_game(team: Team, board: ArenaBoard, state: OutwitState, seat: int) -> None:
    if not state.clock[0].tick % TICKS_A_STEP:
        show_game(board, state)
        state.opponents[seat].choice = field.brains_move(board.game, state, team, seat, 0)
        take_back_chance(state)


_choose_by_brain = either(PackTeam, _choose_as_pack, _choose_as_in_its_own_game)
