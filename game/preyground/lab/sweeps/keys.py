"""The keys of a sweep file and the values that each takes. docs/research.md describes them."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import Any, Final

from preyground.errors import UserError
from preyground.learning.options import NAME, ValueType, whole
from preyground.match.mode_kind import declared_options
from preyground.match.setup import MAX_GAMES, MAX_SEED, RULE_TYPES
from preyground.plugins.arguments import split_arguments
from preyground.store.toml_files import checked

MAX_RUNS: Final = 100_000

Value = str | int | float | bool
Settings = dict[str, Value]

AXES: Final[dict[str, ValueType]] = {
    **dict.fromkeys(("game", "mode", "stage", "player", "opponents", "learner", "round"), NAME),
    "dogs": whole(1, 1000),
    **RULE_TYPES,
    "games": whole(1, MAX_GAMES),
    **{name: option.takes for name, option in declared_options().items()},
    "seed": whole(0, MAX_SEED),
}
_NAMED: Final = ("game", "mode", "stage", "player", "opponents", "learner")  # labelled by their value alone
_TAKE_ARGUMENTS: Final = (
    "player",
    "opponents",
    "learner",
    *(name for name, option in declared_options().items() if option.plugin),
)


def label_of(settings: Settings, keys: Sequence[str]) -> str:
    words = [f"{settings[k]}" if k in _NAMED else f"{k} {settings[k]}" for k in keys if k in settings]
    return ", ".join(words) or "defaults"


def axis(key: str, given: Any) -> list[Value]:
    """One value or a list of them, each once."""
    values = given if isinstance(given, list) else [given]
    if not values:
        raise UserError(f"The list of '{key}' is empty. Give it a value, or leave the key out.")
    if key in _TAKE_ARGUMENTS:
        values = [name for value in values for name in _with_arguments(key, value)]
    return list(dict.fromkeys(checked(key, value, AXES[key]) for value in values))


def _with_arguments(key: str, given: Any) -> list[str]:
    """A table such as { "mine.py:Method" = { step = [1, 2] } } stands for each combination of arguments."""
    if not isinstance(given, dict):
        return ["".join(map(str, split_arguments(checked(key, given, AXES[key]))))]
    if not given or not all(isinstance(table, dict) for table in given.values()):
        raise UserError(
            f"The key '{key}' takes a name, or a table of arguments under a name, as in "
            f'{{ "mine.py:Method" = {{ step = [1, 2] }} }}, not {given!r}.'
        )
    names = []
    for target, table in given.items():
        name, fixed = split_arguments(target.strip())
        choices = [values if isinstance(values, list) else [values] for values in table.values()]
        if not 0 < (count := prod(map(len, choices))) <= MAX_RUNS:
            raise UserError(f"The arguments of {name} have {count:,} combinations. Give 1 to {MAX_RUNS:,}.")
        for values in product(*choices):
            pairs = [*fixed.literals, *zip(table, map(repr, values), strict=True)]
            names += _with_arguments(key, f"{name}({', '.join(map('='.join, pairs))})")
    return names
