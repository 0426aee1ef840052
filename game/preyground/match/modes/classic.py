"""Classic play: a run lasts for as long as the player wins every game, and its rounds' points add up.

Lives are the game's own. Against the director, the player's rank multiplies the points.
"""

from pathlib import Path

import numpy as np

from preyground.learning.director import RANKS
from preyground.match.match import Match
from preyground.match.modes.base import Mode, RunScore
from preyground.match.modes.events import Event, EventKind
from preyground.match.modes.result import Part, Rank
from preyground.match.modes.series import MatchSeries
from preyground.store.scores import HighScores
from preyground.worlds.contract.game import RoundKind
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import CAUGHT, WON, Records


class Classic(Mode):
    def __init__(self, source: MatchSeries | Match, scores: HighScores | None = None) -> None:
        super().__init__(source, scores)
        self._best_multiplier = self.multiplier

    @property
    def multiplier(self) -> int:
        return self.report.multiplier if self.report else 1

    def score_rounds(self, rounds: Records) -> None:
        losses = np.flatnonzero(rounds["game_over"] & (rounds["outcome"] != WON))
        # A fast-forward can bring many runs at once, and only the last of them is ever shown.
        for part in filter(len, np.split(rounds, losses + 1)[-3:]):
            if self.run.is_over:
                self.run = RunScore(is_eligible=self.run.is_eligible)
            self.run.points += int(part["score"].sum()) * self.multiplier
            self.run.plain_points += int(part["score"].sum())
            self.run.rounds_won += int(np.count_nonzero(part["outcome"] != CAUGHT))
            if part[-1]["game_over"] and part[-1]["outcome"] != WON:
                self.end_run(self._ending(int(part[-1]["outcome"])))

    def choose_next_stage(self, player_wants_one: bool) -> Stage | None:
        match, world = self.match, self.match.world
        stages = list(world.game.stages)
        has_just_won = match.rounds[-1]["outcome"] == WON and not match.clock["tick"]
        has_order = world.game.stages_in_order and world.options.round_kind is RoundKind.FULL
        if has_just_won and has_order and player_wants_one and self.is_human and self.stage in stages:
            name = stages[(stages.index(self.stage) + 1) % len(stages)]
            self.announce(f"On to {name}, with the {world.game.opponent}s that you have trained")
            return world.game.load_stage(name)
        return None

    @property
    def rank(self) -> Rank | None:
        """The director's, which the strongest team that the player has got past decides."""
        if not self.report:
            return None
        number = self.report.rank
        return Rank(number, RANKS[number], number / (len(RANKS) - 1), "".join(RANKS[number + 1 : number + 2]))

    def parts(self) -> list[Part]:
        plain = self.run.plain_points + (0 if self.match.round_over else int(self.match.clock["score"]))
        bonus = [Part("Rank multiplier", None, self.points - plain)] if self.points != plain else []
        return [Part("Points in play", None, plain), *bonus]

    def figures(self) -> dict[str, str]:
        return {"Rounds won": str(self.run.rounds_won), "Last stage": Path(self.stage).stem}

    def _ending(self, outcome: int) -> str:
        return f"Caught by {self._catch.name}" if outcome == CAUGHT and self._catch else "Time is up"

    def take_events(self) -> list[Event]:
        if self.report and self.multiplier > self._best_multiplier and self.is_human:
            self._best_multiplier = self.multiplier
            text = f"New rank: {self.report.rank_name}. Your points count x{self.multiplier}."
            self.announce(text, EventKind.PROMOTION)
        return super().take_events()
