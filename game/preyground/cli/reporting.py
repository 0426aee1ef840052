"""What `reproduce` and `sweep` share: their options, running their jobs, and what they print."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Exit, Option

from preyground.cli import options, output
from preyground.errors import UserError
from preyground.match.setup import MAX_WORKERS

if TYPE_CHECKING:
    from preyground.lab.job_runner import JobRunner
    from preyground.lab.report.parts import Report, Row
    from preyground.lab.table_page import TextTable

JOBS_FAILED = 1  # the exit status
MOST_CAUSES_SAID = 3

Out = Annotated[
    Path | None, options.path_option("The report's folder, which also keeps finished jobs.", "DIR")
]
Workers = Annotated[
    int | None,
    Option(min=1, max=MAX_WORKERS, metavar="N", help="Local processes. Default: one a core."),
]
Fresh = Annotated[bool, Option("--fresh", help="Run every job again, even those that are kept.")]


def run_and_report(
    make: Callable[["JobRunner"], "Report"],
    out: Path,
    workers: int | None,
    scheduler: str | None,
    fresh: bool,
    as_json: bool,
    move_ms: float | None = None,
) -> None:
    from preyground.lab.jobs import usable_cores
    from preyground.lab.report.folder import PAGE, claim_rows, make_report

    if workers and scheduler is not None:
        raise UserError(
            "--workers starts local processes, and --scheduler uses a cluster's. Give one of them."
        )
    stopped = f"Stopped. Finished jobs are kept in {out}: run the command again to resume."
    with output.if_stopped(stopped), output.stdout_kept_clean():
        cores = min(workers or usable_cores(), usable_cores())
        report, runner = make_report(make, out, cores, scheduler, output.progress, not fresh, move_ms)
    jobs = {"ran": runner.ran, "kept": runner.reused, "failed": len(report.failures)}
    if as_json:
        failures = [vars(failure) for failure in report.failures]
        result = {"report": str(out / PAGE), "jobs": jobs, "claims": claim_rows(report), "failures": failures}
        output.print_json(result)
    else:
        _print_findings(report)
        print("Jobs: {ran:,} run, {kept:,} kept from before, {failed:,} failed.".format(**jobs))
        output.print_line(f"Report: {out / PAGE}")
    causes = Counter(failure.message for failure in report.failures)
    for message, count in causes.most_common(MOST_CAUSES_SAID):
        first = next(failure.job for failure in report.failures if failure.message == message)
        output.say(f"Failed: {first}{f', and {count - 1:,} more' if count > 1 else ''}\n  {message}")
    if causes:
        raise Exit(JOBS_FAILED)


def _print_findings(report: "Report") -> None:
    from preyground.lab.report.page import in_words

    for section in report.sections:
        for table in section.findings.tables:
            for heading, block in table.short_form.items():
                _print_estimates(heading, block)
        rows = [
            (claim.says, claim.stated, "{} ({})".format(*in_words(claim.ours, claim.style)), claim.verdict)
            for claim in section.findings.claims
        ]
        if rows:
            shown = [
                (says, stated, ours.removesuffix(" ()"), verdict) for says, stated, ours, verdict in rows
            ]
            output.print_table(section.title, shown, ("Claim", "Stated", "Ours", "Verdict"))
        for warning in section.findings.warnings:
            output.print_line(warning)
    if report.is_quick:
        print("This was a smoke run, far too small to judge anything by.")


def _print_estimates(heading: str, rows: "Sequence[Row]") -> None:
    """Each row's label and its estimates. An interval is cut to one margin, so that the labels fit."""
    from preyground.lab.report.page import column_styles, in_words
    from preyground.lab.stats import Estimate

    def words(estimate: Estimate, style: str) -> str:
        margin = max(estimate.high - estimate.value, estimate.value - estimate.low)
        return in_words(estimate, style)[0] + (f"\n±{margin:{style}}" if 0 < margin < inf else "")

    styles, (label, *names) = column_styles(rows), rows[0]
    names = [name for name in names if isinstance(rows[0][name], Estimate)]
    lines = [
        [str(row[label]), *(words(cast(Estimate, row[name]), styles[name]) for name in names)] for row in rows
    ]
    headings = [name.replace("_", "\n") for name in (label, *names)]
    output.print_table(f"{heading} (± is the longer side of the 95% interval)", lines, headings)


def print_tables(tables: "Iterable[TextTable]") -> None:
    for table in tables:
        rows = [[cell if isinstance(cell, str) else cell.text for cell in row] for row in table.rows]
        output.print_table(table.title, rows, table.headings)
