"""Analyses a study's answers. The participant is the unit: each gives one value to every figure."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import isfinite
from statistics import fmean
from typing import Any, Final

import numpy as np
from scipy import stats

from preyground.errors import UserError
from preyground.interest import CONFIDENCE, measure
from preyground.lab.table_page import TextTable
from preyground.match.build import open_world
from preyground.match.study.design import MAIN_QUESTION, StudyDesign
from preyground.match.study.design_check import check_design
from preyground.match.study.folder import StudyFolder
from preyground.store.tables import Row

PAPERS_AGREEMENT: Final = 0.44  # Yannakakis and Hallam's correlation between people's choices and interest
LEAST_ROUNDS: Final = 10  # of a condition, for an interest value
SIMULATED_WARNING: Final = (
    "SIMULATED DATA: bots played, and no person answered. It says nothing about people."
)
_SIGNS: Final = {"first": 1, "second": -1, "both": 0, "neither": 0}


def analyse(study: StudyDesign, folder: StudyFolder) -> dict[str, Any]:
    """What `--report --json` prints."""
    check_design(folder.path, study)
    folder.check_codes_are_unique()
    answers = _answers_with_one_spelling(study, folder)
    by_question: dict[str, list[Row]] = defaultdict(list)
    for row in answers:
        by_question[row["question"]].append(row)
    main = next(
        (
            text
            for text in (MAIN_QUESTION, *by_question)
            if text in by_question and "interest" in text.lower()
        ),
        None,
    )
    interests = _interests(study, folder)
    return {
        "simulated": folder.is_simulated,
        "participants": len({row["participant"] for row in answers}),
        "preferences": [
            {"question": question, **_preference(pair, rows)}
            for question, rows in by_question.items()
            for pair in study.pairs
        ],
        "order_effects": [
            {
                "question": question,
                **_mean_by_participant((row["participant"], _SIGNS[row["answer"]]) for row in rows),
            }
            for question, rows in by_question.items()
        ],
        "interest": interests,
        "agreement": _agreement(by_question[main] if main else [], interests) | {"paper": PAPERS_AGREEMENT},
    }


def _answers_with_one_spelling(study: StudyDesign, folder: StudyFolder) -> list[Row]:
    """Codes, questions and conditions that differ only in letter case are the same."""
    answers, names = folder.answers(), {name.lower(): name for name in study.conditions}
    if not answers:
        raise UserError(f"'{folder.path}' holds no answers yet. Run a participant first, or check --out.")
    spellings: dict[str, str] = {}
    for row in answers:
        for column in ("participant", "question"):
            row[column] = spellings.setdefault(row[column].lower(), row[column])
        for column in ("first", "second"):
            if row[column].lower() not in names:
                raise UserError(
                    f"Line {row['line']} of answers.csv names '{row[column]}', "
                    "which is no condition of this study."
                )
            row[column] = names[row[column].lower()]
    return answers


def _preference(pair: tuple[str, str], rows: list[Row]) -> dict[str, Any]:
    """A sign test on the participants who chose one of the two, with the Clopper-Pearson interval."""
    leanings: Counter[str] = Counter()
    for row in rows:
        if {row["first"], row["second"]} == set(pair):
            leanings[row["participant"]] += _SIGNS[row["answer"]] * (1 if row["first"] == pair[0] else -1)
    signs = np.sign(list(leanings.values()))
    for_a, for_b = int(np.sum(signs > 0)), int(np.sum(signs < 0))
    found = {
        "a": pair[0],
        "b": pair[1],
        "chose_a": for_a,
        "chose_b": for_b,
        "undecided": len(signs) - for_a - for_b,
    }
    if not for_a + for_b:
        return found | dict.fromkeys(("share_a", "low", "high", "p_value", "preferred"))
    test = stats.binomtest(for_a, for_a + for_b)
    low, high = map(float, test.proportion_ci(CONFIDENCE))
    preferred = pair[0] if low > 0.5 else pair[1] if high < 0.5 else None
    share = {"share_a": for_a / (for_a + for_b), "low": low, "high": high}
    return found | share | {"p_value": float(test.pvalue), "preferred": preferred}


def _mean_by_participant(values: Iterable[tuple[str, float]]) -> dict[str, Any]:
    """The mean of each participant's mean, from -1 to 1, with Student's interval."""
    grouped: dict[str, list[float]] = defaultdict(list)
    for participant, value in values:
        grouped[participant].append(value)
    means = [fmean(own) for own in grouped.values()]
    found = {"participants": len(means), "value": fmean(means) if means else None, "low": None, "high": None}
    if len(means) > 1:
        # One more participant at each extreme keeps a few who agree by luck from giving no width at all.
        error = np.std([*means, -1, 1], ddof=1) / np.sqrt(len(means))
        margin = float(stats.t.ppf((1 + CONFIDENCE) / 2, len(means) - 1) * error)
        found |= {"low": max(fmean(means) - margin, -1.0), "high": min(fmean(means) + margin, 1.0)}
    return found


def _interests(study: StudyDesign, folder: StudyFolder) -> dict[str, float]:
    """The interest value of each condition that has enough rounds, pooled over the participants."""
    rounds, interests = folder.rounds(), {}
    for name, condition in study.conditions.items():
        rows = [
            row for row in rounds if row["condition"].lower() == name.lower() and row["comparison"].isdigit()
        ]
        if len(rows) >= LEAST_ROUNDS:
            lifetimes, entropies = (
                np.array([_number(row, key) for row in rows]) for key in ("lifetime", "entropy")
            )
            interests[name] = measure(lifetimes, entropies, open_world(condition.setup).metric()).value
    return interests


def _number(row: Row, column: str) -> float:
    try:
        number = float(row[column].replace(",", ".") if column == "entropy" else int(row[column]))
    except ValueError:
        number = -1
    if not isfinite(number) or not 0 <= number <= (1 if column == "entropy" else 10**8):
        raise UserError(f"Line {row['line']} of rounds.csv has '{row[column]}' as its {column}. Mend it.")
    return number


def _agreement(rows: list[Row], interests: dict[str, float]) -> dict[str, Any]:
    """As in the paper: 1 for a choice of the game with more interest, and -1 for the other."""
    return _mean_by_participant(
        (
            row["participant"],
            _SIGNS[row["answer"]] * float(np.sign(interests[row["first"]] - interests[row["second"]])),
        )
        for row in rows
        if _SIGNS[row["answer"]] and row["first"] in interests and row["second"] in interests
    )


def tables(found: dict[str, Any]) -> list[TextTable]:
    mark = " (simulated)" * found["simulated"]
    preferences = [
        (
            row["question"],
            f"{row['a']} {row['chose_a']}, {row['b']} {row['chose_b']}, undecided {row['undecided']}",
            "" if row["share_a"] is None else f"{row['share_a']:.0%} ({row['low']:.0%} to {row['high']:.0%})",
            row["preferred"] or "cannot tell",
        )
        for row in found["preferences"]
    ]
    orders = [(row["question"], _with_interval(row)) for row in found["order_effects"]]
    interests = [(f"Interest of {name}", f"{value:.2f}") for name, value in found["interest"].items()]
    agreement = [
        ("Agreement", _with_interval(found["agreement"])),
        ("In the paper", f"{PAPERS_AGREEMENT:.2f}"),
    ]
    return [
        TextTable(
            f"Preferences{mark}",
            ("Question", "Participants who chose", "Share for the former", "Preferred"),
            preferences,
            "Intervals are 95%, for each row alone.",
        ),
        TextTable(
            f"Order effects{mark}",
            ("Question", "Leaning to the first game"),
            orders,
            "From -1, always the second game, to 1, always the first.",
        ),
        TextTable(
            f"Agreement with the interest value{mark}",
            ("Figure", "Value"),
            [*interests, *agreement],
            f"From -1 to 1, over the answers that chose one game. A condition needs {LEAST_ROUNDS} rounds.",
        ),
    ]


def _with_interval(row: dict[str, Any]) -> str:
    if row["value"] is None:
        return "too few data"
    return f"{row['value']:+.2f}" + (
        "" if row["low"] is None else f" ({row['low']:+.2f} to {row['high']:+.2f})"
    )
