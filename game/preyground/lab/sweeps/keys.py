"""The keys of a sweep file and the values that each takes. docs/research.md describes them."""

from typing import Any, Final

from preyground.errors import UserError
from preyground.learning.options import NAME, ValueType, whole
from preyground.match.mode_kind import declared_options
from preyground.match.setup import MAX_GAMES, MAX_SEED, RULE_TYPES
from preyground.store.toml_files import checked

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


def axis(key: str, given: Any) -> list[Value]:
    """One value or a list of them, each once."""
    values = given if isinstance(given, list) else [given]
    if not values:
        raise UserError(f"The list of '{key}' is empty. Give it a value, or leave the key out.")
    return list(dict.fromkeys(checked(key, value, AXES[key]) for value in values))
