"""An arena as Outwit's kernels read it, and what changes in one. Lengths are in pixels."""

from math import hypot
from typing import Any, Final, NamedTuple

import numpy as np

from preyground.interest import Floats
from preyground.worlds.deadend.arena import CAT_RADIUS, DOG_HALF_SIDE
from preyground.worlds.deadend.paper import CAT_SPEED
from preyground.worlds.deadend.state import REMEMBERED_STEPS, Board
from preyground.worlds.engine.state import Records
from preyground.worlds.jit.by_address import by_address
from preyground.worlds.jit.compiling import rule
from preyground.worlds.outwit.rules.encounters import TICKS_A_CELL
from preyground.worlds.outwit.rules.state import Tables, record_type

TICKS_A_STEP: Final = 20  # three steps a second, as in its own game
CATS_STRIDE: Final = CAT_SPEED / TICKS_A_STEP  # in a tick
CELL: Final = TICKS_A_CELL * CATS_STRIDE  # the unit of the shared rules' distances
TOUCHING: Final = CAT_RADIUS + DOG_HALF_SIDE  # between centres
VERGE: Final = 48.0  # the width of the grass by each side wall, which slows dogs and speeds the Cat upwards
FISH: Final = 3  # in each crossing


@by_address
class ArenaBoard(NamedTuple):
    tables: Tables
    game: Board


@by_address
class ArenaState(NamedTuple):
    fish: Records
    wall_run: Floats  # one number: how far the Cat has run up a verge, or -inf once that has counted
    skids: Records  # for each Dog: the ticks until a feint can fool it again, and the way that it skids
    path: Floats  # [step % REMEMBERED_STEPS]: the Cat's x and y as that step began
    sightings: Floats  # [step % REMEMBERED_STEPS, dog]: where it seemed to be then


def blank_field(dogs: int) -> ArenaState:
    return ArenaState(
        fish=np.zeros(FISH, record_type("is_there", "x y")),
        wall_run=np.zeros(1),
        skids=np.zeros(dogs, record_type("ticks move")),
        path=np.zeros((REMEMBERED_STEPS, 2)),
        sightings=np.zeros((REMEMBERED_STEPS, dogs, 2)),
    )


@rule
def is_in_verge(board: ArenaBoard, body: Any) -> bool:
    return bool(body.x < VERGE or body.x > board.game.width - VERGE)


@rule
def cells_between(body: Any, x: float, y: float) -> float:
    """The room between a body and one at that point."""
    return max(hypot(body.x - x, body.y - y) - TOUCHING, 0.0) / CELL
