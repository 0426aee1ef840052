"""Yannakakis and Hallam's interest metric: arrays in, numbers out.

The value drifts with the number of games, so it is always the mean over samples of 50 games.
docs/interest.md has the formulas and the reason for each convention.
"""

from collections.abc import Generator
from dataclasses import dataclass
from enum import StrEnum
from math import ceil, sqrt
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

SAMPLE_GAMES = 50
MIN_SAMPLES = 200
RESAMPLES = 200
CONFIDENCE = 0.95
LOW_PURSUIT = 0.3  # twice what opponents who ignore the player may reach
LOW_PURSUIT_WARNING = "Pursuit is low: these opponents hardly chase the player, whatever the interest says."
MOST_GAMES_AT_ONCE = 20_000  # beyond it, games are taken in blocks so that time and memory stay in step
_GAMES_A_SLICE = 4000  # about 0.1 ms of array work

Floats = NDArray[np.float64]
Result = TypeVar("Result")


class Longest(StrEnum):
    """What T compares the mean lifetime with."""

    OBSERVED = "observed"
    T_MAX = "t-max"


class Span(StrEnum):
    """The range of lifetimes that S is scaled by."""

    FIXED = "fixed"
    OBSERVED = "observed"


class EntropyBase(StrEnum):
    """The B of H: distinct cells visited, or total visits."""

    CELLS = "cells"
    VISITS = "visits"


@dataclass(frozen=True)
class Metric:
    t_max: int
    t_min: int
    weights: tuple[float, float, float] = (1, 2, 3)  # gamma, delta, epsilon
    longest: Longest = Longest.OBSERVED
    span: Span = Span.FIXED
    entropy_base: EntropyBase = EntropyBase.CELLS


@dataclass(frozen=True)
class Interest:
    value: float
    low: float
    high: float
    challenge: float
    behavior_diversity: float
    spatial_diversity: float
    games: int


def normalised_entropy(entropy: ArrayLike, visits: ArrayLike, cells: ArrayLike, metric: Metric) -> Floats:
    """H_n of each game, from the entropy in nats of its visits, their number and the cells they fell on."""
    base = np.asarray(cells if metric.entropy_base is EntropyBase.CELLS else visits)
    # With a base under 2 the entropy is 0, so any divisor gives the 0 that is wanted.
    share: Floats = np.asarray(entropy) / np.log(np.maximum(base, 2))
    # The last digit of numpy's `** 4` depends on the system and the processor. That of a product does not.
    return np.square(np.square(np.minimum(share, 1.0)))


def entropy_of_counts(counts: NDArray[np.integer[Any]], metric: Metric) -> float:
    """H_n of one game, from the visits to each cell."""
    counts = counts[counts > 0]
    total = int(counts.sum())
    shares = counts / max(total, 1)
    return float(normalised_entropy(-(shares @ np.log(shares)), total, len(counts), metric))


def pursuit(passed_up: float, by_chance: float) -> float:
    """1 for opponents who never pass up a way to close in, and 0 for those who do as often as by chance."""
    return 1 - passed_up / by_chance if by_chance else 0.0


def measure(lifetimes: ArrayLike, entropies: ArrayLike, metric: Metric, seed: int = 0) -> Interest:
    """The interest of games with these lifetimes and H_n, with its bootstrap interval."""
    return run_to_end(measure_in_slices(lifetimes, entropies, metric, seed))


def run_to_end(slices: Generator[None, None, Result]) -> Result:
    """Does work that was written in slices all at once."""
    while True:
        try:
            next(slices)
        except StopIteration as done:
            result: Result = done.value
            return result


def quick_value(lifetimes: ArrayLike, entropies: ArrayLike, metric: Metric) -> float:
    """Interest alone, for a search to rank by. The games must be independent: they are not shuffled."""
    times = np.minimum(np.asarray(lifetimes, dtype=np.float64), metric.t_max)
    challenge, diversity = _lifetime_terms(times[None, _windows(len(times))], metric)[0]
    return float(
        np.dot(metric.weights, (challenge, diversity, np.asarray(entropies).mean())) / sum(metric.weights)
    )


