"""Finds a folder's bots and teams, without running any of them."""

import ast
import re
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Final

from preyground.errors import UserError
from preyground.files import TextFile, read_text, storable
from preyground.plugins import ANY_NAME, OPPONENTS, PLAYER, Plugin

MAX_FILES: Final = 1000
MAX_PAIRINGS: Final = 10_000
BOT, TEAM = "bot", "team"


@dataclass(frozen=True)
class Entrant:
    side: str
    name: str
    controller: str | TextFile | Plugin  # as a Setup holds it


def find_entrants(folder: Path) -> tuple[list[Entrant], list[Entrant]]:
    """The bots and the teams. A file whose name begins with _ or a dot is a helper, and neither."""
    if not folder.is_dir():
        raise UserError(
            f"There is no folder '{folder}'. Give one that holds a .py file for each bot or team."
        )
    files = sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() == ".py" and not path.name.startswith(("_", "."))
    )
    if not 0 < len(files) <= MAX_FILES:
        raise UserError(
            f"'{folder}' holds {len(files):,} bots' or teams' .py files. Give it 1 to {MAX_FILES:,}."
        )
    bots, teams = [], []
    for file, name in zip(files, names_of(files), strict=True):
        defined = _defined_names(file)
        if OPPONENTS.usual_name in defined:
            teams.append(Entrant(TEAM, name, Plugin(OPPONENTS, OPPONENTS.usual_name, file)))
        if PLAYER.usual_name in defined or OPPONENTS.usual_name not in defined:
            bots.append(Entrant(BOT, name, Plugin(PLAYER, ANY_NAME, file)))
    if len(bots) * len(teams) > MAX_PAIRINGS:
        raise UserError(
            f"{len(bots)} bots and {len(teams)} teams make over {MAX_PAIRINGS:,} pairings. Split the folder."
        )
    return bots, teams


def names_of(files: Sequence[Path]) -> list[str]:
    """All different. Ada.py is Ada, unless there is an Ada.PY."""
    stems = Counter(file.stem for file in files)
    return numbered([storable(file.name if stems[file.stem] > 1 else file.stem) for file in files])


def numbered(names: Sequence[str], key: Callable[[str], str] = str) -> list[str]:
    """Adds a number to each name whose key an earlier name has."""
    taken: dict[str, str] = {}
    for name in names:
        candidates = chain([name], (f"{name}-{number}" for number in count(2)))
        free = next(each for each in candidates if key(each) not in taken)
        taken[key(free)] = free
    return list(taken.values())


def _defined_names(file: Path) -> set[str]:
    """Its top-level classes and variables, or else what it imports. A faulty file still enters, and fails."""
    try:
        text = read_text(file, "plug-in")
    except UserError:
        return set()
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set(re.findall(r"^class\s+(\w+)", text, re.MULTILINE))
    classes = {node.name for node in body if isinstance(node, ast.ClassDef)}
    assigned = {
        ast.unparse(target) for node in body if isinstance(node, ast.Assign) for target in node.targets
    }
    imported = {
        each.asname or each.name for node in body if isinstance(node, ast.ImportFrom) for each in node.names
    }
    # A bot may import a team to plan against.
    return (classes or imported) | assigned
