"""Lays the HUD out around the field, and writes the headline above it."""

from typing import Final

import pygame
from pygame import Rect, Surface

from preyground.match.modes.outwit.career.wording import nemesis_headline
from preyground.match.modes.outwit.wording import birth_headline
from preyground.ui.hud.outwit.frame import Frame
from preyground.ui.hud.outwit.player_side import draw_player_side
from preyground.ui.hud.outwit.team_side import draw_team_side
from preyground.ui.layout import cut_left, cut_right, cut_top
from preyground.ui.renderers import sprites
from preyground.ui.renderers.outwit.nemesis_art import GOLD, crown
from preyground.ui.text import Face, write
from preyground.ui.theme import Colour, mix
from preyground.worlds.engine.state import CAUGHT

# The least and the most width of each side, in units.
PLAYER_SIDE: Final = (168, 220)
TEAM_SIDE: Final = (232, 310)
GAP_UNITS: Final = 10
HEADLINE_UNITS: Final = 44  # high
CATCH_SECONDS: Final = 3.0  # of the next round, for which the reason for a catch stays
HUNGER_HINT: Final = "Eat something: until you do, tricks pay nothing"


class OutwitHud:
    def __init__(self) -> None:
        self._catch = ("", 0.0)  # its reason, and its time in the run

    def draw(self, frame: Frame, area: Rect) -> Rect:
        """Returns the room that is left for the field."""
        unit, renderer, room = frame.unit, frame.renderer, area.copy()
        least, most = (PLAYER_SIDE[end] + TEAM_SIDE[end] for end in (0, 1))
        gaps, headline = 2 * GAP_UNITS * unit, HEADLINE_UNITS * unit
        renderer.fit(Rect(0, 0, area.width - least * unit - gaps, area.height - headline))
        width, height = renderer.field.size
        share = min(((area.width - width - gaps) / unit - least) / (most - least), 1)
        left, right = (
            int((low + max(share, 0) * (high - low)) * unit) for low, high in (PLAYER_SIDE, TEAM_SIDE)
        )
        room.inflate_ip(min(width + left + right + 2 * gaps - area.width, 0), 0)
        draw_player_side(frame, cut_left(room, left))
        draw_team_side(frame, cut_right(room, right))
        middle = Rect(0, 0, width, height + headline)
        middle.center = room.center
        self.draw_headline(frame, cut_top(middle, headline))
        return middle

    def draw_headline(self, frame: Frame, strip: Rect) -> None:
        """The one thing that most needs saying. A birth is a lit bar, to catch the corner of the eye."""
        theme, run, renderer = frame.theme, frame.status.run, frame.renderer
        if renderer.outcome == CAUGHT:
            self._catch = (renderer.banner(), run.seconds)
        reason, caught_at = self._catch
        strip = strip.inflate(0, -6 * frame.unit).move(0, -3 * frame.unit)
        if frame.status.nemesis and (words := nemesis_headline(frame.status.nemesis, run.seconds)):
            self._draw_lit_bar(frame, strip, words, GOLD, crown(round(0.8 * strip.height)))
        elif birth := frame.birth:
            portrait = renderer.trait_portrait(birth.child.seat, birth.child.trait, strip.height)
            is_its_catch = renderer.outcome == CAUGHT and renderer.catcher == birth.child.seat
            words = reason if is_its_catch else birth_headline(renderer.world.game, birth)
            self._draw_lit_bar(frame, strip, words, theme.opponent(birth.child.seat), portrait)
        elif reason and renderer.outcome != CAUGHT and 0 <= run.seconds - caught_at < CATCH_SECONDS:
            self._write(frame, strip, reason, theme.bad)
        elif run.is_hungry:
            self._write(frame, strip, HUNGER_HINT, theme.player)
        elif frame.status.trials is not None:
            self._write(frame, strip, "They are trying children on your last escapes", theme.accent)

    def _draw_lit_bar(self, frame: Frame, strip: Rect, words: str, colour: Colour, picture: Surface) -> None:
        pygame.draw.rect(frame.surface, mix(frame.theme.panel, colour, 0.25), strip, 0, strip.height // 4)
        pygame.draw.rect(frame.surface, colour, strip, max(1, round(2 * frame.unit)), strip.height // 4)
        for cut in (cut_left, cut_right):
            sprites.stamp(frame.surface, picture, cut(strip, 1.3 * strip.height).center)
        self._write(frame, strip, words, frame.theme.text)

    def _write(self, frame: Frame, strip: Rect, words: str, colour: Colour) -> None:
        style = frame.style(colour, 22, Face.BOLD).shrunk_to_fit(len(words), strip.width)
        write(frame.surface, words, style, strip.center, "center")
