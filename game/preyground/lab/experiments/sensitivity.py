"""How far interest moves when one of its three weights does."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from preyground.interest import Floats
from preyground.lab.claims import Claim, above, at_most
from preyground.lab.experiments.context import TERMS, Declared, ExperimentContext, figure_cells, listed
from preyground.lab.report.parts import Chart, Findings, Panel, Series, Table
from preyground.lab.stats import Estimate, Limits, mean
from preyground.lab.trials.assessment import Figures
from preyground.lab.trials.teams import Measurement, RandomNetworks
from preyground.match.build import world_of

WEIGHTS: Final = ("gamma", "delta", "epsilon")
CHANGES: Final = range(-50, 55, 5)  # percent
LEVELS: Final = (np.arange(10) + 0.5) / 10
SIGNIFICANT: Final = 5.0  # percent of interest


class SensitivityDesign(Declared, kw_only=True):
    source: str
    significant: list[tuple[str, int]]  # a weight, and the percentage by which it changes
    insignificant: list[tuple[str, int]]
    teams: int
    games: int


def run(design: SensitivityDesign, context: ExperimentContext) -> Findings:
    behaviours = _spread(_candidates(design, context))
    terms = np.array([[figures[name] for name in TERMS.values()] for figures in behaviours])
    weights = world_of(context.setup(None, context.game.default_bot)).metric().weights
    shifts = {
        (name, change): percent_shifts(terms, weights, place, change)
        for place, name in enumerate(WEIGHTS)
        for change in CHANGES
    }
    # Interest cannot move by a larger percentage than the weight does.
    means = {key: mean(values, Limits(0, abs(key[1])), design.games) for key, values in shifts.items()}
    spreads = {key: float(values.std(ddof=1)) for key, values in shifts.items()}
    reached = [f"{name} from {low:.2f} to {high:.2f}" for name, low, high in _ranges(terms)]
    method = (
        f"From the shipped teams and {design.teams} untrained networks for each environment and player, we "
        "take the behaviour nearest to each of ten evenly spaced values of T, of S and of H: thirty in all, "
        f"with {listed(reached)}. Each weight ({listed([f'{weight:g}' for weight in weights])}) is then "
        f"changed alone. The paper calls a mean change in interest of over {SIGNIFICANT:g}% significant."
    )
    rows = [{"weight": w, "change": c, "mean_shift": means[w, c], "sd": spreads[w, c]} for w, c in shifts]
    tables = [Table("shifts", rows), Table("behaviours", [figure_cells(each) for each in behaviours])]
    panels = [
        Panel("Mean", _series(means), guides={"Significant": SIGNIFICANT}),
        Panel("Standard deviation", _series(spreads)),
    ]
    caption = "The absolute change in interest as each weight changes, over thirty behaviours (Fig. 3)."
    chart = Chart("shifts", caption, panels, "Change in interest, %", "Change in the weight, %")
    return Findings([method], _claims(design, means), [chart], tables)


def percent_shifts(terms: Floats, weights: Sequence[float], place: int, change: int) -> Floats:
    """For each row of T, S and H: how far interest moves when one weight changes by `change` percent."""
    changed = np.array(weights, dtype=float)
    changed[place] *= 1 + change / 100
    shifts: Floats = 100 * abs(np.average(terms, 1, changed) / np.average(terms, 1, weights) - 1)
    return shifts


def _candidates(design: SensitivityDesign, context: ExperimentContext) -> list[Figures]:
    cells = [(environment, player) for environment, row in context.paper.BASELINES.items() for player in row]
    untrained = {cell: RandomNetworks(context.setup(*cell), design.teams, design.games) for cell in cells}
    shipped = {
        (cell, team): Measurement(context.setup(*cell, team, opponents=team), design.games)
        for cell in cells
        for team in context.game.teams
    }
    found = [figures for group in context.run("untrained teams", untrained).values() for figures in group]
    return [
        each for each in (*found, *context.run("shipped teams", shipped).values()) if each["interest"] > 0
    ]


def _spread(candidates: list[Figures]) -> list[Figures]:
    """The candidate nearest to each level of each term. None is taken twice."""
    chosen = []
    for name in TERMS.values():
        for level in LEVELS:
            chosen.append(candidates.pop(int(np.argmin([abs(each[name] - level) for each in candidates]))))
    return chosen


def _ranges(terms: Floats) -> list[tuple[str, float, float]]:
    return list(zip(TERMS, terms.min(axis=0), terms.max(axis=0), strict=True))


def _series(values: dict[tuple[str, int], Estimate] | dict[tuple[str, int], float]) -> list[Series]:
    return [
        Series(f"{name} (of {term})", [values[name, change] for change in CHANGES], CHANGES)
        for name, term in zip(WEIGHTS, TERMS, strict=True)
    ]


def _claims(design: SensitivityDesign, means: dict[tuple[str, int], Estimate]) -> list[Claim]:
    kinds = [
        (design.significant, "matters", f"over {SIGNIFICANT:g}%", above(SIGNIFICANT)),
        (design.insignificant, "hardly matters", f"under {SIGNIFICANT:g}%", at_most(SIGNIFICANT)),
    ]
    return [
        Claim(
            f"{'Raising' if change > 0 else 'Lowering'} {name} by {abs(change)}% {effect}.",
            design.source,
            stated,
            "mean change in interest, %",
            means[name, change],
            needs,
            ".1f",
        )
        for changes, effect, stated, needs in kinds
        for name, change in changes
    ]
