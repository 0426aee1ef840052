"""A learning run: play, and stop now and then to measure the team as it stands."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from preyground.lab.run import play
from preyground.lab.trials.assessment import Figures, FrozenSides, Weights, start_match
from preyground.learning.measures import summarise
from preyground.match.match import STRIDE_STEPS, Match
from preyground.match.setup import Setup
from preyground.worlds.engine.state import UNLIMITED

Unit = Literal["games", "generations"]


class Mark(NamedTuple):
    sides: FrozenSides
    mark: int
    games: int
    generations: int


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
        first, marks, played = self.play()
        curve = [
            Checkpoint(mark, games, generations, self._test(sides, mark))
            for sides, mark, games, generations in marks
            if self.test_games
        ]
        chosen = {"start": first, "end": marks[-1].sides}
        if len(curve) > 1:
            best = max(range(1, len(curve)), key=lambda at: curve[at].figures["interest"])
            chosen["best"] = marks[best].sides
        control = [self._test(first, mark)["interest"] for mark in self.marks[1:] if self.with_control]
        has_changed = not first.is_same(marks[-1].sides)
        return Record(played, curve, self._retest(chosen), max(control, default=None), has_changed)

    def play(self) -> tuple[FrozenSides, list[Mark], Figures]:
        """The sides as they began and at each mark, and the figures of the games that were played."""
        match = start_match(self.setup, self.networks)
        first, marks = FrozenSides.of(match), list[Mark]()
        for mark in self.marks:
            self._play_to(match, mark)
            before, now = marks[-1].sides if marks else first, FrozenSides.of(match)
            sides = before if before.is_same(now) else now  # a plug-in's state may be large
            marks.append(Mark(sides, mark, match.games, match.learner.generation))
        return first, marks, _played(match, self.setup.target_catch_rate)

    def assess(self, sides: FrozenSides, games: int, *purpose: str | int) -> Figures:
        return sides.assess(games, self.setup.target_catch_rate, *purpose)

    def _test(self, sides: FrozenSides, mark: int) -> Figures:
        return self.assess(sides, self.test_games, "checkpoint", mark)

    def _retest(self, chosen: dict[str, FrozenSides]) -> dict[str, Figures]:
        figures: dict[str, Figures] = {}
        for name, sides in chosen.items() if self.fresh_games else ():
            same = next((earlier for earlier in figures if chosen[earlier].is_same(sides)), None)
            figures[name] = figures[same] if same else self.assess(sides, self.fresh_games, "fresh")
        return figures

    def _play_to(self, match: Match, mark: int) -> None:
        if self.unit == "games":
            play(match, mark)
            return
        while match.learner.generation < mark:
            match.play_some(UNLIMITED, STRIDE_STEPS)
            match.learner.finish_due_work()


def _played(match: Match, target: float) -> Figures:
    if not len(match.rounds):
        return {}
    counts = {"generations": match.learner.generation, "replacements": match.learner.replacements}
    scores = np.bincount(match.rounds["game"], match.rounds["score"])
    extremes = {"highest_score": int(scores.max()), "longest_lifetime": int(match.rounds["lifetime"].max())}
    return summarise(match.world, match.rounds, match.metric, target) | counts | extremes


def marks_to(length: int, every: int) -> tuple[int, ...]:
    return (*range(0, length, every), length)
