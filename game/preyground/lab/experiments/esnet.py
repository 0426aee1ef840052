"""ESNet against random players and across mutation probabilities, with the controls that its paper lacks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from preyground.lab.claims import OURS, Claim, above, at_least, near
from preyground.lab.experiments.context import RATIO_MARGIN, Declared, ExperimentContext
from preyground.lab.job_runner import Job
from preyground.lab.report.parts import Chart, Findings, Panel, Series, Table
from preyground.lab.stats import UNIT, Estimate, correlation, mean, open_ended
from preyground.lab.trials.players import Evolution, Replays, Scores
from preyground.learning.agent_training import RETEST_GAMES
from preyground.learning.recipe import ESNET, RANDOM_SEARCH, Recipe

SEARCH: Final = "Random search"
POINTS_DRAWN: Final = 25

Runs = Mapping[str, Sequence[Scores]]  # by player


class EsnetDesign(Declared, kw_only=True):
    caveat: str
    baselines: dict[str, list[int]]  # the paper's scores, by its spelling of a bot's name
    evolved: dict[str, list[int]]  # by mutation probability; the paper's choice is the last
    repeats: int
    evaluations: int

    @property
    def choice(self) -> str:
        return _esnet(list(self.evolved)[-1])

    def stated(self) -> dict[str, Estimate]:
        scores = self.baselines | {_esnet(probability): own for probability, own in self.evolved.items()}
        return {name: _mean_of_games(own) for name, own in scores.items()}


def _esnet(probability: str) -> str:
    return f"ESNet {probability}"


def run(design: EsnetDesign, context: ExperimentContext) -> Findings:
    jobs = {(name, n): job for n in range(design.repeats) for name, job in _jobs(design, context, n).items()}
    scores = context.run("runs", jobs)
    runs = {name: [scores[name, n] for n in range(design.repeats)] for name, _ in jobs}
    method = [
        f"Each player has {design.repeats} runs of {design.evaluations:,} games. The paper reports no "
        "re-test, so we read its ESNet scores as each run's best game, and its baselines as single games. "
        "We report "
        f"both for everyone: the best game, and the mean of fresh games ({RETEST_GAMES} for a run's winner). "
        f"A mean matches the paper's if it is within {RATIO_MARGIN:.0%}.",
        "Random search draws a new network for each game and keeps the best. ESNet measures distances along "
        "the maze's paths unless it says otherwise; the number is its mutation probability.",
        design.caveat,
    ]
    means = [
        {
            "player": name,
            "paper": design.stated().get(name),
            "best_score": _best(own),
            "retest_mean": _fresh(own),
        }
        for name, own in runs.items()
    ]
    each = [
        {"player": k, "run": n + 1, "best_score": s.best, "retest_mean": s.fresh_mean}
        for (k, n), s in scores.items()
    ]
    curves = [
        {"player": name, "run": n + 1, "evaluations": mark, "best_score": own.curve[mark - 1]}
        for (name, n), own in scores.items()
        for mark in _marks(design)
    ]
    tables = [
        Table("means", means, "Tables 3 and 4, with the controls"),
        Table("runs", each),
        Table("curves", curves),
    ]
    claims = [*_papers_claims(design, runs), *_controls(design, runs)]
    return Findings(method, claims, [_means(design, runs), _curves(design, runs)], tables)


def _jobs(design: EsnetDesign, context: ExperimentContext, number: int) -> dict[str, Job[Scores]]:
    def evolution(
        name: str, algorithm: str, probability: str, distances: str = "path"
    ) -> dict[str, Job[Scores]]:
        setup = context.setup(None, context.game.default_bot, name, number)
        recipe = Recipe(
            algorithm,
            design.evaluations,
            setup.seed,
            mutation_probability=float(probability),
            distances=distances,
        )
        return {name: Evolution(setup, recipe)}

    jobs: dict[str, Job[Scores]] = {
        bot: Replays(context.setup(None, bot.lower(), number), design.evaluations) for bot in design.baselines
    }
    for probability in design.evolved:
        jobs |= evolution(_esnet(probability), ESNET, probability)
    jobs |= evolution(f"{design.choice}, straight lines", ESNET, probability, "straight")
    return jobs | evolution(SEARCH, RANDOM_SEARCH, probability)


def _mean_of_games(scores: Sequence[float]) -> Estimate:
    return mean(scores, open_ended(max(scores), len(scores)))


def _best(runs: Sequence[Scores]) -> Estimate:
    return _mean_of_games([scores.best for scores in runs])


def _fresh(runs: Sequence[Scores]) -> Estimate:
    games = min(RETEST_GAMES, len(runs[0].curve))  # a bot that is not evolved plays the curve's games
    limits = open_ended(max(max(scores.best, scores.fresh_mean) for scores in runs), len(runs) * games)
    return mean((scores.fresh_mean for scores in runs), limits, games)


def _papers_claims(design: EsnetDesign, runs: Runs) -> Iterator[Claim]:
    stated, choice = design.stated(), design.choice
    ours = {name: (_fresh if name in design.baselines else _best)(runs[name]) for name in stated}
    sources = {name: "Table 3" if name in design.baselines else "Table 4" for name in stated}
    for name, paper in stated.items():
        says, needs = f"The mean score of {name}.", near(paper.value, RATIO_MARGIN * paper.value)
        measured = "single games" if name in design.baselines else "best games"
        yield Claim(says, sources[name], f"{paper.value:,.0f}", measured, ours[name], needs, ",.0f")
    for name in (name for name in stated if name != choice):
        lead = stated[choice] - stated[name]
        paper_lead = f"{lead.value:+,.0f} ({lead.low:+,.0f} to {lead.high:+,.0f})"
        says, gap = f"{choice} scores more than {name}.", ours[choice] - ours[name]
        yield Claim(says, sources[name], paper_lead, "difference of means", gap, above(0), "+,.0f")
    in_paper = [(float(p), score) for p, scores in design.evolved.items() for score in scores]
    in_ours = [(float(p), scores.best) for p in design.evolved for scores in runs[_esnet(p)]]
    papers, trend = (correlation(*zip(*pairs, strict=True)) for pairs in (in_paper, in_ours))
    says = "Scores rise with the mutation probability."
    yield Claim(says, "Discussion", f"{papers.value:+.2f}", "correlation over runs", trend, above(0), "+.2f")


def _controls(design: EsnetDesign, runs: Runs) -> Iterator[Claim]:
    choice, own = design.choice, runs[design.choice]
    kept = mean((min(scores.fresh_mean / max(scores.best, 1), 1) for scores in own), UNIT)
    says = f"The winner of {choice} scores about as much again on fresh games."
    yield Claim(
        says, OURS, "", "re-test as a share of the best game", kept, at_least(1 - RATIO_MARGIN), ".0%"
    )
    for name in (*design.baselines, SEARCH):
        rival = name.lower() if name == SEARCH else name
        says, gap = f"On fresh games, {choice} beats {rival}.", _fresh(own) - _fresh(runs[name])
        yield Claim(says, OURS, "", "difference of means", gap, above(0), "+,.0f")
    says, gap = f"The best game of {choice} beats that of {SEARCH.lower()}.", _best(own) - _best(runs[SEARCH])
    yield Claim(says, OURS, "", "difference of means", gap, above(0), "+,.0f")


def _means(design: EsnetDesign, runs: Runs) -> Chart:
    series = [
        Series(f"Best of {design.evaluations:,} games", [_best(own) for own in runs.values()]),
        Series("Mean of fresh games", [_fresh(own) for own in runs.values()]),
        Series("The paper", [design.stated().get(name) for name in runs], is_reference=True),
    ]
    return Chart("means", "Means over runs, with 95% intervals.", [Panel("", series, list(runs))], "Score")


def _marks(design: EsnetDesign) -> list[int]:
    return sorted({1, *range(design.evaluations, 0, -max(1, design.evaluations // POINTS_DRAWN))})


def _curves(design: EsnetDesign, runs: Runs) -> Chart:
    marks = _marks(design)

    def line(name: str) -> Series:
        means = [_mean_of_games([scores.curve[mark - 1] for scores in runs[name]]) for mark in marks]
        return Series(name, means, marks, is_reference=not name.startswith("ESNet"))

    panels = [
        Panel("Mutation probabilities", [line(_esnet(probability)) for probability in design.evolved]),
        Panel("Controls", [line(name) for name in (design.choice, SEARCH, next(iter(design.baselines)))]),
    ]
    caption = "The best game so far: means over runs, with 95% intervals. It rises with no learning too."
    return Chart("curves", caption, panels, "Score", "Games")
