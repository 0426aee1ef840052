"""Plays runs of Outwit for a table, and gives a statistic of them with its 95% bootstrap interval."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Final

import numpy as np

from preyground.lab.jobs import run_jobs
from preyground.learning.learner import Snapshot
from preyground.match.mode_kind import RunFigures
from preyground.match.modes.base import open_mode
from preyground.match.options import parse_setup
from preyground.worlds.contract.world import World
from preyground.worlds.engine.moves import MOVES, STAY
from preyground.worlds.engine.seats import PACK, scripted_team
from preyground.worlds.outwit.tables.settings import CATCH_SECONDS, RUN_SECONDS
from preyground.worlds.outwit.tables.tactics import STANDARD_TOOLS, TOOLS
from preyground.worlds.outwit.tables.traits import NO_TRAIT, TRAIT_NUMBERS

FIRST_SEED: Final = 7000  # Outwit was tuned on lower ones
CHANGE_SECONDS: Final = 120  # about half-way through what a bot plays of a run
RESAMPLES: Final = 2000

Runs = Sequence[RunFigures]


@dataclass(frozen=True)
class Bot:
    player: type | str
    changes: tuple[tuple[str, Any], ...] = ()  # to the attributes of its class
    slips: float = 0.0  # the chance, at each step, that it presses a key at random instead
    then: type | None = None  # takes over after CHANGE_SECONDS
    tools: tuple[str, ...] = ()

    def made(self) -> type | str:
        if isinstance(self.player, str):
            return self.player
        first = type(self.player.__name__, (self.player,), dict(self.changes))
        if self.slips:
            return _slipping(first, self.slips)
        return _changing(first, self.then) if self.then else first

    @property
    def carried(self) -> tuple[str, ...]:
        """The standard tools, unless it leans on another."""
        own = getattr(self.player, "tactic", "")
        return self.tools or ((own, "dash") if own in TOOLS and own not in STANDARD_TOOLS else STANDARD_TOOLS)


@dataclass(frozen=True)
class Run:
    bot: Bot
    seed: int
    learner: str = "oll"
    traits: tuple[str | None, ...] = ()


def _slipping(player: type, chance: float) -> type:
    class Slipper:
        def __init__(self, seed: int) -> None:
            self._bot, self._rng = player(seed), Random(seed)

        def act(self, view: Any) -> Any:
            meant = self._bot.act(view)
            return self._rng.choice(MOVES[:STAY]) if self._rng.random() < chance else meant

    return Slipper


def _changing(first: type, second: type) -> type:
    class Changer:
        def __init__(self, seed: int) -> None:
            self._bots, self._catches = (first(seed), second(seed)), 0

        def act(self, view: Any) -> Any:
            played = RUN_SECONDS - view.seconds_left - CATCH_SECONDS * self._catches
            return self._bots[played >= CHANGE_SECONDS].act(view)

        def end_round(self, result: Any) -> None:
            self._catches += result.outcome == "caught"

    return Changer


@dataclass(frozen=True)
class Bench:
    game: str
    runs: int
    workers: int

    def seeds(self, offset: int = 0) -> range:
        return range(FIRST_SEED + offset, FIRST_SEED + offset + self.runs)

    def play(self, runs: Sequence[Run]) -> list[RunFigures]:
        return list(run_jobs(self._play_one, runs, self.workers))

    def play_each(self, bots: Sequence[Bot], learner: str = "oll") -> list[list[RunFigures]]:
        """Every bot on the same seeds."""
        played = self.play([Run(bot, seed, learner) for bot in bots for seed in self.seeds()])
        return [played[first : first + self.runs] for first in range(0, len(played), self.runs)]

    def _play_one(self, run: Run) -> RunFigures:
        def start(world: World) -> Snapshot:
            traits = np.array([TRAIT_NUMBERS.get(name or "", NO_TRAIT) for name in run.traits], np.int8)
            return Snapshot(scripted_team(PACK, world.opponent_count)._replace(traits=traits))

        options = {"player": run.bot.made(), "learner": run.learner, "tools": list(run.bot.carried)}
        mode = open_mode(parse_setup(self.game, mode="outwit", seed=run.seed, **options), start)
        mode.play_games(range(1))
        return mode.finished_runs[0].figures


def mean_of(key: str) -> Callable[[Runs], float]:
    return lambda runs: sum(run[key] for run in runs) / len(runs)


def catches_a_minute(runs: Runs) -> float:
    return 60 * mean_of("catches")(runs) / mean_of("seconds")(runs)


def with_interval(statistic: Callable[..., float], *groups: Runs, digits: int = 2) -> str:
    """The groups are of the same seeds, in the same order, and are resampled together."""
    picks = np.random.default_rng(0).integers(len(groups[0]), size=(RESAMPLES, len(groups[0]))).tolist()
    resampled = [statistic(*([group[index] for index in pick] for group in groups)) for pick in picks]
    low, high = np.percentile(resampled, (2.5, 97.5))
    return f"{statistic(*groups):,.{digits}f} ({low:,.{digits}f} to {high:,.{digits}f})"


def score_ratio(runs: Runs, others: Runs) -> str:
    return with_interval(
        lambda one, other: mean_of("score")(one) / max(mean_of("score")(other), 1), runs, others
    )


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
