"""Outwit in Ms. Pac-Man's mazes, and how her own bots and the ghosts' own brains are shown its field."""

from typing import Final, cast

from preyground.worlds.contract.world import World
from preyground.worlds.engine import loop
from preyground.worlds.engine.seats import HunterTeam, Player, Team
from preyground.worlds.engine.state import PLAYING, Records
from preyground.worlds.jit.compiling import either, implements, kernel
from preyground.worlds.maze.graph import FAR
from preyground.worlds.mspacman import hunters
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.bots import bot_move
from preyground.worlds.mspacman.opponents import scripted_move
from preyground.worlds.mspacman.player_memory import remember
from preyground.worlds.mspacman.state import EYES, ROAMING
from preyground.worlds.mspacman.world import MsPacManWorld
from preyground.worlds.outwit.maze.board import MazeBoard
from preyground.worlds.outwit.rules import field, players, tick
from preyground.worlds.outwit.rules.state import OutwitState, is_edible
from preyground.worlds.outwit.tables.phases import FROZEN
from preyground.worlds.outwit.tables.settings import RunSettings
from preyground.worlds.outwit.tables.tactics import FAKE_OUT, POWER_PILL, TUNNEL, TURN_BACK
from preyground.worlds.outwit.world.maze import MazeWorld

SPEEDS: Final = (0.68, 0.8)


class MsPacManOutwit(MazeWorld):
    field_tactics = (TURN_BACK, TUNNEL, POWER_PILL, FAKE_OUT)

    def __init__(self, classic: World, settings: RunSettings) -> None:
        own = cast(MsPacManWorld, classic)
        super().__init__(classic, settings, own.layouts[0], own.board.maze.cell_at[0], SPEEDS)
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
    game, prey = state.game, state.prey[0]
    if game.clock[0].outcome != PLAYING:
        loop.begin_next_round(own, game)
    players.show_clock(state)
    play, her = game.play[0], game.prey[0]
    her.cell, her.dx, her.dy, her.heading = prey.cell, prey.dx, prey.dy, prey.heading
    play.pills_left, play.mode_frames, play.fright = state.field.food_left[0], state.clock[0].tick, 0
    for cell in range(len(state.field.no_food)):
        no_food, no_power_pill = state.field.no_food[cell], state.field.no_power_pill[cell]
        game.no_food[cell], game.no_power_pill[cell] = no_food, no_power_pill
        game.no_pill[cell] = no_food if no_power_pill else FAR
    for seat in range(len(state.opponents)):
        ghost, opponent = game.ghosts[seat], state.opponents[seat]
        ghost.cell, ghost.offset = opponent.cell, opponent.offset
        ghost.heading = ghost.last_move = opponent.heading
        ghost.phase, ghost.frightened = EYES if opponent.phase >= FROZEN else ROAMING, is_edible(opponent)
        play.fright = max(play.fright, opponent.timer * ghost.frightened)
    remember(game, game.clock[0].step)


@implements(field.bots_move, Board)
def _bots_move(own: Board, state: OutwitState, player: Player) -> int:
    state.game.prey[0].wish = move = _own_bots_move(player, own, state.game)
    return move


@implements(field.track_player, Board)
def _track_player(own: Board, state: OutwitState, team: Team) -> None:
    _own_tracking(team, own, state.game)


@implements(field.brains_move, Board)
def _brains_move(own: Board, state: OutwitState, team: Team, seat: int, moves: int) -> int:
    return _own_brains_move(team, own, state.game, seat, moves)


_own_bots_move = either(Player, bot_move, loop.no_bots_move)
_own_tracking = either(HunterTeam, hunters.track_player, loop.track_nobody)
_own_brains_move = either(HunterTeam, hunters.hunter_move, scripted_move)
