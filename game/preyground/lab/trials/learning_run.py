"""A learning run: play, and stop now and then to measure the team as it stands."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from preyground.lab.run import STEPS_BETWEEN_REPORTS, play
from preyground.lab.trials.assessment import Figures, FrozenSides, Weights, start_match
from preyground.learning.measures import summarise
from preyground.match.match import Match
from preyground.match.setup import Setup
from preyground.worlds.engine.state import UNLIMITED

Unit = Literal["games", "generations"]


@dataclass(frozen=True)
class Checkpoint:
    mark: int
    games: int
    generations: int
    figures: Figures


@dataclass(frozen=True)
class Record:
    played: Figures  # the games in which it learned: what `run` prints
    curve: list[Checkpoint]
    fresh: dict[str, Figures]  # the teams of the "start", the "best" checkpoint and the "end"
    by_luck: float | None  # the best checkpoint of the first team, had it never learned
    has_changed: bool = True  # whether the team or a seat's plug-in ended otherwise than it began

    @property
    def best(self) -> Checkpoint:
        """The highest checkpoint after the start."""
        return max(self.curve[1:], key=lambda point: point.figures["interest"])


@dataclass(frozen=True)
class LearningRun:
    setup: Setup
    marks: tuple[int, ...]  # rising; play ends at the last
    unit: Unit = "games"
    test_games: int = 0  # at each mark; 0 for no curve
    fresh_games: int = 0
    networks: Weights | None = None
    with_control: bool = False

    def run(self) -> Record:
        match = start_match(self.setup, self.networks)
        first, counts = FrozenSides.of(match), []
        moments: list[FrozenSides] = []
        for mark in self.marks:
            self._play_to(match, mark)
            before, now = moments[-1] if moments else first, FrozenSides.of(match)
            moments.append(before if before.is_same(now) else now)  # a plug-in's state may be large
            counts.append((mark, match.games, match.learner.generation))
        curve = [
            Checkpoint(*count, self._test(sides, count[0]))
            for sides, count in zip(moments, counts, strict=True)
            if self.test_games
        ]
        chosen = {"start": first, "end": moments[-1]}
        if len(curve) > 1:
            chosen["best"] = moments[max(range(1, len(curve)), key=lambda at: curve[at].figures["interest"])]
        control = [self._test(first, mark)["interest"] for mark in self.marks[1:] if self.with_control]
        has_changed = not first.is_same(moments[-1])
        return Record(_played(match), curve, self._retest(chosen), max(control, default=None), has_changed)

    def _test(self, sides: FrozenSides, mark: int) -> Figures:
        return sides.assess(self.test_games, "checkpoint", mark)

    def _retest(self, chosen: dict[str, FrozenSides]) -> dict[str, Figures]:
        figures: dict[str, Figures] = {}
        for name, sides in chosen.items() if self.fresh_games else ():
            same = next((earlier for earlier in figures if chosen[earlier].is_same(sides)), None)
            figures[name] = figures[same] if same else sides.assess(self.fresh_games, "fresh")
        return figures

    def _play_to(self, match: Match, mark: int) -> None:
        if self.unit == "games":
            play(match, mark)
            return
        while match.learner.generation < mark:
            match.play_some(UNLIMITED, STEPS_BETWEEN_REPORTS)
            match.learner.finish_due_work()


def _played(match: Match) -> Figures:
    if not len(match.rounds):
        return {}
    counts = {"generations": match.learner.generation, "replacements": match.learner.replacements}
    scores = np.bincount(match.rounds["game"], match.rounds["score"])
    extremes = {"highest_score": int(scores.max()), "longest_lifetime": int(match.rounds["lifetime"].max())}
    return summarise(match.world, match.rounds, match.metric) | counts | extremes


def marks_to(length: int, every: int) -> tuple[int, ...]:
    return (*range(0, length, every), length)
