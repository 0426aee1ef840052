"""What differs between the games: the scenery, the food, and the characters' bodies."""

from abc import ABC, abstractmethod
from random import Random
from typing import ClassVar, Final, cast

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from preyground.match.generated.mazes import wall_colour
from preyground.ui.renderers import sprites
from preyground.ui.renderers.base import Point, Renderer
from preyground.ui.renderers.deadend import animals
from preyground.ui.renderers.deadend.animals import Mood
from preyground.ui.renderers.deadend.renderer import SPRITE_SIZE
from preyground.ui.renderers.deadend.scenery import BORDER, draw_scenery
from preyground.ui.renderers.mspacman.renderer import BOW
from preyground.ui.renderers.mspacman.scenery import draw_maze, maze_colour
from preyground.ui.theme import Colour, Theme, mix
from preyground.worlds.deadend.outwit.board import TOUCHING, VERGE
from preyground.worlds.deadend.world import DeadEndWorld
from preyground.worlds.engine.moves import RIGHT, STAY, UP
from preyground.worlds.maze.graph import WALL
from preyground.worlds.mspacman.world import MsPacManWorld
from preyground.worlds.outwit.world.base import OutwitWorld
from preyground.worlds.outwit.world.maze import MazeWorld

GRASS: Final = (70, 170, 90)


class Stage(ABC):
    """Lengths are in the units of the game's view."""

    body_width: ClassVar[float]  # of a character's sprite
    trait_scale: ClassVar[float] = 1.0  # on a trait's silhouette, so that it fits the body
    initial_height: ClassVar[float]  # where an opponent wears its initial, as a share of its sprite
    stretch_width: ClassVar[float]  # within which a pounce catches
    food_width: ClassVar[float]
    portrait_heading: ClassVar[int]
    ready_seconds: ClassVar[float]

    def __init__(self, world: OutwitWorld, theme: Theme) -> None:
        self._world, self._theme = world, theme

    @abstractmethod
    def backdrop(self, size: tuple[int, int], scale: float) -> Surface:
        """All that never changes."""

    @abstractmethod
    def food(self, pixels: int) -> Surface: ...

    @abstractmethod
    def player(self, pixels: int, colour: Colour, heading: int, strides: float) -> Surface: ...

    @abstractmethod
    def caught_player(self, pixels: int, share: float) -> Surface:
        """At this share of the pause after a catch."""

    @abstractmethod
    def opponent(self, pixels: int, colour: Colour, heading: int, frame: int, mood: Mood) -> Surface: ...

    def visit_grid(self, visits: NDArray[np.float64], classic: Renderer) -> NDArray[np.float64]:
        return classic.visit_grid(visits)

    def mouths(self, point: Point) -> list[Point]:
        """Where else someone at this point shows: the other end of the tunnel whose mouth they are in."""
        return []


