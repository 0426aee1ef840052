"""Turns a Setup into a Match."""

from dataclasses import dataclass, field
from functools import lru_cache

from preyground.learning.learner import Learner, LearnerContext, Snapshot
from preyground.learning.options import LearnerOptions
from preyground.match.controllers import find_prey, load_opponents
from preyground.match.match import Match
from preyground.match.setup import Setup
from preyground.plugins import Plugin
from preyground.store.teams import find_team
from preyground.worlds.contract.game import WorldOptions
from preyground.worlds.contract.world import World
from preyground.worlds.engine.seats import FOLLOWERS, Team, scripted_team


def open_world(setup: Setup) -> World:
    return setup.mode_kind.open_world(setup)


def world_of(setup: Setup) -> World:
    """`open_world` for a process that plays many jobs on few stages."""
    return _open_once(_SameWorld(setup.game, setup.mode, setup.mode_options, setup.world_options(), setup))


@dataclass(frozen=True)
class _SameWorld:
    """Equal for any two setups that open the same world."""

    game: str
    mode: str
    mode_options: LearnerOptions
    options: WorldOptions
    setup: Setup = field(compare=False)


@lru_cache(maxsize=8)
def _open_once(key: _SameWorld) -> World:
    return open_world(key.setup)


def first_team(world: World, setup: Setup) -> Team:
    """A plug-in's seats have the Followers' brain behind them, which is what a simulation plays against."""
    if isinstance(setup.opponents, Plugin):
        return scripted_team(FOLLOWERS, world.opponent_count)
    return find_team(world, setup.opponents)


def build_learner(setup: Setup, world: World, start: Snapshot | None = None) -> Learner:
    """`start` carries on from an earlier match, in place of the setup's team."""
    team = world.admit(start.team if start else first_team(world, setup))
    plugin = setup.learner if isinstance(setup.learner, Plugin) else None
    context = LearnerContext(
        world, team, world.metric(str(setup.player)), setup.seed, setup.learner_options, plugin
    )
    learner = setup.learner_kind.load().create(context)
    if start:
        learner.restore(start)
    return learner


def build_match(
    setup: Setup, world: World | None = None, first_game: int = 0, start: Snapshot | None = None
) -> Match:
    """`world` saves opening the setup's world again."""
    world = world or open_world(setup)
    prey = find_prey(world, setup)
    return Match(
        world, prey, build_learner(setup, world, start), setup.seed, first_game, load_opponents(setup)
    )
