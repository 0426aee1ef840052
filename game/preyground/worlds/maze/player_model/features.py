"""The features of a move in a maze, whose weights are fitted to each player.

One is the population network's score. For a person it does most of the work, and the other weights stay
near 0. For a player unlike people its weight falls towards 0, and the others take over.
"""

from typing import Any, Final

from preyground.worlds.engine.move_tables import BEHIND, MOVE_LANES, RIGHT_OF
from preyground.worlds.engine.moves import DOWN, LEFT, MOVES, RIGHT, STAY, UP
from preyground.worlds.engine.rng import move_count, nth_move
from preyground.worlds.jit.compiling import rule, signed, unsigned
from preyground.worlds.jit.vectors import (
    Vector,
    most,
    to_bits,
    to_mask,
    vector_of,
    where,
)
from preyground.worlds.maze.graph import WALL
from preyground.worlds.maze.player_model import population
from preyground.worlds.maze.player_model.scene import Scene, Threats, lanes, see_threats
from preyground.worlds.maze.ways import MoveCells, landmark_reach, per_move, read_at, room_through, territory
from preyground.worlds.player_model.definition import Features
from preyground.worlds.player_model.modelled_player import ignores, note, note_all

WARY_CELLS: Final = 8  # a feature for each path distance under this
CROW_CELLS: Final = 4  # and for each Manhattan distance up to this
SIGHT_BANDS: Final = (2, 5)  # cells
ALERT_CELLS, ALARM_CELLS = 6, 3  # with a ghost this near, a player may choose in another way
HORIZON_CELLS: Final = 12  # a ghost further off closes no way out, and a prize further off tempts nobody

FEATURES: Final = Features()


def _add_pair(name: str, alert_std: float = 2) -> int:
    """A feature that counts only when a ghost is within ALERT_CELLS, and its twin for ALARM_CELLS."""
    first = FEATURES.add(f"{name} when alert", 0, alert_std)
    FEATURES.add(f"{name} when alarmed", 0, 2)
    return first


POPULATION: Final = FEATURES.add("population", 0.1, 0.25, person_mean=1, person_std=0.05)


@rule
def describe_maze_moves(scene: Scene, sink: Any) -> int:
    """See `modelled_player.describe_moves`."""
    moves, ends = signed(scene.maze.exits[scene.cell]) | 1 << STAY, per_move(scene.ways.end[scene.cell])
    is_individual = not ignores(sink, POPULATION + 1, FEATURE_COUNT)  # `person` has no weights of its own
    threats = see_threats(scene, ends, is_individual)
    population.set_inputs(scene, moves, ends, threats)
    scores = population.score_moves(scene, moves)
    if is_individual:
        _note_individual_features(scene, moves, ends, threats, sink)
    note_all(sink, POPULATION, scores)
    return moves


@rule
def _note_individual_features(scene: Scene, moves: int, ends: MoveCells, threats: Threats, sink: Any) -> None:
    threat = int(threats.gap[STAY])  # the nearest ghost's distance
    _note_sight(scene, sink)
    _note_turns(scene, moves, sink)
    _note_pellets(scene, threat, sink)
    if threat <= HORIZON_CELLS:
        _note_ghosts(scene, moves, threat, threats, sink)
        _note_room(scene, moves, threat, sink)
    if len(scene.no_power_pill):
        _note_prizes(scene, ends, threat, sink)


@rule
def _note_under_threat(moves: int, pair: int, threat: int, sink: Any) -> None:
    note_all(sink, pair, lanes(moves * (threat <= ALERT_CELLS)))
    note_all(sink, pair + 1, lanes(moves * (threat <= ALARM_CELLS)))


@rule
def _best_of(moves: int, values: Vector) -> int:
    """Those of `moves` with the highest value, of values that are not negative."""
    return moves & to_bits(values == most(where(to_mask(moves, MOVE_LANES), values, 0)))


