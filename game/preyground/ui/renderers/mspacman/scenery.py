"""The maze behind the characters: walls, the house's door and the pills."""

from typing import Final

import numpy as np
from pygame import Rect, Surface

from preyground.match.generated.mazes import wall_colour
from preyground.ui.renderers import sprites
from preyground.ui.renderers.walls import draw_walls
from preyground.ui.theme import Colour, Theme
from preyground.worlds.maze.layout import Layout
from preyground.worlds.mspacman.state import MsPacManState
from preyground.worlds.mspacman.world import MsPacManWorld

PILL_TILES: Final = 0.26
DOOR_TILES: Final = 0.16  # thick
WALL_COLOURS: Final = {
    "rose": (255, 112, 170),
    "lagoon": (56, 214, 200),
    "ember": (255, 132, 72),
    "dusk": (160, 124, 255),
}


class Scenery:
    def __init__(self, world: MsPacManWorld, theme: Theme) -> None:
        self._world, self._theme = world, theme
        self._drawn_for = (-1, 0)  # the maze and the pixels a tile
        self._picture = Surface((0, 0))
        self._lit: Surface | None = None
        self._pills_drawn = np.zeros(len(world.board.no_pill), np.bool_)

    def picture(self, state: MsPacManState, tile: int) -> Surface:
        """Only the tiles whose pill has come or gone are painted again."""
        number, maze = int(state.play[0]["maze"]), self._world.board.maze
        if self._drawn_for != (number, tile):
            self._drawn_for, self._lit = (number, tile), None
            self._picture = self._walls(maze_colour(self._world, number) if self._theme.glow else None)
            self._pills_drawn[:] = False
        plan = self._world.board.plans[number]
        pills, pill = state.no_pill == 0, sprites.dot(round(tile * PILL_TILES), self._theme.pellet)
        changed = np.flatnonzero((pills != self._pills_drawn)[plan["first"] : plan["end"]]) + plan["first"]
        for cell in changed:
            square = Rect(int(maze.xs[cell]) * tile, int(maze.ys[cell]) * tile, tile, tile)
            self._picture.fill(self._theme.background, square)
            if pills[cell]:
                sprites.stamp(self._picture, pill, (square.left + tile / 2, square.top + tile / 2))
        self._pills_drawn = pills
        return self._picture

    def lit(self) -> Surface:
        """The walls as last drawn, in the colour that flashes when a level is cleared."""
        if self._lit is None:
            self._lit = self._walls(self._theme.text if self._theme.glow else self._theme.good)
        return self._lit

    def _walls(self, colour: Colour | None) -> Surface:
        number, tile = self._drawn_for
        return draw_maze(self._world.layouts[number], tile, self._theme, colour)


def maze_colour(world: MsPacManWorld, number: int) -> Colour | None:
    return wall_colour(world.options.stage.texts[number]) or WALL_COLOURS.get(world.maze_names[number])


def draw_maze(layout: Layout, tile: int, theme: Theme, colour: Colour | None) -> Surface:
    """The walls, and the house's door."""
    picture = draw_walls(layout.walls & ~layout.doors, tile, theme, colour)
    for y, x in np.argwhere(layout.doors).tolist():
        bar = Rect(0, 0, tile * 1.4, max(1, round(tile * DOOR_TILES)))
        if layout.walls[y - 1, x] and not layout.walls[y, x - 1]:  # it stands in an upright wall
            bar.size = bar.height, bar.width
        bar.center = (x * tile + tile // 2, y * tile + tile // 2)
        picture.fill(theme.pellet, bar)
    return picture
