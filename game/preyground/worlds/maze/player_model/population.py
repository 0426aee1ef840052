"""The population network, which scores each move as people in general would.

`asset_builders.population` trains it.
Its inputs hold nothing particular to one maze, so it carries over to any. "By way of" a move means along a
shortest path that begins with that move.
"""

import json
from functools import cache
from math import exp, sqrt
from typing import Any, Final

import numpy as np

from preyground.files import ASSETS
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.rng import move_count, nth_move
from preyground.worlds.jit.compiling import rule, signed, unsigned
from preyground.worlds.maze.graph import FAR, WALL, Distances, Ints
from preyground.worlds.maze.player_model.population_layer import (
    HIDDEN_UNITS,
    SCORES,
    SHARED,
    WIDTH,
    Matrix,
    score_moves,
)
from preyground.worlds.maze.player_model.scene import BEHIND, Scene, distance_to_nearest, has_pellet
from preyground.worlds.maze.scanning import scan
from preyground.worlds.maze.ways import path
from preyground.worlds.player_model.definition import Norm

POPULATION_FILE: Final = ASSETS / "players" / "population.json"
MOVE_INPUTS: Final[list[str]] = []
SHARED_INPUTS: Final[list[str]] = []


def _declare(inputs: list[str], name: str) -> int:
    inputs.append(name)
    return len(inputs) - 1


@cache
def _stored() -> Any:
    return json.loads(POPULATION_FILE.read_bytes())


def read_network() -> Matrix:
    """An input that is newer than the file has weights of 0, until the builder has run again."""
    stored, unknown = _stored(), [0] * HIDDEN_UNITS
    rows = [stored["from_move"].get(name, unknown) for name in MOVE_INPUTS]
    rows += [stored["from_shared"].get(name, unknown) for name in SHARED_INPUTS]
    return np.array([*rows, stored["output"]], np.float32)


def read_norms() -> dict[str, Norm]:
    return {name: Norm(**norm) for name, norm in _stored()["traits"].items()}


@rule
def score_as_people_would(scene: Scene, moves: int, threat: int) -> None:
    """Fills `scene.inputs`, scores included. `threat` is the nearest ghost's distance."""
    for row in range(SHARED):
        for column in range(WIDTH):
            scene.inputs[row, column] = 0
    _set_turns(scene)
    _set_pellets(scene, moves)
    _set_ghosts(scene, moves)
    _set_prizes(scene, moves)
    _set_surroundings(scene, moves, threat)
    _set_history(scene)
    score_moves(scene.network, scene.inputs)


@rule
def likeliest_move(scene: Scene, choices: int) -> tuple[int, float]:
    """Of the moves whose bits are set, the one that people would most often make, and its chance."""
    if move_count(choices) < 2:
        return nth_move(choices, 0), 1.0
    moves = signed(scene.maze.exits[scene.cell]) | 1 << STAY
    score_as_people_would(scene, moves, distance_to_nearest(scene.maze, scene.cell, scene.ghosts))
    scores, best, odds = scene.inputs[SCORES], nth_move(choices, 0), 0.0
    for move in range(STAY):
        if choices >> move & 1 and scores[move] > scores[best]:
            best = move
    for move in range(STAY):
        odds += exp(scores[move] - scores[best]) if choices >> move & 1 else 0.0
    return best, 1 / odds


STRAIGHT_ON: Final = _declare(MOVE_INPUTS, "straight on")
BACK: Final = _declare(MOVE_INPUTS, "back")
EARLIER_WAY: Final = _declare(MOVE_INPUTS, "the way before the last turn")
AGAINST_EARLIER_WAY: Final = _declare(MOVE_INPUTS, "against the way before the last turn")
STAND: Final = _declare(MOVE_INPUTS, "stand")


@rule
def _set_turns(scene: Scene) -> None:
    inputs, heading, earlier = scene.inputs, scene.history[0].heading, scene.history[0].earlier_heading
    inputs[heading, STRAIGHT_ON] = inputs[BEHIND[heading], BACK] = heading != STAY
    inputs[earlier, EARLIER_WAY] = inputs[BEHIND[earlier], AGAINST_EARLIER_WAY] = earlier != STAY
    inputs[STAY, STAND] = 1


