"""The short run of Outwit that a volunteer plays in a talk. Only the talk opens it, so --mode lacks it."""

from typing import Final

from preyground.match.mode_kind import OUTWIT
from preyground.match.modes.outwit import HEADLINE_GAME
from preyground.match.options import parse_setup
from preyground.match.setup import HUMAN, Setup

RUN_SECONDS: Final = 150
GENERATION_SECONDS: Final = 15


def volunteer_setup(seed: int, player: str | type = HUMAN) -> Setup:
    """It is relaxed, since a volunteer has never played and has a room watching."""
    return parse_setup(
        HEADLINE_GAME,
        mode=OUTWIT,
        player=player,
        seed=seed,
        difficulty="relaxed",
        run_seconds=RUN_SECONDS,
        generation_seconds=GENERATION_SECONDS,
    )
