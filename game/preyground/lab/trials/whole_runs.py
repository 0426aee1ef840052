"""A sweep's job in a mode whose `games` are whole runs, each against opponents who begin afresh."""

from dataclasses import dataclass

from preyground.lab.run import Runner
from preyground.lab.trials.assessment import Figures, FrozenSides
from preyground.lab.trials.learning_run import LearningRun, Mark
from preyground.learning.learner import Snapshot
from preyground.learning.seeds import derive_seed
from preyground.match.modes.base import open_mode


@dataclass(frozen=True)
class WholeRuns(LearningRun):
    """The team at a mark is the one that ended that run. It is tested, frozen, on fresh runs."""

    def play(self) -> tuple[FrozenSides, list[Mark], Figures]:
        runner = Runner(mode := open_mode(self.setup))
        first, marks = FrozenSides.of(mode.match), []
        for mark in self.marks:
            figures = _figures(runner, mark)
            marks.append(Mark(FrozenSides.of(mode.match), mark, mark, mode.learner.generation))
        return first, marks, figures

    def assess(self, sides: FrozenSides, games: int, *purpose: str | int) -> Figures:
        seed = derive_seed(self.setup.seed, "assess", *purpose) % 2**32  # small enough for a plug-in
        sides.freeze_plugins(seed)
        mode = open_mode(self.setup.with_seed(seed), lambda _: Snapshot(sides.team))
        mode.match.prey = sides.prey.with_practice(0)
        mode.match.opponents_plugin = sides.match.opponents_plugin
        mode.freeze(True)
        return _figures(Runner(mode), games)


def _figures(runner: Runner, runs: int) -> Figures:
    """Plays until `runs` runs have been finished in all."""
    runner.play(runs)
    if runner.played.failure:
        raise runner.played.failure
    summary = runner.summary()
    numbers = {name: value for name, value in summary.items() if isinstance(value, int | float)}
    numbers.pop("sim_seconds", None)
    highest = max(summary.get("scores", ()), default=0)
    return numbers | {
        "highest_score": highest,
        "longest_lifetime": int(runner.played.rounds["lifetime"].max(initial=0)),
    }
