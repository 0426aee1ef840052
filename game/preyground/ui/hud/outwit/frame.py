"""All that one frame of the HUD shows, and the few ways in which its parts write."""

from dataclasses import dataclass
from typing import Final

from pygame import Rect, Surface

from preyground.learning.trait_oll.family import TraitBirth
from preyground.match.modes.result import Rank
from preyground.match.modes.status import OutwitStatus
from preyground.ui.clock import Moment
from preyground.ui.hud.outwit.race import Race
from preyground.ui.hud.parts.interest_chart import InterestChart
from preyground.ui.layout import SMALL_TEXT, cut_left, cut_top
from preyground.ui.renderers.outwit.renderer import OutwitRenderer
from preyground.ui.text import Face, Style, write, write_wrapped
from preyground.ui.theme import Colour, Theme
from preyground.worlds.outwit.tables.traits import Trait

BIRTH_SECONDS: Final = 10.0  # of play, for which a birth is shown


@dataclass(frozen=True)
class Frame:
    surface: Surface
    unit: float
    renderer: OutwitRenderer
    moment: Moment
    status: OutwitStatus
    rank: Rank | None
    # A replay has none of the rest.
    best: int | None = None
    race: Race | None = None
    tool_keys: tuple[str, ...] = ()
    interest: float | None = None
    pursuit: float | None = None
    chart: InterestChart | None = None

    @property
    def theme(self) -> Theme:
        return self.renderer.theme

    @property
    def birth(self) -> TraitBirth | None:
        """The one that is on show."""
        births = self.status.births
        return births[-1] if births and self.status.run.seconds < births[-1].seconds + BIRTH_SECONDS else None

    def style(self, colour: Colour, size: float = SMALL_TEXT, face: Face = Face.PLAIN) -> Style:
        return Style(size * self.unit, colour, face)

    # Each of these takes the room that it uses off the top of `room`.

    def skip(self, room: Rect, units: float) -> Rect:
        return cut_top(room, units * self.unit)

    def label(self, room: Rect, words: str) -> Rect:
        strip = self.skip(room, 20)
        write(self.surface, words, self.style(self.theme.muted), strip.topleft, width=strip.width)
        return strip

    def figure(self, room: Rect, words: str, colour: Colour, size: float) -> Rect:
        strip = self.skip(room, 1.2 * size)
        style = self.style(colour, size, Face.BOLD).shrunk_to_fit(len(words), strip.width)
        write(self.surface, words, style, strip.midleft, "midleft")
        return strip

    def paragraph(self, room: Rect, words: str, style: Style) -> None:
        if room.height >= style.line_height:
            cut_top(room, write_wrapped(self.surface, words, style, room) - room.top)

    def strength_and_weakness(self, room: Rect, trait: Trait, size: float = SMALL_TEXT) -> None:
        """Green is good for the player."""
        for sign, words, colour in (
            ("+", trait.strength, self.theme.text),
            ("-", trait.weakness, self.theme.good),
        ):
            style, indented = self.style(colour, size), room.copy()
            if room.height >= style.line_height:
                write(self.surface, sign, style, cut_left(indented, style.size).topleft)
                self.paragraph(indented, words, style)
                cut_top(room, indented.top - room.top)