PELLET: Final = _declare(MOVE_INPUTS, "pellet on the next cell")
PELLET_NEARNESS: Final = _declare(MOVE_INPUTS, "nearness of a pellet")
PELLET_SHARE: Final = _declare(MOVE_INPUTS, "share of the pellets")
NEAREST_PELLET: Final = _declare(MOVE_INPUTS, "way to the nearest pellet")
CORRIDOR_SHORTNESS: Final = _declare(MOVE_INPUTS, "shortness of the corridor")


@rule
def _set_pellets(scene: Scene, moves: int) -> None:
    inputs, best = scene.inputs, 0.0
    for index in range(move_count(moves) - 1):
        move = unsigned(nth_move(moves, index))
        beside = unsigned(scene.maze.neighbours[scene.cell, move])
        distance, count = _by_way_of(scene, beside, scene.no_pellet)
        inputs[move, PELLET] = has_pellet(scene, beside)
        inputs[move, PELLET_NEARNESS] = 4 / (4 + distance)
        inputs[move, PELLET_SHARE] = count / max(scene.history[0].pellets_left, 1)
        inputs[move, CORRIDOR_SHORTNESS] = 3 / (2 + scene.ways.length[scene.cell, move])
        best = max(best, inputs[move, PELLET_NEARNESS])
    for move in range(STAY):
        inputs[move, NEAREST_PELLET] = inputs[move, PELLET_NEARNESS] == best


@rule
def _by_way_of(scene: Scene, beside: int, absent: Distances) -> tuple[int, int]:
    """Of the cells not `absent` that lie by way of `beside`: the least distance from it, and their number."""
    own = scene.maze.distances[scene.cell, scene.first_cell :]
    onward = scene.maze.distances[beside, scene.first_cell :]
    return scan(onward, absent, own)


GHOST_NEARNESS: Final = _declare(MOVE_INPUTS, "nearness of a ghost")
GHOST_APPROACH: Final = _declare(MOVE_INPUTS, "nearness of a ghost that is closing in")
GHOST_AT_HAND: Final = _declare(MOVE_INPUTS, "ghost within two cells")
RACE: Final = _declare(MOVE_INPUTS, "a ghost's lead in the race to the next junction")


@rule
def _set_ghosts(scene: Scene, moves: int) -> None:
    inputs, maze, ways, cell = scene.inputs, scene.maze, scene.ways, scene.cell
    for index in range(move_count(moves) - 1):
        move = unsigned(nth_move(moves, index))
        beside = unsigned(maze.neighbours[cell, move])
        now, before = (
            _ghost_by_way_of(scene, beside, scene.ghosts),
            _ghost_by_way_of(scene, beside, scene.earlier_ghosts),
        )
        to_junction = distance_to_nearest(maze, unsigned(ways.junction[cell, move]), scene.ghosts)
        inputs[move, GHOST_NEARNESS] = nearness = 3 / (2 + now)
        inputs[move, GHOST_APPROACH] = nearness * (now < before)
        inputs[move, GHOST_AT_HAND] = now <= 2
        inputs[move, RACE] = (
            min(max(4 + ways.length[cell, move] * scene.ghost_speed - to_junction, 0), 10) / 6
        )


@rule
def _ghost_by_way_of(scene: Scene, beside: int, ghosts: Ints) -> int:
    least = FAR
    for index in range(len(ghosts)):
        ghost = unsigned(ghosts[index])
        distance = path(scene.maze, scene.cell, ghost)
        least = min(least, distance | FAR * (path(scene.maze, beside, ghost) >= distance))
    return least


EDIBLE_NEARNESS: Final = _declare(MOVE_INPUTS, "nearness of an edible ghost")
POWER_NEARNESS: Final = _declare(MOVE_INPUTS, "nearness of a power pill")
ANY_EDIBLE: Final = _declare(SHARED_INPUTS, "nearness of an edible ghost")