class Maze(Stage):
    body_width, initial_height, stretch_width, food_width = 1.7, 0.24, 1.25, 0.27
    portrait_heading, ready_seconds = RIGHT, 0.9

    def __init__(self, world: OutwitWorld, theme: Theme) -> None:
        super().__init__(world, theme)
        self._layout, board, classic = cast(MazeWorld, world).layout, world.board, world.classic
        self._tunnels = [(board.maze.xs[cell], board.maze.ys[cell]) for cell in np.flatnonzero(board.tunnels)]
        self._bow, self._colour = None, wall_colour(world.options.stage.texts[0])
        if isinstance(classic, MsPacManWorld):
            self._bow, self._colour = BOW, maze_colour(classic, 0)

    def backdrop(self, size: tuple[int, int], scale: float) -> Surface:
        """A tunnel's floor is ribbed, like a road on which to slow down."""
        theme, tile, walls = self._theme, int(scale), self._layout.walls
        colour = (self._colour if theme.glow else None) or theme.wall
        picture = draw_maze(self._layout, tile, theme, colour)
        for x, y in self._tunnels:
            is_level = 0 < y < len(walls) - 1 and walls[y - 1, x] and walls[y + 1, x]
            for share in (0.25, 0.75):
                rib = Rect(0, 0, max(1, 0.16 * tile), 0.9 * tile)
                rib.size = rib.size if is_level else rib.size[::-1]
                along = Vector2(share, 0.5) if is_level else Vector2(0.5, share)
                rib.center = (along + Vector2(int(x), int(y))) * tile
                picture.fill(mix(theme.background, colour, 0.36), rib)
        return picture

    def food(self, pixels: int) -> Surface:
        return sprites.dot(pixels, self._theme.pellet)

    def player(self, pixels: int, colour: Colour, heading: int, strides: float) -> Surface:
        bow = self._bow and (self._bow if colour == self._theme.player else colour)
        return sprites.muncher(pixels, colour, heading, sprites.chewing(strides), bow)

    def caught_player(self, pixels: int, share: float) -> Surface:
        gape = min(180, 20 + 10 * round(max(share - 0.3, 0) * 26))
        return sprites.muncher(pixels, self._theme.player, UP, gape, self._bow)

    def opponent(self, pixels: int, colour: Colour, heading: int, frame: int, mood: Mood) -> Surface:
        return sprites.ghost(pixels, colour, None, heading, frame, mood is Mood.DAZED)

    def visit_grid(self, visits: NDArray[np.float64], classic: Renderer) -> NDArray[np.float64]:
        cell_at = cast(MazeWorld, self._world).cell_at
        return np.where(cell_at == WALL, 0.0, visits[cell_at])

    def mouths(self, point: Point) -> list[Point]:
        (x, y), walls = point, self._layout.walls
        height, width = walls.shape
        if not 0.4 < x < width - 1.4 and not walls[round(y) % height, [0, -1]].any():
            return [(x + width * (1 if x < width / 2 else -1), y)]
        if not 0.4 < y < height - 1.4 and not walls[[0, -1], round(x) % width].any():
            return [(x, y + height * (1 if y < height / 2 else -1))]
        return []


class Arena(Stage):
    body_width, initial_height, stretch_width, food_width = SPRITE_SIZE, 0.38, 2 * TOUCHING, 22.0
    trait_scale, portrait_heading, ready_seconds = 0.92, STAY, 0.35

    def backdrop(self, size: tuple[int, int], scale: float) -> Surface:
        arena, theme, rng = cast(DeadEndWorld, self._world.classic).arena, self._theme, Random(0)
        picture = draw_scenery(arena, size, scale, theme)
        for left in (0, arena.width - VERGE):
            verge = Rect([length * scale for length in (BORDER + left, BORDER, VERGE, arena.height)])
            picture.fill(mix((0, 0, 0), GRASS, 0.13), verge, pygame.BLEND_RGB_ADD)
            for row, column in np.ndindex(int(arena.height / 14) - 1, 3):
                x, y = (column + 0.25 + 0.5 * rng.random()) * VERGE / 3, (row + 1.4 + 0.5 * rng.random()) * 14
                root, colour = Vector2(x, y) * scale + verge.topleft, mix(theme.background, GRASS, 0.5)
                for lean in (-28, 0, 28):
                    tip = root + Vector2(0, -rng.uniform(5, 8) * scale).rotate(lean)
                    pygame.draw.aaline(picture, colour, root, tip)
        return picture

    def food(self, pixels: int) -> Surface:
        return animals.fish(pixels)

    def player(self, pixels: int, colour: Colour, heading: int, strides: float) -> Surface:
        return animals.cat(pixels, colour, heading, Mood.CALM)

    def caught_player(self, pixels: int, share: float) -> Surface:
        return animals.cat(pixels, self._theme.player, STAY, Mood.DAZED)

    def opponent(self, pixels: int, colour: Colour, heading: int, frame: int, mood: Mood) -> Surface:
        return animals.dog(pixels, colour, 0, heading, mood)


def open_stage(world: OutwitWorld, theme: Theme) -> Stage:
    return Maze(world, theme) if isinstance(world, MazeWorld) else Arena(world, theme)
