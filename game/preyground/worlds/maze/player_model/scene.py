"""A maze as the player model sees it, in either game, and the history that it keeps there."""

from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.engine.move_tables import BEHIND, MOVE_LANES
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.rng import move_count
from preyground.worlds.engine.state import Records
from preyground.worlds.jit.compiling import rule, signed, unsigned
from preyground.worlds.jit.vectors import (
    Vector,
    maximum,
    minimum,
    to_mask,
    where,
    widen,
)
from preyground.worlds.maze.graph import FAR, Distances, Graph, Ints
from preyground.worlds.maze.ways import MoveCells, Ways, path, per_move, read_at
from preyground.worlds.player_model.definition import NO_PLACE

DANGER_CELLS: Final = 4  # a lapse shows only with a ghost this near
LONG_AGO: Final = 99  # steps, for what has not happened in this round
RATE_SMOOTHING: Final = 0.03  # the newest step's share of a moving average


class Scene(NamedTuple):
    maze: Graph
    ways: Ways
    cell: int
    ghosts: Ints  # the cells of the dangerous ones, as late as the player sees them
    earlier_ghosts: Ints  # the same, one ghost's move before that
    ghost_speed: float  # as a share of the player's
    edible_ghost: int  # the nearest one's cell, or WALL
    fruit: int  # its cell, or WALL
    first_cell: int  # of this maze, in a graph that holds several. The next two arrays begin there.
    no_pellet: Distances  # 0 where a pellet or a power pill lies, and FAR elsewhere
    no_power_pill: Distances  # empty in a game without them
    history: Records  # one HISTORY record
    network: NDArray[np.float32]  # the population network's weights
    inputs: NDArray[np.float32]  # scratch for it


class Threats(NamedTuple):
    """How the dangerous ghosts lie from each move's end, in cells. Each vector has a lane for each move."""

    gap: Vector  # to the nearest one. The lane for STAY is the player's own distance from it.
    by_way: Vector  # from the player to the nearest one whose shortest path begins with this move
    earlier_by_way: Vector  # the same, one ghost's move before
    to_junction: Vector  # of the one nearest to the junction that the move leads to
    detour: Vector  # the shortest way to that junction that passes a ghost
    crow_gap: Vector  # the least Manhattan distance
    crowding: Vector  # the sum of the ghosts' nearness


@rule
def lanes(moves: int) -> Vector:
    """1 for each move whose bit is set, and 0 for the rest."""
    return widen(to_mask(moves, MOVE_LANES), np.float32)


@rule
def see_threats(scene: Scene, ends: MoveCells, in_detail: bool) -> Threats:
    """`ends` has the cell that each move leads to. Only `in_detail` fills the last three fields."""
    maze, junctions = scene.maze, per_move(scene.ways.junction[scene.cell])
    xs, ys = read_at(maze.xs, ends), read_at(maze.ys, ends)
    gap = by_way = earlier_by_way = to_junction = detour = crow_gap = lanes(0) + FAR
    crowding = widen(lanes(0), np.float64)
    for index in range(len(scene.ghosts)):
        ghost = unsigned(scene.ghosts[index])
        distance, beyond = read_at(maze.distances[ghost], ends), read_at(maze.distances[ghost], junctions)
        gap, by_way = minimum(gap, distance), _nearer_by_way(by_way, distance)
        to_junction = minimum(to_junction, beyond)
        if in_detail:
            dx, dy = xs - maze.xs[ghost], ys - maze.ys[ghost]
            detour = minimum(detour, distance + beyond)
            crow_gap = minimum(crow_gap, maximum(dx, 0 - dx) + maximum(dy, 0 - dy))
            crowding = crowding + 3 / widen(distance + 2, np.float64)
    for index in range(len(scene.earlier_ghosts)):
        distance = read_at(maze.distances[unsigned(scene.earlier_ghosts[index])], ends)
        earlier_by_way = _nearer_by_way(earlier_by_way, distance)
    return Threats(gap, by_way, earlier_by_way, to_junction, detour, crow_gap, crowding)


@rule
def _nearer_by_way(so_far: Vector, distance: Vector) -> Vector:
    return where(distance < distance[STAY], minimum(so_far, distance[STAY]), so_far)


@rule
def has_pellet(scene: Scene, cell: int) -> bool:
    return bool(scene.no_pellet[unsigned(cell - scene.first_cell)] == 0)


@rule
def distance_to_nearest(maze: Graph, cell: int, others: Ints) -> int:
    least = FAR
    for index in range(len(others)):
        least = min(least, path(maze, cell, unsigned(others[index])))
    return least


@rule
def update_maze_history(scene: Scene, clock: Any, pellets_left: int) -> None:
    """See `modelled_player.update_history`. The scene's ghosts are where they stand now."""
    history = scene.history[0]
    if clock.step == 0 or not 0 <= clock.step - history.step <= 1:  # the model may join in mid-round
        history.heading, history.earlier_heading = clock.move, STAY
        history.since_turn = history.since_reversal = history.since_pellet = LONG_AGO
        history.standing, history.standing_rate, history.reversal_rate = 0, 0.0, 0.0
    elif clock.step != history.step:
        _add_move(history, clock.move)
        history.since_pellet = (history.since_pellet + 1) * (pellets_left == history.pellets_left)
    history.step, history.pellets_left = clock.step, pellets_left
    history.in_danger = distance_to_nearest(scene.maze, scene.cell, scene.ghosts) <= DANGER_CELLS
    history.place = _route_place(scene, history.heading)


@rule
def _add_move(history: Any, move: int) -> None:
    stands = move == STAY
    turns = (move != history.heading) & (move != STAY)
    reverses = turns & (move == BEHIND[history.heading])
    history.standing = (history.standing + 1) * stands
    history.since_turn = (history.since_turn + 1) * (not turns)
    history.since_reversal = (history.since_reversal + 1) * (not reverses)
    history.standing_rate += RATE_SMOOTHING * (stands - history.standing_rate)
    history.reversal_rate += RATE_SMOOTHING * (reverses - history.reversal_rate)
    if turns:
        history.earlier_heading, history.heading = history.heading, move


@rule
def _route_place(scene: Scene, heading: int) -> int:
    """A number for a junction or a round's start. Pellets tell a first visit from a later one."""
    exits = signed(scene.maze.exits[scene.cell])
    if heading != STAY and move_count(exits) <= 2:
        return NO_PLACE
    pellets = 0
    for move in range(STAY):
        pellets |= (
            exits >> move & 1 != 0 and has_pellet(scene, scene.maze.neighbours[scene.cell, move])
        ) << move
    # The maze's size and the junction's shape tell stages apart.
    junction = (len(scene.no_pellet) << 20 | signed(scene.cell)) << STAY | exits
    return (junction << STAY | pellets) * (STAY + 1) + heading
