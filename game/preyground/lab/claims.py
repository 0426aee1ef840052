"""Claims and their verdicts. A claim names a range, and is judged by where our interval lies against it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import inf, isnan, nextafter

from preyground.lab.stats import UNKNOWN, Estimate


class Verdict(StrEnum):
    HOLDS = "holds"
    FAILS = "does not hold"
    OPEN = "cannot tell"


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    words: str  # with a {} for each number in `numbers`
    numbers: tuple[float, ...]

    def judge(self, estimate: Estimate) -> Verdict:
        if isnan(estimate.value):
            return Verdict.OPEN
        if self.low <= estimate.low and estimate.high <= self.high:
            return Verdict.HOLDS
        return Verdict.FAILS if estimate.high < self.low or estimate.low > self.high else Verdict.OPEN


def at_least(bound: float) -> Range:
    return Range(bound, inf, "at least {}", (bound,))


def at_most(bound: float) -> Range:
    return Range(-inf, bound, "at most {}", (bound,))


def above(bound: float) -> Range:
    return Range(nextafter(bound, inf), inf, "above {}", (bound,))


def below(bound: float) -> Range:
    return Range(-inf, nextafter(bound, -inf), "below {}", (bound,))


def between(low: float, high: float) -> Range:
    return Range(above(low).low, below(high).high, "above {} and below {}", (low, high))


def near(figure: float, margin: float) -> Range:
    return Range(figure - margin, figure + margin, "within {} of {}", (margin, figure))


@dataclass(frozen=True)
class Claim:
    says: str
    source: str  # where the paper says it, or OURS
    stated: str  # the paper's own figure, if it gives one
    measured: str  # what our figure is
    ours: Estimate
    needs: Range
    style: str = ".3f"  # the format of its numbers

    @property
    def verdict(self) -> Verdict:
        return self.needs.judge(self.ours)

    @property
    def test(self) -> str:
        numbers = (format(number, self.style) if number else "0" for number in self.needs.numbers)
        return self.needs.words.format(*numbers)


OURS = "Our check"  # the source of a claim that no paper makes


def count_cases(estimates: Sequence[Estimate], needs: Range) -> Estimate:
    """How many lie in a range. Its interval runs from those that surely do to those that may."""
    if not estimates:
        return UNKNOWN
    verdicts = [needs.judge(estimate) for estimate in estimates]
    seen = sum(needs.low <= estimate.value <= needs.high for estimate in estimates)
    return Estimate(seen, verdicts.count(Verdict.HOLDS), len(verdicts) - verdicts.count(Verdict.FAILS))


def in_every_case(says: str, source: str, stated: str, cases: Sequence[Estimate], needs: Range) -> Claim:
    """A claim about all the cases, which one clear exception refutes."""
    total = len(cases)
    return Claim(says, source, stated, f"cases of {total}", count_cases(cases, needs), at_least(total), ".0f")
