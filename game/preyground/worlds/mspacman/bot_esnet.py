"""The paper's 5-20-1 network. It scores each open neighbouring tile, and the best score wins."""

from math import inf, sqrt
from typing import Final

from preyground.interest import Floats
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.network import sigmoid, weighted_sum
from preyground.worlds.jit.compiling import rule
from preyground.worlds.maze.graph import FAR, WALL, Distances, nearest
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.paper import HIDDEN, INPUTS
from preyground.worlds.mspacman.state import ROAMING, MsPacManState

# An input is 1 on top of a thing, a half at this distance, and 0 if there is no such thing.
HALF_INPUT_TILES: Final = 4.0


@rule
def esnet_move(board: Board, state: MsPacManState, genes: Floats, by_path: bool) -> int:
    best, highest = STAY, -inf
    for move in range(STAY):
        cell = board.maze.neighbours[state.prey[0].cell, move]
        score = -inf if cell == WALL else output(genes, inputs(board, state, cell, by_path))
        if score > highest:
            best, highest = move, score
    return best


@rule
def output(genes: Floats, senses: tuple[float, ...]) -> float:
    """The output unit's sum. Its sigmoid keeps the order, so it is left out."""
    first = HIDDEN * (INPUTS + 1)
    total: float = genes[first + HIDDEN]
    for unit in range(HIDDEN):
        total += genes[first + unit] * sigmoid(weighted_sum(genes, 0, unit, senses))
    return total


@rule
def inputs(
    board: Board, state: MsPacManState, cell: int, by_path: bool
) -> tuple[float, float, float, float, float]:
    """How near the nearest pill, power pill, dangerous ghost, edible ghost and fruit are to a cell."""
    danger = edible = fruit = float(FAR)
    for index in range(len(state.ghosts)):
        ghost = state.ghosts[index]
        if ghost.phase == ROAMING and ghost.frightened:
            edible = min(edible, _distance(board, cell, ghost.cell, by_path))
        elif ghost.phase == ROAMING:
            danger = min(danger, _distance(board, cell, ghost.cell, by_path))
    if state.fruit[0].cell != WALL:
        fruit = _distance(board, cell, state.fruit[0].cell, by_path)
    pill = _to_nearest(board, state, cell, state.no_pill, by_path)
    power_pill = _to_nearest(board, state, cell, state.no_power_pill, by_path)
    return _input(pill), _input(power_pill), _input(danger), _input(edible), _input(fruit)


@rule
def _input(tiles: float) -> float:
    return 0.0 if tiles >= FAR else HALF_INPUT_TILES / (HALF_INPUT_TILES + tiles)


@rule
def _distance(board: Board, cell: int, other: int, by_path: bool) -> float:
    maze = board.maze
    if by_path:
        return float(maze.distances[cell, other])
    return sqrt((maze.xs[cell] - maze.xs[other]) ** 2 + (maze.ys[cell] - maze.ys[other]) ** 2)


@rule
def _to_nearest(board: Board, state: MsPacManState, cell: int, absent: Distances, by_path: bool) -> float:
    plan = board.plans[state.play[0].maze]
    if by_path:
        return float(
            nearest(board.maze.distances[cell, plan.first : plan.end], absent[plan.first : plan.end])
        )
    least = float(FAR)
    for other in range(plan.first, plan.end):
        if not absent[other]:
            least = min(least, _distance(board, cell, other, by_path))
    return least
