"""A pounce: an opponent marks where it expects the player, crouches, leaps there, and sweeps the stretch.

If the player has left, it crashes and lies stunned. That is a fake-out.
"""

from math import inf
from typing import Any, Final

from preyground.worlds.contract.events import EventKind
from preyground.worlds.engine.state import PLAYING
from preyground.worlds.jit.compiling import rule
from preyground.worlds.outwit.rules import field
from preyground.worlds.outwit.rules.encounters import enter_phase, note_use, provoke, stun
from preyground.worlds.outwit.rules.scoring import pay_for_fake_out
from preyground.worlds.outwit.rules.state import OutwitState, report
from preyground.worlds.outwit.tables.phases import CHARGING, CROUCHING, HUNTING, LEAPING, NOBODY
from preyground.worlds.outwit.tables.settings import ticks_in
from preyground.worlds.outwit.tables.tactics import FAKE_OUT

CROUCH_TICKS, LEAP_TICKS, CHARGE_TICKS = ticks_in(0.9), ticks_in(0.3), ticks_in(0.3)
WARNING_TICKS: Final = CROUCH_TICKS + LEAP_TICKS
TICKS_BETWEEN_POUNCES: Final = ticks_in(8)
LEAST_TICKS_INTO_A_ROUND: Final = ticks_in(1.5)
LEAST_GAP, MOST_GAP = 4, 20  # cells, from the pouncer to the player


@rule
def consider_pounce(board: Any, state: OutwitState) -> None:
    """Call it after each step."""
    run = state.run[0]
    if run.pouncer != NOBODY or run.tick < run.next_pounce or state.clock[0].tick < LEAST_TICKS_INTO_A_ROUND:
        return
    seat = _choose_pouncer(board, state)
    if seat != NOBODY and field.mark_stretch(board, state, seat):
        _go_on(state, seat, CROUCHING, CROUCH_TICKS)
        run.last_pouncer, run.next_pounce = seat, run.tick + TICKS_BETWEEN_POUNCES
        report(state, EventKind.POUNCE_MARKED, seat, 0, 0)


@rule
def _choose_pouncer(board: Any, state: OutwitState) -> int:
    """The nearest that is free to, but the last one to pounce only if there is no other."""
    chosen, least = NOBODY, inf
    for seat in range(len(state.opponents)):
        opponent, gap = state.opponents[seat], field.gap(board, state, seat)
        is_free = opponent.phase == HUNTING and not (
            opponent.is_lured or opponent.is_fleeing or opponent.sprint
        )
        rank = gap + MOST_GAP * (seat == state.run[0].last_pouncer)
        if is_free and seat != board.tables.rivals_seat and LEAST_GAP <= gap <= MOST_GAP and rank < least:
            chosen, least = seat, rank
    return chosen


@rule
def carry_on_pounce(board: Any, state: OutwitState, seat: int) -> None:
    """One tick of the pouncer, whose timer has been counted down."""
    opponent = state.opponents[seat]
    if opponent.phase == CROUCHING and not opponent.timer:
        _go_on(state, seat, LEAPING, LEAP_TICKS)
    elif opponent.phase == LEAPING and not opponent.timer:
        _go_on(state, seat, CHARGING, CHARGE_TICKS)
    if opponent.phase == CHARGING:
        field.sweep(board, state, seat, 1 - opponent.timer / CHARGE_TICKS)
        if not opponent.timer and state.clock[0].outcome == PLAYING:
            _miss(board, state, seat)


@rule
def _go_on(state: OutwitState, seat: int, phase: int, ticks: int) -> None:
    enter_phase(state, seat, phase, ticks)
    state.run[0].pouncer = seat


@rule
def _miss(board: Any, state: OutwitState, seat: int) -> None:
    note_use(state, FAKE_OUT, seat)
    if board.tables.traits[state.opponents[seat].trait].resists == FAKE_OUT:
        enter_phase(state, seat, HUNTING, 0)
        provoke(board, state, seat)
    else:
        stun(board, state, seat)
        pay_for_fake_out(board, state, seat)
