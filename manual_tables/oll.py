"""What OLL does to each shipped team of a game, beside the same runs with the sign of its fitness flipped.

python -m manual_tables.oll pacman
"""

from functools import partial
from typing import NamedTuple

import numpy as np
import typer

from preyground.cli import options, output
from preyground.lab.jobs import run_jobs
from preyground.lab.run import play
from preyground.lab.summary import assess_team
from preyground.learning.seeds import derive_seed
from preyground.match.build import build_match, open_world
from preyground.match.options import changed, parse_setup
from preyground.match.setup import Setup
from preyground.store.teams import find_team
from preyground.worlds.engine.seats import NETWORK, Team

CHECKPOINT_ROUNDS = 100  # as in the paper
FRESH_ROUNDS = 1000


class Course(NamedTuple):
    """The interest of one run's team. All but `peak` are measured on games that chose nothing."""

    start: float
    peak: float  # the paper's "best interest achieved": the highest of many noisy checkpoints
    best: float  # that checkpoint's team, measured again
    end: float
    flipped_end: float


def follow(games: int, every: int, setup: Setup) -> Course:
    match = build_match(setup)

    def interest(team: Team, rounds: int, *labels: str | int) -> float:
        seed = derive_seed(setup.seed, *labels)
        return assess_team(match.world, team, match.prey.player, match.metric, seed, rounds)["interest"]

    first, checkpoints = match.learner.team, []
    for played in (*range(every, games, every), games):
        play(match, played)
        checkpoints.append((interest(match.learner.team, CHECKPOINT_ROUNDS, played), match.learner.team))
    peak, best = max(checkpoints, key=lambda checkpoint: checkpoint[0])
    control = build_match(changed(setup, flip_fitness=True), match.world)
    play(control, games)
    teams = (first, best, match.learner.team, control.learner.team)
    start, *others = (interest(team, FRESH_ROUNDS, "retest") for team in teams)
    return Course(start, peak, *others)


def table_row(team: str, courses: list[Course]) -> list[str]:
    table = np.array(courses)
    errors = table.std(axis=0, ddof=1) / np.sqrt(len(table))
    figures = [f"{mean:.3f} ± {error:.3f}" for mean, error in zip(table.mean(axis=0), errors, strict=True)]
    gain = np.mean([course.end - course.start for course in courses])
    above = sum(course.end > course.flipped_end for course in courses)
    return [team, *figures, f"{gain:+.3f}", f"{above} of {len(courses)}"]


def main(
    game: options.GameName,
    stage: options.Stage = None,
    player: options.Player = None,
    opponents: options.Opponents = None,
    opponent_count: options.OpponentCount = None,
    games: int = 3000,
    every: int = 100,
    seeds: int = typer.Option(10, min=2),
    first_seed: int = 100,  # no shipped team was made with these
    workers: options.Workers = 1,
) -> None:
    """Prints a Markdown table of means over seeds, with their standard errors."""
    setup = parse_setup(game, stage=stage, player=player, learner="oll", dogs=opponent_count)
    world = open_world(setup)
    named = [opponents] if opponents else world.game.teams
    teams = [name for name in named if opponents or find_team(world, name).brain == NETWORK]
    build_match(changed(setup, opponents=teams[0]), world)  # compiles, so that no worker has to
    print("| Team | Start | Peak | Best checkpoint | End | End, sign flipped | Gain | Seeds above flipped |")
    print("|---" * 8 + "|")
    for team in teams:
        runs = [changed(setup, opponents=team, seed=first_seed + number) for number in range(seeds)]
        courses: list[Course] = []
        with output.progress(f"Seeds of {team}", seeds) as report:
            for course in run_jobs(partial(follow, games, every), runs, workers):
                courses.append(course)
                report(len(courses))
        print("|", " | ".join(table_row(team, courses)), "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