STRAIGHT_ON: Final = FEATURES.add("straight on", 0.3, 3, person_std=0.15)
BACK: Final = FEATURES.add("back", -0.5, 3, person_std=0.25)
RIGHT_TURN: Final = FEATURES.add("right turn", 0, 2)  # -1 for a left turn
COMPASS: Final = min(FEATURES.add(name, 0, 2) for name in MOVES[:STAY])
STAND: Final = FEATURES.add("stand", -6, 4.5, person_std=0.5)
STAND_AGAIN: Final = FEATURES.add("stand again", 0, 2, person_std=0.3)
STAND_AT_WALL: Final = FEATURES.add("stand at a wall", 0, 2, person_std=0.4)


@rule
def _note_turns(scene: Scene, moves: int, sink: Any) -> None:
    heading, stands = scene.history[0].heading, lanes(1 << STAY)
    note_all(sink, STAND, stands)
    note_all(sink, STAND_AGAIN, stands * min(scene.history[0].standing, 1))
    note_all(sink, STAND_AT_WALL, stands * (1 - (moves >> heading & 1)))
    for move in range(STAY):
        note_all(sink, COMPASS + move, lanes(1 << move))
    note_all(sink, STRAIGHT_ON, population.get_input(scene, population.STRAIGHT_ON))
    note_all(sink, BACK, population.get_input(scene, population.BACK))
    note_all(sink, RIGHT_TURN, lanes(1 << RIGHT_OF[heading]) - lanes(1 << BEHIND[RIGHT_OF[heading]]))


PELLET: Final = FEATURES.add("pellet", 1.5, 4.5, person_std=0.2)
WAY_TO_PELLETS: Final = FEATURES.add("way to pellets", 1.5, 4.5, person_std=0.15)
PELLETS_UNDER_THREAT: Final = _add_pair("pellets", alert_std=3)


@rule
def _note_pellets(scene: Scene, threat: int, sink: Any) -> None:
    nearest = population.get_input(scene, population.NEAREST_PELLET)
    note_all(sink, PELLET, population.get_input(scene, population.PELLET))
    note_all(sink, WAY_TO_PELLETS, nearest)
    _note_under_threat(to_bits(nearest > 0), PELLETS_UNDER_THREAT, threat, sink)


IN_SIGHT: Final = FEATURES.add("ghost in sight", 0, 4.5)
NEARNESS_IN_SIGHT: Final = FEATURES.add("nearness in sight", 0, 4.5)
SIGHT_WITHIN: Final = min(FEATURES.add(f"ghost in sight within {cells}", 0, 6) for cells in SIGHT_BANDS)


@rule
def _note_sight(scene: Scene, sink: Any) -> None:
    maze, seen = scene.maze, 0
    for index in range(len(scene.ghosts)):
        ghost = unsigned(scene.ghosts[index])
        dx, dy = maze.xs[ghost] - maze.xs[scene.cell], maze.ys[ghost] - maze.ys[scene.cell]
        if (dx == 0) != (dy == 0):
            move = (RIGHT if dx > 0 else LEFT) if dy == 0 else (DOWN if dy > 0 else UP)
            if abs(dx + dy) <= scene.ways.sight[scene.cell, move]:
                note(sink, move, IN_SIGHT, 1.0 - (seen >> move & 1))
                note(sink, move, NEARNESS_IN_SIGHT, max(1 - abs(dx + dy) / HORIZON_CELLS, 0.0))
                for band in range(len(SIGHT_BANDS)):
                    note(sink, move, SIGHT_WITHIN + band, 1.0 * (abs(dx + dy) <= SIGHT_BANDS[band]))
                seen |= 1 << move


GHOST_WITHIN: Final = FEATURES.add("on a ghost", -8, 3)
FEATURES.add("ghost within 1", -12, 5)
for _cells in range(2, WARY_CELLS):
    FEATURES.add(f"ghost within {_cells}", -1 if _cells == 2 else 0, 4.5)
