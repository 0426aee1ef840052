"""Outwit's defaults for a match. It loads no kernels."""

from typing import Any

from preyground.errors import UserError
from preyground.learning.director import CATCH_RATES, LEARNER
from preyground.learning.registry import OFF
from preyground.match.options import changed, parse_setup
from preyground.match.outwit.stages import generate_stage
from preyground.match.setup import Setup
from preyground.worlds.contract.game import RoundKind


def parse_outwit_setup(game: str, **options: Any) -> Setup:
    """Unless they are given, the director is the opponent and the first stage comes from the seed."""
    given = {name: value for name, value in options.items() if value is not None}
    if (
        "opponents" not in given
        and str(given.setdefault("learner", LEARNER.name)).strip().lower() == OFF.name
    ):
        given["opponents"] = LEARNER.first_team
    setup = parse_setup(game, **({"round": RoundKind.FULL} | given))
    if setup.round_kind is not RoundKind.FULL:
        raise UserError("Outwit has only full rounds. Leave out --round, or use --mode classic.")
    if "stage" in given:
        return setup
    return changed(setup, stage=generate_stage(setup.game, setup.seed, 0))


def difficulty_of(setup: Setup) -> float:
    """From 0 to 1. It is set as the director's catch rate is, so the menus' three levels serve both modes."""
    rate = setup.learner_options.target_catch_rate
    return CATCH_RATES["even"] if rate is None else rate
