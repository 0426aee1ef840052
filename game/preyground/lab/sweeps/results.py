"""Runs a sweep and reports on it. A cell is the runs that differ only in their seed."""

import shlex
from collections.abc import Iterator, Sequence
from typing import Final

from preyground.lab.claims import Claim, above, below
from preyground.lab.experiments.context import figure_cells, grouped
from preyground.lab.job_runner import JobRunner
from preyground.lab.report.parts import Chart, Findings, Panel, Report, Row, Section, Series, Table
from preyground.lab.stats import Estimate
from preyground.lab.sweeps.estimates import Observation, SweepRun, difference, estimate
from preyground.lab.sweeps.keys import AXES, Settings
from preyground.lab.sweeps.plan import picks, plan_sweep
from preyground.lab.sweeps.reading import FRESH_MEASURES, MEASURES, Grid, Hypothesis, Sweep
from preyground.lab.trials.learning_run import Checkpoint
from preyground.learning.registry import LEARNERS

MOST_CELLS_DRAWN: Final = 60
MOST_CURVES_DRAWN: Final = 24
LONGEST_LABEL: Final = 60  # characters
_NAMED: Final = ("game", "mode", "stage", "player", "opponents", "learner")  # labelled by their value alone
_SHOWN: Final = ("interest", "catch_rate", "early_catch_rate", "mean_score", "end_interest", "gain")


Cells = dict[str, list[SweepRun]]  # by label


def run_sweep(sweep: Sweep, runner: JobRunner) -> Report:
    plan = plan_sweep(sweep)
    records = runner.attempt("Runs", plan.jobs)
    runs = [SweepRun(settings, record) for settings, record in zip(plan.runs, records, strict=True) if record]
    keys = [key for key in AXES if any(key in settings for settings in plan.runs)]
    varied = [key for key in keys[:-1] if len({settings.get(key) for settings in plan.runs}) > 1]
    cells = grouped(runs, lambda run: _label(run.settings, varied or ["game"]))
    method = [
        "Each run plays the games of `preyground run` with the same options. Its team and plug-ins are "
        "then measured on fresh games, frozen as they began and as they ended: `gain` is the difference in "
        "interest. Intervals are 95%, and allow for the luck of both the seeds and the games. Most need two "
        "seeds or more.",
        *_first_teams(plan.runs),
    ]
    if len(cells) > MOST_CELLS_DRAWN:
        method.append(f"The figures show the first {MOST_CELLS_DRAWN} cells. The tables have them all.")
    claims = [_tested(hypothesis, runs) for hypothesis in sweep.hypotheses] or list(_gains(cells))
    tables = [
        *_tables(cells, keys, varied),
        Table("skipped", plan.skipped, "Combinations that cannot be run"),
    ]
    findings = Findings(method, claims, list(_charts(cells)), tables)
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


def _label(settings: Settings, keys: Sequence[str]) -> str:
    words = [f"{settings[k]}" if k in _NAMED else f"{k} {settings[k]}" for k in keys if k in settings]
    return ", ".join(words) or "defaults"


def _estimate(runs: Sequence[SweepRun], measure: str) -> Estimate:
    return estimate([run.observe(measure) for run in runs])


def _tested(hypothesis: Hypothesis, runs: Sequence[SweepRun]) -> Claim:
    measure, bound, side = hypothesis.measure, hypothesis.bound, above if hypothesis.is_above else below

    def picked(grid: Grid) -> list[Observation]:
        return [run.observe(measure) for run in runs if picks(grid, run.settings)]

    ours = picked(hypothesis.of)
    if not isinstance(bound, dict):
        return Claim(hypothesis.says, "", "", f"mean {measure}", estimate(ours), side(bound))
    gap = difference(ours, picked(bound))
    says = hypothesis.says + _caution(hypothesis.of, bound, runs)
    return Claim(says, "", "", f"difference in {measure}", gap, side(0), "+.3f")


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


def _tables(cells: Cells, keys: Sequence[str], varied: Sequence[str]) -> list[Table]:
    def columns(run: SweepRun, names: Sequence[str]) -> dict[str, object]:
        """A setting with a measure's name, the director's `catch_rate`, gets the prefix `target_`."""
        return {f"target_{key}" if key in MEASURES else key: run.settings.get(key) for key in names}

    def figures(run: SweepRun) -> dict[str, float]:
        return {**run.record.played, **{measure: run.value(measure) for measure in FRESH_MEASURES}}

    def means(names: Sequence[str], measures: Sequence[str]) -> list[Row]:
        return [
            columns(runs[0], names) | {"seeds": len(runs)} | {m: _estimate(runs, m) for m in measures}
            for runs in cells.values()
        ]

    runs = [run for group in cells.values() for run in group]
    curves = [
        columns(run, keys) | {"games_played": point.games} | figure_cells(point.figures)
        for run in runs
        for point in run.record.curve
    ]
    return [
        Table("summary", means(varied, _SHOWN), "Means over seeds"),
        Table("cells", means(keys[:-1], MEASURES + FRESH_MEASURES)),
        Table("runs", [columns(run, keys) | figures(run) for run in runs]),
        Table("curves", curves),
    ]


def _charts(cells: Cells) -> Iterator[Chart]:
    drawn = list(cells.items())[:MOST_CELLS_DRAWN]
    if not drawn:
        return
    labels = [label if len(label) <= LONGEST_LABEL else f"…{label[-LONGEST_LABEL:]}" for label, _ in drawn]
    panels = [
        Panel(
            title,
            [
                Series("Games played", [_estimate(runs, measure) for _, runs in drawn]),
                Series("Last team, on fresh games", [_estimate(runs, f"end_{measure}") for _, runs in drawn]),
            ],
            labels,
        )
        for title, measure in {"Interest": "interest", "Catch rate": "catch_rate"}.items()
    ]
    yield Chart("cells", "Means over seeds, with 95% intervals.", panels, "")
    if drawn[0][1][0].record.curve:
        curves = [_curve(label, runs) for label, (_, runs) in zip(labels, drawn, strict=True)]
        caption = f"The frozen team at each checkpoint, for up to {MOST_CURVES_DRAWN} cells."
        yield Chart("curves", caption, curves[:MOST_CURVES_DRAWN], "Value", "Games played", columns=2)


def _curve(label: str, runs: Sequence[SweepRun]) -> Panel:
    checkpoints = list(zip(*(run.record.curve for run in runs), strict=True))

    def at(points: Sequence[Checkpoint], measure: str) -> Estimate:
        return estimate(
            [run.observe(measure, point.figures) for run, point in zip(runs, points, strict=True)]
        )

    marks = [points[0].mark for points in checkpoints]
    series = [
        Series(title, [at(points, measure) for points in checkpoints], marks)
        for title, measure in {"Interest": "interest", "Catch rate": "catch_rate"}.items()
    ]
    return Panel(label, series)
