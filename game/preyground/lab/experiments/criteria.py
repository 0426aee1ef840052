"""T, S and H as OLL goes on, and how they go together at each level of interest."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import inf
from typing import Final, Literal

import numpy as np

from preyground.interest import Floats
from preyground.lab.claims import Claim, Range, above, at_least, at_most, near
from preyground.lab.experiments.context import (
    TERMS,
    Declared,
    ExperimentContext,
    Schedule,
    figure_cells,
    listed,
)
from preyground.lab.report.parts import Chart, Findings, Panel, Series, Table
from preyground.lab.stats import (
    Estimate,
    Limits,
    clustered_correlation,
    mean,
    mean_interest,
    mean_interest_change,
)
from preyground.lab.trials.learning_run import LearningRun, Record

STRONG: Final = 0.5  # the paper calls 0.52 a high correlation
MARGIN: Final = 0.2
OPENING: Final = 0.1  # the share of a run that counts as its beginning
PAIRS: Final = [first + second for first, second in combinations(TERMS, 2)]
COLUMNS: Final = {"I": "interest", **TERMS}

Stated = float | Literal["high", "highly negative"]


class Band(Declared, kw_only=True):
    name: str
    least: float = 0
    under: float = inf
    stated: dict[str, Stated]  # by pair of terms


class CriteriaDesign(Schedule, kw_only=True):
    stage: str
    player: str
    teams: list[str]  # the paper draws the first
    bands: list[Band]


def run(design: CriteriaDesign, context: ExperimentContext) -> Findings:
    marks = design.marks
    jobs = {
        (team, n): LearningRun(
            context.setup(design.stage, design.player, team, n, opponents=team, learner="oll"),
            marks,
            test_games=design.test_games,
        )
        for team in design.teams
        for n in range(design.repeats)
    }
    records = context.run("OLL", jobs)
    curves = {key: _curve(record) for key, record in records.items()}
    by_team = {team: np.array([curves[team, n] for n in range(design.repeats)]) for team in design.teams}
    found = {
        (b.name, pair): _correlation(list(curves.values()), b, pair) for b in design.bands for pair in PAIRS
    }
    method = [
        f"OLL plays {design.length:,} games against {design.player.upper()} on {design.stage}, from each of "
        f"the shipped {listed(design.teams)} teams, on {design.repeats} seeds. Every {design.every:,} games "
        f"the frozen team plays {design.test_games:,}. Checkpoints of one run are not independent, so the "
        "correlations' intervals come from a jackknife over whole runs.",
        "Interest is a weighted sum of the three terms. Holding it within a narrow band makes one fall when "
        "another rises, so a negative correlation inside a band is expected and says little about OLL.",
        "One term follows another if it peaks later. That can be so with no rise at all: a term that only "
        "falls peaks at the start.",
    ]
    claims = [*_order(design, by_team[design.teams[0]]), *_correlation_claims(design, found)]
    points = [
        {"team": team, "run": n + 1, "games": point.games, **figure_cells(point.figures)}
        for (team, n), record in records.items()
        for point in record.curve
    ]
    rows = [
        {"band": band.name, "pair": pair, "checkpoints": len(_within(list(curves.values()), band))}
        | {"paper": band.stated[pair], "correlation": found[band.name, pair]}
        for band in design.bands
        for pair in PAIRS
    ]
    tables = [Table("correlations", rows, "The correlations"), Table("curves", points)]
    return Findings(method, claims, [_curves(design, by_team), _correlations(design, found)], tables)


def _curve(record: Record) -> Floats:
    """A row a checkpoint, in the order of COLUMNS."""
    return np.array([[point.figures[name] for name in COLUMNS.values()] for point in record.curve])


def _within(curves: Sequence[Floats], band: Band) -> Floats:
    points: Floats = np.concatenate(curves)
    return points[(band.least <= points[:, 0]) & (points[:, 0] < band.under)]


def _correlation(curves: Sequence[Floats], band: Band, pair: str) -> Estimate:
    columns = [list(COLUMNS).index(term) for term in pair]
    return clustered_correlation([_within([curve], band)[:, columns] for curve in curves])


def _order(design: CriteriaDesign, curves: Floats) -> Iterator[Claim]:
    """The order in which the terms rise."""
    team, marks = design.teams[0], design.marks
    terms = dict(zip(COLUMNS, curves.transpose(2, 0, 1), strict=True))  # each is [run, checkpoint]
    opening = max(1, round(OPENING * len(marks)))
    rise = mean_interest_change(
        terms["H"][:, 1 : opening + 1].mean(axis=1) - terms["H"][:, 0], design.test_games
    )
    says, measured = f"From the {team} team, OLL first raises H.", f"rise over {marks[opening]:,} games"
    yield Claim(says, "Fig. 7", "", measured, rise, above(0), "+.3f")
    peaks = {name: np.array(marks)[values.argmax(axis=1)] for name, values in terms.items()}
    for earlier, later in ("HT", "TS"):
        lag = mean(peaks[later] - peaks[earlier], Limits(0, design.length).of_differences)
        says, measured = f"{later} follows {earlier}.", f"games from {earlier}'s peak to {later}'s"
        yield Claim(says, "Fig. 7", "", measured, lag, above(0), "+,.0f")


def _needs(stated: Stated) -> Range:
    if isinstance(stated, str):
        return at_least(STRONG) if stated == "high" else at_most(-STRONG)
    return near(stated, MARGIN)


def _correlation_claims(design: CriteriaDesign, found: Mapping[tuple[str, str], Estimate]) -> Iterator[Claim]:
    for band in design.bands:
        for pair in PAIRS:
            says, stated = f"The correlation of {pair[0]} and {pair[1]} where {band.name}.", band.stated[pair]
            yield Claim(says, "Fig. 8", f"{stated}", "", found[band.name, pair], _needs(stated), ".2f")


def _curves(design: CriteriaDesign, by_team: Mapping[str, Floats]) -> Chart:
    panels = [
        Panel(
            f"From {team}",
            [
                Series(
                    name,
                    [mean_interest(runs, design.test_games) for runs in curves[:, :, column].T],
                    design.marks,
                )
                for column, name in enumerate(COLUMNS)
            ],
        )
        for team, curves in by_team.items()
    ]
    caption = (
        "Interest (I), challenge (T), behaviour diversity (S) and spatial diversity (H): "
        "means over seeds, with 95% intervals."
    )
    return Chart("curves", caption, panels, "Value", "Games of OLL")


def _correlations(design: CriteriaDesign, found: Mapping[tuple[str, str], Estimate]) -> Chart:
    panels = []
    for band in design.bands:
        stated = [band.stated[pair] for pair in PAIRS]
        bounds = [_needs(each).numbers[0] if isinstance(each, str) else None for each in stated]
        series = [
            Series("Ours", [found[band.name, pair] for pair in PAIRS]),
            Series(
                "The paper's figure", [None if isinstance(s, str) else s for s in stated], is_reference=True
            ),
            Series("The paper: this strong or more", bounds, is_reference=True),
        ]
        panels.append(Panel(band.name, series, [" and ".join(pair) for pair in PAIRS], {"Zero": 0}))
    return Chart("correlations", "Correlations within each band of interest (Fig. 8).", panels, "Correlation")
