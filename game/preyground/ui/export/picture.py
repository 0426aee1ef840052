"""Pictures of a game as arrays, for callers that have no window and do not import pygame."""

from typing import Final

import numpy as np
import pygame
from numpy.typing import NDArray

from preyground.ui.clock import Moment
from preyground.ui.renderers import open_renderer
from preyground.worlds.contract.world import World
from preyground.worlds.engine.state import State

HEIGHT: Final = 464  # pixels, or as near as the game's grid allows


class Camera:
    def __init__(self, world: World) -> None:
        self._renderer = open_renderer(world)
        self._renderer.fit(pygame.Rect(0, 0, 4 * HEIGHT, HEIGHT))
        self._surface = pygame.Surface(self._renderer.field.size)

    def shoot(self, state: State) -> NDArray[np.uint8]:
        """RGB, indexed [y, x, channel]."""
        self._renderer.reset(state)
        seconds = state.clock[0]["tick"] / self._renderer.world.ticks_per_second
        self._renderer.draw(self._surface, self._surface.get_rect(), Moment(seconds=float(seconds)))
        return np.ascontiguousarray(pygame.surfarray.array3d(self._surface).swapaxes(0, 1), np.uint8)
