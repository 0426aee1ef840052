"""A sweep's charts, laid out to stay legible with dozens of methods or cells."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from preyground.lab.report.parts import Chart, Panel, Series
from preyground.lab.sweeps.estimates import SweepRun, estimate
from preyground.lab.sweeps.methods import Method

MOST_ROWS_DRAWN: Final = 60
MOST_LINES_A_PANEL: Final = 6  # with more methods, each gets a small panel of its own
SMALL_PANELS_A_ROW: Final = 5
ROW_CHARACTERS, TITLE_CHARACTERS = 60, 30  # in a line of a row's label, and of a small panel's title
MOST_LABEL_LINES: Final = 3
_TRACKED: Final = ("interest", "catch_rate")  # at checkpoints, and on the chart of cells


def title_of(measure: str) -> str:
    return measure.replace("_", " ").capitalize()


def method_charts(methods: Sequence[Method], measures: Sequence[str]) -> Iterator[Chart]:
    methods = methods[:MOST_ROWS_DRAWN]
    labels = [_wrapped(method.label, ROW_CHARACTERS) for method in methods]
    means = [
        Panel(title_of(measure), [Series("", [method.mean(measure) for method in methods])], labels)
        for measure in measures
    ]
    yield Chart("methods", "Means by method, with 95% intervals.", means, "", shares_scale=False)
    if any(method.baseline for method in methods):
        labels = [
            label + " (baseline)" * (not each.baseline) for label, each in zip(labels, methods, strict=True)
        ]
        differences = [
            Panel(
                title_of(measure),
                [Series("", [each.difference(measure) for each in methods])],
                labels,
                {"": 0},
            )
            for measure in measures
        ]
        caption = "Each method less its baseline, paired where they share runs, with 95% intervals."
        yield Chart("differences", caption, differences, "Difference", shares_scale=False)
    if methods[0].runs[0].record.curve:
        yield _curves(methods)


def cell_chart(cells: Mapping[str, Sequence[SweepRun]]) -> Chart:
    drawn = dict(list(cells.items())[:MOST_ROWS_DRAWN])

    def series(label: str, measure: str) -> Series:
        return Series(label, [estimate([run.observe(measure) for run in runs]) for runs in drawn.values()])

    panels = [
        Panel(
            title_of(measure),
            [series("Games played", measure), series("Last team, on fresh games", f"end_{measure}")],
            [_wrapped(label, ROW_CHARACTERS) for label in drawn],
        )
        for measure in _TRACKED
    ]
    return Chart("cells", "Each cell's means over seeds, with 95% intervals.", panels, "")


def _curves(methods: Sequence[Method]) -> Chart:
    def line(label: str, method: Method, measure: str) -> Series:
        marks = [point.mark for point in method.runs[0].record.curve]
        return Series(label, [method.mean(measure, number) for number in range(len(marks))], marks)

    if len(methods) <= MOST_LINES_A_PANEL:
        panels = [
            Panel(
                title_of(measure),
                [line(_wrapped(each.label, ROW_CHARACTERS), each, measure) for each in methods],
            )
            for measure in _TRACKED
        ]
    else:
        panels = [
            Panel(
                _wrapped(each.label, TITLE_CHARACTERS),
                [line(title_of(name), each, name) for name in _TRACKED],
            )
            for each in methods
        ]
    caption = "The frozen team at each checkpoint: means by method, with 95% intervals."
    return Chart("curves", caption, panels, "", "Games played", SMALL_PANELS_A_ROW)


def _wrapped(label: str, characters: int) -> str:
    """A label that is too long even so loses its beginning, since a plug-in's arguments come last."""
    lines = textwrap.wrap(label.replace(".py:", ".py: "), characters, break_on_hyphens=False)
    lines = [line.replace(".py: ", ".py:") for line in lines]  # the space only allowed a break there
    return "…" * (len(lines) > MOST_LABEL_LINES) + "\n".join(lines[-MOST_LABEL_LINES:])
