"""Turns a Setup into a Match."""

from dataclasses import replace

from preyground.errors import UserError, choose
from preyground.interest import Metric
from preyground.learning.learner import Learner
from preyground.learning.oll import Oll
from preyground.learning.seeds import derive_seed
from preyground.match.match import Match
from preyground.match.prey import find_prey
from preyground.match.setup import LEARNERS, Setup
from preyground.store.teams import find_team
from preyground.worlds.contract import NETWORK, World
from preyground.worlds.registry import find_game


def open_world(setup: Setup) -> World:
    return find_game(setup.game).open(setup.world_options())


def build_match(setup: Setup, world: World | None = None, first_game: int = 0) -> Match:
    """`world` saves opening the setup's world again."""
    world = world or open_world(setup)
    prey = find_prey(world, setup)
    metric = world.metric(prey.name if prey.is_bot else None)
    return Match(world, prey, _learner(world, setup, metric), metric, setup.seed, first_game)


def _learner(world: World, setup: Setup, metric: Metric) -> Learner:
    opponents = world.game.default_team if setup.opponents is None else setup.opponents
    team = find_team(world, opponents)
    breeding = world.breeding if team.brain == NETWORK else None
    default = "oll" if breeding else "off"
    name = default if setup.learner is None else choose("learner", setup.learner, LEARNERS)
    if name == "off":
        if setup.flip_fitness:
            raise UserError(
                "--flip-fitness changes OLL, which is off here. Leave it out, or use a network team."
            )
        return Learner(team)
    if breeding is None:
        raise UserError(
            f"OLL evolves the paper's networks, and '{opponents}' has none. "
            "Choose a trained team, or use --learner off."
        )
    if setup.flip_fitness:
        breeding = replace(breeding, oll=replace(breeding.oll, fitness_sign=-1))
    return Oll(world, team, breeding, metric, derive_seed(setup.seed, "learner"))
