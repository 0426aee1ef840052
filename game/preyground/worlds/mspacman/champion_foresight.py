"""How far the player could run if the ghosts kept to their habits.

A depth-first search over her routes, a tile at a time, with each ghost that is out moved by its colour's
rule. Nothing random is foreseen: frightened ghosts, and red and pink while they scatter, are taken to chase.
"""

from typing import Final

from preyground.worlds.engine.move_tables import ONLY_MOVE
from preyground.worlds.engine.moves import DX, DY, OPPOSITE, STAY
from preyground.worlds.jit.compiling import rule
from preyground.worlds.maze.gliding import HALF_TILE, TILE
from preyground.worlds.maze.graph import WALL
from preyground.worlds.mspacman.arcade import (
    CYAN,
    HOUSE_SPEED,
    PERSONALITIES,
    PILL_HALT_FRAMES,
    POWER_PILL_HALT_FRAMES,
    RED,
)
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.champion_threat import NEVER, frames_to_reversal
from preyground.worlds.mspacman.ghosts import hunting_speed
from preyground.worlds.mspacman.opponents import chase_target, corner, nearest_exit, onward_moves
from preyground.worlds.mspacman.state import HORIZON_TILES, LEAVING, ROAMING, MsPacManState

MOST_TRIES: Final = 120  # steps imagined for one direction
SAFE_LEAD_TILES: Final = 5  # over the nearest ghost, at the horizon
SAFE_LEAD_TILES_IF_OUTRUN: Final = 8


@rule
def is_outrun(state: MsPacManState) -> bool:
    """Whether the ghosts are faster than she is, as they are from level 21."""
    return bool(state.pace[0].ghost > state.pace[0].player)


@rule
def foresee(board: Board, state: MsPacManState, move: int) -> tuple[float, float]:
    """The share of the horizon that she can reach this way, and the share of a safe lead that she has there.

    A power pill that frightens, or the last pill, is all of both.
    """
    _imagine_now(state, move)
    safe_lead = SAFE_LEAD_TILES_IF_OUTRUN if is_outrun(state) else SAFE_LEAD_TILES
    depth = deepest = lead = 0
    for _ in range(MOST_TRIES):
        while depth >= 0 and not state.route[depth].untried:
            depth -= 1
        if depth < 0 or lead == safe_lead:
            break
        if _survives_step(board, state, depth, _take_safest(board, state, depth)):
            depth += 1
            deepest, here = max(deepest, depth), state.route[depth]
            if not here.pills_left or (state.pace[0].fright_frames and not state.no_power_pill[here.cell]):
                return 1.0, 1.0
            if depth == HORIZON_TILES:
                lead, here.untried = max(lead, _lead(board, state, safe_lead)), 0
    return deepest / HORIZON_TILES, lead / safe_lead


@rule
def _lead(board: Board, state: MsPacManState, most: int) -> int:
    lead, tiles = most, board.maze.distances[state.route[HORIZON_TILES].cell]
    for index in range(len(state.ghosts)):
        if state.imagined[HORIZON_TILES, index].cell != WALL:
            lead = min(lead, int(tiles[state.imagined[HORIZON_TILES, index].cell]))
    return lead


@rule
def _imagine_now(state: MsPacManState, move: int) -> None:
    prey, here = state.prey[0], state.route[0]
    here.cell, here.untried, here.time, here.pills_left = prey.cell, 1 << move, 0, state.play[0].pills_left
    here.heading, here.halt = prey.heading, prey.halt
    here.behind = HALF_TILE + prey.dx * DX[move] + prey.dy * DY[move]
    for index in range(len(state.ghosts)):
        ghost, imagined = state.ghosts[index], state.imagined[0, index]
        imagined.cell = ghost.cell if ghost.phase in (ROAMING, LEAVING) else WALL
        imagined.harmless_until = state.play[0].fright * ghost.frightened
        imagined.heading, imagined.offset = ghost.heading, ghost.offset
        imagined.turns_back_at = 0 if ghost.turn_back else frames_to_reversal(state)


