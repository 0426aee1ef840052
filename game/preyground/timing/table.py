"""What a part of the benchmarks is given, and what it returns."""

from collections.abc import Sequence
from dataclasses import dataclass

from preyground.worlds.contract.game import Game

Row = dict[str, str | float | None]  # by JSON key; None where a figure cannot be had


@dataclass(frozen=True)
class Settings:
    games: Sequence[Game]
    seconds: float  # of one timing
    frames: int  # of one run in a window


@dataclass(frozen=True)
class Table:
    title: str
    rows: Sequence[Row]
