"""Summarises a sweep by method, with its players, stages and seeds as the sample.

Runs that share a player are not independent, nor are those that share a stage or a seed. So each of those
factors gives an interval of its own, from the mean of each of its levels, and their margins are added in
quadrature. This counts the luck of single runs once for each factor, which errs on the wide side.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import hypot, isfinite
from statistics import fmean
from typing import Final

from preyground.lab import stats
from preyground.lab.experiments.context import grouped
from preyground.lab.stats import Estimate, Limits
from preyground.lab.sweeps.estimates import Observation, SweepRun, difference, estimate, limits_of
from preyground.lab.sweeps.keys import AXES, Settings, label_of
from preyground.match.setup import RULE_TYPES

SEED: Final = "seed"
_GAME_KEYS: Final = ("game", "mode")
_CONDITION_KEYS: Final = (*_GAME_KEYS, "stage", "round", "dogs", *RULE_TYPES, "games")

Case = tuple[object, ...]  # a run's level of each factor
Sample = dict[Case, Observation]


@dataclass(frozen=True)
class Method:
    """The runs that differ only in their factors."""

    label: str
    runs: Sequence[SweepRun]
    factors: Sequence[str]  # keys of the sweep, of which the seed is the last
    baseline: "Method | None" = None

    def levels(self, factor: str) -> int:
        return len({run.settings.get(factor) for run in self.runs})

    def sample(self, measure: str, checkpoint: int | None = None) -> Sample:
        """Without the runs in which the measure has no value."""
        sample = {}
        for run in self.runs:
            seen = run.observe(measure, None if checkpoint is None else run.record.curve[checkpoint].figures)
            if (value := seen.figures.get(seen.measure)) is not None and isfinite(value):
                sample[self._case(run)] = seen
        return sample

    def mean(self, measure: str, checkpoint: int | None = None) -> Estimate:
        return sample_mean(self.sample(measure, checkpoint))

    def difference(self, measure: str) -> Estimate | None:
        """This method's mean less its baseline's."""
        if self.baseline is None:
            return None
        return sample_difference(self.sample(measure), self.baseline.sample(measure))

    @property
    def paired_runs(self) -> int | None:
        if self.baseline is None:
            return None
        return len(set(map(self._case, self.runs)) & set(map(self._case, self.baseline.runs)))

    def _case(self, run: SweepRun) -> Case:
        return tuple(run.settings.get(factor) for factor in self.factors)


def default_factors(runs: Sequence[Settings]) -> list[str]:
    """Players and stages are the sample, unless that would leave nothing to compare."""
    games = grouped(runs, lambda run: run["game"]).values()
    varied = {key for group in games for key in _varied(group)}
    return ["stage"] if varied - {"stage", SEED} == {"player"} else ["player", "stage"]


def find_methods(
    runs: Sequence[SweepRun], planned: Sequence[Settings], factors: Sequence[str]
) -> list[Method]:
    """Each one's baseline is the first method that plays under the same conditions."""
    factors = [*factors, SEED]
    keys = [key for key in _varied(planned) if key not in factors]
    games = grouped(planned, lambda run: run["game"]).values()
    compares_conditions = all(
        key in _CONDITION_KEYS for group in games for key in _varied(group) if key in keys
    )
    conditions = [key for key in (_GAME_KEYS if compares_conditions else _CONDITION_KEYS) if key in keys]
    methods, baselines = [], dict[Case, Method]()
    for group in grouped(runs, lambda run: tuple(run.settings.get(key) for key in keys)).values():
        settings = group[0].settings
        condition = tuple(settings.get(key) for key in conditions)
        methods.append(
            Method(label_of(settings, keys or ["learner"]), group, factors, baselines.get(condition))
        )
        baselines.setdefault(condition, methods[-1])
    return methods


def sample_mean(sample: Sample) -> Estimate:
    if not sample:
        return stats.UNKNOWN
    parts = [estimate(by_level(sample)) for by_level in _factors(list(sample))]
    return _combined(_mean_of(sample), parts, limits_of(list(sample.values())))


def sample_difference(ours: Sample, theirs: Sample) -> Estimate:
    """Paired, over the cases that both have. If they share fewer than two, it is that of the two means."""
    shared = [case for case in ours if case in theirs]
    if len(shared) < 2:
        return sample_mean(ours) - sample_mean(theirs)
    ours, theirs = ({case: sample[case] for case in shared} for sample in (ours, theirs))
    parts = [difference(by_level(ours), by_level(theirs)) for by_level in _factors(shared)]
    return _combined(
        _mean_of(ours) - _mean_of(theirs), parts, limits_of([*ours.values(), *theirs.values()]).of_differences
    )


def _factors(cases: Sequence[Case]) -> Iterator[Callable[[Sample], list[Observation]]]:
    """For each factor that needs an interval, a function that labels observations with its levels.

    A factor needs none if it has one level, or if each of its levels lies within one level of another
    factor, whose spread then includes its own.
    """
    seed = len(cases[0]) - 1

    def count(*factors: int) -> int:
        return len({tuple(case[factor] for factor in factors) for case in cases})

    kept: list[int] = []
    for factor in sorted((each for each in range(seed + 1) if count(each) > 1), key=count):
        if not any(count(factor, other) == count(factor) for other in kept):
            kept.append(factor)
    for factor in kept or [seed]:
        yield partial(_by_level, factor, factor == seed)


def _by_level(factor: int, is_seed: bool, sample: Sample) -> list[Observation]:
    """`estimate` takes one value from each seed, so the level stands in the seed's place."""
    return [
        replace(
            seen,
            seed=level,
            figures={**seen.figures, "games": seen.figures["games"] * len(group)},
            has_independent_games=seen.has_independent_games and is_seed,
        )
        for level, group in grouped(list(sample.items()), lambda item: item[0][factor]).items()
        for _, seen in group
    ]


def _combined(value: float, parts: Sequence[Estimate], limits: Limits) -> Estimate:
    down = hypot(*(part.value - part.low for part in parts))
    up = hypot(*(part.high - part.value for part in parts))
    return Estimate(value, value - down, value + up).clipped(
        min(limits.least, value), max(limits.most, value)
    )


def _mean_of(sample: Sample) -> float:
    return fmean(seen.figures[seen.measure] for seen in sample.values())


def _varied(runs: Sequence[Settings]) -> list[str]:
    return [key for key in AXES if len({run.get(key) for run in runs}) > 1]
