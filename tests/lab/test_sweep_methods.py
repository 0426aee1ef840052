import re
from itertools import product
from pathlib import Path
from textwrap import dedent

import numpy as np
import pytest

import preyground
from preyground.lab.report import charts, latex
from preyground.lab.stats import Estimate
from preyground.lab.sweeps.estimates import SweepRun
from preyground.lab.sweeps.figures import cell_chart, method_charts
from preyground.lab.sweeps.methods import default_factors, find_methods
from preyground.lab.trials.learning_run import Checkpoint, Record

MANUAL = Path(__file__).parents[2] / "docs" / "research.md"


def runs_of(value, **grid):
    """A run for each combination. Every measure is what `value` gives for its settings."""
    grid = {"game": ["pacman"], "learner": ["a"], "player": ["cb"], "stage": ["normal"], "seed": [0]} | grid
    for values in product(*grid.values()):
        settings = dict(zip(grid, values, strict=True))
        figures = dict.fromkeys(("interest", "catch_rate", "coverage"), value(**settings)) | {"games": 10**6}
        curve = [Checkpoint(mark, mark, 0, figures) for mark in (0, 50)]
        yield SweepRun(settings, Record(figures, curve, {"start": figures, "end": figures}, None))


def methods_of(runs):
    planned = [run.settings for run in runs]
    return find_methods(runs, planned, default_factors(planned))


def width(estimate):
    return estimate.high - estimate.low


def test_more_seeds_do_not_hide_that_players_differ():
    def interval(seeds):
        runs = runs_of(lambda player, **_: player, player=[0.4, 0.5, 0.6], learner="ab", seed=range(seeds))
        return methods_of(list(runs))[0].mean("coverage")

    assert interval(2).value == pytest.approx(0.5)
    assert width(interval(50)) > 2 * 4.30 * 0.1 / 3**0.5  # Student's, for three values
    assert width(interval(50)) == pytest.approx(width(interval(2)), abs=1e-3)


def test_a_difference_is_paired_over_the_runs_that_both_methods_have():
    grid = {"learner": [0.0, 0.1], "player": [0.1, 0.4, 0.8], "seed": range(3)}
    runs = list(runs_of(lambda player, learner, **_: player + learner, **grid))
    baseline, other = methods_of(runs[:-3])  # the second method failed against the last player
    assert (baseline.difference("coverage"), other.paired_runs) == (None, 6)
    assert other.difference("coverage").value == pytest.approx(0.1)
    assert width(other.difference("coverage")) < 0.001 < width(other.mean("coverage"))


def test_intervals_cover_the_truth_when_players_and_mazes_both_matter():
    rng, covered = np.random.default_rng(0), 0
    for _ in range(100):
        players, mazes = rng.normal(0, 0.03, 5), rng.normal(0, 0.03, 8)
        runs = runs_of(
            lambda player, seed, **_: 0.5 + player + seed + rng.normal(0, 0.01), player=players, seed=mazes
        )
        runs = list(runs)
        mean = find_methods(runs, [run.settings for run in runs], ["player", "stage"])[0].mean("coverage")
        covered += mean.low < 0.5 < mean.high
    assert covered >= 93


def test_a_seed_that_makes_the_maze_is_not_taken_for_independent_games():
    def interval(stage):
        runs = runs_of(lambda seed, **_: seed, learner=["off"], stage=[stage], seed=[0.2, 0.5, 0.8])
        return methods_of(list(runs))[0].mean("catch_rate")

    assert width(interval("normal")) < 0.01 < 0.5 < width(interval("generated"))


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        ({"player": ["cb", "adv"], "stage": "xy"}, [("cb", None), ("adv", "cb")]),
        ({"player": ["cb", "adv"], "learner": "ab"}, [("a", None), ("b", "a")]),
        ({"ghosts": [2, 3]}, [("ghosts 2", None), ("ghosts 3", "ghosts 2")]),
        (
            {"learner": "ab", "ghosts": [2, 3]},
            [
                ("a, ghosts 2", None),
                ("a, ghosts 3", None),
                *((f"b, ghosts {n}", f"a, ghosts {n}") for n in (2, 3)),
            ],
        ),
    ],
)
def test_which_runs_make_a_method_and_which_is_its_baseline(grid, expected):
    methods = methods_of(list(runs_of(lambda **_: 0.5, **grid)))
    assert [(each.label, each.baseline and each.baseline.label) for each in methods] == expected


def test_a_users_name_stays_text_in_latex():
    rows = [{"method": "[a_b] \\input{x} 5% & $\n\n", "mean_score": Estimate(1234, 1000, float("inf"))}]
    text = latex.render({"From #1": rows})
    assert r"{[}a\_b] \textbackslash{}input\{x\} 5\% \& \$   & $1{,}234$ \\" in text
    assert r"$[1{,}000,\ \infty]$" in text
    assert r"\emph{From \#1}" in text


def test_thirty_methods_fit_a_page_and_no_two_titles_collide():
    names = [f"methods/adaptive.py:HillClimber(mutation=0.{n}, rounds=100)" for n in range(30)]
    runs = list(runs_of(lambda **_: 0.5, learner=names))
    *others, curves = method_charts(methods_of(runs), ["interest"])
    with charts.matplotlib.style.context(charts.STYLE):
        for chart in (others[0], cell_chart({run.settings["learner"]: [run] for run in runs}), curves):
            figure = charts.lay_out(chart)
            assert figure.get_figheight() < 1.1 * figure.get_figwidth()
        figure.draw_without_rendering()
    titles = [axes._left_title.get_window_extent() for axes in figure.axes]
    assert [title.count_overlaps(titles) for title in titles] == [1] * 30


@pytest.mark.usefixtures("no_drawing")
def test_the_manuals_method_goes_from_a_file_to_a_table(tmp_path):
    section = MANUAL.read_text("utf-8").partition("## From a new method to a table")[2]
    method, grid = map(dedent, re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)[:2])
    (tmp_path / "method.py").write_text(method)
    small = (
        grid.replace("seeds = 10", "seeds = 2")
        .replace("games = 50", "games = 6")
        .replace(', "adv", "novice", "person"', "")
    )
    (tmp_path / "compare.toml").write_text(small)
    rows = preyground.sweep(tmp_path / "compare.toml", tmp_path).tables["sweep-methods"]
    assert [(row["players"], row["seeds"], row["baseline"]) for row in rows] == [(2, 2, None)] + [
        (2, 2, "off")
    ] * 5
    assert rows[-1]["method"] == "method.py:Shake(noise=1.0, patience=150)"
    assert rows[-1]["interest_difference"] == pytest.approx(rows[-1]["interest"] - rows[0]["interest"])
    assert rows[-1]["interest_difference"]
    assert "Shake(noise=1.0, patience=150)" in (tmp_path / "sweep-methods.tex").read_text()
