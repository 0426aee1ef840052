"""`train` for agents, and agents' files, as a user meets them."""

import json
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from PIL import Image

from mspacman.position import open_stage
from opening import opened
from preyground.errors import UserError
from preyground.learning.agent_training import Training
from preyground.match.build import build_match
from preyground.match.options import parse_setup
from preyground.store.agents import load_agent, read_checkpoint, resume_training

SAMPLE = Path(__file__).parents[1] / "samples" / "agent-1.json"
TRAIN = ("train", "mspacman")
RING = "%%%%%%%%%\n%P.....o%\n%.%%%%%.%\n%...G...%\n%%%%%%%%%\n"
CMA = ("--algorithm", "cma", "--stage", "ring.lay", "--population", 4, "--games", 1, "--workers", 1)


@pytest.fixture(autouse=True)
def _small_and_quick(tmp_path, monkeypatch, request):
    (tmp_path / "ring.lay").write_text(RING)
    monkeypatch.setattr("preyground.learning.agent_training.RETEST_GAMES", 5)
    if "curve" not in request.node.name:
        monkeypatch.setattr("preyground.cli.train_agent.draw_curve", lambda *_: None)


def interrupt_at(monkeypatch, generation):
    judge = Training.judge

    def interrupted(training, referee):
        if len(training.history) == generation:
            monkeypatch.setattr(Training, "judge", judge)
            raise KeyboardInterrupt
        return judge(training, referee)

    monkeypatch.setattr(Training, "judge", interrupted)


def test_training_saves_a_playable_agent_and_its_curve(cli, monkeypatch):
    figures, save = [], Figure.savefig
    monkeypatch.setattr(
        Figure, "savefig", lambda figure, *a, **k: (figures.append(figure), save(figure, *a, **k))
    )
    result = cli(*TRAIN, "--evaluations", 20, "--runs", 3, "--mutation-probability", 0.5, "--json").json()
    assert result["best_score"] == pytest.approx(sum(run["best_score"] for run in result["runs"]) / 3)
    assert result["retest_mean"] == pytest.approx(sum(run["retest_mean"] for run in result["runs"]) / 3)
    assert len({run["best_score"] for run in result["runs"]}) == 3
    with Image.open(result["curve"]) as picture:
        assert picture.format == "PNG"
    (retest,) = (line for line in figures[0].axes[0].lines if line.get_label().startswith("re-test"))
    assert retest.get_ydata()[0] == pytest.approx(result["retest_mean"])
    played = cli("run", "mspacman", "--player", result["out"], "--games", 3, "--json").json()
    assert played["games"] == 3 <= played["rounds"]
    assert played["frames"] > played["steps"]
    assert played["mean_score"] > 0


@pytest.mark.parametrize("words", [("--distances", "Straight", "--seed", 4), ("--algorithm", "random"), CMA])
def test_the_recorded_command_makes_the_same_file(cli, words):
    cli(*TRAIN, *words, "--evaluations", 8, "--out", "a.json", "--json").json()
    command = shlex.split(json.loads(Path("a.json").read_text())["command"])
    cli(*command[1:], "--workers", 1, "--out", "b.json", "--json").json()
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes()


@pytest.mark.parametrize("words", [("--evaluations", 12, "--runs", 2), (*CMA, "--generations", 5)])
def test_resuming_after_ctrl_c_gives_the_unbroken_result(cli, monkeypatch, words):
    whole = cli(*TRAIN, *words, "--out", "whole.json", "--json").json()
    interrupt_at(monkeypatch, 3)
    stopped = cli(*TRAIN, *words, "--out", "cut.json")
    assert (stopped.status, read_checkpoint(Path("cut.json")).generations) == (130, 3)
    assert "--resume" in cli(*TRAIN, *words, "--out", "cut.json").refusal()
    resumed = cli(*TRAIN, "--resume", "--workers", 1, "--out", "cut.json", "--json").json()
    assert resumed["runs"] == whole["runs"]
    assert Path("cut.json").read_bytes() == Path("whole.json").read_bytes()


def test_a_checkpoint_of_a_newer_format_is_left_alone(cli):
    Path("a.json").write_text(newer := '{"kind": "agent", "format": 99}')
    assert "Upgrade" in cli(*TRAIN, "--out", "a.json").refusal()
    assert Path("a.json").read_text() == newer


