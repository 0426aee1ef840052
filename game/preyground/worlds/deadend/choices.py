"""A Dog's choice of direction: how it counts towards pursuit, and how a patrol makes it."""

from typing import Final

from preyground.worlds.deadend.arena import Point
from preyground.worlds.deadend.geometry import cell_at, moved, moved_each_way, squared_distance
from preyground.worlds.deadend.paper import CAT_SPEED, DOG_SPEED
from preyground.worlds.deadend.state import GRID, Board
from preyground.worlds.engine.move_tables import BEHIND
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.pursuit import PURSUIT_CELLS, count_choice
from preyground.worlds.engine.rng import WORLD_STREAM, pick_move
from preyground.worlds.engine.state import UNLIMITED, State
from preyground.worlds.jit.compiling import rule, signed, unsigned
from preyground.worlds.jit.vectors import to_bits

PURSUIT_RANGE: Final = PURSUIT_CELLS * CAT_SPEED  # pixels: as in a maze, a cell is one step of the player's


@rule
def count_dogs_choice(board: Board, state: State, dog: Point, last_move: int, move: int, cat: Point) -> None:
    """A direction closes in if a full step that way would end nearer to where the Cat now stands."""
    xs, ys = moved_each_way(board, dog, DOG_SPEED)
    blocked = to_bits((xs == dog[0]) & (ys == dog[1]))
    across, along, gap = xs - cat[0], ys - cat[1], squared_distance(dog, cat)
    closing = to_bits(across * across + along * along < gap) * (gap <= PURSUIT_RANGE**2)
    count_choice(state, ~(blocked | 1 << BEHIND[unsigned(last_move)]) & (1 << STAY) - 1, closing, move)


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
