"""How an opponent looks: its body, its trait, and what each phase does to them."""

from functools import lru_cache
from math import pi, sin
from typing import TYPE_CHECKING, Final

import pygame
from pygame import Rect, Surface, Vector2

from preyground.match.modes.result import OPPONENT_NAMES
from preyground.ui.clock import Moment
from preyground.ui.renderers import sprites
from preyground.ui.renderers.base import Point
from preyground.ui.renderers.deadend.animals import Mood
from preyground.ui.renderers.mspacman.renderer import FRIGHTENED as EDIBLE_COLOUR
from preyground.ui.renderers.outwit.flourishes import ICE, draw_timer, faded
from preyground.ui.renderers.outwit.nemesis_art import put_crown_on
from preyground.ui.renderers.outwit.stages import Stage
from preyground.ui.renderers.outwit.trait_art import SHELL, SPAN, egg, silhouette
from preyground.ui.renderers.sprites import INK, WHITE, Sketch
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import Colour, mix
from preyground.worlds.engine.moves import STAY
from preyground.worlds.outwit.tables import phases
from preyground.worlds.outwit.tables.traits import NO_TRAIT, TRAITS
from preyground.worlds.outwit.world.status import OpponentPicture

if TYPE_CHECKING:
    from preyground.ui.renderers.outwit.renderer import OutwitRenderer

RECOVERY_WARNING_SECONDS: Final = 1.0
FLASHES_A_SECOND: Final = 3
HOMING_SHARE: Final = 0.4  # of its time away, in which an eaten opponent's eyes go home
LEAVING_SECONDS: Final = 0.4  # from its home to where it comes on
AWAY_OPACITY: Final = 110


def figure(stage: Stage, pixels: int, seat: int | None, trait: int, colour: Colour) -> Surface:
    """An opponent at rest, whose body is `pixels` wide. The picture is SPAN times that."""
    return _dressed(stage, stage.opponent(pixels, colour, STAY, 0, Mood.CALM), seat, trait, colour)


def _dressed(stage: Stage, body: Surface, seat: int | None, trait: int, colour: Colour) -> Surface:
    initial = "" if seat is None else OPPONENT_NAMES[seat][0] if seat < len(OPPONENT_NAMES) else str(seat + 1)
    return _compose(body, TRAITS[trait].name, colour, stage.trait_scale, initial, stage.initial_height)


@lru_cache(maxsize=512)
def _compose(
    body: Surface, trait: str, colour: Colour, trait_scale: float, initial: str, height: float
) -> Surface:
    """The initial of its name tells the seats apart without colour."""
    picture = Surface((round(body.width * SPAN),) * 2, pygame.SRCALPHA)
    middle = Vector2(picture.size) / 2
    if trait:
        pale = mix(colour, WHITE, 0.35 if colour == EDIBLE_COLOUR else 0.7)
        sprites.stamp(picture, silhouette(round(body.width * trait_scale), trait, pale), middle)
    sprites.stamp(picture, body, middle)
    if initial:
        at = (middle.x, middle.y + height * body.width)
        if height > 0.3:  # it hangs below the body, as a tag
            sprites.stamp(picture, sprites.dot(round(0.3 * body.width), colour), at)
        write(
            picture,
            initial,
            Style((0.24 if height > 0.3 else 0.3) * body.width, INK, Face.BOLD),
            at,
            "center",
        )
    return picture


def place_while_away(opponent: OpponentPicture) -> Point:
    """An eaten opponent goes home in a straight line, waits, and moves to where it comes on."""
    home = Vector2(opponent.home)
    if _is_going_home(opponent):
        x, y = Vector2(opponent.phase_began_at).lerp(home, opponent.progress / HOMING_SHARE)
    else:
        x, y = Vector2(opponent.entry).lerp(home, min(opponent.seconds_left / LEAVING_SECONDS, 1))
    return x, y


def _is_going_home(opponent: OpponentPicture) -> bool:
    """One that waits its turn as a round begins is away too, but was never eaten."""
    return opponent.progress < HOMING_SHARE and opponent.phase_began_at != opponent.entry


