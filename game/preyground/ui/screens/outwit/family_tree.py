"""A run's family tree: a row for each seat, and a column for each birth."""

from collections.abc import Callable, Sequence
from typing import Final

import pygame
from pygame import Rect, Surface, Vector2

from preyground.learning.trait_oll.family import Member, TraitBirth
from preyground.match.modes.result import opponent_name
from preyground.ui.layout import cut_bottom, cut_left
from preyground.ui.renderers import sprites
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import Theme, mix
from preyground.worlds.contract.game import Game
from preyground.worlds.engine.moves import RIGHT
from preyground.worlds.outwit.tables.traits import TRAITS

Portrait = Callable[[int, int, int], Surface]  # of a seat, with a trait, so many pixels wide

MOST_BIRTHS: Final = 12  # the earlier ones are left out
WIDEST_COLUMN_UNITS: Final = 150
LETTER_WIDTH: Final = 0.61  # as a share of the type's size


def clock_time(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


class FamilyTree:
    def __init__(
        self, game: Game, founders: Sequence[Member], births: Sequence[TraitBirth], portrait: Portrait
    ) -> None:
        self._game, self._portrait = game, portrait
        self.left_out, self._births = max(len(births) - MOST_BIRTHS, 0), births[-MOST_BIRTHS:]
        self._first = list(founders)  # the team before the first birth that is shown
        for birth in births[: self.left_out]:
            self._first[birth.child.seat] = birth.child

    def draw(self, surface: Surface, room: Rect, theme: Theme, unit: float) -> None:
        labels = cut_bottom(room, 34 * unit)
        cut_bottom(room, 5 * unit)
        names, starts = cut_left(room, 62 * unit), cut_left(room, 52 * unit)
        row, line = room.height / len(self._first), max(2, round(2.5 * unit))
        column = min(room.width / max(len(self._births), 1), WIDEST_COLUMN_UNITS * unit)
        pixels, ys = (
            round(min(1.5 * row, 58 * unit)),
            [room.top + row * (n + 0.5) for n in range(len(self._first))],
        )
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
        for member, place in places.items():
            sprites.stamp(surface, self._portrait(member.seat, member.trait, pixels), place)
        for birth in self._births:
            end = Vector2(deaths[birth.replaced], ys[birth.replaced.seat])
            _mark_end(surface, end, birth.was_eaten, theme, unit)
        for seat, y in enumerate(ys):
            style = Style(min(14 * unit, 0.9 * row), theme.opponent(seat), Face.BOLD)
            write(surface, opponent_name(self._game, seat), style, (names.left, y), "midleft")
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
        size = min(14 * unit, area.width / (len(name) + 0.4) / LETTER_WIDTH)
        style = Style(size, theme.opponent(birth.child.seat), Face.BOLD)
        write(surface, name, style, (area.centerx, area.top + 9 * unit), "center")
        write(surface, clock_time(birth.seconds), Style(13 * unit, theme.muted), area.midbottom, "midbottom")


def _mark_end(surface: Surface, at: Vector2, was_eaten: bool, theme: Theme, unit: float) -> None:
    if was_eaten:
        sprites.stamp(surface, sprites.muncher(round(15 * unit), theme.player, RIGHT, 40), at)
        return
    for arm in (Vector2(4, 4) * unit, Vector2(4, -4) * unit):
        pygame.draw.line(surface, theme.text, at - arm, at + arm, max(2, round(2.5 * unit)))
