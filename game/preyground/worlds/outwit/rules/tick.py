"""A tick of Outwit: timers run, the player uses a tool and moves, the opponents move, and the clock is read.

A field's module hands `begin_round` and `tick` to the shared loop.
"""

from typing import Any, Final

from preyground.worlds.contract.events import EventKind
from preyground.worlds.engine import loop
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.seats import HunterTeam, Player, Team
from preyground.worlds.engine.state import PLAYING, SURVIVED, Records
from preyground.worlds.jit.compiling import either, rule
from preyground.worlds.outwit.rules import field
from preyground.worlds.outwit.rules.encounters import DITHER_TICKS, enter_phase
from preyground.worlds.outwit.rules.players import players_command, show_game, take_back_chance
from preyground.worlds.outwit.rules.pounces import carry_on_pounce, consider_pounce
from preyground.worlds.outwit.rules.scoring import FED_TICKS
from preyground.worlds.outwit.rules.state import TAPE_TICKS, OutwitState, report
from preyground.worlds.outwit.rules.tools import players_speed, run_tool_timers, spring_snare, use_tool
from preyground.worlds.outwit.tables.phases import AWAY, FRIGHTENED, FROZEN, HATCHING, HUNTING, NOBODY
from preyground.worlds.outwit.tables.settings import ticks_in
from preyground.worlds.outwit.tables.tactics import TOOL_STRIDE
from preyground.worlds.outwit.tables.traits import NO_TRAIT

FIRST_POUNCE_TICKS: Final = ticks_in(5)
HATCHING_TICKS: Final = ticks_in(2)
WAKING_GAP: Final = 3  # cells: nobody thaws, hatches or comes back on top of the player


@rule
def advance(
    board: Any, state: OutwitState, team: Team, player: Player, rounds: Records, steps: int, ticks: int
) -> tuple[int, int, int]:
    if not state.clock[0].awaits_commands:
        state.run[0].earlier_events = state.run[0].events
    return loop.advance(board, state, team, player, rounds, steps, ticks)


def begin_round(board: Any, state: OutwitState, new_game: bool) -> None:
    if new_game:
        _begin_run(state)
    state.prey[0].command, state.prey[0].standing = STAY, 0
    for tactic in range(len(state.tactics)):
        state.tactics[tactic].ticks_left = state.tactics[tactic].recharge = 0
    for seat in range(len(state.opponents)):
        field.put_at_start(board, state, seat)
        enter_phase(state, seat, HUNTING, 0)
    state.game.clock[0].outcome, state.game.clock[0].game_over = SURVIVED, True  # so it begins afresh too
    field.set_up(board, state, new_game)


@rule
def _begin_run(state: OutwitState) -> None:
    run = state.run[0]
    run.tick = run.step = run.lost_ticks = run.score = run.meter = 0
    run.last_tactic = run.repeats = run.catches = run.pounce_catches = run.clears = 0
    run.best_multiplier, run.fed_until, run.next_pounce = 1, FED_TICKS, FIRST_POUNCE_TICKS
    run.pouncer = run.last_pouncer = NOBODY
    for tactic in range(len(state.tactics)):
        state.tactics[tactic].uses, state.tactics[tactic].last_used = 0, -DITHER_TICKS
    for source in range(len(state.sources)):
        state.sources[source].times = state.sources[source].points = 0


def tick(board: Any, state: OutwitState, team: Team, player: Player, command: int) -> None:
    clock, run = state.clock[0], state.run[0]
    if not clock.awaits_commands:
        _take_on_traits(state, team)
        run_tool_timers(state)
        command = players_command(player, board, state, command)
        state.prey[0].command = state.tape[run.tick % TAPE_TICKS] = command
        if command >= TOOL_STRIDE:
            use_tool(board, state, command // TOOL_STRIDE)
        field.move_player(board, state, command % TOOL_STRIDE, players_speed(state))
        _track_player(team, board, state)
    if clock.outcome == PLAYING:
        if loop.pause_for_commands(
            state, team, len(team.commands) > 0 and field.is_any_choosing(board, state)
        ):
            return
        for seat in range(len(state.opponents)):
            _move_opponent(board, state, team, seat)
    run.tick += 1
    if run.tick + run.lost_ticks >= board.tables.run_ticks:
        clock.game_over, clock.outcome = True, SURVIVED if clock.outcome == PLAYING else clock.outcome
        report(state, EventKind.TIME_RAN_OUT, NOBODY, 0, 0)
    if clock.outcome != PLAYING or not clock.mid_step:
        run.step += 1
        field.close_step(board, state)
        if clock.outcome == PLAYING:
            consider_pounce(board, state)


@rule
def _take_on_traits(state: OutwitState, team: Team) -> None:
    """Where the team has changed in mid-run, the newcomer hatches on the spot where the old one stood."""
    for seat in range(len(state.opponents)):
        opponent, trait = state.opponents[seat], team.traits[seat] if len(team.traits) else NO_TRAIT
        if opponent.trait != trait:
            opponent.trait = trait
            if state.run[0].tick:
                enter_phase(state, seat, HATCHING, HATCHING_TICKS)


@rule
def _move_opponent(board: Any, state: OutwitState, team: Team, seat: int) -> None:
    opponent = state.opponents[seat]
    opponent.timer, opponent.sprint = max(opponent.timer - 1, 0), max(opponent.sprint - 1, 0)
    if state.run[0].pouncer == seat:
        carry_on_pounce(board, state, seat)
    elif opponent.phase != HUNTING and not opponent.timer:
        _wake(board, state, seat)
    elif opponent.phase == HUNTING or opponent.phase == FRIGHTENED:
        field.move_opponent(board, state, team, seat)
        spring_snare(board, state, seat)


@rule
def _wake(board: Any, state: OutwitState, seat: int) -> None:
    opponent = state.opponents[seat]
    if opponent.phase == AWAY:
        field.put_at_start(board, state, seat)
    if opponent.phase < FROZEN or field.gap(board, state, seat) >= WAKING_GAP or _has_waited(opponent):
        if opponent.phase == HATCHING:
            report(state, EventKind.HATCHED, seat, opponent.trait, 0)
        enter_phase(state, seat, HUNTING, 0)


@rule
def _has_waited(opponent: Any) -> bool:
    """Counts the wait, so that a player who stands on the spot cannot keep an opponent out for good."""
    opponent.overdue += 1
    return bool(opponent.overdue >= HATCHING_TICKS)


def _show_hunters(team: Team, board: Any, state: OutwitState) -> None:
    if not state.clock[0].mid_step or not state.clock[0].tick:
        show_game(board, state)
        field.track_player(board.game, state, team)
        take_back_chance(state)


_track_player = either(HunterTeam, _show_hunters, loop.track_nobody)
