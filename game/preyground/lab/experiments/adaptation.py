"""The director against OLL: how many games each needs to fit a team to a player."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import inf
from statistics import fmean, median_high
from typing import Final

from preyground.lab.claims import OURS, Claim, above, at_least, at_most
from preyground.lab.experiments.context import (
    HIGH_INTEREST,
    Declared,
    ExperimentContext,
    figure_cells,
    listed,
)
from preyground.lab.report.parts import Chart, Findings, Panel, Row, Series, Table
from preyground.lab.stats import UNIT, UNIT_DIFFERENCE, Estimate, Limits, mean, mean_interest, share
from preyground.lab.trials.assessment import Figures
from preyground.lab.trials.learning_run import LearningRun, Record

TARGET: Final = 0.5
TOLERANCE: Final = 0.15
FEW_GAMES: Final = 5
TENS_OF_GAMES: Final = range(10, 101)
FIRST_MARKS: Final = (0, 1, 2, 3, 5, 10, 20, 30, 50, 100, 150, 200, 300, 500, 750)
LATER_MARKS_EVERY: Final = 500
DIRECTOR: Final = "Director"

Test = Callable[[Figures], bool]
Estimator = Callable[[Sequence[Figures]], Estimate]
Runs = Mapping[str, Mapping[tuple[str, int], Record]]  # by learner, then by player and run


class AdaptationDesign(Declared, kw_only=True):
    players: list[str]
    teams: tuple[str, str] | None = None  # that OLL starts from, dull then interesting; None without OLL
    repeats: int
    director_games: int
    oll_games: int = 0
    rehearsal_thousands: int  # of steps, for each game played
    test_games: int


def _miss(figures: Figures) -> float:
    return abs(figures["catch_rate"] - TARGET)


TESTS: Final[dict[str, Test]] = {
    "interesting": lambda figures: figures["interest"] >= HIGH_INTEREST,
    "even": lambda figures: _miss(figures) <= TOLERANCE,
    "both": lambda figures: figures["interest"] >= HIGH_INTEREST and _miss(figures) <= TOLERANCE,
}


def run(design: AdaptationDesign, context: ExperimentContext) -> Findings:
    director = {
        "learner": "director",
        "catch_rate": TARGET,
        "rehearsal_steps": 1000 * design.rehearsal_thousands,
    }
    learners = {DIRECTOR: (director, design.director_games)} | {
        f"OLL from {team}": ({"learner": "oll", "opponents": team}, design.oll_games)
        for team in design.teams or ()
    }
    cases = [(player, n) for player in design.players for n in range(design.repeats)]
    jobs = {
        (name, case): LearningRun(
            context.setup(None, *case, **options), _marks(games), test_games=design.test_games
        )
        for name, (options, games) in learners.items()
        for case in cases
    }
    records = context.run("learning", jobs)
    runs = {name: {case: records[name, case] for case in cases} for name in learners}
    rivals = f" and OLL {design.oll_games:,}" if design.teams else ""
    method = [
        f"The director plays {design.director_games:,} games{rivals}, on {design.repeats} seeds, against "
        f"each of {listed([player.upper() for player in design.players])}. At each checkpoint the frozen "
        f"team plays {design.test_games:,} fresh games. They are interesting at {HIGH_INTEREST} or more, the "
        f"paper's mark, and even if the catch rate is within {TOLERANCE} of {TARGET}.",
        "They are compared by the games that a player must play, not by computing time: the director "
        "rehearses "
        f"{1000 * design.rehearsal_thousands:,} steps for each game, and its opponents have richer senses. "
        "OLL does not aim at a catch rate, though the paper's first criterion asks for an even game."
        if design.teams
        else "OLL has no networks to evolve in this game, so the director is set against its own first team.",
    ]
    curves = [
        {"learner": name, "player": player, "run": n + 1, "games": point.games, **figure_cells(point.figures)}
        for (name, (player, n)), record in records.items()
        for point in record.curve
    ]
    tables = [
        Table(
            "needed", list(_needed(design, runs)), "Games needed, as medians; empty where it never got there"
        ),
        Table("curves", curves),
    ]
    claims = [
        *_director_claims(runs[DIRECTOR], design.test_games),
        *(_oll_claims(design, runs) if design.teams else ()),
    ]
    return Findings(method, claims, [_chart(runs, design.test_games)], tables)


def games_needed(record: Record, test: Test) -> float:
    return next((point.games for point in record.curve if test(point.figures)), inf)


def _marks(games: int) -> tuple[int, ...]:
    marks = {*FIRST_MARKS, *range(0, games, LATER_MARKS_EVERY), games}
    return tuple(sorted(mark for mark in marks if mark <= games))


def _director_claims(runs: Mapping[tuple[str, int], Record], games: int) -> Iterator[Claim]:
    early = [[point for point in record.curve if point.games <= FEW_GAMES] for record in runs.values()]
    firsts, lasts = [points[0].figures for points in early], [points[-1].figures for points in early]
    after = f"By game {early[0][-1].games}, the director"
    miss = mean(map(_miss, lasts), UNIT, games)
    interest = mean_interest((last["interest"] for last in lasts), games)
    falls = (_miss(first) - _miss(last) for first, last in zip(firsts, lasts, strict=True))
    gain = mean(falls, UNIT_DIFFERENCE, games)
    yield Claim(f"{after}'s games are even.", OURS, "", "mean miss in catch rate", miss, at_most(TOLERANCE))
    yield Claim(
        f"{after}'s games are interesting.", OURS, "", "mean interest", interest, at_least(HIGH_INTEREST)
    )
    yield Claim(
        f"{after} has improved on its first team.", OURS, "", "fall in the miss", gain, above(0), "+.3f"
    )


def _oll_claims(design: AdaptationDesign, runs: Runs) -> Iterator[Claim]:
    _, dull, lively = runs
    for name in (dull, lively):
        # A run that never gets there counts as needing all of OLL's games, which favours OLL.
        waits = [
            [
                min(games_needed(record, TESTS["even"]), design.oll_games)
                for record in (rival, runs[DIRECTOR][case])
            ]
            for case, rival in runs[name].items()
        ]
        says = f"The director makes games even sooner than {name}."
        saved = mean((a - b for a, b in waits), Limits(0, design.oll_games).of_differences)
        yield Claim(says, OURS, "", "games saved", saved, above(0), "+,.0f")
    for name, says, source, stated, needs in [
        (
            dull,
            "From a dull team, OLL is too slow for a person.",
            "Section XII",
            "about 1,000 games",
            at_most(0.5),
        ),
        (lively, "From an interesting team, OLL is quick.", "Section XVII", "tens of games", at_least(0.5)),
    ]:
        quick = [
            any(TESTS["interesting"](point.figures) for point in record.curve if point.games in TENS_OF_GAMES)
            for record in runs[name].values()
        ]
        measured = f"runs that are interesting between games {TENS_OF_GAMES[0]} and {TENS_OF_GAMES[-1]}"
        yield Claim(says, source, stated, measured, share(sum(quick), len(quick)), needs, ".0%")


def _needed(design: AdaptationDesign, runs: Runs) -> Iterator[Row]:
    for name, records in runs.items():
        for player in design.players:
            own = [records[player, n] for n in range(design.repeats)]
            waits = {test: median_high(games_needed(record, TESTS[test]) for record in own) for test in TESTS}
            yield {
                "learner": name,
                "player": player,
                "games_played": own[0].curve[-1].games,
                **{f"until_{test}": None if wait == inf else wait for test, wait in waits.items()},
                "last_interest": fmean(record.curve[-1].figures["interest"] for record in own),
                "last_catch_rate": fmean(record.curve[-1].figures["catch_rate"] for record in own),
            }


def _chart(runs: Runs, games: int) -> Chart:
    def line(name: str, records: Sequence[Record], estimate: Estimator) -> Series:
        checkpoints = list(zip(*(record.curve for record in records), strict=True))
        means = [estimate([point.figures for point in points]) for points in checkpoints]
        return Series(name, means, [points[0].games for points in checkpoints])

    figures: dict[str, tuple[Estimator, float]] = {
        f"Miss from a catch rate of {TARGET} (lower is better)": (
            lambda seeds: mean(map(_miss, seeds), UNIT, games),
            TOLERANCE,
        ),
        "Interest": (lambda seeds: mean_interest((each["interest"] for each in seeds), games), HIGH_INTEREST),
    }
    panels = [
        Panel(
            title,
            [line(name, list(own.values()), figure) for name, own in runs.items()],
            guides={"The goal": mark},
        )
        for title, (figure, mark) in figures.items()
    ]
    caption = "The frozen team on fresh games: means over players and seeds, with 95% intervals."
    is_contest = len(runs) > 1  # OLL plays hundreds of times as many games
    return Chart("curves", caption, panels, "", "Games played", x_scale="symlog" if is_contest else "linear")
