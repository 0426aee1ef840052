"""Colours, and the choices that change how everything is drawn."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Final

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Theme:
    background: Colour = (8, 9, 24)
    panel: Colour = (17, 20, 46)
    line: Colour = (46, 53, 102)
    text: Colour = (238, 241, 255)
    muted: Colour = (156, 166, 210)
    accent: Colour = (64, 226, 255)
    good: Colour = (96, 240, 160)
    bad: Colour = (255, 98, 120)
    wall: Colour = (86, 122, 255)
    pellet: Colour = (255, 226, 190)
    player: Colour = (255, 216, 48)
    opponents: tuple[Colour, ...] = (
        (255, 78, 92),
        (255, 146, 222),
        (64, 226, 255),
        (255, 162, 66),
        (128, 236, 110),
        (184, 142, 255),
    )
    glow: float = 1.0  # the strength of soft light around bright things
    flashes: bool = True  # when False, whatever would blink fades or stays lit

    def opponent(self, index: int) -> Colour:
        return self.opponents[index % len(self.opponents)]


NEON: Final = Theme()
HIGH_CONTRAST: Final = Theme(
    background=(0, 0, 0),
    panel=(0, 0, 0),
    line=(150, 150, 150),
    text=(255, 255, 255),
    muted=(225, 225, 225),
    accent=(0, 255, 255),
    wall=(255, 255, 255),
    pellet=(255, 255, 255),
    player=(255, 255, 0),
    glow=0.0,
)


@lru_cache(maxsize=1024)
def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
