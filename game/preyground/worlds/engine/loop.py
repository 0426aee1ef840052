"""The compiled loop that all games share. A game supplies `begin_round` and `tick`, and counts visits."""

from math import log
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.engine.move_tables import MOVE_LANES
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.rng import STREAMS, seed_streams
from preyground.worlds.engine.seats import ASKED, BRAIN, MAX_SPEED, MIN_SPEED, Player, Team
from preyground.worlds.engine.state import (
    CLOCK,
    FULL_SPEED,
    HISTORY,
    NEW_GAME,
    NEW_ROUND,
    PLAYING,
    Records,
    State,
)
from preyground.worlds.jit.compiling import Index, hook, rule

STILL_STEPS: Final = 8
# A round's entropy needs this for each cell, and logarithms would cost a tenth as much as the round did.
_N_LOG_N: Final = np.array([count * log(count or 1) for count in range(64)])


def common_arrays(cells: int, opponent_count: int) -> dict[str, NDArray[Any]]:
    """The fields that every game's state has."""
    clock = np.zeros(1, CLOCK)
    clock["opponent_speed"], clock["speed"] = 1.0, FULL_SPEED
    return {
        "clock": clock,
        "rng": np.zeros(STREAMS, np.uint64),
        "visits": np.zeros(cells, np.int32),
        "visited": np.zeros(cells + 1, np.uint32),  # a spare, which `count_visit` writes to
        "approach": np.zeros(opponent_count),
        "scores": np.zeros(MOVE_LANES),
        "history": np.zeros(1, HISTORY),
    }


@hook
def begin_round(board: Any, state: Any, new_game: bool) -> None:
    """Hook: puts everyone in place and sets `clock.open_cells`."""
    raise NotImplementedError


@hook
def tick(board: Any, state: Any, team: Team, player: Player, command: int) -> None:
    """Hook: one tick of the rules. `command` counts only if the player is COMMANDED.

    It keeps the clock's `mid_step`, `move`, `score` and `events`, and ends a round by setting `outcome`
    and, if no round follows in this game, `game_over`. The loop counts the tick and the step afterwards.
    If `pause_for_commands` says so it returns early, and its next call takes up the tick from there.
    """
    raise NotImplementedError


@rule
def controller_of(team: Team, member: int) -> int:
    return int(team.commands[member].controller) if len(team.commands) else BRAIN


@rule
def pause_for_commands(state: State, team: Team, is_choice_due: bool) -> bool:
    """Whether the tick must stop here, for a plug-in to be asked the opponents' moves."""
    clock, is_asked = state.clock[0], False
    for member in range(len(team.commands)):
        is_asked |= team.commands[member].controller == ASKED
    clock.awaits_commands = is_asked and is_choice_due and not clock.awaits_commands
    return bool(clock.awaits_commands)


@rule
def count_visit(state: State, cell: Index, reverses: bool) -> None:
    """Counts one move of an opponent."""
    clock = state.clock[0]
    state.visited[np.uint32(clock.cells)] = cell
    clock.cells += state.visits[cell] == 0
    state.visits[cell] += 1
    clock.visits += 1
    clock.reversals += reverses


@rule
def watch_player(state: State, gap: float) -> None:
    """Call it once a step for HUNTERS. `gap` is the nearest one's distance, where 1 is a close call."""
    clock = state.clock[0]
    clock.still_steps = (clock.still_steps + 1) * (clock.move == STAY)
    clock.in_danger = gap <= 2
    clock.near_steps += gap <= 3
    if gap <= 1:
        clock.last_close_call = clock.step + 1
        clock.first_close_call = clock.first_close_call or clock.last_close_call


def no_bots_move(player: Player, board: Any, state: Any) -> int:
    """Replaces the built-in bots in a COMMANDED player's kernel, so that they are not compiled."""
    return STAY


def track_nobody(team: Team, board: Any, state: Any) -> None:
    """Replaces the hunters' prediction in any other team's kernel, so that it is not compiled."""


