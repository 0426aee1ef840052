"""Fits how people differ, for `--player people`: python -m asset_builders.people FOLDER

FOLDER holds a Ms. Pac-Man trace for each person, and their mazes. It writes assets/players/people.json.

A person's style is how their fitted weights differ from the mean of all. The file keeps the principal
components of those. The spread of skill is what the spread of their risk of a catch needs beyond that style.
"""

import argparse
from itertools import pairwise
from math import log, sqrt
from pathlib import Path
from statistics import fmean
from typing import Final

import numpy as np

from asset_builders.population import CREDIT, write_json
from preyground.errors import UserError
from preyground.interest import Floats, run_to_end
from preyground.learning.player_model.choices import ChoiceLog
from preyground.learning.player_model.posterior import Posterior
from preyground.learning.player_model.scoring import positions
from preyground.learning.rollouts import play_rounds
from preyground.match.build import open_world
from preyground.match.options import parse_setup
from preyground.match.people import SPREAD_FILE, Person, draw_person
from preyground.store.teams import find_team
from preyground.store.traces import read_trace
from preyground.worlds.contract.world import World
from preyground.worlds.engine.moves import OPPOSITE, STAY
from preyground.worlds.engine.state import CAUGHT, UNLIMITED, new_rounds
from preyground.worlds.mspacman import GAME
from preyground.worlds.mspacman.player_model import MODELLING
from preyground.worlds.player_model.definition import ROUTE, Trace

COMMAND: Final = "python -m asset_builders.people FOLDER"
COMPONENTS: Final = 6
CATCH_TILES: Final = 3  # a round that ends with a hunting ghost this near ended in a catch
SKILLS: Final = (0.25, 0.75)  # between which the effect of skill is measured
STYLES, ROUNDS, CHECKED_STEPS = 30, 150, 4000  # that are simulated


def fitted_weights(trace: Trace) -> Floats:
    """The weights of the features that best explain the person's last few thousand moves."""
    choices, prior = ChoiceLog(MODELLING), MODELLING.priors[0]
    for row, position in zip(trace.rows, positions(MODELLING, trace), strict=True):
        if position.begins_round:
            choices.end_round()
        if position.state is not None:
            choices.see_options(position.board, position.state)
            choices.see_move(row.move)
    choices.end_round()
    posterior = Posterior(choices, range(choices.oldest, choices.settled), prior)
    return run_to_end(posterior.maximise(prior.weights.copy())).feature_weights


def principal_components(weights: Floats) -> tuple[Floats, float]:
    """A row a feature, scaled by each component's standard deviation; and the share of variance kept."""
    offsets = weights - weights.mean(axis=0)
    offsets[:, ROUTE] = 0  # a bot has no table of routes to weigh
    _, sizes, directions = np.linalg.svd(offsets / sqrt(len(weights) - 1), full_matrices=False)
    kept = float(np.square(sizes[:COMPONENTS]).sum() / np.square(sizes).sum())
    return (directions.T * sizes)[:, :COMPONENTS], kept


def catches_in(trace: Trace) -> int:
    ends = [row for row, after in pairwise(trace.rows) if (row.game, row.round) != (after.game, after.round)]
    return sum(
        any(abs(x - row.player[0]) + abs(y - row.player[1]) <= CATCH_TILES for x, y in row.hunting)
        for row in (*ends, trace.rows[-1])
    )


def log_risk_variance(counts: list[tuple[int, int]]) -> float:
    """Of the log of catches a step, less what counting so few catches adds (DerSimonian and Laird)."""
    catches, steps = np.array(counts, float).T
    catches += 0.5  # so that none is 0
    risks = np.log(catches / steps)
    excess = catches @ np.square(risks - np.average(risks, weights=catches)) - (len(counts) - 1)
    return max(float(excess / (catches.sum() - np.square(catches).sum() / catches.sum())), 0.0)


def simulated(world: World, person: Person, seed: int, rounds: int) -> tuple[int, int]:
    """Catches and steps."""
    played = play_rounds(world, find_team(world, GAME.default_team), person.player(), seed, rounds)
    return int((played["outcome"] == CAUGHT).sum()), int(played["lifetime"].sum())


def fit_spread(traces: list[Trace]) -> dict[str, object]:
    components, kept = principal_components(np.array([fitted_weights(trace) for trace in traces]))
    counts = [(catches_in(trace), len(trace.rows)) for trace in traces]
    world, rng = open_world(parse_setup(GAME.name)), np.random.default_rng(0)
    styles = (components @ rng.normal(size=(components.shape[1], STYLES))).T
    by_style = [simulated(world, Person(MODELLING, style=own), n, ROUNDS) for n, own in enumerate(styles)]
    weak, strong = (simulated(world, Person(MODELLING, skill), 0, 10 * ROUNDS) for skill in SKILLS)
    slope = (log(weak[0] / weak[1]) - log(strong[0] / strong[1])) / (SKILLS[1] - SKILLS[0])
    of_people, of_style = log_risk_variance(counts), log_risk_variance(by_style)
    return {
        "people": len(traces),
        "catches": sum(catches for catches, _ in counts),
        "log_risk_std": round(sqrt(of_people), 3),
        "log_risk_std_of_style": round(sqrt(of_style), 3),
        "fall_in_log_risk_a_unit_of_skill": round(slope, 3),
        "skill_std": round(sqrt(max(of_people - of_style, 0)) / slope, 3),
        "style_variance_kept": round(kept, 3),
        "style": dict(zip(MODELLING.features.names, (components.round(4) + 0.0).tolist(), strict=True)),
    }


def habits(moves: list[int]) -> tuple[float, float]:
    """The shares of steps spent standing, and of moves that turn back."""
    real = [move for move in moves if move < STAY]
    return moves.count(STAY) / len(moves), fmean(move == OPPOSITE[last] for last, move in pairwise(real))


def moves_of(world: World, person: Person, seed: int) -> list[int]:
    state, team = world.new_state(seed), find_team(world, GAME.default_team)
    play, moves = world.bind(state, team, person.player(), new_rounds(1)), []
    for _ in range(CHECKED_STEPS):
        play(1, UNLIMITED)
        moves.append(int(state.clock[0]["move"]))
    return moves


def compare_habits(traces: list[Trace]) -> None:
    """Prints the quartiles of two habits that the fit does not aim at, for people and for `people`."""
    world = open_world(parse_setup(GAME.name))
    groups = {
        "The traces": [[row.move for row in trace.rows] for trace in traces],
        "people": [moves_of(world, draw_person(MODELLING, seed), seed) for seed in range(STYLES)],
    }
    print("| Quartiles | Standing | Turning back |\n|---|---|---|")
    for name, group in groups.items():
        quartiles = np.percentile(list(map(habits, group)), (25, 50, 75), axis=0).T
        print(f"| {name} |", *(", ".join(f"{each:.1%}" for each in row) + " |" for row in quartiles))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    try:
        traces = [read_trace(path, GAME) for path in sorted(folder.glob("*.csv"))]
    except UserError as error:
        parser.error(str(error))
    if len(traces) < 2:
        parser.error(f"'{folder}' needs two .csv traces or more")
    write_json(SPREAD_FILE, {"format": 1, "command": COMMAND, "credit": CREDIT, **fit_spread(traces)})
    compare_habits(traces)


if __name__ == "__main__":
    main()
