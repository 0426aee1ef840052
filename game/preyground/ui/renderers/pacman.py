"""Pac-Man on screen."""

from math import dist
from typing import Final, cast

import numpy as np
from numpy.typing import NDArray
from pygame import Surface, Vector2

from preyground.match.generated.mazes import wall_colour
from preyground.ui.audio import tunes
from preyground.ui.audio.tunes import Tune
from preyground.ui.clock import Moment
from preyground.ui.renderers import sprites
from preyground.ui.renderers.base import Point, Renderer
from preyground.ui.renderers.walls import draw_walls
from preyground.ui.theme import Theme
from preyground.worlds.contract.world import World
from preyground.worlds.engine.moves import RIGHT, STAY, UP
from preyground.worlds.engine.state import CAUGHT, PLAYING, WON, State
from preyground.worlds.pacman.state import ATE_PELLET, STEPS_A_GHOST_MOVE, PacManState
from preyground.worlds.pacman.world import PacManWorld

CHARACTER_CELLS: Final = 1.5
HALO_CELLS: Final = 3
ASIDE_CELLS: Final = 0.34  # ghosts that meet each move to their own side, so that all of them show
PELLET_CELLS: Final = 0.24
RIPPLES_A_SECOND: Final = 2.5
VICTORY_FLASHES: Final = 3
DEATH_BEGINS: Final = 0.35  # of the pause after a catch; until then everyone stands still


