import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import preyground
from preyground.errors import UserError
from preyground.files import LEVELS
from preyground.lab.sweeps.keys import AXES
from preyground.lab.sweeps.plan import plan_sweep
from preyground.lab.sweeps.reading import read_sweep

pytestmark = pytest.mark.usefixtures("no_drawing")

SAMPLE = Path(__file__).parents[1] / "samples" / "sweep-1.toml"
PACMAN = 'game = "pacman"\n'
BOT = """
import random
class Player:
    def __init__(self, seed):
        random.seed(seed)
        self.seed = seed
    def act(self, view):
        if self.seed == {fatal_seed}:
            raise RuntimeError("unlucky")
        return random.choice({moves})
"""


def write_bot(folder, fatal_seed=-1, moves=("left", "right", "up")):
    (folder / "bot.py").write_text(BOT.format(fatal_seed=fatal_seed, moves=moves))


def test_the_sample_gives_each_learner_only_its_own_parameters():
    plan = plan_sweep(read_sweep(SAMPLE))
    first_seed = [run for run in plan.runs if run["seed"] == 0]
    assert [(r["game"], r["opponents"], r["learner"], r.get("period_steps")) for r in first_seed] == [
        ("pacman", "dull", "off", None),
        ("pacman", "dull", "oll", 10),
        ("pacman", "dull", "oll", 50),
        ("pacman", "followers", "off", None),
        ("deadend", "dull", "off", None),
        ("deadend", "dull", "oll", 25),
    ]
    assert len(plan.runs) == 2 * len(first_seed)
    assert [(run["opponents"], run["learner"]) for run in plan.skipped] == [("followers", "oll")]


def test_parameters_reach_the_learner_and_claims_are_judged(tmp_path):
    results = preyground.sweep(SAMPLE, tmp_path)
    generations = {run["period_steps"]: run["generations"] for run in results.tables["sweep-runs"]}
    assert generations[10] > 2 * generations[50] > generations[None] == 0
    assert [claim["verdict"] for claim in results.claims] == ["holds", "does not hold"]


def test_a_run_of_a_sweep_is_the_run_of_the_command(tmp_path, sweep_file):
    write_bot(tmp_path)
    grid = sweep_file(PACMAN + 'player = ["cb", "bot.py:Player"]\ngames = 6\nseed = 5\ncheckpoint_every = 2')
    rows = preyground.sweep(grid, tmp_path / "out").tables["sweep-runs"]
    for row, player in zip(rows, ["cb", f"{tmp_path}/bot.py:Player"], strict=True):
        alone = preyground.run("pacman", player=player, games=6, seed=5).summary
        assert alone.items() - row.items() == {("sim_seconds", alone["sim_seconds"])}


def test_the_directors_target_is_kept_apart_from_the_catch_rate(tmp_path, sweep_file):
    grid = sweep_file(PACMAN + 'learner = "director"\ncatch-rate = 0.3\nrehearsal_steps = 0\ngames = 2')
    (row,) = preyground.sweep(grid, tmp_path).tables["sweep-runs"]
    assert row["target_catch_rate"] == 0.3
    assert row["catch_rate"] in (0, 0.5, 1)


def test_a_learner_with_no_target_is_measured_from_the_others_target(tmp_path, sweep_file):
    def results(targets):
        text = f'opponents = "lively"\nlearner = ["off", "staircase"]\ncatch_rate = {targets}\n'
        text += "games = 2\nseeds = 2\n"
        claim = '[[claim]]\nsays = "Close."\nmeasure = "miss"\nof = { learner = "off" }\nbelow = 0.9'
        return preyground.sweep(sweep_file(PACMAN + text + claim), tmp_path)

    for row in results(0.2).tables["sweep-runs"]:
        assert (row["miss"], row["end_miss"]) == (
            abs(row["catch_rate"] - 0.2),
            abs(row["end_catch_rate"] - 0.2),
        )
    several = results([0.2, 0.7])
    off, *staircases = several.tables["sweep-methods"]
    assert off["miss"] is None
    assert [(row["miss"] > 0, row["miss_difference"]) for row in staircases] == [(True, None)] * 2
    assert several.claims[0]["verdict"] == "cannot tell"


