"""What all trials share: a match to learn in, and fresh games to measure a frozen team on."""

from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from preyground.lab.run import play
from preyground.learning.learner import Learner, Snapshot
from preyground.learning.measures import summarise
from preyground.learning.seeds import derive_seed
from preyground.match.build import build_match, world_of
from preyground.match.controllers import Prey, find_prey, load_opponents
from preyground.match.match import Match
from preyground.match.setup import Setup
from preyground.plugins.snapshots import PluginSnapshot
from preyground.worlds.engine.seats import NETWORK, Team

Figures = dict[str, int | float]  # a summary, typed so that whole numbers are read back whole
Weights = list[list[float]]

_PLUGIN_SEEDS: Final = 2**32  # a plug-in may seed numpy's old generator, which takes no more


def start_match(setup: Setup, networks: Weights | None = None) -> Match:
    """`networks` take the place of the setup's team."""
    start = None if networks is None else Snapshot(Team(NETWORK, np.array(networks)))
    return build_match(setup, world_of(setup), start=start)


def assess(setup: Setup, team: Team, games: int, *purpose: str | int) -> Figures:
    """Measures a frozen team against the setup's player. Each `purpose` gets its own seeds."""
    world, seed = world_of(setup), derive_seed(setup.seed, "assess", *purpose)
    for_plugins = replace(setup, seed=seed % _PLUGIN_SEEDS)
    prey, opponents = find_prey(world, for_plugins), load_opponents(for_plugins)
    return _figures(
        Match(world, prey.frozen(), Learner(team), seed, opponents_plugin=opponents),
        games,
        setup.target_catch_rate,
    )


@dataclass(frozen=True)
class FrozenSides:
    """A match's team, its bot's skill, and the state of the plug-ins in its seats, at one moment."""

    match: Match
    team: Team
    plugin_states: list[PluginSnapshot]
    prey: Prey

    @classmethod
    def of(cls, match: Match) -> "FrozenSides":
        return cls(match, match.learner.team, [plugin.snapshot() for plugin in match.plugins], match.prey)

    def is_same(self, other: "FrozenSides") -> bool:
        pairs = zip(self.plugin_states, other.plugin_states, strict=True)
        return (
            self.team is other.team
            and self.prey is other.prey
            and all(ours.has_same_state(theirs) for ours, theirs in pairs)
        )

    def freeze_plugins(self, seed: int) -> None:
        for plugin, state in zip(self.match.plugins, self.plugin_states, strict=True):
            plugin.freeze(state, seed % _PLUGIN_SEEDS)

    def assess(self, games: int, target: float, *purpose: str | int) -> Figures:
        """Like the function `assess`. It takes over the plug-ins, so call it once the match has ended."""
        match, seed = self.match, derive_seed(self.match.seed, "assess", *purpose)
        self.freeze_plugins(seed)
        test = Match(
            match.world, self.prey.frozen(), Learner(self.team), seed, opponents_plugin=match.opponents_plugin
        )
        return _figures(test, games, target)


def _figures(match: Match, games: int, target: float) -> Figures:
    return summarise(match.world, play(match, games).rounds, match.metric, target)
