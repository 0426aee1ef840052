"""The interest of Random opponents and Followers in each environment, against each of the paper's players."""

from collections.abc import Iterator, Mapping
from typing import Final

from preyground.lab.claims import Claim, above, at_most, in_every_case, near
from preyground.lab.experiments.context import (
    INTEREST_MARGIN,
    Declared,
    Environment,
    ExperimentContext,
    figure_cells,
)
from preyground.lab.report.parts import Chart, Findings, Panel, Series, Table
from preyground.lab.stats import Estimate, average, exact, interest_of, magnitude
from preyground.lab.trials.teams import Measurement

TEAMS: Final = ("random", "followers")  # in the order of a game's BASELINES

Case = tuple[Environment, str, str]  # with a player and a team


class BaselinesDesign(Declared, kw_only=True):
    source: str
    caveat: str
    games: int


def run(design: BaselinesDesign, context: ExperimentContext) -> Findings:
    stated: dict[Case, float] = {
        (environment, player, team): figure
        for environment, row in context.paper.BASELINES.items()
        for player, pair in row.items()
        for team, figure in zip(TEAMS, pair, strict=True)
    }
    jobs = {case: Measurement(context.setup(*case, opponents=case[2]), design.games) for case in stated}
    figures = context.run("games", jobs)
    ours = {case: interest_of(figures[case]) for case in stated}
    rows = [
        {"environment": context.label(case[0]), "player": case[1], "team": case[2], "paper": stated[case]}
        | {"interest": ours[case], "verdict": near(stated[case], INTEREST_MARGIN).judge(ours[case])}
        | figure_cells(figures[case])
        for case in stated
    ]
    method = (
        f"Each team plays {design.games:,} games against each player in each environment. As in the paper, "
        f"interest is a mean over samples of 50 games. A value matches if it is within {INTEREST_MARGIN}, "
        "the widest interval that the paper reports."
    )
    tables = [Table("values", rows, f"{design.source}, value by value")]
    return Findings(
        [method, design.caveat],
        list(_claims(design, context, stated, ours)),
        [_chart(context, stated, ours)],
        tables,
    )


def _claims(
    design: BaselinesDesign,
    context: ExperimentContext,
    stated: Mapping[Case, float],
    ours: Mapping[Case, Estimate],
) -> Iterator[Claim]:
    pairs = [case[:2] for case in stated if case[2] == "random"]
    wins = sum(stated[*pair, "followers"] > stated[*pair, "random"] for pair in pairs)
    leads = [ours[*pair, "followers"] - ours[*pair, "random"] for pair in pairs]
    says = "Followers make a more interesting game than Random opponents, everywhere."
    yield in_every_case(says, design.source, f"{wins} of {len(pairs)}", leads, above(0))
    errors = {case: ours[case] - exact(stated[case]) for case in stated}
    scopes = {"The table's values": list(errors.values())}
    if fitted := getattr(context.paper, "FITTED_ROWS", None):
        scopes["The values that nothing was fitted to"] = [
            errors[case] for case in errors if case[0] not in fitted
        ]
    for scope, some in scopes.items():
        says, error = f"{scope} are matched on average.", average([magnitude(each) for each in some])
        yield Claim(says, design.source, "", "mean absolute error", error, at_most(INTEREST_MARGIN))
    says, close = f"Every value is matched to within {INTEREST_MARGIN}.", near(0, INTEREST_MARGIN)
    yield in_every_case(says, design.source, f"{len(stated)} values", list(errors.values()), close)


def _chart(context: ExperimentContext, stated: Mapping[Case, float], ours: Mapping[Case, Estimate]) -> Chart:
    panels = []
    for team in TEAMS:
        cases = [case for case in stated if case[2] == team]
        series = [
            Series("Ours", [ours[case] for case in cases]),
            Series("The paper", [stated[case] for case in cases], is_reference=True),
        ]
        rows = [f"{context.label(environment)}, {player.upper()}" for environment, player, _ in cases]
        panels.append(Panel(team.capitalize(), series, rows))
    return Chart("values", "The interest of the fixed teams, with 95% intervals.", panels, "Interest")
