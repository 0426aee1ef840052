"""The charts and tables of an OLL design."""

from collections.abc import Callable, Sequence

from preyground.lab.experiments.context import HIGH_INTEREST, ExperimentContext, figure_cells, grouped
from preyground.lab.experiments.oll.runs import (
    Case,
    OllDesign,
    Outcome,
    TrainedTeams,
    best,
    by_luck,
    fresh,
    start,
)
from preyground.lab.report.parts import Cell, Chart, Panel, Series, Table
from preyground.lab.stats import interest_of
from preyground.lab.trials.learning_run import Record

_FIGURES: dict[str, Callable[[Record], float]] = {
    "start": start,
    "best": best,
    "best_without_learning": by_luck,
    "fresh_start": fresh("start"),
    "fresh_best": fresh("best"),
    "fresh_end": fresh("end"),
}
_DRAWN = {
    "fresh_start": "First team",
    "best": "Best checkpoint (the paper's measure)",
    "fresh_best": "That team on fresh games",
    "fresh_end": "Last team",
}


def charts(design: OllDesign, context: ExperimentContext, outcomes: Sequence[Outcome]) -> list[Chart]:
    return [_overview(design, context, outcomes), _curves(design, context, outcomes)] if outcomes else []


def _name(design: OllDesign, behaviour: str, trainer: str, player: str) -> str:
    trained = f" ({trainer.upper()})" if design.crossed else ""
    return f"{behaviour}{trained} v {player.upper()}"


def _overview(design: OllDesign, context: ExperimentContext, outcomes: Sequence[Outcome]) -> Chart:
    by_case = {outcome.case: outcome for outcome in outcomes}
    panels = []
    for environment, cases in grouped(design.cases(), lambda case: case.environment).items():
        found = [by_case.get(case) for case in cases]
        series = [
            Series(label, [each.mean(_FIGURES[key]) if each else None for each in found])
            for key, label in _DRAWN.items()
        ]
        series.append(Series("Followers", [o.followers if o else None for o in found], is_reference=True))
        panels.append(Panel(context.label(environment), series, [_name(design, *case[1:]) for case in cases]))
    trained = ", with the player that it was trained against," if design.crossed else ""
    caption = (
        f"Every experiment, as the mean of {design.repeats} seeds. A row is the first team's class{trained} "
        "and the player. A row is empty where its class never emerged."
    )
    return Chart("overview", caption, panels, "Interest")


def _curves(design: OllDesign, context: ExperimentContext, outcomes: Sequence[Outcome]) -> Chart:
    """The paper's choice of experiment, or where its class never emerged, the nearest that was run."""
    panels = []
    for environment, group in grouped(outcomes, lambda outcome: outcome.case.environment).items():
        outcome = max(
            group, key=lambda o: [a == b for a, b in zip(o.case[:0:-1], design.shown[::-1], strict=True)]
        )
        series = [
            Series(f"Seed {number}", [interest_of(p.figures) for p in r.curve], [p.mark for p in r.curve])
            for number, r in enumerate(outcome.records[:3], start=1)
        ]
        guides = {"High interest": HIGH_INTEREST, "Followers": outcome.followers.value}
        title = f"{context.label(environment)}: {_name(design, *outcome.case[1:])}"
        panels.append(Panel(title, series, guides=guides))
    caption = (
        f"Interest as OLL goes on, with 95% intervals. The paper draws {_name(design, *design.shown)}; "
        "another class is shown where that one never emerged."
    )
    columns = 2 if len(panels) % 2 == 0 else 3
    return Chart("curves", caption, panels, "Interest", f"{design.unit.capitalize()} of OLL", columns)


def tables(
    context: ExperimentContext, trained_teams: TrainedTeams, outcomes: Sequence[Outcome]
) -> list[Table]:
    def cells(case: Case) -> dict[str, Cell]:
        return {**case._asdict(), "environment": context.label(case.environment)}

    runs = [(o, seed, record) for o in outcomes for seed, record in enumerate(o.records, start=1)]
    experiments = [
        cells(o.case) | {name: o.mean(f) for name, f in _FIGURES.items()} | {"followers": o.followers.value}
        for o in outcomes
    ]
    each_run = [cells(o.case) | {"run": n} | {name: f(r) for name, f in _FIGURES.items()} for o, n, r in runs]
    curves = [
        cells(o.case) | {"run": n, "games": p.games, "generations": p.generations} | figure_cells(p.figures)
        for o, n, record in runs
        for p in record.curve
    ]
    training = [
        {
            "environment": context.label(environment),
            "trainer": trainer,
            "seed": setup.seed,
            "generation": trained.generation,
        }
        | {"behaviour": trained.behaviour, "fitness": trained.fitness, **figure_cells(trained.figures)}
        for (environment, trainer), tried in trained_teams.items()
        for setup, trained in tried
    ]
    return [
        Table("experiments", experiments, "Each experiment, averaged over its seeds"),
        Table("training", training, "The latest team of each class in each training run"),
        Table("runs", each_run),
        Table("curves", curves),
    ]