@rule
def _set_prizes(scene: Scene, moves: int) -> None:
    inputs, maze, edible = scene.inputs, scene.maze, scene.edible_ghost
    inputs[SHARED, ANY_EDIBLE] = 0 if edible == WALL else 4 / (3 + path(maze, scene.cell, edible))
    for index in range(move_count(moves) - 1 if len(scene.no_power_pill) else 0):
        move = nth_move(moves, index)
        beside = maze.neighbours[scene.cell, move]
        inputs[move, POWER_NEARNESS] = 3 / (3 + _by_way_of(scene, beside, scene.no_power_pill)[0])
        if edible != WALL and path(maze, beside, edible) < path(maze, scene.cell, edible):
            inputs[move, EDIBLE_NEARNESS] = inputs[SHARED, ANY_EDIBLE]


BIAS: Final = _declare(SHARED_INPUTS, "bias")
WALL_AHEAD: Final = _declare(SHARED_INPUTS, "wall ahead")
EXITS: Final = _declare(SHARED_INPUTS, "exits beyond two")
JUNCTION_BEHIND: Final = _declare(SHARED_INPUTS, "junction just behind")
THREAT: Final = _declare(SHARED_INPUTS, "nearness of a ghost")
GHOST_AHEAD: Final = _declare(SHARED_INPUTS, "nearness of a ghost ahead")
PELLET_AHEAD: Final = _declare(SHARED_INPUTS, "nearness of a pellet ahead")
FEW_PELLETS: Final = _declare(SHARED_INPUTS, "few pellets left")


@rule
def _set_surroundings(scene: Scene, moves: int, threat: int) -> None:
    inputs, heading = scene.inputs, scene.history[0].heading
    inputs[SHARED, BIAS] = 1
    inputs[SHARED, WALL_AHEAD] = not moves >> heading & 1
    inputs[SHARED, EXITS] = move_count(moves) - 3
    inputs[SHARED, JUNCTION_BEHIND] = scene.ways.length[scene.cell, BEHIND[heading]] == 1
    inputs[SHARED, THREAT] = 3 / (2 + threat)
    inputs[SHARED, GHOST_AHEAD] = inputs[heading, GHOST_NEARNESS]
    inputs[SHARED, PELLET_AHEAD] = inputs[heading, PELLET_NEARNESS]
    inputs[SHARED, FEW_PELLETS] = 10 / (10 + scene.history[0].pellets_left)


STOOD: Final = _declare(SHARED_INPUTS, "stood at the last step")
STOOD_LONG: Final = _declare(SHARED_INPUTS, "time stood")
RECENT_TURN: Final = _declare(SHARED_INPUTS, "recency of a turn")
RECENT_REVERSAL: Final = _declare(SHARED_INPUTS, "recency of a reversal")
RECENT_PELLET: Final = _declare(SHARED_INPUTS, "recency of a pellet")
STANDING_RATE: Final = _declare(SHARED_INPUTS, "recent rate of standing")
REVERSAL_RATE: Final = _declare(SHARED_INPUTS, "recent rate of reversing")


@rule
def _set_history(scene: Scene) -> None:
    inputs, history = scene.inputs, scene.history[0]
    inputs[SHARED, STOOD] = history.standing > 0
    inputs[SHARED, STOOD_LONG] = 2 * history.standing / (6 + history.standing)
    inputs[SHARED, RECENT_TURN] = 2 / (2 + history.since_turn)
    inputs[SHARED, RECENT_REVERSAL] = 3 / (3 + history.since_reversal)
    inputs[SHARED, RECENT_PELLET] = 2 / (2 + history.since_pellet)
    inputs[SHARED, STANDING_RATE] = 2 * sqrt(history.standing_rate)
    inputs[SHARED, REVERSAL_RATE] = 2 * sqrt(history.reversal_rate)


assert len(MOVE_INPUTS) == len(SHARED_INPUTS) == WIDTH, "the compiled layer has a fixed size"
