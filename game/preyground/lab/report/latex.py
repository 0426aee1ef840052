"""A table's short form as LaTeX. All text is escaped here, so that a user's names stay text."""

from collections.abc import Iterator, Mapping, Sequence
from math import isfinite, isnan
from typing import Final

from preyground.lab.report.page import column_styles
from preyground.lab.report.parts import Cell, Row
from preyground.lab.stats import Estimate

ROWS_A_PAGE: Final = 20  # a tabular cannot break, so a longer table goes on in another
_ESCAPES: Final = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "#$%&_{}"},
        **{chr(code): " " for code in (*range(32), 127)},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "'": r"\textquotesingle{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
        "-": "-{}",  # or two would become a dash
        "[": "{[}",  # or, at the start of a row, these two would be read as options of the last row's end
        "*": "{*}",
    }
)


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


def render(blocks: Mapping[str, Sequence[Row]]) -> str:
    rows = [(heading, row) for heading, block in blocks.items() for row in block]
    styles = {heading: column_styles(block) for heading, block in blocks.items()}
    pages = (rows[start : start + ROWS_A_PAGE] for start in range(0, len(rows), ROWS_A_PAGE))
    lines = [line for page in pages for line in _tabular(page, styles)]
    return "\n".join([r"% Needs \usepackage{booktabs,graphicx}. Brackets hold 95% intervals.", *lines, ""])


def _tabular(rows: Sequence[tuple[str, Row]], styles: Mapping[str, Mapping[str, str]]) -> Iterator[str]:
    columns, last_heading = list(rows[0][1]), None
    yield r"\par\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
    yield rf"\begin{{tabular}}{{l{'c' * (len(columns) - 1)}}}"
    yield r"\toprule"
    yield " & ".join(escape(name.replace("_", " ").capitalize()) for name in columns) + r" \\"
    for heading, row in rows:
        if heading != last_heading:
            yield r"\midrule"
            yield rf"\multicolumn{{{len(columns)}}}{{l}}{{\emph{{{escape(heading)}}}}} \\"
            last_heading = heading
        values, intervals = zip(
            *(_cell(cell, styles[heading][name]) for name, cell in row.items()), strict=True
        )
        yield " & ".join(values) + r" \\[-2pt]"
        yield " & ".join(intervals) + r" \\"
    yield r"\bottomrule"
    yield r"\end{tabular}}\par\medskip"


def _cell(cell: Cell, style: str) -> tuple[str, str]:
    """Its value, and its interval, which goes on the line below."""
    if not isinstance(cell, Estimate):
        return escape(str(cell)), ""
    if isnan(cell.value):
        return "--", ""
    value, low, high = (_number(each, style) for each in (cell.value, cell.low, cell.high))
    has_interval = cell.low != cell.high and (isfinite(cell.low) or isfinite(cell.high))
    return f"${value}$", rf"{{\scriptsize $[{low},\ {high}]$}}" if has_interval else ""


def _number(value: float, style: str) -> str:
    return format(value, style).replace(",", "{,}").replace("inf", r"\infty")
