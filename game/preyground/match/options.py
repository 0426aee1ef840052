"""A Setup from keyword arguments that are named as the command line's options are."""

import os
from dataclasses import fields
from numbers import Integral
from typing import Any, Final

import msgspec

from preyground.errors import UserError, choose
from preyground.match.setup import MAX_SEED, Setup
from preyground.worlds.game import RoundKind

_RENAMED: Final = {"round_kind": "round", "places": "dogs"}
_FIELDS: Final = {_RENAMED.get(field.name, field.name): field for field in fields(Setup)}


def setup_from(game: str, **options: Any) -> Setup:
    """Rounds are the paper's unless asked otherwise, since no person plays. None means the default."""
    given = {choose("option", name, _FIELDS): value for name, value in options.items() if value is not None}
    given["round"] = choose("round", str(given.get("round", RoundKind.PAPER)), RoundKind)
    setup = Setup(
        **{_FIELDS[name].name: _typed(name, value) for name, value in {**given, "game": game}.items()}
    )
    if not 0 <= setup.seed <= MAX_SEED:
        raise UserError(f"A seed is a whole number from 0 to 2**63 - 1, not {setup.seed}.")
    return setup


def _typed(name: str, value: Any) -> Any:
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    elif isinstance(value, Integral | float) and not isinstance(value, bool):  # numpy's numbers too
        value = int(value) if isinstance(value, Integral) else float(value)
    try:
        return msgspec.convert(value, _FIELDS[name].type)
    except msgspec.ValidationError as error:
        raise UserError(f"The option {name} cannot be {value!r}. {error}.") from None
