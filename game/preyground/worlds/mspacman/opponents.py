"""Which way a hunting ghost turns."""

from typing import Final

from preyground.worlds.engine.move_tables import BEHIND, X_STEP, Y_STEP
from preyground.worlds.engine.moves import DOWN, LEFT, RIGHT, STAY, UP
from preyground.worlds.engine.rng import WORLD_STREAM, below, pick_move
from preyground.worlds.engine.seats import CLASSIC, PATROL, RANDOM, Team
from preyground.worlds.jit.compiling import rule
from preyground.worlds.maze.choices import patrol_move
from preyground.worlds.mspacman.arcade import CYAN, ORANGE, PERSONALITIES, PINK, RED
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.state import MsPacManState

TIE_ORDER: Final = (UP, LEFT, DOWN, RIGHT)
PINK_LEAD_TILES, CYAN_LEAD_TILES, ORANGE_SHY_TILES = 4, 2, 8


@rule
def onward_moves(board: Board, cell: int, heading: int) -> int:
    """A bit for each way that a ghost may take: it turns back only at a dead end."""
    exits = int(board.maze.exits[cell])
    return exits & ~(1 << BEHIND[heading]) or exits


def scripted_move(team: Team, board: Board, state: MsPacManState, index: int, moves: int) -> int:
    """The choice of a ghost that is not frightened, where it has two or more `moves`."""
    if team.brain == RANDOM:
        return pick_move(state.rng, WORLD_STREAM, moves)
    cell, prey = state.ghosts[index].cell, state.prey[0]
    if team.brain == PATROL:
        return patrol_move(board.maze, state, cell, moves)
    personality = index % PERSONALITIES if team.brain == CLASSIC else RED
    if team.brain == CLASSIC and state.play[0].mode_frames < state.pace[0].scatter_frames:
        owner = below(state.rng, WORLD_STREAM, PERSONALITIES) if personality <= PINK else personality
        x, y = corner(board, owner)
    else:
        x, y = chase_target(board, personality, cell, state.ghosts[RED].cell, prey.cell, prey.heading)
    return nearest_exit(board, cell, moves, x, y)


@rule
def corner(board: Board, personality: int) -> tuple[int, int]:
    """Red's is the top right, pink's the top left, cyan's the bottom right and orange's the bottom left."""
    _, height, width = board.maze.cell_at.shape
    return (width - 1) * (personality % 2 == 0), (height - 1) * (personality >= CYAN)


@rule
def chase_target(
    board: Board, personality: int, cell: int, red: int, player: int, facing: int
) -> tuple[int, int]:
    xs, ys = board.maze.xs, board.maze.ys
    x, y = int(xs[player]), int(ys[player])
    if personality == PINK:
        return x + PINK_LEAD_TILES * X_STEP[facing], y + PINK_LEAD_TILES * Y_STEP[facing]
    if personality == CYAN:
        x, y = x + CYAN_LEAD_TILES * X_STEP[facing], y + CYAN_LEAD_TILES * Y_STEP[facing]
        return 2 * x - xs[red], 2 * y - ys[red]
    if personality == ORANGE and (x - xs[cell]) ** 2 + (y - ys[cell]) ** 2 < ORANGE_SHY_TILES**2:
        return corner(board, ORANGE)
    return x, y


@rule
def nearest_exit(board: Board, cell: int, moves: int, x: int, y: int) -> int:
    across, along = x - board.maze.xs[cell], y - board.maze.ys[cell]
    best, least = STAY, 2**62
    for move in TIE_ORDER:
        gap = (across - X_STEP[move]) ** 2 + (along - Y_STEP[move]) ** 2
        if moves >> move & 1 and gap < least:
            best, least = move, gap
    return best
