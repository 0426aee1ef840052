"""What the champion senses of each open direction: a row of numbers from 0 to 1.

It reads where everyone is, which way they face, who is blue and for how long, the pills, the fruit and the
level's clock. It never reads a random stream, the fruit's route or the team's brain.
"""

from typing import Final

import numpy as np

from preyground.worlds.engine.moves import DX, DY, OPPOSITE, STAY
from preyground.worlds.jit.compiling import long_loop_rule
from preyground.worlds.maze.gliding import HALF_TILE, TILE
from preyground.worlds.maze.graph import FAR, WALL, nearest
from preyground.worlds.mspacman.arcade import FRAMES_A_SECOND, FRUIT_POINTS
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.champion_foresight import foresee, is_outrun
from preyground.worlds.mspacman.champion_threat import MOMENTS, map_threat, moments
from preyground.worlds.mspacman.player import player_speed
from preyground.worlds.mspacman.state import ROAMING, SENSES, MsPacManState

(
    TURNS_BACK,
    FORESIGHT,  # how far she could run from ghosts that keep their habits
    ESCAPES,  # as far as the horizon
    LEAD,  # that she would have there
    ROOM,  # how far she could run whatever they did
    JUNCTIONS,  # that she reaches ahead of every ghost
    PERIL,  # how soon a ghost could be on the next tile
    PILL,  # each of these four is the nearness of the thing, and comes with...
    EDIBLE,
    FRUIT,
    POWER,
    BEST_FOR_PILL,  # ...whether no direction leads there sooner
    BEST_FOR_EDIBLE,
    BEST_FOR_FRUIT,
    BEST_FOR_POWER,
    LURE,  # BEST_FOR_POWER, by how closely the ghosts have gathered
    TAKES_POWER,
    TAKES_LURED,  # TAKES_POWER, by how closely the ghosts have gathered
    TAKES_TOO_SOON,  # TAKES_POWER, before they are well gathered
    HUNGRY,  # BEST_FOR_PILL, by how long she has gone without
) = range(SENSES)

FLOOD_TILES: Final = 20
CLEAR_TILES: Final = 6  # with this start on every ghost and all the room there is, foresight is spared
CLEAR_TILES_IF_OUTRUN: Final = 10
UNSAFE_DETOUR_TILES: Final = 12  # added to the distance of a thing that no safe path reaches
HALF_NEAR_TILES: Final = 6.0
HALF_JUNCTIONS: Final = 3.0
WELL_GATHERED: Final = 0.5
FULL_FRIGHT_FRAMES: Final = 3 * FRAMES_A_SECOND  # a power pill is worth luring for in proportion, up to this
PATIENCE_FRAMES: Final = 20 * FRAMES_A_SECOND
CLOSING_FRAMES_A_TILE: Final = 7  # on a frightened ghost, which flees no more than it approaches

LOWEST_MOVE: Final = np.array([(mask & -mask).bit_length() - 1 for mask in range(16)])


@long_loop_rule
def sense(board: Board, state: MsPacManState) -> None:
    """Fills the row of `state.senses` for each open move."""
    prey, tile = state.prey[0], moments(TILE, player_speed(state))
    clear_tiles = CLEAR_TILES_IF_OUTRUN if is_outrun(state) else CLEAR_TILES
    map_threat(board, state)
    for move in range(STAY):
        row, cell = state.senses[move], board.maze.neighbours[prey.cell, move]
        for column in range(SENSES):
            row[column] = 0
        if cell != WALL:
            row[TURNS_BACK] = move == OPPOSITE[prey.heading]
            row[PERIL] = _nearness(state.threat[cell] / tile) ** 4
            row[TAKES_POWER] = not state.no_power_pill[cell]
            _sense_from_afar(board, state, move)
            _sense_safe_ground(board, state, move)
            is_clear = row[ROOM] == 1 and state.threat[cell] > clear_tiles * tile
            row[FORESIGHT], row[LEAD] = (1.0, 1.0) if is_clear else foresee(board, state, move)
            row[ESCAPES] = row[FORESIGHT] == 1
    _compare_directions(board, state)


@long_loop_rule
def _nearness(tiles: float) -> float:
    return HALF_NEAR_TILES / (HALF_NEAR_TILES + tiles) if tiles < FAR else 0.0


