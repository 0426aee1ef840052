"""An ablation of the two settings in which the paper's two forms of OLL differ, within one game.

The paper compares the forms across two different games, and credits the difference to the settings alone.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Final

from preyground.lab.claims import Claim, above
from preyground.lab.experiments.context import ExperimentContext, Schedule, figure_cells, volatility
from preyground.lab.report.parts import Chart, Findings, Panel, Row, Series, Table
from preyground.lab.stats import Estimate, mean_interest, mean_interest_change
from preyground.lab.trials.learning_run import LearningRun, Record

SOURCE: Final = "Section XVI-B"
OPENING: Final = 0.25  # the share of a run that shows how fast it starts
BOTH, GAUSSIAN_ONLY = "Gaussian, pre-evaluated", "Gaussian"
PRE_EVALUATION_ONLY, NEITHER = "Uniform, pre-evaluated", "Uniform"
# Whether each form has Gaussian mutation, and pre-evaluation.
FORMS: Final = {
    BOTH: (True, True),
    GAUSSIAN_ONLY: (True, False),
    PRE_EVALUATION_ONLY: (False, True),
    NEITHER: (False, False),
}


class VariantsDesign(Schedule, kw_only=True):
    player: str
    team: str


def run(design: VariantsDesign, context: ExperimentContext) -> Findings:
    marks, games = design.marks, design.test_games
    jobs = {
        (form, n): LearningRun(
            context.setup(
                None,
                design.player,
                form,
                n,
                opponents=design.team,
                learner="oll",
                gaussian_mutation=gaussian,
                pre_evaluation=pre_evaluation,
            ),
            marks,
            "generations",
            design.test_games,
        )
        for form, (gaussian, pre_evaluation) in FORMS.items()
        for n in range(design.repeats)
    }
    records = context.run("OLL", jobs)
    runs = {form: [records[form, n] for n in range(design.repeats)] for form in FORMS}
    method = (
        "The paper finds one game's OLL smooth but slow and the other's fast but unsteady, and credits two "
        "settings: pre-evaluating a mutant, and Gaussian mutation in place of uniform. Here the game stays "
        f"the same and only those change. Each form runs for {design.length:,} generations from the "
        f"{design.team} team against {design.player.upper()}, on {design.repeats} seeds."
    )
    rows = [
        {"form": form, "run": n + 1, "generations": point.generations, **figure_cells(point.figures)}
        for (form, n), record in records.items()
        for point in record.curve
    ]
    forms = {
        form: {
            "gain_in_first_quarter": mean_interest_change(map(_early_gain, own), games),
            "change_a_checkpoint": mean_interest(map(volatility, own), games * len(marks)),
            "last_interest": mean_interest((record.curve[-1].figures["interest"] for record in own), games),
        }
        for form, own in runs.items()
    }
    means: list[Row] = [{"form": form, **estimates} for form, estimates in forms.items()]
    tables = [Table("forms", means, "Each form, averaged over its seeds"), Table("curves", rows)]
    return Findings([method], _claims(forms), [_chart(runs, marks, games)], tables)


def _early_gain(record: Record) -> float:
    interests = [point.figures["interest"] for point in record.curve]
    return fmean(interests[1 : 1 + max(1, round(OPENING * len(interests)))]) - interests[0]


def _claims(forms: Mapping[str, Mapping[str, Estimate]]) -> list[Claim]:
    def exceeds(says: str, form: str, figure: str, measured: str) -> Claim:
        gap = forms[form][figure] - forms[BOTH][figure]
        return Claim(says, SOURCE, "", measured, gap, above(0), "+.3f")

    unsteady = "extra change a checkpoint without it"
    return [
        exceeds("Pre-evaluation makes interest steadier.", GAUSSIAN_ONLY, "change_a_checkpoint", unsteady),
        exceeds(
            "Gaussian mutation makes interest steadier.", PRE_EVALUATION_ONLY, "change_a_checkpoint", unsteady
        ),
        exceeds(
            "With neither, interest rises sooner.",
            NEITHER,
            "gain_in_first_quarter",
            "extra gain in the first quarter",
        ),
    ]


def _chart(runs: Mapping[str, Sequence[Record]], marks: Sequence[int], games: int) -> Chart:
    panels = []
    for form, records in runs.items():
        curves = [[point.figures["interest"] for point in record.curve] for record in records]
        means = [mean_interest(values, games) for values in zip(*curves, strict=True)]
        series = [Series("Mean of the seeds", means, marks), Series("The first seed", curves[0], marks, True)]
        panels.append(Panel(form, series))
    return Chart(
        "curves", "Interest under each form of OLL, with 95% intervals.", panels, "Interest", "Generations"
    )
