"""Outwit's own options. It loads no kernels."""

import re
from dataclasses import dataclass
from typing import Annotated, Final, NamedTuple

from msgspec import Meta

from preyground.errors import UserError, choose
from preyground.learning.options import LearnerOptions, ValueType, option, whole
from preyground.match.setup import Setup
from preyground.worlds.outwit.tables.settings import EVEN, RUN_SECONDS, RunSettings
from preyground.worlds.outwit.tables.tactics import STANDARD_TOOLS, TOOLS

NO_TOOLS: Final = "none"


class Difficulty(NamedTuple):
    level: float
    summary: str


DIFFICULTIES: Final = {
    "relaxed": Difficulty(0.3, "Slower opponents, for half the points"),
    "even": Difficulty(EVEN, "The usual game"),
    "fierce": Difficulty(0.7, "Faster opponents, for half as many points again"),
}


@dataclass(frozen=True)
class OutwitOptions(LearnerOptions):
    tools: str = option(
        ",".join(STANDARD_TOOLS),
        ValueType(str | list[str], "names with commas between them"),
        f"The player's tools in Outwit, from {', '.join(TOOLS)}; or {NO_TOOLS}. Default: dash,decoy.",
        "NAME,NAME",
    )
    difficulty: str = option(
        "even",
        ValueType(str | Annotated[float, Meta(ge=0, le=1)], "a name, or a number from 0 to 1"),
        "The opponents' speed in Outwit. Default: even, which is 0.5.",
        f"{'|'.join(DIFFICULTIES)}|X",
    )
    run_seconds: int = option(
        RUN_SECONDS, whole(10, 3600), "The length of a run of Outwit. Default: 300.", "N"
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "tools", ",".join(_tool_names(self.tools)) or NO_TOOLS)
        object.__setattr__(self, "difficulty", _difficulty_name(self.difficulty))


def run_settings(setup: Setup) -> RunSettings:
    options = setup.mode_options
    assert isinstance(options, OutwitOptions)
    named = DIFFICULTIES.get(options.difficulty)
    level = named.level if named else float(options.difficulty)
    return RunSettings(_tool_names(options.tools), level, options.run_seconds, setup.has_rival)


def _tool_names(given: str | list[str]) -> tuple[str, ...]:
    words = re.findall(r"[^\s,;+]+", given if isinstance(given, str) else ",".join(given))
    if [word.lower() for word in words] == [NO_TOOLS]:
        return ()
    return tuple(dict.fromkeys(choose("tool", word, TOOLS, otherwise=NO_TOOLS) for word in words))


def _difficulty_name(given: str | float) -> str:
    """A preset's name where the level is a preset's, and else the number."""
    try:
        level = float(given)
    except ValueError:
        return choose("difficulty", str(given), DIFFICULTIES, otherwise="a number from 0 to 1")
    if not 0 <= level <= 1:
        raise UserError(f"--difficulty takes {', '.join(DIFFICULTIES)} or a number from 0 to 1, not {given}.")
    return next((name for name, each in DIFFICULTIES.items() if each.level == level), str(level))
