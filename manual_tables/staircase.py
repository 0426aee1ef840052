"""Tunes the staircase's first step: `python -m manual_tables.staircase`.

It measures a dozen people's catch rates at each level, on seeds that no table reports. Many staircases are
then run on those curves, which costs no more play. It prints their mean miss after five and twenty games.
"""

from collections.abc import Callable
from statistics import fmean
from typing import Final

import numpy as np

from preyground.interest import Floats
from preyground.learning.ladder import Candidate, Ladder
from preyground.learning.options import EVEN_CATCH_RATE
from preyground.learning.rollouts import play_rounds
from preyground.learning.staircase.learner import Stairs, level_of, speed_at
from preyground.match.build import build_match
from preyground.match.match import Match
from preyground.match.options import parse_setup
from preyground.worlds.engine.seats import Team
from preyground.worlds.engine.state import CAUGHT

SEEDS: Final = range(12)
FIRST_STEPS: Final = (0.0, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4)
LENGTHS: Final = (5, 20)  # in games
ROUNDS, STAIRCASES = 150, 300  # at each level; for each person


def on_ladder(match: Match, level: float) -> Team:
    assert match.world.directing
    return Candidate(level, Ladder(match.world.directing, match.world).on_ladder(level)).team


def at_speed(match: Match, level: float) -> Team:
    return match.learner.team._replace(speed=speed_at(level))


def catch_rates(seed: int, team: str, levels: Floats, team_at: Callable[[Match, float], Team]) -> Floats:
    """Of the person as they play after five games."""
    options = {"player": "people(improves=0.02)", "stage": "generated", "round": "full", "learner": "off"}
    match = build_match(parse_setup("pacman", opponents=team, seed=seed, **options))
    player = match.prey.with_practice(LENGTHS[0]).player
    played = (play_rounds(match.world, team_at(match, level), player, seed, ROUNDS) for level in levels)
    return np.array([np.mean(rounds["outcome"] == CAUGHT) for rounds in played])


def mean_miss(curves: list[Floats], levels: Floats, start: float, first_step: float, games: int) -> float:
    rng, misses = np.random.default_rng(0), []
    for rates in curves * STAIRCASES:
        stairs = Stairs(start, levels[0], levels[-1], first_step, EVEN_CATCH_RATE)
        for draw in rng.random(games):
            stairs.step(bool(draw < np.interp(stairs.level, levels, rates)))
        misses.append(abs(np.interp(stairs.level, levels, rates) - EVEN_CATCH_RATE))
    return fmean(misses)


def main() -> None:
    print("| Team | Games |", *(f"{step} |" for step in FIRST_STEPS))
    for team, levels, start, team_at in (
        ("hunters", np.linspace(-0.5, 1, 13), 0.5, on_ladder),
        ("lively", np.linspace(0, 1, 10), level_of(1), at_speed),
    ):
        curves = [catch_rates(seed, team, levels, team_at) for seed in SEEDS]
        for games in LENGTHS:
            misses = (mean_miss(curves, levels, start, step, games) for step in FIRST_STEPS)
            print(f"| {team} | {games} |", *(f"{miss:.3f} |" for miss in misses), flush=True)


if __name__ == "__main__":
    main()
