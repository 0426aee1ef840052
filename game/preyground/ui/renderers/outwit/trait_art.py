"""Each trait's silhouette and sound. A trait changes an opponent's outline, so it can be told without colour.

Shapes are drawn behind a body that spans -0.74 to 0.74 each way, with y downwards, and may reach to SPAN.
Only the right half is given, and it is mirrored.
"""

from functools import lru_cache
from typing import Final, NamedTuple

from pygame import Surface, Vector2

from preyground.ui.audio.tunes import Note, Tune, melody
from preyground.ui.renderers.base import Point
from preyground.ui.renderers.sprites import INK, Sketch
from preyground.ui.theme import Colour

SPAN: Final = 1.8
EDGE: Final = 0.09  # the width of the dark line that sets a shape off from the walls behind it
PORTRAIT_PIXELS: Final = 110  # from this size it stands on a plain panel, and that line is slow to draw
SHELL: Final = (250, 244, 226)  # of the egg that a trait hatches from

Shape = list[Point]


class TraitArt(NamedTuple):
    tune: Tune  # at its birth, and when it is provoked
    shapes: tuple[Shape, ...]
    details: tuple[Shape, ...] = ()  # dark, on top of the shapes


def disc(x: float, y: float, radius: float) -> Shape:
    return [(x + rim.x, y + rim.y) for rim in (Vector2(radius, 0).rotate(18 * n) for n in range(20))]


def stroke(width: float, *points: Point) -> tuple[Shape, ...]:
    """A thick line with round joints."""
    shapes = [disc(x, y, width / 2) for x, y in points]
    for start, end in zip(map(Vector2, points), map(Vector2, points[1:]), strict=False):
        aside = (end - start).normalize().rotate(90) * width / 2
        shapes.append([(x, y) for x, y in (start + aside, end + aside, end - aside, start - aside)])
    return tuple(shapes)


def _spike(degrees: float) -> Shape:
    corners = (Vector2(x, y).rotate(degrees) for x, y in ((-0.3, -0.6), (0, -1.5), (0.3, -0.6)))
    return [(x, y) for x, y in corners]


