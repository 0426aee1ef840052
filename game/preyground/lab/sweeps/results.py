"""Runs a sweep and reports on it. A cell is the runs that differ only in their seed."""

import shlex
from collections.abc import Iterator, Sequence
from typing import Final

from preyground.lab.claims import Claim, above, below, between
from preyground.lab.experiments.context import figure_cells, grouped, warn_of_low_pursuit
from preyground.lab.job_runner import JobRunner
from preyground.lab.report.parts import Findings, Report, Row, Section, Table
from preyground.lab.stats import UNKNOWN, Estimate
from preyground.lab.sweeps.estimates import Observation, SweepRun, difference, estimate
from preyground.lab.sweeps.figures import MOST_ROWS_DRAWN, cell_chart, method_charts
from preyground.lab.sweeps.keys import AXES, Settings, label_of
from preyground.lab.sweeps.methods import Method, default_factors, find_methods
from preyground.lab.sweeps.plan import picks, plan_sweep
from preyground.lab.sweeps.reading import FRESH_MEASURES, MEASURES, Grid, Hypothesis, Sweep
from preyground.lab.sweeps.targets import targets_of, with_miss_from
from preyground.learning.registry import LEARNERS

HEADLINE_MEASURES: Final = 5  # in the figures and the LaTeX table, unless the sweep names its own
_SHOWN: Final = (
    "interest",
    "pursuit",
    "catch_rate",
    "miss",
    "early_catch_rate",
    "mean_score",
    "end_interest",
    "gain",
)


Cells = dict[str, list[SweepRun]]  # by label


def run_sweep(sweep: Sweep, runner: JobRunner) -> Report:
    plan = plan_sweep(sweep)
    records = runner.attempt("Runs", plan.jobs)
    runs = [
        SweepRun(settings, with_miss_from(target, record))
        for settings, target, record in zip(plan.runs, targets_of(plan), records, strict=True)
        if record
    ]
    keys = [key for key in AXES if any(key in settings for settings in plan.runs)]
    varied = [key for key in keys[:-1] if len({settings.get(key) for settings in plan.runs}) > 1]
    cells = grouped(runs, lambda run: label_of(run.settings, varied or ["game"]))
    method = [
        "Each run plays the games of `preyground run` with the same options. Its team and plug-ins are "
        "then measured on fresh games, frozen as they began and as they ended: `gain` is the difference in "
        "interest. Intervals are 95%, and allow for the luck of both the seeds and the games. Most need two "
        "seeds or more.",
        *_first_teams(plan.runs),
    ]
    if len(cells) > MOST_ROWS_DRAWN:
        method.append(f"A figure shows at most {MOST_ROWS_DRAWN} methods or cells. The tables have them all.")
    claims = [claim for each in sweep.hypotheses for claim in _tested(each, runs)] or list(_gains(cells))
    tables = [
        *_tables(cells, keys, varied),
        Table("skipped", plan.skipped, "Combinations that cannot be run"),
    ]
    factors = default_factors(plan.runs) if sweep.sample is None else sweep.sample
    charts = []
    if methods := find_methods(runs, plan.runs, factors):
        shown = sweep.measures or _headline_measures(methods)
        method.append(_sample_in_words(methods))
        charts = [*method_charts(methods, shown), cell_chart(cells)]
        by_method = _method_table(methods, keys, shown)
    else:
        by_method = Table("methods", [])
    warnings = warn_of_low_pursuit({each.label: each.mean("pursuit").value for each in methods})
    findings = Findings(method, claims, charts, [by_method, *tables], warnings)
    section = Section("sweep", "Results", {sweep.path.name: sweep.text.strip()}, findings)
    command = shlex.join(["preyground", "sweep", sweep.path.name])
    return Report(sweep.title, command, None, [section], runner.failures)


def _first_teams(runs: Sequence[Settings]) -> Iterator[str]:
    """Says which team the runs start from, and warns where learners start from different ones."""
    for game, group in grouped(runs, lambda run: run["game"]).items():
        teams = {
            str(learner): " or ".join(dict.fromkeys(str(run["opponents"]) for run in own))
            for learner, own in grouped(group, lambda run: run["learner"]).items()
        }
        if len(set(teams.values())) == 1:
            yield f"In {game}, runs start from the team {next(iter(teams.values()))}."
        else:
            starts = "; ".join(f"{learner} from {team}" for learner, team in teams.items())
            yield (
                f"In {game}, the learners start from different teams: {starts}. A difference between them "
                "may come from the team. To compare learners alone, give them all the same `opponents`."
            )


def _estimate(runs: Sequence[SweepRun], measure: str) -> Estimate:
    return estimate([run.observe(measure) for run in runs])


