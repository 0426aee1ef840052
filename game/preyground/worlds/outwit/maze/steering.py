"""Which way a ghost turns, at the centre of a cell.

A sprint, a decoy, a roar and a fright steer every ghost alike. Otherwise its brain does. Outwit's own
brain is the pack: each member aims its own distance ahead of the player, keeps clear of its mates, and
sometimes strays.
"""

from math import inf
from typing import Final

import numpy as np

from preyground.worlds.engine import loop
from preyground.worlds.engine.move_tables import BEHIND
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.rng import WORLD_STREAM, move_count, nth_move, pick_move, uniform
from preyground.worlds.engine.seats import BRAIN, PATROL, RECORDED, PackTeam, Team
from preyground.worlds.jit.compiling import either, rule, signed
from preyground.worlds.maze.choices import patrol_move
from preyground.worlds.maze.ways import path
from preyground.worlds.outwit.maze.board import MazeBoard
from preyground.worlds.outwit.rules import field
from preyground.worlds.outwit.rules.players import show_game, take_back_chance
from preyground.worlds.outwit.rules.state import OutwitState
from preyground.worlds.outwit.tables.phases import FRIGHTENED, HUNTING
from preyground.worlds.outwit.tables.tactics import DECOY

# For each seat in turn: the cells by which it aims ahead, and its chance of straying at a junction.
LEADS: Final = np.array([0, 6, 0, 10])
STRAY_CHANCES: Final = np.array([0.05, 0.15, 0.3, 0.35])
CLOSING_CELLS: Final = 4  # this near, it goes straight for the player
MATE_CELLS, MATE_PENALTY = 4, 3  # following a mate who is this near counts as a detour this long


@rule
def choose_move(board: MazeBoard, state: OutwitState, team: Team, seat: int) -> int:
    ghost, controller = state.opponents[seat], loop.controller_of(team, seat)
    exits = signed(board.maze.exits[ghost.cell])
    moves = exits if ghost.may_turn_back else exits & ~(1 << BEHIND[ghost.heading]) or exits
    ghost.may_turn_back = False
    if controller == RECORDED:
        return int(team.commands[seat].move) if exits >> team.commands[seat].move & 1 else STAY
    is_a_persons = seat == board.tables.rivals_seat
    if (ghost.phase == FRIGHTENED or ghost.is_fleeing) and not is_a_persons:
        return _best_move(board, ghost.cell, moves, state.prey[0].cell, -1)
    if ghost.is_lured:
        decoy = state.spots[DECOY].cell
        return STAY if ghost.cell == decoy else _best_move(board, ghost.cell, exits, decoy, 1)
    if ghost.sprint and not is_a_persons:
        return _best_move(board, ghost.cell, exits, state.prey[0].cell, 1)
    if move_count(moves) <= 1:
        return nth_move(moves, 0)
    if controller != BRAIN and moves >> team.commands[seat].move & 1:
        return int(team.commands[seat].move)
    move = _brains_move(team, board, state, seat, moves)
    return move if moves >> move & 1 else pick_move(state.rng, WORLD_STREAM, moves)


@rule
def _best_move(board: MazeBoard, cell: int, moves: int, target: int, sign: int) -> int:
    """The move that leads nearest the target, or with a `sign` of -1 furthest from it."""
    best, least = STAY, 1 << 30
    for move in range(STAY):
        if moves >> move & 1:
            cost = sign * path(board.maze, board.maze.neighbours[cell, move], target)
            if cost < least:
                best, least = move, cost
    return best


def _packs_move(team: Team, board: MazeBoard, state: OutwitState, seat: int, moves: int) -> int:
    maze, cell, prey = board.maze, state.opponents[seat].cell, state.prey[0]
    if path(maze, cell, prey.cell) <= CLOSING_CELLS:
        return _best_move(board, cell, moves, prey.cell, 1)
    if uniform(state.rng, WORLD_STREAM) < STRAY_CHANCES[seat % len(STRAY_CHANCES)]:
        return pick_move(state.rng, WORLD_STREAM, moves)
    target, best, least = _ahead_of_player(board, state, LEADS[seat % len(LEADS)]), STAY, inf
    for move in range(STAY):
        if moves >> move & 1:
            beside = maze.neighbours[cell, move]
            cost = path(maze, beside, target)
            for index in range(len(state.opponents)):
                mate = state.opponents[index]
                is_followed = path(maze, beside, mate.cell) < path(maze, cell, mate.cell) <= MATE_CELLS
                is_followed |= index != seat and mate.cell == cell and mate.heading == move
                cost += MATE_PENALTY * (is_followed and mate.phase == HUNTING)
            if cost < least:
                best, least = move, cost
    return best


@rule
def _ahead_of_player(board: MazeBoard, state: OutwitState, cells: int) -> int:
    """Where the player would be, going straight on wherever that is open."""
    cell, heading = state.prey[0].cell, state.prey[0].heading
    for _ in range(cells):
        onward = signed(board.maze.exits[cell]) & ~(1 << BEHIND[heading])
        if onward:
            heading = heading if onward >> heading & 1 else nth_move(onward, 0)
            cell = board.maze.neighbours[cell, heading]
    return int(cell)


def _games_move(team: Team, board: MazeBoard, state: OutwitState, seat: int, moves: int) -> int:
    if team.brain == PATROL:  # it reads this field's visits, which the game is not shown
        return patrol_move(board.maze, state, state.opponents[seat].cell, moves)
    show_game(board, state)
    move = field.brains_move(board.game, state, team, seat, moves)
    take_back_chance(state)
    return move


_brains_move = either(PackTeam, _packs_move, _games_move)
