"""The paper's claims about OLL, and our controls for its way of measuring."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import Final

from preyground.lab.claims import OURS, Claim, above, at_least, at_most, below, near
from preyground.lab.experiments.context import (
    HIGH_INTEREST,
    INTEREST_MARGIN,
    RATIO_MARGIN,
    ExperimentContext,
    grouped,
    volatility,
)
from preyground.lab.experiments.oll.runs import OllDesign, Outcome, TrainedTeams, best, by_luck, fresh, start
from preyground.lab.stats import (
    UNKNOWN,
    Estimate,
    correlation,
    interest_of,
    mean,
    mean_interest,
    mean_interest_change,
    open_ended,
    share,
    widest_gap,
)
from preyground.lab.trials.learning_run import Record

SHARE_MARGIN: Final = 0.1
GENERALITY: Final = "Section XVI"

Test = Callable[[Outcome, Record], bool]


def all_claims(
    design: OllDesign, context: ExperimentContext, trained_teams: TrainedTeams, outcomes: Sequence[Outcome]
) -> list[Claim]:
    return [
        *_classes(design, context, trained_teams),
        *_counts(design, outcomes),
        *_generality(design, context, outcomes),
        *_pace(design, context, outcomes),
        *_controls(design, outcomes),
    ]


def _mean_level(
    design: OllDesign, outcomes: Sequence[Outcome], figure: Callable[[Record], float]
) -> Estimate:
    """Over experiments, of a figure from 0 to 1."""
    return mean_interest((outcome.mean(figure) for outcome in outcomes), design.test_games * design.repeats)


def _mean_change(
    design: OllDesign, outcomes: Sequence[Outcome], figure: Callable[[Record], float]
) -> Estimate:
    """Over experiments, of a difference between two interests."""
    changes = (outcome.mean(figure) for outcome in outcomes)
    return mean_interest_change(changes, design.test_games * design.repeats)


def _classes(design: OllDesign, context: ExperimentContext, trained_teams: TrainedTeams) -> Iterator[Claim]:
    found = {cell: {trained.behaviour for _, trained in tried} for cell, tried in trained_teams.items()}
    emerged = [name in names for (_, player), names in found.items() for name in design.classes[player]]
    yield Claim(
        "Off-line training gives each class of behaviour, for each player and environment.",
        design.source,
        f"{len(emerged)} teams",
        f"teams found in {design.attempts} seeds; more seeds might find the rest",
        Estimate(sum(emerged), sum(emerged), len(emerged)),
        at_least(len(emerged)),
        ".0f",
    )
    for player, expected in design.classes.items():
        teams = [
            trained for (_, who), tried in trained_teams.items() if who == player for _, trained in tried
        ]
        lasts = [trained.behaviour for trained in teams if trained.generation == design.generations]
        for name in (name for name in context.paper.BREEDING.classes if name not in expected):
            says = f"Training against {player.upper()} never ends in the class {name}."
            count = lasts.count(name)
            # One such run refutes "never", and no number of other runs proves it.
            ours, measured = share(count, len(lasts)), f"{count} runs of {len(lasts)}"
            yield Claim(says, design.source, "never", measured, ours, at_most(0), ".1%")


def _counts(design: OllDesign, outcomes: Sequence[Outcome]) -> Iterator[Claim]:
    stated, planned = design.stated, len(design.cases())
    limit = stated.raised_within or design.length
    soon = f" within {limit:,} {design.unit}" if stated.raised_within else ""

    def peak(record: Record) -> Estimate:
        early = [interest_of(point.figures) for point in record.curve[1:] if point.mark <= limit]
        return max(early or [interest_of(record.curve[0].figures)], key=lambda estimate: estimate.value)

    counted: list[tuple[int | None, str, Test]] = [
        (stated.raised, f"OLL raises interest{soon}.", lambda _, r: peak(r).value > start(r)),
        (
            stated.raised_significantly,
            "That rise is significant.",
            lambda _, r: (peak(r) - interest_of(r.curve[0].figures)).low > 0,
        ),
        (
            stated.interesting,
            f"OLL makes an interesting game: its best checkpoint reaches {HIGH_INTEREST}.",
            lambda _, r: best(r) >= HIGH_INTEREST,
        ),
        (
            stated.over_followers,
            "The best checkpoint beats our Followers.",
            lambda o, r: best(r) > o.followers.value,
        ),
        (
            stated.over_followers_significantly,
            "It beats them significantly.",
            lambda o, r: (interest_of(r.best.figures) - o.followers).low > 0,
        ),
    ]
    for count, says, test in counted:
        if count is not None:
            passed = sum(fmean(test(each, record) for record in each.records) for each in outcomes)
            paper, ours = f"{count} of {planned} ({count / planned:.0%})", share(passed, len(outcomes))
            needs = at_least(count / planned - SHARE_MARGIN)
            yield Claim(says, design.source, paper, f"{passed:.3g} of {len(outcomes)}", ours, needs, ".0%")


def _generality(
    design: OllDesign, context: ExperimentContext, outcomes: Sequence[Outcome]
) -> Iterator[Claim]:
    stated = design.stated
    places = {
        key: _mean_level(design, group, best)
        for key, group in grouped(outcomes, lambda o: o.case.environment).items()
    }
    players = {
        key: _mean_level(design, group, best)
        for key, group in grouped(outcomes, lambda o: o.case.player).items()
    }
    classes = [
        _mean_level(design, group, best) for group in grouped(outcomes, lambda o: o.case.behaviour).values()
    ]

    def no_effect_of(what: str, means: Sequence[Estimate]) -> Claim:
        says, gap = f"The best interest does not depend on {what}.", widest_gap(means).clipped(0, 1)
        return Claim(says, GENERALITY, "", "widest gap between means", gap, at_most(INTEREST_MARGIN))

    yield no_effect_of("the environment", list(places.values()))
    if stated.same_complexity:
        twins = " or ".join(map(context.label, stated.same_complexity))
        yield no_effect_of(
            f"topology ({twins})", [places[key] for key in stated.same_complexity if key in places]
        )
    yield no_effect_of("the first team's class", classes)
    if not stated.best_by_player:
        yield no_effect_of("the player", list(players.values()))
        return
    for player, figure in stated.best_by_player.items():
        says, ours = f"The mean best interest against {player.upper()}.", players.get(player, UNKNOWN)
        yield Claim(says, GENERALITY, f"{figure}", "mean", ours, near(figure, INTEREST_MARGIN))
    top, *rest = stated.best_by_player
    for other in rest:
        says = f"{top.upper()} makes more interesting games than {other.upper()}."
        paper = f"{stated.best_by_player[top] - stated.best_by_player[other]:+.3f}"
        lead = players.get(top, UNKNOWN) - players.get(other, UNKNOWN)
        yield Claim(says, GENERALITY, paper, "difference of means", lead, above(0), "+.3f")


def _pace(design: OllDesign, context: ExperimentContext, outcomes: Sequence[Outcome]) -> Iterator[Claim]:
    stated = design.stated

    def time_to_high_interest(record: Record) -> int:
        return next((p.mark for p in record.curve if p.figures["interest"] >= HIGH_INTEREST), design.length)

    yield Claim(
        "The more interesting the first team, the sooner OLL reaches high interest.",
        GENERALITY,
        "",
        f"correlation of first interest with {design.unit} to {HIGH_INTEREST} (all of them, if never)",
        correlation(
            [o.mean(fresh("start")) for o in outcomes], [o.mean(time_to_high_interest) for o in outcomes]
        ),
        below(0),
        "+.2f",
    )
    yield Claim(
        "OLL keeps interest high once it has raised it.",
        "Sections XI and XIII",
        "",
        "last team minus best checkpoint, on fresh games",
        _mean_change(design, outcomes, lambda r: fresh("end")(r) - fresh("best")(r)),
        at_least(-INTEREST_MARGIN),
        "+.3f",
    )
    if stated.half_width:
        width = _mean_level(
            design, outcomes, lambda r: (r.best.figures["interest_high"] - r.best.figures["interest_low"]) / 2
        )
        paper, says = f"±{stated.half_width} on average", "The best values have narrow intervals."
        yield Claim(says, design.source, paper, "mean half-width", width, at_most(INTEREST_MARGIN))
    for player, figure in stated.games_a_generation.items():
        own = [outcome for outcome in outcomes if outcome.case.player == player]
        ratios = [each.mean(lambda r: r.played["games"] / r.played["generations"]) for each in own]
        limits = open_ended(max(ratios, default=0), design.length)
        ratio = mean(ratios, limits, design.length)
        says = f"Games a generation against {player.upper()}."
        yield Claim(
            says, design.source, f"{figure}", "mean", ratio, near(figure, RATIO_MARGIN * figure), ".2f"
        )
    if stated.less_steady:
        first, second = ([o for o in outcomes if o.case.environment == key] for key in stated.less_steady)
        says = "Interest is less steady with {} than with {}.".format(*map(context.label, stated.less_steady))
        gap = _mean_level(design, first, volatility) - _mean_level(design, second, volatility)
        yield Claim(says, GENERALITY, "", "difference in change a checkpoint", gap, above(0), "+.3f")


def _controls(design: OllDesign, outcomes: Sequence[Outcome]) -> Iterator[Claim]:
    gains: dict[str, Callable[[Record], float]] = {
        "OLL's best checkpoint beats the best checkpoint of a team that never learns.": lambda r: (
            best(r) - by_luck(r)
        ),
        "On fresh games, the best checkpoint's team beats the first team.": lambda r: (
            fresh("best")(r) - fresh("start")(r)
        ),
        "On fresh games, the last team beats the first team.": lambda r: fresh("end")(r) - fresh("start")(r),
    }
    for says, gain in gains.items():
        yield Claim(
            says, OURS, "", "mean gain in interest", _mean_change(design, outcomes, gain), above(0), "+.3f"
        )
