"""Ranks a folder of bots on the same seeds, each in a process of its own."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final, NamedTuple

import numpy as np

from preyground.errors import UserError
from preyground.files import storable
from preyground.lab import stats
from preyground.lab.jobs import Failure, Pool, ProcessDiedError
from preyground.lab.limits import Limits
from preyground.lab.run import play
from preyground.lab.table_page import Link, TextTable, write_page
from preyground.match.build import build_match, open_world
from preyground.match.recording.recorder import Recorder
from preyground.match.setup import HUMAN, Setup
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
    """One bot's games. Its best is recorded."""

    setup: Setup
    games: int
    limits: Limits
    replay: Path
    dump: Path

    def play(self) -> Played:
        for descriptor in (0, 1, 2):  # so that no bot waits for the keyboard or writes over the results
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        world = open_world(self.setup)
        build_match(replace(self.setup, player=HUMAN), world).tick()  # loads the rules, off the bot's account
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

    def play(self, files: list[Path], workers: int, report: Callable[[float], None]) -> None:
        with TemporaryDirectory(ignore_cleanup_errors=True) as dumps, Pool(workers, isolates=True) as pool:
            entries = [
                Entry(
                    replace(self.setup, player=Plugin(PLAYER, ANY_NAME, file)),
                    self.games,
                    self.limits,
                    self.out / _replay_of(file.stem),
                    Path(dumps, str(number)),
                )
                for number, file in enumerate(files)
            ]
            for done, (number, result) in enumerate(pool.attempt(Entry.play, entries), start=1):
                name = storable(files[number].stem)
                if not isinstance(result, Failure):
                    self._played[name] = result
                elif isinstance(result.error, ProcessDiedError):
                    self._failed[name] = self.limits.explain(entries[number].dump, [files[number]])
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
                "replay": _replay_of(name),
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


def _replay_of(name: str) -> str:
    return f"{REPLAYS}/{storable(name)}.json"


def _brief(reason: str) -> str:
    half = LONGEST_REASON // 2
    return storable(reason if len(reason) <= LONGEST_REASON else f"{reason[:half]} ... {reason[-half:]}")
