"""One runner for every mode: workers, outputs, memory, sweeps, and what a mode can choose."""

import gc
import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from numba.core.compiler_lock import global_compiler_lock

import preyground
from preyground.errors import UserError
from preyground.lab import run as runner
from preyground.learning.options import option, whole
from preyground.learning.registry import OFF
from preyground.match import warmup
from preyground.match.mode_kind import all_modes
from preyground.match.modes.base import open_mode
from preyground.match.modes.outwit import OutwitKind
from preyground.match.modes.outwit.options import OutwitOptions
from preyground.match.options import changed, parse_setup
from preyground.match.saving.saver import Saver
from preyground.worlds.contract.world import World

OUTWIT = {"mode": "outwit", "player": "person", "seed": 5}


def test_workers_share_the_runs_of_outwit_and_change_no_result(tmp_path, monkeypatch):
    jobs = []

    def in_this_process(work, given, workers):
        jobs.extend((job, workers) for job in given)
        return map(work, given)

    monkeypatch.setattr(runner, "run_jobs", in_this_process)
    monkeypatch.setattr(runner, "usable_cores", lambda: 2)
    alone, shared = (
        preyground.run("pacman", games=3, workers=n, save_team=tmp_path / f"{n}.json", **OUTWIT)
        for n in (1, 2)
    )
    assert jobs == [(range(n, n + 1), 2) for n in range(3)]
    assert len(set(alone.summary["scores"])) > 1
    assert shared.games == alone.games
    assert shared.summary | {"sim_seconds": 0} == alone.summary | {"sim_seconds": 0}
    assert (tmp_path / "1.json").read_text() == (tmp_path / "2.json").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a device that is always full")
@pytest.mark.parametrize("mode", all_modes())
def test_a_full_disk_under_the_log_costs_no_other_output(cli, mode):
    files = ("--log", "/dev/full", "--record", "r.json", "--save-team", "t.json", "--trace", "t.csv")
    done = cli("run", "pacman", "--mode", mode, "--player", "random", "--games", 1, "--json", *files)
    assert (done.status, json.loads(done.out)["games"]) == (2, 1)
    assert "/dev/full" in done.err
    assert {path.name for path in Path().iterdir()} >= {"r.json", "t.json", "t.csv"}


def test_finished_stages_are_freed_without_the_garbage_collector(tmp_path):
    def worlds():
        return sum(issubclass(type(each), World) for each in gc.get_objects())

    mode = open_mode(parse_setup("pacman", **OUTWIT))
    Saver(mode, tmp_path / "runs.json", tmp_path / "runs.csv")
    gc.disable()
    try:
        before = worlds()
        mode.play_games(range(4))
        assert (len(mode.finished_runs), worlds()) == (4, before)
    finally:
        gc.enable()


def test_a_sweep_of_modes_plays_the_games_of_run(tmp_path):
    (tmp_path / "modes.toml").write_text(
        'game = "pacman"\nmode = ["classic", "Outwit"]\nplayer = "person"\n'
        'learner = "off"\ngames = 2\nseed = 5'
    )
    rows = preyground.sweep(tmp_path / "modes.toml", tmp_path / "out").tables["sweep-runs"]
    assert [row["mode"] for row in rows] == ["classic", "outwit"]
    for row in rows:
        played = preyground.run("pacman", games=2, learner="off", **OUTWIT | {"mode": row["mode"]}).summary
        assert (row["mean_score"], row["interest"]) == (played["mean_score"], played["interest"])


def test_daily_refuses_another_seed(cli):
    assert "--daily and --seed" in cli("play", "pacman", "--daily", "--seed", 0).refusal()


def test_a_mode_chooses_its_options_learners_world_and_kernels(monkeypatch):
    @dataclass(frozen=True)
    class Options(OutwitOptions):
        pack: int = option(2, whole(1, 3), "How many ghosts there are.")

    class Kind(OutwitKind):
        options = Options
        learners = OutwitKind.learners | {"oll": replace(OFF, name="oll")}

        def parts_needed(self, setup):
            return ["rules"]

        def open_world(self, setup):
            return super().open_world(replace(setup, opponent_count=setup.mode_options.pack))

    monkeypatch.setitem(all_modes(), "outwit", Kind())
    setup = changed(parse_setup("pacman", mode="outwit", learner="oll", pack=3), seed=1)
    mode = open_mode(setup)
    assert (mode.match.world.opponent_count, mode.learner.learns) == (3, False)
    assert "--pack 3" in " ".join(setup.words())
    assert warmup.parts_of(setup) == [("pacman", "outwit.rules")]
    with pytest.raises(UserError, match="--pack is for --mode outwit, not classic"):
        parse_setup("pacman", pack=3)


def test_an_eaten_ghost_is_reported_once_with_its_points():
    match, eaten = open_mode(parse_setup("mspacman", player="champion")).match, []
    while len(eaten) < 3 and not match.games:
        before = match.world.opponent_states(match.state)
        match.step()
        after = match.world.opponent_states(match.state)
        gone = [
            seat
            for seat, states in enumerate(zip(before, after, strict=True))
            if states == ("edible", "away")
        ]
        assert sorted(event.opponent for event in match.events()) == gone
        eaten += [event.points for event in match.events()]
    assert len(eaten) >= 3
    assert eaten[0] == 200


def test_sim_seconds_leaves_out_what_is_compiled_during_play(monkeypatch):
    class Compiles:
        now = 0.0

        def __init__(self, seed):
            pass

        def act(self, view):
            with global_compiler_lock:
                Compiles.now += 60
            Compiles.now += 1
            return "left"

    monkeypatch.setattr(runner, "perf_counter", lambda: Compiles.now)
    monkeypatch.setattr("numba.core.event.timer", lambda: Compiles.now)
    summary = preyground.run("pacman", player=Compiles, learner="off", games=1).summary
    assert summary["sim_seconds"] == summary["steps"]
