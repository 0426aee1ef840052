"""Ranks a folder of bots on the same seeds, each in a process of its own."""

import os
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final, NamedTuple

import numpy as np

from preyground.errors import UserError
from preyground.files import storable
from preyground.lab import stats
from preyground.lab.jobs import Failure, Pool, ProcessDiedError
from preyground.lab.limits import Limits, load_kernels
from preyground.lab.run import play
from preyground.lab.table_page import Link, TextTable, write_page
from preyground.match.build import build_match, open_world
from preyground.match.recording.recorder import Recorder
from preyground.match.setup import Setup
from preyground.plugins import ANY_NAME, PLAYER, Plugin
from preyground.worlds.engine.state import CAUGHT

MAX_BOTS: Final = 1000
LONGEST_REASON: Final = 600  # letters
PAGE, REPLAYS = "ranking.html", "replays"
NO_SANDBOX: Final = "The limits on time and memory are not a security sandbox. Run only bots that you trust."


class Played(NamedTuple):
    scores: list[int]  # a game each
    catch_rate: float


@dataclass(frozen=True)
class Entry:
    """One bot's games. The best one is saved as a replay."""

    setup: Setup
    games: int
    limits: Limits
    replay: Path
    dump: Path

    def play(self) -> Played:
        _detach_from_terminal()
        world = open_world(self.setup)
        load_kernels(self.setup, world)
        scores: list[int] = []
        with self.limits.enforced(self.dump):
            match = build_match(self.setup, world)
            best = Recorder()
            for game in range(self.games):
                match.begin_round()
                recorder, first = Recorder(), len(match.rounds)
                recorder.follow(match, self.setup.opponents_title)
                scores.append(int(play(match, game + 1).rounds["score"][first:].sum()))
                recorder.stop()
                best = recorder if scores[-1] > max(scores[:-1], default=-1) else best
        best.save(self.replay)
        return Played(scores, float(np.mean(match.rounds["outcome"] == CAUGHT)))


def _detach_from_terminal() -> None:
    """So that no bot waits for the keyboard or writes over the results."""
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        mode = "w" if descriptor else "r"
        nowhere = Path(os.devnull).open(mode, encoding="utf-8", errors="replace")  # noqa: SIM115 (it stays open)
        os.dup2(nowhere.fileno(), descriptor)
        # In a Windows console, Python's own objects raise OSError once their descriptor is not the console.
        setattr(sys, name, nowhere)
        setattr(sys, f"__{name}__", nowhere)


def bot_files(folder: Path) -> list[Path]:
    """A file whose name begins with _ or a dot is a helper, and no bot."""
    if not folder.is_dir():
        raise UserError(f"There is no folder '{folder}'. Give one that holds a .py file for each bot.")
    files = sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() == ".py" and not path.name.startswith(("_", "."))
    )
    if not 0 < len(files) <= MAX_BOTS:
        raise UserError(
            f"'{folder}' holds {len(files):,} bots' .py files. A tournament takes 1 to {MAX_BOTS:,}."
        )
    return files


class Tournament:
    def __init__(self, setup: Setup, games: int, limits: Limits, out: Path) -> None:
        self.setup, self.games, self.limits, self.out = setup, games, limits, out
        self._played: dict[str, Played] = {}
        self._failed: dict[str, str] = {}
        self._replays: dict[str, str] = {}

    def play(self, files: list[Path], workers: int, report: Callable[[float], None]) -> None:
        names, replays = names_and_replays(files)
        self._replays = dict(zip(names, replays, strict=True))
        load_kernels(self.setup, open_world(self.setup))  # so that they are compiled only once
        with TemporaryDirectory(ignore_cleanup_errors=True) as dumps, Pool(workers, isolates=True) as pool:
            entries = [
                Entry(
                    replace(self.setup, player=Plugin(PLAYER, ANY_NAME, file)),
                    self.games,
                    self.limits,
                    self.out / replays[number],
                    Path(dumps, str(number)),
                )
                for number, file in enumerate(files)
            ]
            for done, (number, result) in enumerate(pool.attempt(Entry.play, entries), start=1):
                name = names[number]
                if not isinstance(result, Failure):
                    self._played[name] = result
                elif isinstance(result.error, ProcessDiedError):
                    self._failed[name] = self.limits.explain(entries[number].dump, entries[number].setup)
                else:
                    self._failed[name] = result.message
                report(done)

    def results(self) -> dict[str, Any]:
        """What `--json` prints. The intervals allow for unseen games as good as anyone's best."""
        limits = stats.Limits(0, max((max(each.scores) for each in self._played.values()), default=0))
        means = {name: stats.mean(each.scores, limits) for name, each in self._played.items()}
        ranking = [
            {
                "rank": 1 + sum(other.value > mean.value for other in means.values()),
                "name": name,
                "mean_score": mean.value,
                "score_low": mean.low if np.isfinite(mean.low) else None,
                "score_high": mean.high if np.isfinite(mean.high) else None,
                "best_score": max(self._played[name].scores),
                "catch_rate": self._played[name].catch_rate,
                "replay": self._replays[name],
            }
            for name, mean in sorted(means.items(), key=lambda item: (-item[1].value, item[0]))
        ]
        failed = [{"name": name, "reason": _brief(reason)} for name, reason in sorted(self._failed.items())]
        return {"game": self.setup.game, "games": self.games, "ranking": ranking, "failed": failed}

    def tables(self) -> list[TextTable]:
        results = self.results()
        ranking = [
            (
                str(row["rank"]),
                row["name"],
                f"{row['mean_score']:,.0f}",
                "" if row["score_low"] is None else f"{row['score_low']:,.0f} to {row['score_high']:,.0f}",
                f"{row['catch_rate']:.0%}",
                Link(f"{row['best_score']:,}", row["replay"]),
            )
            for row in results["ranking"]
        ]
        headings = ("Rank", "Bot", "Mean score", "95% interval", "Caught", "Best game")
        note = (
            "Where intervals overlap, more games may change the order. Watch a game with `preyground replay`."
        )
        failed = [(row["name"], row["reason"]) for row in results["failed"]]
        return [
            TextTable("Ranking", headings, ranking, note),
            *[TextTable("Not ranked", ("Bot", "Why"), failed)] * bool(failed),
        ]

    def write_page(self, title: str) -> None:
        setup = self.setup
        about = f"{self.games:,} games each on {setup.stage.name} against {setup.opponents_title}"
        write_page(self.out / PAGE, title, f"{about}, seed {setup.seed}. {NO_SANDBOX}", self.tables())


def names_and_replays(files: list[Path]) -> tuple[list[str], list[str]]:
    """A name and a replay's path for each bot, all different. Ada.py is Ada, unless there is an Ada.PY."""
    stems = Counter(file.stem for file in files)
    names = _numbered([storable(file.name if stems[file.stem] > 1 else file.stem) for file in files], str)
    # Many file systems ignore letter case.
    return names, [f"{REPLAYS}/{name}.json" for name in _numbered(names, str.casefold)]


def _numbered(names: list[str], key: Callable[[str], str]) -> list[str]:
    """Adds a number to each name whose key an earlier name has."""
    taken: dict[str, str] = {}
    for name in names:
        candidates = chain([name], (f"{name}-{number}" for number in count(2)))
        free = next(each for each in candidates if key(each) not in taken)
        taken[key(free)] = free
    return list(taken.values())


def _brief(reason: str) -> str:
    half = LONGEST_REASON // 2
    return storable(reason if len(reason) <= LONGEST_REASON else f"{reason[:half]} ... {reason[-half:]}")
