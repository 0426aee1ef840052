"""OLL from each class of off-line team, in each environment, against each player."""

from preyground.lab.experiments.context import ExperimentContext, listed
from preyground.lab.experiments.oll import claims, figures
from preyground.lab.experiments.oll.runs import OllDesign, Outcome, learn, train
from preyground.lab.report.parts import Findings

__all__ = ["OllDesign", "run"]


def run(design: OllDesign, context: ExperimentContext) -> Findings:
    trained_teams = train(design, context)
    outcomes = learn(design, context, trained_teams)
    planned = len(design.cases())
    method = [
        f"Teams are trained off-line on {design.attempts} seeds for {design.generations:,} generations, "
        "against each player in each environment, and classed by their mean H on fresh games. The first of "
        "each class in seed order is used. Where no run ends in a class, the latest generation whose best "
        "team is in it is used. The teams are saved in teams/, each with its command.",
        _missing(design, context, outcomes, planned),
        f"Each experiment is run on {design.repeats} seeds for {design.length:,} {design.unit}. Every "
        f"{design.every:,} {design.unit}, the frozen team plays {design.test_games:,} games. The paper's "
        "result is the best of such checkpoints, which luck alone lifts above the start. So we also play "
        f"{design.fresh_games:,} fresh games with the first team, the best and the last, and take the best "
        "of as many checkpoints from a team that never learns.",
        "Where the paper counts experiments, we compare shares: ours holds unless it is more than "
        f"{claims.SHARE_MARGIN:.0%} of the experiments short. Seeds are averaged within an experiment, and "
        "intervals are over experiments.",
        design.caveat,
    ]
    tested = claims.all_claims(design, context, trained_teams, outcomes)
    charts = figures.charts(design, context, outcomes)
    return Findings(
        list(filter(None, method)), tested, charts, figures.tables(context, trained_teams, outcomes)
    )


def _missing(design: OllDesign, context: ExperimentContext, outcomes: list[Outcome], planned: int) -> str:
    done = {outcome.case for outcome in outcomes}
    absent = dict.fromkeys(
        f"{case.behaviour} against {case.trainer.upper()} ({context.label(design.home(case.environment))})"
        for case in design.cases()
        if case not in done
    )
    if not absent:
        return f"Every class emerged, so all {planned} of the paper's experiments are run."
    return (
        f"These classes never emerged: {listed(list(absent))}. So {len(done)} of the paper's {planned} "
        "experiments are run. No other team stands in for a missing one."
    )