@rule
def is_player_still(state: State) -> bool:
    """Whether the player has stood so long that every hunter comes straight for it."""
    return bool(state.clock[0]["still_steps"] >= STILL_STEPS)


@rule
def advance(
    board: Any, state: State, team: Team, player: Player, rounds: Records, max_steps: int, max_ticks: int
) -> tuple[int, int, int]:
    """See `World.advance`."""
    clock = state.clock[0]
    prepare(state, team)
    steps = ticks = finished = 0
    while True:
        if clock.outcome != PLAYING:
            begin_next_round(board, state)
        if steps >= max_steps or ticks >= max_ticks:
            break
        tick(board, state, team, player, int(player.commands[min(ticks, len(player.commands) - 1)]))
        if clock.awaits_commands:
            break
        ticks += 1
        steps += count_tick(state)
        if clock.outcome != PLAYING:
            record_round(state, rounds[finished])
            finished += 1
            if finished == len(rounds) or steps >= max_steps or ticks >= max_ticks:
                break
    return steps, ticks, finished


@rule
def prepare(state: State, team: Team) -> None:
    """Before a call's first tick: forgets the last call's events, and sets the opponents' speed."""
    clock = state.clock[0]
    if not clock.awaits_commands:
        clock.events = 0
    speed = min(max(clock.opponent_speed * team.speed, MIN_SPEED), MAX_SPEED)
    clock.speed = int(speed * FULL_SPEED + 0.5)


@rule
def count_tick(state: State) -> bool:
    """Counts the tick just played, and returns whether it ended a step."""
    clock = state.clock[0]
    ends_step = bool(clock.outcome != PLAYING or not clock.mid_step)
    clock.tick += 1
    clock.step += ends_step
    return ends_step


@rule
def begin_next_round(board: Any, state: State) -> None:
    begin_round(board, state, _reset_clock(state))


@rule
def _reset_clock(state: State) -> bool:
    """Clears the last round's counts, and tells whether a new game begins."""
    clock = state.clock[0]
    new_game = bool(clock.game_over)
    if new_game:
        clock.game += 1
        seed_streams(state.rng, clock.seed, clock.game)
    for index in range(clock.cells):
        state.visits[state.visited[index]] = 0
    clock.step = clock.tick = clock.mid_step = clock.in_lapse = clock.score = clock.game_over = 0
    clock.visits = clock.cells = clock.reversals = clock.first_close_call = clock.last_close_call = 0
    clock.still_steps = clock.in_danger = clock.awaits_commands = clock.passed_up = (
        clock.passed_up_by_chance
    ) = 0
    clock.near_steps = clock.cut_offs = clock.fakeouts = clock.stride = 0
    clock.tracking = NEW_GAME if new_game else min(clock.tracking, NEW_ROUND)
    clock.outcome, clock.move = PLAYING, STAY
    return new_game


@rule
def record_round(state: State, record: Any) -> None:
    clock = state.clock[0]
    record.game, record.game_over, record.outcome = clock.game, clock.game_over != 0, clock.outcome
    record.lifetime, record.ticks, record.score = clock.step, clock.tick, clock.score
    record.visits, record.cells, record.open_cells = clock.visits, clock.cells, clock.open_cells
    record.reversals, record.near_steps = clock.reversals, clock.near_steps
    record.passed_up, record.passed_up_by_chance = clock.passed_up, clock.passed_up_by_chance
    record.cut_offs, record.fakeouts = clock.cut_offs, clock.fakeouts
    record.hunted = 0 < 2 * clock.first_close_call <= clock.step < 2 * clock.last_close_call
    total = 0.0
    for index in range(clock.cells):
        total += _n_log_n(state.visits[state.visited[index]])
    record.entropy = (_n_log_n(clock.visits) - total) / max(clock.visits, 1)


@rule
def _n_log_n(count: int) -> float:
    return float(_N_LOG_N[np.uint32(count)]) if count < len(_N_LOG_N) else count * log(count)
