"""Dead End's rules. All decide, all move, then the Cat is tested against the Exit and the Dogs.

A step is cut into `board.sub_steps` ticks, and 1 is the paper's game. Dogs and bots decide as a step opens,
and visits are counted as it closes. A commanded Cat may turn or stop at any tick, and contact is tested at
every tick. The score is ours, and changes nothing else.
"""

from typing import Final

from preyground.worlds.deadend.arena import CAT_RADIUS, DOG_HALF_SIDE
from preyground.worlds.deadend.bots import bot_move
from preyground.worlds.deadend.choices import tally_dogs_choice
from preyground.worlds.deadend.geometry import MARGIN, cell_at, move_along, moved, squared_gap, touches_exit
from preyground.worlds.deadend.hunters import expect_cat, hunter_move, track_cat, watch_player
from preyground.worlds.deadend.opponents import dog_move, fill_hidden_layers
from preyground.worlds.deadend.paper import CAT_SPEED, DOG_SPEED
from preyground.worlds.deadend.player_model import models_move
from preyground.worlds.deadend.state import (
    BRUSHING,
    CLOSE_SHAVE,
    GRID,
    LEAST_STRIDE,
    TEASED,
    UNTEASED,
    Board,
    DeadEndState,
    remember_dogs,
)
from preyground.worlds.engine import loop
from preyground.worlds.engine.moves import OPPOSITE, STAY
from preyground.worlds.engine.pursuit import count_choices
from preyground.worlds.engine.rng import WORLD_STREAM, uniform
from preyground.worlds.engine.seats import (
    BRAIN,
    COMMANDED,
    HUNTERS,
    RECORDED,
    CommandedPlayer,
    HunterTeam,
    ModelledPlayer,
    Player,
    Team,
)
from preyground.worlds.engine.state import CAUGHT, FULL_SPEED, PLAYING, SURVIVED, WON, Records
from preyground.worlds.jit.compiling import either, implements, kernel, rule

ESCAPE_POINTS: Final = 200
POINTS_A_STEP_LEFT: Final = 5
SURVIVAL_POINTS: Final = 50
SHAVE_POINTS: Final = 20  # for a round's first close shave; the second earns twice this, and so on
SHAVE_GAP: Final = 14.0  # pixels between the Cat and a Dog
CLEAR_GAP: Final = 20.0  # a close shave is paid once the gap has opened to this

_bots_move = either(CommandedPlayer, loop.no_bots_move, bot_move)


def _own_move(player: Player, board: Board, state: DeadEndState) -> int:
    return _bots_move(player, board, state)


_cats_move = either(ModelledPlayer, models_move, _own_move)
_dogs_move = either(HunterTeam, hunter_move, dog_move)
_prepare_dogs = either(HunterTeam, expect_cat, fill_hidden_layers)
_track_cat = either(HunterTeam, track_cat, loop.track_nobody)


@kernel
def advance(
    board: Board, state: DeadEndState, team: Team, player: Player, rounds: Records, steps: int, ticks: int
) -> tuple[int, int, int]:
    return loop.advance(board, state, team, player, rounds, steps, ticks)


@implements(loop.begin_round, Board)
def _begin_round(board: Board, state: DeadEndState, new_game: bool) -> None:
    cat = state.cat[0]
    cat.x = MARGIN + uniform(state.rng, WORLD_STREAM) * (board.width - 2 * MARGIN)
    cat.y, cat.move, cat.shaves = board.height - MARGIN, STAY, 0
    for index in range(len(state.dogs)):
        dog = state.dogs[index]
        dog.x, dog.y = board.dog_starts[index, 0], board.dog_starts[index, 1]
        dog.move, dog.speed, dog.last_move, dog.shave = STAY, 0.0, STAY, UNTEASED
    remember_dogs(state, 0)
    state.clock[0].open_cells = GRID * GRID


@implements(loop.tick, Board)
def _tick(board: Board, state: DeadEndState, team: Team, player: Player, command: int) -> None:
    clock = state.clock[0]
    if not clock.mid_step:
        if loop.pause_for_commands(state, team, True):
            return
        _open_step(board, state, team, player)
    if player.bot == COMMANDED:
        state.cat[0].move = command
    _move_all(board, state)
    clock.mid_step = clock.mid_step + 1 if clock.mid_step + 1 < board.sub_steps else 0
    _judge(board, state)
    clock.game_over = clock.outcome != PLAYING
    if clock.game_over or not clock.mid_step:
        _close_step(board, state)
        _track_cat(team, board, state)
        if team.brain == HUNTERS:
            watch_player(state)


