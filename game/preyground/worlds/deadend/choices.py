"""A Dog's choice of direction: how it counts towards pursuit, and how a patrol makes it."""

from typing import Final

from preyground.worlds.deadend.arena import Point
from preyground.worlds.deadend.geometry import MARGIN, cell_at, moved
from preyground.worlds.deadend.paper import CAT_SPEED, DOG_SPEED
from preyground.worlds.deadend.state import GRID, Board
from preyground.worlds.engine.move_tables import BEHIND, ONWARD
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.pursuit import PURSUIT_CELLS, tally_choice
from preyground.worlds.engine.rng import WORLD_STREAM, pick_move
from preyground.worlds.engine.state import UNLIMITED, State
from preyground.worlds.jit.compiling import rule, signed, unsigned
from preyground.worlds.jit.vectors import Vector, to_bits, vector_of

PURSUIT_RANGE: Final = PURSUIT_CELLS * CAT_SPEED  # pixels: as in a maze, a cell is one step of the player's


@rule
def tally_dogs_choice(board: Board, dog: Point, last_move: int, move: int, cat: Point) -> int:
    """A direction closes in if a full step that way would end nearer to where the Cat now stands."""
    dx, dy = cat[0] - dog[0], cat[1] - dog[1]
    closing = to_bits(_ahead(dx, dy) > DOG_SPEED / 2) * (dx * dx + dy * dy <= PURSUIT_RANGE**2)
    walls = vector_of((-MARGIN, board.height - MARGIN, -MARGIN, board.width - MARGIN), STAY)
    return tally_choice(to_bits(_ahead(dog[0], dog[1]) < walls) & ONWARD[unsigned(last_move)], closing, move)


@rule
def _ahead(x: float, y: float) -> Vector:
    """How far a vector reaches in each of the four directions."""
    return vector_of((-y, y, -x, x), STAY)


@rule
def patrol_move(board: Board, state: State, dog: Point, last_move: int) -> int:
    """The onward move whose next cell the team has visited least in this round. Chance breaks a tie."""
    best, fewest, reach = 0, UNLIMITED, max(DOG_SPEED, board.width / GRID, board.height / GRID)
    for move in range(STAY):
        x, y = moved(board, dog[0], dog[1], move, reach)
        if move != BEHIND[last_move] and (x != dog[0] or y != dog[1]):
            visits = signed(state.visits[cell_at(board, x, y)])
            if visits <= fewest:
                best, fewest = best * (visits == fewest) | 1 << move, visits
    return pick_move(state.rng, WORLD_STREAM, best)
