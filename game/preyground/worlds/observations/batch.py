"""Steps many games in one compiled call, for the vector environments.

Their states are stacked: each array of a State gains a first axis, with a row for each game. Every game
goes through the same parts of `loop` as it would alone.
"""

from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.engine import loop
from preyground.worlds.engine.moves import MOVES
from preyground.worlds.engine.seats import COMMANDED, CommandedPlayer, Team
from preyground.worlds.engine.state import PLAYING, SURVIVED, Records
from preyground.worlds.jit.compiling import row_of, rule, signed, unsigned
from preyground.worlds.observations import writing
from preyground.worlds.observations.formats import Canvas, Encoding

# What a game may be ordered to do, besides a move.
RESET: Final = len(MOVES)  # begin its next game, giving up any that is under way
SKIP: Final = RESET + 1


class Batch(NamedTuple):
    """The inputs and the results of one call. Each array has a row for each game."""

    orders: NDArray[np.int8]  # [game, 1]
    rewards: NDArray[np.float64]
    has_round_ended: NDArray[np.bool_]
    is_terminated: NDArray[np.bool_]
    is_truncated: NDArray[np.bool_]
    open_moves: NDArray[np.uint8]  # a bit for each
    rounds: Records  # [game, 1]: the last ROUND that it finished


@rule
def step_games(
    board: Any, states: Any, team: Team, encoding: Encoding, canvases: Canvas, batch: Batch
) -> None:
    # One flat loop, a tick a pass. LLVM would set an inner loop up afresh for each game, at a tick's cost.
    game, score_before, is_mid_step = 0, 0, False
    while game < len(batch.orders):
        row = unsigned(game)
        order, state = batch.orders[row, 0], row_of(states, row)
        clock = state.clock[0]
        if order == SKIP:
            game += 1
            continue
        if not is_mid_step:
            loop.prepare(state, team)
            score_before = clock.score
        if order == RESET:
            clock.outcome, clock.game_over = SURVIVED, 1
        else:
            player: Any = CommandedPlayer(COMMANDED, state.scores[:0], batch.orders[row])
            loop.tick(board, state, team, player, signed(order))
            is_mid_step = not loop.count_tick(state)
            if is_mid_step:
                continue
        has_ended = order != RESET and clock.outcome != PLAYING
        batch.rewards[row], batch.has_round_ended[row] = clock.score - score_before, has_ended
        if has_ended:
            loop.record_round(state, batch.rounds[row, 0])
        is_afresh = order == RESET or (has_ended and not clock.game_over)
        if is_afresh:
            loop.begin_next_round(board, state)
        is_over, is_out_of_time = clock.game_over != 0, clock.outcome == SURVIVED
        batch.is_terminated[row] = is_over and not is_out_of_time
        batch.is_truncated[row] = is_over and is_out_of_time
        batch.open_moves[row] = writing.open_moves(board, state)
        writing.draw(board, state, encoding, row_of(canvases, row), is_afresh)
        game += 1
