"""The features of a move in a maze, whose weights are fitted to each player.

One is the population network's score. For a person it does most of the work, and the other weights stay
near 0. For a player unlike people its weight falls towards 0, and the others take over.
"""

from typing import Any, Final

from preyground.worlds.engine.moves import DOWN, LEFT, MOVES, RIGHT, STAY, UP
from preyground.worlds.engine.rng import move_count, nth_move
from preyground.worlds.jit.compiling import rule, signed, unsigned
from preyground.worlds.maze.graph import FAR, WALL
from preyground.worlds.maze.player_model import population
from preyground.worlds.maze.player_model.population_layer import SCORES
from preyground.worlds.maze.player_model.scene import BEHIND, RIGHT_OF, Scene, distance_to_nearest
from preyground.worlds.maze.ways import mark_nearest, path, room_through, territory
from preyground.worlds.player_model.definition import Features
from preyground.worlds.player_model.modelled_player import note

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
    """See `modelled.describe_moves`."""
    moves = signed(scene.maze.exits[scene.cell]) | 1 << STAY
    threat = distance_to_nearest(scene.maze, scene.cell, scene.ghosts)
    population.score_as_people_would(scene, moves, threat)
    for move in range(STAY + 1):
        note(sink, move, POPULATION, scene.inputs[SCORES, move])
    _note_turns(scene, moves, sink)
    _note_pellets(scene, threat, sink)
    _note_sight(scene, sink)
    if threat <= HORIZON_CELLS:
        _note_ghosts(scene, moves, threat, sink)
        _note_room(scene, moves, threat, sink)
    if len(scene.no_power_pill):
        _note_prizes(scene, moves, threat, sink)
    return moves


@rule
def _note_each(moves: int, feature: int, sink: Any) -> None:
    for move in range(STAY + 1):
        note(sink, move, feature, 1.0 * (moves >> move & 1))


@rule
def _note_under_threat(moves: int, pair: int, threat: int, sink: Any) -> None:
    if threat <= ALERT_CELLS:
        _note_each(moves, pair, sink)
        _note_each(moves * (threat <= ALARM_CELLS), pair + 1, sink)


STRAIGHT_ON: Final = FEATURES.add("straight on", 0.3, 3, person_std=0.15)
BACK: Final = FEATURES.add("back", -0.5, 3, person_std=0.25)
RIGHT_TURN: Final = FEATURES.add("right turn", 0, 2)  # -1 for a left turn
COMPASS: Final = min(FEATURES.add(name, 0, 2) for name in MOVES[:STAY])
STAND: Final = FEATURES.add("stand", -6, 4.5, person_std=0.5)
STAND_AGAIN: Final = FEATURES.add("stand again", 0, 2, person_std=0.3)
STAND_AT_WALL: Final = FEATURES.add("stand at a wall", 0, 2, person_std=0.4)


@rule
def _note_turns(scene: Scene, moves: int, sink: Any) -> None:
    heading = scene.history[0].heading
    note(sink, STAY, STAND, 1.0)
    note(sink, STAY, STAND_AGAIN, 1.0 * (scene.history[0].standing > 0))
    note(sink, STAY, STAND_AT_WALL, 1.0 - (moves >> heading & 1))
    for move in range(STAY):
        note(sink, move, COMPASS + move, 1.0)
    if heading != STAY:
        note(sink, heading, STRAIGHT_ON, 1.0)
        note(sink, BEHIND[heading], BACK, 1.0)
        note(sink, RIGHT_OF[heading], RIGHT_TURN, 1.0)
        note(sink, BEHIND[RIGHT_OF[heading]], RIGHT_TURN, -1.0)


PELLET: Final = FEATURES.add("pellet", 1.5, 4.5, person_std=0.2)
WAY_TO_PELLETS: Final = FEATURES.add("way to pellets", 1.5, 4.5, person_std=0.15)
PELLETS_UNDER_THREAT: Final = _add_pair("pellets", alert_std=3)


