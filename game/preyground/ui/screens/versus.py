"""The screens of a two-player match: the card before each half, and the result."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Final

from pygame import Rect, Surface

from preyground.match.modes.outwit.versus import Versus
from preyground.match.modes.result import PEOPLE, RIVALS_SEAT
from preyground.ui.audio import tunes
from preyground.ui.input.actions import Action
from preyground.ui.input.tools import LEFT_HAND, PAD_LABELS, RIGHT_HAND
from preyground.ui.layout import cut_bottom, cut_left, cut_top, draw_panel
from preyground.ui.renderers import sprites
from preyground.ui.screens.toolkit.menu import Item, Menu
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import Colour
from preyground.worlds.outwit.tables.settings import CATCH_SECONDS

if TYPE_CHECKING:
    from preyground.ui.screens.app import App
    from preyground.ui.screens.play import Play

DEAF_SECONDS: Final = 0.6  # so that somebody who is still playing chooses nothing
PANEL_UNITS: Final = (430, 340)
GAP_UNITS: Final = 24


class _TwoPanels(Menu):
    """A line of explanation, a panel for each person, and a short menu."""

    hints = "↑↓ select   Enter choose"
    width_units = 340
    summary = ""

    def __init__(self, app: "App", play: "Play", versus: Versus) -> None:
        super().__init__(app)
        self.play, self.versus = play, versus

    def act(self, action: Action) -> None:
        if self.seconds < DEAF_SECONDS:
            return
        if action is Action.BACK:
            self.select(len(self.items()) - 1)  # one press too many should not end the match
        else:
            super().act(action)

    def leave(self) -> None:
        self.app.pop()
        self.app.pop()

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        strip = cut_top(room, 60 * unit)
        write(surface, self.summary, Style(20 * unit, self.theme.text), strip.midtop, "midtop", strip.width)
        width, height = (units * unit for units in PANEL_UNITS)
        panels = cut_top(room, height)
        panels.inflate_ip(2 * width + GAP_UNITS * unit - panels.width, 0)
        for person, name in enumerate(PEOPLE):
            panel, colour = cut_left(panels, width), self.colour_of(person)
            cut_left(panels, GAP_UNITS * unit)
            draw_panel(surface, panel, self.theme, unit, colour)
            inside = panel.inflate(-56 * unit, -36 * unit)
            style = Style(24 * unit, colour, Face.ARCADE)
            write(surface, name.upper(), style, cut_top(inside, 44 * unit).center, "center")
            self.draw_person(surface, inside, person, unit)
        self.draw_items(surface, room, unit)

    def write_rows(self, surface: Surface, room: Rect, rows: dict[str, str], unit: float) -> None:
        for label, value in reversed(rows.items()):
            row = cut_bottom(room, 30 * unit)
            write(surface, label, Style(18 * unit, self.theme.muted), row.midleft, "midleft")
            write(surface, value, Style(18 * unit, self.theme.text, Face.BOLD), row.midright, "midright")

    @abstractmethod
    def colour_of(self, person: int) -> Colour: ...

    @abstractmethod
    def draw_person(self, surface: Surface, room: Rect, person: int, unit: float) -> None: ...


class HalfCard(_TwoPanels):
    """Says who is who in the half that is about to begin."""

    def __init__(self, app: "App", play: "Play", versus: Versus) -> None:
        super().__init__(app, play, versus)
        self.heading, to_beat = "Two players", versus.tallies[1 - versus.runner].points
        seconds = versus.world.settings.seconds
        self.summary = (
            f"Each of you runs for {seconds:g} seconds while the other chases. The higher score wins."
        )
        if to_beat is not None:
            self.heading = "Swap sides"
            self.summary = f"Keep your own keys. {PEOPLE[versus.runner]} has {to_beat:,} points to beat."

    def items(self) -> list[Item]:
        start = "Second half" if self.versus.is_second_half else "First half"
        return [Item(start, "", self._start), Item("Leave the match", "", self.leave)]

    def colour_of(self, person: int) -> Colour:
        return self.theme.player if person == self.versus.runner else self.theme.opponent(RIVALS_SEAT)

    def draw_person(self, surface: Surface, room: Rect, person: int, unit: float) -> None:
        renderer, label = self.play.session.renderer, self.app.keyboard.label
        letters = self.app.keyboard.moving_keys
        rows = {"Move": f"{letters if person else 'Arrow keys'}, or a pad"}
        if person == self.versus.runner:
            portrait = renderer.player_portrait(round(96 * unit))
            role, aim = "You run", "Eat all you can, and get away."
            keys = map(label, LEFT_HAND if person else RIGHT_HAND)
            for tool, key, button in zip(self.play.session.tools, keys, PAD_LABELS, strict=False):
                rows[tool.name.title()] = f"{key}, or {button} on a pad"
        else:
            portrait = renderer.portrait(RIVALS_SEAT, round(170 * unit))
            role, aim = f"You are the red {self.play.game.opponent}", "Catch them, to keep their score low."
            rows |= {"A catch": f"Costs them {CATCH_SECONDS} seconds", "": "and their multiplier"}
        sprites.stamp(surface, portrait, cut_top(room, 100 * unit).center)
        style = Style(24 * unit, self.colour_of(person), Face.BOLD)
        write(surface, role, style, cut_top(room, 34 * unit).center, "center")
        write(surface, aim, Style(16 * unit, self.theme.text), room.midtop, "midtop")
        self.write_rows(surface, room, rows, unit)

    def _start(self) -> None:
        self.app.pop()
        self.play.session.pause(False)


class VersusResults(_TwoPanels):
    def __init__(self, app: "App", play: "Play", versus: Versus) -> None:
        super().__init__(app, play, versus)
        winner, (first, second) = versus.winner, (tally.points or 0 for tally in versus.tallies)
        if winner is None:
            self.heading, self.summary = "A draw", "You are level on points and on catches."
        else:
            self.heading, self.summary = f"{PEOPLE[winner]} wins", f"By {abs(first - second):,} points."
            if first == second:
                self.summary = "You are level on points, so catches decide."
        app.speaker.play([tunes.WON])

    def items(self) -> list[Item]:
        return [Item("Rematch", "", self._rematch), Item("Menu", "", self.leave)]

    def colour_of(self, person: int) -> Colour:
        return self.theme.player if person == self.versus.winner else self.theme.muted

    def draw_person(self, surface: Surface, room: Rect, person: int, unit: float) -> None:
        renderer, tally = self.play.session.renderer, self.versus.tallies[person]
        middle, has_won = cut_top(room, 100 * unit).center, person == self.versus.winner
        if has_won:
            sprites.stamp(
                surface, sprites.halo(round(190 * unit), self.theme.player, self.theme.glow), middle
            )
        sprites.stamp(surface, renderer.player_portrait(round((96 if has_won else 64) * unit)), middle)
        style = Style(60 * unit, self.colour_of(person), Face.BOLD)
        write(surface, f"{tally.points:,}", style, cut_top(room, 76 * unit).center, "center")
        write(surface, "points", Style(18 * unit, self.theme.muted), room.midtop, "midtop")
        self.write_rows(
            surface, room, {f"Catches as the red {self.play.game.opponent}": str(tally.catches)}, unit
        )

    def _rematch(self) -> None:
        self.app.pop()
        self.play.restart()
