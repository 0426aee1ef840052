"""What a report holds, as plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from preyground.lab.claims import Claim
from preyground.lab.job_runner import FailedJob
from preyground.lab.stats import Estimate

Cell = object  # text, a number, an Estimate, or None for an empty one
Row = Mapping[str, Cell]


@dataclass(frozen=True)
class Table:
    """Becomes a CSV file, in which an Estimate takes three columns."""

    name: str
    rows: Sequence[Row]
    caption: str = ""  # the page shows the tables that have one, and names the rest
    # A report's main table has a short form for readers: blocks of rows with the same columns, by heading.
    # It is shown in place of `rows`, and also printed and written as LaTeX.
    short_form: Mapping[str, Sequence[Row]] = field(default_factory=dict)


@dataclass(frozen=True)
class Series:
    label: str
    values: Sequence[Estimate | float | None]
    xs: Sequence[float] = ()  # whole numbers, for a line; dots take their places from the panel's rows
    is_reference: bool = False  # the paper's figure or a control, drawn in grey


@dataclass(frozen=True)
class Panel:
    title: str
    series: Sequence[Series]
    rows: Sequence[str] = ()  # with rows it is a dot plot; without, lines
    guides: Mapping[str, float] = field(default_factory=dict)  # values to rule a line at


@dataclass(frozen=True)
class Chart:
    name: str
    caption: str
    panels: Sequence[Panel]
    value_label: str
    x_label: str = ""  # of lines
    columns: int = 4
    x_scale: Literal["linear", "symlog"] = "linear"
    shares_scale: bool = True  # whether panels of dots have one axis of values


@dataclass(frozen=True)
class Findings:
    method: Sequence[str] = ()  # paragraphs
    claims: Sequence[Claim] = ()
    charts: Sequence[Chart] = ()
    tables: Sequence[Table] = ()
    warnings: Sequence[str] = ()


@dataclass(frozen=True)
class Section:
    name: str  # begins the names of its files
    title: str
    settings: Mapping[str, object]
    findings: Findings


@dataclass(frozen=True)
class Report:
    title: str
    command: str  # that makes it again
    seed: int | None  # None where each run has its own
    sections: Sequence[Section]
    failures: Sequence[FailedJob] = ()
    is_quick: bool = False

    @property
    def claims(self) -> list[Claim]:
        return [claim for section in self.sections for claim in section.findings.claims]
