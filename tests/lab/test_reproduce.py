import json
import subprocess
import sys

import numpy as np
import pytest

import preyground
from preyground.errors import UserError
from preyground.lab import catalogue
from preyground.lab.claims import Verdict
from preyground.lab.experiments.oll.runs import Case
from preyground.lab.experiments.sensitivity import percent_shifts
from preyground.lab.experiments.switching import hardest_change
from preyground.lab.report import charts
from preyground.lab.trials.relay import Leg
from preyground.lab.trials.teams import Measurement


def command(*arguments, folder=None):
    return subprocess.run(
        [sys.executable, "-m", "preyground", *arguments], capture_output=True, text=True, cwd=folder
    )


@pytest.fixture(scope="module")
def smoke_run(tmp_path_factory):
    """Every figure is laid out, which finds a series that does not fit its panel, but none is painted."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(charts, "draw", lambda chart: {"png": repr(charts.lay_out(chart)).encode()})
        return preyground.reproduce("all", tmp_path_factory.mktemp("all"), quick=True)


def test_every_experiment_gives_claims_data_and_figures(smoke_run):
    assert not smoke_run.failures
    page, folder = smoke_run.report.read_text(encoding="utf-8"), smoke_run.report.parent
    assert "smoke run" in page
    assert len({claim["experiment"] for claim in smoke_run.claims}) == len(catalogue.experiments())
    for name in {claim["experiment"] for claim in smoke_run.claims}:
        assert list(folder.glob(f"{name}-*.csv"))
        assert list(folder.glob(f"{name}-*.png"))
    assert {claim["verdict"] for claim in smoke_run.claims} == set(Verdict)


def test_the_papers_tables_are_whole(smoke_run):
    assert (len(smoke_run.tables["table1-values"]), len(smoke_run.tables["table2-values"])) == (24, 18)
    stated = {row["player"]: row["paper"] for row in smoke_run.tables["esnet-means"] if row["paper"]}
    assert list(stated.values()) == [439, 557, 2503, 5543, 6000, 6175]  # the means that the paper prints
    assert len({row["order"] for row in smoke_run.tables["switching-legs"]}) == 6


@pytest.mark.parametrize(("name", "planned"), [("pacman-oll", 36), ("deadend-oll", 45)])
def test_report_lists_team_classes_that_training_did_not_produce(smoke_run, name, planned):
    experiments = smoke_run.tables[f"{name}-experiments"]
    assert len({tuple(row[key] for key in Case._fields) for row in experiments}) == len(experiments) < planned
    assert f"{len(experiments)} of the paper&#x27;s {planned}" in smoke_run.report.read_text(encoding="utf-8")
    emerged = {(row["trainer"], row["behaviour"]) for row in smoke_run.tables[f"{name}-training"]}
    assert {(row["trainer"], row["behaviour"]) for row in experiments} <= emerged


def test_a_saved_team_is_made_again_by_its_command(smoke_run, tmp_path):
    saved = json.loads(min((smoke_run.report.parent / "teams").iterdir()).read_text())
    assert command(*saved["command"].split()[1:], "--out", "again.json", folder=tmp_path).returncode == 0
    assert json.loads((tmp_path / "again.json").read_text())["members"] == saved["members"]


@pytest.mark.usefixtures("no_drawing")
def test_an_experiment_alone_matches_its_part_of_all_and_the_seed_matters(smoke_run, tmp_path):
    alone, other = (preyground.reproduce("table1", tmp_path, quick=True, seed=seed) for seed in (0, 1))
    assert smoke_run.tables["table1-values"] == alone.tables["table1-values"] != other.tables["table1-values"]


@pytest.mark.usefixtures("no_drawing")
def test_an_experiment_with_a_failed_job_claims_nothing_and_keeps_the_rest(tmp_path, monkeypatch):
    usual = Measurement.run

    def run(self) -> dict:
        return 1 / 0 if self.setup.stage.name == "hard" else usual(self)

    monkeypatch.setattr(Measurement, "run", run)
    results = preyground.reproduce("table1", tmp_path, quick=True)
    assert (len(results.failures), len(list((tmp_path / "jobs").iterdir())), results.claims) == (6, 18, [])


def test_a_change_of_player_is_not_cancelled_by_its_reverse():
    easy, hard = Leg("cb", [0], [0.8], True, 0.8), Leg("adv", [0], [0.5], True, 0.5)
    change, fall = hardest_change([[hard, easy], [easy, hard]], games=100)
    assert (change, fall.value) == ("CB to ADV", pytest.approx(0.3))


def test_a_weights_shift_matches_a_worked_case():
    # T alone is 1. Its weight goes from 1 of 4 to 1.5 of 4.5, so interest goes from 1/4 to 1/3.
    assert percent_shifts(np.array([[1.0, 0, 0], [0.5, 0.5, 0.5]]), (1, 2, 1), 0, 50) == pytest.approx(
        [100 / 3, 0]
    )


@pytest.mark.parametrize(
    ("name", "sizes", "words"),
    [
        ("tabel1", {}, "Did you mean 'table1'"),
        ("table1", {"gmes": 5}, "'games'"),
        ("all", {"games": 0}, "from 1"),
    ],
)
def test_a_mistake_is_named(tmp_path, name, sizes, words):
    with pytest.raises(UserError, match=words):
        preyground.reproduce(name, tmp_path, sizes=sizes)


def test_the_command_lists_experiments_without_loading_arrays():
    script = (
        "import atexit, sys; atexit.register(lambda: print('numpy' in sys.modules))\n"
        "from preyground.cli.main import main; sys.argv[1:] = ['reproduce']; main()"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert set(catalogue.names()) <= set(printed)
    assert printed[-1] == "False"
