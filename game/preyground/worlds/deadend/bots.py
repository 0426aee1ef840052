"""The paper's three Cats and a random one. Each decides once a step, and never chooses to stand still."""

from math import inf
from typing import Final

from preyground.worlds.deadend.geometry import EXIT_Y, distance, move_along, moved
from preyground.worlds.deadend.paper import CAT_SPEED
from preyground.worlds.deadend.state import DIRECTIONS, PATH_SAMPLES, Board, DeadEndState
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.rng import PLAYER_STREAM, below, uniform
from preyground.worlds.engine.seats import Player
from preyground.worlds.jit.compiling import long_loop_rule

RM, EA, PFB, RANDOM_BOT = range(4)  # in the order of GAME.bots

RM_PULL_A_STEP: Final = 0.002  # added to the probability of the move towards the Exit
REPULSION: Final = 1000.0  # PFB's rho, with distances in pixels
LEAST_DISTANCE: Final = 1e-6  # pixels; a path may cross the very centre of a Dog


def bot_move(player: Player, board: Board, state: DeadEndState) -> int:
    bot = player.bot
    if bot == PFB:
        return _down_the_field(board, state)
    if bot == RANDOM_BOT:
        return below(state.rng, PLAYER_STREAM, DIRECTIONS)
    cat = state.cat[0]
    to_exit = move_along(board.exit_x - cat.x, EXIT_Y - cat.y)
    if bot == EA:
        return to_exit
    if uniform(state.rng, PLAYER_STREAM) < 1 / DIRECTIONS + RM_PULL_A_STEP * state.clock[0].step:
        return to_exit
    return (to_exit + 1 + below(state.rng, PLAYER_STREAM, DIRECTIONS - 1)) % DIRECTIONS


@long_loop_rule
def _down_the_field(board: Board, state: DeadEndState) -> int:
    """The move whose path has the lowest mean potential."""
    cat, xs, ys, costs = state.cat[0], state.paths[0], state.paths[1], state.paths[2]
    for move in range(DIRECTIONS):
        for sample in range(PATH_SAMPLES):
            point = move * PATH_SAMPLES + sample
            xs[point], ys[point] = moved(board, cat.x, cat.y, move, (sample + 1) * (CAT_SPEED / PATH_SAMPLES))
    # Each pass is a plain loop over all the points, which compiles to vector instructions.
    for point in range(len(costs)):
        costs[point] = distance((xs[point], ys[point]), (board.exit_x, EXIT_Y))
    for index in range(len(state.dogs)):
        x, y = state.dogs[index].x, state.dogs[index].y
        for point in range(len(costs)):
            costs[point] += REPULSION / (abs(x - xs[point]) + abs(y - ys[point]) + LEAST_DISTANCE)
    best, lowest = STAY, inf
    for move in range(DIRECTIONS):
        cost = 0.0
        for sample in range(PATH_SAMPLES):
            cost += costs[move * PATH_SAMPLES + sample]
        if cost < lowest:
            best, lowest = move, cost
    return best
