"""Writes a report's folder. Nothing in it tells when, where or on how many workers it was made."""

import csv
import io
import platform
from collections.abc import Callable, Sequence
from importlib.metadata import version
from math import isfinite
from pathlib import Path
from typing import Any, Final

from preyground import __version__
from preyground.errors import UserError
from preyground.files import check_writable, replacing, write_text
from preyground.lab.job_runner import JobRunner, Progress, silently
from preyground.lab.jobs import Pool
from preyground.lab.limits import Limits
from preyground.lab.report import charts, latex, page
from preyground.lab.report.parts import Cell, Report, Row
from preyground.lab.stats import Estimate
from preyground.store.tables import as_text, write_csv_text

PAGE: Final = "report.html"
# Excel reads UTF-8 only after a byte-order mark, which would break other programs' first heading.
_IN_ASCII: Final = str.maketrans({"≤": "<=", "≥": ">=", "±": "plus or minus "})


def make_report(
    make: Callable[[JobRunner], Report],
    folder: Path,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Progress = silently,
    resume: bool = True,
    move_ms: float | None = None,
) -> tuple[Report, JobRunner]:
    """Runs the jobs that `make` asks of a session, and writes the report that it returns."""
    check_writable(folder / PAGE)
    if move_ms and scheduler is not None:
        raise UserError(
            "A limit on a move's time works only with local workers. Leave out it or --scheduler."
        )
    with Pool(workers, scheduler, isolates=bool(move_ms)) as pool:
        runner = JobRunner(pool, folder, progress, resume, Limits(move_ms) if move_ms else None)
        report = make(runner)
    write_report(report, folder)
    return report, runner


def write_report(report: Report, folder: Path) -> Path:
    pictures = {}
    for section in report.sections:
        for table in section.findings.tables:
            _write_rows(folder / f"{section.name}-{table.name}.csv", table.rows)
            if table.short_form or (folder / f"{section.name}-{table.name}.tex").is_file():
                write_text(folder / f"{section.name}-{table.name}.tex", latex.render(table.short_form))
        for chart in section.findings.charts:
            name = f"{section.name}-{chart.name}"
            for ending, picture in charts.draw(chart).items():
                pictures[f"{name}.{ending}"] = picture
                with replacing(folder / f"{name}.{ending}") as file:
                    file.write(picture)
    _write_rows(folder / "claims.csv", claim_rows(report))
    write_text(folder / PAGE, page.render(report, pictures, provenance(report)))
    return folder / PAGE


def _write_rows(path: Path, rows: Sequence[Row]) -> None:
    if rows:
        write_csv_text(path, as_csv(rows))
    elif path.is_file():
        write_text(path, "")  # or an earlier report's rows would pass for this one's


def provenance(report: Report) -> dict[str, object]:
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba"))
    return {
        "command": report.command,
        **({} if report.seed is None else {"seed": report.seed}),
        "version": f"preyground {__version__} (Python {platform.python_version()}, {libraries})",
    }


def claim_rows(report: Report) -> list[dict[str, Any]]:
    return [
        flatten(
            {
                "experiment": section.name,
                "claim": claim.says,
                "source": claim.source,
                "paper": claim.stated,
                "measured": claim.measured,
                "ours": claim.ours,
                "holds_if": claim.test,
                "verdict": claim.verdict,
            }
        )
        for section in report.sections
        for claim in section.findings.claims
    ]


def flatten(row: Row) -> dict[str, Any]:
    """An Estimate becomes three columns, and a number that is not finite becomes None."""
    flat: dict[str, Cell] = {}
    for name, cell in row.items():
        if isinstance(cell, Estimate):
            flat |= {name: cell.value, f"{name}_low": cell.low, f"{name}_high": cell.high}
        else:
            flat[name] = cell
    return {name: None if isinstance(c, float) and not isfinite(c) else c for name, c in flat.items()}


def as_csv(rows: Sequence[Row]) -> str:
    flat = [{name: _inert(cell) for name, cell in flatten(row).items()} for row in rows]
    text = io.StringIO()
    writer = csv.DictWriter(text, dict.fromkeys(name for row in flat for name in row), lineterminator="\n")
    writer.writeheader()
    writer.writerows(flat)
    return text.getvalue()


def _inert(cell: Cell) -> Cell:
    """Text that a spreadsheet would run as a formula is marked as text."""
    return as_text(cell.translate(_IN_ASCII)) if isinstance(cell, str) and not _is_number(cell) else cell


def _is_number(text: str) -> bool:
    return text.startswith(("+", "-")) and text[1:].replace(".", "", 1).isdecimal()