CROW_WITHIN: Final = min(
    FEATURES.add(f"ghost within {cells} as the crow flies", 0, 3) for cells in range(1, CROW_CELLS + 1)
)
CROWDING: Final = FEATURES.add("crowding", 0, 4.5)
IN_CORRIDOR: Final = FEATURES.add("ghost in the corridor", 0, 3, person_std=0.2)
JUNCTION_LOST: Final = FEATURES.add("junction lost", 0, 3, person_std=0.2)
FURTHEST: Final = _add_pair("furthest")
BACK_UNDER_THREAT: Final = _add_pair("back")


@rule
def _note_ghosts(scene: Scene, moves: int, threat: int, threats: Threats, sink: Any) -> None:
    for cells in range(WARY_CELLS):
        note_all(sink, GHOST_WITHIN + cells, threats.gap <= cells)
    for cells in range(CROW_CELLS):
        note_all(sink, CROW_WITHIN + cells, threats.crow_gap <= cells + 1)
    length = population.corridor_lengths(scene)
    is_late = (threats.to_junction <= length * scene.ghost_speed + 1) & to_mask(~(1 << STAY), MOVE_LANES)
    note_all(sink, CROWDING, threats.crowding)
    note_all(sink, IN_CORRIDOR, threats.detour < length)
    note_all(sink, JUNCTION_LOST, is_late | (threats.detour < length))
    _note_under_threat(_best_of(moves, threats.gap), FURTHEST, threat, sink)
    _note_under_threat(1 << BEHIND[scene.history[0].heading] & ~(1 << STAY), BACK_UNDER_THREAT, threat, sink)


ROOM: Final = FEATURES.add("room", 0, 3)
TERRITORY: Final = FEATURES.add("territory", 0, 3, person_std=0.05)
MOST_ROOM: Final = _add_pair("most room")
MOST_TERRITORY: Final = _add_pair("most territory")


@rule
def _note_room(scene: Scene, moves: int, threat: int, sink: Any) -> None:
    directions, reach = moves & ~(1 << STAY), landmark_reach(scene.ways, scene.ghosts, -1)
    room = cells = vector_of((0.0,), MOVE_LANES)
    for index in range(move_count(directions)):
        move = nth_move(directions, index)
        lane, end = to_mask(1 << move, MOVE_LANES), scene.ways.end[scene.cell, unsigned(move)]
        room = where(lane, room_through(scene.ways, scene.cell, end, reach), room)
        if threat <= ALERT_CELLS:
            cells = where(lane, territory(scene.ways, end, reach, HORIZON_CELLS), cells)
    note_all(sink, ROOM, room / 2)
    note_all(sink, TERRITORY, cells / 4)
    _note_under_threat(_best_of(directions, room), MOST_ROOM, threat, sink)
    _note_under_threat(_best_of(directions, cells), MOST_TERRITORY, threat, sink)


POWER_PILL: Final = FEATURES.add("power pill", 0, 2, person_std=0.4)
POWER_WHEN_ALERT: Final = FEATURES.add("way to power when alert", 0, 2, person_std=0.2)
BLUE_GHOST: Final = FEATURES.add("way to a blue ghost", 0.5, 2, person_std=0.3)
FRUIT: Final = FEATURES.add("way to fruit", 0, 2, person_std=0.7)  # the people's games had no fruit
FEATURE_COUNT: Final = len(FEATURES)


@rule
def _note_prizes(scene: Scene, ends: MoveCells, threat: int, sink: Any) -> None:
    power = population.get_input(scene, population.POWER_NEARNESS)
    note_all(sink, POWER_PILL, power == 1)
    if threat <= ALERT_CELLS and most(power) > 3 / (3 + HORIZON_CELLS - 0.5):  # one is within the horizon
        note_all(sink, POWER_WHEN_ALERT, power == most(power))
    _note_way_to(scene, ends, scene.edible_ghost, BLUE_GHOST, sink)
    _note_way_to(scene, ends, scene.fruit, FRUIT, sink)


@rule
def _note_way_to(scene: Scene, ends: MoveCells, prize: int, feature: int, sink: Any) -> None:
    if prize != WALL:
        distance = read_at(scene.maze.distances[prize], ends)
        if distance[STAY] <= HORIZON_CELLS:
            note_all(sink, feature, distance < distance[STAY])