class PacManRenderer(Renderer):
    whole_pixels = True
    corner = (-0.5, -0.5)
    actor_radius = 0.7

    def __init__(self, world: World, theme: Theme) -> None:
        super().__init__(world, theme)
        self._layout, self._board = cast(PacManWorld, world).layout, cast(PacManWorld, world).board
        self.size = (self._layout.width, self._layout.height)
        self._walls = self._lit_walls = self._maze = Surface((0, 0))
        self._pellets_drawn = np.zeros(len(self._board.no_pellet), np.bool_)

    def reset(self, state: State) -> None:
        super().reset(state)
        self._ghosts_from = self._to[1:]
        self._heading = RIGHT
        self._face_the_move()

    def observe(self, state: State) -> list[Tune]:
        sounds = super().observe(state)
        if self.state.clock[0]["visits"] != self.before.clock[0]["visits"]:
            self._ghosts_from = self._from[1:]
        self._face_the_move()
        return sounds

    def positions(self, moment: Moment) -> list[Point]:
        """A ghost's move is spread over the ticks until its next, unless the round ends first."""
        done = int(self.state.clock[0]["step"]) % STEPS_A_GHOST_MOVE / STEPS_A_GHOST_MOVE
        if self.outcome != PLAYING and self._from[1:] == self._to[1:] and not done:
            done = 1.0  # the round ended before the ghosts' turn
        share = done + moment.between * (1 / STEPS_A_GHOST_MOVE if self.outcome == PLAYING else 1 - done)
        ghosts = (self.glide(*ends, share) for ends in zip(self._ghosts_from, self._to[1:], strict=True))
        return [self.glide(self._from[0], self._to[0], moment.between), *ghosts]

    def sounds(self) -> list[Tune]:
        ate = self.state.clock[0]["events"] & ATE_PELLET
        return super().sounds() or ([tunes.BITES[self.state.prey[0]["pellets_left"] % 2]] if ate else [])

    def readouts(self) -> dict[str, str]:
        seconds = (self._board.step_limit - self.state.clock[0]["step"]) / self.world.ticks_per_second
        return {"PELLETS": str(self.state.prey[0]["pellets_left"]), "TIME": f"{seconds:.0f}"}

    def visit_grid(self, visits: NDArray[np.float64]) -> NDArray[np.float64]:
        grid = np.zeros(self._layout.walls.shape)
        grid[self._board.maze.ys, self._board.maze.xs] = visits
        return grid

    def paint_scenery(self, surface: Surface, moment: Moment) -> None:
        self._update_maze(self.state if moment.between > 0.6 else self.before)
        surface.blit(self._maze, self.field)
        if self.outcome == WON and moment.held:
            self._celebrate(surface, moment.held)

    def paint_characters(self, surface: Surface, moment: Moment) -> None:
        player, *ghosts = self.positions(moment)
        is_dying = self.outcome == CAUGHT and moment.held > DEATH_BEGINS
        if not is_dying:
            self._paint_player(surface, player, moment, is_dying)
        for index in range(len(ghosts)):
            if not is_dying or index == self.catcher:
                self._paint_ghost(surface, index, _aside(ghosts, index), moment)
        if is_dying:
            self._paint_player(surface, player, moment, is_dying)

    def _face_the_move(self) -> None:
        if (move := int(self.state.clock[0]["move"])) != STAY:
            self._heading = move

    def _update_maze(self, state: State) -> None:
        """Repaints only the cells whose pellet has come or gone."""
        cell, maze = int(self.scale), self._board.maze
        if self._maze.size != self.field.size:
            colour = wall_colour(self.world.options.stage.texts[0]) if self.theme.glow else None
            self._walls = draw_walls(self._layout.walls, cell, self.theme, colour)
            self._maze = self._walls.copy()
            self._pellets_drawn[:] = False
        pellets = cast(PacManState, state).no_pellet == 0
        pellet = sprites.dot(round(cell * PELLET_CELLS), self.theme.pellet)
        for index in np.flatnonzero(pellets != self._pellets_drawn):
            x, y = int(maze.xs[index]) * cell, int(maze.ys[index]) * cell
            self._maze.fill(self.theme.background, (x, y, cell, cell))
            if pellets[index]:
                sprites.stamp(self._maze, pellet, (x + cell / 2, y + cell / 2))
        self._pellets_drawn = pellets

    def _celebrate(self, surface: Surface, held: float) -> None:
        if self._lit_walls.size != self.field.size:
            self._lit_walls = draw_walls(self._layout.walls, int(self.scale), self.theme, self.theme.good)
        if not self.theme.flashes or held * VICTORY_FLASHES % 1 < 0.6:
            surface.blit(self._lit_walls, self.field)

    def _paint_player(self, surface: Surface, point: Point, moment: Moment, is_dying: bool) -> None:
        clock, heading = self.state.clock[0], self._heading
        gape = sprites.chewing(0.3 if clock["move"] == STAY else (clock["step"] + moment.between) / 2)
        if is_dying:
            heading, gape = UP, min(180, 30 + 10 * round((moment.held - DEATH_BEGINS) * 30))
        at = self.to_screen(point)
        halo = sprites.halo(round(self.scale * HALO_CELLS), self.theme.player, self.theme.glow)
        if gape < 180:
            sprites.stamp(surface, halo, at)
        pixels = round(self.scale * CHARACTER_CELLS)
        sprites.stamp(surface, sprites.muncher(pixels, self.theme.player, heading, gape), at)

    def _paint_ghost(self, surface: Surface, index: int, point: Point, moment: Moment) -> None:
        colour = self.theme.opponent(index)
        at = self.to_screen(point)
        frame = int(moment.seconds * RIPPLES_A_SECOND * sprites.GHOST_FRAMES) % sprites.GHOST_FRAMES
        pixels, heading = round(self.scale * CHARACTER_CELLS), int(self.state.headings[index])
        sprites.stamp(surface, sprites.halo(round(self.scale * HALO_CELLS), colour, self.theme.glow), at)
        sprites.stamp(surface, sprites.ghost(pixels, colour, index, heading, frame), at)


def _aside(ghosts: list[Point], index: int) -> Point:
    own, others = ghosts[index], ghosts[:index] + ghosts[index + 1 :]
    crowding = max([0, *(1 - dist(own, other) for other in others)])
    x, y = Vector2(ASIDE_CELLS * crowding, 0).rotate(225 + 90 * index) + own
    return x, y


RENDERER = PacManRenderer
