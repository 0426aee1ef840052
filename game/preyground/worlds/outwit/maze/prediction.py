"""The route that a pounce expects: the population model's likeliest move, cell after cell.

Nothing is learned of one player's own turns. In real people's traces that adds almost nothing to what they
have in common; docs/player-model.md has the figures.
"""

from typing import Final

from preyground.worlds.engine.moves import STAY
from preyground.worlds.jit.compiling import implements, rule
from preyground.worlds.maze.graph import FAR
from preyground.worlds.maze.player_model.population import likeliest_way_on
from preyground.worlds.maze.player_model.scene import update_maze_history
from preyground.worlds.outwit.maze.board import ROUTE_CELLS, MazeBoard
from preyground.worlds.outwit.maze.sightings import Step, scene_at
from preyground.worlds.outwit.rules import field
from preyground.worlds.outwit.rules.state import STRETCH_POINTS, OutwitState

LEAST_CONFIDENCE: Final = 0.35  # that the player will follow the route as far as the stretch
FIRST_MARKED: Final = ROUTE_CELLS + 1 - STRETCH_POINTS  # the cell of the route at which the stretch begins


@implements(field.mark_stretch, MazeBoard)
def _mark_stretch(board: MazeBoard, state: OutwitState, seat: int) -> bool:
    """A player who is standing is expected to go on standing."""
    is_standing = state.history[0].standing > 0
    confidence = _predict_route(board, state)
    last = STRETCH_POINTS - 1 if is_standing else ROUTE_CELLS
    for index in range(STRETCH_POINTS):  # the pouncer comes down the route from its far end
        spot, cell = state.stretch[index], state.field.route[last - index]
        spot.cell, spot.x, spot.y = cell, board.maze.xs[cell], board.maze.ys[cell]
    return bool(is_standing or confidence >= LEAST_CONFIDENCE)


@rule
def _predict_route(board: MazeBoard, state: OutwitState) -> float:
    """Fills `route`, and returns the chance that the player follows it as far as the stretch."""
    own, route = state.field, state.field.route
    own.imagined[0] = state.history[0]
    route[0], confidence, eaten, food_left = state.prey[0].cell, 1.0, 0, own.food_left[0]
    for index in range(1, len(route)):
        cell, history = route[index - 1], own.imagined[0]
        scene = scene_at(board, state, cell, own.imagined, -1)  # the next step's sightings are in
        move, chance = likeliest_way_on(scene)
        route[index] = cell = cell if move == STAY else board.maze.neighbours[cell, move]
        confidence *= chance if index <= FIRST_MARKED else 1.0
        if not own.no_food[cell]:
            own.no_food[cell], eaten, food_left = FAR, eaten | 1 << index, food_left - 1
        update_maze_history(scene, Step(history.step + 1, move), food_left)
    for index in range(1, len(route)):
        if eaten >> index & 1:
            own.no_food[route[index]] = 0
    return confidence
