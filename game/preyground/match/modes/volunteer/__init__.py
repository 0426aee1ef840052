"""The few short rounds that a volunteer plays in a talk. Only the talk opens them, so --mode lacks them."""

from typing import Final

from preyground.learning.registry import DEFAULT_FOR_PROFILES
from preyground.match.options import parse_setup
from preyground.match.setup import HUMAN, Setup
from preyground.worlds.registry import GAMES

ROUNDS: Final = 5
ROUND_STEPS: Final = 200  # 25 seconds


def volunteer_setup(seed: int) -> Setup:
    """In the first game, whose rules need no explaining."""
    game, learner = next(iter(GAMES)), DEFAULT_FOR_PROFILES.name
    return parse_setup(game, player=HUMAN, learner=learner, round="paper", t_max=ROUND_STEPS, seed=seed)
