"""Turning back in the open is a feint: the Dogs near by are wrong-footed, and skid to a halt."""

from typing import Final

from preyground.worlds.deadend.geometry import moved
from preyground.worlds.deadend.outwit.board import ArenaBoard, cells_between
from preyground.worlds.jit.compiling import rule
from preyground.worlds.outwit.rules.encounters import NEAR_GAP, turn_back
from preyground.worlds.outwit.rules.state import OutwitState
from preyground.worlds.outwit.tables.phases import HUNTING
from preyground.worlds.outwit.tables.tactics import TURN_BACK

SKID_TICKS: Final = 110
WARY_TICKS: Final = 160  # from one skid's start to the next, so that dithering cannot hold a Dog for good


@rule
def feint(board: ArenaBoard, state: OutwitState) -> None:
    """Call it whenever the Cat reverses, before its heading changes."""
    cat, uses = state.prey[0], state.tactics[TURN_BACK].uses
    turn_back(board, state)
    if state.tactics[TURN_BACK].uses == uses:
        return
    for seat in range(len(state.opponents)):
        dog, its_skid = state.opponents[seat], state.field.skids[seat]
        is_immune = board.tables.traits[dog.trait].resists == TURN_BACK or seat == board.tables.rivals_seat
        is_near = cells_between(dog, cat.x, cat.y) <= NEAR_GAP
        if dog.phase == HUNTING and is_near and not is_immune and not its_skid.ticks:
            its_skid.ticks, its_skid.move = WARY_TICKS, cat.heading


@rule
def is_skidding(state: OutwitState, seat: int) -> bool:
    return bool(WARY_TICKS - state.field.skids[seat].ticks < SKID_TICKS)


@rule
def skid(board: ArenaBoard, state: OutwitState, seat: int, stride: float) -> None:
    """One tick of sliding the way that the Cat was going. It never slides towards the Cat."""
    dog, cat, its_skid = state.opponents[seat], state.prey[0], state.field.skids[seat]
    share_left = 1 - (WARY_TICKS - its_skid.ticks) / SKID_TICKS
    x, y = moved(board.game, dog.x, dog.y, its_skid.move, stride * share_left)
    if cells_between(cat, x, y) > cells_between(cat, dog.x, dog.y):
        dog.x, dog.y = x, y
    dog.heading = its_skid.move
