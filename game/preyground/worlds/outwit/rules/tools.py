"""The player's tools: using one, its effect running out, and its recharge."""

from math import hypot
from typing import Any, Final

from preyground.worlds.contract.events import EventKind
from preyground.worlds.jit.compiling import rule
from preyground.worlds.outwit.rules.encounters import stun, use_tactic
from preyground.worlds.outwit.rules.state import OutwitState, report
from preyground.worlds.outwit.tables.phases import HUNTING, NOBODY
from preyground.worlds.outwit.tables.tactics import DASH, DECOY, FIRST_TOOL, ROAR, SNARE

DASH_SPEED: Final = 2.0  # as a multiple of the player's usual


@rule
def is_ready(board: Any, state: OutwitState, tool: int) -> bool:
    return bool(
        tool < len(state.tactics) and board.tables.tools[tool].ticks and not state.tactics[tool].recharge
    )


@rule
def use_tool(board: Any, state: OutwitState, tool: int) -> None:
    """A tool that is not carried, or not ready, does nothing."""
    if is_ready(board, state, tool):
        row, prey, spot = board.tables.tools[tool], state.prey[0], state.spots[tool]
        state.tactics[tool].ticks_left, state.tactics[tool].recharge = row.ticks, row.recharge
        spot.cell, spot.x, spot.y = prey.cell, prey.x, prey.y
        use_tactic(board, state, tool)


@rule
def run_tool_timers(state: OutwitState) -> None:
    for tool in range(FIRST_TOOL, len(state.tactics)):
        timers = state.tactics[tool]
        if timers.recharge:
            timers.recharge -= 1
            timers.ticks_left = max(timers.ticks_left - 1, 0)
            if not timers.recharge:
                report(state, EventKind.TOOL_READY, NOBODY, tool, 0)
    for seat in range(len(state.opponents)):
        state.opponents[seat].is_lured &= state.tactics[DECOY].ticks_left > 0
        state.opponents[seat].is_fleeing &= state.tactics[ROAR].ticks_left > 0


@rule
def spring_snare(board: Any, state: OutwitState, seat: int) -> None:
    """Call it after an opponent has moved."""
    opponent, snare = state.opponents[seat], state.spots[SNARE]
    if not state.tactics[SNARE].ticks_left or opponent.phase != HUNTING:
        return
    is_on_it = hypot(opponent.x - snare.x, opponent.y - snare.y) <= board.tables.touching
    if is_on_it and board.tables.traits[opponent.trait].resists != SNARE:
        state.tactics[SNARE].ticks_left = 0
        stun(board, state, seat)
        report(state, EventKind.OPPONENT_STUNNED, seat, SNARE, 0)


@rule
def players_speed(state: OutwitState) -> float:
    return DASH_SPEED if state.tactics[DASH].ticks_left else 1.0
