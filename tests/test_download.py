"""The download's launcher and locks. `scripts/build-download` tests the built zip itself."""

import sys
import tomllib
from pathlib import Path
from runpy import run_path

import pytest
from packaging.requirements import Requirement

from preyground.cli import main
from preyground.errors import UserError

ROOT = Path(__file__).resolve().parents[1]
DOWNLOAD = ROOT / "scripts" / "download"


@pytest.fixture
def launcher():
    return run_path(str(DOWNLOAD / "launcher.py"))["main"].__globals__


def test_each_dependency_is_locked_at_an_allowed_version_or_left_out(launcher):
    lines = (DOWNLOAD / "libraries.lock").read_text().splitlines()
    locked = dict(line.split()[0].split("==") for line in lines if not line.startswith("#"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for needed in map(Requirement, project["dependencies"]):
        if not needed.marker and needed.name not in launcher["LEFT_OUT"]:
            assert locked[needed.name] in needed.specifier


@pytest.mark.parametrize(
    ("error", "status", "logged"),
    [(UserError("No maze."), 2, "preyground: No maze."), (ValueError("No maze."), 1, "Traceback")],
)
def test_a_failure_with_no_console_shows_its_cause_and_names_a_log(
    launcher, monkeypatch, tmp_path, error, status, logged
):
    def fail():
        raise error

    shown = []
    monkeypatch.setitem(launcher, "show_message", shown.append)
    monkeypatch.setattr("platformdirs.user_log_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(main, "_run_command", fail)
    monkeypatch.setattr(sys, "stderr", None)
    assert launcher["run_without_console"]() == status
    (message,), (log,) = shown, tmp_path.iterdir()
    assert "No maze." in message
    assert str(log) in message
    assert logged in log.read_text()


def test_a_clean_exit_with_no_console_shows_nothing(launcher, monkeypatch):
    shown = []
    monkeypatch.setitem(launcher, "show_message", shown.append)
    monkeypatch.setattr(main, "_run_command", lambda: None)
    assert launcher["run_without_console"]() == 0
    assert not shown
