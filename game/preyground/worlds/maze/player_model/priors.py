"""What is assumed of a player in a maze, what may be said of one, and the bots made from the model."""

from collections.abc import Callable
from typing import Any, Final

from preyground.worlds.engine.stage import Stage
from preyground.worlds.maze.player_model.features import FEATURES
from preyground.worlds.maze.player_model.population import read_norms
from preyground.worlds.player_model.definition import Modelling, Reenactment, Trait, person_prior, wide_prior

PRIORS: Final = (
    person_prior("a person", FEATURES, widening=1),
    person_prior("an unusual person", FEATURES, widening=4, log_odds=-2),
    wide_prior(FEATURES, log_odds=-2),
)

TRAITS: Final = (
    Trait("route", more="You take the same turns again and again"),
    Trait("stand", more="You stand and wait more than most", less="You hardly ever stop"),
    Trait("back", "You double back more than most", "You almost never turn back", "turns"),
    Trait("straight on", "You go straight on more than most", "You turn off more than most", "turns"),
    Trait("right turn", "You favour right turns", "You favour left turns", "side", versus="right turn"),
    Trait("left", "You favour going left", "You favour going right", "side", versus="right"),
    Trait(
        "way to pellets", "You go straight for the nearest pellet", "You pass pellets that most would take"
    ),
    Trait("ghost within 2", "You run closer to ghosts than most", "You keep well clear of ghosts", "ghosts"),
    Trait(
        "junction lost", "You risk corridors that a ghost can close", "You avoid risky corridors", "ghosts"
    ),
    Trait("power pill", "You take power pills at once", "You save the power pills"),
    Trait("way to a blue ghost", "You chase blue ghosts more than most", "You leave blue ghosts alone"),
)

# `person` is the population model as trained. The other two are that model, altered by us.
_WARY: Final = {
    "on a ghost": -6,
    "ghost within 1": -4,
    "ghost within 2": -2,
    "junction lost": -1.5,
    "room": 1.5,
}
BOTS: Final[dict[str, dict[str, Any]]] = {
    "person": {},
    "person-weak": {"delay": 3, "slips": (0.01, 0.02, 0.005), "lapse": 0.02},
    "person-strong": {"delay": 0, "weights": {"population": 1.4, "way to pellets": 0.5, **_WARY}},
}


def maze_modelling(record_moves: Callable[..., int], reenact: Callable[[Stage], Reenactment]) -> Modelling:
    return Modelling(FEATURES, PRIORS, TRAITS, record_moves, reenact, read_norms(), BOTS)
