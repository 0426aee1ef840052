"""Ms. Pac-Man's rules. A tick is a frame: timers run, then the player, the ghosts and the fruit move.

Everyone is on one tile, at an offset from its centre, and only tiles decide who meets whom. A round is a
life or a level. The arcade's pauses (before a round, at a death, on eating a ghost) stop everything alike,
so they are left to the window.

It departs from the arcade in three ways: nobody passes through a ghost, the player can stand still in a
corridor, and a game ends after the last level or too long without a pill.
"""

from preyground.worlds.engine import loop
from preyground.worlds.engine.moves import LEFT, STAY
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
from preyground.worlds.jit.compiling import either, implements, kernel, long_loop_rule, rule
from preyground.worlds.maze.graph import WALL
from preyground.worlds.mspacman.arcade import LIVES
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.bots import bot_move
from preyground.worlds.mspacman.fruit import move_fruit
from preyground.worlds.mspacman.ghosts import is_any_choosing, move_ghosts, place_ghosts, run_timers
from preyground.worlds.mspacman.hunters import track_player, watch_player
from preyground.worlds.mspacman.player import move_player
from preyground.worlds.mspacman.player_memory import remember
from preyground.worlds.mspacman.player_model import models_move
from preyground.worlds.mspacman.state import MsPacManState


@kernel
def advance(
    board: Board, state: MsPacManState, team: Team, player: Player, rounds: Records, steps: int, ticks: int
) -> tuple[int, int, int]:
    return loop.advance(board, state, team, player, rounds, steps, ticks)


@implements(loop.begin_round, Board)
def _begin_round(board: Board, state: MsPacManState, new_game: bool) -> None:
    play, prey = state.play[0], state.prey[0]
    if new_game:
        play.lives = LIVES
        play.level = play.score = play.pills_left = play.earlier_steps = 0
    play.after_death = play.pills_left > 0
    if not play.after_death:
        _begin_level(board, state)
    prey.cell, prey.heading, prey.wish = board.plans[play.maze].player_start, LEFT, STAY
    prey.dx = prey.dy = prey.halt = prey.standing = play.hunger = 0
    state.fruit[0].cell = WALL
    place_ghosts(board, state)
    remember(state, 0)
    state.clock[0].open_cells = board.plans[play.maze].open_cells


@long_loop_rule
def _begin_level(board: Board, state: MsPacManState) -> None:
    play = state.play[0]
    state.pace[0] = board.paces[play.level]
    play.level += 1
    play.maze = state.pace[0].maze
    plan = board.plans[play.maze]
    play.pills_left, state.fruit[0].served = plan.pills, 0
    for cell in range(plan.first, plan.end):
        state.no_pill[cell], state.no_power_pill[cell] = board.no_pill[cell], board.no_power_pill[cell]
        state.no_food[cell] = board.no_pill[cell] & board.no_power_pill[cell]


@implements(loop.tick, Board)
def _tick(board: Board, state: MsPacManState, team: Team, player: Player, command: int) -> None:
    clock, play = state.clock[0], state.play[0]
    if not clock.awaits_commands:
        _open_frame(board, state, player, command)
        _track_player(team, board, state)
    if clock.outcome == PLAYING:
        if loop.pause_for_commands(state, team, len(team.commands) > 0 and is_any_choosing(board, state)):
            return
        move_ghosts(board, state, team)
    if clock.outcome == PLAYING and state.fruit[0].cell != WALL:
        move_fruit(board, state)
    if not clock.mid_step:
        remember(state, clock.step + 1)
        if team.brain == HUNTERS:
            watch_player(board, state)
    if clock.outcome == PLAYING and play.hunger >= board.plans[play.maze].hunger_frames:
        clock.outcome = SURVIVED
    if clock.outcome != PLAYING:
        _end_round(board, state)


_bots_move = either(CommandedPlayer, loop.no_bots_move, bot_move)


def _own_move(player: Player, board: Board, state: MsPacManState) -> int:
    return _bots_move(player, board, state)


_players_move = either(ModelledPlayer, models_move, _own_move)
_track_player = either(HunterTeam, track_player, loop.track_nobody)


@rule
def _open_frame(board: Board, state: MsPacManState, player: Player, command: int) -> None:
    """Runs the timers and moves the player."""
    prey = state.prey[0]
    if player.bot == COMMANDED:
        prey.wish = command
    elif not state.clock[0].mid_step:
        prey.wish = _players_move(player, board, state)
    state.play[0].hunger += 1
    run_timers(state)
    move_player(board, state, prey.wish)


@rule
def _end_round(board: Board, state: MsPacManState) -> None:
    clock, play = state.clock[0], state.play[0]
    play.earlier_steps += clock.step + 1
    play.lives -= clock.outcome == CAUGHT
    is_last_level = clock.outcome == WON and play.level == len(board.paces)
    clock.game_over = clock.outcome == SURVIVED or play.lives == 0 or is_last_level
