"""Plays rollouts against the player model, within a budget of simulated steps."""

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any, Final, cast

from preyground.interest import Floats, quick_value
from preyground.learning.measures import Measures
from preyground.learning.options import EVEN_CATCH_RATE
from preyground.learning.rollouts import SlicedRollouts
from preyground.learning.seeds import derive_seed
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import Player, Team, TurnMemory
from preyground.worlds.engine.state import CAUGHT, Records, new_rounds, pursuit_of, round_entropies

DISTILLING_STEPS: Final = 5000
GAUGING_ROUNDS: Final = 100


@dataclass(frozen=True)
class RolloutStats:
    """How a team did in rehearsal, with its catches corrected for the model's bias."""

    interest: float
    catch_rate: float
    early_catch_rate: float
    reversal_share: float
    hunted_share: float  # of the rounds that the player got through, those with a close call in each half
    presence: float  # the share of steps with a hunter near, over `Rehearsal.usual_near_share`
    measures: Measures | None = field(default=None, compare=False)  # all of them, for a plug-in


class Rehearsal:
    def __init__(self, world: World, player: Player, seed: int) -> None:
        self.player = player
        self.memory = TurnMemory()  # that every team is given
        self.hazard_ratio = 1.0  # the real player's, to the model's
        self.target = EVEN_CATCH_RATE  # that a plug-in's `stats.miss` is measured from
        self.usual_near_share = 1.0  # of the steps, with hunters who only chase
        self.rollouts = SlicedRollouts(world)
        self._world, self._metric = world, world.metric()
        self._seed, self._seeds_used = seed, 0

    def fresh_seed(self) -> int:
        self._seeds_used += 1
        return derive_seed(self._seed, self._seeds_used)

    def play(
        self, team: Team, count: int, seed: int | None = None, player: Player | None = None
    ) -> Generator[None, None, Records]:
        seed = self.fresh_seed() if seed is None else seed
        return self.rollouts.play_rounds(
            team._replace(memory=self.memory), player or self.player, seed, count
        )

    def evaluate(
        self, team: Team, count: int, seed: int | None = None
    ) -> Generator[None, None, RolloutStats]:
        rounds = yield from self.play(team, count, seed)
        yield
        caught, lifetimes = rounds["outcome"] == CAUGHT, rounds["lifetime"]
        early = caught & (lifetimes < self._world.early_catch_steps())
        known = {
            "interest": quick_value(lifetimes, round_entropies(rounds, self._metric), self._metric),
            "catch_rate": self._corrected(int(caught.sum()), count),
            "early_catch_rate": self._corrected(int(early.sum()), count),
            "reversal_share": int(rounds["reversals"].sum()) / max(int(rounds["visits"].sum()), 1),
            "hunted_share": (int(rounds["hunted"][~caught].sum()) + 1) / (int((~caught).sum()) + 1),
        }
        presence = _near_share(rounds) / self.usual_near_share
        cheap = known | {"miss": abs(known["catch_rate"] - self.target), "pursuit": pursuit_of(rounds)}
        return RolloutStats(**known, presence=presence, measures=Measures(self._world, rounds, cheap))

    def gauge_presence(self, chasers: Team) -> Generator[None, None, None]:
        self.usual_near_share = max(_near_share((yield from self.play(chasers, GAUGING_ROUNDS))), 0.01)

    def distil_turns(self, team: Team) -> Generator[None, None, Floats]:
        """The odds of the hunters' turn model, trained on the player model's play."""
        state, room, memory = self._world.new_state(self.fresh_seed()), new_rounds(1), self.memory
        steps = 0
        while steps < DISTILLING_STEPS:
            yield
            progress = self.rollouts.advance(state, team._replace(memory=memory), self.player, room, 100)
            steps += progress.steps
            if progress.rounds:
                memory = memory._replace(odds=cast(Any, state).turn_odds.copy())
        return memory.odds

    def _corrected(self, catches: int, rounds: int) -> float:
        # Half a catch either way keeps "never" and "always" open to correction.
        return float(1 - (1 - (catches + 0.5) / (rounds + 1)) ** self.hazard_ratio)


def _near_share(rounds: Records) -> float:
    return int(rounds["near_steps"].sum()) / max(int(rounds["lifetime"].sum()), 1)
