"""What every experiment needs: its game and seed, the job runner, and the margins of its claims."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import pairwise
from statistics import fmean
from typing import Any, Final, TypeVar

import msgspec

from preyground.interest import LOW_PURSUIT, LOW_PURSUIT_WARNING
from preyground.lab.job_runner import Job, JobRunner
from preyground.lab.report.parts import Cell
from preyground.lab.stats import interest_of
from preyground.lab.trials.assessment import Figures
from preyground.lab.trials.learning_run import Record, marks_to
from preyground.learning.seeds import derive_seed
from preyground.match.options import parse_setup
from preyground.match.setup import Setup
from preyground.worlds.contract.game import Game

Key = TypeVar("Key", bound=Hashable)
Item = TypeVar("Item")
Environment = str | int  # a stage's name, or a number of opponents

INTEREST_MARGIN: Final = 0.05  # the paper's widest interval, so the least difference that it could detect
RATIO_MARGIN: Final = 0.25  # of the paper's figure, for one that is not an interest
HIGH_INTEREST: Final = 0.7  # what the paper calls a game of high interest
TERMS: Final = {"T": "challenge", "S": "behavior_diversity", "H": "spatial_diversity"}


class Declared(msgspec.Struct, forbid_unknown_fields=True):
    """Part of a game's published.toml."""


class Schedule(Declared, kw_only=True):
    """How long OLL runs, on how many seeds, and how its team is measured on the way."""

    repeats: int
    length: int
    every: int
    test_games: int

    @property
    def marks(self) -> tuple[int, ...]:
        return marks_to(self.length, self.every)


@dataclass(frozen=True)
class ExperimentContext:
    game: Game
    seed: int
    runner: JobRunner
    name: str
    place: str  # among the experiments being run

    @property
    def paper(self) -> Any:
        """The game's module of the paper's figures."""
        return import_module(f"preyground.worlds.{self.game.name}.paper")

    def setup(self, environment: Environment | None, player: str, *case: str | int, **fields: Any) -> Setup:
        """Each experiment, environment, player and case has a seed of its own."""
        seed = derive_seed(self.seed, self.name, str(environment), player, *case) % 2**32
        stage, opponent_count = (None, environment) if isinstance(environment, int) else (environment, None)
        return parse_setup(
            self.game.name, stage=stage, player=player, dogs=opponent_count, seed=seed, **fields
        )

    def run(self, what: str, jobs: Mapping[Key, Job[Item]]) -> dict[Key, Item]:
        results = self.runner.run(f"[{self.place}] {self.name}, {what}", list(jobs.values()))
        return dict(zip(jobs, results, strict=True))

    def label(self, environment: Environment) -> str:
        return f"{environment} {self.game.opponent}s" if isinstance(environment, int) else environment


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def figure_cells(figures: Figures) -> dict[str, Cell]:
    """Interest with its terms, and the checks that reveal a high interest from degenerate play."""
    names = (
        *TERMS.values(),
        "catch_rate",
        "early_catch_rate",
        "mean_lifetime",
        "coverage",
        "reversal_share",
        "pursuit",
    )
    return {"interest": interest_of(figures), **{name: figures[name] for name in names}}


def warn_of_low_pursuit(pursuits: Mapping[str, float]) -> list[str]:
    """One warning that names all whose pursuit is low, or none."""
    low = [f"{name} ({value:.2f})" for name, value in pursuits.items() if value < LOW_PURSUIT]
    return [f"{LOW_PURSUIT_WARNING} That goes for {'; '.join(low)}."] if low else []


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def volatility(record: Record) -> float:
    """The mean change of interest from one checkpoint to the next."""
    return fmean(abs(b.figures["interest"] - a.figures["interest"]) for a, b in pairwise(record.curve))
