"""Writes observations, in compiled code.

A vector environment keeps each game's observation from step to step, and rewrites only what changed:
writing all of Pac-Man's planes would take ten times as long as the step. So what an actor covers is noted,
and put back before the actors are drawn again.
"""

from typing import Any

import numpy as np

from preyground.worlds.jit.compiling import Index, hook, long_loop_rule, rule
from preyground.worlds.observations.formats import CHANNELS, HEADINGS, PIXELS, Canvas, Encoding

_BYTES = len(CHANNELS)  # of a pixel


@hook
def draw(board: Any, state: Any, encoding: Encoding, canvas: Canvas, is_afresh: bool) -> None:
    """Hook: writes the observation. Unless `is_afresh`, the canvas shows this round one step ago."""
    raise NotImplementedError


@hook
def open_moves(board: Any, state: Any) -> int:
    """Hook: a bit for each move that is open to the player, STAY among them."""
    raise NotImplementedError


@long_loop_rule
def clear(canvas: Canvas) -> None:
    for index in range(len(canvas.numbers)):
        canvas.numbers[index] = 0
    for index in range(len(canvas.pixels)):
        canvas.pixels[index] = 0
    canvas.covered[0] = 0


@rule
def write(canvas: Canvas, place: int, value: Any) -> int:
    """Sets one entry of a vector, and returns the next one's place."""
    canvas.numbers[np.uint32(place)] = value
    return place + 1


@rule
def write_actor(canvas: Canvas, place: int, x: Any, y: Any, heading: Index) -> int:
    place = write(canvas, write(canvas, place, x), y)
    move = np.uint8(heading)
    return write(canvas, write(canvas, place, HEADINGS[move, 0]), HEADINGS[move, 1])


@rule
def put(encoding: Encoding, canvas: Canvas, layer: int, x: int, y: int, value: float) -> None:
    """Sets a cell of a plane or of a picture. In a picture, a lower value is darker."""
    if encoding.kind == PIXELS:
        colour = encoding.colours[layer]
        if value < 1:
            colour = _dimmed(colour, 0.5 + value / 2) if value else 0
        _fill_cell(encoding, canvas, _first_byte(encoding, x, y), colour)
    else:
        canvas.numbers[_entry(encoding, layer, x, y)] = value


@rule
def cover(encoding: Encoding, canvas: Canvas, layer: int, x: int, y: int, value: float) -> None:
    """Like `put`, but the next `uncover` restores what was there."""
    if encoding.kind == PIXELS:
        place, pixels = _first_byte(encoding, x, y), canvas.pixels
        beneath = int(pixels[place]) << 16 | int(pixels[place + 1]) << 8 | int(pixels[place + 2])
    else:
        place, beneath = int(_entry(encoding, layer, x, y)), 0  # actors have planes of their own
    count = canvas.covered[0]
    canvas.covered[0], canvas.covered[2 * count + 1], canvas.covered[2 * count + 2] = (
        count + 1,
        place,
        beneath,
    )
    put(encoding, canvas, layer, x, y, value)


@rule
def uncover(encoding: Encoding, canvas: Canvas) -> None:
    """Undoes every `cover`, in reverse order, since one actor may cover another."""
    for count in range(canvas.covered[0], 0, -1):
        place = canvas.covered[2 * count - 1]
        if encoding.kind == PIXELS:
            _fill_cell(encoding, canvas, place, canvas.covered[2 * count])
        else:
            canvas.numbers[np.uint32(place)] = 0
    canvas.covered[0] = 0


@long_loop_rule
def fill_box(
    encoding: Encoding, canvas: Canvas, first_byte: int, width: int, height: int, colour: int
) -> None:
    for row in range(height):
        for column in range(width):
            place = first_byte + _BYTES * (row * encoding.picture_width + column)
            for channel in range(_BYTES):
                canvas.pixels[np.uint32(place + channel)] = colour >> 16 - 8 * channel & 0xFF


@rule
def _fill_cell(encoding: Encoding, canvas: Canvas, first_byte: int, colour: int) -> None:
    fill_box(encoding, canvas, int(first_byte), encoding.cell_width, encoding.cell_height, int(colour))


@rule
def _first_byte(encoding: Encoding, x: int, y: int) -> int:
    row, column = encoding.top + y * encoding.cell_height, encoding.left + x * encoding.cell_width
    return _BYTES * (row * encoding.picture_width + column)


@rule
def _entry(encoding: Encoding, layer: int, x: int, y: int) -> np.uint32:
    _, height, width = encoding.walls.shape
    return np.uint32((layer * height + y) * width + x)


@rule
def _dimmed(colour: int, share: float) -> int:
    return (
        int((colour >> 16) * share) << 16
        | int((colour >> 8 & 0xFF) * share) << 8
        | int((colour & 0xFF) * share)
    )
