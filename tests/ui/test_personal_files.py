"""Settings, scores and profiles: sound, damaged and unwritable."""

import shutil
from pathlib import Path

import pytest

from preyground.match.options import parse_setup
from preyground.match.saving.profiles import recall
from preyground.store.personal import home
from preyground.store.profiles import profile_file
from preyground.store.scores import PLACES, HighScores, Score
from preyground.store.settings import SettingsFile
from preyground.ui.input.actions import Action
from preyground.ui.input.keyboard import Keyboard
from preyground.ui.screens.app import App
from preyground.ui.screens.play import open_play
from preyground.ui.window import WindowOptions

SAMPLES = Path(__file__).parents[1] / "samples"


def score(points):
    return Score(points, 0, "normal", "lively", "2026-01-01")


def files():
    paths = {"settings": home() / "settings.json", "profile": profile_file("Ada", print).path}
    paths["profile"].parent.mkdir(exist_ok=True)
    return {**paths, "scores": paths["settings"].with_name("scores.json")}


def visit():
    """Reads and writes all three files, and returns the best score."""
    with App(WindowOptions((320, 240))) as app:
        app.push(
            play := open_play(app, parse_setup("pacman", player="random", learner="director"), 20, "Ada")
        )
        play.session.fast_forward_until = 1
        while not play.session.mode.learner.model.is_known:
            app.frame(0.05)
        app.save_settings()
        app.scores.add("pacman", score(70))
        app.scores.add("pacman", score(10))
        play.save_team()
        return app.scores.best("pacman")


@pytest.mark.parametrize("save_as", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-16")])
def test_format_1_opens(normal, save_as):
    for kind, path in files().items():
        path.write_bytes(save_as((SAMPLES / f"{kind}-1.json").read_text()))
    settings = SettingsFile(pytest.fail).settings
    assert (settings.volume, Keyboard(settings.keys).label(Action.PAUSE)) == (3, "O")
    assert HighScores(pytest.fail).best("pacman") == 2160
    kept = recall(profile_file("ADA", pytest.fail), normal)
    assert (kept.rank, kept.fit.delay) == (3, 2)
    assert kept.team.weights.shape == (1, len(normal.directing.features))
    assert len(kept.fit.feature_weights) == len(normal.modelling.features.names)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: b"",
        lambda text: text[: len(text) // 2].encode(),
        lambda text: bytes(range(256)),
        lambda text: b"[]",
        lambda text: text.replace(": 3,", ": -3,").encode(),
    ],
)
def test_a_damaged_file_is_set_aside_and_play_goes_on(damage, capsys):
    contents = {path: damage((SAMPLES / f"{kind}-1.json").read_text()) for kind, path in files().items()}
    for path, content in contents.items():
        path.write_bytes(content)
    assert visit() == 70
    for path, content in contents.items():
        assert path.with_stem(f"{path.stem}.damaged").read_bytes() == content
        assert path.read_bytes() != content
    assert capsys.readouterr().err.count("set aside") == 3


def test_a_damaged_file_that_cannot_be_moved_is_not_overwritten(monkeypatch):
    def refuse(*_):
        raise PermissionError

    for path in files().values():
        path.write_text("{oops")
    monkeypatch.setattr(Path, "rename", refuse)
    assert visit() == 70
    assert [path.read_text() for path in files().values()] == ["{oops"] * 3


def test_play_goes_on_when_nothing_can_be_written(home, capsys):
    shutil.rmtree(home)
    home.write_text("a file where the folder should be")
    assert visit() == 70
    assert "Cannot write" in capsys.readouterr().err


def test_two_windows_keep_each_others_scores_and_only_the_best_stay():
    first, second = HighScores(pytest.fail), HighScores(pytest.fail)
    for points in range(10, 10 * PLACES + 1, 10):
        assert first.add("pacman", score(points)) == 1
    assert [second.add("pacman", score(points)) for points in (5, 95)] == [None, 2]
    assert [entry.points for entry in HighScores(pytest.fail).table("pacman")][::9] == [100, 20]
