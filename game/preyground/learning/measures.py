"""The figures that describe a set of rounds, as `run --json` prints them and as plug-ins are given them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from preyground.interest import Metric, measure
from preyground.learning.options import EVEN_CATCH_RATE
from preyground.worlds.contract.world import World
from preyground.worlds.engine.state import CAUGHT, OUTCOMES, Records, pursuit_of, round_entropies

Summary = dict[str, float]


def summarise(world: World, rounds: Records, metric: Metric, target: float = EVEN_CATCH_RATE) -> Summary:
    """The figures of `run --json` that the rounds decide. `target` is the catch rate that is wanted."""
    interest = measure(rounds["lifetime"], round_entropies(rounds, metric), metric)
    caught = rounds["outcome"] == CAUGHT
    games = int(rounds["game_over"].sum())
    within_reach = np.maximum(np.minimum(rounds["visits"], rounds["open_cells"]), 1)
    return {
        "games": games,
        "rounds": len(rounds),
        "steps": int(rounds["lifetime"].sum(dtype=np.int64)),
        "frames": int(rounds["ticks"].sum(dtype=np.int64)),  # ticks: the same as steps where a step is one
        "catch_rate": float(caught.mean()),
        "miss": abs(float(caught.mean()) - target),
        "early_catch_rate": float((caught & (rounds["lifetime"] < world.early_catch_steps())).mean()),
        "mean_lifetime": float(rounds["lifetime"].mean()),
        "mean_score": int(rounds["score"].sum(dtype=np.int64)) / max(games, 1),
        "interest": interest.value,
        "interest_low": interest.low,
        "interest_high": interest.high,
        "challenge": interest.challenge,
        "behavior_diversity": interest.behavior_diversity,
        "spatial_diversity": interest.spatial_diversity,
        "coverage": float((rounds["cells"] / within_reach).mean()),
        "reversal_share": int(rounds["reversals"].sum(dtype=np.int64))
        / max(int(rounds["visits"].sum(dtype=np.int64)), 1),
        "pursuit": pursuit_of(rounds),
        "t_max": metric.t_max,
        "t_min": metric.t_min,
    }


class Measures(Mapping[str, float]):
    """`summarise` of some rollouts, as `stats.interest` or as `stats["interest"]`.

    The figures in `known` are read at no cost. Any other needs the metric's bootstrap, done on first use.
    """

    def __init__(self, world: World, rounds: Records, known: Summary) -> None:
        self._world, self._rounds, self._known = world, rounds, known

    @cached_property
    def _all(self) -> Summary:
        return summarise(self._world, self._rounds, self._world.metric()) | self._known

    def __getitem__(self, name: str) -> float:
        return self._known[name] if name in self._known else self._all[name]

    def __getattr__(self, name: str) -> float:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"there is no measure '{name}'. Choose from {', '.join(self)}") from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def __repr__(self) -> str:
        return f"Measures({self._all})"


@dataclass(frozen=True)
class RoundResult:
    """What a plug-in's `end_round` is told."""

    outcome: str  # caught, won or survived
    lifetime: int  # steps
    score: int
    entropy: float  # H_n
    game: int  # from 0
    game_over: bool  # whether this was its last round


def round_result(finished: Records, metric: Metric) -> RoundResult:
    """`finished` holds one ROUND record."""
    outcome, lifetime, score, game, is_last = finished[
        ["outcome", "lifetime", "score", "game", "game_over"]
    ].item()
    entropy = float(round_entropies(finished, metric)[0])
    return RoundResult(OUTCOMES[outcome], lifetime, score, entropy, game, bool(is_last))
