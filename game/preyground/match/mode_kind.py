"""How a mode describes itself to the option parser, the menus and the commands. It loads no kernels.

Each folder of `match/modes` that `MODE_NAMES` lists exports its description as `MODE`.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Final

from preyground.errors import choose
from preyground.learning.options import LearnerKind, LearnerOptions, Option, Preset
from preyground.learning.registry import DEFAULT_FOR_BRAIN, LEARNERS, OFF
from preyground.worlds.registry import GAMES

if TYPE_CHECKING:
    from preyground.match.modes.base import Mode
    from preyground.match.setup import Setup
    from preyground.worlds.contract.world import World

CLASSIC, OUTWIT = MODE_NAMES = "classic", "outwit"
DEFAULT_MODE: Final = CLASSIC

RunFigures = dict[str, Any]  # plain values, so that a worker can send them back


class ModeKind:
    """A subclass gives the first four attributes, and overrides whatever else differs."""

    name: str
    description: str
    rules: tuple[str, ...]  # for the help screen
    target: str  # its Mode class, as module:Class below `preyground.match.modes`
    counts = "run"  # what --games counts
    generates_stages = False  # whether --stage is `generated` by default
    options: type[LearnerOptions] = LearnerOptions  # its own flags, declared as a learner's are
    learners: Mapping[str, LearnerKind] = LEARNERS  # what each name of --learner stands for
    teams: Mapping[str, str] = {}  # that it has besides the game's own, each with a line that describes it
    difficulties: Mapping[str, Preset] = {}  # if it has any, the menus offer these in place of a learner
    default_difficulty = ""
    equipment: tuple[str, ...] = ()  # its options that a player may change and still set a standard score
    keeps_profile = False  # whatever the learner
    two_player_options: Mapping[str, Any] = {}  # defaults of its own, if two people play a match in it
    kernel_parts: tuple[str, ...] = ()  # its usual ones; none if it plays the games' own worlds
    rare_kernel_parts: tuple[str, ...] = ()  # all its others

    def load(self) -> "type[Mode]":
        found: type[Mode] = resolve_name(f"preyground.match.modes.{self.target}")
        return found

    # Setting up.

    def with_defaults(self, game: str, given: dict[str, Any]) -> dict[str, Any]:
        """The options that a user gave, with this mode's defaults. It refuses those that it cannot play."""
        return given

    def default_learner(self, brain: str | None) -> LearnerKind:
        """For a team with this brain. A plug-in's team has None."""
        return DEFAULT_FOR_BRAIN.get(brain or "", OFF)

    def open_world(self, setup: "Setup") -> "World":
        return GAMES[setup.game].open(setup.world_options())

    def parts_needed(self, setup: "Setup") -> Sequence[str]:
        """Its own parts that play cannot begin without."""
        return self.kernel_parts

    def background_parts(self, setup: "Setup") -> Sequence[str]:
        """Those that only a window's work in the background needs."""
        return ()

    def compile_part(self, game: str, part: str) -> None:
        """Runs that part's kernels once. It is called in another process."""
        raise NotImplementedError

    # Reporting headless runs. Each run is what `Mode.run_figures` gave for it.

    def summarise(self, runs: Sequence[RunFigures]) -> dict[str, Any]:
        """The keys of `--json` that it adds, or puts in place of those that the rounds give."""
        scores = [run["score"] for run in runs]
        return {"games": len(runs), "mean_score": sum(scores) / len(runs), "scores": scores}

    def log_row(self, run: RunFigures) -> RunFigures:
        return run

    def summary_rows(self, summary: Mapping[str, Any]) -> list[tuple[str, str, str]]:
        """A label, a value and a note for each line that `run` prints in place of the interest's."""
        return []


def find_mode(name: str) -> ModeKind:
    return all_modes()[choose("mode", name, MODE_NAMES)]


@cache
def all_modes() -> dict[str, ModeKind]:
    return {name: import_module(f"preyground.match.modes.{name}").MODE for name in MODE_NAMES}


def declared_options() -> dict[str, Option]:
    """Every option of any learner or mode, by name."""
    owners = reversed(_option_owners())
    return {name: option for _, options in owners for name, option in options.declared().items()}


def owners_of(option: str) -> str:
    """What has this option, as in "learner director or oll-rehearsal"."""
    owners = list(dict.fromkeys(name for name, options in _option_owners() if option in options.declared()))
    return f"{'mode' if owners[0] in MODE_NAMES else 'learner'} {' or '.join(owners)}"


def _option_owners() -> list[tuple[str, type[LearnerOptions]]]:
    modes = all_modes().values()
    learners = [(kind.name, kind.options) for mode in modes for kind in mode.learners.values()]
    return [*learners, *((mode.name, mode.options) for mode in modes)]
