"""Which method of adjusting difficulty comes nearest an even game, for many people on unseen mazes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from preyground.lab.claims import OURS, Claim, at_least, at_most, below
from preyground.lab.experiments.context import Declared, ExperimentContext, figure_cells, warn_of_low_pursuit
from preyground.lab.report.parts import Chart, Findings, Panel, Row, Series, Table
from preyground.lab.stats import PURSUIT, UNIT, UNIT_DIFFERENCE, Estimate, mean, mean_interest, share
from preyground.lab.trials.assessment import Figures
from preyground.lab.trials.learning_run import LearningRun
from preyground.learning.director import DirectorOptions
from preyground.learning.oll import RehearsedOllOptions
from preyground.learning.options import EVEN_CATCH_RATE
from preyground.match.generated.stages import GENERATED

DIRECTOR: Final = "director from hunters"
MOST_MISS: Final = 0.10
MOST_EARLY_CATCHES, NEARLY_ALL = 0.15, 0.9
MEASURES: Final = ("miss", "catch_rate", "early_catch_rate", "interest", "pursuit")

Results = Mapping[str, Sequence[Figures]]  # by method, and then by person


class DifficultyDesign(Declared, kw_only=True):
    player: str
    network_team: str  # that OLL starts from
    people: int
    played_games: int
    test_games: int
    director_thousands: int  # of steps rehearsed, at most, for each game played
    oll_thousands: int


def _methods(design: DifficultyDesign) -> dict[str, dict[str, Any]]:
    """The options of each, by its label. The director needs hunters, and OLL needs networks."""
    budgets = {"director": design.director_thousands, "oll-rehearsal": design.oll_thousands}
    learners = {
        "hunters": ("off", "staircase", "director"),
        design.network_team: ("off", "staircase", "oll", "oll-rehearsal"),
        "patrol": ("off",),
    }
    return {
        f"{learner} from {team}": {"learner": learner, "opponents": team}
        | ({"rehearsal_steps": 1000 * budgets[learner]} if learner in budgets else {})
        for team, names in learners.items()
        for learner in names
    }


def run(design: DifficultyDesign, context: ExperimentContext) -> Findings:
    methods, people = _methods(design), range(design.people)
    jobs = {
        (name, person): LearningRun(
            context.setup(GENERATED, design.player, person, round="full", **options),
            (design.played_games,),
            test_games=design.test_games,
        )
        for person in people
        for name, options in methods.items()
    }
    records = context.run("people", jobs)
    results = {name: [records[name, person].curve[-1].figures for person in people] for name in methods}
    means = {name: _means(own, design.test_games) for name, own in results.items()}
    rows: list[Row] = [{"method": name, **own} for name, own in means.items()]
    each: list[Row] = [
        {"method": name, "person": person + 1, "seed": jobs[name, person].setup.seed, "miss": figures["miss"]}
        | figure_cells(figures)
        for name, own in results.items()
        for person, figures in enumerate(own)
    ]
    tables = [Table("methods", rows, "By method, with 95% intervals", {"Mean": rows}), Table("people", each)]
    warnings = warn_of_low_pursuit({name: own["pursuit"].value for name, own in means.items()})
    claims = list(_claims(design, results))
    return Findings(list(_method_in_words(design)), claims, [_chart(means)], tables, warnings)


def _method_in_words(design: DifficultyDesign) -> Iterator[str]:
    yield (
        f"Each of {design.people:,} bots, drawn by `--player '{design.player}'`, has a generated maze of its "
        f"own, and plays {design.played_games:,} full rounds against each method. The team and the bot's "
        f"skill are then frozen for {design.test_games:,} fresh rounds. The miss is the distance of their "
        f"catch rate from {EVEN_CATCH_RATE}. People are the sample, and differences are paired by person."
    )
    yield (
        "The staircase moves hunters along the director's own ladder, and networks by their speed. OLL "
        "aims at interest, and not at a catch rate. The patrol ignores the player, and is a control. These "
        "bots are settings of the very model that the director fits, which favours the director."
    )
    for name, given, usual in (
        ("The director", design.director_thousands, DirectorOptions().rehearsal_steps),
        ("OLL with rehearsal", design.oll_thousands, RehearsedOllOptions().rehearsal_steps),
    ):
        note = "its default" if 1000 * given == usual else f"which is not its default of {usual:,}"
        yield f"{name} may rehearse {1000 * given:,} steps for each game, {note}."


def _means(people: Sequence[Figures], games: int) -> dict[str, Estimate]:
    def of(measure: str) -> Estimate:
        values = [figures[measure] for figures in people]
        if measure == "interest":
            return mean_interest(values, games)
        return mean(values, PURSUIT if measure == "pursuit" else UNIT, games)

    return {measure: of(measure) for measure in MEASURES}


def _claims(design: DifficultyDesign, results: Results) -> Iterator[Claim]:
    ours, games = results[DIRECTOR], design.test_games
    says = f"After game {design.played_games:,}, the director's games are even."
    yield Claim(says, OURS, "", "mean miss", _means(ours, games)["miss"], at_most(MOST_MISS))
    for name, theirs in results.items():
        if name != DIRECTOR and not name.endswith("patrol"):
            gaps = (own["miss"] - other["miss"] for own, other in zip(ours, theirs, strict=True))
            says, gap = f"The director misses by less than {name}.", mean(gaps, UNIT_DIFFERENCE, games)
            yield Claim(says, OURS, "", "difference in miss", gap, below(0), "+.3f")
    fair = share(sum(figures["early_catch_rate"] <= MOST_EARLY_CATCHES for figures in ours), len(ours))
    measured = f"people with at most {MOST_EARLY_CATCHES:.0%} early catches"
    yield Claim(
        "The director seldom catches anyone early.", OURS, "", measured, fair, at_least(NEARLY_ALL), ".0%"
    )


def _chart(means: Mapping[str, Mapping[str, Estimate]]) -> Chart:
    titles = {"miss": "Miss (lower is better)", "interest": "Interest", "pursuit": "Pursuit"}
    panels = [
        Panel(title, [Series("Mean", [own[measure] for own in means.values()])], list(means))
        for measure, title in titles.items()
    ]
    caption = "Each method's frozen team on fresh rounds: means over people, with 95% intervals."
    return Chart("methods", caption, panels, "", shares_scale=False)