@long_loop_rule
def _sense_from_afar(board: Board, state: MsPacManState, move: int) -> None:
    """The nearness of things by the shortest path, safe or not."""
    plan, row = board.plans[state.play[0].maze], state.senses[move]
    tiles = board.maze.distances[board.maze.neighbours[state.prey[0].cell, move]]
    for column, absent in ((PILL, state.no_pill), (POWER, state.no_power_pill)):
        row[column] = _nearness(
            nearest(tiles[plan.first : plan.end], absent[plan.first : plan.end]) + UNSAFE_DETOUR_TILES
        )
    if state.fruit[0].cell != WALL:
        row[FRUIT] = _nearness(tiles[state.fruit[0].cell] + UNSAFE_DETOUR_TILES)
    for index in range(len(state.ghosts)):
        ghost = state.ghosts[index]
        if ghost.frightened and ghost.phase == ROAMING:
            here = board.maze.distances[state.prey[0].cell, ghost.cell]
            if here * CLOSING_FRAMES_A_TILE < state.play[0].fright + CLOSING_FRAMES_A_TILE:
                row[EDIBLE] = max(row[EDIBLE], _nearness(tiles[ghost.cell]))


@long_loop_rule
def _sense_safe_ground(board: Board, state: MsPacManState, first: int) -> None:
    """Floods the tiles that she reaches ahead of every ghost. A power pill ends a path."""
    prey, row, queue, seen = state.prey[0], state.senses[first], state.flood, state.seen
    speed = player_speed(state)
    half = moments(HALF_TILE, speed)
    leaving = moments(HALF_TILE - prey.dx * DX[first] - prey.dy * DY[first], speed) + prey.halt * MOMENTS
    seen[prey.cell] = True
    tail = _visit(board, state, 0, prey.cell, first, leaving, half, 0)
    head = junctions = 0
    pill = power = fruit = FAR
    while head < tail:
        spot = queue[head]
        head += 1
        moves = board.maze.exits[spot.cell] & ~(1 << OPPOSITE[spot.heading])
        junctions += moves & moves - 1 != 0
        has_pill = not state.no_pill[spot.cell]
        pill = min(pill, spot.tiles if has_pill else FAR)
        fruit = min(fruit, spot.tiles if spot.cell == state.fruit[0].cell else FAR)
        if not state.no_power_pill[spot.cell]:
            power = min(power, spot.tiles)
        elif spot.tiles < FLOOD_TILES:
            while moves:
                move = LOWEST_MOVE[moves]
                moves &= moves - 1
                time = spot.time + half * (1 + (move == spot.heading)) + MOMENTS * has_pill
                tail = _visit(board, state, tail, spot.cell, move, time, half, spot.tiles + 1)
    seen[prey.cell] = False
    for index in range(tail):
        seen[queue[index].cell] = False
    row[ROOM] = queue[tail - 1].tiles / FLOOD_TILES if tail else 0
    row[JUNCTIONS] = junctions / (junctions + HALF_JUNCTIONS)
    for column, tiles in ((PILL, pill), (POWER, power), (FRUIT, fruit)):
        row[column] = max(row[column], _nearness(tiles))


@long_loop_rule
def _visit(
    board: Board, state: MsPacManState, tail: int, origin: int, move: int, time: int, margin: int, tiles: int
) -> int:
    cell = board.maze.neighbours[origin, move]
    if state.seen[cell] or time + margin >= state.threat[cell]:
        return tail
    spot, state.seen[cell] = state.flood[tail], True
    spot.cell, spot.heading, spot.time, spot.tiles = cell, move, time, tiles
    return tail + 1


@long_loop_rule
def _compare_directions(board: Board, state: MsPacManState) -> None:
    senses, play = state.senses, state.play[0]
    for thing in range(PILL, POWER + 1):
        best = max(senses[0, thing], senses[1, thing], senses[2, thing], senses[3, thing])
        for move in range(STAY):
            senses[move, thing + BEST_FOR_PILL - PILL] = senses[move, thing] == best > 0
    worth = min(state.pace[0].fright_frames / FULL_FRIGHT_FRAMES, 1.0)
    gathered = _gathering(board, state)
    prize = (FRUIT_POINTS[state.fruit[0].kind] / FRUIT_POINTS[-1]) ** 0.25
    for move in range(STAY):
        row = senses[move]
        if not row[PILL]:  # only power pills are left
            row[BEST_FOR_PILL] = row[BEST_FOR_POWER]
        row[BEST_FOR_FRUIT] *= prize
        row[BEST_FOR_POWER] *= worth * (play.fright == 0)
        row[TAKES_POWER] *= worth
        row[LURE] = row[BEST_FOR_POWER] * gathered
        row[TAKES_LURED] = row[TAKES_POWER] * gathered
        row[TAKES_TOO_SOON] = row[TAKES_POWER] * (gathered < WELL_GATHERED)
        row[HUNGRY] = row[BEST_FOR_PILL] * min(play.hunger / PATIENCE_FRAMES, 1.0)


@long_loop_rule
def _gathering(board: Board, state: MsPacManState) -> float:
    """The mean nearness of the ghosts that are hunting her."""
    total = 0.0
    for index in range(len(state.ghosts)):
        ghost = state.ghosts[index]
        if ghost.phase == ROAMING and not ghost.frightened:
            total += _nearness(board.maze.distances[state.prey[0].cell, ghost.cell])
    return total / max(len(state.ghosts), 1)
