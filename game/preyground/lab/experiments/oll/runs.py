"""The experiment's design, and the two rounds of jobs: off-line training, then OLL."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from preyground.lab.experiments.context import Declared, Environment, ExperimentContext, Schedule
from preyground.lab.stats import Estimate, interest_of
from preyground.lab.trials.learning_run import LearningRun, Record, Unit
from preyground.lab.trials.teams import Measurement, OfflineTraining, Trained
from preyground.match.build import world_of
from preyground.match.setup import Setup
from preyground.store.teams import save_team
from preyground.worlds.engine.seats import NETWORK, Team


class Case(NamedTuple):
    environment: Environment
    behaviour: str  # the class of the first team
    trainer: str  # the player that it was trained against
    player: str


class Stated(Declared, kw_only=True):
    """The paper's results. Counts are of experiments; one that it does not give is left out."""

    raised: int
    raised_within: int | None = None
    raised_significantly: int | None = None
    interesting: int | None = None
    over_followers: int
    over_followers_significantly: int | None = None
    half_width: float | None = None
    same_complexity: tuple[Environment, ...] = ()
    best_by_player: dict[str, float] = {}  # noqa: RUF012 (msgspec copies it). Highest first; empty if no different
    games_a_generation: dict[str, float] = {}  # noqa: RUF012
    less_steady: tuple[Environment, ...] = ()  # the first, than the second


class OllDesign(Schedule, kw_only=True):
    source: str
    caveat: str = ""
    environments: list[Environment]
    borrows: dict[str, Environment] = {}  # noqa: RUF012 (where an environment's first teams are trained)
    classes: dict[str, list[str]]  # that the paper found, for each player
    crossed: bool  # whether each team meets every player, or only the one that it was trained against
    unit: Unit
    shown: tuple[str, str, str]  # the class, trainer and player whose curves the paper draws
    stated: Stated
    attempts: int
    generations: int
    fresh_games: int

    def home(self, environment: Environment) -> Environment:
        return self.borrows.get(str(environment), environment)

    def cases(self) -> list[Case]:
        return [
            Case(environment, behaviour, trainer, player)
            for environment in self.environments
            for trainer, behaviours in self.classes.items()
            for behaviour in behaviours
            for player in (self.classes if self.crossed else [trainer])
        ]


TrainedTeams = dict[tuple[Environment, str], list[tuple[Setup, Trained]]]  # by environment and player


@dataclass(frozen=True)
class Outcome:
    case: Case
    records: list[Record]  # one a seed
    followers: Estimate

    def mean(self, figure: Callable[[Record], float]) -> float:
        return fmean(map(figure, self.records))


def start(record: Record) -> float:
    return record.curve[0].figures["interest"]


def best(record: Record) -> float:
    return record.best.figures["interest"]


def by_luck(record: Record) -> float:
    assert record.by_luck is not None
    return record.by_luck


def fresh(team: str) -> Callable[[Record], float]:
    return lambda record: record.fresh[team]["interest"]


def train(design: OllDesign, context: ExperimentContext) -> TrainedTeams:
    cells = dict.fromkeys((design.home(case.environment), case.trainer) for case in design.cases())
    jobs = {
        (cell, n): OfflineTraining(
            context.setup(*cell, "training", n), design.generations, design.fresh_games
        )
        for cell in cells
        for n in range(design.attempts)
    }
    trained_teams: TrainedTeams = {cell: [] for cell in cells}
    for (cell, n), best_teams in context.run("training", jobs).items():
        trained_teams[cell] += [(jobs[cell, n].setup, trained) for trained in best_teams]
    return trained_teams


def learn(design: OllDesign, context: ExperimentContext, trained_teams: TrainedTeams) -> list[Outcome]:
    teams = {}
    for (environment, trainer), tried in trained_teams.items():
        # The longest trained of each class; among equals, the first seed's.
        for setup, trained in sorted(tried, key=lambda pair: -pair[1].generation):
            if (environment, trainer, trained.behaviour) not in teams:
                teams[environment, trainer, trained.behaviour] = trained.networks
                _save(context, environment, setup, trained)
    courses = {
        (case, repeat): LearningRun(
            context.setup(case.environment, case.player, case.behaviour, case.trainer, repeat, learner="oll"),
            design.marks,
            design.unit,
            design.test_games,
            design.fresh_games,
            networks,
            with_control=True,
        )
        for case in design.cases()
        if (networks := teams.get((design.home(case.environment), case.trainer, case.behaviour)))
        for repeat in range(design.repeats)
    }
    records = context.run("OLL", courses)
    cases = list(dict.fromkeys(case for case, _ in courses))
    pairs = [(case.environment, case.player) for case in cases]
    jobs = {
        pair: Measurement(context.setup(*pair, opponents="followers"), design.fresh_games) for pair in pairs
    }
    followers = context.run("Followers", jobs)
    return [
        Outcome(
            case, [records[case, repeat] for repeat in range(design.repeats)], interest_of(followers[pair])
        )
        for case, pair in zip(cases, pairs, strict=True)
    ]


def _save(context: ExperimentContext, environment: Environment, setup: Setup, trained: Trained) -> None:
    where = f"--dogs {setup.opponent_count}" if setup.opponent_count else f"--stage {setup.stage.name}"
    rest = f"--player {setup.player} --generations {trained.generation} --seed {setup.seed}"
    name = f"{setup.game}-{environment}-{setup.player}-{trained.behaviour}.json"
    team = Team(NETWORK, np.array(trained.networks))
    command = f"preyground train {setup.game} {where} {rest}"
    save_team(context.runner.folder / "teams" / name, world_of(setup), team, command)
