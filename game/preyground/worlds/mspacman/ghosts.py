"""The ghosts' frame: their timers, the house, their speeds, and what happens when one meets the player."""

from typing import Any, Final

from preyground.worlds.engine import loop
from preyground.worlds.engine.move_tables import BEHIND, ONLY_MOVE
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.rng import WORLD_STREAM, pick_move
from preyground.worlds.engine.seats import BRAIN, HUNTERS, RECORDED, HunterTeam, Team
from preyground.worlds.engine.state import CAUGHT, FULL_SPEED, PLAYING
from preyground.worlds.jit.compiling import either, rule
from preyground.worlds.maze.choices import count_ghosts_choice
from preyground.worlds.maze.gliding import HALF_TILE, TILE
from preyground.worlds.maze.graph import WALL
from preyground.worlds.mspacman import arcade
from preyground.worlds.mspacman.arcade import GHOST_POINTS, PERSONALITIES, RED
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.hunters import hunter_move
from preyground.worlds.mspacman.opponents import onward_moves, scripted_move
from preyground.worlds.mspacman.state import (
    ATE_GHOST,
    EYES,
    HOUSED,
    LEAVING,
    RESTING,
    ROAMING,
    MsPacManState,
    award,
)

# With no house to shelter in, eyes wait at their start for this long, and until the player is clear of it.
REST_FRAMES: Final = 2 * arcade.FRAMES_A_SECOND
REST_CLEARANCE_TILES: Final = 3


@rule
def place_ghosts(board: Board, state: MsPacManState) -> None:
    play = state.play[0]
    play.housed = play.house_pills = play.house_idle = play.mode_frames = play.fright = 0
    for index in range(len(state.ghosts)):
        ghost = state.ghosts[index]
        ghost.cell = board.ghost_starts[play.maze, index]
        ghost.heading = ghost.last_move = STAY
        ghost.offset = ghost.frightened = ghost.turn_back = 0
        ghost.phase = HOUSED if board.indoors[ghost.cell] else ROAMING
        play.housed += ghost.phase == HOUSED


@rule
def frighten(state: MsPacManState) -> None:
    play = state.play[0]
    play.fright, play.chain = state.pace[0].fright_frames, 0
    _turn_all_back(state)
    for index in range(len(state.ghosts)):
        ghost = state.ghosts[index]
        ghost.frightened = play.fright > 0 and ghost.phase < EYES


@rule
def run_timers(state: MsPacManState) -> None:
    play = state.play[0]
    if play.fright:
        play.fright -= 1
        if not play.fright:
            for index in range(len(state.ghosts)):
                state.ghosts[index].frightened = False
    else:
        play.mode_frames += 1
        chased = play.mode_frames - state.pace[0].scatter_frames
        if chased == 0 or chased == arcade.SECOND_REVERSAL_FRAMES:
            _turn_all_back(state)
    if play.housed:
        play.house_idle += 1
        _release(state)


@rule
def _turn_all_back(state: MsPacManState) -> None:
    for index in range(len(state.ghosts)):
        state.ghosts[index].turn_back = state.ghosts[index].phase == ROAMING


@rule
def _release(state: MsPacManState) -> None:
    play, index = state.play[0], 0
    while state.ghosts[index].phase != HOUSED:
        index += 1
    wanted = arcade.RELEASE_PILLS[min(play.level, len(arcade.RELEASE_PILLS)) - 1, index % PERSONALITIES]
    if play.after_death:
        wanted = arcade.RELEASE_PILLS_AFTER_DEATH[index % PERSONALITIES]
    if play.house_pills >= wanted or play.house_idle >= arcade.IDLE_RELEASE_FRAMES:
        state.ghosts[index].phase = LEAVING
        play.housed -= 1
        play.house_idle = 0
        if not play.after_death:
            play.house_pills = 0


@rule
def is_any_choosing(board: Board, state: MsPacManState) -> bool:
    """Whether a hunting ghost will pass the centre of a junction in this frame."""
    for index in range(len(state.ghosts)):
        ghost = state.ghosts[index]
        if ghost.phase == ROAMING and not ghost.frightened:
            moves = onward_moves(board, ghost.cell, ghost.heading)
            if moves & moves - 1 and ghost.offset <= 0 < ghost.offset + _speed(board, state, index):
                return True
    return False


@rule
def move_ghosts(board: Board, state: MsPacManState, team: Team) -> None:
    for index in range(len(state.ghosts)):
        ghost = state.ghosts[index]
        before = ghost.offset
        ghost.offset += _speed(board, state, index)
        if before <= 0 < ghost.offset:
            heading, is_hunting = ghost.heading, ghost.phase == ROAMING and not ghost.frightened
            ghost.heading = _turn(board, state, team, index)
            if is_hunting:
                count_ghosts_choice(board.maze, state, ghost.cell, heading, ghost.heading, state.prey[0].cell)
            if ghost.heading == STAY:
                ghost.offset = 0
        elif ghost.offset >= HALF_TILE:
            _enter_tile(board, state, index)