def measure_in_slices(
    lifetimes: ArrayLike, entropies: ArrayLike, metric: Metric, seed: int = 0
) -> Generator[None, None, Interest]:
    """`measure` for the frame loop: it pauses after each small piece of work."""
    times = np.minimum(np.asarray(lifetimes, dtype=np.float64), metric.t_max)
    spreads = np.asarray(entropies, dtype=np.float64)
    games = len(times)
    if games == 0:
        return Interest(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0)
    rng = np.random.default_rng(seed)
    drawn = min(games, MOST_GAMES_AT_ONCE)
    windows = _windows(drawn)
    orders_a_slice = max(1, _GAMES_A_SLICE // windows.size)
    weights = np.array(metric.weights) / sum(metric.weights)

    shuffles = 1 if games <= SAMPLE_GAMES else ceil(MIN_SAMPLES / len(windows))
    sampled = []
    if games > drawn:
        for block in np.array_split(rng.permutation(times), ceil(games / drawn)):
            yield
            sampled.append(_lifetime_terms(block[None, _windows(len(block))], metric))
    else:
        for _ in range(ceil(shuffles / orders_a_slice)):
            yield
            orders = np.tile(np.arange(games), (min(shuffles, orders_a_slice), 1))
            sampled.append(_lifetime_terms(times[rng.permuted(orders, axis=1)[:, windows]], metric))
    challenge, diversity = np.concatenate(sampled).mean(axis=0)
    terms = (float(challenge), float(diversity), float(spreads.mean()))
    value = float(weights @ terms)

    resampled = []
    for _ in range(ceil(RESAMPLES / orders_a_slice)):
        yield
        orders = rng.integers(games, size=(min(RESAMPLES, orders_a_slice), drawn))
        from_lifetimes = _lifetime_terms(times[orders[:, windows]], metric) @ weights[:2]
        resampled.append(from_lifetimes + weights[2] * spreads[orders].mean(axis=1))
    yield
    ranked = np.sort(np.concatenate(resampled))
    if games > drawn:  # an error falls as the root of the number of games
        ranked = value + (ranked - value) * sqrt(drawn / games)
    tail = round(len(ranked) * (1 - CONFIDENCE) / 2)
    # Resampling loses the longest game now and then, which can shift the whole interval past the value.
    ends = [value, float(ranked[tail]), float(ranked[-1 - tail])]
    # It also cannot show a kind of game that never came up, so try the most extreme kinds.
    unseen, drawn_times = unseen_share(games), times[orders[:, windows]]
    is_unseen = rng.random(drawn_times.shape) < unseen
    seen = _lifetime_terms(drawn_times, metric).mean(axis=0)
    for lifetime in (0, metric.t_max):
        yield
        mixed = _lifetime_terms(np.where(is_unseen, lifetime, drawn_times), metric).mean(axis=0)
        shifted = value + float((mixed - seen) @ weights[:2])
        ends += [shifted + float(weights[2]) * unseen * (entropy - terms[2]) for entropy in (0, 1)]
    return Interest(value, max(min(ends), 0.0), min(max(ends), max(value, 1.0)), *terms, games)


def unseen_share(games: float) -> float:
    """The largest share of all games that a sample of this size misses wholly, one time in forty."""
    return float(1 - ((1 - CONFIDENCE) / 2) ** (1 / games))


def _windows(games: int) -> NDArray[np.intp]:
    """Positions that cut a shuffled list of games into samples of 50 that cover it all."""
    if games <= SAMPLE_GAMES:
        return np.arange(games)[None, :]
    samples = ceil(games / SAMPLE_GAMES)
    starts = np.arange(samples) * games // samples
    return (starts[:, None] + np.arange(SAMPLE_GAMES)) % games


def _lifetime_terms(times: Floats, metric: Metric) -> Floats:
    """T and S of lifetimes shaped (orders, samples, games), averaged over samples: shape (orders, 2)."""
    games = times.shape[-1]
    if games < 2:
        return np.zeros((len(times), 2))
    longest, mean = times.max(axis=-1), times.mean(axis=-1)
    reference = longest if metric.longest is Longest.OBSERVED else np.full_like(longest, metric.t_max)
    challenge = np.sqrt(np.maximum(reference - mean, 0) / np.maximum(reference, 1))
    observed = metric.span is Span.OBSERVED
    span = longest - times.min(axis=-1) if observed else np.full_like(longest, metric.t_max - metric.t_min)
    widest = 0.5 * sqrt(games / (games - 1)) * span
    diversity = np.divide(times.std(axis=-1, ddof=1), widest, out=np.zeros_like(widest), where=widest > 0)
    return np.stack([challenge.mean(axis=-1), np.minimum(diversity, 1).mean(axis=-1)], axis=-1)
