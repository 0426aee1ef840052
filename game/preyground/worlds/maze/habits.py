"""What may draw a player to a move in a maze, for the director's model."""

from typing import Any, Final, NamedTuple

from preyground.worlds.compiling import rule
from preyground.worlds.contract import DOWN, LEFT, OPPOSITE, RIGHT, STAY, UP
from preyground.worlds.directing import Habit
from preyground.worlds.maze.graph import FAR, Distances, Graph, Ints, nearest
from preyground.worlds.maze.ways import Marks, Ways, mark_nearest, path, room_through
from preyground.worlds.modelled import note

WARY_CELLS: Final = 8  # a habit for each distance under this
CROW_CELLS: Final = 4  # and for each straight-line distance up to this
ALERT_CELLS: Final = 5  # with a ghost this near, pellets may count for less
HORIZON_CELLS: Final = 12  # ghosts further off than this close no way out
_RIGHT_OF: Final = (RIGHT, LEFT, UP, DOWN)

HABITS: Final = (
    Habit("pellet", 1.5, 3, "You go for the pellet next to you", topic="food"),
    Habit("way to pellets", 1.5, 3, "You head for the nearest pellets", topic="food"),
    Habit("pellets when alert", 0, 2, avoids="You leave the pellets when a ghost is near"),
    Habit("straight on", 0.3, 2, "You like to keep going straight", topic="turns"),
    Habit("back", -0.5, 2, avoids="You rarely turn back", topic="turns"),
    Habit("right turn", 0, 1.5, "You favour right turns", "You favour left turns", "turns"),
    Habit("stand", -6, 3),
    *(
        Habit(name, 0, 1.5, f"Given a choice, you go {name}", topic="turns")
        for name in ("up", "down", "left")
    ),
    Habit("right", 0, 1.5, "Given a choice, you go right", topic="turns"),
    Habit("on a ghost", -4, 4),
    Habit("ghost within 1", -4, 4, avoids="You turn away at the last moment", topic="ghosts"),
    *(
        Habit(
            f"ghost within {cells}",
            -1 if cells == 2 else 0,
            3,
            avoids=f"You turn away from a ghost {cells + 1} cells off",
            topic="ghosts",
        )
        for cells in range(2, WARY_CELLS)
    ),
    *(Habit(f"ghost within {cells} as the crow flies", 0, 2) for cells in range(1, CROW_CELLS + 1)),
    Habit("crowding", 0, 3),
    Habit("ghost in sight", 0, 3, avoids="You watch for ghosts down each corridor", topic="foresight"),
    Habit("nearness in sight", 0, 3),
    Habit("ghost in the corridor", 0, 2),
    Habit("junction lost", 0, 2, avoids="You shun corridors that a ghost can close", topic="foresight"),
    Habit("room", 0, 2, "You keep an open way out", topic="foresight"),
    Habit("most room when alert", 0, 2),
    Habit("furthest when alert", 0, 2),
)
PELLET, WAY_TO_PELLETS, PELLETS_WHEN_ALERT, STRAIGHT_ON, BACK, RIGHT_TURN, STAND, COMPASS = range(8)
GHOST_WITHIN: Final = COMPASS + STAY
CROW_WITHIN: Final = GHOST_WITHIN + WARY_CELLS
CROWDING: Final = CROW_WITHIN + CROW_CELLS
IN_SIGHT, NEARNESS_IN_SIGHT, IN_CORRIDOR, JUNCTION_LOST, ROOM, MOST_ROOM, FURTHEST = range(
    CROWDING + 1, len(HABITS)
)


class Scene(NamedTuple):
    """A maze as its player sees it."""

    maze: Graph
    ways: Ways
    cell: int
    heading: int  # the last real move
    ghosts: Ints  # the cells of the dangerous ones
    no_pellet: Distances
    ghost_speed: float  # as a share of the player's
    marks: Marks  # scratch


@rule
def describe_maze_moves(scene: Scene, moves: int, sink: Any) -> None:
    """Notes HABITS for the moves whose bits are set."""
    gap = FAR
    for ghost in scene.ghosts:
        gap = min(gap, path(scene.maze, scene.cell, ghost))
    _note_turns(scene.heading, sink)
    _note_pellets(scene, moves, gap <= ALERT_CELLS, sink)
    _note_sight(scene, sink)
    if gap <= HORIZON_CELLS:
        _note_ghosts(scene, moves, gap <= ALERT_CELLS, sink)
        _note_room(scene, moves, gap <= ALERT_CELLS, sink)


