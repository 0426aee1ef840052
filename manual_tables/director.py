"""The director against the panel of test players: `python -m manual_tables.director [CHECK ...]`.

Each team is frozen after the stated games and measured on fresh ones. It prints the tables of
docs/director.md.
"""

import argparse
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from statistics import fmean

import numpy as np

from manual_tables.conduct import watch_conduct
from preyground.lab.jobs import Pool, usable_cores
from preyground.lab.run import play
from preyground.lab.trials.learning_run import LearningRun
from preyground.learning.director.director import Director
from preyground.learning.learner import Snapshot
from preyground.learning.measures import summarise
from preyground.learning.seeds import derive_seed
from preyground.match.build import build_match, open_world
from preyground.match.controllers import find_prey
from preyground.match.match import Match
from preyground.match.options import changed, parse_setup
from preyground.match.setup import Setup
from preyground.panel import field, maze, routines, strangers
from preyground.store.teams import find_team
from preyground.worlds.contract.game import PERSON_BOTS, RoundKind
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import Team
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import CAUGHT

PANELS = {"pacman": maze, "deadend": field, "mspacman": maze}
SWAPS = (("Planner", "Beginner"), ("Beginner", "Planner"))
EVEN = 0.5
CONDUCT_ROUNDS = 40
STEADY_PEOPLE = 30
MIRRORED = ("LeftTourer", "RightTourer")
ARCADE_PLAYERS = ("Beginner", "person-weak", "person")  # few, since a game takes long to rehearse
OTHER_STAGES = ("easy-a", "easy-b", "hard")
FAIRNESS = ("Miss", "Catch rate", "Early catches", "Reversals", "Interest", "Hunted")

Figures = dict[str, float]


@dataclass(frozen=True)
class Course:
    """Games with a learner, and what is measured along the way."""

    setup: Setup
    stops: tuple[int, ...]  # the numbers of games after which the team is measured
    rounds: int
    is_blind: bool = False  # the model stays at its prior
    earlier_player: str | None = None  # plays 20 games first
    on_others: bool = False  # the last team also meets the rest of the panel
    twin: str | None = None  # it also meets this player, and plays with its prediction scrambled
    watches_conduct: bool = False


def panel(game: str) -> list[str]:
    return [player.__name__ for player in PANELS[game].PANEL]


def _named(setup: Setup, player: object) -> Setup:
    for module in (PANELS[setup.game], strangers, routines):
        if player in (each.__name__ for each in module.PANEL):
            return changed(setup, player=f"{Path(str(module.__file__))}:{player}")
    return changed(setup, player=player)


@lru_cache(maxsize=8)
def _world(game: str, stage: Stage | None, round_kind: RoundKind | None) -> World:
    return open_world(parse_setup(game, stage=stage, round=round_kind))


def _frozen(setup: Setup, team: Team) -> Match:
    """Fresh games against a team that learns no more."""
    fresh = changed(setup, player=None, learner="off", seed=derive_seed(setup.seed, "fresh"))
    world = _world(setup.game, setup.stage, setup.round_kind)
    return build_match(_named(fresh, setup.player), world, start=Snapshot(team))


def _scrambled(team: Team) -> Team:
    """Its counts of turns are moved to other directions, and its odds are turned upside down."""
    counts, odds = np.roll(team.memory.counts, 1, axis=2), 1 / np.maximum(team.memory.odds, 0.01)
    return team._replace(memory=team.memory._replace(counts=counts, odds=odds))


def _measure(setup: Setup, team: Team, rounds: int) -> Figures:
    match = _frozen(setup, team)
    world = match.world
    while len(match.rounds) < rounds:
        play(match, match.games + 1)
    survived = match.rounds[match.rounds["outcome"] != CAUGHT]
    return summarise(world, match.rounds, match.metric) | {
        "survived": len(survived),
        "hunted": int(survived["hunted"].sum()),
    }


