"""What all trials share: a match to learn in, and fresh games to measure a frozen team on."""

from dataclasses import replace

import numpy as np

from preyground.lab.run import play
from preyground.learning.learner import Learner, Snapshot
from preyground.learning.measures import summarise
from preyground.learning.seeds import derive_seed
from preyground.match.build import build_match, world_of
from preyground.match.controllers import find_prey, load_opponents
from preyground.match.match import Match
from preyground.match.setup import Setup
from preyground.worlds.engine.seats import NETWORK, Team

Figures = dict[str, int | float]  # a summary, typed so that whole numbers are read back whole
Weights = list[list[float]]


def start_match(setup: Setup, networks: Weights | None = None) -> Match:
    """`networks` take the place of the setup's team."""
    start = None if networks is None else Snapshot(Team(NETWORK, np.array(networks)))
    return build_match(setup, world_of(setup), start=start)


def assess(setup: Setup, team: Team, games: int, *purpose: str | int) -> Figures:
    """A frozen team against the setup's player, on games that are played for this purpose alone."""
    world, seed = world_of(setup), derive_seed(setup.seed, "assess", *purpose)
    for_plugins = replace(setup, seed=seed % 2**32)  # one may seed numpy's old generator
    prey, opponents = find_prey(world, for_plugins), load_opponents(for_plugins)
    match = Match(world, prey, Learner(team), seed, opponents_plugin=opponents)
    return summarise(world, play(match, games).rounds, match.metric)
