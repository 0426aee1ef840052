"""That the benchmarks run and count rightly. No test judges a speed."""

import json

import pytest

from preyground.errors import UserError
from preyground.match.setup import MAX_GAMES
from preyground.timing import headless, kernels
from preyground.timing.command import Cost, run_command
from preyground.timing.table import Settings
from preyground.worlds.registry import find_game


def bench(*words):
    return json.loads(run_command("bench", *words, "--game", "deadend", "--seconds", 0.002, "--json").printed)


def test_a_rate_leaves_out_the_first_call(monkeypatch):
    calls = []
    monkeypatch.setattr(kernels, "process_time", lambda: len(calls) / 4)

    def work():
        calls.append(None)
        return (1000, 1000) if len(calls) == 1 else (10, 30)

    assert kernels.rate(work, seconds=1) == (40, 120)


def test_it_times_each_pair_and_the_rehearsal():
    found = bench("STEPS", "rehearsal", "atari")
    assert [(row["player"], row["opponents"]) for row in found["steps"]] == [
        ("random", "followers"),
        ("pfb", "lively"),
    ]
    assert all(row["steps_a_second"] == row["ticks_a_second"] > 0 for row in found["steps"])
    assert found["rehearsal"][0]["steps_a_frame"] > 0
    assert found["atari"] == []


def test_frames_are_timed_without_a_display(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    rows = bench("frames", "--frames", 3)["frames"]
    assert [row["budget"] for row in rows] == [1, 4, 1, 4, 4, 4]
    assert all(0 < row["frame_p50"] <= row["frame_p99"] for row in rows)


@pytest.mark.parametrize(("seconds", "games"), [(0.5, 48_000), (1e-6, MAX_GAMES), (1e6, 2)])
def test_workers_are_timed_on_a_number_of_games_that_run_takes(monkeypatch, seconds, games):
    trial = Cost(1, None, json.dumps({"sim_seconds": seconds}))
    monkeypatch.setattr(headless, "run_command", lambda *words: trial)
    (row,) = headless.workers(Settings([find_game("deadend")], seconds=0.4, frames=1)).rows
    assert row["games"] == games


def test_a_commands_memory_is_its_own():
    ballast = b"x" * 300_000_000
    assert (run_command("--version").megabytes or 0) < len(ballast) / 2e6


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["stepz"], "steps"), (["--seconds", "nan"], "--seconds takes"), (["--frames", "0"], "--frames takes")],
)
def test_a_mistake_is_named(words, cause):
    with pytest.raises(UserError, match=cause):
        run_command("bench", *words)