def test_a_failed_job_is_reported_and_loses_no_other(tmp_path, sweep_file):
    write_bot(tmp_path, fatal_seed=1)
    results = preyground.sweep(
        sweep_file(PACMAN + 'player = "bot.py:Player"\ngames = 2\nseeds = 3'), tmp_path
    )
    assert [run["seed"] for run in results.tables["sweep-runs"]] == [0, 2]
    (failure,) = results.failures
    assert "seed 1" in failure.job
    assert 'line 9: raise RuntimeError("unlucky")' in failure.message
    assert "unlucky" in results.report.read_text(encoding="utf-8")


def test_an_earlier_reports_claims_do_not_outlive_it(tmp_path, sweep_file):
    for learner in ("oll", "off"):
        preyground.sweep(sweep_file(PACMAN + f'learner = "{learner}"\ngames = 2'), tmp_path)
        assert ("OLL" in (tmp_path / "claims.csv").read_text()) == (learner == "oll")


def test_a_kept_result_of_a_newer_format_is_left_alone(tmp_path, sweep_file):
    preyground.sweep(grid := sweep_file(PACMAN + "games = 1"), tmp_path / "out")
    (kept,) = (path for path in (tmp_path / "out").rglob("*.json") if '"kind": "result"' in path.read_text())
    kept.write_text(newer := '{"kind": "result", "format": 99}')
    with pytest.raises(UserError, match="Upgrade Preyground"):
        preyground.sweep(grid, tmp_path / "out")
    assert kept.read_text() == newer


def test_a_changed_plugin_or_stage_is_not_served_from_kept_results(tmp_path, sweep_file):
    grid = sweep_file(PACMAN + 'player = "bot.py:Player"\nstage = "my.lay"\ngames = 3')

    def result(stage, moves):
        shutil.copy(LEVELS / "pacman" / f"{stage}.lay", tmp_path / "my.lay")
        write_bot(tmp_path, moves=moves)
        return preyground.sweep(grid, tmp_path / "out").tables["sweep-runs"][0]

    assert result("normal", ["stay"])["mean_score"] == 0
    assert result("normal", ["left", "right"])["mean_score"] > 0
    assert result("hard", ["left", "right"])["t_max"] == 466


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PACMAN + 'playr = "cb"', "no key 'playr'. Did you mean 'player'"),
        (PACMAN + 'stages = ["hard"]', "Did you mean 'stage'"),
        (PACMAN + 'teams = ["dull"]', "Did you mean 'opponents'"),
        (PACMAN + "[[grid]]\nmutation_probabilty = 0.1", "Did you mean 'mutation_probability'"),
        (PACMAN + '[[claim]]\nsays = "x"\nabov = 1', "Did you mean 'above'"),
        (PACMAN + '[[claim]]\nsays = "x"\nabove = 1\nof = { player = "cb" }', "no run has that"),
        (PACMAN + '[[claim]]\nsays = "x"\nabove = nan', "takes a number"),
        (PACMAN + '[[claim]]\nsays = "x"\nabove = 1\nbelow = 0', "No value is both"),
        (PACMAN + 'player = ["cb", "advv"]', "Did you mean 'adv'"),
        (PACMAN + f'stage = "{"x" * 300}"', "no Pac-Man stage"),
        (PACMAN + f'stage = "{"x" * 300}.lay"', "Cannot read"),
        (PACMAN + 'player = "human"', "needs a window"),
        (PACMAN + 'player = "absent.py:Player"', "no file"),
        (PACMAN + 'opponents = "followers"\nlearner = "oll"', "has none"),
        (PACMAN + 'learner = "off"\nperiod_steps = 5', "which no run has"),
        (PACMAN + 'learner = "director"\nobjective = "fun"', "no objective 'fun'"),
        (PACMAN + "mutation_probability = nan", "from 0 to 1"),
        (PACMAN + "games = 0", "from 1 to"),
        (PACMAN + "seed = []", "is empty"),
        (PACMAN + "seed = 1\nseeds = 2", "Keep one"),
        (PACMAN + "seeds = 100000\ngames = [1, 2]", "200,000 runs, over the limit"),
        (PACMAN + "games = 5000\ncheckpoint_every = 1", "at most 1,000 checkpoints"),
        (PACMAN + "format = 2", "Upgrade"),
        (PACMAN + "grid = 3", "takes a table"),
        ('games = ["pacman"]', "use the key 'game'"),
        ("game = pacman", "not valid TOML.*line 1"),
        ("", "names no game"),
    ],
)
def test_a_mistake_is_named_before_any_job_runs(sweep_file, text, words):
    with pytest.raises(UserError, match=words):
        plan_sweep(read_sweep(sweep_file(text)))


