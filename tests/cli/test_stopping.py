"""Signals keep finished work, and no process outlives its parent."""

import json
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import psutil
import pytest

from preyground.lab.run import play
from preyground.match.build import build_match
from preyground.match.options import parse_setup
from preyground.processes import STOP_SIGNALS, signals_as_interrupts

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without asking it")


@pytest.fixture(autouse=True)
def _usual_signals():
    """`nohup` and a shell's `&` start the tests with some signals ignored."""
    usual = {signal.SIGINT: signal.default_int_handler, **dict.fromkeys(STOP_SIGNALS, signal.SIG_DFL)}
    before = {number: signal.signal(number, handler) for number, handler in usual.items()}
    yield
    for number, handler in before.items():
        signal.signal(number, handler)


STUCK_IN_THE_THIRD_GAME = """
import os, signal
class Player:
    def __init__(self, seed):
        self.games = 0
    def end_round(self, result):
        self.games += 1
    def act(self, view):
        while self.games == 2: os.kill(os.getpid(), signal.{name})
        return view.legal[0]
"""


@needs_signals
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_keeps_the_finished_games_and_shows_where_a_plug_in_was(cli, name):
    Path("bot.py").write_text(STUCK_IN_THE_THIRD_GAME.format(name=name))
    outputs = ["--log", "log.csv", "--save-team", "team.json", "--record", "games.replay", "--json"]
    stopped = cli("run", "pacman", "--player", "bot.py:Player", *outputs)
    assert (stopped.status, json.loads(stopped.out)["games"]) == (130, 2)
    assert "bot.py, line 9: while self.games == 2" in stopped.err
    assert len(Path("log.csv").read_text().splitlines()) == 1 + 2
    assert json.loads(Path("team.json").read_text())["kind"] == "team"
    assert cli("replay", "games.replay", "--json").json()["games"] == 2


@needs_signals
def test_a_second_signal_does_not_cut_the_saving_short():
    with signals_as_interrupts():
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGTERM)
        signal.raise_signal(signal.SIGHUP)
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def interrupt(monkeypatch, function):
    monkeypatch.setattr(f"preyground.{function}", Mock(side_effect=KeyboardInterrupt))


def test_a_stopped_benchmark_prints_the_finished_parts(cli, monkeypatch):
    interrupt(monkeypatch, "timing.kernels.rehearsal")
    stopped = cli("bench", "steps", "rehearsal", "--game", "deadend", "--seconds", 0.001, "--json")
    assert (stopped.status, list(json.loads(stopped.out))) == (130, ["version", "python", "steps"])


def test_a_stopped_dry_run_of_a_study_says_how_to_resume(cli, monkeypatch):
    interrupt(monkeypatch, "lab.study.dry_run.simulate")
    stopped = cli("study", "example", "--out", "trial", "--simulate", 2)
    assert stopped.status == 130
    assert "kept in trial: run the command again" in stopped.err


def test_a_stopped_film_says_so_and_leaves_the_old_one(cli, monkeypatch):
    Path("clip.gif").write_bytes(b"old")
    interrupt(monkeypatch, "ui.playing.session.Session.update")
    stopped = cli("play", "pacman", "--player", "adv", "--export", "clip.gif")
    assert stopped.status == 130
    assert "clip.gif was not written" in stopped.err
    assert Path("clip.gif").read_bytes() == b"old"


PARENT = "import os, subprocess, sys; subprocess.call([sys.executable, '-c', sys.argv[1], str(os.getpid())])"
CHILD = """
import os, sys, time
from preyground.processes import end_with_parent
end_with_parent(int(sys.argv[1]))
print(os.getpid(), flush=True)
time.sleep(600)
"""


def test_a_child_ends_when_its_parent_is_killed():
    with subprocess.Popen([sys.executable, "-c", PARENT, CHILD], stdout=subprocess.PIPE) as launched:
        child = psutil.Process(int(launched.stdout.readline()))
        psutil.Process(int(child.cmdline()[-1])).kill()
        assert launched.communicate(timeout=60)[0] == b""  # the pipe closes only once the child has ended


def test_progress_counts_a_game_as_done_only_after_its_rehearsal():
    reports = []
    play(build_match(parse_setup("pacman", learner="director", rehearsal_steps=20_000)), 1, reports.append)
    assert reports == sorted(reports)
    assert reports[0] < 0.5
    assert reports[-1] == 1