@rule
def note_each(moves: int, habit: int, sink: Any) -> None:
    for move in range(STAY + 1):
        note(sink, move, habit, 1.0 * (moves >> move & 1))


@rule
def _note_turns(heading: int, sink: Any) -> None:
    note(sink, STAY, STAND, 1.0)
    for move in range(STAY):
        note(sink, move, COMPASS + move, 1.0)
    if heading != STAY:
        note(sink, heading, STRAIGHT_ON, 1.0)
        note(sink, OPPOSITE[heading], BACK, 1.0)
        note(sink, _RIGHT_OF[heading], RIGHT_TURN, 1.0)
        note(sink, OPPOSITE[_RIGHT_OF[heading]], RIGHT_TURN, -1.0)


@rule
def _note_pellets(scene: Scene, moves: int, is_alert: bool, sink: Any) -> None:
    maze, best, least = scene.maze, 0, FAR
    for move in range(STAY):
        if moves >> move & 1:
            best |= (scene.no_pellet[maze.neighbours[scene.cell, move]] == 0) << move
    note_each(best, PELLET, sink)
    for move in range(0 if best else STAY):
        if moves >> move & 1:
            gap = nearest(maze.distances[maze.neighbours[scene.cell, move]], scene.no_pellet)
            best = best * (gap >= least) | (gap <= least) << move
            least = min(least, gap)
    note_each(best, WAY_TO_PELLETS, sink)
    note_each(best * is_alert, PELLETS_WHEN_ALERT, sink)


@rule
def _note_sight(scene: Scene, sink: Any) -> None:
    maze, seen = scene.maze, 0
    for ghost in scene.ghosts:
        dx, dy = maze.xs[ghost] - maze.xs[scene.cell], maze.ys[ghost] - maze.ys[scene.cell]
        if (dx == 0) != (dy == 0):
            move = (RIGHT if dx > 0 else LEFT) if dy == 0 else (DOWN if dy > 0 else UP)
            if abs(dx + dy) <= scene.ways.sight[scene.cell, move]:
                note(sink, move, IN_SIGHT, 1.0 - (seen >> move & 1))
                note(sink, move, NEARNESS_IN_SIGHT, max(1 - abs(dx + dy) / HORIZON_CELLS, 0.0))
                seen |= 1 << move


@rule
def _note_ghosts(scene: Scene, moves: int, is_alert: bool, sink: Any) -> None:
    maze, furthest, widest = scene.maze, 0, -1
    for move in range(STAY + 1):
        if not moves >> move & 1:
            continue
        cell = scene.cell if move == STAY else maze.neighbours[scene.cell, move]
        junction, length = scene.ways.junction[scene.cell, move], scene.ways.length[scene.cell, move]
        gap, crow_gap, detour, race, crowding = FAR, FAR, FAR, FAR, 0.0
        for ghost in scene.ghosts:
            distance, to_junction = path(maze, cell, ghost), path(maze, junction, ghost)
            crow = abs(maze.xs[ghost] - maze.xs[cell]) + abs(maze.ys[ghost] - maze.ys[cell])
            gap, crow_gap = min(gap, distance), min(crow_gap, crow)
            detour, race = min(detour, distance + to_junction), min(race, to_junction)
            crowding += 3 / (distance + 2)
        for cells in range(WARY_CELLS):
            note(sink, move, GHOST_WITHIN + cells, 1.0 * (gap <= cells))
        for cells in range(CROW_CELLS):
            note(sink, move, CROW_WITHIN + cells, 1.0 * (crow_gap <= cells + 1))
        is_lost = (move != STAY) & (race <= length * scene.ghost_speed + 1)
        note(sink, move, CROWDING, crowding)
        note(sink, move, IN_CORRIDOR, 1.0 * (detour < length))
        note(sink, move, JUNCTION_LOST, 1.0 * (is_lost | (detour < length)))
        furthest, widest = furthest * (gap <= widest) | (gap >= widest) << move, max(widest, gap)
    note_each(furthest * is_alert, FURTHEST, sink)


@rule
def _note_room(scene: Scene, moves: int, is_alert: bool, sink: Any) -> None:
    mark_nearest(scene.marks, scene.ways, scene.ghosts, -1)
    roomiest, most = 0, -1.0
    for move in range(STAY):
        if moves >> move & 1:
            room = room_through(scene.ways, scene.cell, scene.maze.neighbours[scene.cell, move], scene.marks)
            note(sink, move, ROOM, room / 2)
            roomiest, most = roomiest * (room <= most) | (room >= most) << move, max(most, room)
    note_each(roomiest * is_alert, MOST_ROOM, sink)
