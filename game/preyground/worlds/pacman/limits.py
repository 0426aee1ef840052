"""A stage's t_max and t_min: the paper's for the shipped stages, and found by play for any other."""

from typing import Final

import numpy as np

from preyground.worlds.engine.seats import FOLLOWERS, Player, scripted_team
from preyground.worlds.engine.state import CAUGHT, UNLIMITED, WON, Records, new_rounds
from preyground.worlds.maze.layout import Layout
from preyground.worlds.maze.text import parse_layout
from preyground.worlds.pacman import GAME
from preyground.worlds.pacman.bots import ADV, CB, RB
from preyground.worlds.pacman.paper import LIMITS
from preyground.worlds.pacman.rules import advance
from preyground.worlds.pacman.state import Board, blank_state, build_board

TRIAL_GAMES: Final = 200
TRIAL_STEPS: Final = 300_000  # on a large stage, fewer games are played
LEAST_T_MAX: Final = 10  # a stage cleared in a step or two still needs time for ghosts to move
CLEARING_STEPS_A_CELL: Final = 20  # far more than RB needs


def stage_limits(layout: Layout) -> tuple[int, int]:
    for name, limits in LIMITS.items():
        if parse_layout(*GAME.load_stage(name).parts[0]).fingerprint() == layout.fingerprint():
            return limits
    return limits_by_play(build_board(layout, step_limit=0))


def limits_by_play(board: Board) -> tuple[int, int]:
    """RB's quickest clearance with no ghosts about, and the Followers' earliest catch of a paper's bot."""
    patience = CLEARING_STEPS_A_CELL * len(board.no_pellet)
    alone = _trial(board._replace(ghost_starts=board.ghost_starts[:0], step_limit=patience), RB)
    t_max = max(int(alone["lifetime"][alone["outcome"] == WON].min(initial=patience)), LEAST_T_MAX)
    hunted = np.concatenate([_trial(board._replace(step_limit=t_max), bot) for bot in (CB, RB, ADV)])
    catches = hunted["lifetime"][hunted["outcome"] == CAUGHT]
    return t_max, min(int(catches.min()), t_max - 1) if len(catches) else 0


def _trial(board: Board, bot: int) -> Records:
    state = blank_state(board)
    state.clock["game_over"] = 1
    followers = scripted_team(FOLLOWERS, len(board.ghost_starts))
    rounds = new_rounds(TRIAL_GAMES)
    _, _, finished = advance(board, state, followers, Player(bot), rounds, TRIAL_STEPS, UNLIMITED)
    return rounds[:finished]