def test_a_file_saved_or_typed_another_way_reads_the_same(sweep_file):
    clean = plan_sweep(read_sweep(sweep_file(PACMAN + 'learner = "oll"\nperiod_steps = 5\nseeds = 2'))).jobs
    typed = '\r\nGame = "PacMan "\r\n\r\n[grid]\r\nLEARNER = ["OLL"]\r\nperiod-steps = 5\r\nseeds = [0, 1, 1]'
    for encoding in ("utf-8-sig", "utf-16"):
        assert plan_sweep(read_sweep(sweep_file(typed.encode(encoding)))).jobs == clean


VALUES = ["0", "-1", "2", "1.5", "inf", "true", '""', '"oll"', '"~x/a.b"', '"\\u0000"', "[]", "[[1]]", "{}"]
KEYS = [*AXES, "seeds", "title", "grid", "claim", "fresh_games", "checkpoint_every", "format"]
LINES = st.dictionaries(st.sampled_from(KEYS[1:]), st.sampled_from([*VALUES, f'"{"x" * 300}"']), max_size=2)


@given(LINES, st.text(max_size=5))
def test_any_file_gives_a_plan_or_a_plain_error(tmp_path_factory, lines, ending):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    for tail in ("", ending):
        text = PACMAN + "".join(f"{key} = {value}\n" for key, value in lines.items()) + tail
        path.write_text(text, encoding="utf-8")
        with suppress(UserError):
            assert plan_sweep(read_sweep(path)).jobs


def test_the_report_names_each_first_team_and_says_when_they_differ(tmp_path, sweep_file):
    grid = PACMAN + 'learner = ["oll", "oll-rehearsal"]\nrehearsal_steps = 0\ngames = 1\n{}\n'
    claim = '[[claim]]\nsays = "x"\nof = { learner = "oll" }\nabove = { learner = "oll-rehearsal" }'
    results = preyground.sweep(sweep_file(grid.format(claim)), tmp_path)
    assert [run["opponents"] for run in results.tables["sweep-runs"]] == ["lively", "dull"]
    assert "different teams: lively against dull" in results.claims[0]["claim"]
    assert "oll from lively; oll-rehearsal from dull" in results.report.read_text("utf-8")
    results = preyground.sweep(sweep_file(grid.format(f'opponents = "dull"\n{claim}')), tmp_path)
    assert "different teams" not in results.report.read_text("utf-8")


def test_a_claim_may_have_two_bounds_and_low_pursuit_gets_a_warning(tmp_path):
    claim = (
        '[[claim]]\nsays = "x"\nmeasure = "pursuit"\nof = {{ opponents = "{}" }}\nabove = {}\nbelow = {}\n'
    )
    claims = [
        claim.format("patrol", -0.3, 0.3),
        claim.format("followers", -0.3, 0.3),
        claim.format("followers", '{ opponents = "patrol" }', 0.3),
    ]
    file = tmp_path / "grid.toml"
    file.write_text(PACMAN + 'opponents = ["followers", "patrol"]\nseeds = 5\n' + "".join(claims))
    result = preyground.sweep(file, tmp_path / "out")
    assert [each["verdict"] for each in result.claims] == ["holds", "does not hold", "holds", "does not hold"]
    assert "That goes for patrol (" in result.report.read_text(encoding="utf-8")
