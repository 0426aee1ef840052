"""The plain baseline for difficulty: a step easier after a catch, and a step harder after an escape."""

from dataclasses import dataclass
from typing import Final

from preyground.learning.options import SHARE, LearnerKind, TargetOptions, option


@dataclass(frozen=True)
class StaircaseOptions(TargetOptions):
    first_step: float | None = option(
        None, SHARE, "The staircase's first step, as a share of its range. Default: as tuned.", "X"
    )


LEARNER: Final = LearnerKind(
    name="staircase",
    title="Staircase",
    summary="A step easier after a catch, and a step harder after an escape",
    target="staircase.learner:Staircase",
    options=StaircaseOptions,
    first_team="hunters",
)
