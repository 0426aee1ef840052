"""Made-up answers with an effect of a known size, and the number of participants needed to find it.

A participant's feeling about a game is normal with a standard deviation of 1. Half its variance is their own
from game to game, so the difference between two games also has a standard deviation of 1. The effect, Cohen's
d, is added to their feeling about the study's first condition.
"""

from bisect import bisect_left
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from preyground.interest import CONFIDENCE
from preyground.match.study.design import StudyDesign
from preyground.match.study.questions import Kind, Question, When

USUAL_EFFECTS: Final = (0.2, 0.5, 0.8)  # Cohen's small, medium and large
POWER: Final = 0.8
SIMULATED_STUDIES: Final = 1000
PARTICIPANT_COUNTS: Final = range(6, 1001, 2)  # even, to balance the orders
SPREAD: Final = 0.5**0.5  # of each half of a feeling
SCALE_SPAN: Final = 5.0  # standard deviations, from one end of a scale to the other
LEAST_NOTICED: Final = 0.25  # a smaller difference is answered "both"


def rating(question: Question, feeling: ArrayLike) -> NDArray[np.float64]:
    share = np.clip(0.5 + np.asarray(feeling) / SCALE_SPAN, 0, 1)
    value: NDArray[np.float64] = question.least + share * (question.most - question.least)
    return value.round() if question.kind is Kind.SCALE else value


def leaning(difference: ArrayLike) -> NDArray[np.float64]:
    """1 for the first game, -1 for the second and 0 for both."""
    return np.asarray(np.sign(difference) * (np.abs(difference) > LEAST_NOTICED), np.float64)


def tested_questions(study: StudyDesign) -> list[Question]:
    """Those that the report tests, once for each pair of conditions."""
    return [
        each
        for each in study.questions
        if each.kind is Kind.COMPARISON or (each.is_numeric and each.when is When.CONDITION)
    ]


def participants_needed(study: StudyDesign, effects: tuple[float, ...]) -> list[dict[str, Any]]:
    """For an effect on one question alone, where Holm's correction is at its strictest. None is too many."""
    questions = tested_questions(study)
    alpha = (1 - CONFIDENCE) / max(len(questions) * len(study.pairs), 1)
    kinds = {_kind_in_words(question): question for question in questions}
    return [
        {"effect": effect, "question": words, "participants": _least_count(question, effect, alpha)}
        for words, question in kinds.items()
        for effect in effects
    ]


def _kind_in_words(question: Question) -> str:
    return f"scale of {len(question.choices)}" if question.kind is Kind.SCALE else question.kind.value


def _least_count(question: Question, effect: float, alpha: float) -> int | None:
    def has_power(count: int) -> bool:
        return _power(question, effect, alpha, count) >= POWER

    # Doubling first keeps the simulated studies small when few people are needed.
    most = 8
    while most < len(PARTICIPANT_COUNTS) and not has_power(PARTICIPANT_COUNTS[most]):
        most *= 2
    counts = PARTICIPANT_COUNTS[: most + 1]
    index = bisect_left(counts, True, lo=most // 2 if most > 8 else 0, key=has_power)
    return counts[index] if index < len(counts) else None


def _power(question: Question, effect: float, alpha: float, count: int) -> float:
    """The share of simulated studies that find the effect. All use Wilcoxon's normal approximation."""
    from scipy import stats  # here, since a dry run uses this module and the download has no SciPy

    own, first, second = np.random.default_rng(count).normal(0, SPREAD, (3, SIMULATED_STUDIES, count))
    first, second = own + first + effect, own + second
    if question.kind is Kind.COMPARISON:
        leanings = leaning(first - second)
        against, decided = np.sum(leanings < 0, axis=1), np.count_nonzero(leanings, axis=1)
        return float(np.mean(2 * stats.binom.cdf(against, decided, 0.5) < alpha))
    differences = rating(question, first) - rating(question, second)
    differences = differences[differences.any(axis=1)]
    test = stats.wilcoxon(differences, correction=True, method="approx", alternative="greater", axis=1)
    return float(np.sum(2 * test.pvalue < alpha) / SIMULATED_STUDIES)
