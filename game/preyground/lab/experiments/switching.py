"""Whether OLL recovers when one player takes over from another, in every order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise, permutations
from statistics import fmean
from typing import Final

from preyground.lab.claims import OURS, Claim, above, at_least, at_most
from preyground.lab.experiments.context import INTEREST_MARGIN, Declared, ExperimentContext, grouped
from preyground.lab.report.parts import Chart, Findings, Panel, Row, Series, Table
from preyground.lab.stats import UNIT_DIFFERENCE, Estimate, mean, mean_interest_change, share, widest_gap
from preyground.lab.trials.relay import Leg, Legs, Relay

SOURCE: Final = "Section XV"
NEARLY_ALL: Final = 0.9
SAME_SHARE: Final = 0.25  # shares of recoveries this close count as alike

Case = tuple[str, tuple[str, ...], int]  # a stage, an order of players and a run


class SwitchingDesign(Declared, kw_only=True):
    stages: list[str]  # the paper draws the first
    players: list[str]
    stated_games: tuple[int, int]
    repeats: int
    warm_up: int
    patience: int
    every: int
    test_games: int
    fresh_games: int


def run(design: SwitchingDesign, context: ExperimentContext) -> Findings:
    sizes = (design.warm_up, design.patience, design.every, design.test_games, design.fresh_games)
    jobs = {
        (stage, order, n): Relay(context.setup(stage, order[0], *order, n, learner="oll"), order, *sizes)
        for stage in design.stages
        for order in permutations(design.players)
        for n in range(design.repeats)
    }
    runs = context.run("sequences", jobs)
    method = [
        f"The first team is the best checkpoint of {design.warm_up:,} games of OLL from the default team, "
        f"and its interest against the first player, on {design.fresh_games:,} fresh games, is the level to "
        f"regain. Every {design.every:,} games the frozen team plays {design.test_games:,}; once these reach "
        f"that level, or after {design.patience:,} games, the next player takes over. Each order is run on "
        f"{design.repeats} seeds on each stage.",
        "Testing again and again until a noisy figure passes a mark can succeed with no learning at all. So "
        "the first team also goes through the same rule frozen, and each recovered team is tested again.",
    ]
    tables = [Table("legs", list(_legs(runs)), "Each player's turn"), Table("curves", list(_points(runs)))]
    return Findings(
        method, list(_claims(design, runs)), [_curves(design, runs), _shares(design, runs)], tables
    )


def _recovered(design: SwitchingDesign, legs: Sequence[Leg]) -> float:
    """The share of changes of player after which interest came back as soon as the paper says."""
    return fmean(leg.recovered and leg.marks[-1] <= design.stated_games[1] for leg in legs[1:])


def _share(design: SwitchingDesign, runs: Sequence[Legs], learning: bool = True) -> Estimate:
    return share(
        sum(_recovered(design, each.learning if learning else each.frozen) for each in runs), len(runs)
    )


def _by(runs: Mapping[Case, Legs], key: Callable[[Case], str]) -> dict[str, list[Legs]]:
    return {name: [runs[case] for case in cases] for name, cases in grouped(runs, key).items()}


def _order(case: Case) -> str:
    return "-".join(case[1]).upper()


def hardest_change(runs: Sequence[Sequence[Leg]], games: int) -> tuple[str, Estimate]:
    """The change of player that lowers interest most. A mean over all changes would hide it, as each
    would cancel its reverse.
    """
    changes = (change for legs in runs for change in pairwise(legs))
    by_name = grouped(changes, lambda change: " to ".join(leg.player.upper() for leg in change))
    falls = {
        name: mean_interest_change((old.retest - new.interests[0] for old, new in own), games)
        for name, own in by_name.items()
    }
    hardest = max(falls, key=lambda name: falls[name].value)
    return hardest, falls[hardest].one_of(len(falls))


def _claims(design: SwitchingDesign, runs: Mapping[Case, Legs]) -> Iterator[Claim]:
    stages, orders = _by(runs, lambda case: case[0]), _by(runs, _order)
    stated, limit = "{:,} to {:,} games, always".format(*design.stated_games), design.stated_games[1]
    scopes = {f"on {design.stages[0]}": stages[design.stages[0]], "on every stage": list(runs.values())}
    for scope, some in scopes.items():
        says = f"After a change of player, interest comes back within {limit:,} games, {scope}."
        yield Claim(
            says, SOURCE, stated, "share of changes", _share(design, some), at_least(NEARLY_ALL), ".0%"
        )
    for what, groups in {"order of the players": orders, "stage": stages}.items():
        gap = widest_gap(_share(design, some) for some in groups.values()).clipped(0, 1)
        says = f"Recovery does not depend on the {what}."
        yield Claim(says, SOURCE, "", "widest gap between shares", gap, at_most(SAME_SHARE), ".0%")
    change, fall = hardest_change([each.learning for each in runs.values()], design.test_games)
    says, measured = "Some change of player leaves much to recover from.", f"fall in interest, {change}"
    yield Claim(says, OURS, "", measured, fall, above(INTEREST_MARGIN), "+.3f")
    leads = (_recovered(design, each.learning) - _recovered(design, each.frozen) for each in runs.values())
    lead = mean(leads, UNIT_DIFFERENCE)
    says = "OLL recovers more often than a frozen team does under the same rule."
    yield Claim(says, OURS, "", "difference in shares", lead, above(0), "+.0%")
    retests = [[leg.retest - r.initial for leg in r.learning[1:] if leg.recovered] for r in runs.values()]
    says = "A recovered team is still as interesting on fresh games."
    gap = mean_interest_change(map(fmean, filter(None, retests)), design.fresh_games)
    yield Claim(says, OURS, "", "fresh interest minus the level", gap, at_least(-INTEREST_MARGIN), "+.3f")


def _curves(design: SwitchingDesign, runs: Mapping[Case, Legs]) -> Chart:
    panels = []
    for case, legs in runs.items():
        if case[0] == design.stages[0] and case[2] == 0:
            series, played = [], 0
            for leg in legs.learning:
                series.append(
                    Series(leg.player.upper(), leg.interests, [played + mark for mark in leg.marks])
                )
                played += leg.marks[-1]
            panels.append(Panel(_order(case), series, guides={"The level to regain": legs.initial}))
    caption = f"The first seed of each order on {design.stages[0]} (Fig. 9). Colour shows who is playing."
    return Chart("curves", caption, panels, "Interest", "Games of OLL", columns=3)


def _shares(design: SwitchingDesign, runs: Mapping[Case, Legs]) -> Chart:
    panels = []
    for title, groups in {"By stage": _by(runs, lambda case: case[0]), "By order": _by(runs, _order)}.items():
        series = [
            Series("OLL", [_share(design, some) for some in groups.values()]),
            Series("Frozen", [_share(design, some, False) for some in groups.values()], is_reference=True),
        ]
        panels.append(Panel(title, series, list(groups)))
    caption = f"How often interest came back within {design.stated_games[1]:,} games, with 95% intervals."
    return Chart("recoveries", caption, panels, "Share of changes of player")


def _turns(runs: Mapping[Case, Legs]) -> Iterator[tuple[Row, Legs, Leg]]:
    for case, each in runs.items():
        for learner, legs in {"oll": each.learning, "off": each.frozen}.items():
            for turn, leg in enumerate(legs, start=1):
                where: Row = {"stage": case[0], "order": _order(case), "run": case[2] + 1, "learner": learner}
                yield {**where, "turn": turn, "player": leg.player}, each, leg


def _legs(runs: Mapping[Case, Legs]) -> Iterator[Row]:
    for cells, each, leg in _turns(runs):
        ending = {"games": leg.marks[-1], "recovered": leg.recovered, "fresh": leg.retest}
        yield {**cells, "level": each.initial, "on_taking_over": leg.interests[0], **ending}


def _points(runs: Mapping[Case, Legs]) -> Iterator[Row]:
    for cells, _, leg in _turns(runs):
        for mark, interest in zip(leg.marks, leg.interests, strict=True):
            yield {**cells, "games": mark, "interest": interest}