def paint_opponent(
    renderer: "OutwitRenderer", surface: Surface, seat: int, point: Point, moment: Moment
) -> None:
    opponent, theme, pixels = renderer.picture.opponents[seat], renderer.theme, renderer.body_pixels
    phase, colour, at = opponent.phase, theme.opponent(seat), renderer.to_screen(point)
    if phase == phases.HATCHING:
        _paint_egg(renderer, surface, seat, at, moment)
        return
    if phase == phases.AWAY and _is_going_home(opponent):
        renderer.stamp(surface, sprites.ghost(pixels, None, None, STAY, 0), point)
        return
    is_edible = phase in (phases.STUNNED, phases.FRIGHTENED)
    is_rushing = opponent.is_sprinting or phase in (phases.LEAPING, phases.CHARGING)
    mood = (
        Mood.KEEN
        if is_rushing or phase == phases.CROUCHING
        else Mood.GLAD
        if opponent.is_lured
        else Mood.CALM
    )
    if is_edible:
        colour, mood = _edible_colour(renderer, opponent.seconds_left), Mood.DAZED
    frame = (
        int(moment.seconds * 10) % sprites.GHOST_FRAMES if phase in (phases.HUNTING, phases.FRIGHTENED) else 0
    )
    body = renderer.stage.opponent(pixels, colour, opponent.heading, frame, mood)
    sprite = _dressed(renderer.stage, body, None if is_edible else seat, opponent.trait, colour)
    if phase == phases.AWAY:
        renderer.stamp(surface, faded(sprite, AWAY_OPACITY), point)
        if renderer.nemesis_name(seat):
            put_crown_on(surface, at, pixels)
        return
    if is_rushing and not moment.held:
        for earlier, opacity in renderer.wake_of(1 + seat):
            renderer.stamp(surface, faded(body, opacity), earlier)
    renderer.stamp(surface, sprites.halo(round(1.8 * pixels), colour, theme.glow), point)
    if phase == phases.CROUCHING:
        squash = 0.3 * min(3 * opponent.progress, 1)
        sprite = pygame.transform.smoothscale_by(sprite, (1 + squash / 2, 1 - squash))
        at += Vector2(0.04 * sin(50 * moment.seconds) * theme.flashes, 0.4 * squash) * pixels
        sprites.stamp(surface, sprite, at)
    elif phase == phases.LEAPING:
        sprites.stamp(
            surface, pygame.transform.smoothscale_by(sprite, 1 + 0.6 * sin(pi * opponent.progress)), at
        )
    else:
        renderer.stamp(surface, sprite, point)
    if renderer.nemesis_name(seat):
        put_crown_on(surface, at, pixels)
    if phase == phases.FROZEN:
        renderer.stamp(surface, _ice(round(1.1 * pixels)), point)
    if is_edible or phase == phases.FROZEN:
        # The time left, in its own colour. A bar leaves its outline clear.
        bar = Rect(0, 0, pixels * (1 - opponent.progress), renderer.line_pixels + 1)
        surface.fill(theme.opponent(seat), bar.move_to(center=(at.x, at.y + 0.56 * pixels)))
    if phase == phases.STUNNED:
        for star in range(3):
            orbit = Vector2(0.5 * pixels, 0).rotate(300 * moment.seconds + 120 * star)
            spot = (at.x + orbit.x, at.y + 0.3 * orbit.y - 0.55 * pixels)
            sprites.stamp(surface, _star(round(0.4 * pixels), theme.player), spot)
    elif opponent.is_fleeing:
        for side in (-1, 1):
            fall = 0.2 * ((2 * moment.seconds + side / 4) % 1)
            sprites.stamp(
                surface, _sweat(round(0.36 * pixels)), at + Vector2(side * 0.5, fall - 0.5) * pixels
            )
    elif opponent.is_sprinting or opponent.is_lured:
        sign = _sign(round(0.5 * pixels), *(("?", theme.good) if opponent.is_lured else ("!", theme.text)))
        sprites.stamp(surface, sign, at + Vector2(0.45, -0.55) * pixels)


def _edible_colour(renderer: "OutwitRenderer", seconds_left: float) -> Colour:
    if seconds_left > RECOVERY_WARNING_SECONDS:
        return EDIBLE_COLOUR
    if renderer.theme.flashes:
        return renderer.theme.text if seconds_left * FLASHES_A_SECOND % 1 > 0.5 else EDIBLE_COLOUR
    return mix(renderer.theme.text, EDIBLE_COLOUR, round(2 * seconds_left / RECOVERY_WARNING_SECONDS + 1) / 4)


def _paint_egg(renderer: "OutwitRenderer", surface: Surface, seat: int, at: Vector2, moment: Moment) -> None:
    """It rocks harder as it cracks, and the trait grows out of the shell."""
    opponent = renderer.picture.opponents[seat]
    colour = renderer.theme.opponent(seat)
    pixels = renderer.body_pixels
    sprites.stamp(surface, sprites.halo(3 * pixels, SHELL, renderer.theme.glow), at)
    if opponent.trait != NO_TRAIT:
        grown = round(pixels * renderer.stage.trait_scale)
        shape = silhouette(grown, TRAITS[opponent.trait].name, mix(colour, WHITE, 0.7))
        sprites.stamp(surface, pygame.transform.smoothscale_by(shape, min(0.4 + opponent.progress, 1)), at)
    tilt = 18 * opponent.progress * sin(14 * moment.seconds)
    sprites.stamp(
        surface, pygame.transform.rotozoom(egg(pixels, colour, opponent.progress > 0.5), tilt, 1), at
    )
    draw_timer(surface, at, 0.95 * pixels, 1 - opponent.progress, colour, renderer.line_pixels)


@lru_cache(maxsize=4)
def _ice(pixels: int) -> Surface:
    sketch = Sketch(pixels, ICE)
    for colour, reach in ((ICE, 0.98), ((*ICE, 120), 0.86)):
        sketch.polygon(colour, [(x * reach, y * reach) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])
    sketch.polygon(WHITE, [(-0.75, -0.3), (-0.3, -0.75), (-0.05, -0.75), (-0.75, -0.05)])
    return sketch.finish()


@lru_cache(maxsize=4)
def _sweat(pixels: int) -> Surface:
    sketch = Sketch(pixels, ICE)
    sketch.circle(ICE, (0, 0.4), 0.55)
    sketch.polygon(ICE, [(0, -1), (0.5, 0.18), (-0.5, 0.18)])
    return sketch.finish()


@lru_cache(maxsize=8)
def _star(pixels: int, colour: Colour) -> Surface:
    sketch = Sketch(pixels, colour)
    sketch.polygon(colour, [Vector2(0, -0.45 if n % 2 else -1).rotate(36 * n) for n in range(10)])
    return sketch.finish()


@lru_cache(maxsize=8)
def _sign(pixels: int, letter: str, colour: Colour) -> Surface:
    sign = sprites.dot(pixels, colour).copy()
    write(sign, letter, Style(0.9 * pixels, INK, Face.BOLD), sign.get_rect().center, "center")
    return sign