def _tested(hypothesis: Hypothesis, runs: Sequence[SweepRun]) -> Iterator[Claim]:
    """Two numbers make one range. A bound that picks other runs is a difference, and has a row of its own."""
    measure, sides = hypothesis.measure, {"above": above, "below": below}

    def picked(grid: Grid) -> list[Observation]:
        return [run.observe(measure) for run in runs if picks(grid, run.settings)]

    ours = picked(hypothesis.of)
    low, high = map(hypothesis.bounds.get, sides)
    if isinstance(low, float) and isinstance(high, float):
        yield Claim(hypothesis.says, "", "", f"mean {measure}", estimate(ours), between(low, high))
        return
    for side, bound in hypothesis.bounds.items():
        says = hypothesis.says + f" (The bound '{side}'.)" * (len(hypothesis.bounds) > 1)
        if isinstance(bound, dict):
            gap, says = difference(ours, picked(bound)), says + _caution(hypothesis.of, bound, runs)
            yield Claim(says, "", "", f"difference in {measure}", gap, sides[side](0), "+.3f")
        else:
            yield Claim(says, "", "", f"mean {measure}", estimate(ours), sides[side](bound))


def _caution(ours: Grid, theirs: Grid, runs: Sequence[SweepRun]) -> str:
    """For a claim whose two sides start from different teams, though it does not name the teams."""
    first, second = (
        " or ".join(sorted({str(run.settings["opponents"]) for run in runs if picks(grid, run.settings)}))
        for grid in (ours, theirs)
    )
    if first == second or not (first and second) or ("opponents" in ours and "opponents" in theirs):
        return ""
    return f" (The two sides start from different teams: {first} against {second}.)"


def _gains(cells: Cells) -> Iterator[Claim]:
    """The paper's main claim, for a sweep that makes none of its own."""
    for label, runs in cells.items():
        if (kind := LEARNERS.get(str(runs[0].settings["learner"]))) and kind.claims_to_raise_interest:
            yield Claim(
                f"{kind.title} raises interest: {label}.",
                "",
                "",
                "gain",
                _estimate(runs, "gain"),
                above(0),
                "+.3f",
            )


def _columns(run: SweepRun, names: Sequence[str]) -> dict[str, object]:
    """A setting with a measure's name, the director's `catch_rate`, gets the prefix `target_`."""
    return {f"target_{key}" if key in MEASURES else key: run.settings.get(key) for key in names}


def _tables(cells: Cells, keys: Sequence[str], varied: Sequence[str]) -> list[Table]:
    def figures(run: SweepRun) -> dict[str, float]:
        return {**run.record.played, **{measure: run.value(measure) for measure in FRESH_MEASURES}}

    def means(names: Sequence[str], measures: Sequence[str]) -> list[Row]:
        return [
            _columns(runs[0], names) | {"seeds": len(runs)} | {m: _estimate(runs, m) for m in measures}
            for runs in cells.values()
        ]

    runs = [run for group in cells.values() for run in group]
    curves = [
        _columns(run, keys) | {"games_played": point.games} | figure_cells(point.figures)
        for run in runs
        for point in run.record.curve
    ]
    return [
        Table("summary", means(varied, _SHOWN), "Each cell's means over seeds"),
        Table("cells", means(keys[:-1], MEASURES + FRESH_MEASURES)),
        Table("runs", [_columns(run, keys) | figures(run) for run in runs]),
        Table("curves", curves),
    ]


def _headline_measures(methods: Sequence[Method]) -> list[str]:
    """The first few that have values. Where players are compared, their score leads."""
    wanted = _SHOWN if "player" in methods[0].factors else dict.fromkeys(("mean_score", *_SHOWN))
    with_values = [measure for measure in wanted if any(each.sample(measure) for each in methods)]
    return with_values[:HEADLINE_MEASURES]


def _method_table(methods: Sequence[Method], keys: Sequence[str], shown: Sequence[str]) -> Table:
    """The CSV file has every measure. A reader is shown a few, with the differences below the means."""
    measures = MEASURES + FRESH_MEASURES
    rows: list[Row] = []
    blocks: dict[str, list[Row]] = {"Mean": []}
    for method in methods:
        means = {measure: method.mean(measure) for measure in measures}
        differences = {measure: method.difference(measure) or UNKNOWN for measure in measures}
        rows.append(
            {"method": method.label}
            | _columns(method.runs[0], [key for key in keys if key not in method.factors])
            | {_plural(factor): method.levels(factor) for factor in method.factors}
            | {"runs": len(method.runs), **means}
            | {"baseline": method.baseline and method.baseline.label, "paired_runs": method.paired_runs}
            | {f"{measure}_difference": value for measure, value in differences.items()}
        )
        blocks["Mean"].append(
            {"method": method.label, "runs": len(method.runs)} | {m: means[m] for m in shown}
        )
        if method.baseline:
            blocks.setdefault(f"Difference from {method.baseline.label}", []).append(
                {"method": method.label, "runs": method.paired_runs or "unpaired"}
                | {m: differences[m] for m in shown}
            )
    return Table("methods", rows, "By method, with 95% intervals", blocks)


def _plural(factor: str) -> str:
    return "teams" if factor == "opponents" else f"{factor}s"


def _sample_in_words(methods: Sequence[Method]) -> str:
    counts = {factor: max(method.levels(factor) for method in methods) for factor in methods[0].factors}
    varied = " and ".join(f"{count} {_plural(factor)}" for factor, count in counts.items() if count > 1)
    return (
        f"A method's sample is up to {varied or 'one run'}. Its intervals allow for the differences between "
        "those, so they are wide where there are only two or three. A cell is one player on one stage, and "
        "the intervals of cells and of claims are over seeds alone."
    )
