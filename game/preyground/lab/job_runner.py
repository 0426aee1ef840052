"""Runs batches of jobs and keeps each result as it comes, so that a run that is killed resumes."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final, Protocol, TypeVar, get_type_hints
from urllib.parse import quote, unquote_to_bytes

import msgspec

from preyground.errors import NewerFormatError, UserError
from preyground.lab.fingerprint import file_digest, fingerprint
from preyground.lab.jobs import Failure, Pool, ProcessDiedError
from preyground.lab.limits import Limits, load_kernels
from preyground.match.build import build_match, world_of
from preyground.match.options import parse_setup
from preyground.match.setup import Setup
from preyground.plugins.inputs import noting_files_read
from preyground.store import documents

FORMAT: Final = 1

Result = TypeVar("Result")
Result_co = TypeVar("Result_co", covariant=True)
Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]  # from a label and a total


class Job(Protocol[Result_co]):
    """A dataclass of plain values. Its result is of a type that msgspec can write and read back."""

    @property
    def setup(self) -> Setup: ...

    def run(self) -> Result_co: ...


class KeptResult(documents.Document, kw_only=True):
    job: Any  # for a reader: the file's name is what identifies it
    result: Any
    inputs: dict[str, str] = msgspec.field(default_factory=dict)  # digests of files read, by URL-quoted path


@dataclass(frozen=True)
class FailedJob:
    job: str
    message: str


class IncompleteError(Exception):
    """Some jobs of a batch failed, and the batch is of use only whole."""


@contextmanager
def silently(label: str, total: int) -> Iterator[Callable[[int], None]]:
    yield lambda done: None


class JobRunner:
    def __init__(
        self,
        pool: Pool,
        folder: Path,
        progress: Progress = silently,
        resume: bool = True,
        limits: Limits | None = None,
    ) -> None:
        """With `limits`, the pool must isolate its jobs."""
        self.folder, self._limits = folder, limits
        self.failures: list[FailedJob] = []
        self.ran = self.reused = 0
        self._pool, self._progress, self._resume = pool, progress, resume

    def run(self, label: str, jobs: Sequence[Job[Result]]) -> list[Result]:
        results = [result for result in self.attempt(label, jobs) if result is not None]
        if len(results) < len(jobs):
            raise IncompleteError
        return results

    def attempt(self, label: str, jobs: Sequence[Job[Result]]) -> list[Result | None]:
        """Each job's result, or None where it failed; `failures` then says why."""
        prints = [fingerprint(job.setup) for job in jobs]
        paths = [self._path(job, mark) for job, mark in zip(jobs, prints, strict=True)]
        results = [_kept(job, path) if self._resume else None for job, path in zip(jobs, paths, strict=True)]
        due = [number for number, result in enumerate(results) if result is None]
        self.reused += len(jobs) - len(due)
        if not due:
            return results
        for game in {jobs[number].setup.game for number in due}:
            build_match(parse_setup(game))  # compiles here, once, what every worker would
        if self._limits:
            for setup in {(job.setup.game, job.setup.brain): job.setup for job in jobs}.values():
                load_kernels(setup, world_of(setup))
        failures = {}
        with (
            self._progress(label, len(due)) as report,
            TemporaryDirectory(ignore_cleanup_errors=True) as dumps,
        ):
            orders = [(jobs[number], prints[number], Path(dumps, str(number))) for number in due]
            finished = self._pool.attempt(partial(_run, self._limits), orders)
            for done, (place, result) in enumerate(finished, start=1):
                number = due[place]
                if isinstance(result, Failure):
                    setup, message = jobs[number].setup, result.message
                    if self._limits and isinstance(result.error, ProcessDiedError):
                        message = self._limits.explain(orders[place][2], setup)
                    failures[number] = FailedJob(describe(setup), message)
                else:
                    documents.save(paths[number], result)
                    results[number] = _typed(jobs[number], result.result)
                    self.ran += 1
                report(done)
        self.failures += [failures[number] for number in sorted(failures)]
        return results

    def _path(self, job: Job[Any], mark: str) -> Path:
        key = hashlib.sha256(msgspec.json.encode([type(job).__name__, _in_brief(job), mark], order="sorted"))
        return self.folder / "jobs" / f"{key.hexdigest()[:24]}.json"


def describe(setup: Setup) -> str:
    return ", ".join(f"{name} {value}" for name, value in setup.describe().items())


def _in_brief(job: Job[Any]) -> dict[str, Any]:
    """With its setup's names in place of whole files, which the fingerprint covers."""
    return vars(job) | {"setup": job.setup.describe()}


def _run(limits: Limits | None, order: tuple[Job[Any], str, Path]) -> KeptResult:
    job, expected, dump = order
    if fingerprint(job.setup) != expected:
        raise UserError(
            "The worker's Preyground, its libraries or a plug-in that the job names differ from those here. "
            "Give every machine the same versions, and the same files at the same paths."
        )
    if limits:
        load_kernels(job.setup, world_of(job.setup))
    with limits.enforced(dump) if limits else nullcontext(), noting_files_read() as files:
        result = msgspec.to_builtins(job.run())
    inputs = {quote(bytes(path)): file_digest(path) for path in sorted(files)}
    return KeptResult(kind="result", format=FORMAT, job=_in_brief(job), result=result, inputs=inputs)


def _typed(job: Job[Result], plain: Any) -> Result:
    result: Result = msgspec.convert(plain, get_type_hints(job.run)["return"])
    return result


def _kept(job: Job[Result], path: Path) -> Result | None:
    """None if the result is missing or damaged, or a file that its plug-ins read has changed."""
    try:
        kept = documents.load(path, KeptResult, "result", FORMAT)
        for name, digest in kept.inputs.items():
            if file_digest(Path(os.fsdecode(unquote_to_bytes(name)))) != digest:
                return None
        return _typed(job, kept.result)
    except NewerFormatError:
        raise
    except (UserError, msgspec.ValidationError):
        return None