@rule
def _speed(board: Board, state: MsPacManState, index: int) -> int:
    ghost, pace = state.ghosts[index], state.pace[0]
    if ghost.phase != ROAMING:
        return (
            0 if ghost.phase == HOUSED else arcade.EYES_SPEED if ghost.phase == EYES else arcade.HOUSE_SPEED
        )
    if pace.tunnel and board.tunnels[ghost.cell]:
        return int(pace.tunnel) if ghost.frightened else _scaled(state, pace.tunnel)
    return int(pace.frightened) if ghost.frightened else hunting_speed(state, index, state.play[0].pills_left)


@rule
def hunting_speed(state: MsPacManState, index: int, pills_left: int) -> int:
    pace = state.pace[0]
    spurts = (pills_left <= pace.spurt_pills) + (2 * pills_left <= pace.spurt_pills) if index == RED else 0
    return _scaled(state, pace.ghost + arcade.RED_SPURT * spurts)


@rule
def _scaled(state: MsPacManState, speed: int) -> int:
    factor = state.clock[0].speed
    return int(speed if factor == FULL_SPEED else speed * factor // FULL_SPEED)


@rule
def _turn(board: Board, state: MsPacManState, team: Team, index: int) -> int:
    """The way on from a tile's centre."""
    ghost = state.ghosts[index]
    if ghost.phase != ROAMING:
        return _way_home_and_out(board, state, index)
    back, must_turn, ghost.turn_back = BEHIND[ghost.heading], ghost.turn_back, False
    if must_turn and board.maze.exits[ghost.cell] >> back & 1 and not _keeps_on(state, team, index):
        return int(back)
    moves = onward_moves(board, ghost.cell, ghost.heading)
    if not moves & moves - 1:
        return int(ONLY_MOVE[moves])
    controller = loop.controller_of(team, index)
    obeys = controller == RECORDED or (controller != BRAIN and not ghost.frightened)
    if obeys and moves >> team.commands[index].move & 1:
        return int(team.commands[index].move)
    if ghost.frightened:
        return pick_move(state.rng, WORLD_STREAM, moves)
    return _hunting_move(team, board, state, index, moves)


_hunting_move = either(HunterTeam, hunter_move, scripted_move)


@rule
def _keeps_on(state: MsPacManState, team: Team, index: int) -> bool:
    """Whether a ghost ignores the signal to turn back. Hunters never scatter, so only a fright turns them."""
    ghost, controller = state.ghosts[index], loop.controller_of(team, index)
    if controller == RECORDED:
        return bool(team.commands[index].move != BEHIND[ghost.heading])
    return controller == BRAIN and team.brain == HUNTERS and not ghost.frightened


@rule
def _way_home_and_out(board: Board, state: MsPacManState, index: int) -> int:
    ghost = state.ghosts[index]
    if ghost.phase == EYES:
        if board.homeward[index, ghost.cell] != STAY:
            return int(board.homeward[index, ghost.cell])
        ghost.phase, ghost.rest = LEAVING if board.indoors[ghost.cell] else RESTING, REST_FRAMES
    elif ghost.phase == RESTING:
        ghost.rest -= 1
        if ghost.rest <= 0 and board.maze.distances[ghost.cell, state.prey[0].cell] >= REST_CLEARANCE_TILES:
            ghost.phase, ghost.last_move = ROAMING, STAY
    return int(board.outward[ghost.cell])


@rule
def _enter_tile(board: Board, state: MsPacManState, index: int) -> None:
    ghost, player = state.ghosts[index], state.prey[0].cell
    left = ghost.cell
    ghost.offset -= TILE
    ghost.cell = board.passages[left, ghost.heading]
    if ghost.phase == ROAMING:
        distances = board.maze.distances[player]
        state.approach[index] += int(distances[left]) - int(distances[ghost.cell])
        loop.count_visit(state, ghost.cell, ghost.heading == BEHIND[ghost.last_move])
    elif ghost.phase == LEAVING and not board.indoors[ghost.cell]:
        ghost.phase = ROAMING
    ghost.last_move = ghost.heading
    meet(state, ghost)


@rule
def meet(state: MsPacManState, ghost: Any) -> None:
    """Called whenever either side enters a tile, so nobody passes through anybody."""
    clock, play = state.clock[0], state.play[0]
    if ghost.cell != state.prey[0].cell or ghost.phase != ROAMING or clock.outcome != PLAYING:
        return
    if ghost.frightened:
        if not clock.events & ATE_GHOST:
            for seat in range(len(state.ghosts)):
                state.ghosts[seat].eaten_at = WALL
        ghost.eaten_at = ghost.cell
        ghost.phase, ghost.frightened, ghost.turn_back = EYES, False, False
        ghost.points = GHOST_POINTS[min(play.chain, len(GHOST_POINTS) - 1)]
        play.chain += 1
        award(state, ghost.points, ATE_GHOST)
    else:
        clock.outcome = CAUGHT
