"""What passes between the player and an opponent: a tactic's effect on each trait, and a meeting."""

from typing import Any, Final

from preyground.worlds.contract.events import EventKind
from preyground.worlds.engine.state import CAUGHT, FULL_SPEED, PLAYING
from preyground.worlds.jit.compiling import rule
from preyground.worlds.outwit.rules import field
from preyground.worlds.outwit.rules.scoring import pay_for_opponent, pay_for_weakness
from preyground.worlds.outwit.rules.state import OutwitState, is_dangerous, is_edible, report
from preyground.worlds.outwit.tables.phases import (
    AWAY,
    CHARGING,
    CROUCHING,
    FRIGHTENED,
    FROZEN,
    HUNTING,
    NOBODY,
    STUNNED,
)
from preyground.worlds.outwit.tables.settings import CATCH_SECONDS, ticks_in
from preyground.worlds.outwit.tables.tactics import (
    DASH,
    DECOY,
    FAKE_OUT,
    FIRST_TOOL,
    FREEZE,
    NO_TACTIC,
    POWER_PILL,
    ROAR,
    TURN_BACK,
)
from preyground.worlds.outwit.tables.traits import ANY_TOOL

TICKS_A_CELL: Final = 8  # at the player's usual speed
# In cells.
NEAR_GAP: Final = 12  # a tactic is used against the nearest opponent within this
TURN_BACK_GAP: Final = 6  # further from any opponent, turning back is no tactic
STUN_GAP: Final = 5  # a trait's weakness works within this
TOOL_GAP: Final = 8  # and a freeze or a roar within this

FRIGHTENED_SPEED: Final = 0.55  # as a share of the player's

STUN_TICKS: Final = ticks_in(2.5)
FRIGHT_TICKS: Final = ticks_in(4)
AWAY_TICKS: Final = ticks_in(3)
CATCH_TICKS: Final = ticks_in(CATCH_SECONDS)
HABIT_TICKS: Final = ticks_in(8)  # the same tactic again within this, and no other between, is a repeat
MOST_REPEATS: Final = 3
DITHER_TICKS: Final = ticks_in(1)  # turning back again within this is the same use of the tactic


@rule
def enter_phase(state: OutwitState, seat: int, phase: int, ticks: int) -> None:
    """It ends the opponent's sprint or pounce."""
    opponent = state.opponents[seat]
    opponent.phase, opponent.timer, opponent.phase_ticks = phase, ticks, ticks
    opponent.from_x, opponent.from_y = opponent.x, opponent.y
    opponent.overdue = opponent.sprint = opponent.is_lured = opponent.is_fleeing = 0
    opponent.may_turn_back = True
    if state.run[0].pouncer == seat:
        state.run[0].pouncer = NOBODY


@rule
def speed_of(board: Any, state: OutwitState, seat: int, is_in_shortcut: bool) -> float:
    """An opponent's speed, as a share of the player's."""
    tables, run, opponent = board.tables, state.run[0], state.opponents[seat]
    if opponent.phase == FRIGHTENED:
        return FRIGHTENED_SPEED
    trait, elapsed = tables.traits[opponent.trait], (run.tick + run.lost_ticks) / tables.run_ticks
    usual = tables.first_speed + elapsed * (tables.last_speed - tables.first_speed)
    speed = usual * (trait.shortcut_speed if is_in_shortcut else trait.speed)
    if opponent.sprint:
        speed = max(speed, trait.sprint_speed * min(trait.shortcut_speed if is_in_shortcut else 1.0, 1.0))
    return float(speed * state.clock[0].speed / FULL_SPEED)


@rule
def turn_back(board: Any, state: OutwitState) -> None:
    """Call it whenever the player reverses. It is a tactic if they turn away from a near opponent."""
    is_new = state.run[0].tick >= state.tactics[TURN_BACK].last_used + DITHER_TICKS
    seat = _nearest_danger(board, state, TURN_BACK_GAP)
    if is_new and seat != NOBODY and field.is_behind(board, state, seat):
        note_use(state, TURN_BACK, seat)
        if board.tables.traits[state.opponents[seat].trait].resists == TURN_BACK:
            provoke(board, state, seat)


@rule
def _nearest_danger(board: Any, state: OutwitState, within: float) -> int:
    nearest, least = NOBODY, 1.0 * within
    for seat in range(len(state.opponents)):
        gap = field.gap(board, state, seat)
        if is_dangerous(state.opponents[seat]) and gap <= least:
            nearest, least = seat, gap
    return nearest