@rule
def _open_step(board: Board, state: DeadEndState, team: Team, player: Player) -> None:
    cat = state.cat[0]
    cat.from_x, cat.from_y = cat.x, cat.y
    _prepare_dogs(team, board, state)
    if player.bot != COMMANDED:
        cat.move = _cats_move(player, board, state)
    for index in range(len(state.dogs)):
        dog = state.dogs[index]
        dog.from_x, dog.from_y = dog.x, dog.y
        controller = loop.controller_of(team, index)
        if controller == BRAIN:
            dog.move, dog.speed = _dogs_move(team, board, state, index)
        else:
            command = team.commands[index]
            dog.move, dog.speed = command.move, command.speed if controller == RECORDED else DOG_SPEED


@rule
def _move_all(board: Board, state: DeadEndState) -> None:
    cat, share = state.cat[0], 1 / board.sub_steps
    x, y = moved(board, cat.x, cat.y, cat.move, CAT_SPEED * share)
    state.clock[0].move = STAY if x == cat.x and y == cat.y else cat.move
    cat.x, cat.y = x, y
    if state.clock[0].speed != FULL_SPEED:
        share *= state.clock[0].speed / FULL_SPEED
    for index in range(len(state.dogs)):
        dog = state.dogs[index]
        dog.x, dog.y = moved(board, dog.x, dog.y, dog.move, dog.speed * share)


@rule
def _judge(board: Board, state: DeadEndState) -> None:
    clock, cat = state.clock[0], state.cat[0]
    is_touched = _meet_dogs(state)
    if touches_exit(board, cat.x, cat.y):
        clock.outcome = WON
        clock.score = (
            2 * clock.score + ESCAPE_POINTS + POINTS_A_STEP_LEFT * (board.step_limit - clock.step - 1)
        )
    elif is_touched:
        clock.outcome = CAUGHT
    elif not clock.mid_step and clock.step + 1 >= board.step_limit:
        clock.outcome = SURVIVED
        clock.score += SURVIVAL_POINTS


@rule
def _meet_dogs(state: DeadEndState) -> bool:
    """Scores close shaves, and tells whether a Dog touches the Cat."""
    clock, cat = state.clock[0], state.cat[0]
    is_touched = False
    for index in range(len(state.dogs)):
        dog = state.dogs[index]
        gap = squared_gap(dog.x - cat.x, dog.y - cat.y, DOG_HALF_SIDE, DOG_HALF_SIDE)
        is_touched |= gap <= CAT_RADIUS**2
        if dog.shave == UNTEASED and gap <= (CAT_RADIUS + SHAVE_GAP) ** 2:
            dog.shave = BRUSHING
        elif dog.shave == BRUSHING and gap >= (CAT_RADIUS + CLEAR_GAP) ** 2:
            dog.shave = TEASED
            cat.shaves += 1
            clock.score += SHAVE_POINTS * cat.shaves
            clock.events |= CLOSE_SHAVE
    return is_touched


@rule
def _close_step(board: Board, state: DeadEndState) -> None:
    clock, cat = state.clock[0], state.cat[0]
    dx, dy = cat.x - cat.from_x, cat.y - cat.from_y
    reach = CAT_SPEED * (clock.mid_step or board.sub_steps) / board.sub_steps
    clock.move = move_along(dx, dy) if abs(dx) + abs(dy) >= LEAST_STRIDE * reach else STAY
    tally = 0
    for index in range(len(state.dogs)):
        dog = state.dogs[index]
        before = abs(dog.from_x - cat.from_x) + abs(dog.from_y - cat.from_y)
        state.approach[index] += before - (abs(dog.x - cat.from_x) + abs(dog.y - cat.from_y))
        move = STAY if dog.x == dog.from_x and dog.y == dog.from_y else dog.move
        tally += tally_dogs_choice(
            board, (dog.from_x, dog.from_y), dog.last_move, move, (cat.from_x, cat.from_y)
        )
        cell = cell_at(board, dog.x, dog.y)
        loop.count_visit(state, cell, move != STAY and move == OPPOSITE[dog.last_move])
        state.period_visits[cell] += 1
        dog.last_move = move
    count_choices(state, tally)
    remember_dogs(state, clock.step + 1)
