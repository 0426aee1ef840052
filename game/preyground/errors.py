"""The error that a user can put right, and the wording of messages."""

import sys
from collections.abc import Iterable
from difflib import get_close_matches

IS_DOWNLOAD = getattr(sys, "frozen", False)
FULL_INSTALL = (
    "For the full install, get Python 3.11 or newer, and in Preyground's source run `pip install .`"
)


class UserError(Exception):
    """A mistake in a user's input. The message names the cause and the remedy; no traceback is shown."""


class NewerFormatError(UserError):
    """A later release wrote this file. It is not damaged, and must not be replaced or moved."""


def choose(what: str, given: str, names: Iterable[str], otherwise: str = "") -> str:
    """The name that `given` spells, in any letter case, or an error that lists the choices."""
    known = list(names)
    wanted = given.strip().lower()
    if wanted in known:
        return wanted
    nearest = get_close_matches(wanted, known, n=1)
    hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
    choices = ", ".join([*known, f"or {otherwise}"] if otherwise else known)
    raise UserError(f"There is no {what} '{given}'.{hint} Choose from {choices}.")


def pip_command(words: str) -> str:
    """With this Python's path, since a bare `pip` does not reach the .venv that run.py makes."""
    if IS_DOWNLOAD:
        return f"{FULL_INSTALL}, and then `pip {words}`."
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m pip {words}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that a terminal shows them and obeys none."""
    return "".join(each if each.isprintable() or each == "\n" else repr(each)[1:-1] for each in text)
