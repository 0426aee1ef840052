"""Ms. Pac-Man's observations, for reinforcement learning."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.engine.moves import DX, DY, OPPOSITE, STAY
from preyground.worlds.engine.seats import Team
from preyground.worlds.jit.compiling import implements, kernel, rule
from preyground.worlds.maze.graph import FAR, WALL
from preyground.worlds.maze.layout import Mask
from preyground.worlds.maze.observation import (
    COMMON_LAYERS,
    OPPONENTS,
    PELLETS,
    PLAYER,
    WAY_NAMES,
    draw_walls,
    maze_format,
    put_pellet,
    way_from,
    write_way,
)
from preyground.worlds.mspacman.arcade import LAST_LEVEL, LIVES, PERSONALITIES
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.state import EYES, ROAMING, MsPacManState
from preyground.worlds.observations import batch, writing
from preyground.worlds.observations.formats import (
    HEADINGS,
    VECTOR,
    Canvas,
    Encoding,
    ObservationFormat,
    actor_names,
)
from preyground.worlds.observations.writing import cover, uncover, write, write_actor

_OWN_LAYERS: Final = {
    "power_pills": (200, 170, 140),
    "edible": (0, 230, 255),
    "fruit": (0, 240, 0),
    "trails": (130, 30, 30),  # the cell that each ghost has just left
}
LAYERS: Final = {**COMMON_LAYERS, **_OWN_LAYERS}
POWER_PILLS, EDIBLE, FRUIT, TRAILS = range(len(COMMON_LAYERS), len(LAYERS))
MOST_LIVES: Final = LIVES + 1


def observation_format(kind: int, board: Board, walls: Mask, is_generated: bool) -> ObservationFormat:
    ghosts = [f"ghost {number + 1}" for number in range(board.ghost_starts.shape[1])]
    entries = [
        *actor_names(["player"]),
        *actor_names(ghosts, "edible", "roaming"),
        *("fruit", "fruit x", "fruit y", "lives", "level", "maze"),
        *WAY_NAMES,
    ]
    has_food = board.no_pill & board.no_power_pill == 0
    return maze_format(
        kind, board.maze, walls, has_food, _shares(board), LAYERS, entries, 2 + 2 * len(ghosts), is_generated
    )


def locate(board: Board, state: MsPacManState) -> NDArray[np.float32]:
    """x, y, heading across and down (0.5 is neither), fright left, whether it roams, and personality."""
    ghosts, (_, height, width) = state.ghosts, board.maze.cell_at.shape
    columns = (
        board.maze.xs[ghosts["cell"]] / width,
        board.maze.ys[ghosts["cell"]] / height,
        *HEADINGS[ghosts["heading"]].T,
        ghosts["frightened"] * _fright_share(state),
        ghosts["phase"] == ROAMING,
        np.arange(len(ghosts)) % PERSONALITIES / (PERSONALITIES - 1),
    )
    return np.stack(columns, axis=1, dtype=np.float32)


def _shares(board: Board) -> NDArray[np.float32]:
    _, height, width = board.maze.cell_at.shape
    return np.stack([board.maze.xs / width, board.maze.ys / height], axis=1, dtype=np.float32)


@kernel
def observe(board: Board, state: MsPacManState, encoding: Encoding, canvas: Canvas, is_afresh: bool) -> None:
    writing.draw(board, state, encoding, canvas, is_afresh)


@kernel
def step_games(
    board: Board, states: MsPacManState, team: Team, encoding: Encoding, canvases: Canvas, games: batch.Batch
) -> None:
    batch.step_games(board, states, team, encoding, canvases, games)


@implements(writing.open_moves, Board)
def _open_moves(board: Board, state: MsPacManState) -> int:
    return int(board.maze.exits[state.prey[0].cell]) | 1 << STAY


@implements(writing.draw, Board)
def _draw(board: Board, state: MsPacManState, encoding: Encoding, canvas: Canvas, is_afresh: bool) -> None:
    maze, prey = state.play[0].maze, state.prey[0].cell
    first, end = prey, prey + 1  # in one step, only the player's own cell can lose its pill
    if is_afresh:
        draw_walls(encoding, canvas, maze)
        first, end = board.plans[maze].first, board.plans[maze].end
    elif encoding.kind != VECTOR:
        uncover(encoding, canvas)
    for cell in range(first, end):
        layer = PELLETS if board.no_power_pill[cell] else POWER_PILLS
        put_pellet(encoding, canvas, board.maze, layer, cell, 1.0 * (state.no_food[cell] == 0))
    if encoding.kind == VECTOR:
        _write_first_entries(board, state, encoding, canvas)
    else:
        _draw_actors(board, state, encoding, canvas)


@rule
def _draw_actors(board: Board, state: MsPacManState, encoding: Encoding, canvas: Canvas) -> None:
    xs, ys, (_, height, width) = board.maze.xs, board.maze.ys, encoding.walls.shape
    for index in range(len(state.ghosts)):
        ghost = state.ghosts[index]
        if ghost.phase < EYES and ghost.last_move != STAY:
            back = OPPOSITE[ghost.last_move]
            x, y = (xs[ghost.cell] + DX[back]) % width, (ys[ghost.cell] + DY[back]) % height
            cover(encoding, canvas, TRAILS, x, y, 1.0)
    fruit, prey = state.fruit[0].cell, state.prey[0].cell
    if fruit != WALL:
        cover(encoding, canvas, FRUIT, xs[fruit], ys[fruit], 1.0)
    for index in range(len(state.ghosts)):
        ghost = state.ghosts[index]
        if ghost.phase < EYES:
            layer, value = (EDIBLE, _fright_share(state)) if ghost.frightened else (OPPONENTS, 1.0)
            cover(encoding, canvas, layer, xs[ghost.cell], ys[ghost.cell], value)
    cover(encoding, canvas, PLAYER, xs[prey], ys[prey], 1.0)


@rule
def _write_first_entries(board: Board, state: MsPacManState, encoding: Encoding, canvas: Canvas) -> None:
    prey, play, shares = state.prey[0], state.play[0], encoding.shares
    place = write_actor(canvas, 0, shares[prey.cell, 0], shares[prey.cell, 1], prey.heading)
    for index in range(len(state.ghosts)):
        ghost = state.ghosts[index]
        place = write_actor(canvas, place, shares[ghost.cell, 0], shares[ghost.cell, 1], ghost.heading)
        place = write(canvas, place, _fright_share(state) if ghost.frightened else 0.0)
        place = write(canvas, place, ghost.phase == ROAMING)
    fruit = state.fruit[0].cell
    place = write(canvas, place, fruit != WALL)
    for axis in range(2):
        place = write(canvas, place, shares[fruit, axis] if fruit != WALL else 0.0)
    place = write(canvas, write(canvas, place, play.lives / MOST_LIVES), play.level / LAST_LEVEL)
    place = write(canvas, place, play.maze / len(board.plans))
    for move in range(STAY):
        beside, gap = way_from(board.maze, prey.cell, move), FAR
        for index in range(len(state.ghosts)):
            ghost = state.ghosts[index]
            if ghost.phase == ROAMING and not ghost.frightened:
                gap = min(gap, board.maze.distances[ghost.cell, beside])
        place = write_way(canvas, place, prey.cell, beside, state.no_food, gap)


@rule
def _fright_share(state: MsPacManState) -> float:
    return float(state.play[0]["fright"] / max(state.pace[0]["fright_frames"], 1))
