"""Reads a sweep file. It checks keys and values, and loads no game."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from glob import glob
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated, Any, Final

from msgspec import Meta

from preyground.errors import UserError, choose
from preyground.lab.sweeps.keys import AXES, MAX_RUNS, Settings, Value, axis
from preyground.learning.options import NAME, ValueType, whole
from preyground.match.setup import MAX_GAMES
from preyground.plugins import ANY_NAME, names_a_plugin
from preyground.plugins.arguments import split_arguments
from preyground.store.toml_files import check_format, checked, read_toml, spelt

FORMAT: Final = 1
MAX_CHECKPOINTS: Final = 1000
DEFAULT_GAMES: Final = 100
MEASURES: Final = (
    "interest",
    "pursuit",
    "catch_rate",
    "miss",
    "early_catch_rate",
    "mean_lifetime",
    "mean_score",
    "challenge",
    "behavior_diversity",
    "spatial_diversity",
    "coverage",
    "reversal_share",
)
FRESH_MEASURES: Final = (
    "start_interest",
    "end_interest",
    "gain",
    "end_catch_rate",
    "end_miss",
    "end_pursuit",
)

MOVE_MS: Final = ValueType(Annotated[float, Meta(ge=1, le=10**7)], "a number from 1 to 10,000,000")

_GRID_KEYS: Final = (*AXES, "seeds")
_TOP_KEYS: Final = (
    *_GRID_KEYS,
    "title",
    "fresh_games",
    "checkpoint_every",
    "grid",
    "claim",
    "format",
    "move_ms",
    "sample",
    "measures",
)
_NUMBER: Final = ValueType(
    Annotated[float, Meta(ge=-sys.float_info.max, le=sys.float_info.max)],
    "a number, or a table that picks other runs",
)

Grid = dict[str, Sequence[Value]]


@dataclass(frozen=True)
class Hypothesis:
    says: str
    measure: str
    of: Grid  # picks the runs that have one of each key's values
    bounds: dict[str, float | Grid]  # under "above", "below" or both


@dataclass(frozen=True)
class Sweep:
    path: Path
    text: str
    title: str
    runs: list[Settings]
    fresh_games: int | None
    checkpoint_every: int | None
    hypotheses: list[Hypothesis]
    move_ms: float | None = None  # the limit on a plug-in's move
    sample: Sequence[str] | None = None  # the keys that a method is averaged over, besides the seed
    measures: Sequence[str] | None = None  # of the table by method, and its figures


def read_sweep(path: Path) -> Sweep:
    table, text = read_toml(path, "sweep")
    try:
        return _sweep(path, text, table)
    except UserError as error:
        raise UserError(f"In the sweep '{path}': {error}") from None


def _sweep(path: Path, text: str, table: dict[str, Any]) -> Sweep:
    top = spelt(table, _TOP_KEYS, "A sweep")
    check_format(top, FORMAT)
    shared = _grid({key: value for key, value in top.items() if key in _GRID_KEYS})
    grids = [shared | _grid(spelt(own, _GRID_KEYS, "'grid'")) for own in _tables(top, "grid") or [{}]]
    grids = [_with_files_matched(grid, path.parent) for grid in grids]
    if any("game" not in grid for grid in grids):
        raise UserError("It names no game. Add the key 'game' to the top, or to each [[grid]].")
    if (count := sum(prod(map(len, grid.values())) for grid in grids)) > MAX_RUNS:
        raise UserError(
            f"It has {count:,} runs, over the limit of {MAX_RUNS:,}. Split it into several files."
        )
    fresh, every = (
        checked(key, top[key], whole(1, MAX_GAMES)) if key in top else None
        for key in ("fresh_games", "checkpoint_every")
    )
    longest = max(int(games) for grid in grids for games in grid.get("games", [DEFAULT_GAMES]))
    if every and longest / every > MAX_CHECKPOINTS:
        raise UserError(f"A run has at most {MAX_CHECKPOINTS:,} checkpoints. Raise 'checkpoint_every'.")
    title = checked("title", top.get("title", f"The sweep {path.name}"), NAME)
    runs = [run for grid in grids for run in _expanded(grid)]
    move_ms = checked("move_ms", top["move_ms"], MOVE_MS) if "move_ms" in top else None
    hypotheses = [_hypothesis(each) for each in _tables(top, "claim")]
    sample = _names(top, "sample", "key to sample", ("player", "stage", "opponents"))
    measures = _names(top, "measures", "measure", MEASURES + FRESH_MEASURES)
    return Sweep(path, text, title, runs, fresh, every, hypotheses, move_ms, sample, measures)


def _names(top: dict[str, Any], key: str, what: str, known: Sequence[str]) -> list[str] | None:
    if key not in top:
        return None
    names = (checked(key, name, NAME).replace("-", "_") for name in _tables(top, key))
    return list(dict.fromkeys(choose(what, name, known) for name in names))


def _tables(top: dict[str, Any], key: str) -> list[Any]:
    """Both [key] and [[key]]."""
    given = top.get(key, [])
    return given if isinstance(given, list) else [given]


def _grid(table: dict[str, Any]) -> Grid:
    grid: Grid = {key: axis(key, given) for key, given in table.items() if key != "seeds"}
    if (seeds := table.get("seeds")) is not None:
        if "seed" in table:
            raise UserError("It has both 'seed' and 'seeds'. Keep one.")
        is_count = not isinstance(seeds, list)
        grid["seed"] = range(checked("seeds", seeds, whole(1, MAX_RUNS))) if is_count else axis("seed", seeds)
    return grid


def _with_files_matched(grid: Grid, folder: Path) -> Grid:
    """A player such as "bots/*.py" stands for each file that matches, and its only class with `act`."""
    players: list[Value] = []
    for given in map(str, grid.get("player", ())):
        target, arguments = split_arguments(given)
        pattern, _, name = target.rpartition(":") if ".py:" in target.lower() else (target, "", ANY_NAME)
        if "*" not in pattern and "?" not in pattern:
            players.append(given)
        elif files := sorted(glob(pattern, root_dir=folder)):  # noqa: PTH207 (the pattern may be absolute)
            players += [f"{file}:{name}{arguments}" if names_a_plugin(file) else file for file in files]
        else:
            raise UserError(f"No file matches the player '{given}'. Patterns start from the sweep's folder.")
    return grid | {"player": list(dict.fromkeys(players))} if players else grid


def _expanded(grid: Grid) -> list[Settings]:
    keys = [key for key in AXES if key in grid]
    return [dict(zip(keys, values, strict=True)) for values in product(*(grid[key] for key in keys))]


def _hypothesis(table: Any) -> Hypothesis:
    given = spelt(table, ("says", "measure", "of", "above", "below"), "'claim'")
    bounds: dict[str, float | Grid] = {
        side: _bound(side, given[side]) for side in ("above", "below") if side in given
    }
    if "says" not in given or not bounds:
        raise UserError("Each [[claim]] needs the key 'says', and 'above', 'below' or both.")
    low, high = bounds.get("above"), bounds.get("below")
    if isinstance(low, float) and isinstance(high, float) and low >= high:
        raise UserError(f"No value is both above {low:g} and below {high:g}. Check that [[claim]].")
    measure = checked("measure", given.get("measure", "interest"), NAME).replace("-", "_")
    return Hypothesis(
        checked("says", given["says"], NAME),
        choose("measure", measure, MEASURES + FRESH_MEASURES),
        _grid(spelt(given.get("of", {}), AXES, "'of'")),
        bounds,
    )


def _bound(side: str, given: Any) -> float | Grid:
    if isinstance(given, dict):
        return _grid(spelt(given, AXES, f"'{side}'"))
    return float(checked(side, given, _NUMBER))
