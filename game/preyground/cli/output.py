"""Tables, JSON and progress bars. Results go to stdout and everything else to stderr."""

import atexit
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from time import monotonic
from typing import Protocol, TextIO

from preyground.errors import printable

SECONDS_BETWEEN_PLAIN_REPORTS = 5
INTERRUPTED = 130  # the exit status after Ctrl-C, SIGTERM or SIGHUP


class ProgressBar(Protocol):
    def __call__(self, done: float, note: str = "") -> None: ...


def say(message: str) -> None:
    """With nobody listening, the work goes on."""
    message = printable(message)
    try:
        print(message, file=sys.stderr)
    except OSError:
        discard(sys.stderr)
    except ValueError:  # a plug-in closed it
        os.write(2, f"{message}\n".encode(errors="replace"))


@contextmanager
def if_stopped(message: str) -> Iterator[None]:
    """Says this if Ctrl-C or a signal ends the work."""
    try:
        yield
    except KeyboardInterrupt:
        say(message)
        raise


def discard(stream: TextIO) -> None:
    """Drops what a broken stream still holds, which Python would try again, and complain of, at exit."""
    with suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


def print_line(text: str) -> None:
    print(printable(text))


def print_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result, allow_nan=False), flush=True)


def print_table(title: str, rows: Iterable[Iterable[str]], headings: Iterable[str] = ()) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*map(printable, headings), box=None, show_header=bool(headings), padding=(0, 0, 0, 2))
    for row in rows:
        table.add_row(*map(printable, row))
    for column in table.columns:
        column.overflow = "fold"  # two long names may differ only in the part that would be cut
    console = Console(markup=False, emoji=False, highlight=False)  # users' names stay text
    console.print(printable(title), style="bold", soft_wrap=True)
    console.print(table)


@contextmanager
def stdout_kept_clean() -> Iterator[None]:
    """Sends whatever a plug-in prints, from Python or below it, to stderr."""
    sys.stdout.flush()
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(kept, 1)
        os.close(kept)
        atexit.register(_divert_stdout)  # the last registered runs first, so before any of a plug-in's


def _divert_stdout() -> None:
    with suppress(OSError, ValueError):
        sys.stdout.flush()
        os.dup2(2, 1)


@contextmanager
def progress(label: str, total: int) -> Iterator[ProgressBar]:
    """A bar with the time left on a terminal, and elsewhere a plain line now and then."""
    if not sys.stderr.isatty():
        yield _plain_progress(label, total)
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn(printable(label), markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TextColumn("{task.description}", markup=False),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, note="": bar.update(task, completed=done, description=printable(note))


def _plain_progress(label: str, total: int) -> ProgressBar:
    started = reported = monotonic()

    def report(done: float, note: str = "") -> None:
        nonlocal reported
        if done and monotonic() - reported >= SECONDS_BETWEEN_PLAIN_REPORTS:
            reported = monotonic()
            left = (reported - started) * (total - done) / done
            say(", ".join(filter(None, [f"{label} {int(done):,} of {total:,}", note, f"{left:.0f} s left"])))

    return report


def pursuit_row(pursuit: float) -> tuple[str, str, str]:
    from preyground.interest import LOW_PURSUIT  # numpy would slow --help

    low = "LOW: they hardly chase the player, whatever the interest says"
    return (
        "Pursuit",
        f"{pursuit:.3f}",
        low if pursuit < LOW_PURSUIT else "0 ignores the player, 1 always closes in",
    )


def summary_rows(summary: Mapping[str, float]) -> list[tuple[str, str, str]]:
    interval = f"95% interval {summary['interest_low']:.3f} to {summary['interest_high']:.3f}"
    return [
        ("Interest", f"{summary['interest']:.3f}", interval),
        ("  Challenge (T)", f"{summary['challenge']:.3f}", "mean lifetime against the longest"),
        ("  Variety (S)", f"{summary['behavior_diversity']:.3f}", "spread of lifetimes"),
        ("  Evenness (H)", f"{summary['spatial_diversity']:.3f}", "of visits to the cells that they use"),
        pursuit_row(summary["pursuit"]),
        ("Catch rate", f"{summary['catch_rate']:.1%}", f"{summary['early_catch_rate']:.1%} early"),
        ("Mean lifetime", f"{summary['mean_lifetime']:.1f}", f"steps; t_max is {summary['t_max']}"),
        ("Mean score", f"{summary['mean_score']:,.0f}", ""),
        ("Coverage", f"{summary['coverage']:.1%}", "of the cells the opponents could have visited"),
        ("Reversals", f"{summary['reversal_share']:.1%}", "of their moves undo the one before"),
    ]
