"""The catch rate that each run's `miss` is measured from, so that a sweep compares like with like."""

from dataclasses import replace
from math import nan

from preyground.lab.experiments.context import grouped
from preyground.lab.sweeps.plan import Plan
from preyground.lab.trials.assessment import Figures
from preyground.lab.trials.learning_run import Record
from preyground.learning.options import EVEN_CATCH_RATE


def targets_of(plan: Plan) -> list[float]:
    """A learner with no target takes that of its game's other runs. If they have several, it has no miss."""
    aims = [(job.setup.game, job.setup.learner_options.target_catch_rate) for job in plan.jobs]
    shared = {}
    for game, group in grouped(aims, lambda aim: aim[0]).items():
        targets = {target for _, target in group if target is not None} or {EVEN_CATCH_RATE}
        shared[game] = targets.pop() if len(targets) == 1 else nan
    return [shared[game] if target is None else target for game, target in aims]


def with_miss_from(target: float, record: Record) -> Record:
    def measured(figures: Figures) -> Figures:
        return figures | {"miss": abs(figures["catch_rate"] - target)}

    return replace(
        record,
        played=measured(record.played),
        curve=[replace(point, figures=measured(point.figures)) for point in record.curve],
        fresh={team: measured(figures) for team, figures in record.fresh.items()},
    )
