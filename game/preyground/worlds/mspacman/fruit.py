"""Fruit: two a level, each following one of the board's routes."""

from preyground.worlds.engine.rng import WORLD_STREAM, below
from preyground.worlds.jit.compiling import rule
from preyground.worlds.maze.gliding import HALF_TILE, TILE
from preyground.worlds.maze.graph import WALL
from preyground.worlds.mspacman.arcade import FRUIT_AFTER_PILLS, FRUIT_POINTS, FRUIT_SPEED
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.state import ATE_FRUIT, FRUIT_CAME, MsPacManState, award


@rule
def serve_fruit(board: Board, state: MsPacManState) -> None:
    """Called at each pill. If the first fruit is still about, the second waits for it to go."""
    play, fruit = state.play[0], state.fruit[0]
    if fruit.cell != WALL or fruit.served == len(FRUIT_AFTER_PILLS):
        return
    if board.plans[play.maze].pills - play.pills_left >= FRUIT_AFTER_PILLS[fruit.served]:
        kinds = len(FRUIT_POINTS)
        fruit.kind = play.level - 1 if play.level <= kinds else below(state.rng, WORLD_STREAM, kinds)
        fruit.route = below(state.rng, WORLD_STREAM, board.fruit_routes.shape[1])
        fruit.cell, fruit.step, fruit.offset = board.fruit_routes[play.maze, fruit.route, 0], 0, -HALF_TILE
        fruit.served += 1
        state.clock[0].events |= FRUIT_CAME


@rule
def move_fruit(board: Board, state: MsPacManState) -> None:
    """She is looked for before and after the fruit moves, so the two cannot swap tiles."""
    fruit, player = state.fruit[0], state.prey[0].cell
    if fruit.cell != player:
        fruit.offset += FRUIT_SPEED
        if fruit.offset >= HALF_TILE:
            fruit.offset -= TILE
            fruit.step += 1
            fruit.cell = board.fruit_routes[state.play[0].maze, fruit.route, fruit.step]
    if fruit.cell == player:
        fruit.cell = WALL
        award(state, FRUIT_POINTS[fruit.kind], ATE_FRUIT)
