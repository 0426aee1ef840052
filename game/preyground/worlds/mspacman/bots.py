"""The built-in players. Each decides once a step, and draws only on the player's random stream."""

from typing import Final

from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.rng import PLAYER_STREAM, pick_move, uniform
from preyground.worlds.engine.seats import Player
from preyground.worlds.jit.compiling import rule
from preyground.worlds.maze.graph import FAR, WALL, nearest
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.bot_champion import champion_move
from preyground.worlds.mspacman.bot_esnet import esnet_move
from preyground.worlds.mspacman.paper import WEIGHT_LIMIT
from preyground.worlds.mspacman.state import MsPacManState

# The first five are in the order of `GAME.bots`. GRAZER only sets a stage's t_max and t_min.
CHAMPION, ESNET, RANDNET, RANDDIR, ANY_WAY, ESNET_STRAIGHT, GRAZER = range(7)

RANDDIR_TURN_CHANCE: Final = 0.25  # a step


def bot_move(player: Player, board: Board, state: MsPacManState) -> int:
    bot, prey = player.bot, state.prey[0]
    moves = int(board.maze.exits[prey.cell])
    if bot == CHAMPION:
        return champion_move(board, state, player.weights)
    if bot == RANDNET:
        _draw_genes_once_a_game(state)
    if bot in (ESNET, ESNET_STRAIGHT, RANDNET):
        return esnet_move(
            board, state, state.genes if bot == RANDNET else player.weights, bot != ESNET_STRAIGHT
        )
    if bot == RANDDIR and moves >> prey.wish & 1 and uniform(state.rng, PLAYER_STREAM) >= RANDDIR_TURN_CHANCE:
        return int(prey.wish)
    return pick_move(state.rng, PLAYER_STREAM, _towards_food(board, state) if bot == GRAZER else moves)


@rule
def _draw_genes_once_a_game(state: MsPacManState) -> None:
    if state.clock[0].tick == 0 and state.play[0].level == 1 and not state.play[0].after_death:
        for gene in range(len(state.genes)):
            state.genes[gene] = WEIGHT_LIMIT * (2 * uniform(state.rng, PLAYER_STREAM) - 1)


@rule
def _towards_food(board: Board, state: MsPacManState) -> int:
    """A bit for each move that is on a shortest path to the nearest pill of either kind."""
    plan = board.plans[state.play[0].maze]
    moves, least = 0, FAR
    for move in range(STAY):
        cell = board.maze.neighbours[state.prey[0].cell, move]
        if cell != WALL:
            own = slice(plan.first, plan.end)
            tiles = nearest(board.maze.distances[cell, own], state.no_food[own])
            if tiles <= least:
                moves, least = moves * (tiles == least) | 1 << move, tiles
    return moves
