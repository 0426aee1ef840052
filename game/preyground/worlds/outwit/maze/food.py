"""Pellets and power pills. They come back in a fresh pattern before the maze is bare."""

from typing import Final

from preyground.worlds.contract.events import EventKind
from preyground.worlds.engine.moves import OPPOSITE, STAY
from preyground.worlds.engine.rng import WORLD_STREAM, below, pick_move
from preyground.worlds.jit.compiling import rule
from preyground.worlds.maze.graph import FAR
from preyground.worlds.outwit.maze.board import MazeBoard
from preyground.worlds.outwit.rules.encounters import use_tactic
from preyground.worlds.outwit.rules.scoring import pay_for_food
from preyground.worlds.outwit.rules.state import OutwitState, report
from preyground.worlds.outwit.tables.phases import NOBODY
from preyground.worlds.outwit.tables.tactics import POWER_PILL

PELLET_POINTS, POWER_PILL_POINTS = 10, 50
# As shares of the pellets that the maze is drawn with.
LEAST_FOOD: Final = 0.4
REFILLED_FOOD: Final = 0.7
PILLS_A_REFILL: Final = 1
LONGEST_TRAIL: Final = 2000  # cells walked


@rule
def lay_all_food(board: MazeBoard, state: OutwitState) -> None:
    field = state.field
    field.food_left[0] = 0
    for cell in range(len(field.no_food)):
        field.no_power_pill[cell] = board.no_power_pill[cell]
        field.no_food[cell] = board.no_pellet[cell] & board.no_power_pill[cell]
        field.food_left[0] += field.no_food[cell] == 0


@rule
def eat(board: MazeBoard, state: OutwitState) -> None:
    """Call it when the player enters a cell."""
    field, cell = state.field, state.prey[0].cell
    if field.no_food[cell]:
        return
    is_power_pill = field.no_power_pill[cell] == 0
    field.no_food[cell] = field.no_power_pill[cell] = FAR
    field.food_left[0] -= 1
    pay_for_food(board, state, POWER_PILL_POINTS if is_power_pill else PELLET_POINTS)
    if is_power_pill:
        use_tactic(board, state, POWER_PILL)
    if field.food_left[0] <= LEAST_FOOD * board.pellets:
        _lay_trail(board, state)
        _return_power_pills(board, state)
        state.run[0].clears += 1
        report(state, EventKind.FOOD_RETURNED, NOBODY, 0, 0)


@rule
def _lay_trail(board: MazeBoard, state: OutwitState) -> None:
    """Lays pellets along a random walk from the player's cell, and along its mirror image."""
    cell, heading = state.prey[0].cell, STAY
    for _ in range(LONGEST_TRAIL):
        exits = board.maze.exits[cell]
        heading = pick_move(state.rng, WORLD_STREAM, exits & ~(1 << OPPOSITE[heading]) or exits)
        if heading == STAY or state.field.food_left[0] > REFILLED_FOOD * board.pellets:
            break
        cell = board.maze.neighbours[cell, heading]
        for each in (cell, board.mirror[cell]):
            if not board.no_pellet[each] and state.field.no_food[each] and each != state.prey[0].cell:
                state.field.no_food[each] = 0
                state.field.food_left[0] += 1


@rule
def _return_power_pills(board: MazeBoard, state: OutwitState) -> None:
    field, wanted = state.field, PILLS_A_REFILL
    first = below(state.rng, WORLD_STREAM, len(field.no_food))
    for index in range(len(field.no_food)):
        cell = (first + index) % len(field.no_food)
        if wanted and not board.no_power_pill[cell] and field.no_food[cell] and cell != state.prey[0].cell:
            field.no_food[cell] = field.no_power_pill[cell] = 0
            field.food_left[0] += 1
            wanted -= 1
