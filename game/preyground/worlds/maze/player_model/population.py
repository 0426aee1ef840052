"""The population network, which scores each move as people in general would.

It has one hidden layer of ReLU units, and `asset_builders.population` trains it. Its inputs hold nothing
particular to one maze, so it carries over to any. "By way of" a move means along a shortest path that begins
with that move.
"""

import json
from functools import cache
from math import exp, sqrt
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from preyground.files import ASSETS
from preyground.worlds.engine.move_tables import BEHIND, MOVE_LANES
from preyground.worlds.engine.moves import DOWN, LEFT, RIGHT, STAY, UP
from preyground.worlds.engine.rng import move_count, nth_move
from preyground.worlds.jit.compiling import rule, signed, unsigned
from preyground.worlds.jit.vectors import (
    Vector,
    load,
    maximum,
    minimum,
    most,
    store,
    to_mask,
    total,
    vector_of,
    where,
    widen,
)
from preyground.worlds.maze.graph import FAR, WALL, Distances
from preyground.worlds.maze.player_model.scene import Scene, Threats, lanes, see_threats
from preyground.worlds.maze.ways import MoveCells, per_move, read_at, scan
from preyground.worlds.player_model.definition import Norm

POPULATION_FILE: Final = ASSETS / "players" / "population.json"
MOVE_INPUTS: Final[list[str]] = []
SHARED_INPUTS: Final[list[str]] = []
HIDDEN_UNITS: Final = 16  # a power of two
WIDTH: Final = 16  # the number of each move's own inputs, and of those that all moves share
OUTPUT: Final = 2 * WIDTH  # the row of weights that follows those from the moves' and the shared inputs
SHARED: Final = WIDTH * MOVE_LANES  # in `scene.inputs`, the shared ones follow a vector for each move input

Matrix = NDArray[np.float32]


def new_inputs() -> Matrix:
    return np.zeros(SHARED + WIDTH, np.float32)


def inputs_by_move(inputs: Matrix) -> Matrix:
    """[move, input], in the order of the network's rows."""
    own = inputs[:SHARED].reshape(WIDTH, MOVE_LANES).T
    return np.hstack([own, np.tile(inputs[SHARED:], (MOVE_LANES, 1))])[: STAY + 1]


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
def set_inputs(scene: Scene, moves: int, ends: MoveCells, threats: Threats) -> None:
    """Fills `scene.inputs`. `ends` has the cell that each move leads to."""
    directions = moves & ~(1 << STAY)
    _set_turns(scene)
    _set_pellets(scene, directions)
    _set_ghosts(scene, directions, threats)
    _set_prizes(scene, directions, ends)
    _set_surroundings(scene, moves, threats.gap[STAY])
    _set_history(scene)


@rule
def score_moves(scene: Scene, moves: int) -> Vector:
    """The network's output for each open move, once `set_inputs` has run."""
    shared = zeros = vector_of((np.float32(0),), HIDDEN_UNITS)
    for row in range(WIDTH):
        shared = shared + _weights(scene, WIDTH + row) * scene.inputs[SHARED + row]
    # Standing has only one input of its own.
    scores: Vector = lanes(1 << STAY) * _output(scene, shared + _weights(scene, STAND))
    for index in range(move_count(moves) - 1):
        move, own = nth_move(moves, index), zeros
        inputs = scene.inputs[unsigned(move) :]
        for row in range(WIDTH):
            own = own + _weights(scene, row) * inputs[row * MOVE_LANES]
        scores = where(to_mask(1 << move, MOVE_LANES), _output(scene, shared + own), scores)
    return scores


@rule
def _output(scene: Scene, hidden: Vector) -> Any:
    return total(maximum(hidden, 0) * _weights(scene, OUTPUT))


@rule
def _weights(scene: Scene, row: int) -> Vector:
    return load(scene.network, row * HIDDEN_UNITS, HIDDEN_UNITS)


@rule
def get_input(scene: Scene, move_input: int) -> Vector:
    return load(scene.inputs, move_input * MOVE_LANES, MOVE_LANES)


