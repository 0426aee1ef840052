"""A run's family tree: a row for each seat, and a column for each birth."""

from collections.abc import Callable, Sequence
from typing import Final

import pygame
from pygame import Rect, Surface, Vector2

from preyground.learning.trait_oll.family import Ancestor, Member, NemesisInRun, TraitBirth
from preyground.match.modes.outwit.career.nemeses import forebears
from preyground.match.modes.result import opponent_name
from preyground.ui.layout import cut_bottom, cut_left
from preyground.ui.renderers import sprites
from preyground.ui.renderers.outwit.nemesis_art import GOLD, put_crown_on
from preyground.ui.renderers.outwit.trait_art import SPAN
from preyground.ui.text import Face, Style, clock_time, write
from preyground.ui.theme import Theme, mix
from preyground.worlds.contract.game import Game
from preyground.worlds.engine.moves import RIGHT
from preyground.worlds.outwit.tables.traits import TRAITS

Portrait = Callable[[int, int, int], Surface]  # of a seat, with a trait, so many pixels wide

MOST_BIRTHS: Final = 12  # the earlier ones are left out
MOST_ANCESTORS: Final = 3  # of a nemesis, from the runs before
WIDEST_COLUMN_UNITS: Final = 150


class FamilyTree:
    def __init__(
        self, game: Game, founders: Sequence[Member], births: Sequence[TraitBirth], portrait: Portrait
    ) -> None:
        self._game, self._portrait = game, portrait
        self.left_out, self._births = max(len(births) - MOST_BIRTHS, 0), births[-MOST_BIRTHS:]
        self._first = list(founders)  # the team before the first birth that is shown
        for birth in births[: self.left_out]:
            self._first[birth.child.seat] = birth.child
        self._founders, self._all_births = founders, births
        self._returned: NemesisInRun | None = None
        self._line: list[Member] = []  # of the next run's nemesis, which is last

    def mark_nemeses(self, returned: NemesisInRun | None, named: Member | None) -> None:
        """`returned` is the nemesis that the run began with, and `named` is the one that it has made."""
        self._returned = returned
        if named:
            self._line = [*forebears(named, self._all_births), named]
        elif returned and returned.is_at_large:
            self._line = [self._founders[returned.who.seat]]

    @property
    def _ancestors(self) -> tuple[Ancestor, ...]:
        return self._returned.who.ancestors[-MOST_ANCESTORS:] if self._returned else ()

    def draw(self, surface: Surface, room: Rect, theme: Theme, unit: float) -> None:
        labels = cut_bottom(room, 34 * unit)
        cut_bottom(room, 5 * unit)
        names, past = cut_left(room, 62 * unit), cut_left(room, 34 * unit * len(self._ancestors))
        starts = cut_left(room, 52 * unit)
        row, line = room.height / len(self._first), max(2, round(2.5 * unit))
        column = min(room.width / max(len(self._births), 1), WIDEST_COLUMN_UNITS * unit)
        pixels = round(min(1.5 * row, 58 * unit))
        ys = [room.top + row * (n + 0.5) for n in range(len(self._first))]
        xs = [room.left + column * (n + 0.5) + 4 * unit for n in range(len(self._births))]
        places = {member: Vector2(starts.centerx, ys[member.seat]) for member in self._first}
        places |= {
            each.child: Vector2(x, ys[each.child.seat]) for each, x in zip(self._births, xs, strict=True)
        }
        deaths = {each.replaced: x - 0.62 * pixels for each, x in zip(self._births, xs, strict=True)}

        for member, place in places.items():
            colour = mix(theme.panel, theme.opponent(member.seat), 0.55)
            pygame.draw.line(surface, colour, place, (deaths.get(member, room.right), place.y), line)
        for birth, x in zip(self._births, xs, strict=True):
            self._draw_label(
                surface, birth, Rect(x - column / 2, labels.top, column, labels.height), theme, unit
            )
            child, parent = places[birth.child], Vector2(x, ys[birth.parent.seat])
            pygame.draw.line(surface, theme.opponent(birth.parent.seat), parent, child, line)
            sprites.stamp(surface, sprites.dot(round(11 * unit), theme.opponent(birth.parent.seat)), parent)
        if self._returned and self._ancestors:
            y = ys[self._returned.who.seat]
            pygame.draw.line(surface, GOLD, (past.left + 17 * unit, y), (starts.centerx, y), line)
            write(surface, "past", Style(13 * unit, GOLD), (past.centerx, labels.bottom), "midbottom")
            for seat, trait in self._ancestors:
                at = (cut_left(past, 34 * unit).centerx, y)
                sprites.stamp(surface, self._portrait(seat, trait, min(pixels, round(38 * unit))), at)
        for member, place in places.items():
            if member in self._line:
                sprites.stamp(surface, sprites.ring(round(0.9 * pixels), GOLD, line), place)
            sprites.stamp(surface, self._portrait(member.seat, member.trait, pixels), place)
            if member in self._line[-1:]:
                put_crown_on(surface, place, 1.3 * pixels / SPAN)
        for birth in self._births:
            end = Vector2(deaths[birth.replaced], ys[birth.replaced.seat])
            _mark_end(surface, end, birth.was_eaten, theme, unit)
        for seat, y in enumerate(ys):
            style = Style(min(14 * unit, 0.9 * row), theme.opponent(seat), Face.BOLD)
            name = opponent_name(self._game, seat)
            if self._returned and seat == self._returned.who.seat:
                name, style = self._returned.who.name, style._replace(colour=GOLD)
            write(surface, name, style, (names.left, y), "midleft", names.width)
        start = "earlier" if self.left_out else "0:00"
        write(surface, start, Style(13 * unit, theme.muted), (starts.centerx, labels.bottom), "midbottom")

    def draw_legend(self, surface: Surface, strip: Rect, theme: Theme, unit: float) -> None:
        """At the right of `strip`."""
        x, style = float(strip.right), Style(13 * unit, theme.muted)
        for words in ("replaced after you ate it", "replaced as the weakest", "parent"):
            x = write(surface, words, style, (x, strip.centery), "midright").left - 12 * unit
            if words == "parent":
                sprites.stamp(surface, sprites.dot(round(11 * unit), theme.text), (x, strip.centery))
            else:
                _mark_end(surface, Vector2(x, strip.centery), "ate" in words, theme, unit)
            x -= 26 * unit

    def _draw_label(self, surface: Surface, birth: TraitBirth, area: Rect, theme: Theme, unit: float) -> None:
        name = TRAITS[birth.child.trait].name
        style = Style(14 * unit, theme.opponent(birth.child.seat), Face.BOLD)
        style = style.shrunk_to_fit(len(name) + 0.4, area.width)
        write(surface, name, style, (area.centerx, area.top + 9 * unit), "center")
        write(surface, clock_time(birth.seconds), Style(13 * unit, theme.muted), area.midbottom, "midbottom")


def _mark_end(surface: Surface, at: Vector2, was_eaten: bool, theme: Theme, unit: float) -> None:
    if was_eaten:
        sprites.stamp(surface, sprites.muncher(round(15 * unit), theme.player, RIGHT, 40), at)
        return
    for arm in (Vector2(4, 4) * unit, Vector2(4, -4) * unit):
        pygame.draw.line(surface, theme.text, at - arm, at + arm, max(2, round(2.5 * unit)))
