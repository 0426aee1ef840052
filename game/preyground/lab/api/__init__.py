"""The commands, for Python. docs/research.md describes them."""

import os
import shlex
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from preyground.errors import UserError
from preyground.files import storable, user_path
from preyground.lab.experiments import reproduce as experiments
from preyground.lab.job_runner import FailedJob, JobRunner
from preyground.lab.outputs import RunOutputs
from preyground.lab.report.folder import PAGE, claim_rows, flatten, make_report
from preyground.lab.report.parts import Report
from preyground.lab.run import Runner
from preyground.lab.sweeps.keys import AXES
from preyground.lab.sweeps.reading import read_sweep
from preyground.lab.sweeps.results import run_sweep
from preyground.learning.options import whole
from preyground.match.generated.stages import with_stage_kept
from preyground.match.modes.base import open_mode
from preyground.match.options import parse_setup
from preyground.match.setup import MAX_WORKERS
from preyground.store.toml_files import checked

Place = str | os.PathLike[str]
Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class RunResult:
    summary: dict[str, Any]  # what `run --json` prints
    games: Rows  # what `run --log` writes


@dataclass(frozen=True)
class Results:
    report: Path
    claims: Rows
    tables: dict[str, Rows]  # by the name of each one's CSV file, without .csv
    failures: list[FailedJob]


def run(
    game: str,
    *,
    games: int = 100,
    workers: int = 1,
    log: Place | None = None,
    trace: Place | None = None,
    record: Place | None = None,
    save_team: Place | None = None,
    **options: Any,
) -> RunResult:
    """Plays headless. The options are those of `preyground run`, and a plug-in may be given as itself."""
    setup = parse_setup(game, **with_stage_kept(options))
    games = checked("games", games, AXES["games"])
    if setup.is_human:
        raise UserError("A human needs a window. Choose a bot, or give a class.")
    outputs = RunOutputs(
        *(None if path is None else user_path(os.fspath(path)) for path in (log, save_team, record, trace))
    )
    outputs.check(setup)
    runner = Runner(open_mode(setup))
    outputs.follow(runner.mode)
    cautions: list[str] = []
    runner.play(games, checked("workers", workers, whole(1, MAX_WORKERS)), say=cautions.append)
    command = storable(shlex.join(["preyground", "run", *setup.words(), "--games", str(games)]))
    more_cautions, errors = outputs.save(runner, command)
    if runner.played.failure:
        raise runner.played.failure
    if errors:
        raise UserError("\n".join(errors))
    for caution in cautions + more_cautions:
        warnings.warn(caution, stacklevel=2)
    return RunResult(runner.summary(), list(runner.log_rows()))


def sweep(file: Place, out: Place, *, workers: int = 1, scheduler: str | None = None) -> Results:
    """What `preyground sweep` does."""
    grid = read_sweep(Path(file))
    return _results(lambda runner: run_sweep(grid, runner), Path(out), workers, scheduler, grid.move_ms)


def reproduce(
    name: str,
    out: Place,
    *,
    quick: bool = False,
    sizes: Mapping[str, int] | None = None,
    seed: int = 0,
    workers: int = 1,
    scheduler: str | None = None,
) -> Results:
    """What `preyground reproduce` does."""
    seed = checked("seed", seed, AXES["seed"])
    return _results(
        lambda runner: experiments.reproduce(name, runner, seed, quick, sizes or {}),
        Path(out),
        workers,
        scheduler,
    )


def _results(
    make: Callable[[JobRunner], Report],
    out: Path,
    workers: int,
    scheduler: str | None,
    move_ms: float | None = None,
) -> Results:
    report, _ = make_report(
        make, out, checked("workers", workers, whole(1, MAX_WORKERS)), scheduler, move_ms=move_ms
    )
    tables = {
        f"{section.name}-{table.name}": [flatten(row) for row in table.rows]
        for section in report.sections
        for table in section.findings.tables
    }
    return Results(out / PAGE, claim_rows(report), tables, list(report.failures))
