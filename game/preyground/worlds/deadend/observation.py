"""Dead End's observations, for reinforcement learning. With no grid, its `planes` are a row of positions."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.deadend.arena import CAT_RADIUS, DOG_HALF_SIDE, EXIT_DEPTH
from preyground.worlds.deadend.geometry import EXIT_Y, moves_from
from preyground.worlds.deadend.state import Board, DeadEndState
from preyground.worlds.engine.seats import Team
from preyground.worlds.jit.compiling import implements, kernel, rule
from preyground.worlds.observations import batch, writing
from preyground.worlds.observations.formats import (
    CHANNELS,
    PICTURE_SIDE,
    PIXELS,
    PLANES,
    VECTOR,
    Canvas,
    Encoding,
    ObservationFormat,
    actor_names,
    packed_colours,
)
from preyground.worlds.observations.writing import clear, fill_box, write, write_actor

LAYERS: Final = {"exit": (0, 160, 60), "dogs": (255, 90, 90), "cat": (255, 230, 0)}
EXIT, DOGS, CAT = range(len(LAYERS))


def observation_format(kind: int, board: Board) -> ObservationFormat:
    encoding = Encoding(kind, packed_colours(LAYERS))
    if kind == PIXELS:
        return ObservationFormat(encoding, (PICTURE_SIDE, PICTURE_SIDE, len(CHANNELS)), CHANNELS)
    dogs = [f"dog {number + 1}" for number in range(len(board.dog_starts))]
    if kind == PLANES:
        names = (*(f"{body} {axis}" for body in ("cat", "exit", *dogs) for axis in "xy"), "time used")
    else:
        names = (*actor_names(["cat", *dogs]), "exit x", "exit y", "time used")
    return ObservationFormat(encoding, (len(names),), names)


def locate(board: Board, state: DeadEndState) -> NDArray[np.float32]:
    return np.array([(x / board.width, y / board.height) for x, y, *_ in state.dogs.tolist()], np.float32)


@kernel
def observe(board: Board, state: DeadEndState, encoding: Encoding, canvas: Canvas, is_afresh: bool) -> None:
    writing.draw(board, state, encoding, canvas, is_afresh)


@kernel
def step_games(
    board: Board, states: DeadEndState, team: Team, encoding: Encoding, canvases: Canvas, games: batch.Batch
) -> None:
    batch.step_games(board, states, team, encoding, canvases, games)


@implements(writing.open_moves, Board)
def _open_moves(board: Board, state: DeadEndState) -> int:
    return moves_from(board, state.cat[0].x, state.cat[0].y)


@implements(writing.draw, Board)
def _draw(board: Board, state: DeadEndState, encoding: Encoding, canvas: Canvas, is_afresh: bool) -> None:
    if encoding.kind == PIXELS:
        _draw_picture(board, state, encoding, canvas)
        return
    cat = state.cat[0]
    if encoding.kind == VECTOR:
        place = write_actor(canvas, 0, cat.x / board.width, cat.y / board.height, cat.move)
        for index in range(len(state.dogs)):
            dog = state.dogs[index]
            place = write_actor(canvas, place, dog.x / board.width, dog.y / board.height, dog.last_move)
        place = _write_point(board, canvas, place, board.exit_x, EXIT_Y)
    else:
        place = _write_point(
            board, canvas, _write_point(board, canvas, 0, cat.x, cat.y), board.exit_x, EXIT_Y
        )
        for index in range(len(state.dogs)):
            place = _write_point(board, canvas, place, state.dogs[index].x, state.dogs[index].y)
    write(canvas, place, state.clock[0].step / board.step_limit)


@rule
def _write_point(board: Board, canvas: Canvas, place: int, x: float, y: float) -> int:
    return write(canvas, write(canvas, place, x / board.width), y / board.height)


@rule
def _draw_picture(board: Board, state: DeadEndState, encoding: Encoding, canvas: Canvas) -> None:
    clear(canvas)
    _draw_box(board, encoding, canvas, EXIT, board.exit_x, EXIT_Y, board.exit_width / 2, EXIT_DEPTH / 2)
    for index in range(len(state.dogs)):
        dog = state.dogs[index]
        _draw_box(board, encoding, canvas, DOGS, dog.x, dog.y, DOG_HALF_SIDE, DOG_HALF_SIDE)
    _draw_box(board, encoding, canvas, CAT, state.cat[0].x, state.cat[0].y, CAT_RADIUS, CAT_RADIUS)


@rule
def _draw_box(
    board: Board,
    encoding: Encoding,
    canvas: Canvas,
    layer: int,
    x: float,
    y: float,
    across: float,
    down: float,
) -> None:
    """Reaches `across` and `down` from its centre, and covers every pixel that it touches."""
    left, right = _pixel(x - across, board.width), _pixel(x + across, board.width)
    top, bottom = _pixel(y - down, board.height), _pixel(y + down, board.height)
    first_byte = len(CHANNELS) * (top * PICTURE_SIDE + left)
    fill_box(encoding, canvas, first_byte, right - left + 1, bottom - top + 1, encoding.colours[layer])


@rule
def _pixel(position: float, length: float) -> int:
    return min(max(int(position / length * PICTURE_SIDE), 0), PICTURE_SIDE - 1)
