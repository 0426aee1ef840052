"""A report as one HTML page that needs no other file. All text is escaped here."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape
from math import isfinite, isnan
from typing import Final

from preyground.lab.claims import Claim, Verdict
from preyground.lab.report.parts import Cell, Report, Row, Section, Table
from preyground.lab.stats import Estimate
from preyground.lab.table_page import grid, tag, whole_page

MOST_ROWS_SHOWN: Final = 500
ROWS_SHOWN_OPEN: Final = 24
_SIGNS: Final = {Verdict.HOLDS: "✓", Verdict.FAILS: "✗", Verdict.OPEN: "?"}
_VERDICTS: Final = (
    "Each claim names a range. It holds if our 95% interval lies wholly inside that range, and does not "
    "hold if the interval lies wholly outside. Otherwise we cannot tell."
)
_QUICK: Final = "This is a smoke run, far too small to judge anything by. Leave out --quick for results."


def render(report: Report, pictures: Mapping[str, bytes], provenance: Mapping[str, object]) -> str:
    body = [
        tag("p", _QUICK, "warning") if report.is_quick else "",
        _facts(provenance),
        _failures(report),
        tag("p", _VERDICTS) if report.claims else "",
        _contents(report.sections) if len(report.sections) > 1 else "",
        *(_section(section, pictures) for section in report.sections),
    ]
    return whole_page(report.title, body)


def in_words(estimate: Estimate, style: str) -> tuple[str, str]:
    """Its value and its interval."""
    if isnan(estimate.value):
        return "no data", ""
    value = format(estimate.value, style)
    if not isfinite(estimate.low):
        return value, f"{estimate.high:{style}} or less" if isfinite(estimate.high) else "no interval"
    if not isfinite(estimate.high):
        return value, f"{estimate.low:{style}} or more"
    return (
        value,
        "" if estimate.low == estimate.high else f"{estimate.low:{style}} to {estimate.high:{style}}",
    )


def _facts(facts: Mapping[str, object]) -> str:
    return "<dl>" + "".join(tag("dt", name) + tag("dd", value) for name, value in facts.items()) + "</dl>"


def _failures(report: Report) -> str:
    if not report.failures:
        return ""
    lead = (
        f"Jobs that failed: {len(report.failures)}. The others are kept; the same command tries these again."
    )
    shown = report.failures[:MOST_ROWS_SHOWN]
    rows = ([escape(failure.job), tag("pre", failure.message)] for failure in shown)
    return tag("p", lead, "warning") + grid(["Job", "Cause"], rows)


def _contents(sections: Sequence[Section]) -> str:
    rows = [
        [f'<a href="#{escape(section.name)}">{escape(section.title)}</a>', tag("code", section.name)]
        + [str(sum(claim.verdict is verdict for claim in section.findings.claims)) for verdict in Verdict]
        for section in sections
    ]
    return grid(["Experiment", "Files", *(verdict.capitalize() for verdict in Verdict)], rows)


def _section(section: Section, pictures: Mapping[str, bytes]) -> str:
    findings = section.findings
    parts = [tag("h2", section.title), *(tag("p", paragraph) for paragraph in findings.method)]
    parts += [tag("p", warning, "warning") for warning in findings.warnings]
    if findings.claims:
        parts.append(_claims(findings.claims))
    parts += [_short_form(table) for table in findings.tables if table.short_form]
    for chart in findings.charts:
        data = b64encode(pictures[f"{section.name}-{chart.name}.png"]).decode()
        image = f'<img alt="{escape(chart.caption)}" src="data:image/png;base64,{data}">'
        parts.append(f"<figure>{image}{tag('figcaption', chart.caption)}</figure>")
    parts += [
        _table(table) for table in findings.tables if table.caption and table.rows and not table.short_form
    ]
    data_files = ", ".join(f"{section.name}-{table.name}.csv" for table in findings.tables if table.rows)
    parts.append(_facts({**section.settings, "data": data_files or "none"}))
    return f'<section id="{escape(section.name)}">\n' + "\n".join(parts) + "\n</section>"


def _claims(claims: Sequence[Claim]) -> str:
    is_stated = any(claim.stated for claim in claims)
    rows = [
        [
            escape(claim.says) + tag("small", claim.source),
            *[escape(claim.stated)] * is_stated,
            _estimate(claim.ours, claim.style) + tag("small", claim.measured),
            escape(claim.test),
            _cell(claim.verdict),
        ]
        for claim in claims
    ]
    return grid(["Claim", *["The paper"] * is_stated, "Ours", "Holds if", "Verdict"], rows, "claims")


def _table(table: Table) -> str:
    columns = list(dict.fromkeys(name for row in table.rows for name in row))
    rows = ([_cell(row.get(name)) for name in columns] for row in table.rows[:MOST_ROWS_SHOWN])
    cut = f" (the first {MOST_ROWS_SHOWN} rows)" if len(table.rows) > MOST_ROWS_SHOWN else ""
    shown = grid((name.replace("_", " ") for name in columns), rows, "data")
    opening = "<details open>" if len(table.rows) <= ROWS_SHOWN_OPEN else "<details>"
    return f"{opening}{tag('summary', table.caption + cut)}{shown}</details>"


def _short_form(table: Table) -> str:
    parts = [tag("h3", table.caption)]
    for heading, rows in table.short_form.items():
        columns = [name.replace("_", " ") for name in rows[0]]
        styles = column_styles(rows)
        cells = (
            [
                _estimate(cell, styles[name]) if isinstance(cell, Estimate) else _cell(cell)
                for name, cell in row.items()
            ]
            for row in rows[:MOST_ROWS_SHOWN]
        )
        parts += [tag("h4", heading), grid(columns, cells, "data")]
    return "\n".join(parts)


def column_styles(rows: Sequence[Row]) -> dict[str, str]:
    """A number format for each column, from its largest estimate, so that its decimals line up."""

    def size(cell: Cell) -> float:
        numbers = (cell.value, cell.low, cell.high) if isinstance(cell, Estimate) else ()
        return max((abs(number) for number in numbers if isfinite(number)), default=0)

    return {name: _style(max(size(row[name]) for row in rows)) for name in rows[0]}


def _cell(value: Cell) -> str:
    if isinstance(value, Verdict):
        return tag("span", f"{_SIGNS[value]} {value}", f"verdict {value.name.lower()}")
    if isinstance(value, Estimate):
        return _estimate(value, _style(value.value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return format(value, _style(value))
    return "" if value is None else escape(str(value))


def _style(value: float) -> str:
    return ",.0f" if abs(value) >= 100 else ".1f" if abs(value) >= 10 else ".3f"


def _estimate(estimate: Estimate, style: str) -> str:
    value, interval = in_words(estimate, style)
    return tag("b", value) + (" " + tag("span", f"({interval})", "interval") if interval else "")
