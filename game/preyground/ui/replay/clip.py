"""A few seconds of a game, shown again and again from the states that it went through."""

from typing import Final

from pygame import Rect, Surface, Vector2
from pygame.math import clamp

from preyground.ui.clock import LONGEST_FRAME_SECONDS, Moment
from preyground.ui.renderers import open_renderer, sprites
from preyground.ui.theme import Theme
from preyground.worlds.contract.world import World
from preyground.worlds.engine.state import State

PAUSE_SECONDS: Final = 1.0  # on its last moment


class Clip:
    def __init__(self, world: World, states: list[State], theme: Theme, zoom: float = 1.0) -> None:
        """With a `zoom` above 1, it shows only the part of the field around the player."""
        self._states, self._rate, self._zoom = states, world.ticks_per_second, zoom
        self.showings = 0  # finished so far
        self._renderer = open_renderer(world, theme)
        self._renderer.multiplier = None
        self.rewind()

    @property
    def is_at_end(self) -> bool:
        return self._shown == len(self._states) - 1

    def update(self, seconds: float) -> None:
        self._seconds += min(seconds, LONGEST_FRAME_SECONDS)
        if self._seconds > len(self._states) / self._rate + PAUSE_SECONDS:
            self.showings += 1
            self.rewind()
        while self._shown < min(self._seconds * self._rate, len(self._states) - 1):
            self._shown += 1
            self._renderer.observe(self._states[self._shown])

    def draw(self, surface: Surface, area: Rect, marked: int | None, unit: float) -> None:
        """`marked` is an opponent to draw a ring round."""
        if not self._states:
            return
        renderer = self._renderer
        moment = Moment(min(self._seconds * self._rate - self._shown + 1, 1), self._seconds)
        surface.set_clip(area.clip(outer := surface.get_clip()))
        renderer.draw(surface, self._whole_field(area, moment), moment)
        if marked is not None:
            pixels = round(3.4 * renderer.actor_radius * renderer.scale)
            at = renderer.positions(moment)[1 + marked]
            ring = sprites.ring(pixels, renderer.theme.text, max(2, round(2 * unit)))
            sprites.stamp(surface, ring, renderer.to_screen(at))
        surface.set_clip(outer)

    def _whole_field(self, area: Rect, moment: Moment) -> Rect:
        """Where it must lie for `area` to show the player, and nothing beyond the field's edges."""
        renderer = self._renderer
        renderer.fit(area.scale_by(self._zoom))
        whole = renderer.field.copy()
        player = renderer.to_screen(renderer.positions(moment)[0])
        spare = Vector2(max(whole.width - area.width, 0), max(whole.height - area.height, 0)) / 2
        x, y = area.center - player
        return area.scale_by(self._zoom).move(clamp(x, -spare.x, spare.x), clamp(y, -spare.y, spare.y))

    def rewind(self) -> None:
        self._seconds, self._shown = 0.0, 0
        if self._states:
            self._renderer.reset(self._states[0])
