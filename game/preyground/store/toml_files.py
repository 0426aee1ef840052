"""TOML files that users write. Keys are read in any letter case, and - stands for _."""

import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Final

import msgspec

from preyground.errors import UserError, choose
from preyground.files import is_file, read_text, user_path
from preyground.learning.options import ValueType, whole
from preyground.plugins import names_a_plugin
from preyground.plugins.arguments import split_arguments

MAX_BYTES: Final = 256 * 2**10
MAX_DOTS_A_KEY: Final = 200  # tomllib's time grows as the square of a dotted key's length
_OTHER_WORDS: Final = {"team": "opponents", "teams": "opponents", "bot": "player", "bots": "player"}


def read_toml(path: Path, what: str) -> tuple[dict[str, Any], str]:
    """Its table and its text."""
    text = read_text(path, what, MAX_BYTES)
    for number, line in enumerate(text.split("\n"), start=1):
        if line.count(".") > MAX_DOTS_A_KEY:
            raise UserError(
                f"In the {what} '{path}': Line {number} has over {MAX_DOTS_A_KEY} dots. "
                "Spread it over several lines."
            )
    try:
        return tomllib.loads(text), text
    except (ValueError, RecursionError) as error:
        remedy = (
            "Names go in quotes and lists in brackets, as in player = [\"cb\", 'C:\\bots\\my.py:Player']."
        )
        raise UserError(f"The {what} '{path}' is not valid TOML: {error}. {remedy}") from None


def spelt(table: Any, known: Iterable[str], where: str) -> dict[str, Any]:
    """A table under its keys' proper names. Letter case is free, and - stands for _."""
    if not isinstance(table, Mapping):
        raise UserError(f"{where} takes a table of keys and values, not {table!r}.")
    names, proper = list(known), {}
    for given, value in table.items():
        key = given.strip().lower().replace("-", "_")
        if _OTHER_WORDS.get(key) in names:
            raise UserError(f"There is no key '{given}'. Did you mean '{_OTHER_WORDS[key]}'?")
        key = choose("key", key if key in names else given, names)
        if key in proper:
            raise UserError(f"The key '{key}' is given twice. Keep one, with a list of values.")
        proper[key] = value
    return proper


def checked(key: str, value: Any, takes: ValueType) -> Any:
    try:
        converted = msgspec.convert(value, takes.type)
    except msgspec.ValidationError:
        hint = " To choose the game, use the key 'game'." if key == "games" and isinstance(value, str) else ""
        raise UserError(f"The key '{key}' takes {takes.words}, not {value!r}.{hint}") from None
    return converted.strip() if isinstance(converted, str) else converted


def check_format(top: Mapping[str, Any], newest: int) -> None:
    if checked("format", top.get("format", newest), whole(1, 10**6)) > newest:
        raise UserError(
            f"Its format is {top['format']}, and this Preyground reads {newest}. Upgrade Preyground."
        )


def beside(folder: Path, given: Any) -> Any:
    """A file is found from the folder of the file that names it. Anything else is left as it is."""
    if not isinstance(given, str):
        return given
    name, arguments = split_arguments(given)
    path = folder / user_path(name)
    return f"{path}{arguments}" if Path(name).suffix or names_a_plugin(name) or is_file(path) else given
