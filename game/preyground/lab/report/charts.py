"""Draws charts as PNG, SVG and PDF, with no window and none of matplotlib's global state."""

import io
import warnings
from math import ceil, isfinite, nan
from typing import Any, Final

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from preyground.interest import Floats
from preyground.lab.report.parts import Chart, Panel, Series
from preyground.lab.stats import Estimate

WIDTH_INCHES: Final = 10.0
ROW_INCHES: Final = 0.1  # for each series of a row of dots
LINES_INCHES: Final = 2.5
SMALL_LINES_INCHES: Final = 1.1  # without the title, where there are over four panels to a row
TEXT_LINE_INCHES: Final = 0.15
DOTS_AN_INCH: Final = 130
# With no date in them, the same chart gives the same bytes.
FORMATS: Final[dict[str, dict[str, None]]] = {
    "png": {"Software": None},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
# Okabe and Ito's colours, which colour-blind readers can tell apart; shapes differ too.
COLOURS: Final = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288", "#882255")
GREYS: Final = ("#222222", "#8a8a8a", "#bbbbbb")
MARKERS: Final = "osD^vP<>"
DASHES: Final = ("--", ":", "-.")
STYLE: Final = {
    "font.size": 9,
    "text.hinting": "no_hinting",  # so that text is as wide in PNG as in PDF, and one layout serves both
    "text.parse_math": False,  # users' names stay text
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "figure.labelsize": 9,
    "svg.hashsalt": "preyground",  # or the names of its parts would be random
    "pdf.fonttype": 42,  # TrueType: many publishers refuse the default, Type 3
}

SMALL_TITLE: Final[dict[str, Any]] = {"fontsize": 8, "fontweight": "normal"}

Look = dict[str, Any]


def draw(chart: Chart) -> dict[str, bytes]:
    """The chart's files, by their endings."""
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a user's name in another script
        figure, files = lay_out(chart), {}
        for ending, metadata in FORMATS.items():
            picture = io.BytesIO()
            figure.savefig(picture, format=ending, dpi=DOTS_AN_INCH, metadata=metadata)
            figure.set_layout_engine("none")  # laying out is half the work, and once is enough
            files[ending] = picture.getvalue()
        return files


def lay_out(chart: Chart) -> Figure:
    columns = min(chart.columns, len(chart.panels))
    rows = ceil(len(chart.panels) / columns)
    are_dots = bool(chart.panels[0].rows)
    are_small = columns > 4 and not are_dots
    height = max(_height(panel, are_small) for panel in chart.panels)
    height *= 1.3 if len(chart.panels) == 1 and not are_dots else 1
    figure = Figure((WIDTH_INCHES, rows * height + 0.7), layout="constrained")
    same_rows = len({tuple(panel.rows) for panel in chart.panels}) == 1
    grid = figure.subplots(
        rows, columns, squeeze=False, sharex=are_dots and chart.shares_scale, sharey=same_rows
    ).ravel()
    looks = _looks(chart)
    for number, (axes, panel) in enumerate(zip(grid, chart.panels, strict=False)):
        axes.set_title(panel.title, **SMALL_TITLE if are_small else {})
        if are_dots:
            _dots(axes, panel, looks)
        else:
            axes.set_xscale(chart.x_scale)
            _lines(axes, panel, looks)
            axes.set_ylabel("" if number % columns else chart.value_label)
        if number >= len(chart.panels) - columns:
            axes.set_xlabel(chart.value_label if are_dots else chart.x_label)
    for axes in grid[len(chart.panels) :]:
        axes.remove()
    _legend(figure)
    return figure


def _height(panel: Panel, is_small: bool) -> float:
    if not panel.rows:
        return SMALL_LINES_INCHES + _text_inches(panel.title) if is_small else LINES_INCHES
    return 0.5 + len(panel.rows) * max(0.24, ROW_INCHES * len(panel.series), *map(_text_inches, panel.rows))


def _text_inches(text: str) -> float:
    return TEXT_LINE_INCHES * (text.count("\n") + 1)


def _looks(chart: Chart) -> dict[str, Look]:
    """A label keeps its look from panel to panel."""
    kinds = {series.label: series.is_reference for panel in chart.panels for series in panel.series}
    ours = [label for label, is_reference in kinds.items() if not is_reference]
    references = [label for label, is_reference in kinds.items() if is_reference]
    looks: dict[str, Look] = {
        label: {"color": COLOURS[number % len(COLOURS)], "marker": MARKERS[number % len(MARKERS)]}
        for number, label in enumerate(ours)
    }
    for number, label in enumerate(references):
        looks[label] = {"color": GREYS[number % len(GREYS)], "marker": "x+1"[number % 3]}
    return looks


def _dots(axes: Axes, panel: Panel, looks: dict[str, Look]) -> None:
    places = np.arange(len(panel.rows))
    for place in places[::2]:
        axes.axhspan(place - 0.5, place + 0.5, color="#f4f4f4", linewidth=0, zorder=0)
    for number, series in enumerate(panel.series):
        values, lows, highs = _numbers(series)
        ys = places + 0.75 * ((number + 0.5) / len(panel.series) - 0.5)
        axes.hlines(ys, lows, highs, color=looks[series.label]["color"], linewidth=1.2)
        axes.plot(values, ys, linestyle="", markersize=4.5, label=series.label, **looks[series.label])
    for number, (label, value) in enumerate(panel.guides.items()):
        axes.axvline(value, color=GREYS[1], linewidth=1, linestyle=DASHES[number % 3], label=label)
    axes.set_yticks(places, panel.rows)
    axes.set_ylim(len(places) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    if axes.get_xlim()[1] >= 1000:
        axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.grid(axis="x")


def _lines(axes: Axes, panel: Panel, looks: dict[str, Look]) -> None:
    for series in panel.series:
        values, lows, highs = _numbers(series)
        look = looks[series.label]
        axes.fill_between(series.xs, lows, highs, color=look["color"], alpha=0.15, linewidth=0)
        axes.plot(series.xs, values, linewidth=1.3, markersize=2.8, label=series.label, **look)
    for number, (label, value) in enumerate(panel.guides.items()):
        axes.axhline(value, color=GREYS[1], linewidth=1, linestyle=DASHES[number % 3], label=label)
    if axes.get_xscale() == "symlog":
        axes.set_xscale("symlog", linthresh=1, linscale=0.4)
        axes.set_xlim(left=0)
    else:
        axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    if axes.get_ylim()[1] >= 1000:
        axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.grid(axis="y")


def _numbers(series: Series) -> Floats:
    """Values, lows and highs; NaN is not drawn."""
    numbers = np.full((len(series.values), 3), nan)
    for place, value in enumerate(series.values):
        if isinstance(value, Estimate) and isfinite(value.high - value.low):
            numbers[place] = value.value, value.low, value.high
        elif value is not None:
            numbers[place, 0] = value.value if isinstance(value, Estimate) else value
    return numbers.T


def _legend(figure: Figure) -> None:
    lines = {str(line.get_label()): line for axes in figure.axes for line in axes.get_lines()}
    lines.pop("", None)
    lines = {label: line for label, line in lines.items() if not label.startswith("_child")}
    if lines:
        columns = max(1, min(len(lines), 140 // (max(map(len, lines)) + 6)))
        figure.legend(lines.values(), lines.keys(), loc="outside upper left", ncols=columns)
