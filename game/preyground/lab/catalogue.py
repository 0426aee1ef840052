"""The experiments that `reproduce` knows. It loads nothing heavy, since `--help` lists them.

A game declares its own in `published.toml`, a table each: the paper's figures and claims, the `kind` of
experiment (a module of lab/experiments), its `sizes`, and the `quick` sizes of a smoke run. Games that
declare the same name share that experiment.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Final

from preyground.errors import UserError, choose
from preyground.worlds.registry import GAMES

ALL: Final = "all"
MAX_SIZE: Final = 100_000


@dataclass(frozen=True)
class Experiment:
    name: str
    game: str
    title: str
    kind: str
    order: int  # in a report of them all
    sizes: Mapping[str, int]
    quick: Mapping[str, int]
    facts: Mapping[str, Any]


@cache
def experiments() -> list[Experiment]:
    found = []
    for game in GAMES:
        declared = files("preyground.worlds") / game / "published.toml"
        tables = tomllib.loads(declared.read_text(encoding="utf-8")) if declared.is_file() else {}
        for name, facts in tables.items():
            common = [facts.pop(key) for key in ("title", "kind", "order", "sizes", "quick")]
            found.append(Experiment(name, game, *common, facts=facts))  # type: ignore[misc]
    return sorted(found, key=lambda experiment: experiment.order)


def names() -> list[str]:
    return list(dict.fromkeys(experiment.name for experiment in experiments()))


def select(name: str) -> list[Experiment]:
    name = choose("experiment", name, [ALL, *names()])
    return [experiment for experiment in experiments() if name in (ALL, experiment.name)]


def checked_sizes(chosen: Sequence[Experiment], given: Mapping[str, int]) -> dict[str, int]:
    """A user's changes to the sizes of these experiments."""
    known = dict.fromkeys(key for experiment in chosen for key in experiment.sizes)
    sizes = {choose("setting", key.replace("-", "_"), known): value for key, value in given.items()}
    for key, value in sizes.items():
        if not isinstance(value, int) or not 1 <= value <= MAX_SIZE:
            raise UserError(f"The setting {key} takes a whole number from 1 to {MAX_SIZE:,}, not {value}.")
    return sizes
