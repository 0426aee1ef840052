"""A friend's challenge during the run: the score to beat, and with a file the sender's shadow."""

from dataclasses import dataclass
from typing import Final

from pygame import Surface

from preyground.match.modes.outwit.shadow import Shadow
from preyground.store.challenges import Challenge
from preyground.ui.clock import Moment
from preyground.ui.renderers.outwit.flourishes import faded
from preyground.ui.renderers.outwit.renderer import BITE_TICKS, OutwitRenderer
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import mix
from preyground.worlds.outwit.tables.settings import ticks_in

OPACITY: Final = 110  # of 255


@dataclass(frozen=True)
class Race:
    challenge: Challenge
    shadow: Shadow | None  # None if the score is only claimed

    def draw_shadow(
        self, surface: Surface, renderer: OutwitRenderer, moment: Moment, seconds_left: float
    ) -> None:
        """The player's own shape, faint and grey, under a name. It is away while a catch costs it time."""
        if not self.shadow or (pose := self.shadow.pose(seconds_left)).is_caught:
            return
        before, theme, pixels = self.shadow.pose(seconds_left, 1), renderer.theme, renderer.body_pixels
        point = pose.place if before.is_caught else renderer.glide(before.place, pose.place, moment.between)
        strides = -ticks_in(seconds_left) / BITE_TICKS % 1 if before.place != pose.place else 1 / 3
        sprite = renderer.stage.player(pixels, theme.text, pose.heading, strides)
        renderer.stamp(surface, faded(sprite, OPACITY), point)
        style = Style(max(10, 0.36 * pixels), mix(theme.background, theme.text, 0.7), Face.BOLD)
        x, y = renderer.to_screen(point)
        write(surface, self.challenge.sender, style, (x, y - 0.55 * pixels), "midbottom")