@rule
def _set(scene: Scene, move_input: int, values: Vector) -> None:
    store(scene.inputs, move_input * MOVE_LANES, values)


@rule
def likeliest_way_on(scene: Scene) -> tuple[int, float]:
    """The move that people who did not stop or turn back would most often make, and its chance."""
    exits = signed(scene.maze.exits[scene.cell])
    choices = exits & ~(1 << BEHIND[scene.history[0].heading]) or exits
    if move_count(choices) < 2:
        return nth_move(choices, 0), 1.0
    moves, ends = exits | 1 << STAY, per_move(scene.ways.end[scene.cell])
    set_inputs(scene, moves, ends, see_threats(scene, ends, False))
    scores, best, odds = score_moves(scene, moves), nth_move(choices, 0), 0.0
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
    heading, earlier, directions = scene.history[0].heading, scene.history[0].earlier_heading, ~(1 << STAY)
    _set(scene, STRAIGHT_ON, lanes(1 << heading & directions))
    _set(scene, BACK, lanes(1 << BEHIND[heading] & directions))
    _set(scene, EARLIER_WAY, lanes(1 << earlier & directions))
    _set(scene, AGAINST_EARLIER_WAY, lanes(1 << BEHIND[earlier] & directions))
    _set(scene, STAND, lanes(1 << STAY))


PELLET: Final = _declare(MOVE_INPUTS, "pellet on the next cell")
PELLET_NEARNESS: Final = _declare(MOVE_INPUTS, "nearness of a pellet")
PELLET_SHARE: Final = _declare(MOVE_INPUTS, "share of the pellets")
NEAREST_PELLET: Final = _declare(MOVE_INPUTS, "way to the nearest pellet")
CORRIDOR_SHORTNESS: Final = _declare(MOVE_INPUTS, "shortness of the corridor")


@rule
def _set_pellets(scene: Scene, directions: int) -> None:
    distance, count = _by_way_of_each(scene, directions, scene.no_pellet)
    is_open, length = lanes(directions), corridor_lengths(scene)
    nearness = is_open * 4 / (4 + distance)
    _set(scene, PELLET, widen(distance == 0, np.float32))
    _set(scene, PELLET_NEARNESS, nearness)
    _set(scene, PELLET_SHARE, count / max(scene.history[0].pellets_left, 1))
    _set(scene, NEAREST_PELLET, where(nearness == most(nearness), is_open, 0))
    _set(scene, CORRIDOR_SHORTNESS, is_open * 3 / (2 + length))


@rule
def corridor_lengths(scene: Scene) -> Vector:
    return read_at(scene.ways.length[scene.cell], (UP, DOWN, LEFT, RIGHT, STAY))


@rule
def _by_way_of_each(scene: Scene, directions: int, absent: Distances) -> tuple[Vector, Vector]:
    """Of the cells not `absent` by way of each move: the least distance from its end, and their number."""
    own = scene.maze.distances[scene.cell, scene.first_cell :]
    distances, counts = lanes(0) + FAR, lanes(0)
    for index in range(move_count(directions)):
        move = nth_move(directions, index)
        end = unsigned(scene.ways.end[scene.cell, unsigned(move)])
        distance, count = scan(scene.maze.distances[end, scene.first_cell :], absent, own)
        lane = to_mask(1 << move, MOVE_LANES)
        distances, counts = where(lane, distance, distances), where(lane, count, counts)
    return distances, counts


GHOST_NEARNESS: Final = _declare(MOVE_INPUTS, "nearness of a ghost")
GHOST_APPROACH: Final = _declare(MOVE_INPUTS, "nearness of a ghost that is closing in")
GHOST_AT_HAND: Final = _declare(MOVE_INPUTS, "ghost within two cells")
RACE: Final = _declare(MOVE_INPUTS, "a ghost's lead in the race to the next junction")


