"""The HTML that every page shares, and a small page of tables. Everything given as text stays text."""

from collections.abc import Iterable, Sequence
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
    write_text(path, whole_page(title, [tag("p", introduction), *map(_table, tables)]))


def whole_page(title: str, parts: Iterable[str]) -> str:
    """It needs no other file. The parts are HTML already, and go under the title."""
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{tag('title', title)}\n<style>\n{STYLE.read_text('utf-8')}</style>\n</head>\n<body>\n"
        + "\n".join(filter(None, [tag("h1", title), *parts]))
        + "\n</body>\n</html>\n"
    )


def tag(name: str, text: object, kind: str = "") -> str:
    attribute = f' class="{kind}"' if kind else ""
    return f"<{name}{attribute}>{escape(str(text))}</{name}>"


def grid(headings: Iterable[str], rows: Iterable[Iterable[str]], kind: str = "") -> str:
    """The cells are HTML already."""
    head = "".join(tag("th", heading) for heading in headings)
    body = "\n".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f'<div class="scroll"><table class="{kind}"><tr>{head}</tr>\n{body}</table></div>'


def _table(table: TextTable) -> str:
    rows = (map(_cell, row) for row in table.rows)
    return tag("h2", table.title) + tag("p", table.note) + grid(table.headings, rows, table.style)


def _cell(cell: str | Link) -> str:
    if isinstance(cell, Link):
        return f'<a href="{quote(cell.path, errors="replace")}">{escape(cell.text)}</a>'
    return escape(cell)
