"""Runs the papers' experiments and gathers what they find into a report."""

from collections.abc import Mapping
from importlib import import_module

import msgspec

from preyground.lab import catalogue
from preyground.lab.catalogue import Experiment
from preyground.lab.experiments.context import ExperimentContext
from preyground.lab.job_runner import IncompleteError, JobRunner
from preyground.lab.report.parts import Findings, Report, Section
from preyground.worlds.registry import GAMES


def reproduce(name: str, runner: JobRunner, seed: int, quick: bool, sizes: Mapping[str, int]) -> Report:
    chosen = catalogue.select(name)
    sizes = catalogue.checked_sizes(chosen, sizes)
    name = name.strip().lower()
    words = ["preyground reproduce", name, f"--seed {seed}", *["--quick"] * quick]
    command = " ".join([*words, *(f"--set {key}={value}" for key, value in sizes.items())])
    sections = []
    for number, experiment in enumerate(chosen, start=1):
        own = {**experiment.sizes, **(experiment.quick if quick else {})}
        own |= {key: value for key, value in sizes.items() if key in own}
        is_shared = len(catalogue.select(experiment.name)) > 1
        label = f"{experiment.name}-{experiment.game}" if is_shared else experiment.name
        context = ExperimentContext(GAMES[experiment.game], seed, runner, label, f"{number}/{len(chosen)}")
        sections.append(Section(label, experiment.title, own, _findings(experiment, own, context)))
    title = "The papers' results, beside ours" if name == catalogue.ALL else f"Reproducing {name}"
    return Report(title, command, seed, sections, runner.failures, quick)


def _findings(experiment: Experiment, sizes: Mapping[str, int], context: ExperimentContext) -> Findings:
    module = import_module(f"preyground.lab.experiments.{experiment.kind}")
    design_class = getattr(module, f"{experiment.kind.title()}Design")
    design = msgspec.convert({**experiment.facts, **sizes}, design_class)
    try:
        findings: Findings = module.run(design, context)
    except IncompleteError:
        return Findings(
            ["Some of this experiment's jobs failed, so it has no results. They are listed above."]
        )
    return findings