@rule
def use_tactic(board: Any, state: OutwitState, tactic: int) -> None:
    """Counts it, and lets each opponent answer as its trait does."""
    note_use(state, tactic, _nearest_danger(board, state, NEAR_GAP))
    if tactic == POWER_PILL:
        state.run[0].chain = 0
    for seat in range(len(state.opponents)):
        trait = board.tables.traits[state.opponents[seat].trait]
        is_weakness = trait.stunned_by == tactic or (trait.stunned_by == ANY_TOOL and tactic >= FIRST_TOOL)
        is_upright = state.opponents[seat].phase <= CROUCHING
        if trait.resists == tactic:
            provoke(board, state, seat)
        elif is_weakness and is_upright and field.gap(board, state, seat) <= STUN_GAP:
            stun(board, state, seat)
            pay_for_weakness(board, state, seat, tactic)
        else:
            _have_usual_effect(board, state, seat, tactic)


@rule
def _have_usual_effect(board: Any, state: OutwitState, seat: int, tactic: int) -> None:
    """A dash and a snare have theirs later, on contact."""
    opponent, is_near = state.opponents[seat], field.gap(board, state, seat) <= TOOL_GAP
    is_steerable = opponent.phase == HUNTING and seat != board.tables.rivals_seat
    if tactic == POWER_PILL and opponent.phase <= FRIGHTENED:
        enter_phase(state, seat, FRIGHTENED, FRIGHT_TICKS)
    elif tactic == FREEZE and opponent.phase <= CROUCHING and is_near:
        enter_phase(state, seat, FROZEN, board.tables.tools[FREEZE].ticks)
    elif is_steerable and (tactic == DECOY or (tactic == ROAR and is_near)):
        enter_phase(state, seat, HUNTING, 0)
        opponent.is_lured, opponent.is_fleeing = tactic == DECOY, tactic == ROAR


@rule
def note_use(state: OutwitState, tactic: int, against: int) -> None:
    run = state.run[0]
    if tactic != FAKE_OUT:  # which the opponents bring about, so it does not break a habit
        is_repeat = tactic == run.last_tactic and run.tick <= state.tactics[tactic].last_used + HABIT_TICKS
        run.last_tactic, run.repeats = tactic, min(run.repeats + 1, MOST_REPEATS) * is_repeat
    state.tactics[tactic].uses += 1
    state.tactics[tactic].last_used = run.tick
    report(state, EventKind.TACTIC_USED, against, tactic, 0)


@rule
def provoke(board: Any, state: OutwitState, seat: int) -> None:
    """The player has used the tactic that this opponent resists."""
    opponent = state.opponents[seat]
    trait = board.tables.traits[opponent.trait]
    if opponent.phase == HUNTING and field.gap(board, state, seat) <= trait.reach:
        opponent.is_lured = opponent.is_fleeing = False
        cells = trait.sprint_cells + trait.cells_a_repeat * state.run[0].repeats
        opponent.sprint = int(cells * TICKS_A_CELL / (trait.sprint_speed - 1))
        report(state, EventKind.OPPONENT_PROVOKED, seat, trait.resists, 0)


@rule
def stun(board: Any, state: OutwitState, seat: int) -> None:
    factor = board.tables.traits[state.opponents[seat].trait].stun_factor
    enter_phase(state, seat, STUNNED, int(STUN_TICKS * factor))


@rule
def meet(board: Any, state: OutwitState, seat: int) -> None:
    """Call it when the player and an opponent touch."""
    run, opponent = state.run[0], state.opponents[seat]
    if state.clock[0].outcome != PLAYING:
        return
    resists, is_dashing = board.tables.traits[opponent.trait].resists, state.tactics[DASH].ticks_left > 0
    if is_edible(opponent):
        is_chained = opponent.phase == FRIGHTENED
        pay_for_opponent(board, state, seat, run.chain * is_chained)
        run.chain += is_chained
        enter_phase(state, seat, AWAY, AWAY_TICKS)
    elif is_dangerous(opponent) and (resists == DASH or not is_dashing):
        is_countered = is_dashing or opponent.sprint > 0
        kind = (
            EventKind.CAUGHT_BY_POUNCE if opponent.phase == CHARGING and not is_dashing else EventKind.CAUGHT
        )
        report(state, kind, seat, resists if is_countered else NO_TACTIC, 0)
        state.clock[0].outcome, run.meter = CAUGHT, 0
        run.catches += 1
        run.pounce_catches += kind == EventKind.CAUGHT_BY_POUNCE
        run.lost_ticks += CATCH_TICKS
