"""Analyses a study's answers. The participant is the unit: each gives one value to every figure."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import isfinite
from typing import Any, Final, NamedTuple

import numpy as np

from preyground.errors import UserError
from preyground.interest import measure, pursuit
from preyground.lab.study.statistics import (
    ALPHA,
    by_participant,
    describe,
    holm,
    mean_leaning,
    sign_test,
    signed_rank_test,
)
from preyground.match.build import open_world
from preyground.match.study.design import Pair, StudyDesign
from preyground.match.study.design_check import check_design
from preyground.match.study.folder import (
    ANSWER_TABLE,
    PRACTICE,
    RESPONSES,
    ROUNDS,
    RUNS,
    StudyFolder,
    Table,
    code_in,
    plain_cell,
)
from preyground.match.study.questions import MAIN_QUESTION, SKIPPED, Kind, Question, When
from preyground.match.study.withdrawal import withdrawals
from preyground.store.tables import Row, comparable

PAPERS_AGREEMENT: Final = 0.44  # Yannakakis and Hallam's correlation between people's choices and interest
LEAST_ROUNDS: Final = 10  # of a condition, for an interest value
_SIGNS: Final = {"first": 1, "second": -1, "both": 0, "neither": 0}


class Asked(NamedTuple):
    """A question about one condition, or about none."""

    question: Question
    condition: str

    def labels(self) -> dict[str, Any]:
        question = self.question
        return {"question": question.text, "when": question.when.value, "condition": self.condition or None}


Responses = dict[Asked, list[Row]]


def analyse(study: StudyDesign, folder: StudyFolder) -> dict[str, Any]:
    """What `--report --json` prints."""
    check_design(folder.path, study)
    folder.check_codes_are_unique()
    answers, responses = _answers(study, folder), _responses(study, folder)
    if not (people := {code_in(row) for rows in (answers, *responses.values()) for row in rows}):
        raise UserError(f"'{folder.path}' holds no answers yet. Run a participant first, or check --out.")
    by_question: dict[str, list[Row]] = defaultdict(list)
    for row in answers:
        if row["answer"] != SKIPPED:
            by_question[row["question"]].append(row)
    preferences = [
        {"question": question, **_preference(pair, rows)}
        for question, rows in by_question.items()
        for pair in study.pairs
    ]
    differences, interests = list(_differences(study, responses)), _interests(study, folder)
    tests = _correct_for_multiple_tests(preferences, differences)
    return {
        "simulated": folder.is_simulated,
        "participants": len(people),
        "withdrawn": len(withdrawals(folder)),
        "tests": tests,
        "preferences": preferences,
        "differences": differences,
        **_summaries(responses),
        "order_effects": [
            {"question": question, **mean_leaning((code_in(row), _SIGNS[row["answer"]]) for row in rows)}
            for question, rows in by_question.items()
        ],
        "runs": _runs(study, folder),
        "interest": interests,
        "pursuit": _pursuits(study, folder),
        "agreement": _agreement(by_question, interests) | {"paper": PAPERS_AGREEMENT},
    }


# Reading the tables, in which a question or a condition may have been typed in several ways.


def _answers(study: StudyDesign, folder: StudyFolder) -> list[Row]:
    """To the comparisons. The table may have questions that were asked on paper, and are not in the study."""
    answers, spellings = folder.answers(), {comparable(each.text): each.text for each in study.questions}
    for row in answers:
        row["question"] = spellings.setdefault(comparable(row["question"]), row["question"])
        for column in ("first", "second"):
            row[column] = _condition_in(study, ANSWER_TABLE, row, column)
    return answers


def _responses(study: StudyDesign, folder: StudyFolder) -> Responses:
    questions = [each for each in study.questions if each.kind is not Kind.COMPARISON]
    responses: Responses = {
        Asked(question, condition): []
        for question in questions
        for condition in (study.conditions if question.when is When.CONDITION else [""])
    }
    known = {(question.when.value, comparable(question.text)): question for question in questions}
    for row in folder.rows(RESPONSES):
        if (question := known.get((comparable(row["when"]), comparable(row["question"])))) is None:
            raise UserError(
                f"Line {row['line']} of {RESPONSES.file} has the question {row['question']!r}, which this "
                f"study does not ask with when = {row['when']!r}. Spell both as the study does."
            )
        is_of_a_condition = question.when is When.CONDITION
        condition = _condition_in(study, RESPONSES, row, "condition") if is_of_a_condition else ""
        responses[Asked(question, condition)].append(
            row | {"answer": folder.answer_in(RESPONSES, row, question)}
        )
    return responses


def _condition_in(study: StudyDesign, table: Table, row: Row, column: str) -> str:
    for name in study.conditions:
        if comparable(name) == comparable(row[column]):
            return name
    raise UserError(
        f"Line {row['line']} of {table.file} names '{row[column]}', which is no condition of this study."
    )


def _games_of(study: StudyDesign, folder: StudyFolder, table: Table) -> dict[str, list[Row]]:
    """Each condition's rounds or runs."""
    games: dict[str, list[Row]] = {name: [] for name in study.conditions}
    for row in folder.rows(table):
        if comparable(row["comparison"]) != PRACTICE:
            games[_condition_in(study, table, row, "condition")].append(row)
    return games


def _number(table: Table, row: Row, column: str) -> float:
    try:
        is_whole = column not in ("entropy", "passed_up_by_chance")
        number = float(int(plain_cell(row[column])) if is_whole else row[column].replace(",", "."))
    except ValueError:
        number = -1
    if not isfinite(number) or not 0 <= number <= (1 if column == "entropy" else 10**10):
        raise UserError(f"Line {row['line']} of {table.file} has '{row[column]}' as its {column}. Mend it.")
    return number


