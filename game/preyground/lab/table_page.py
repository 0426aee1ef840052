"""A small HTML page of tables. Everything given to it stays text."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Final, NamedTuple
from urllib.parse import quote

from preyground.files import write_text

STYLE: Final = Path(__file__).with_name("report") / "page.css"


class Link(NamedTuple):
    text: str
    path: str  # relative to the page


class TextTable(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str | Link]]
    note: str = ""
    style: str = ""  # a class of page.css


def write_page(path: Path, title: str, introduction: str, tables: Sequence[TextTable]) -> None:
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{STYLE.read_text("utf-8")}</style>'
    body = f"<h1>{escape(title)}</h1><p>{escape(introduction)}</p>" + "\n".join(map(_table, tables))
    write_text(
        path,
        f'<!doctype html>\n<html lang="en"><head>{head}</head>\n<body><main>{body}</main></body></html>\n',
    )


def _table(table: TextTable) -> str:
    headings = "".join(f"<th>{escape(heading)}</th>" for heading in table.headings)
    rows = "\n".join(f"<tr>{''.join(f'<td>{_cell(cell)}</td>' for cell in row)}</tr>" for row in table.rows)
    grid = f'<div class="scroll"><table class="{table.style}"><tr>{headings}</tr>\n{rows}</table></div>'
    return f"<h2>{escape(table.title)}</h2><p>{escape(table.note)}</p>{grid}"


def _cell(cell: str | Link) -> str:
    if isinstance(cell, Link):
        return f'<a href="{quote(cell.path, errors="replace")}">{escape(cell.text)}</a>'
    return escape(cell)
