"""Interest on fresh games, after five games of oll-rehearsal: `python -m manual_tables.oll_rehearsal`."""

from statistics import fmean

import typer

from preyground.lab.jobs import run_jobs
from preyground.lab.run import play
from preyground.lab.summary import assess_team
from preyground.match.build import build_match
from preyground.match.options import parse_setup

GAMES, FRESH_ROUNDS = 5, 1000
CASES = (
    ("pacman", "adv", "dull"),
    ("pacman", "novice", "dull"),
    ("pacman", "adv", "lively"),
    ("deadend", "pfb", "dull"),
)


def follow(job: tuple[str, str, str, int]) -> list[float]:
    game, player, team, seed = job
    match = build_match(parse_setup(game, player=player, opponents=team, learner="oll-rehearsal", seed=seed))
    first = match.learner.team
    play(match, GAMES)
    teams = (first, match.learner.team)
    return [
        assess_team(match.world, t, match.prey.player, match.metric, seed, FRESH_ROUNDS)["interest"]
        for t in teams
    ]


def main(seeds: int = 5, first_seed: int = 2000, workers: int = 1) -> None:
    """It was tuned on seeds under 100."""
    print("| Game | Player | First team | Before | After | Lowest seed |")
    for case in CASES:
        jobs = [(*case, seed) for seed in range(first_seed, first_seed + seeds)]
        before, after = zip(*run_jobs(follow, jobs, workers), strict=True)
        print(
            "|",
            " | ".join([*case, *(f"{x:.3f}" for x in (fmean(before), fmean(after), min(after)))]),
            "|",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
