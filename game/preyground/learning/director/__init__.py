"""The director, which models the player and fits a team of hunters to that model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final

from preyground.errors import UserError, choose
from preyground.learning.options import (
    EVEN_CATCH_RATE,
    NAME,
    LearnerKind,
    Preset,
    RehearsalOptions,
    catch_rate_option,
    option,
)
from preyground.plugins import OBJECTIVE, Plugin

BALANCED, INTEREST = "balanced", "interest"
RANKS: Final = (
    "Unranked",
    "Crumb",
    "Morsel",
    "Scurrier",
    "Dodger",
    "Trickster",
    "Escapist",
    "Phantom",
    "Legend",
)
CATCH_RATES: Final = {"relaxed": 0.3, "even": EVEN_CATCH_RATE, "fierce": 0.7}


@dataclass(frozen=True)
class DirectorOptions(RehearsalOptions):
    objective: str | Plugin = option(
        BALANCED,
        NAME,
        "What the director maximises. `interest` drops fairness and the catch rate.",
        "balanced|interest|FILE.py:function",
        OBJECTIVE,
    )
    catch_rate: float | None = catch_rate_option()

    def __post_init__(self) -> None:
        if isinstance(self.objective, str):
            name = choose("objective", self.objective, (BALANCED, INTEREST), otherwise="FILE.py:function")
            object.__setattr__(self, "objective", name)
        if self.objective != BALANCED and self.catch_rate is not None:
            raise UserError(f"--objective {self.objective} has no target. Leave out it or --catch-rate.")

    @classmethod
    def without_clashes(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        has_target = str(given.get("objective", BALANCED)).lower() == BALANCED
        return {name: value for name, value in given.items() if has_target or name != "catch_rate"}

    @property
    def target_catch_rate(self) -> float | None:
        if self.objective != BALANCED:
            return None
        return CATCH_RATES["even"] if self.catch_rate is None else self.catch_rate


LEARNER: Final = LearnerKind(
    name="director",
    title="Director",
    summary="Models you, and fits the team to you in a few rounds",
    target="director.director:Director",
    options=DirectorOptions,
    brains=("hunters",),
    first_team="hunters",
    team_title="the director",
    rehearses=True,
    keeps_profile=True,
    presets={
        name: Preset(f"They aim to catch you in {rate:.0%} of rounds", {"catch_rate": rate})
        for name, rate in CATCH_RATES.items()
    },
    default_preset="even",
)
