"""Dead End as the player model sees it. No person's play went into it: its prior is an assumption."""

from typing import Any, Final

import numpy as np

from preyground.errors import UserError
from preyground.interest import Floats
from preyground.worlds.deadend.arena import parse_arena
from preyground.worlds.deadend.player_features import FEATURES, describe_field_moves, distance_to_nearest
from preyground.worlds.deadend.state import (
    REMEMBERED_STEPS,
    Board,
    DeadEndState,
    blank_state,
    build_board,
    row_as_seen,
)
from preyground.worlds.engine.seats import Player
from preyground.worlds.engine.stage import Stage
from preyground.worlds.jit.compiling import implements, kernel
from preyground.worlds.player_model import modelled_player
from preyground.worlds.player_model.definition import DELAYS, Modelling, TraceRow, Trait, wide_prior

DANGER: Final = 120.0  # pixels between centres, within which a lapse shows
PLACE_SIDE: Final = 40.0  # pixels; the route table has a row for each such square

# With no people to compare with, these state only what the player does, against the assumed player.
TRAITS: Final = (
    Trait("route", more="You take the same way again and again"),
    Trait("left", "You favour going left", "You favour going right", versus="right"),
    Trait(
        "outwards when low",
        "You go round by the sides",
        "You keep to the middle",
        "sides",
        "outwards when low",
    ),
    Trait("by a wall", more="You hug the walls", topic="sides"),
    Trait("stand", more="You stand and wait for the dogs to come"),
    Trait("back", more="You like to double back"),
)


def models_move(player: Player, board: Board, state: DeadEndState) -> int:
    return modelled_player.modelled_move(player, board, state)


@implements(modelled_player.update_history, Board)
def _update_history(board: Board, state: DeadEndState) -> None:
    history, cat = state.history[0], state.cat[0]
    history.in_danger = distance_to_nearest(state.past[row_as_seen(state, 0)], (cat.x, cat.y)) <= DANGER
    # The arena's width tells stages apart.
    history.place = (int(board.width) << 12 | int(cat.y / PLACE_SIDE)) << 12 | int(cat.x / PLACE_SIDE)


@implements(modelled_player.describe_moves, Board)
def _describe_moves(board: Board, state: DeadEndState, delay: int, sink: Any) -> int:
    # Most features here are measured from the Dogs, so a lapse only makes the Cat as late as it can be.
    return describe_field_moves(board, state, min(delay, DELAYS - 1), sink)


@kernel
def _record_moves(board: Board, state: DeadEndState, routes: Floats, tables: modelled_player.Tables) -> int:
    return modelled_player.record_moves(board, state, routes, tables)


class FieldReenactment:
    """See `definition.Reenactment`."""

    def __init__(self, stage: Stage) -> None:
        self.board = build_board(parse_arena(*stage.parts[0]), dogs=1, sub_steps=1)
        self._state = blank_state(self.board)

    def pose(self, row: TraceRow, begins_level: bool) -> DeadEndState:
        board = self.board
        for x, y in (row.player, *row.hunting):
            if not (0 <= x <= board.width and 0 <= y <= board.height):
                raise UserError(
                    f"Line {row.line} of the trace has the position {x:g}, {y:g}, outside the "
                    f"{board.width:g} x {board.height:g} arena '{row.stage}'. Check the game and the stage."
                )
        if not row.hunting:
            raise UserError(f"Line {row.line} of the trace has no hunting dog. Check the game.")
        if len(row.hunting) != self._state.past.shape[1]:
            self._state = self._state._replace(past=np.array([row.hunting] * REMEMBERED_STEPS, float))
        state = self._state
        state.clock["step"], state.past[row.step % REMEMBERED_STEPS] = row.step, row.hunting
        state.cat["x"], state.cat["y"] = row.player
        return state


# The middle and the ends of the scale of skill. All three are assumed.
_INTENT: Final = {"nearer the exit": 2, "exit when clear": 2, "out": 6}
_WARY: Final = {"dog within 28": -6, "dog within 38": -4, "dog within 48": -3, "dog soon within 28": -3}
BOTS: Final[dict[str, dict[str, Any]]] = {
    "person": {"weights": _INTENT},
    "person-weak": {"delay": 3, "slips": (0.03, 0.06, 0.015), "lapse": 0.02},
    "person-strong": {"delay": 0, "slips": (0, 0, 0), "weights": _INTENT | _WARY},
}

MODELLING: Final = Modelling(
    FEATURES, [wide_prior(FEATURES)], TRAITS, _record_moves, FieldReenactment, bots=BOTS
)
