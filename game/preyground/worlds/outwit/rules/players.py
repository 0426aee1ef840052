"""Who gives the player's command: a person or a plug-in, a model of a person, or a bot of the game's own.

The traces that the model was fitted to have no tools, so its use of them is our assumption: with danger
close, as it last saw it, it dashes if it is heading into that danger and otherwise uses another tool, and at
each step it thinks of doing so only half the time. In a lapse it uses none. The game's own bots use none.
"""

from typing import Any, Final

from preyground.worlds.engine.rng import PLAYER_STREAM, uniform
from preyground.worlds.engine.seats import CommandedPlayer, ModelledPlayer, Player
from preyground.worlds.jit.compiling import either, rule
from preyground.worlds.outwit.rules import field
from preyground.worlds.outwit.rules.state import OutwitState
from preyground.worlds.outwit.rules.tools import is_ready
from preyground.worlds.outwit.tables.tactics import DASH, NO_TACTIC, TOOL_STRIDE
from preyground.worlds.player_model.definition import DELAY

TOOL_GAP: Final = 4  # cells
TOOL_CHANCE: Final = 0.5  # a step


def _given_command(player: Player, board: Any, state: OutwitState, command: int) -> int:
    return command


def _models_command(player: Player, board: Any, state: OutwitState, command: int) -> int:
    if state.clock[0].mid_step:
        return _same_move(state)
    move = field.models_move(board, state, player)
    gap, is_ahead = field.threat_as_seen(board, state, int(player.weights[DELAY]), move)
    if gap > TOOL_GAP or state.clock[0].in_lapse or uniform(state.rng, PLAYER_STREAM) >= TOOL_CHANCE:
        return move
    return move + TOOL_STRIDE * _tool_for(board, state, is_ahead)


@rule
def _tool_for(board: Any, state: OutwitState, is_ahead: bool) -> int:
    if is_ahead and is_ready(board, state, DASH):
        return DASH
    for tool in range(DASH + 1, len(state.tactics)):
        if is_ready(board, state, tool):
            return tool
    return NO_TACTIC


def _bots_command(player: Player, board: Any, state: OutwitState, command: int) -> int:
    if state.clock[0].mid_step:
        return _same_move(state)
    show_game(board, state)
    move = field.bots_move(board.game, state, player)
    take_back_chance(state)
    return move


@rule
def _same_move(state: OutwitState) -> int:
    return int(state.prey[0].command % TOOL_STRIDE)


@rule
def show_game(board: Any, state: OutwitState) -> None:
    """Brings `state.game` up to date, and lends it the run's chance until `take_back_chance`."""
    field.show_game(board.game, board, state)
    for stream in range(len(state.rng)):
        state.game.rng[stream] = state.rng[stream]


@rule
def show_clock(state: OutwitState) -> None:
    """A game's `show_game` begins with this."""
    clock, shown = state.clock[0], state.game.clock[0]
    shown.step, shown.tick, shown.mid_step, shown.move = clock.step, clock.tick, clock.mid_step, clock.move


@rule
def take_back_chance(state: OutwitState) -> None:
    for stream in range(len(state.rng)):
        state.rng[stream], state.game.rng[stream] = state.game.rng[stream], 0


_built_in_command = either(ModelledPlayer, _models_command, _bots_command)


def _own_command(player: Player, board: Any, state: OutwitState, command: int) -> int:
    return _built_in_command(player, board, state, command)


players_command = either(CommandedPlayer, _given_command, _own_command)
