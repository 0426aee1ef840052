"""Words a study's analysis as tables, for the terminal and for the report's page."""

from typing import Any, Final

from preyground.interest import LOW_PURSUIT
from preyground.lab.study.analysis import LEAST_ROUNDS, PAPERS_AGREEMENT
from preyground.lab.study.power import PARTICIPANT_COUNTS, POWER, SIMULATED_STUDIES
from preyground.lab.table_page import TextTable

SIMULATED_WARNING: Final = (
    "SIMULATED DATA: bots played, and no person answered. It says nothing about people."
)
UNDECIDED: Final = "cannot tell"
MOMENTS: Final = {"before": "before the games", "pair": "after each pair", "end": "at the end"}

Found = dict[str, Any]


def introduction(found: Found) -> str:
    people, tests, withdrawn = found["participants"], found["tests"], found["withdrawn"]
    words = f"{people} participant{'s' * (people != 1)}."
    words += f" {withdrawn} more withdrew." * bool(withdrawn)
    words += f" Each p is adjusted for all {tests} tests, by Holm's method." * (tests > 1)
    return f"{words} {SIMULATED_WARNING}" if found["simulated"] else words


def tables(found: Found) -> list[TextTable]:
    """Those that have any rows."""
    parts = (_preferences, _differences, _numbers, _choices, _texts, _orders, _play, _agreement)
    made = (part(found) for part in parts)
    return [
        table._replace(title=table.title + " (simulated)" * found["simulated"])
        for table in made
        if table.rows
    ]


def sample_size_table(needed: list[Found]) -> TextTable:
    too_many = f"over {PARTICIPANT_COUNTS[-1]:,}"
    return TextTable(
        f"Participants needed to find an effect in {POWER:.0%} of studies",
        ("Type of question", "Effect (Cohen's d)", "Participants"),
        [(row["question"], f"{row['effect']:g}", str(row["participants"] or too_many)) for row in needed],
        f"From {SIMULATED_STUDIES:,} simulated studies of each size, corrected as the report is.",
    )


def _preferences(found: Found) -> TextTable:
    rows = [
        (
            row["question"],
            f"{row['a']} {row['chose_a']}, {row['b']} {row['chose_b']}, undecided {row['undecided']}",
            "" if row["share_a"] is None else f"{row['share_a']:.0%} ({row['low']:.0%} to {row['high']:.0%})",
            _p_value(row),
            row["preferred"] or UNDECIDED,
        )
        for row in found["preferences"]
    ]
    headings = ("Question", "Participants who chose", "Share for the former", "p", "Chosen more")
    return TextTable("Comparisons", headings, rows, "Sign tests. Intervals are 95%, for each row alone.")


def _differences(found: Found) -> TextTable:
    rows = [
        (
            row["question"],
            f"{row['a']} minus {row['b']}",
            str(row["participants"]),
            _with_interval(row, "mean", "+.2f"),
            _p_value(row),
            row["higher"] or UNDECIDED,
        )
        for row in found["differences"]
    ]
    headings = ("Question", "Conditions", "People", "Mean difference", "p", "Higher")
    note = (
        "Wilcoxon's signed-rank tests, on those who answered for both. Intervals are 95%, for each row alone."
    )
    return TextTable("Ratings of the conditions", headings, rows, note)


def _numbers(found: Found) -> TextTable:
    rows = [
        (
            row["question"],
            _about(row),
            str(row["participants"]),
            str(row["skipped"]),
            _with_interval(row, "mean", ".2f"),
            "" if row["median"] is None else f"{row['median']:.4g}",
        )
        for row in found["numbers"]
    ]
    return TextTable("Scales and numbers", ("Question", "Asked", "People", "Skipped", "Mean", "Median"), rows)


def _choices(found: Found) -> TextTable:
    rows = [
        (
            row["question"],
            _about(row),
            "; ".join(f"{choice}: {count:.4g}" for choice, count in row["counts"].items()),
            str(row["skipped"]),
        )
        for row in found["choices"]
    ]
    note = "Someone who was asked more than once is shared among their answers."
    return TextTable("Choices", ("Question", "Asked", "Participants who chose", "Skipped"), rows, note)


def _texts(found: Found) -> TextTable:
    rows = [(row["question"], _about(row), answer) for row in found["texts"] for answer in row["answers"]]
    return TextTable("In their own words", ("Question", "Asked", "Answer"), rows)


def _orders(found: Found) -> TextTable:
    rows = [(row["question"], _with_interval(row, "value", "+.2f")) for row in found["order_effects"]]
    note = "From -1, always the second game, to 1, always the first."
    return TextTable("Order effects", ("Question", "Leaning to the first game"), rows, note)


def _play(found: Found) -> TextTable:
    forms = {"births": ".1f", "catches": ".1f", "score": ",.0f"}
    rows = [
        (name, *(_with_interval(figures[key], "mean", form) for key, form in forms.items()))
        for name, figures in found["runs"].items()
    ]
    note = (
        "Means of a run. A yoked condition should have about as many births as the one that it is yoked to."
    )
    return TextTable("How the runs went", ("Condition", "Births", "Times caught", "Score"), rows, note)


def _agreement(found: Found) -> TextTable:
    rows = [(f"Interest of {name}", f"{value:.2f}") for name, value in found["interest"].items()]
    rows += [
        (
            f"Pursuit of {name}",
            f"{value:.2f}" + " (low: they hardly chase the player)" * (value < LOW_PURSUIT),
        )
        for name, value in found["pursuit"].items()
    ]
    if not found["runs"]:  # the interest value is defined on rounds
        agreement = _with_interval(found["agreement"], "value", "+.2f")
        rows += [("Agreement", agreement), ("In the paper", f"{PAPERS_AGREEMENT:.2f}")]
    note = f"From -1 to 1, over the answers that chose one game. A condition needs {LEAST_ROUNDS} rounds."
    return TextTable("Agreement with the interest value", ("Figure", "Value"), rows, note)


def _about(row: Found) -> str:
    return MOMENTS.get(row["when"], f"of {row['condition']}")


def _p_value(row: Found) -> str:
    return "" if row["p_holm"] is None else "< 0.001" if row["p_holm"] < 0.001 else f"{row['p_holm']:.3f}"


def _with_interval(row: Found, key: str, form: str) -> str:
    if row[key] is None:
        return "too few data"
    interval = "" if row["low"] is None else f" ({row['low']:{form}} to {row['high']:{form}})"
    return f"{row[key]:{form}}{interval}"
