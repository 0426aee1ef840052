"""An opponent for the pages of a career, which have no game open. Import it late: it loads numba."""

from pygame import Surface, Vector2

from preyground.ui.renderers import sprites
from preyground.ui.renderers.deadend import animals
from preyground.ui.renderers.outwit.trait_art import silhouette
from preyground.ui.theme import Colour, mix
from preyground.worlds.engine.moves import STAY
from preyground.worlds.outwit.tables.traits import TRAITS
from preyground.worlds.registry import GAMES


def draw_opponent(
    surface: Surface, at: tuple[float, float], game: str, trait: int, colour: Colour, body_pixels: float
) -> None:
    pixels = round(body_pixels)
    if name := TRAITS[trait].name:
        sprites.stamp(surface, silhouette(pixels, name, mix(colour, sprites.WHITE, 0.7)), at)
    is_dog = GAMES[game].opponent == "dog"
    body = (
        animals.dog(pixels, colour, 0, STAY, animals.Mood.CALM)
        if is_dog
        else sprites.ghost(pixels, colour, None, STAY, 0)
    )
    sprites.stamp(surface, body, Vector2(at))
