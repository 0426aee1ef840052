"""The player's frame: moving, cornering and eating."""

from typing import Final

from preyground.worlds.engine.moves import DX, DY, STAY
from preyground.worlds.engine.state import PLAYING, WON
from preyground.worlds.jit.compiling import rule
from preyground.worlds.maze.graph import FAR
from preyground.worlds.mspacman import arcade
from preyground.worlds.mspacman.arcade import HALF_TILE, TILE
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.fruit import serve_fruit
from preyground.worlds.mspacman.ghosts import frighten, meet
from preyground.worlds.mspacman.state import ATE_PILL, ATE_POWER_PILL, MsPacManState, award

STANDING_FRAMES: Final = 8  # make a step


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
    elif move != STAY and _glide(state, move, is_open):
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
def _glide(state: MsPacManState, move: int, is_open: int) -> bool:
    """Moves her within the tile, and tells whether she left it. A wall stops her at the centre.

    She may turn anywhere in a tile, and closes on the new corridor's middle at full speed as she goes
    along it. That diagonal is what cuts a corner, by up to half a tile.
    """
    prey, speed = state.prey[0], player_speed(state)
    across, down = DX[move], DY[move]
    along = prey.dx * across + prey.dy * down + speed
    aside = prey.dx * abs(down) + prey.dy * abs(across)
    aside -= max(-speed, min(aside, speed))
    if is_open:
        prey.heading = move
    else:
        along = min(along, 0)
    leaves = bool(along >= HALF_TILE)
    along -= TILE * leaves
    prey.dx, prey.dy = along * across + aside * abs(down), along * down + aside * abs(across)
    return leaves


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
