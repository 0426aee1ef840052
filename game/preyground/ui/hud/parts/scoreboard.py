"""The field with what is written over and above it: the score, the ready count and marks on new opponents."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from typing import Final, Protocol

import pygame
from pygame import Rect, Surface, Vector2

from preyground.ui.clock import Moment, Phase
from preyground.ui.layout import SMALL_TEXT, draw_panel
from preyground.ui.playing.session import Session
from preyground.ui.renderers import sprites
from preyground.ui.renderers.base import Renderer
from preyground.ui.text import ARCADE_GRID, Face, Style, clock_time, write
from preyground.ui.theme import Colour, mix
from preyground.worlds.engine.state import CAUGHT

SCOREBOARD_UNITS: Final = 52  # high
MARK_SECONDS: Final = 2.0
CLOSING_SHARE: Final = 0.25  # of that time, in which its ring closes in
MARK_SHADES: Final = 4  # few enough to cache
BANNER_UNITS: Final = 32
BANNER_HEIGHTS: Final = (0.5, 0.62, 0.25, 0.75)  # down the field, the likeliest first


class Drawable(Protocol):
    """What a banner is drawn over: a `Session` or a `ReplayViewer`."""

    @property
    def renderer(self) -> Renderer: ...

    @property
    def moment(self) -> Moment: ...


def draw_scoreboard(surface: Surface, area: Rect, session: Session, unit: float) -> None:
    theme, figures = session.renderer.theme, _readouts(session)
    score = next(iter(figures))
    label_style = Style(SMALL_TEXT * unit, theme.muted)
    # Room is shared out in whole fives of letters, so that columns hold still as figures grow.
    shares = [max(7, -(-len(value) // 5) * 5) + 1 for value in figures.values()]
    letter, left = area.width / sum(shares), float(area.left)
    for (label, value), share in zip(figures.items(), shares, strict=True):
        middle, left = left + letter * share / 2, left + letter * share
        colour = theme.player if label == score else theme.text
        write(surface, label, label_style, (middle, area.top), "midtop")
        style = Style(24 * unit, colour, Face.BOLD).shrunk_to_fit(1, letter)
        write(surface, value, style, (middle, area.top + 32 * unit), "center")


def time_left(seconds: float) -> str:
    return clock_time(ceil(seconds))


def _readouts(session: Session) -> dict[str, str]:
    """The labelled figures above the field, the score first."""
    status, best = session.status, session.saver.best
    figures = {"SCORE" if status.multiplier == 1 else f"SCORE x{status.multiplier}": str(status.points)}
    if status.seconds_left is not None:
        figures["TIME"] = time_left(status.seconds_left)
        return figures
    if best is not None and session.is_human:
        figures["BEST"] = str(max(best, status.points * session.mode.is_eligible))
    return figures | dict([status.progress]) | session.renderer.readouts()


def draw_marks(surface: Surface, session: Session, unit: float) -> None:
    """Rings each opponent that learning has just replaced."""
    renderer = session.renderer
    if session.is_fast_forwarding or session.match.round_over:  # its ending may hide them
        return
    for place, point in enumerate(renderer.positions(session.moment)[1:]):
        age = (session.seconds - session.replaced_at[place]) / MARK_SECONDS
        if age < 1:
            at, size = renderer.to_screen(point), renderer.actor_radius * renderer.scale
            slack = 0 if session.is_paused else max(1 - age / CLOSING_SHARE, 0)
            radius, width = size * (1.4 + 1.5 * slack**2), max(2, round(2.5 * unit))
            colour = mix(
                renderer.theme.text, renderer.theme.opponent(place), int(age * MARK_SHADES) / MARK_SHADES
            )
            if slack:  # too quick to need smoothing, which is slow
                pygame.draw.circle(surface, colour, at, radius, width)
            else:
                sprites.stamp(surface, sprites.ring(round(2 * radius), colour, width), at)
            tag = Rect(0, 0, 38 * unit, 19 * unit)
            tag.midbottom = (round(at.x), round(at.y - radius))
            tag.clamp_ip(renderer.field)
            pygame.draw.rect(surface, colour, tag, border_radius=round(4 * unit))
            style = Style(SMALL_TEXT * unit, renderer.theme.background, Face.BOLD)
            write(surface, "NEW", style, tag.center, "center")


def draw_brackets(surface: Surface, session: Session, place: int, unit: float) -> None:
    """Draws corner brackets around one opponent."""
    renderer = session.renderer
    at = renderer.to_screen(renderer.positions(session.moment)[1 + place])
    reach = 1.35 * renderer.actor_radius * renderer.scale
    for x, y in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        bracket = [
            at + reach * Vector2(x * across, y * along) for across, along in ((0.5, 1), (1, 1), (1, 0.5))
        ]
        pygame.draw.lines(surface, renderer.theme.text, False, bracket, max(1, round(2 * unit)))


def draw_rivals_tag(surface: Surface, session: Session, unit: float) -> None:
    """Writes P1 or P2 over the opponent that a person steers."""
    if session.rival:
        renderer, seat = session.renderer, session.rival.place
        at = renderer.to_screen(renderer.positions(session.moment)[1 + seat])
        tag = Rect(0, 0, 26 * unit, 17 * unit)
        tag.midbottom = round(at.x), round(at.y - 1.1 * renderer.actor_radius * renderer.scale)
        pygame.draw.rect(surface, renderer.theme.opponent(seat), tag, border_radius=tag.height // 3)
        style = Style(14 * unit, renderer.theme.background, Face.BOLD)
        write(surface, f"P{2 - session.mode.runner}", style, tag.center, "center")


@contextmanager
def behind_the_characters(surface: Surface, session: Session) -> Iterator[None]:
    """Clips drawing inside the `with` block to the field, and keeps it from covering the characters."""
    renderer, clip, discs = session.renderer, surface.get_clip(), []
    for point in renderer.positions(session.moment):
        disc = sprites.dot(round(1.8 * renderer.actor_radius * renderer.scale), sprites.WHITE).copy()
        corner = disc.get_rect(center=renderer.to_screen(point)).topleft
        disc.blit(surface, (-corner[0], -corner[1]), special_flags=pygame.BLEND_RGB_MIN)
        discs.append((disc, corner))
    surface.set_clip(renderer.field.clip(clip))
    yield
    surface.blits(discs)
    surface.set_clip(clip)


def draw_banner(surface: Surface, session: Session, unit: float) -> None:
    """Draws the ready count, or how the round ended."""
    renderer, theme = session.renderer, session.renderer.theme
    if session.is_fast_forwarding or session.is_paused:
        return
    if session.clock.phase is Phase.WAITING:
        write_banner(surface, "MOVE TO START", theme.player, session, unit)
    elif session.clock.count and session.is_human:
        words = f"READY {session.clock.count}" if session.clock.beats > 1 else "READY"
        write_banner(surface, words, theme.player, session, unit)
    elif session.clock.phase is Phase.HOLDING and renderer.banner():
        colour = theme.bad if renderer.outcome == CAUGHT else theme.good
        write_banner(surface, renderer.rivals_credit() or renderer.banner(), colour, session, unit)


def banner_style(words: str, colour: Colour, width: float, unit: float) -> Style:
    """The arcade font, unless the words would shrink to its smallest size. The bold one is narrower."""
    largest, letter_width = BANNER_UNITS * unit, width / (len(words) + 2)
    size = int(min(largest, letter_width) / ARCADE_GRID) * ARCADE_GRID
    if size > ARCADE_GRID:
        return Style(size, colour, Face.ARCADE)
    return Style(largest, colour, Face.BOLD).shrunk_to_fit(1, letter_width)


def write_banner(surface: Surface, words: str, colour: Colour, session: Drawable, unit: float) -> None:
    """Writes across the middle of the field, or higher or lower if that would hide a character."""
    renderer, field = session.renderer, session.renderer.field
    style = banner_style(words, colour, field.width, unit)
    size = style.size
    plate = Rect(0, 0, style.letter_width * (len(words) + 1.2), size * 2)
    player, *opponents = map(renderer.to_screen, renderer.positions(session.moment))
    reach = 3 * renderer.actor_radius * renderer.scale

    def hidden_actors(height: float) -> tuple[bool, int]:
        hidden = plate.move_to(center=(field.centerx, height)).inflate(reach, reach)
        return hidden.collidepoint(player), sum(map(hidden.collidepoint, opponents))

    plate.center = (
        field.centerx,
        min((field.top + round(field.height * y) for y in BANNER_HEIGHTS), key=hidden_actors),
    )
    draw_panel(surface, plate, renderer.theme, unit, colour)
    write(surface, words, style, (plate.centerx + size / 16, plate.centery + size / 16), "center")
