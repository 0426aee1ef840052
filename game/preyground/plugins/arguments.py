"""Keyword arguments after a name, as in mine.py:Method(step=0.1, rule='fast') or person(skill=0.3).

Each value is a Python literal. It is parsed, and never run as code.
"""

import ast
import re
import warnings
from dataclasses import dataclass
from typing import Any, Final

from preyground.errors import UserError

MAX_CHARACTERS: Final = 2000  # of all the arguments after one name
# A file's name may hold brackets too, so arguments follow only FILE.py:Name or a bare name.
_PLUGIN_CALL: Final = re.compile(r"(.*?\.py:\s*[\w*]+)\s*(\(.*)", re.IGNORECASE | re.DOTALL)
_BUILT_IN_CALL: Final = re.compile(r"\s*([\w-]+)\s*(\((?:\s*\w+\s*=.*|\s*)\))\s*", re.DOTALL)
_FORM: Final = (
    "Write them as Name(key=value, other='text'). A value is a number, text in quotes, True, False, None, "
    "or a list, tuple or dict of those."
)


@dataclass(frozen=True)
class Arguments:
    """Holds each value as text, so that it can be hashed, and no two runs share a list."""

    literals: tuple[tuple[str, str], ...] = ()  # each key, with its value as Python spells it

    def __bool__(self) -> bool:
        return bool(self.literals)

    def __str__(self) -> str:
        """With the brackets. It is empty if there are no arguments."""
        return f"({', '.join(f'{key}={literal}' for key, literal in self.literals)})" if self else ""

    def values(self) -> dict[str, Any]:
        return {key: ast.literal_eval(literal) for key, literal in self.literals}


def split_arguments(text: str) -> tuple[str, Arguments]:
    """What comes before the arguments, and the arguments. Text that has none comes back whole."""
    found = _BUILT_IN_CALL.fullmatch(text) or _PLUGIN_CALL.fullmatch(text)
    if not found:
        return text, Arguments()
    try:
        return found[1], _parse(found[2].strip())
    except UserError as error:
        raise UserError(f"Cannot read the arguments of {found[1]}: {error}") from None


def _parse(bracketed: str) -> Arguments:
    if len(bracketed) > MAX_CHARACTERS:
        raise UserError(f"they are over {MAX_CHARACTERS:,} characters long. Keep long data in a file.")
    try:
        # Python only warns of an unknown escape, but 'C:\data\new' must not quietly get a new line.
        with warnings.catch_warnings(action="error"):
            call = ast.parse(f"f{bracketed}", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        hint = "Write a path with / or as r'C:\\data'." if "\\" in bracketed else _FORM
        raise UserError(f"{getattr(error, 'msg', error)}, in {bracketed}. {hint}") from None
    if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name):
        raise UserError(f"something follows the closing bracket, in {bracketed}. {_FORM}")
    if call.args or not all(each.arg for each in call.keywords):
        raise UserError(f"each needs a key, in {bracketed}. {_FORM}")
    literals: dict[str, str] = {}
    for each in call.keywords:
        if each.arg in literals:
            raise UserError(f"{each.arg} is given twice. Keep one.")
        try:
            ast.literal_eval(each.value)
            literals[str(each.arg)] = ast.unparse(each.value)
        except (ValueError, TypeError, RecursionError):
            raise UserError(f"the value of {each.arg} is not a Python literal. {_FORM}") from None
    return Arguments(tuple(literals.items()))
