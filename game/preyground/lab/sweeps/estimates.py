"""Confidence intervals for the measures of a sweep.

Runs with the same seed play the same games, so each seed gives one value, and comparisons are paired by seed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Final

from preyground.lab import stats
from preyground.lab.experiments.context import grouped
from preyground.lab.stats import UNIT, UNIT_DIFFERENCE, Estimate, Limits
from preyground.lab.sweeps.keys import Settings
from preyground.lab.trials.assessment import Figures
from preyground.lab.trials.learning_run import Record
from preyground.learning.registry import OFF
from preyground.match.generated.stages import GENERATED
from preyground.match.person_names import PEOPLE, names_a_person
from preyground.plugins import names_a_panel_player, names_a_plugin

_RATES: Final = ("catch_rate", "early_catch_rate")
_INTEREST_LIKE: Final = ("interest", "challenge", "behavior_diversity", "gain")
_HIGHEST: Final = {"mean_score": "highest_score", "mean_lifetime": "longest_lifetime"}  # in a single game


@dataclass(frozen=True)
class Observation:
    """One run's value of a measure."""

    seed: object
    measure: str  # a key of `figures`
    figures: Figures  # of the games that it was measured on
    has_independent_games: bool
    is_certain: bool = False


@dataclass(frozen=True)
class SweepRun:
    settings: Settings
    record: Record

    def observe(self, measure: str, figures: Figures | None = None) -> Observation:
        """A measure of the games played or of the fresh games, or else of the given `figures`."""
        fresh, is_frozen = self.record.fresh, self.settings["learner"] == OFF.name
        team, _, rest = measure.partition("_")
        if measure == "gain":
            figures = {**fresh["end"], "gain": fresh["end"]["interest"] - fresh["start"]["interest"]}
        elif team in ("start", "end"):
            measure, figures = rest, fresh[team]
        # A learner or a plug-in carries state from game to game, so its seed may decide them all.
        seats = [str(self.settings.get(seat, "")) for seat in ("player", "opponents")]
        has_plugin = any(names_a_plugin(seat) or names_a_panel_player(seat) for seat in seats)
        is_generated = str(self.settings.get("stage", GENERATED)).lower() == GENERATED  # so may its maze
        is_person_varied = names_a_person(seats[0]) and any(
            w in seats[0].lower() for w in (PEOPLE, "improves")
        )
        return Observation(
            self.settings["seed"],
            measure,
            figures or self.record.played,
            has_independent_games=is_frozen and not (has_plugin or is_generated or is_person_varied),
            is_certain=is_frozen and measure == "gain" and not self.record.has_changed,
        )

    def value(self, measure: str) -> float:
        seen = self.observe(measure)
        return seen.figures[seen.measure]


def estimate(observations: Sequence[Observation]) -> Estimate:
    if not observations:
        return stats.UNKNOWN
    values, first = list(_by_seed(observations).values()), observations[0]
    if all(each.is_certain for each in observations):
        return stats.exact(fmean(values))
    are_independent = all(each.has_independent_games for each in observations)
    if first.measure == "interest" and len(observations) == 1 and are_independent:
        return stats.interest_of(first.figures)
    if first.measure not in _RATES:
        return stats.mean(values, limits_of(observations), _effective_games(observations))
    games = _fewest_games(observations)
    if are_independent:
        return stats.share(sum(values) * games, len(values) * games)
    return stats.clustered_share(values, games)


def difference(ours: Sequence[Observation], theirs: Sequence[Observation]) -> Estimate:
    first, second = _by_seed(ours), _by_seed(theirs)
    if len(first) < 2 or first.keys() != second.keys():
        return estimate(ours) - estimate(theirs)
    differences = (first[seed] - second[seed] for seed in first)
    games = min(_effective_games(ours), _effective_games(theirs))
    return stats.mean(differences, limits_of([*ours, *theirs]).of_differences, games)


def _by_seed(observations: Sequence[Observation]) -> dict[object, float]:
    seeds = grouped(observations, lambda each: each.seed)
    return {seed: fmean(each.figures[each.measure] for each in group) for seed, group in seeds.items()}


def _fewest_games(observations: Sequence[Observation]) -> float:
    return min(each.figures["games"] for each in observations)


def _effective_games(observations: Sequence[Observation]) -> float:
    """How many independent games each seed's value counts as."""
    measure, games = observations[0].measure, _fewest_games(observations)
    if measure in _RATES and not all(each.has_independent_games for each in observations):
        return stats.clustered_games(list(_by_seed(observations).values()), games)
    return stats.interest_games(games) if measure in _INTEREST_LIKE else games


def limits_of(observations: Sequence[Observation]) -> Limits:
    measure = observations[0].measure
    if measure in _HIGHEST:
        highest = max(each.figures[_HIGHEST[measure]] for each in observations)
        return stats.open_ended(highest, len(_by_seed(observations)) * _fewest_games(observations))
    return {"gain": UNIT_DIFFERENCE, "pursuit": stats.PURSUIT}.get(measure, UNIT)
