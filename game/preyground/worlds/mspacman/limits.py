"""A stage's t_max and t_min, found by play on its first level."""

from typing import Final

import numpy as np

from preyground.worlds.engine.seats import FOLLOWERS, Player, scripted_team
from preyground.worlds.engine.state import CAUGHT, UNLIMITED, WON, Records, new_rounds
from preyground.worlds.mspacman.board import Board
from preyground.worlds.mspacman.bots import GRAZER, RANDDIR
from preyground.worlds.mspacman.rules import advance
from preyground.worlds.mspacman.state import blank_state

TRIAL_ROUNDS: Final = 100
TRIAL_STEPS: Final = 100_000  # on a large stage, fewer rounds are played
LEAST_T_MAX: Final = 10  # a stage cleared in a step or two still needs time for ghosts to move
# What `limits_by_play` finds on the shipped stages. Asking it would double the wait for a first game with the
# director, which has no other use for the plain kernel.
SHIPPED_LIMITS: Final = {
    "arcade": (265, 13),
    "rose": (265, 13),
    "lagoon": (321, 15),
    "ember": (313, 14),
    "dusk": (308, 10),
}


def limits_by_play(board: Board) -> tuple[int, int]:
    """The quickest clearance with no ghosts about, and the Followers' earliest catch."""
    board = board._replace(paces=board.paces[:1])
    alone = _trial(board._replace(ghost_starts=board.ghost_starts[:, :0].copy()), GRAZER)
    t_max = max(int(alone["lifetime"][alone["outcome"] == WON].min(initial=TRIAL_STEPS)), LEAST_T_MAX)
    hunted = np.concatenate([_trial(board, bot) for bot in (GRAZER, RANDDIR)])
    catches = hunted["lifetime"][hunted["outcome"] == CAUGHT]
    return t_max, min(int(catches.min()), t_max - 1) if len(catches) else 0


def _trial(board: Board, bot: int) -> Records:
    state = blank_state(board)
    state.clock["game_over"] = 1
    followers = scripted_team(FOLLOWERS, len(state.ghosts))
    rounds = new_rounds(TRIAL_ROUNDS)
    _, _, finished = advance(board, state, followers, Player(bot), rounds, TRIAL_STEPS, UNLIMITED)
    return rounds[:finished]