@rule
def _set_ghosts(scene: Scene, directions: int, threats: Threats) -> None:
    is_open = lanes(directions)
    nearness = is_open * 3 / (2 + threats.by_way)
    lead = 4 + corridor_lengths(scene) * scene.ghost_speed - threats.to_junction
    _set(scene, GHOST_NEARNESS, nearness)
    _set(scene, GHOST_APPROACH, where(threats.by_way < threats.earlier_by_way, nearness, 0))
    _set(scene, GHOST_AT_HAND, widen(threats.by_way <= 2, np.float32))
    _set(scene, RACE, is_open * minimum(maximum(lead, 0), 10) / 6)


EDIBLE_NEARNESS: Final = _declare(MOVE_INPUTS, "nearness of an edible ghost")
POWER_NEARNESS: Final = _declare(MOVE_INPUTS, "nearness of a power pill")
ANY_EDIBLE: Final = _declare(SHARED_INPUTS, "nearness of an edible ghost")


@rule
def _set_prizes(scene: Scene, directions: int, ends: MoveCells) -> None:
    power = edible = lanes(0)
    scene.inputs[SHARED + ANY_EDIBLE] = 0
    if len(scene.no_power_pill):
        power = lanes(directions) * 3 / (3 + _by_way_of_each(scene, directions, scene.no_power_pill)[0])
    if scene.edible_ghost != WALL:
        distance = read_at(scene.maze.distances[scene.edible_ghost], ends)
        scene.inputs[SHARED + ANY_EDIBLE] = 4 / (3 + distance[STAY])
        edible = where(distance < distance[STAY], scene.inputs[SHARED + ANY_EDIBLE], edible)
    _set(scene, POWER_NEARNESS, power)
    _set(scene, EDIBLE_NEARNESS, edible)


BIAS: Final = _declare(SHARED_INPUTS, "bias")
WALL_AHEAD: Final = _declare(SHARED_INPUTS, "wall ahead")
EXITS: Final = _declare(SHARED_INPUTS, "exits beyond two")
JUNCTION_BEHIND: Final = _declare(SHARED_INPUTS, "junction just behind")
THREAT: Final = _declare(SHARED_INPUTS, "nearness of a ghost")
GHOST_AHEAD: Final = _declare(SHARED_INPUTS, "nearness of a ghost ahead")
PELLET_AHEAD: Final = _declare(SHARED_INPUTS, "nearness of a pellet ahead")
FEW_PELLETS: Final = _declare(SHARED_INPUTS, "few pellets left")


@rule
def _set_surroundings(scene: Scene, moves: int, threat: float) -> None:
    inputs, heading = scene.inputs, scene.history[0].heading
    inputs[SHARED + BIAS] = 1
    inputs[SHARED + WALL_AHEAD] = not moves >> heading & 1
    inputs[SHARED + EXITS] = move_count(moves) - 3
    inputs[SHARED + JUNCTION_BEHIND] = scene.ways.length[scene.cell, BEHIND[heading]] == 1
    inputs[SHARED + THREAT] = 3 / (2 + threat)
    inputs[SHARED + GHOST_AHEAD] = inputs[GHOST_NEARNESS * MOVE_LANES + heading]
    inputs[SHARED + PELLET_AHEAD] = inputs[PELLET_NEARNESS * MOVE_LANES + heading]
    inputs[SHARED + FEW_PELLETS] = 10 / (10 + scene.history[0].pellets_left)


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
    inputs[SHARED + STOOD] = history.standing > 0
    inputs[SHARED + STOOD_LONG] = 2 * history.standing / (6 + history.standing)
    inputs[SHARED + RECENT_TURN] = 2 / (2 + history.since_turn)
    inputs[SHARED + RECENT_REVERSAL] = 3 / (3 + history.since_reversal)
    inputs[SHARED + RECENT_PELLET] = 2 / (2 + history.since_pellet)
    inputs[SHARED + STANDING_RATE] = 2 * sqrt(history.standing_rate)
    inputs[SHARED + REVERSAL_RATE] = 2 * sqrt(history.reversal_rate)


assert len(MOVE_INPUTS) == len(SHARED_INPUTS) == WIDTH, "the network has a fixed size"
