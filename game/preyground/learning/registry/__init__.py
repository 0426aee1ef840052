"""The one list of learners."""

from typing import Final

from preyground.learning import director, oll
from preyground.learning.options import LearnerKind

OFF: Final = LearnerKind("off", "Off", "The team stays as it is", "learner:Learner")
PLUGIN: Final = LearnerKind(
    "plug-in",
    "Plug-in",
    "A learner of your own",
    "plugin:PluginLearner",
    brains=("network", "hunters"),
    rehearses=True,
)

LEARNERS: Final = {kind.name: kind for kind in (director.LEARNER, oll.LEARNER, oll.REHEARSED, OFF)}

DEFAULT_FOR_BRAIN: Final = {"network": oll.LEARNER}  # for any other, OFF
DEFAULT_FOR_PROFILES: Final = director.LEARNER
