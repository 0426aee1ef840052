"""A maze as the player model sees it, in either game, and the history that it keeps there."""

from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from preyground.worlds.engine.moves import DOWN, LEFT, OPPOSITE, RIGHT, STAY, UP
from preyground.worlds.engine.rng import move_count
from preyground.worlds.engine.state import Records
from preyground.worlds.jit.compiling import rule, signed, unsigned
from preyground.worlds.maze.graph import FAR, Distances, Graph, Ints
from preyground.worlds.maze.ways import Marks, Ways, path
from preyground.worlds.player_model.definition import NO_PLACE

DANGER_CELLS: Final = 4  # a lapse shows only with a ghost this near
LONG_AGO: Final = 99  # steps, for what has not happened in this round
RATE_SMOOTHING: Final = 0.03  # the newest step's share of a moving average
# Kernels index a tuple by branching, and an array without.
BEHIND: Final = np.array(OPPOSITE)
RIGHT_OF: Final = np.array([RIGHT, LEFT, UP, DOWN, STAY])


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
    marks: Marks  # scratch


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
    """See `modelled.update_history`. The scene's ghosts are where they stand now."""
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
