"""Classic play: a run lasts for as long as the player wins every game, and its rounds' points add up.

Lives are the game's own. Against the director, the player's rank multiplies the points.
"""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from preyground.learning.director import RANKS
from preyground.learning.learner import Snapshot
from preyground.match.match import Match, OnProgress
from preyground.match.modes.base import Mode
from preyground.match.modes.result import Part, Rank, RunResult
from preyground.match.modes.status import Notice, NoticeKind, Status
from preyground.match.setup import Setup
from preyground.store import scores as tables
from preyground.worlds.contract.game import RoundKind
from preyground.worlds.engine.seats import HUNTERS
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import CAUGHT, WON, Records


class Classic(Mode):
    keeps_team_in_profile = True

    def __init__(self, setup: Setup, match: Match, start: Snapshot | None = None) -> None:
        self._best_multiplier = 0
        super().__init__(setup, match, start)

    def reset_run(self, seed: int) -> None:
        super().reset_run(seed)
        self._rank_bonus = 0  # that the multiplier has added to the finished rounds' points

    @property
    def multiplier(self) -> int:
        return self.report.multiplier if self.report else 1

    @property
    def points(self) -> int:
        return self.banked_points + self._rank_bonus + (super().points - self.banked_points) * self.multiplier

    def score_rounds(self, rounds: Records) -> None:
        losses = np.flatnonzero(rounds["game_over"] & (rounds["outcome"] != WON))
        # A fast-forward can bring many runs at once, and only the last of them is ever shown.
        for part in filter(len, np.split(rounds, losses + 1)[-3:]):
            if self.ending:
                self.reset_run(self.match.seed)
                self.is_eligible = False
            super().score_rounds(part)
            self._rank_bonus += int(part["score"].sum()) * (self.multiplier - 1)
            if part[-1]["game_over"] and part[-1]["outcome"] != WON:
                catch = self.last_catch if part[-1]["outcome"] == CAUGHT else None
                self.end_run(f"Caught by {catch.name}" if catch else "Time is up")

    @property
    def may_fast_forward(self) -> bool:
        return not self.is_human

    @property
    def needs_restart(self) -> bool:
        """A bot's next run follows in the same match, so that a window shows the games of a headless run."""
        return self.result is not None

    def begin_round(self) -> None:
        self.match.begin_round()
        if self.ending:
            self.reset_run(self.match.seed)

    def choose_next_stage(self, player_wants_one: bool) -> Stage | None:
        match, world = self.match, self.match.world
        stages = list(world.game.stages)
        has_just_won = match.rounds[-1]["outcome"] == WON and not match.clock["tick"]
        has_order = world.game.stages_in_order and world.options.round_kind is RoundKind.FULL
        if has_just_won and has_order and player_wants_one and self.is_human and self.stage in stages:
            name = stages[(stages.index(self.stage) + 1) % len(stages)]
            self.notices.append(
                Notice(f"On to {name}, with the {world.game.opponent}s that you have trained")
            )
            return world.game.load_stage(name)
        return None

    def refresh_report(self) -> None:
        super().refresh_report()
        if self.report and 0 < self._best_multiplier < self.multiplier and self.is_human:
            text = f"New rank: {self.report.rank_name}. Your points count x{self.multiplier}."
            self.notices.append(Notice(text, NoticeKind.PROMOTION))
        self._best_multiplier = max(self._best_multiplier, self.multiplier)

    # What there is to show.

    @property
    def table(self) -> str:
        return tables.CLASSIC if self.setup.is_standard else tables.CUSTOM

    def status(self) -> Status:
        """The rank is the director's, which the strongest team that the player has got past decides."""
        if not self.report:
            return super().status()
        number = self.report.rank
        rank = Rank(number, RANKS[number], number / (len(RANKS) - 1), "".join(RANKS[number + 1 : number + 2]))
        return replace(super().status(), multiplier=self.multiplier, rank=rank)

    def make_result(self) -> RunResult:
        plain = super().points
        bonus = [Part("Rank multiplier", None, self.points - plain)] if self.points != plain else []
        figures = {"Rounds won": str(self.rounds_won), "Last stage": Path(self.stage).stem}
        return replace(
            super().make_result(), parts=[Part("Points in play", None, plain), *bonus], figures=figures
        )

    # With no window, it counts games and not runs, and its learner carries on from each to the next.

    def play_games(self, games: range, report: OnProgress | None = None) -> None:
        if games.start:
            self.match.prey = self.match.prey.with_practice(games.start)
            self.open_match(self.setup.stage, self.setup.seed, None, games.start)
        self.match.play_games(len(games), report)

    @property
    def has_independent_games(self) -> bool:
        """A bot improves by the round, so where games differ in rounds its skill depends on them all."""
        match = self.match
        is_skill_known = match.world.game.has_one_round_a_game or not match.prey.is_improving
        return is_skill_known and not match.plugins and not self.learner.learns

    def finished_rounds(self) -> Records:
        return self.match.rounds

    def findings(self, rounds: Records) -> dict[str, Any]:
        counted = ("fakeouts", "cut_offs") if self.learner.team.brain == HUNTERS else ()
        return self.learner.findings() | {name: int(rounds[name].sum()) for name in counted}
