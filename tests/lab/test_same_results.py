"""However the jobs are spread or interrupted, every file of the report comes out the same."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

import preyground
from preyground.lab.job_runner import KeptResult
from preyground.store import documents

PATIENCE_SECONDS = 180
RUNS = 8
GRID = 'game = "pacman"\nplayer = ["adv", "bot.py:Player"]\ngames = 4\nseeds = 4\n'
# In the run with seed 1 it says where it is, and waits while the file `hold` exists: a sure "midway".
BOT = """
import os, pathlib, random, time
HERE = pathlib.Path(__file__).parent
class Player:
    def __init__(self, seed):
        self.seed, self.chance = seed, random.Random(seed)
    def act(self, view):
        while self.seed == 1 and (HERE / "hold").exists():
            (HERE / f"held-{os.getpid()}").touch()
            time.sleep(0.02)
        return self.chance.choice(["up", "down", "left", "right"])
"""


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def wait_for(find):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("one worker")
    preyground.sweep(write_grid(folder), folder / "out")
    assert {
        "report.html",
        "sweep-runs.csv",
        "sweep-cells.png",
        "sweep-methods.svg",
        "sweep-methods.pdf",
    } <= files_of(folder / "out").keys()
    return files_of(folder / "out")


def write_grid(folder):
    (folder / "bot.py").write_text(BOT)
    (folder / "grid.toml").write_text(GRID)
    return folder / "grid.toml"


@pytest.fixture
def start(tmp_path):
    """Starts `python -m ARGUMENTS` in the test's folder, and ends it with the test."""
    write_grid(tmp_path)
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", *arguments]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE))
            stack.callback(process.kill)
            return process

        yield start


def sweep(start, *options):
    return start("preyground", "sweep", "grid.toml", "--out", "out", "--json", *options)


def job_counts(process):
    printed, _ = process.communicate(timeout=PATIENCE_SECONDS)
    assert process.returncode == 0
    return json.loads(printed)["jobs"]


def test_two_workers(expected, start, tmp_path):
    assert job_counts(sweep(start, "--workers", "2")) == {"ran": RUNS, "kept": 0, "failed": 0}
    assert files_of(tmp_path / "out") == expected


def test_a_killed_run_resumes(expected, start, tmp_path):
    (tmp_path / "hold").touch()
    killed = sweep(start, "--workers", "1")
    wait_for(lambda: list(tmp_path.glob("held-*")))
    killed.kill()
    killed.wait()
    (tmp_path / "hold").unlink()
    kept = list((tmp_path / "out" / "jobs").glob("*.json"))
    assert len(kept) == 5
    kept[0].write_bytes(kept[0].read_bytes()[:100])  # a damaged result is worked out again

    assert job_counts(sweep(start, "--workers", "1")) == {"ran": RUNS - 4, "kept": 4, "failed": 0}
    assert files_of(tmp_path / "out") == expected


@pytest.mark.usefixtures("dask")
def test_a_dask_cluster_that_loses_a_worker(expected, start, tmp_path):
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", "scheduler.json"]
    start("distributed.cli.dask_scheduler", "--port", "0", *local)
    workers = [
        start("distributed.cli.dask_worker", "--no-nanny", "--nthreads", "1", *local) for _ in range(2)
    ]
    note = tmp_path / "scheduler.json"
    address = json.loads(
        wait_for(lambda: note.exists() and note.read_text().endswith("}") and note.read_text())
    )
    (tmp_path / "hold").touch()

    run = sweep(start, "--scheduler", address["address"])
    held = wait_for(lambda: [worker for worker in workers if (tmp_path / f"held-{worker.pid}").exists()])
    held[0].kill()
    held[0].wait()
    (tmp_path / "hold").unlink()

    assert job_counts(run) == {"ran": RUNS, "kept": 0, "failed": 0}
    assert files_of(tmp_path / "out") == expected


def test_the_sample_result_opens():
    sample = Path(__file__).parents[1] / "samples" / "result-1.json"
    kept = documents.load(sample, KeptResult, "result", 1)
    assert kept.result["games"] == kept.job["games"]
