"""The player's frame: moving, cornering and eating."""

from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.state import PLAYING, WON
from preyground.worlds.jit.compiling import rule
from preyground.worlds.maze.gliding import STANDING_FRAMES, glide
from preyground.worlds.maze.graph import FAR
from preyground.worlds.mspacman import arcade
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.fruit import serve_fruit
from preyground.worlds.mspacman.ghosts import frighten, meet
from preyground.worlds.mspacman.state import ATE_PILL, ATE_POWER_PILL, MsPacManState, award


@rule
def move_player(board: Board, state: MsPacManState, move: int) -> None:
    clock, prey = state.clock[0], state.prey[0]
    is_open = board.maze.exits[prey.cell] >> move & 1
    clock.move, clock.mid_step = move if is_open else STAY, True
    if not is_open:
        prey.standing += 1
        if prey.standing == STANDING_FRAMES:
            prey.standing = clock.mid_step = 0
    if prey.halt:
        prey.halt -= 1
    elif move != STAY and glide(prey, move, is_open, player_speed(state)):
        prey.cell = board.maze.neighbours[prey.cell, move]
        prey.standing = clock.mid_step = 0
        for index in range(len(state.ghosts)):
            meet(state, state.ghosts[index])
        if clock.outcome == PLAYING:
            _eat(board, state)


@rule
def player_speed(state: MsPacManState) -> int:
    return int(state.pace[0].player_in_fright if state.play[0].fright else state.pace[0].player)


@rule
def _eat(board: Board, state: MsPacManState) -> None:
    play, prey = state.play[0], state.prey[0]
    if not state.no_pill[prey.cell]:
        state.no_pill[prey.cell], prey.halt = FAR, arcade.PILL_HALT_FRAMES
        award(state, arcade.PILL_POINTS, ATE_PILL)
    elif not state.no_power_pill[prey.cell]:
        state.no_power_pill[prey.cell], prey.halt = FAR, arcade.POWER_PILL_HALT_FRAMES
        award(state, arcade.POWER_PILL_POINTS, ATE_POWER_PILL)
        frighten(state)
    else:
        return
    state.no_food[prey.cell] = FAR
    play.pills_left -= 1
    play.house_pills += 1
    play.hunger = play.house_idle = 0
    if play.pills_left:
        serve_fruit(board, state)
    else:
        state.clock[0].outcome = WON
