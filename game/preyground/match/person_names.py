"""How `person(...)` and `people` are written as options. It loads no arrays, so that `--help` is quick."""

from typing import Final

from preyground.errors import UserError, choose
from preyground.plugins.arguments import Arguments, split_arguments

PERSON, PEOPLE = "person", "people"
_KEYS: Final = {PERSON: ("skill", "improves"), PEOPLE: ("improves",)}


def names_a_person(player: object) -> bool:
    return isinstance(player, str) and player.partition("(")[0].strip().lower() in _KEYS


def spell_person(given: str) -> str:
    """Checks the arguments, and returns the name as reports print it."""
    typed, arguments = split_arguments(given)
    name, checked = typed.strip().lower(), {}
    if name not in _KEYS:
        raise UserError(f"Cannot read the player '{given}'. Write it as person(skill=0.3, improves=0.02).")
    for key, value in arguments.values().items():
        known = choose(f"argument of {name}", key, _KEYS[name])
        if type(value) not in (int, float) or not 0 <= value <= 1 or known in checked:
            raise UserError(f"The {known} of {name} takes one number from 0 to 1: '{given}'.")
        checked[known] = repr(value)
    return f"{name}{Arguments(tuple(checked.items()))}"