# The tests.


def _preference(pair: Pair, rows: list[Row]) -> dict[str, Any]:
    leanings: Counter[str] = Counter()
    for row in rows:
        if {row["first"], row["second"]} == set(pair):
            leanings[code_in(row)] += _SIGNS[row["answer"]] * (1 if row["first"] == pair[0] else -1)
    for_a, for_b = (sum(sign * each > 0 for each in leanings.values()) for sign in (1, -1))
    counts = {"chose_a": for_a, "chose_b": for_b, "undecided": len(leanings) - for_a - for_b}
    preferred = pair[0] if for_a > for_b else pair[1]
    return {"a": pair[0], "b": pair[1], **counts, **sign_test(for_a, for_b), "preferred": preferred}


def _differences(study: StudyDesign, responses: Responses) -> Iterator[dict[str, Any]]:
    for question in (each for each in study.questions_at(When.CONDITION) if each.is_numeric):
        for a, b in study.pairs:
            of_a, of_b = (_means(responses[Asked(question, name)]) for name in (a, b))
            if differences := [of_a[code] - of_b[code] for code in of_a if code in of_b]:
                p_value, direction = signed_rank_test(differences)
                test = {"p_value": p_value, "higher": a if direction > 0 else b}
                yield {"question": question.text, "a": a, "b": b, **describe(differences), **test}


def _correct_for_multiple_tests(preferences: list[dict[str, Any]], differences: list[dict[str, Any]]) -> int:
    """A row keeps its winner only if its adjusted p-value is small enough. Returns the number of tests."""
    rows = [*preferences, *differences]
    tested = [row for row in rows if row["p_value"] is not None]
    for row, adjusted in zip(tested, holm([row["p_value"] for row in tested]), strict=True):
        row["p_holm"] = adjusted
    for row in rows:
        if row.setdefault("p_holm", None) is None or row["p_holm"] >= ALPHA:
            row["preferred" if "preferred" in row else "higher"] = None
    return len(tested)


# Descriptions.


def _summaries(responses: Responses) -> dict[str, list[dict[str, Any]]]:
    numbers, choices, texts = [], [], []
    for asked, rows in responses.items():
        given = [row for row in rows if row["answer"] != SKIPPED]
        about = asked.labels() | {"skipped": len(rows) - len(given)}
        if asked.question.is_numeric:
            numbers.append(about | describe(list(_means(given).values())))
        elif asked.question.kind is Kind.CHOICE:
            counts = {choice: _choosers(choice, given) for choice in asked.question.choices}
            choices.append(about | {"counts": counts})
        else:  # sorted, so that their order does not tell who wrote them
            texts.append(about | {"answers": sorted(row["answer"] for row in given)})
    return {"numbers": numbers, "choices": choices, "texts": texts}


def _means(rows: list[Row]) -> dict[str, float]:
    return by_participant((code_in(row), float(row["answer"])) for row in rows if row["answer"] != SKIPPED)


def _choosers(choice: str, rows: list[Row]) -> float:
    return sum(by_participant((code_in(row), row["answer"] == choice) for row in rows).values())


def _runs(study: StudyDesign, folder: StudyFolder) -> dict[str, dict[str, Any]]:
    def figure(rows: list[Row], column: str) -> dict[str, Any]:
        return describe(
            list(by_participant((code_in(row), _number(RUNS, row, column)) for row in rows).values())
        )

    games = _games_of(study, folder, RUNS) if study.plays_runs else {}
    return {
        name: {key: figure(rows, key) for key in ("births", "catches", "score")}
        for name, rows in games.items()
    }


def _interests(study: StudyDesign, folder: StudyFolder) -> dict[str, float]:
    """The interest value of each condition that has enough rounds, pooled over the participants."""
    interests = {}
    for name, rows in _games_of(study, folder, ROUNDS).items():
        if len(rows) >= LEAST_ROUNDS:
            lifetimes, entropies = (
                np.array([_number(ROUNDS, row, key) for row in rows]) for key in ("lifetime", "entropy")
            )
            metric = open_world(study.conditions[name].setup).metric()
            interests[name] = measure(lifetimes, entropies, metric).value
    return interests


def _pursuits(study: StudyDesign, folder: StudyFolder) -> dict[str, float]:
    """Likewise their pursuit, from those rounds that have its two columns."""
    pursuits, columns = {}, ("passed_up", "passed_up_by_chance")
    for name, every_row in _games_of(study, folder, ROUNDS).items():
        if len(rows := [row for row in every_row if all(map(row.get, columns))]) >= LEAST_ROUNDS:
            pursuits[name] = pursuit(*(sum(_number(ROUNDS, row, key) for row in rows) for key in columns))
    return pursuits


def _agreement(by_question: dict[str, list[Row]], interests: dict[str, float]) -> dict[str, Any]:
    """As in the paper: 1 for a choice of the game with more interest, and -1 for the other."""
    on_interest = (text for text in (MAIN_QUESTION, *by_question) if _asks_for_more_interest(text))
    rows = next((by_question[text] for text in on_interest if text in by_question), [])
    return mean_leaning(
        (
            code_in(row),
            _SIGNS[row["answer"]] * float(np.sign(interests[row["first"]] - interests[row["second"]])),
        )
        for row in rows
        if _SIGNS[row["answer"]] and row["first"] in interests and row["second"] in interests
    )


def _asks_for_more_interest(question: str) -> bool:
    """The answers to "Which was less interesting?" would count with the wrong sign."""
    words = question.lower()
    return bool(re.search(r"\binterest", words)) and not re.search(r"\b(less|least|not|lose|lost)\b", words)
