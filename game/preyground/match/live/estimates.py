"""The HUD's figures. A person plays too few games for the metric, so the team plays a bot off the field."""

from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np

from preyground.interest import SAMPLE_GAMES, Interest, measure_in_slices
from preyground.learning.learner import Learner, Slices
from preyground.learning.rollouts import SlicedRollouts
from preyground.learning.seeds import derive_seed
from preyground.match.match import Match
from preyground.worlds.engine.seats import Player, Team
from preyground.worlds.engine.state import CAUGHT, pursuit_of, round_entropies

MOST_BATCHES: Final = 10  # of SAMPLE_GAMES rounds
PATIENCE_SECONDS: Final = 1.5  # after this an estimate makes do with the batches that it has
CHART_SECONDS: Final = 0.25  # between points, until the chart is full
CHART_POINTS: Final = 480
LEAST_REAL_ROUNDS: Final = 10


@dataclass(frozen=True)
class Estimate:
    """The current team's results in background games against `bot`."""

    interest: Interest
    pursuit: float
    catch_rate: float
    bot: str | None  # None for the learner's model of the player


class ChartPoint(NamedTuple):
    seconds: float
    value: float
    low: float
    high: float


class Estimates:
    def __init__(self, match: Match, learner: Learner) -> None:
        self._match, self.learner = match, learner
        self.seconds = 0.0  # its owner moves this clock on
        self.latest: Estimate | None = None
        self.real: Interest | None = None  # of the last 50 rounds on the field, once there are ten
        self.history: list[ChartPoint] = []  # from the start, thinned as it grows
        self._chart_seconds = CHART_SECONDS
        self._rollouts = SlicedRollouts(match.world)
        self._unfinished: Slices | None = None
        game = match.world.game
        name = next(iter(game.modelled_bots), game.default_bot)
        self._typical = name, match.world.bot(name)  # `person`, in a game that has it
        if not game.modelled_bots and match.world.modelling and match.world is not match.world.classic:
            self._typical = "a typical player", match.world.modelling.player()  # the game's bots use no tools
        self.meet_player()

    def meet_player(self) -> None:
        """Forgets whoever played before."""
        match = self._match
        self.real = self._unfinished = None
        self._first_round = self._measured_rounds = len(match.rounds)
        self._estimated: tuple[object, object, str | None] = (None, None, None)

    def work(self) -> Slices:
        """What there is to do. Whatever a frame leaves undone, the next call takes up."""
        self._extend_chart()
        self._unfinished = self._unfinished or self._chores()
        for _ in self._unfinished:
            yield
        self._unfinished = None

    def _chores(self) -> Slices:
        match = self._match
        rounds = match.rounds[self._first_round :][-SAMPLE_GAMES:]
        if len(rounds) >= LEAST_REAL_ROUNDS and len(match.rounds) != self._measured_rounds:
            self._measured_rounds, metric = len(match.rounds), match.metric
            self.real = yield from measure_in_slices(
                rounds["lifetime"], round_entropies(rounds, metric), metric
            )
        if match.opponents_plugin:  # Python is too slow to play hundreds of games in the background
            return
        team, (bot, player) = match.learner.team, self._opposition()
        last_team, last_weights, last_bot = self._estimated
        if team is not last_team or player.weights is not last_weights or bot != last_bot:
            self._estimated = (team, player.weights, bot)
            yield from self._estimate(team, player, bot)

    def _opposition(self) -> tuple[str | None, Player]:
        """The bot that is playing, or else the learner's model of the player, or else a typical player."""
        prey, model = self._match.prey, self.learner.modelled_player
        if prey.is_bot:
            return prey.name, prey.player
        return (None, model) if model else self._typical

    def _estimate(self, team: Team, player: Player, bot: str | None) -> Slices:
        """Every estimate plays the same seeds, so the figure moves only when the team or the bot does."""
        deadline, batches = self.seconds + PATIENCE_SECONDS, []
        for batch in range(MOST_BATCHES):
            seed = derive_seed(self._match.seed, "estimate", batch)
            batches.append((yield from self._rollouts.play_rounds(team, player, seed, SAMPLE_GAMES)))
            if self.seconds > deadline:
                break
        yield
        rounds, metric = np.concatenate(batches), self._match.world.metric(bot)
        interest = yield from measure_in_slices(rounds["lifetime"], round_entropies(rounds, metric), metric)
        self.latest = Estimate(interest, pursuit_of(rounds), float((rounds["outcome"] == CAUGHT).mean()), bot)

    def _extend_chart(self) -> None:
        if self.latest is None or (
            self.history and self.seconds < self.history[-1].seconds + self._chart_seconds
        ):
            return
        if len(self.history) == CHART_POINTS:
            del self.history[1::2]
            self._chart_seconds *= 2
        interest = self.latest.interest
        self.history.append(ChartPoint(self.seconds, interest.value, interest.low, interest.high))