@rule
def _note_pellets(scene: Scene, threat: int, sink: Any) -> None:
    nearest = 0
    for move in range(STAY):
        note(sink, move, PELLET, scene.inputs[move, population.PELLET])
        note(sink, move, WAY_TO_PELLETS, scene.inputs[move, population.NEAREST_PELLET])
        nearest |= (scene.inputs[move, population.NEAREST_PELLET] > 0) << move
    _note_under_threat(nearest, PELLETS_UNDER_THREAT, threat, sink)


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
def _note_ghosts(scene: Scene, moves: int, threat: int, sink: Any) -> None:
    maze, furthest, widest = scene.maze, 0, -1
    for option in range(move_count(moves)):
        move = unsigned(nth_move(moves, option))
        cell = unsigned(scene.cell if move == STAY else maze.neighbours[scene.cell, move])
        junction, length = (
            unsigned(scene.ways.junction[scene.cell, move]),
            scene.ways.length[scene.cell, move],
        )
        gap, crow_gap, detour, race, crowding = FAR, FAR, FAR, FAR, 0.0
        for index in range(len(scene.ghosts)):
            ghost = unsigned(scene.ghosts[index])
            distance, to_junction = path(maze, cell, ghost), path(maze, junction, ghost)
            crow = abs(maze.xs[ghost] - maze.xs[cell]) + abs(maze.ys[ghost] - maze.ys[cell])
            gap, crow_gap = min(gap, distance), min(crow_gap, crow)
            detour, race = min(detour, distance + to_junction), min(race, to_junction)
            crowding += 3 / (distance + 2)
        if threat <= WARY_CELLS:
            for cells in range(WARY_CELLS):
                note(sink, move, GHOST_WITHIN + cells, 1.0 * (gap <= cells))
        for cells in range(CROW_CELLS):
            note(sink, move, CROW_WITHIN + cells, 1.0 * (crow_gap <= cells + 1))
        is_lost = (move != STAY) & (race <= length * scene.ghost_speed + 1)
        note(sink, move, CROWDING, crowding)
        note(sink, move, IN_CORRIDOR, 1.0 * (detour < length))
        note(sink, move, JUNCTION_LOST, 1.0 * (is_lost | (detour < length)))
        furthest, widest = furthest * (gap <= widest) | (gap >= widest) << signed(move), max(widest, gap)
    _note_under_threat(furthest, FURTHEST, threat, sink)
    _note_under_threat(1 << BEHIND[scene.history[0].heading] & ~(1 << STAY), BACK_UNDER_THREAT, threat, sink)


ROOM: Final = FEATURES.add("room", 0, 3)
TERRITORY: Final = FEATURES.add("territory", 0, 3, person_std=0.05)
MOST_ROOM: Final = _add_pair("most room")
MOST_TERRITORY: Final = _add_pair("most territory")


@rule
def _note_room(scene: Scene, moves: int, threat: int, sink: Any) -> None:
    mark_nearest(scene.marks, scene.ways, scene.ghosts, -1)
    roomiest, most_room, widest, most_territory = 0, -1.0, 0, -1
    for index in range(move_count(moves) - 1):
        move = nth_move(moves, index)
        beside = unsigned(scene.maze.neighbours[scene.cell, move])
        room = room_through(scene.ways, scene.cell, beside, scene.marks)
        cells = territory(scene.ways, beside, scene.marks, HORIZON_CELLS) if threat <= ALERT_CELLS else 0
        note(sink, move, ROOM, room / 2)
        note(sink, move, TERRITORY, cells / 4)
        roomiest = roomiest * (room <= most_room) | (room >= most_room) << move
        widest = widest * (cells <= most_territory) | (cells >= most_territory) << move
        most_room, most_territory = max(most_room, room), max(most_territory, cells)
    _note_under_threat(roomiest, MOST_ROOM, threat, sink)
    _note_under_threat(widest, MOST_TERRITORY, threat, sink)


POWER_PILL: Final = FEATURES.add("power pill", 0, 2, person_std=0.4)
POWER_WHEN_ALERT: Final = FEATURES.add("way to power when alert", 0, 2, person_std=0.2)
BLUE_GHOST: Final = FEATURES.add("way to a blue ghost", 0.5, 2, person_std=0.3)
FRUIT: Final = FEATURES.add("way to fruit", 0, 2, person_std=0.7)  # the people's games had no fruit


@rule
def _note_prizes(scene: Scene, moves: int, threat: int, sink: Any) -> None:
    nearness = 3 / (3 + HORIZON_CELLS - 0.5)  # of a power pill on the horizon
    for move in range(STAY):
        nearness = max(nearness, scene.inputs[move, population.POWER_NEARNESS])
    for move in range(STAY):
        if moves >> move & 1:
            beside, power = (
                scene.maze.neighbours[scene.cell, move],
                scene.inputs[move, population.POWER_NEARNESS],
            )
            note(sink, move, POWER_PILL, 1.0 * (power == 1))
            note(sink, move, POWER_WHEN_ALERT, 1.0 * (threat <= ALERT_CELLS and power == nearness))
            note(sink, move, BLUE_GHOST, 1.0 * _closes_on(scene, beside, scene.edible_ghost))
            note(sink, move, FRUIT, 1.0 * _closes_on(scene, beside, scene.fruit))


@rule
def _closes_on(scene: Scene, beside: int, prize: int) -> bool:
    maze = scene.maze
    return prize != WALL and path(maze, prize, beside) < path(maze, prize, scene.cell) <= HORIZON_CELLS
