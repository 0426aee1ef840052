"""Pac-Man's observations, for reinforcement learning."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.seats import Team
from preyground.worlds.jit.compiling import implements, kernel, rule
from preyground.worlds.maze.graph import FAR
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
from preyground.worlds.observations import batch, writing
from preyground.worlds.observations.formats import VECTOR, Canvas, Encoding, ObservationFormat, actor_names
from preyground.worlds.observations.writing import cover, uncover, write, write_actor
from preyground.worlds.pacman.state import Board, PacManState, are_ghosts_due

LAYERS: Final = {**COMMON_LAYERS, "opponents about to move": (255, 110, 220)}
GHOSTS_DUE: Final = len(COMMON_LAYERS)


def observation_format(kind: int, board: Board, walls: Mask, is_generated: bool) -> ObservationFormat:
    ghosts = [f"ghost {number + 1}" for number in range(len(board.ghost_starts))]
    entries = [*actor_names(["player", *ghosts]), "opponents about to move", "time used", *WAY_NAMES]
    has_pellet, shares = board.no_pellet == 0, cell_shares(board)
    return maze_format(
        kind, board.maze, walls[None], has_pellet, shares, LAYERS, entries, 1 + 2 * len(ghosts), is_generated
    )


def cell_shares(board: Board) -> NDArray[np.float32]:
    last = np.maximum(np.array(board.maze.cell_at.shape[::-1]) - 1, 1)
    return np.asarray(np.stack([board.maze.xs, board.maze.ys], axis=1) / last, np.float32)


@kernel
def observe(board: Board, state: PacManState, encoding: Encoding, canvas: Canvas, is_afresh: bool) -> None:
    writing.draw(board, state, encoding, canvas, is_afresh)


@kernel
def step_games(
    board: Board, states: PacManState, team: Team, encoding: Encoding, canvases: Canvas, games: batch.Batch
) -> None:
    batch.step_games(board, states, team, encoding, canvases, games)


@implements(writing.open_moves, Board)
def _open_moves(board: Board, state: PacManState) -> int:
    return int(board.maze.exits[state.prey[0].cell]) | 1 << STAY


@implements(writing.draw, Board)
def _draw(board: Board, state: PacManState, encoding: Encoding, canvas: Canvas, is_afresh: bool) -> None:
    maze, clock, prey = board.maze, state.clock[0], state.prey[0].cell
    first, end = int(prey), int(prey) + 1  # in one step, only the player's own cell can lose its pellet
    if is_afresh:
        draw_walls(encoding, canvas, 0)
        first, end = 0, len(state.no_pellet)
    elif encoding.kind != VECTOR:
        uncover(encoding, canvas)
    for cell in range(first, end):
        put_pellet(encoding, canvas, maze, PELLETS, np.uint32(cell), 1.0 * (state.no_pellet[cell] == 0))
    is_due = are_ghosts_due(clock) and not clock.awaits_commands
    if encoding.kind == VECTOR:
        _write_first_entries(board, state, encoding, canvas, is_due)
        return
    for ghost in range(len(state.ghosts)):
        x, y = maze.xs[state.ghosts[ghost]], maze.ys[state.ghosts[ghost]]
        cover(encoding, canvas, OPPONENTS, x, y, 1.0)
        if is_due:  # after the player's next move
            cover(encoding, canvas, GHOSTS_DUE, x, y, 1.0)
    cover(encoding, canvas, PLAYER, maze.xs[prey], maze.ys[prey], 1.0)


@rule
def _write_first_entries(
    board: Board, state: PacManState, encoding: Encoding, canvas: Canvas, is_due: bool
) -> None:
    prey, shares = state.prey[0], encoding.shares
    place = write_actor(canvas, 0, shares[prey.cell, 0], shares[prey.cell, 1], prey.heading)
    for ghost in range(len(state.ghosts)):
        cell = state.ghosts[ghost]
        place = write_actor(canvas, place, shares[cell, 0], shares[cell, 1], state.headings[ghost])
    place = write(canvas, write(canvas, place, is_due), state.clock[0].step / board.step_limit)
    for move in range(STAY):
        beside, gap = way_from(board.maze, prey.cell, move), FAR
        for ghost in range(len(state.ghosts)):
            gap = min(gap, board.maze.distances[state.ghosts[ghost], beside])
        place = write_way(canvas, place, prey.cell, beside, state.no_pellet, gap)
