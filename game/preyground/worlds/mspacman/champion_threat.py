"""The earliest moment at which a dangerous ghost could enter each tile, whichever ways the ghosts chose."""

from typing import Final

import numpy as np

from preyground.worlds.engine.move_tables import ONLY_MOVE
from preyground.worlds.engine.moves import STAY
from preyground.worlds.jit.compiling import long_loop_rule
from preyground.worlds.maze.gliding import HALF_TILE, TILE
from preyground.worlds.mspacman.arcade import EYES_SPEED, HOUSE_SPEED, SECOND_REVERSAL_FRAMES
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.ghosts import hunting_speed
from preyground.worlds.mspacman.opponents import onward_moves
from preyground.worlds.mspacman.state import EYES, HOUSED, RESTING, ROAMING, MsPacManState

MOMENTS: Final = 8  # in a frame: agents reckon time in these, to stay in 16-bit integers
NEVER: Final = 30_000
FARTHEST_TILES: Final = 200  # anything farther counts as this far
LONGEST_CORRIDOR: Final = 30  # that is followed; a ring has no junction to stop at
HOUSED_MOMENTS: Final = 30 * MOMENTS  # a guess at the wait of a ghost that could be let out at any pill
REVERSAL_WARNING_FRAMES: Final = 60


@long_loop_rule
def moments(length: int, speed: int) -> int:
    return length * MOMENTS // speed


@long_loop_rule
def map_threat(board: Board, state: MsPacManState) -> None:
    plan = board.plans[state.play[0].maze]
    for cell in range(plan.first, plan.end):
        state.threat[cell] = NEVER
    for index in range(len(state.ghosts)):
        ghost = state.ghosts[index]
        pace = moments(TILE, hunting_speed(state, index, state.play[0].pills_left))
        harmless = state.play[0].fright * MOMENTS * ghost.frightened
        if ghost.phase != ROAMING:
            gate, wait = _coming_out(board, state, index)
            _spread(board, state, gate, wait, pace, harmless)
        elif ghost.frightened:
            _spread(board, state, ghost.cell, -pace // 2, pace, harmless)
        else:
            _follow_hunter(board, state, index, pace)


@long_loop_rule
def _coming_out(board: Board, state: MsPacManState, index: int) -> tuple[int, int]:
    """Where and when a ghost that is not roaming will be."""
    ghost = state.ghosts[index]
    gate = board.homes[state.play[0].maze, index] if ghost.phase == EYES else ghost.cell
    wait = HOUSED_MOMENTS if ghost.phase == HOUSED else ghost.rest * MOMENTS * (ghost.phase == RESTING)
    while board.indoors[gate]:
        gate = board.passages[gate, board.outward[gate]]
        wait += moments(TILE, HOUSE_SPEED)
    if ghost.phase == EYES:
        wait += min(board.maze.distances[ghost.cell, gate], FARTHEST_TILES) * moments(TILE, EYES_SPEED)
    return int(gate), int(min(max(wait - moments(TILE, HOUSE_SPEED), 0), NEVER // 2))


@long_loop_rule
def _follow_hunter(board: Board, state: MsPacManState, index: int, pace: int) -> None:
    """It cannot turn back, so its ways are traced to the second junction, and only then taken as any."""
    ghost = state.ghosts[index]
    state.threat[ghost.cell] = 0
    entered = -(HALF_TILE + ghost.offset) * pace // TILE
    firsts = 1 << ghost.heading if ghost.offset > 0 else onward_moves(board, ghost.cell, ghost.heading)
    for first in range(STAY):
        if firsts >> first & 1:
            junction, seconds, reached = _trace(board, state, ghost.cell, first, entered, pace)
            for second in range(STAY):
                if seconds >> second & 1:
                    beyond, _, then = _trace(board, state, junction, second, reached, pace)
                    _spread(board, state, beyond, then, pace, 0)
    warning = 0 if ghost.turn_back else frames_to_reversal(state)
    if warning < REVERSAL_WARNING_FRAMES:
        _spread(board, state, ghost.cell, 2 * warning * MOMENTS - pace // 2, pace, 0)


@long_loop_rule
def frames_to_reversal(state: MsPacManState) -> int:
    """The ghosts turn round at set times, which a practised player knows by the clock."""
    frames = state.pace[0].scatter_frames - state.play[0].mode_frames
    if frames <= 0:
        frames += SECOND_REVERSAL_FRAMES
    return int(frames + state.play[0].fright) if frames > 0 else NEVER


@long_loop_rule
def _trace(
    board: Board, state: MsPacManState, cell: int, move: int, at: int, pace: int
) -> tuple[int, int, int]:
    """Marks a corridor, and gives the junction at its end, the ways on from there and the time."""
    moves = 0
    for _ in range(LONGEST_CORRIDOR):
        cell, at = board.maze.neighbours[cell, move], at + pace
        state.threat[cell] = min(state.threat[cell], max(at, 0))
        moves = onward_moves(board, cell, move)
        move = ONLY_MOVE[moves]
        if move == STAY:
            break
    return cell, moves, at


@long_loop_rule
def _spread(board: Board, state: MsPacManState, origin: int, at: int, pace: int, harmless: int) -> None:
    """Marks every tile by its path from `origin`. Narrow integers let it vectorise."""
    plan = board.plans[state.play[0].maze]
    tiles, threat = board.maze.distances[origin, plan.first : plan.end], state.threat[plan.first : plan.end]
    start, stride, least = np.int16(at), np.int16(pace), np.int16(harmless)
    for cell in range(len(threat)):
        arrival = np.int16(start + np.int16(min(tiles[cell], np.uint16(FARTHEST_TILES))) * stride)
        threat[cell] = min(threat[cell], max(arrival, least))
