"""CSV tables that a user may open and save again in a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Final

from preyground.errors import UserError
from preyground.files import is_file, read_text, write_text

MAX_BYTES: Final = 16 * 2**20
SEPARATORS: Final = ",;\t"
_BYTE_ORDER_MARK: Final = "\N{BYTE ORDER MARK}"
# Where a spreadsheet may see a formula begin. Many split a line at semicolons, even inside a quoted cell.
_CELL_START, _FORMULA = r"(^|[;\t\n])", r"(?=[\s'\"]*[-=+@\uff1d\uff0b\uff0d\uff20])"
_NEGATIVE_NUMBER: Final = re.compile(r"-[0-9]+(\.[0-9]+)?")
_PLAIN_PUNCTUATION: Final = str.maketrans(
    "\u2018\u2019\u201c\u201d\u2013\u2014\u2212", "''\"\"---", "\u200b\xad"
)

Row = dict[str, str]


def comparable(text: str) -> str:
    """The same for any way of typing the text: in another letter case, or with other spaces or quotes."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN_PUNCTUATION).lower().split())


def read_table(path: Path, needed: Sequence[str]) -> list[Row]:
    """Its rows by lower-case heading, each with its `line`. A missing file has none."""
    if not is_file(path):
        return []
    text = read_text(path, "table", MAX_BYTES)
    heading = next((line for line in text.split("\n") if line.strip(f"{SEPARATORS} ")), "")
    reader = csv.reader(io.StringIO(text), delimiter=max(SEPARATORS, key=heading.count))
    try:
        lines = [(reader.line_num, [_as_typed(cell) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise UserError(f"Line {reader.line_num} of '{path}' is not CSV: {error}.") from None
    (_, names), *body = [(number, cells) for number, cells in lines if any(cells)] or [(0, [])]
    names, rows = _checked_names(names, needed, path), []
    for number, cells in body:
        if needed and {cell.lower() for cell in cells} >= {names[0], *needed}:  # another table was appended
            names = _checked_names(cells, needed, path)
        else:
            rows.append(
                dict.fromkeys(names, "") | dict(zip(names, cells, strict=False)) | {"line": str(number)}
            )
    return rows


def write_table(path: Path, rows: Sequence[Mapping[str, object]], columns: Iterable[str] = ()) -> None:
    """The file is replaced whole, so a crash leaves it as it was before or after."""
    names = [name for name in dict.fromkeys(chain(columns, *rows)) if name and name != "line"]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(names)
    writer.writerows([as_text(row.get(name, "")) for name in names] for row in rows)
    write_csv_text(path, text.getvalue())


def write_csv_text(path: Path, text: str) -> None:
    """Excel reads UTF-8 only after a byte-order mark. Plain ASCII needs none, and scripts prefer none."""
    write_text(path, text if text.isascii() else _BYTE_ORDER_MARK + text)


def _checked_names(cells: list[str], needed: Sequence[str], path: Path) -> list[str]:
    names = [cell.lower() for cell in cells]
    if lacking := [name for name in needed if names.count(name) != 1]:
        raise UserError(
            f"'{path}' needs one column '{lacking[0]}'. Its first line must name {', '.join(needed)}."
        )
    return names


def as_text(value: object) -> str:
    """An apostrophe keeps a spreadsheet from running it as a formula."""
    text = str(value)
    return text if _NEGATIVE_NUMBER.fullmatch(text) else re.sub(_CELL_START + _FORMULA, r"\1'", text)


def _as_typed(cell: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", cell.removeprefix(_BYTE_ORDER_MARK).strip())
