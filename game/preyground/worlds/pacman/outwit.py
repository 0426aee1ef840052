"""Outwit in Pac-Man's mazes, and how his own bots and the ghosts' own brains are shown its field.

There are no power pills and no house. As in his own game, the ghosts are slower than Ms. Pac-Man's.
"""

from typing import Final, cast

from preyground.worlds.contract.world import World
from preyground.worlds.engine import loop
from preyground.worlds.engine.seats import HunterTeam, Player, Team
from preyground.worlds.engine.state import PLAYING, Records
from preyground.worlds.jit.compiling import either, implements, kernel, signed
from preyground.worlds.outwit.maze.board import MazeBoard
from preyground.worlds.outwit.rules import field, players, tick
from preyground.worlds.outwit.rules.state import OutwitState
from preyground.worlds.outwit.tables.settings import RunSettings
from preyground.worlds.outwit.tables.tactics import FAKE_OUT, TUNNEL, TURN_BACK
from preyground.worlds.outwit.world.maze import MazeWorld
from preyground.worlds.pacman import hunters
from preyground.worlds.pacman.bots import bot_move
from preyground.worlds.pacman.opponents import choose_moves
from preyground.worlds.pacman.state import GHOST_MOVE, Board, row_as_seen
from preyground.worlds.pacman.world import PacManWorld

SPEEDS: Final = (0.55, 0.68)


class PacManOutwit(MazeWorld):
    field_tactics = (TURN_BACK, TUNNEL, FAKE_OUT)

    def __init__(self, classic: World, settings: RunSettings) -> None:
        own = cast(PacManWorld, classic)
        super().__init__(classic, settings, own.layout, own.board.maze.cell_at, SPEEDS)
        self.kernel, self.show_kernel = advance, show


@kernel
def advance(
    board: MazeBoard, state: OutwitState, team: Team, player: Player, rounds: Records, steps: int, ticks: int
) -> tuple[int, int, int]:
    return tick.advance(board, state, team, player, rounds, steps, ticks)


@kernel
def show(board: MazeBoard, state: OutwitState) -> None:
    players.show_game(board, state)
    players.take_back_chance(state)


@implements(field.show_game, Board)
def _show_game(own: Board, board: MazeBoard, state: OutwitState) -> None:
    game, prey, clock = state.game, state.prey[0], state.game.clock[0]
    if clock.outcome != PLAYING:
        loop.begin_next_round(own, game)
    players.show_clock(state)
    clock.stride = clock.step * clock.speed + GHOST_MOVE - 1  # so that the ghosts are always due to move
    him = game.prey[0]
    him.cell, him.heading, him.pellets_left = prey.cell, prey.heading, max(state.field.food_left[0], 1)
    for cell in range(len(game.no_pellet)):
        game.no_pellet[cell], game.pellet_gaps[0, cell] = state.field.no_food[cell], 0
    row = game.past[row_as_seen(game, 0)]
    for seat in range(len(state.opponents)):
        row[seat] = game.ghosts[seat] = state.opponents[seat].cell
        game.headings[seat] = state.opponents[seat].heading
    row[len(state.opponents)] = prey.cell


@implements(field.bots_move, Board)
def _bots_move(own: Board, state: OutwitState, player: Player) -> int:
    return bot_move(own, state.game, player.bot)


@implements(field.track_player, Board)
def _track_player(own: Board, state: OutwitState, team: Team) -> None:
    _own_tracking(team, own, state.game)


@implements(field.brains_move, Board)
def _brains_move(own: Board, state: OutwitState, team: Team, seat: int, moves: int) -> int:
    _choose_own_moves(team, own, state.game)
    return signed(state.game.choices[seat])


_own_tracking = either(HunterTeam, hunters.track_player, loop.track_nobody)
_choose_own_moves = either(HunterTeam, hunters.choose_hunters_moves, choose_moves)