def follow(course: Course) -> list[Figures]:
    setup = course.setup
    world = _world(setup.game, setup.stage, setup.round_kind)
    match = build_match(_named(setup, course.earlier_player or setup.player), world)
    if course.is_blind and isinstance(match.learner, Director):
        match.learner.model.see_move = lambda move: None  # type: ignore[method-assign]
    if course.earlier_player:
        play(match, 20)
        match.prey = find_prey(world, _named(setup, setup.player))
    start, results = match.games, []
    for stop in course.stops:
        play(match, start + stop)
        results.append(_measure(setup, match.learner.team, course.rounds))
        if isinstance(match.learner, Director):
            results[-1]["rehearsed"] = match.learner.rehearsed_steps / max(match.games, 1)
    team = match.learner.team
    if course.twin:
        results[-1]["on_twin"] = _measure(replace(setup, player=course.twin), team, course.rounds)[
            "catch_rate"
        ]
        results[-1]["scrambled"] = _measure(setup, _scrambled(team), course.rounds)["catch_rate"]
    if course.watches_conduct:
        followers = find_team(world, "followers")
        results[-1]["u_turns"], near = watch_conduct(_frozen(setup, team), CONDUCT_ROUNDS)
        results[-1]["presence"] = near / watch_conduct(_frozen(setup, followers), CONDUCT_ROUNDS)[1]
    if course.on_others:
        others = [replace(setup, player=name) for name in panel(setup.game) if name != setup.player]
        share = -(-course.rounds // len(others))
        rates = [_measure(other, match.learner.team, share)["catch_rate"] for other in others]
        results[-1]["miss_on_others"] = fmean(abs(rate - EVEN) for rate in rates)
    return results


class Bench:
    def __init__(self, pool: Pool, seeds: range, rounds: int, stage: str | None) -> None:
        self.pool, self.seeds, self.rounds = pool, seeds, rounds
        self.setup = parse_setup("pacman", stage=stage, learner="director", opponents="hunters")
        self._done: dict[Course, list[Figures]] = {}

    def run(self, course: Course, players: Iterable[str]) -> dict[str, list[list[Figures]]]:
        """Figures by player, stop and seed."""
        courses = {
            player: [replace(course, setup=replace(course.setup, player=player, seed=s)) for s in self.seeds]
            for player in players
        }
        new = [each for group in courses.values() for each in group if each not in self._done]
        self._done.update(zip(new, self.pool.map(follow, new), strict=True))
        return {
            player: [list(stop) for stop in zip(*(self._done[each] for each in group), strict=True)]
            for player, group in courses.items()
        }

    def even(self) -> dict[str, list[list[Figures]]]:
        return self.run(Course(self.setup, (5, 20), self.rounds, on_others=True), panel("pacman"))


def mean(runs: Sequence[Figures], key: str) -> float:
    return fmean(run[key] for run in runs)


def miss(runs: Sequence[Figures], target: float = EVEN) -> float:
    return fmean(abs(run["catch_rate"] - target) for run in runs)


def hunted(runs: Sequence[Figures]) -> float:
    return mean(runs, "hunted") / max(mean(runs, "survived"), 1e-9)


def show(*cells: str | float) -> None:
    print("|", " | ".join(c if isinstance(c, str) else f"{c:.2f}" for c in cells), "|", flush=True)


def _fairness(runs: Sequence[Figures]) -> list[float]:
    keys = ("catch_rate", "early_catch_rate", "reversal_share", "interest")
    return [miss(runs), *(mean(runs, key) for key in keys), hunted(runs)]


def _five_games(bench: Bench, setup: Setup, players: Sequence[str]) -> None:
    show("Player", *FAIRNESS, "U-turns away", "Presence", "Staircase's miss", "Early catches", "Interest")
    directed = bench.run(Course(setup, (5,), bench.rounds, watches_conduct=True), players)
    stepped = bench.run(Course(changed(setup, learner="staircase"), (5,), bench.rounds), players)
    for name, group in [*((player, [player]) for player in players), ("Mean", players)]:
        ours, theirs = ([run for player in group for run in each[player][0]] for each in (directed, stepped))
        conduct = f"{mean(ours, 'u_turns'):.1%}", mean(ours, "presence")
        rival = miss(theirs), mean(theirs, "early_catch_rate"), mean(theirs, "interest")
        show(name, *_fairness(ours), *conduct, *rival)


def five_games(bench: Bench) -> None:
    _five_games(bench, bench.setup, panel("pacman"))


def unseen_players(bench: Bench) -> None:
    _five_games(bench, bench.setup, [player.__name__ for player in strangers.PANEL])


def people(bench: Bench) -> None:
    _five_games(bench, bench.setup, list(PERSON_BOTS))


def arcade(bench: Bench) -> None:
    _five_games(bench, parse_setup("mspacman", learner="director", opponents="hunters"), ARCADE_PLAYERS)


def awkward(bench: Bench) -> None:
    _five_games(bench, bench.setup, ("Fidgeter", "RowSweeper"))


def steady_people(bench: Bench) -> None:
    """As `reproduce difficulty`, but with people who do not improve."""
    show("Learner", "Miss", "Catch rate")
    given = {"stage": "generated", "player": "people", "round": "full", "opponents": "hunters"}
    seeds = range(bench.seeds.start, bench.seeds.start + STEADY_PEOPLE)
    for learner in ("off", "staircase", "director"):
        setups = [parse_setup("pacman", learner=learner, seed=seed, **given) for seed in seeds]
        jobs = [LearningRun(setup, (5,), test_games=bench.rounds) for setup in setups]
        runs = [record.curve[-1].figures for record in bench.pool.map(LearningRun.run, jobs)]
        show(learner, miss(runs), mean(runs, "catch_rate"))


def mirror(bench: Bench) -> None:
    show("Learnt from", "Catches it", "Catches its mirror image", "Catches it, scrambled")
    for player, twin in (MIRRORED, MIRRORED[::-1]):
        (runs,) = bench.run(Course(bench.setup, (8,), bench.rounds, twin=twin), [player])[player]
        show(player, *(mean(runs, key) for key in ("catch_rate", "on_twin", "scrambled")))


def other_stages(bench: Bench) -> None:
    show("Stage", *FAIRNESS, "Worst player's miss", "Who")
    for stage in OTHER_STAGES:
        results = bench.run(Course(changed(bench.setup, stage=stage), (5,), bench.rounds), panel("pacman"))
        worst = max(results, key=lambda player: miss(results[player][0]))
        everyone = [run for (runs,) in results.values() for run in runs]
        show(stage, *_fairness(everyone), miss(results[worst][0]), worst)


def twenty_games(bench: Bench) -> None:
    show("Round", "Target", "Mean miss", "Worst player's", "Who", "Hunted", "Million steps a game")
    for kind in RoundKind:
        for target in (0.3, EVEN, 0.7):
            course = Course(changed(bench.setup, round=kind, catch_rate=target), (20,), bench.rounds)
            is_even = kind is RoundKind.PAPER and target == EVEN
            results = bench.even() if is_even else bench.run(course, panel("pacman"))
            misses = {player: miss(runs[-1], target) for player, runs in results.items()}
            worst, everyone = (
                max(misses, key=misses.__getitem__),
                [r for s in results.values() for r in s[-1]],
            )
            figures = (fmean(misses.values()), misses[worst], worst, hunted(everyone))
            show(kind.value, f"{target}", *figures, mean(everyone, "rehearsed") / 1e6)


def real_fit(bench: Bench) -> None:
    show("Player", "Miss after 20", "That team's on the others", "Hunted", "After 5", "After 5, at the prior")
    blind = bench.run(Course(bench.setup, (5,), bench.rounds, is_blind=True), panel("pacman"))
    for player, (five, twenty) in bench.even().items():
        on_others = mean(twenty, "miss_on_others")
        show(player, miss(twenty), on_others, hunted(twenty), miss(five), miss(blind[player][0]))


def interest(bench: Bench) -> None:
    show("Player", "Interest", "Catch rate", "Early catches")
    course = Course(changed(bench.setup, objective="interest"), (5,), bench.rounds)
    for player, (runs,) in bench.run(course, ("cb", "rb", "adv")).items():
        show(player, *(mean(runs, key) for key in ("interest", "catch_rate", "early_catch_rate")))


def swap(bench: Bench) -> None:
    show("From", "To", "Miss at the swap", "10 games later")
    for earlier, later in SWAPS:
        before, after = bench.run(
            Course(bench.setup, (0, 10), bench.rounds, earlier_player=earlier), [later]
        )[later]
        show(earlier, later, miss(before), miss(after))


def _rivals(game: str) -> Callable[[Bench], None]:
    def compare(bench: Bench) -> None:
        show("Opponents", "Mean miss", "Worst player's", "Catch rate", "Interest", "Early catches")
        teams = {
            "Director, 20 games": Course(parse_setup(game, learner="director"), (20,), bench.rounds),
            "Its untrained team": Course(parse_setup(game, opponents="hunters"), (0,), bench.rounds),
            "Followers": Course(parse_setup(game, opponents="followers"), (0,), bench.rounds),
        }
        if _world(game, None, None).breeding:
            teams["OLL, 20 games"] = Course(parse_setup(game, learner="oll"), (20,), bench.rounds)
        for name, course in teams.items():
            is_even = course.setup == bench.setup
            results = [s[-1] for s in (bench.even() if is_even else bench.run(course, panel(game))).values()]
            misses, everyone = [miss(runs) for runs in results], [run for runs in results for run in runs]
            keys = ("catch_rate", "interest", "early_catch_rate")
            show(name, float(np.mean(misses)), max(misses), *(mean(everyone, key) for key in keys))

    return compare


CHECKS = {
    "five": five_games,
    "twenty": twenty_games,
    "fit": real_fit,
    "interest": interest,
    "swap": swap,
    "strangers": unseen_players,
    "people": people,
    "arcade": arcade,
    "awkward": awkward,
    "steady": steady_people,
    "mirror": mirror,
    "stages": other_stages,
    **{game: _rivals(game) for game in PANELS},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", help=f"of {', '.join(CHECKS)}; default: all")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument(
        "--first-seed", type=int, default=2000, help="the director was tuned on seeds under 100"
    )
    parser.add_argument("--rounds", type=int, default=200, help="fresh ones, for each measurement")
    parser.add_argument("--stage", help="of Pac-Man; default: normal")
    parser.add_argument("--workers", type=int, default=usable_cores())
    given = parser.parse_args()
    with Pool(given.workers) as pool:
        bench = Bench(
            pool, range(given.first_seed, given.first_seed + given.seeds), given.rounds, given.stage
        )
        for name in given.checks or CHECKS:
            print(f"\n{name}")
            CHECKS[name](bench)


if __name__ == "__main__":
    main()
