"""A learning run: play, and stop now and then to measure the team as it stands."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from preyground.lab.run import STEPS_BETWEEN_REPORTS, play
from preyground.lab.trials.assessment import Figures, Weights, assess, start_match
from preyground.learning.measures import summarise
from preyground.match.match import Match
from preyground.match.setup import Setup
from preyground.worlds.engine.seats import Team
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
        first, teams, counts = match.learner.team, [], []
        for mark in self.marks:
            self._play_to(match, mark)
            teams.append(match.learner.team)
            counts.append((mark, match.games, match.learner.generation))
        # Measuring waits until play is over: a plug-in made for it may reseed a generator that both share.
        curve = [
            Checkpoint(*count, self._test(team, count[0]))
            for team, count in zip(teams, counts, strict=True)
            if self.test_games
        ]
        chosen = {"start": first, "end": teams[-1]}
        if len(curve) > 1:
            chosen["best"] = teams[max(range(1, len(curve)), key=lambda at: curve[at].figures["interest"])]
        control = [self._test(first, mark)["interest"] for mark in self.marks[1:] if self.with_control]
        return Record(_played(match), curve, self._retest(chosen), max(control, default=None))

    def _test(self, team: Team, mark: int) -> Figures:
        return assess(self.setup, team, self.test_games, "checkpoint", mark)

    def _retest(self, teams: dict[str, Team]) -> dict[str, Figures]:
        if not self.fresh_games:
            return {}
        distinct = {id(team): team for team in teams.values()}  # with no learner they are all one
        figures = {key: assess(self.setup, team, self.fresh_games, "fresh") for key, team in distinct.items()}
        return {name: figures[id(team)] for name, team in teams.items()}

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
