"""The one list of learners."""

from typing import Final

from preyground.learning import director, oll, staircase
from preyground.learning.options import LearnerKind, TargetOptions

OFF: Final = LearnerKind("off", "Off", "The team stays as it is", "learner:Learner")
PLUGIN: Final = LearnerKind(
    "plug-in",
    "Plug-in",
    "A learner of your own",
    "plugin:PluginLearner",
    options=TargetOptions,
    brains=("network", "hunters"),
    sets_speed=True,
    rehearses=True,
)

LEARNERS: Final = {
    kind.name: kind for kind in (director.LEARNER, oll.LEARNER, oll.REHEARSED, staircase.LEARNER, OFF)
}

DEFAULT_FOR_BRAIN: Final = {"network": oll.LEARNER}  # for any other, OFF
DEFAULT_FOR_PROFILES: Final = director.LEARNER
