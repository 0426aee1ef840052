"""The installed command in its own process, with and without a display."""

import csv
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pygame
import pytest

from preyground.store.profiles import note_lessons, profile_file

COMMAND = [sys.executable, "-m", "preyground"]
PATIENCE_SECONDS = 240  # enough to compile on a busy machine


def environment(**changes):
    merged = {**os.environ, **changes}
    return {name: value for name, value in merged.items() if value is not None}


def run(*arguments, **changes):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, env=environment(**changes), capture_output=True, text=True, timeout=PATIENCE_SECONDS
    )


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def test_keys_lead_from_the_title_screen_to_eating_pellets(display, home):
    variables = environment(DISPLAY=display, SDL_VIDEODRIVER=None, WAYLAND_DISPLAY=None)

    def xdotool(*arguments):
        subprocess.run(["xdotool", *arguments], env=variables, check=True, capture_output=True, timeout=60)

    def has_made(name):
        assert game.poll() is None
        assert time.monotonic() < deadline
        return any(home.glob(name))

    note_lessons(profile_file("Player", pytest.fail), ["move", "dash", "decoy", "fake_out"])
    deadline = time.monotonic() + PATIENCE_SECONDS
    with subprocess.Popen(COMMAND, env=variables) as game:
        try:
            while not has_made("teams/*.json"):  # Return starts Outwit, and T works only in a game
                xdotool("key", "Return", "sleep", "1", "key", "t", "sleep", "0.3")
            xdotool("key", "Escape", "Return")  # resumes, in case a spare Return paused it
            xdotool("keydown", "a", "sleep", "5", "keyup", "a", "key", "Escape", "Up", "Return")
            while not has_made("scores.json"):  # leaving the game saves its score
                time.sleep(0.1)
            xdotool("key", "Escape", "Return")
            assert game.wait(timeout=60) == 0
        finally:
            game.kill()
    assert json.loads((home / "scores.json").read_text())["games"]["mspacman"][0]["points"] >= 10


def test_a_check_leaves_a_picture_and_a_log_and_needs_no_audio_device(tmp_path):
    picture, log = tmp_path / "last.png", tmp_path / "frames.csv"
    checks = ["--frames", 20, "--screenshot", picture, "--frame-log", log]
    done = run("play", "pacman", "--player", "adv", "--size", "640x480", *checks, SDL_AUDIODRIVER="absent")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    image = pygame.image.load(picture)
    assert image.size == (640, 480)
    assert pygame.mask.from_threshold(image, (255, 216, 48), (8, 8, 8)).count() > 50  # the player's yellow
    rows = list(csv.DictReader(log.read_text().splitlines()))
    assert [int(row["frame"]) for row in rows] == list(range(20))
    assert all(0 <= float(row["learn_ms"]) <= float(row["frame_ms"]) for row in rows)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_screenshots_name_need_not_be_utf_8(cli, monkeypatch):
    monkeypatch.setattr("preyground.match.warmup.is_compiled", lambda _: True)
    name = os.fsdecode(b"\xff.png")
    assert cli("play", "pacman", "--size", "320x240", "--frames", 1, "--screenshot", name).status == 0
    assert Path(name).read_bytes().startswith(b"\x89PNG")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_points_to_run():
    done = run(DISPLAY=None, WAYLAND_DISPLAY=None, SDL_VIDEODRIVER=None)
    assert done.returncode == 2
    assert "no display" in done.stderr
    assert "preyground run" in done.stderr


def test_plain_pygame_gets_the_repair(tmp_path):
    (tmp_path / "pygame.py").write_text("")
    done = run(PYTHONPATH=os.pathsep.join([str(tmp_path), *sys.path]))
    assert done.returncode == 2
    assert "pip install pygame-ce" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play", "GAME"),
        ("plya pacman", "plya"),
        ("play pacmann", "Did you mean 'pacman'"),
        ("play pacman --sise 800x600", "--sise"),
        ("play pacman --size 800", "1280x720"),
        ("play pacman --size 99999x600", "7680x4320"),
        ("play pacman --frames 0", "--frames"),
        ("play pacman --budget-ms nan", "--budget-ms"),
        ("play pacman --screenshot last.doc", ".png"),
        ("play pacman --player avd", "adv"),
        ("play pacman --catch-rate 50", "--catch-rate"),
        ("play pacman --opponents followers --learner oll", "followers"),
        ("play pacman --profile Ada --learner oll", "--learner"),
        ("play pacman --profile a-name-that-is-far-too-long", "16"),
        ("play pacman --stage nowhere.lay", "nowhere.lay"),
    ],
)
def test_a_mistake_gets_one_plain_line(arguments, cause, cli):
    message = cli(*arguments.split()).refusal()
    assert message.count("\n") == 1
    assert cause in message
