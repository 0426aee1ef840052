"""The keys of a sweep file and the values that each takes. docs/research.md describes them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta

from preyground.errors import UserError, choose
from preyground.match.setup import MAX_GAMES, MAX_REHEARSAL_STEPS, MAX_SEED

Value = str | int | float | bool
Settings = dict[str, Value]
Kind = tuple[Any, str]  # a type, and the words for it

NAME: Final[Kind] = (Annotated[str, Meta(pattern=r"^\s*[^\s\x00][^\x00]*$")], "a name in quotes")
SWITCH: Final[Kind] = (bool, "true or false")
SHARE: Final[Kind] = (Annotated[float, Meta(ge=0, le=1)], "a number from 0 to 1")


def whole(least: int, most: int) -> Kind:
    return Annotated[int, Meta(ge=least, le=most)], f"a whole number from {least:,} to {most:,}"


OLL_SETTINGS: Final = {
    "mutation_probability": SHARE,
    "period_steps": whole(1, 100_000),
    "pre_evaluation": SWITCH,
    "gaussian_mutation": SWITCH,
}
LEARNER_KEYS: Final[dict[str, dict[str, Kind]]] = {
    "oll": {**OLL_SETTINGS, "flip_fitness": SWITCH},
    "director": {"objective": NAME, "catch_rate": SHARE, "rehearsal_steps": whole(0, MAX_REHEARSAL_STEPS)},
}
AXES: Final[dict[str, Kind]] = {
    **dict.fromkeys(("game", "stage", "player", "opponents", "learner", "round"), NAME),
    "dogs": whole(1, 1000),
    "games": whole(1, MAX_GAMES),
    **{key: kind for keys in LEARNER_KEYS.values() for key, kind in keys.items()},
    "seed": whole(0, MAX_SEED),
}
_OTHER_WORDS: Final = {"team": "opponents", "teams": "opponents", "bot": "player", "bots": "player"}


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


def checked(key: str, value: Any, kind: Kind) -> Any:
    try:
        converted = msgspec.convert(value, kind[0])
    except msgspec.ValidationError:
        hint = " To choose the game, use the key 'game'." if key == "games" and isinstance(value, str) else ""
        raise UserError(f"The key '{key}' takes {kind[1]}, not {value!r}.{hint}") from None
    return converted.strip() if isinstance(converted, str) else converted


def axis(key: str, given: Any) -> list[Value]:
    """One value or a list of them, each once."""
    values = given if isinstance(given, list) else [given]
    if not values:
        raise UserError(f"The list of '{key}' is empty. Give it a value, or leave the key out.")
    return list(dict.fromkeys(checked(key, value, AXES[key]) for value in values))