def test_training_goes_on_while_another_program_holds_the_checkpoint(cli, monkeypatch):
    from preyground.errors import UserError
    from preyground.lab import train

    save = train.save_agent

    def refuse_until_done(path, world, training):
        if not training.is_done:
            raise UserError("Cannot write: it is in use.")
        save(path, world, training)

    monkeypatch.setattr(train, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(train, "save_agent", refuse_until_done)
    assert cli(*TRAIN, "--evaluations", 3, "--out", "held.json", "--json").json()["evaluations"] == 3


def test_a_finished_training_can_be_taken_further_with_no_file_named(cli):
    whole = cli(*TRAIN, "--evaluations", 12, "--out", "whole.json", "--json").json()
    short = cli(*TRAIN, "--evaluations", 5, "--json").json()
    longer = cli(*TRAIN, "--evaluations", 12, "--resume", "--json").json()
    assert (longer["out"], longer["runs"]) == (short["out"], whole["runs"])


def test_a_killed_training_on_two_workers_resumes_to_the_same_result(cli):
    words = [*TRAIN, "--evaluations", "50000", "--runs", "2", "--stage", "ring.lay", "--workers", "2"]
    with subprocess.Popen([sys.executable, "-m", "preyground", *words, "--out", "cut.json"]) as process:
        while process.poll() is None and not Path("cut.json").exists():
            time.sleep(0.02)
        process.kill()
    more = ("--evaluations", read_checkpoint(Path("cut.json")).generations + 5)
    assert more[1] < 50_000
    cli(*TRAIN, "--resume", *more, "--out", "cut.json", "--json").json()
    cli(*words, *more, "--workers", 1, "--out", "whole.json", "--json").json()
    assert Path("cut.json").read_bytes() == Path("whole.json").read_bytes()


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (("--seed", 1), "--seed 0"),
        (("--algorithm", "cma"), "--algorithm esnet"),
        (("--evaluations", 2), "longer"),
        (("--stage", "rose"), "another maze"),
    ],
)
def test_resuming_as_something_else_is_refused_and_loses_nothing(cli, words, named):
    cli(*TRAIN, "--evaluations", 4, "--out", "a.json", "--json").json()
    before = Path("a.json").read_bytes()
    assert named in cli(*TRAIN, "--resume", *words, "--out", "a.json").refusal()
    assert Path("a.json").read_bytes() == before


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ((*TRAIN, "--algorithm", "cmaes"), "Did you mean 'cma'"),
        ((*TRAIN, "--mutation-probability", "nan"), "0 to 1"),
        ((*TRAIN, "--mutation-probability", 90), "0 to 1"),
        ((*TRAIN, "--evaluations", 0), "evaluations"),
        ((*TRAIN, "--evaluations", 10**12), "200,000"),
        ((*TRAIN, "--runs", -1), "--runs"),
        ((*TRAIN, "--evaluations", 5, "--generations", 5), "Give one"),
        ((*TRAIN, "--population", 8), "--population"),
        ((*TRAIN, "--algorithm", "cma", "--population", 0, "--evaluations", 9), "--population"),
        ((*TRAIN, "--algorithm", "cma", "--mutation-probability", 0.5), "--mutation-probability"),
        ((*TRAIN, "--player", "randdir"), "--player"),
        ((*TRAIN, "--out", "."), "folder"),
        ((*TRAIN, "--out", "a.png", "--curve", "a.png"), "both"),
        ((*TRAIN, "--resume", "--out", "ring.lay"), "ring.lay"),
        (("train", "pacman", "--algorithm", "cma"), "--algorithm"),
    ],
)
def test_a_mistaken_option_is_refused(cli, words, named):
    assert named in cli(*words).refusal()


def test_format_1_opens_and_resumes():
    world = open_stage()
    assert load_agent(opened(SAMPLE), world).weights.shape == (141,)
    assert len(resume_training(SAMPLE, world, read_checkpoint(SAMPLE).recipe).history) == 3


def test_an_agent_saved_by_a_windows_editor_reads_the_same(tmp_path):
    path = tmp_path / "agént 1.json"
    path.write_bytes(
        SAMPLE.read_text().replace('"esnet",', '"ESNet",', 1).replace("\n", "\r\n").encode("utf-8-sig")
    )
    assert (
        load_agent(opened(path), open_stage()).weights.tolist()
        == load_agent(opened(SAMPLE), open_stage()).weights.tolist()
    )


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"weights": [0.0] * 140}, "140 weights"),
        ({"weights": [float("nan")] * 141}, "not a sound agent"),
        ({"weights": [1e300] * 141}, "not a sound agent"),
        ({"network": "deep"}, "esnet-straight"),
        ({"game": "pacman"}, "for pacman"),
        ({"kind": "team"}, "team"),
        ({"format": 2}, "Upgrade"),
    ],
)
def test_an_unsound_agent_is_refused(cli, change, named):
    Path("a.json").write_text(json.dumps(json.loads(SAMPLE.read_text()) | change))
    assert named in cli("run", "mspacman", "--player", "a.json").refusal()


def test_a_checkpoint_whose_weights_were_edited_is_not_resumed(cli):
    Path("a.json").write_text(json.dumps(json.loads(SAMPLE.read_text()) | {"weights": [0.0] * 141}))
    assert "edited" in cli(*TRAIN, "--resume", "--out", "a.json").refusal()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=100)
@given(st.data())
def test_a_damaged_checkpoint_resumes_or_is_refused(tmp_path, data):
    stored = json.loads(SAMPLE.read_text())
    part = data.draw(st.sampled_from([stored, stored["training"], stored["training"]["recipe"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(
        st.sampled_from([None, -1, 0, 2, 10**30, 0.5, "", "cma", [], [1.0], {}])
    )
    path = tmp_path / "damaged.json"
    path.write_text(json.dumps(stored))
    try:
        training = resume_training(path, open_stage(), read_checkpoint(path).recipe)
    except UserError as error:
        message = str(error)
        assert "damaged.json" in message
    else:
        assert training.best.tolist() == pytest.approx(stored["weights"])  # powers round by processor


def test_an_agents_file_can_play_outwit():
    match = build_match(parse_setup("mspacman", mode="outwit", player=SAMPLE))
    assert match.prey.player.weights.tolist() == json.loads(SAMPLE.read_text())["weights"]