@rule
def _take_safest(board: Board, state: MsPacManState, depth: int) -> int:
    here = state.route[depth]
    best, latest = ONLY_MOVE[here.untried], -1
    if best == STAY:
        for move in range(STAY):
            if here.untried >> move & 1 and state.threat[board.maze.neighbours[here.cell, move]] > latest:
                best, latest = move, state.threat[board.maze.neighbours[here.cell, move]]
    here.untried &= ~(1 << best)
    return int(best)


@rule
def _survives_step(board: Board, state: MsPacManState, depth: int, move: int) -> bool:
    """Fills in the next depth of the route, and tells whether she lives to reach it."""
    here, there, pace = state.route[depth], state.route[depth + 1], state.pace[0]
    speed = pace.player_in_fright if here.time < state.play[0].fright else pace.player
    length = TILE - here.behind if depth == 0 or move == here.heading else HALF_TILE
    gliding = max((length + speed - 1) // speed, 1)
    there.cell, there.heading = board.maze.neighbours[here.cell, move], move
    there.time, there.behind = here.time + here.halt + gliding, gliding * speed - length
    has_pill, has_power = not state.no_pill[there.cell], not state.no_power_pill[there.cell]
    there.halt = has_pill * PILL_HALT_FRAMES + has_power * POWER_PILL_HALT_FRAMES
    there.pills_left = here.pills_left - (has_pill or has_power)
    there.untried = onward_moves(board, there.cell, move)
    for index in range(len(state.ghosts)):
        state.imagined[depth + 1, index] = state.imagined[depth, index]
        ghost = state.imagined[depth + 1, index]
        if ghost.cell != WALL and (_catches(board, state, depth, index) or ghost.cell == there.cell):
            if there.time >= ghost.harmless_until:
                return False
            ghost.cell = WALL
        if has_power:
            ghost.turns_back_at = 0
    return True


@rule
def _catches(board: Board, state: MsPacManState, depth: int, index: int) -> bool:
    """Moves an imagined ghost on, and tells whether it enters her tile before she has left it."""
    ghost, here, pace = state.imagined[depth + 1, index], state.route[depth], state.pace[0]
    now, end = max(here.time - 1, 0), state.route[depth + 1].time - 1  # in a frame, she moves first
    while True:
        speed = HOUSE_SPEED if board.indoors[ghost.cell] else hunting_speed(state, index, here.pills_left)
        if now < ghost.harmless_until and not board.indoors[ghost.cell]:
            speed = pace.frightened
        if pace.tunnel and board.tunnels[ghost.cell]:
            speed = pace.tunnel
        mark = 1 if ghost.offset <= 0 else HALF_TILE
        if ghost.offset + (end - now) * speed < mark:
            ghost.offset += (end - now) * speed
            return False
        frames = (mark - ghost.offset + speed - 1) // speed
        ghost.offset, now = ghost.offset + frames * speed, now + frames
        if mark == HALF_TILE:
            ghost.cell, ghost.offset = board.passages[ghost.cell, ghost.heading], ghost.offset - TILE
            if ghost.cell == here.cell:
                return True
        else:
            ghost.heading = _likely_turn(board, state, depth, index, now)
            ghost.offset *= ghost.heading != STAY


@rule
def _likely_turn(board: Board, state: MsPacManState, depth: int, index: int, now: int) -> int:
    ghost, here, personality = state.imagined[depth + 1, index], state.route[depth], index % PERSONALITIES
    if board.indoors[ghost.cell]:
        return int(board.outward[ghost.cell])
    if now >= ghost.turns_back_at:
        ghost.turns_back_at = NEVER
        if board.maze.exits[ghost.cell] >> OPPOSITE[ghost.heading] & 1:
            return int(OPPOSITE[ghost.heading])
    moves = onward_moves(board, ghost.cell, ghost.heading)
    if not moves & moves - 1:
        return int(ONLY_MOVE[moves])
    if personality >= CYAN and state.play[0].mode_frames + now < state.pace[0].scatter_frames:
        x, y = corner(board, personality)
    else:
        red = state.imagined[depth + 1, RED].cell
        red = state.ghosts[RED].cell if red == WALL else red
        facing = here.heading if now <= here.time + here.halt else state.route[depth + 1].heading
        x, y = chase_target(board, personality, ghost.cell, red, here.cell, facing)
    return nearest_exit(board, ghost.cell, moves, x, y)
