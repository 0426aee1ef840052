"""Pac-Man's rules. A tick is a step: the player moves, and on every second step the ghosts follow.

At another speed than the usual, they move on more or fewer of the steps. A catch is tested after each
side's move, so nobody passes through anybody. A pellet under a ghost is not eaten, and the last pellet wins
at once.
"""

from typing import Final

import numpy as np

from preyground.worlds.engine import loop
from preyground.worlds.engine.move_tables import BEHIND
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.seats import (
    COMMANDED,
    HUNTERS,
    CommandedPlayer,
    HunterTeam,
    ModelledPlayer,
    Player,
    Team,
)
from preyground.worlds.engine.state import CAUGHT, PLAYING, SURVIVED, WON, Records
from preyground.worlds.jit.compiling import either, implements, kernel, rule
from preyground.worlds.maze.choices import count_ghosts_choice
from preyground.worlds.maze.graph import FAR
from preyground.worlds.pacman.bearings import bearing
from preyground.worlds.pacman.bots import bot_move
from preyground.worlds.pacman.hunters import choose_hunters_moves, track_player, watch_player
from preyground.worlds.pacman.opponents import choose_moves, obey_commands
from preyground.worlds.pacman.player_model import models_move
from preyground.worlds.pacman.state import (
    ATE_PELLET,
    GHOST_MOVE,
    REMEMBERED_MOVES,
    Board,
    PacManState,
    are_ghosts_due,
)

PELLET_POINTS: Final = 10
_APPROACH: Final = np.array([-1.0, 1.0])  # a move widens the Manhattan distance, or shrinks it


@kernel
def advance(
    board: Board, state: PacManState, team: Team, player: Player, rounds: Records, steps: int, ticks: int
) -> tuple[int, int, int]:
    return loop.advance(board, state, team, player, rounds, steps, ticks)


@implements(loop.begin_round, Board)
def _begin_round(board: Board, state: PacManState, new_game: bool) -> None:
    prey = state.prey[0]
    prey.cell, prey.pellets_left, prey.heading = board.player_start, board.pellet_count, STAY
    for cell in range(len(board.no_pellet)):
        state.no_pellet[cell], state.pellet_gaps[0, cell] = board.no_pellet[cell], 0
    for ghost in range(len(state.ghosts)):
        state.ghosts[ghost], state.headings[ghost] = board.ghost_starts[ghost], STAY
    for row in range(REMEMBERED_MOVES):
        for ghost in range(len(state.ghosts)):
            state.past[row, ghost] = state.ghosts[ghost]
        state.past[row, len(state.ghosts)] = prey.cell
    state.clock[0].open_cells = len(board.no_pellet)


@implements(loop.tick, Board)
def _tick(board: Board, state: PacManState, team: Team, player: Player, command: int) -> None:
    clock = state.clock[0]
    if not clock.awaits_commands:
        _move_player(board, state, _players_move(player, board, state, command))
        _track_player(team, board, state)
    if clock.outcome == PLAYING and are_ghosts_due(clock):
        if loop.pause_for_commands(state, team, True):
            return
        _move_ghosts(board, state, team)
    clock.stride += clock.speed
    if team.brain == HUNTERS:
        watch_player(board, state)
    if clock.outcome == PLAYING and clock.step + 1 >= board.step_limit:
        clock.outcome = SURVIVED
    clock.game_over = clock.outcome != PLAYING


def _bot_move(player: Player, board: Board, state: PacManState) -> int:
    return bot_move(board, state, player.bot)


_bots_move = either(CommandedPlayer, loop.no_bots_move, _bot_move)


def _own_move(player: Player, board: Board, state: PacManState, command: int) -> int:
    return command if player.bot == COMMANDED else _bots_move(player, board, state)


_players_move = either(ModelledPlayer, models_move, _own_move)
_choose_ghosts_moves = either(HunterTeam, choose_hunters_moves, choose_moves)
_track_player = either(HunterTeam, track_player, loop.track_nobody)


@rule
def _move_player(board: Board, state: PacManState, move: int) -> None:
    clock, prey = state.clock[0], state.prey[0]
    if not board.maze.exits[prey.cell] >> move & 1:
        clock.move = STAY
        return
    cell = np.uint32(board.maze.neighbours[prey.cell, np.uint8(move)])
    clock.move, prey.heading, prey.cell = move, move, cell
    for ghost in range(len(state.ghosts)):
        if state.ghosts[ghost] == cell:
            clock.outcome = CAUGHT
            return
    eaten = state.no_pellet[cell] == 0
    state.no_pellet[cell] = FAR
    prey.pellets_left -= eaten
    clock.score += PELLET_POINTS * eaten
    clock.events |= ATE_PELLET * eaten
    if prey.pellets_left == 0:
        clock.outcome = WON


@rule
def _move_ghosts(board: Board, state: PacManState, team: Team) -> None:
    # All choose before any moves, so that a ghost's place in the team gives it no extra knowledge.
    _choose_ghosts_moves(team, board, state)
    obey_commands(team, board, state)
    prey, row = state.prey[0].cell, (state.clock[0].stride // GHOST_MOVE + 1) % REMEMBERED_MOVES
    for ghost in range(len(state.ghosts)):
        move, cell = state.choices[ghost], state.ghosts[ghost]
        if move != STAY:  # only a ghost walled in on all sides stays
            closes = board.bearings.closing[bearing(board.bearings, cell, prey)] >> move & 1
            state.approach[ghost] += _APPROACH[closes]
            count_ghosts_choice(board.maze, state, cell, state.headings[ghost], move, prey)
            cell = np.uint32(board.maze.neighbours[cell, move])
            loop.count_visit(state, cell, move == BEHIND[state.headings[ghost]])
            state.ghosts[ghost], state.headings[ghost] = cell, move
        state.past[row, ghost] = cell
        if cell == prey:
            state.clock[0].outcome = CAUGHT
    state.past[row, len(state.ghosts)] = prey
