"""Pac-Man's rules. A tick is a step: the player moves, and on every second step the ghosts follow.

A catch is tested after each side's move, so nobody passes through anybody. A pellet under a ghost is not
eaten, and the last pellet wins at once.
"""

from typing import Final

from preyground.worlds import loop
from preyground.worlds.compiling import either, implements, kernel, rule
from preyground.worlds.contract import (
    CAUGHT,
    COMMANDED,
    DX,
    DY,
    HUNTERS,
    OPPOSITE,
    PLAYING,
    STAY,
    SURVIVED,
    WON,
    HunterTeam,
    ModelledPlayer,
    Player,
    Records,
    Team,
)
from preyground.worlds.maze.graph import FAR, WALL
from preyground.worlds.pacman.bots import bot_move
from preyground.worlds.pacman.directed import hunter_move, models_move, watch_for_close_calls
from preyground.worlds.pacman.ghosts import ghost_move, offset
from preyground.worlds.pacman.state import (
    ATE_PELLET,
    REMEMBERED_MOVES,
    STEPS_A_GHOST_MOVE,
    Board,
    PacManState,
)

PELLET_POINTS: Final = 10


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
        state.no_pellet[cell] = board.no_pellet[cell]
    for ghost in range(len(state.ghosts)):
        state.ghosts[ghost], state.headings[ghost] = board.ghost_starts[ghost], STAY
    for moves in range(REMEMBERED_MOVES):
        _remember(state, moves)
    state.clock[0].open_cells = len(board.no_pellet)


@implements(loop.tick, Board)
def _tick(board: Board, state: PacManState, team: Team, player: Player, command: int) -> None:
    clock = state.clock[0]
    _move_player(board, state, _players_move(player, board, state, command))
    if clock.outcome == PLAYING and (clock.step + 1) % STEPS_A_GHOST_MOVE == 0:
        _move_ghosts(board, state, team)
    if team.brain == HUNTERS:
        watch_for_close_calls(board, state)
    if clock.outcome == PLAYING and clock.step + 1 >= board.step_limit:
        clock.outcome = SURVIVED
    clock.game_over = clock.outcome != PLAYING


def _own_move(player: Player, board: Board, state: PacManState, command: int) -> int:
    return command if player.bot == COMMANDED else bot_move(board, state, player.bot)


_players_move = either(ModelledPlayer, models_move, _own_move)
_ghosts_move = either(HunterTeam, hunter_move, ghost_move)


@rule
def _move_player(board: Board, state: PacManState, move: int) -> None:
    clock, prey = state.clock[0], state.prey[0]
    if move == STAY or board.maze.neighbours[prey.cell, move] == WALL:
        clock.move = STAY
        return
    clock.move, prey.heading, prey.cell = move, move, board.maze.neighbours[prey.cell, move]
    if _is_caught(state):
        clock.outcome = CAUGHT
    elif not state.no_pellet[prey.cell]:
        state.no_pellet[prey.cell] = FAR
        prey.pellets_left -= 1
        clock.score += PELLET_POINTS
        clock.events |= ATE_PELLET
        if prey.pellets_left == 0:
            clock.outcome = WON


@rule
def _move_ghosts(board: Board, state: PacManState, team: Team) -> None:
    # All choose before any moves, so that a ghost's place in the team gives it no extra knowledge.
    for ghost in range(len(state.ghosts)):
        state.choices[ghost] = _ghosts_move(team, board, state, ghost)
    for ghost in range(len(state.ghosts)):
        move, cell = state.choices[ghost], state.ghosts[ghost]
        if move != STAY:  # only a ghost walled in on all sides stays
            dx, dy = offset(board, cell, state.prey[0].cell)
            state.approach[ghost] += abs(dx) + abs(dy) - abs(dx - DX[move]) - abs(dy - DY[move])
            state.ghosts[ghost] = board.maze.neighbours[cell, move]
            loop.count_visit(state, state.ghosts[ghost], move == OPPOSITE[state.headings[ghost]])
            state.headings[ghost] = move
    _remember(state, (state.clock[0].step + 1) // STEPS_A_GHOST_MOVE)
    if _is_caught(state):
        state.clock[0].outcome = CAUGHT


@rule
def _remember(state: PacManState, ghost_moves: int) -> None:
    row = ghost_moves % REMEMBERED_MOVES
    for ghost in range(len(state.ghosts)):
        state.past[row, ghost] = state.ghosts[ghost]
    state.past[row, len(state.ghosts)] = state.prey[0].cell


@rule
def _is_caught(state: PacManState) -> bool:
    caught = False
    for ghost in range(len(state.ghosts)):
        caught |= state.ghosts[ghost] == state.prey[0].cell
    return caught