TRAIT_ART: Final = {
    "blocker": TraitArt(  # a shield
        (Note(196, 0.07, 180, "square", 0.3), Note(0, 0.04), Note(147, 0.26, 140, "square", 0.3)),
        ([(0, -1.1), (1.22, -1.3), (1.22, 0.35), (0.85, 1.05), (0, 1.62)],),
        ([(0, -0.83), (0.9, -0.95), (0.9, 0.35), (0.68, 0.88), (0, 1.2)],),
    ),
    "tracker": TraitArt(  # antennae
        melody(1568, 0, 1568, 0, 2093, seconds=0.045, wave="sine", loudness=0.3),
        (*stroke(0.2, (0.25, -0.55), (0.62, -1.3)), disc(0.68, -1.36, 0.34)),
    ),
    "snapper": TraitArt(  # pincers
        (Note(900, 0.05, 200, "square", 0.25), Note(0, 0.05)) * 3,
        (
            *stroke(0.26, (0.6, 0.4), (1.1, 0.3), (1.2, -0.1)),
            [(1.2, 0.1), (0.8, -0.15), (0.72, -0.6), (0.98, -1.2), (1.2, -0.45)],
            [(1.2, 0.1), (1.6, -0.15), (1.7, -0.6), (1.48, -1.2), (1.2, -0.45)],
        ),
    ),
    "tunneller": TraitArt(  # a drill
        tuple(Note(hertz, 0.05, hertz * 1.5, "square", 0.22) for hertz in range(110, 250, 20)),
        ([(0, -1.76), (0.82, -0.42), (0, -0.42)],),
        (*stroke(0.08, (0, -1.22), (0.3, -1.22)), *stroke(0.08, (0, -0.92), (0.48, -0.92))),
    ),
    "ironclad": TraitArt(  # spikes all round
        (Note(1245, 0.05, 1180, "square", 0.2), Note(311, 0.12, None, "square", 0.25), Note(466, 0.24)),
        tuple(_spike(degrees) for degrees in range(0, 181, 36)),
    ),
    "acrobat": TraitArt(  # wings
        (Note(330, 0.13, 990, "sine", 0.4), Note(495, 0.2, 1480, "sine", 0.4)),
        ([(0.6, -0.2), (1.74, -0.52), (1.66, -0.1), (1.36, 0.0), (1.5, 0.26), (1.1, 0.32), (1.14, 0.6),
          (0.6, 0.5)],),
    ),
    "climber": TraitArt(  # a spider's legs
        melody(523, 587, 659, 740, 831, 932, seconds=0.035, loudness=0.35),
        (
            *stroke(0.19, (0.6, -0.1), (1.3, -0.3), (1.6, 0.75)),
            *stroke(0.19, (0.6, 0.3), (1.05, 0.4), (1.15, 1.3)),
            *stroke(0.19, (0.4, 0.6), (0.62, 0.95), (0.55, 1.55)),
        ),
    ),
    "furnace": TraitArt(  # flames
        (Note(90, 0.3, 360, "square", 0.25), Note(360, 0.12, 240, "square", 0.2)),
        ([(0, -1.76), (0.24, -1.42), (0.36, -1.08), (0.62, -1.3), (0.78, -1.68), (1.0, -1.25), (1.04, -0.85),
          (0.9, -0.45), (0.66, -0.15), (0, -0.15)],),
    ),
    "floater": TraitArt(  # a propeller
        (Note(660, 0.05, 740, "sine", 0.35), Note(740, 0.05, 660, "sine", 0.35)) * 4,
        (
            *stroke(0.22, (0, -0.6), (0, -1.3)),
            [(0.72 + 0.7 * x, -1.3 + 0.24 * y) for x, y in disc(0, 0, 1)],
        ),
    ),
    "daredevil": TraitArt(  # a cape
        melody(392, 392, 587, seconds=0.08, wave="square", loudness=0.22),
        ([(0, -0.3), (0.72, -0.3), (1.55, 1.4), (1.0, 1.2), (0.55, 1.5), (0, 1.26)],),
        ([(0, 0), (0.62, 0), (0.88, 1.0), (0, 1.0)],),
    ),
}  # fmt: skip


@lru_cache(maxsize=256)
def silhouette(body_pixels: int, trait: str, colour: Colour) -> Surface:
    """What a trait adds to a body whose own sprite is `body_pixels` wide. It goes behind the body."""
    art, sketch = TRAIT_ART[trait], Sketch(round(body_pixels * SPAN), INK)
    edges = [
        (INK, art.shapes, Vector2(EDGE, 0).rotate(60 * n)) for n in range(6 * (body_pixels < PORTRAIT_PIXELS))
    ]
    for ink, shapes, shift in (*edges, (colour, art.shapes, Vector2()), (INK, art.details, Vector2())):
        for shape in shapes:
            for side in (-1, 1):
                sketch.polygon(ink, [((side * x + shift.x) / SPAN, (y + shift.y) / SPAN) for x, y in shape])
    return sketch.finish()


@lru_cache(maxsize=32)
def egg(pixels: int, colour: Colour, is_cracked: bool = False) -> Surface:
    sketch = Sketch(pixels, SHELL)
    sketch.polygon(SHELL, [(x * (0.74 + 0.13 * y), 0.95 * y) for x, y in disc(0, 0, 1)])
    for x, y, radius in ((-0.3, 0.42, 0.2), (0.34, 0.3, 0.15), (0.08, -0.5, 0.17)):
        sketch.circle(colour, (x, y), radius)
    if is_cracked:
        crack = [(-0.72 + 0.24 * step, 0.06 if step % 2 else -0.2) for step in range(7)]
        sketch.polygon(INK, [*crack, *((x, y + 0.14) for x, y in reversed(crack))])
    return sketch.finish()
