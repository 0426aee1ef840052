"""Call-outs over the field: rising words, with a burst of sparks."""

from dataclasses import dataclass
from math import tau
from random import Random
from typing import Final, NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from preyground.match.modes.status import Callout, CalloutKind
from preyground.ui.audio import tunes
from preyground.ui.audio.tunes import Tune
from preyground.ui.renderers.base import Renderer
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import Colour, mix

LIFE_SECONDS: Final = 1.5
SPARK_SECONDS: Final = 0.6
RISE_UNITS: Final = 36
MOST_SHOWN: Final = 6


class Look(NamedTuple):
    colour: str  # a field of the theme. A call-out that is "opponent" takes that opponent's colour.
    size: int = 17  # units
    sparks: int = 0
    tune: Tune | None = None


LOOKS: Final = {
    CalloutKind.FAKEOUT: Look("good", 22, 22, tunes.FAKEOUT),
    CalloutKind.READ: Look("opponent", 19, 0, tunes.READ),
}


@dataclass
class _Shown:
    callout: Callout
    sparks: list[Vector2]  # where each ends, in units from the call-out's place
    age: float = 0.0


class Effects:
    """`bold` scales the words up, for a projector."""

    def __init__(self, bold: float = 1.0) -> None:
        self._bold, self._rng = bold, Random(0)
        self._shown: list[_Shown] = []

    def update(self, seconds: float, callouts: list[Callout]) -> list[Tune]:
        """Returns the new call-outs' sounds."""
        for shown in self._shown:
            shown.age += seconds
        alive = [shown for shown in self._shown if shown.age < LIFE_SECONDS]
        self._shown = [*alive, *(_Shown(each, self._sparks(LOOKS[each.kind].sparks)) for each in callouts)]
        del self._shown[:-MOST_SHOWN]
        return [tune for each in callouts if (tune := LOOKS[each.kind].tune)]

    def draw(self, surface: Surface, renderer: Renderer, unit: float) -> None:
        theme, field = renderer.theme, renderer.field
        taken: list[Rect] = []
        for shown in self._shown:
            callout, look = shown.callout, LOOKS[shown.callout.kind]
            is_own = look.colour == "opponent"
            colour: Colour = theme.opponent(callout.opponent) if is_own else getattr(theme, look.colour)
            origin, words = renderer.to_screen(callout.at), callout.text
            if theme.flashes and shown.age < SPARK_SECONDS:
                _draw_sparks(surface, shown, origin, mix(colour, theme.text, 0.3), unit)
            size = min(look.size * unit * self._bold, 1.5 * field.width / (len(words) + 2))
            plate = Rect(0, 0, 0.6 * size * (len(words) + 1), 1.4 * size)
            plate.midbottom = (
                round(origin.x),
                round(origin.y - (1 + shown.age / LIFE_SECONDS) * RISE_UNITS * unit),
            )
            plate.clamp_ip(field)
            while plate.collidelist(taken) >= 0:  # towards the middle, where there is room
                plate.y += plate.height // 2 * (1 if origin.y < field.centery else -1) or 1
            taken.append(plate)
            faded = round(max(shown.age / LIFE_SECONDS - 0.7, 0) / 0.3 * 4) / 5
            _draw_plate(surface, plate, theme.background, 1 - faded)
            write(
                surface,
                words,
                Style(size, mix(colour, theme.background, faded), Face.BOLD),
                plate.center,
                "center",
            )

    def _sparks(self, count: int) -> list[Vector2]:
        return [
            Vector2(self._rng.uniform(24, 70), 0).rotate_rad(self._rng.uniform(0, tau)) for _ in range(count)
        ]


def _draw_sparks(surface: Surface, shown: _Shown, origin: Vector2, colour: Colour, unit: float) -> None:
    left = 1 - shown.age / SPARK_SECONDS
    for spark in shown.sparks:
        pygame.draw.circle(surface, colour, origin + spark * unit * (1 - left**2), max(1, 3.5 * unit * left))


def _draw_plate(surface: Surface, area: Rect, colour: Colour, opacity: float) -> None:
    """Dims the field behind the words, and leaves whoever is there in sight."""
    plate = Surface(area.size, pygame.SRCALPHA)
    pygame.draw.rect(plate, (*colour, round(190 * opacity)), plate.get_rect(), border_radius=area.height // 3)
    surface.blit(plate, area)
