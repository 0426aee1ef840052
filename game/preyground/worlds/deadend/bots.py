"""The paper's three Cats and a random one. Each decides once a step, and never chooses to stand still."""

from math import inf
from typing import Final

from preyground.worlds.chance import PLAYER_STREAM, below, uniform
from preyground.worlds.compiling import rule
from preyground.worlds.contract import STAY, Player
from preyground.worlds.deadend.geometry import EXIT_Y, distance, move_along, moved
from preyground.worlds.deadend.paper import CAT_SPEED
from preyground.worlds.deadend.state import Board, DeadEndState

RM, EA, PFB, RANDOM_BOT = range(4)  # in the order of GAME.bots

DIRECTIONS: Final = 4
RM_PULL_A_STEP: Final = 0.002  # added to the probability of the move towards the Exit
REPULSION: Final = 1000.0  # PFB's rho, with distances in pixels
PATH_SAMPLES: Final = 4  # one every 6.7 pixels
LEAST_DISTANCE: Final = 1e-6  # pixels; a path may cross the very centre of a Dog


def bot_move(player: Player, board: Board, state: DeadEndState) -> int:
    bot = player.bot
    if bot == PFB:
        return _down_the_field(board, state)
    if bot == RANDOM_BOT:
        return below(state.chance, PLAYER_STREAM, DIRECTIONS)
    cat = state.cat[0]
    to_exit = move_along(board.exit_x - cat.x, EXIT_Y - cat.y)
    if bot == EA:
        return to_exit
    if uniform(state.chance, PLAYER_STREAM) < 1 / DIRECTIONS + RM_PULL_A_STEP * state.clock[0].step:
        return to_exit
    return (to_exit + 1 + below(state.chance, PLAYER_STREAM, DIRECTIONS - 1)) % DIRECTIONS


@rule
def _down_the_field(board: Board, state: DeadEndState) -> int:
    """The move whose path has the lowest mean potential."""
    cat = state.cat[0]
    best, lowest = STAY, inf
    for move in range(DIRECTIONS):
        cost = 0.0
        for sample in range(1, PATH_SAMPLES + 1):
            x, y = moved(board, cat.x, cat.y, move, sample * (CAT_SPEED / PATH_SAMPLES))
            cost += _potential(board, state, x, y)
        if cost < lowest:
            best, lowest = move, cost
    return best


@rule
def _potential(board: Board, state: DeadEndState, x: float, y: float) -> float:
    nearness = 0.0
    for index in range(len(state.dogs)):
        dog = state.dogs[index]
        nearness += 1 / (abs(dog.x - x) + abs(dog.y - y) + LEAST_DISTANCE)
    return distance((x, y), (board.exit_x, EXIT_Y)) + REPULSION * nearness
