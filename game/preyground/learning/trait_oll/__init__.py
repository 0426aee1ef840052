"""OLL over traits, which is what `--learner oll` means in Outwit."""

from dataclasses import dataclass
from typing import Final

from preyground.learning.options import LearnerKind, LearnerOptions, option, whole

GENERATION_SECONDS: Final = 25


@dataclass(frozen=True)
class TraitOllOptions(LearnerOptions):
    generation_seconds: int = option(
        GENERATION_SECONDS, whole(5, 3600), "Between births in Outwit. Default: 25.", "N"
    )


LEARNER: Final = LearnerKind(
    name="oll",
    title="Evolution",
    summary="They evolve traits that counter your tactics",
    target="trait_oll.learner:TraitOll",
    options=TraitOllOptions,
    replays_moves=True,
    brains=("pack", "classic", "followers", "hunters", "network", "patrol", "random"),
)
