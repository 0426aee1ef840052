"""What the scripts that evolve the director's ladders share."""

import json
from collections.abc import Mapping, Sequence

import numpy as np

from preyground.files import write_text
from preyground.interest import Floats
from preyground.worlds.engine.seats import HUNTERS, Player, Team
from preyground.worlds.engine.state import CAUGHT, Records
from preyground.worlds.hunters.ladder import between_rungs, ladder_path
from preyground.worlds.maze.hunters import move_choice
from preyground.worlds.player_model.definition import Modelling


def made_up(modelling: Modelling, delay: int, habits: Mapping[str, float]) -> Player:
    """The mean player of the wide prior, but for this delay and these features' weights."""
    return modelling.player(prior=-1, weights=habits, delay=delay)


def genes_of(features: Sequence[str], *rows: Mapping[str, float]) -> Floats:
    return np.array([[row.get(feature, 0.0) for feature in features] for row in rows], float)


def team_at(rungs: Floats, roles: Floats, height: float) -> Team:
    return Team(HUNTERS, between_rungs(rungs, height) + roles)


def catch_rate(rounds: Records) -> float:
    return float(np.mean(rounds["outcome"] == CAUGHT))


def write_ladder(game: str, command: str, features: Sequence[str], rungs: Floats, roles: Floats) -> None:
    tables = {"rungs": rungs.round(2).tolist(), "roles": roles.round(2).tolist()}
    text = json.dumps({"format": 1, "command": command, "features": features, **tables})
    write_text(
        ladder_path(game), text.replace("], ", "],\n ").replace('", "features', '",\n "features') + "\n"
    )


# The chaser, an interceptor, the guard and another interceptor, as `forecast.SEAT_ROLES` seats them.
_LEANINGS = genes_of(
    move_choice.FEATURES,
    {"chase": 0.5, "trail": 0.5},
    {"cut off": 0.8},
    {"explore": 0.4, "guard food": 1.5},
    {"take room": 0.3, "spread out": 0.3},
)
MAZE_ROLES = _LEANINGS - _LEANINGS.mean(axis=0)  # the team as a whole leans no way
ANTICIPATION = [move_choice.FEATURES.index(name) for name in ("to target", "to likely target")]


def anticipating(rungs: Floats, least: Floats) -> Floats:
    """The rungs with at least these weights on their targets. Left free, evolution trades them away."""
    floored = rungs.copy()
    floored[..., ANTICIPATION] = np.maximum(floored[..., ANTICIPATION], least)
    return floored


# The players that a ladder is evolved against keep no fixed route, so they cannot set the last gene.
EVOLVED = move_choice.FEATURES[: move_choice.FEATURES.index("punish routine")]


def punishing_routine(rungs: Floats, weights: Floats | float = 0.0) -> Floats:
    """The evolved genes of each rung, and then the one that is set by hand."""
    return np.insert(rungs, len(EVOLVED), weights, axis=-1)
