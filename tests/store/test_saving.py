"""Saving when another window writes too, when a later release wrote the file, and after a kill."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from preyground.files import ABANDONED_AFTER_SECONDS, replacing, write_text
from preyground.store.profiles import Acquaintance, profile_file
from preyground.store.replays import KEPT_RUNS, keep_replay, recent_replays
from preyground.store.scores import DAILY, PLACES, TALK, HighScores, Score
from preyground.store.settings import Choices, SettingsFile


def score(points, day="2026-01-01", **details):
    return Score(points, 0, "normal", "lively", day, **details)


def add_replay(warn=pytest.fail):
    return keep_replay(lambda path: write_text(path, "{}"), "pacman", "classic", 10, "", warn)


def add_to_profile(game, warn=pytest.fail):
    with profile_file("Ada", warn).editing() as profile:
        profile.games[game] = Acquaintance(0, 0, (0, 0, 0), {}, [{}])


def at_once(work, count):
    """Each thread takes the file lock for itself, as a process does."""
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(work, range(count)))


def test_a_window_saves_only_the_settings_that_it_changed():
    earlier = SettingsFile(pytest.fail)
    earlier.settings.keys = {"mute": "n"}
    earlier.save()
    first, second = SettingsFile(pytest.fail), SettingsFile(pytest.fail)
    first.settings.volume, first.settings.keys = 2, {"pause": "o"}
    first.settings.choices["pacman"] = Choices(stage="hard")
    first.save()
    second.settings.last_game, second.settings.choices["pacman"] = "pacman", Choices(player="cb")
    second.save()
    first.save()
    saved = SettingsFile(pytest.fail).settings
    assert (saved.volume, saved.keys, saved.last_game) == (2, {"pause": "o"}, "pacman")
    assert saved.choices == {"pacman": Choices(stage="hard", player="cb")}


def test_writers_at_the_same_moment_keep_every_score_profile_entry_and_replay():
    at_once(lambda number: HighScores(pytest.fail).add(f"game{number}", score(5)), 12)
    assert [HighScores(pytest.fail).best(f"game{number}") for number in range(12)] == [5] * 12
    at_once(lambda number: add_to_profile(f"game{number}"), 12)
    assert len(profile_file("Ada", pytest.fail).load().games) == 12
    paths = at_once(lambda _: add_replay(), 8)
    assert sorted(replay.path for replay in recent_replays(pytest.fail)) == sorted(paths)


def test_a_score_that_could_not_be_written_is_saved_later_beside_another_windows(monkeypatch):
    def refuse(*_):
        raise OSError

    first = HighScores(lambda _: None)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        first.add("pacman", score(1))
    HighScores(pytest.fail).add("pacman", score(2))
    first.add("pacman", score(3))
    assert [each.points for each in HighScores(pytest.fail).table("pacman")] == [3, 2, 1]


@pytest.mark.parametrize("table", [TALK, DAILY])
def test_an_earlier_days_score_stays_in_the_file(home, table):
    scores, today = HighScores(pytest.fail), date.today().isoformat()
    scores.add("pacman", score(1, "2020-01-01", table=table))
    for points in range(10, 12 + PLACES):
        scores.add("pacman", score(points, today, table=table))
    stored = json.loads((home / "scores.json").read_text())["games"]["pacman"]
    assert [each["date"] for each in stored] == [today] * PLACES + ["2020-01-01"]


def change_volume(warn):
    file = SettingsFile(warn)
    file.settings.volume = 1
    file.save()


@pytest.mark.parametrize(
    ("kind", "save"),
    [
        ("settings", change_volume),
        ("scores", lambda warn: HighScores(warn).add("pacman", score(5))),
        ("profile", lambda warn: add_to_profile("pacman", warn)),
        ("replays", add_replay),
    ],
)
def test_a_file_of_a_newer_format_is_left_alone_with_one_message(home, kind, save):
    path = profile_file("Ada", print).path if kind == "profile" else home / f"{kind}.json"
    write_text(path, text := json.dumps({"kind": kind, "format": 99, "games": "in a new shape"}))
    save((warnings := []).append)
    assert {each: each.read_text() for each in home.rglob("*.json")} == {path: text}
    assert ["newer Preyground" in warning for warning in warnings] == [True]


def test_a_later_save_removes_the_draft_of_a_killed_process_but_not_one_in_progress(tmp_path):
    dies_while_saving = (
        "import os, pathlib, preyground.files\n"
        "with preyground.files.replacing(pathlib.Path('killed.json')): os._exit(1)"
    )
    subprocess.run([sys.executable, "-c", dies_while_saving], cwd=tmp_path, check=False)
    assert len(list(tmp_path.glob(".killed.json.*.part"))) == 1
    with replacing(tmp_path / "slow.json"):
        write_text(tmp_path / "quick.json", "")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["quick.json", "slow.json"]


def test_a_draft_from_another_machine_or_release_is_removed_only_when_old(tmp_path):
    recent, own = tmp_path / ".a.json.00000000-1-0123abcd.part", tmp_path / "download.part"
    for path in (recent, own, old := tmp_path / ".a.json.0123abcd.part"):
        path.touch()
    for path in (own, old):
        os.utime(path, (0, path.stat().st_mtime - 2 * ABANDONED_AFTER_SECONDS))
    write_text(tmp_path / "b.json", "")
    assert set(tmp_path.glob("*.part")) == {recent, own}


def test_a_later_save_deletes_unlisted_replays_but_not_one_that_the_player_renamed(home):
    for name in ("pacman-20200101-120000.json", "my best.json"):
        write_text(home / "replays" / name, "{}")
    for _ in range(KEPT_RUNS + 2):
        add_replay()
    listed = {replay.file for replay in recent_replays(pytest.fail)}
    assert len(listed) == KEPT_RUNS
    assert {path.name for path in (home / "replays").iterdir()} == {*listed, "my best.json"}


def test_the_replays_of_a_damaged_index_are_not_deleted(home):
    first = add_replay()
    (home / "replays.json").write_text("{oops")
    add_replay(lambda _: None)
    add_replay()
    assert first.exists()
