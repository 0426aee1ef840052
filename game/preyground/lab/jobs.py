"""The one way to run independent jobs: in this process, in local processes, or on a Dask cluster.

`work` must be a module-level function, or a `partial` of one, so that it can be pickled. It must take its
seeds from the job, so that the result is the same wherever it runs. Compile the kernels before
starting a pool, or each worker will.
"""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any, Final, Self, TypeVar

from preyground.errors import UserError, pip_command
from preyground.processes import print_any_letter

Job = TypeVar("Job")
Result = TypeVar("Result")

TRIES: Final = 2  # for a job whose process dies: once may be bad luck
CLUSTER_JOBS_AT_ONCE: Final = 2000
SECONDS_BETWEEN_WAKINGS: Final = 0.2
CONNECT_SECONDS: Final = 5
FIRST_WORKER_SECONDS: Final = 30
DESCRIPTORS_PER_WORKER: Final = 16  # the pipes that this process holds to each
SPARE_DESCRIPTORS: Final = 128


class ProcessDiedError(UserError):
    pass


@dataclass(frozen=True)
class Failure:
    """The error that a job raised."""

    error: BaseException

    @property
    def message(self) -> str:
        if isinstance(self.error, UserError):
            return str(self.error)
        return "".join(traceback.format_exception(self.error)).strip()


class Pool:
    """Workers that last until the `with` block ends, for any number of batches of jobs."""

    def __init__(
        self,
        workers: int = 1,
        scheduler: str | None = None,
        isolates: bool = False,
        in_processes: bool = False,
    ) -> None:
        """With `isolates`, each job runs in a new process, and is not retried if that process dies.

        With `in_processes`, even a single worker is another process.
        """
        self._closing, self._isolates, self._in_processes = ExitStack(), isolates, in_processes or isolates
        self._cluster = None if scheduler is None else _connect(scheduler, self._closing)
        # A lane holds one job at a time. Locally each is a process, so a crash names the job that caused it.
        self._lanes = CLUSTER_JOBS_AT_ONCE if self._cluster else _allow_descriptors(workers)
        self._processes: dict[int, Executor] = {}
        self._stoppers: dict[int, ExitStack] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for stopper in self._stoppers.values():
            self._closing.push(stopper)
        self._closing.close()

    def map(self, work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """Results in the order of the jobs. The first failure is raised."""
        early: dict[int, Result] = {}
        wanted = 0
        for number, result in self.attempt(work, jobs):
            if isinstance(result, Failure):
                raise result.error
            early[number] = result
            while wanted in early:
                yield early.pop(wanted)
                wanted += 1

    def attempt(
        self, work: Callable[[Job], Result], jobs: Iterable[Job]
    ) -> Iterator[tuple[int, Result | Failure]]:
        """Each job's number with its result or failure, as they finish."""
        if self._lanes > 1 or self._in_processes:
            yield from self._spread(work, list(jobs))
            return
        for number, job in enumerate(jobs):
            result: Result | Failure
            try:
                result = work(job)
            except Exception as error:
                result = Failure(error)
            yield number, result

    def _spread(
        self, work: Callable[[Job], Result], jobs: list[Job]
    ) -> Iterator[tuple[int, Result | Failure]]:
        waiting = deque((number, 1) for number in range(len(jobs)))
        free = deque(range(min(self._lanes, len(jobs))))
        running: dict[Future[Result], tuple[int, int, int]] = {}
        finished: list[tuple[int, Result | Failure]] = []
        while waiting or running or finished:
            while waiting and free:
                lane, (number, tries) = free.popleft(), waiting.popleft()
                running[self._submit(lane, work, jobs[number])] = lane, number, tries
            yield from finished  # only now, so that no worker idles while the caller reads them
            finished.clear()
            # On Windows, Ctrl-C cannot interrupt a wait that has no timeout.
            for future in wait(running, SECONDS_BETWEEN_WAKINGS, FIRST_COMPLETED).done:
                lane, number, tries = running.pop(future)
                free.append(lane)
                if self._isolates:
                    self._stoppers.pop(lane).close()
                    del self._processes[lane]
                if future.cancelled():
                    raise UserError("The Dask scheduler went away. Start it, then run the command again.")
                if (error := future.exception()) is None:
                    finished.append((number, future.result()))
                elif not isinstance(error, BrokenExecutor):
                    finished.append((number, Failure(error)))
                elif tries < TRIES and not self._isolates:
                    waiting.appendleft((number, tries + 1))
                else:
                    finished.append((number, Failure(ProcessDiedError(_DIED))))

    def _submit(self, lane: int, work: Callable[[Job], Result], job: Job) -> Future[Result]:
        if self._cluster:
            return self._cluster.submit(work, job)
        with suppress(KeyError, BrokenExecutor):
            return self._processes[lane].submit(work, job)
        if lane in self._stoppers:  # its process has died
            self._stoppers[lane].close()
        self._stoppers[lane] = ExitStack()
        self._processes[lane] = _start_process(self._stoppers[lane])
        return self._processes[lane].submit(work, job)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_jobs(work: Callable[[Job], Result], jobs: Iterable[Job], workers: int) -> Iterator[Result]:
    """One batch on a pool of its own: results in the order of the jobs."""
    with Pool(workers) as pool:
        yield from pool.map(work, jobs)


_DIED: Final = (
    "The process that ran this job died twice: it crashed, or ran out of memory. Try one worker. "
    "A script that starts workers must do so under `if __name__ == '__main__':`."
)


def _allow_descriptors(workers: int) -> int:
    """Raises the soft limit on open files, which is 256 on macOS. Returns how many of the workers fit."""
    if sys.platform == "win32":
        return workers
    import resource

    needed = SPARE_DESCRIPTORS + DESCRIPTORS_PER_WORKER * workers
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(1, (allowed - SPARE_DESCRIPTORS) // DESCRIPTORS_PER_WORKER)


def _start_process(closing: ExitStack) -> Executor:
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    executor = ProcessPoolExecutor(1, context, _serve_while_held, (lifeline,))
    closing.callback(lifeline.close)
    closing.callback(executor.shutdown, cancel_futures=True)
    closing.callback(held.close)  # runs first, so that shutting down never waits for a long job
    return executor


def _serve_while_held(lifeline: Any) -> None:
    """A worker ignores Ctrl-C, and exits as soon as its parent closes the pipe or is killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    print_any_letter()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _connect(address: str, closing: ExitStack) -> Executor:
    try:
        from distributed import Client
    except ImportError:
        raise UserError(f"--scheduler needs Dask. Install it: {pip_command('install distributed')}") from None
    remedy = "Give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786."
    if not address.strip():
        raise UserError(f"--scheduler is empty. {remedy}")
    try:
        client = closing.enter_context(Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False))
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot reach a Dask scheduler at '{address}': {error}. {remedy}") from None
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError:
        closing.close()
        raise UserError(f"The scheduler has no workers. Start some: dask worker {address}") from None
    executor: Executor = client.get_executor(pure=False)
    return executor
