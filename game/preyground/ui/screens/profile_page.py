"""A player's page: the rank ladder, their bests, their career, and what the director knows of them."""

from typing import TYPE_CHECKING, Final

from pygame import Rect, Surface, Vector2

from preyground.learning.director import RANKS
from preyground.match.modes.outwit.ranks import ladder, rank_for
from preyground.store.profiles import Acquaintance, profile_file
from preyground.store.scores import OUTWIT, TABLES, TALK
from preyground.ui.hud.parts.ranks import rank_badge, rank_colour
from preyground.ui.input.actions import Action
from preyground.ui.layout import cut_bottom, cut_left, cut_top
from preyground.ui.renderers import sprites
from preyground.ui.screens.outwit.career_page import CareerPage, career_summary
from preyground.ui.screens.profiles import GUEST, Profiles
from preyground.ui.screens.scores import game_tabs
from preyground.ui.screens.toolkit.confirm import Confirm
from preyground.ui.screens.toolkit.menu import Item, Menu
from preyground.ui.screens.toolkit.widgets import draw_titled_panel, write_bullets
from preyground.ui.text import Face, Style, write

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

OUTWIT_NOTE: Final = "In Outwit, each run's team evolves afresh."


class ProfilePage(Menu):
    hints = "←→ game   ↑↓ select   Enter choose   Esc back"
    width_units = 420

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.games = game_tabs(app)
        self._load()

    def items(self) -> list[Item]:
        app = self.app
        consequence = "The director forgets how you play this game. Your records stay."
        forget = Item("Forget me", "", lambda: app.push(Confirm(app, "Forget me", consequence, self._forget)))
        return [
            Item(
                "Nemeses and feats",
                "",
                lambda: app.push(CareerPage(app, self.heading, self._career, self.games)),
            ),
            Item("Change profile", "", lambda: app.push(Profiles(app))),
            *[forget] * bool(self._known),
        ]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._name != self.app.settings.profile:
            self._load()

    def act(self, action: Action) -> None:
        if action in (Action.LEFT, Action.RIGHT):
            self.games.turn(1 if action is Action.RIGHT else -1)
        else:
            super().act(action)

    def click(self, at: Vector2) -> None:
        if not self.games.click(at):
            super().click(at)

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, room = self.theme, room.inflate(-64 * unit, 0)
        self.games.draw(surface, cut_top(room, 50 * unit), theme, unit)
        left = cut_left(room, 380 * unit)
        career = draw_titled_panel(surface, cut_bottom(left, 156 * unit), "Career", theme, unit)
        for label, value in career_summary(self._career, self.games.chosen).items():
            row = cut_top(career, 23 * unit)
            write(surface, label, Style(16 * unit, theme.muted), row.midleft, "midleft")
            write(surface, value, Style(16 * unit, theme.text, Face.BOLD), row.midright, "midright")
        cut_bottom(left, 12 * unit)
        self._draw_ladder(surface, draw_titled_panel(surface, left, "Outwit rank", theme, unit), unit)
        cut_left(room, 16 * unit)
        self.selected = min(self.selected, len(self.items()) - 1)
        self.draw_items(surface, cut_bottom(room, 116 * unit), unit)
        bests = draw_titled_panel(surface, cut_top(room, 176 * unit), "Bests", theme, unit)
        for table, title in [each for each in TABLES.items() if each[0] != TALK]:
            row, best = cut_top(bests, 27 * unit), self._best(table)
            write(surface, title, Style(18 * unit, theme.muted), row.midleft, "midleft")
            write(
                surface,
                f"{best:,}" if best else "-",
                Style(18 * unit, theme.text, Face.BOLD),
                row.midright,
                "midright",
            )
        cut_top(room, 12 * unit)
        notes = draw_titled_panel(surface, room, "What the director knows", theme, unit)
        write_bullets(surface, self._notes(), Style(17 * unit, theme.text), notes, theme, 6 * unit)

    @property
    def _known(self) -> Acquaintance | None:
        return self._games.get(self.games.chosen)

    def _load(self) -> None:
        self._name = self.app.settings.profile
        self.heading = self._name or GUEST
        profile = profile_file(self._name, self.app.warn).load()
        self._games, self._career = profile.games, profile.career

    def _best(self, table: str) -> int:
        """Scores from before they had names count for everyone."""
        scores = self.app.scores.table(self.games.chosen, table)
        own = (score.points for score in scores if score.name.casefold() in ("", self._name.casefold()))
        return max(own, default=0)

    def _notes(self) -> list[str]:
        if not (known := self._known):
            return ["Nothing yet. The director learns your habits in Classic mode.", OUTWIT_NOTE]
        rank = RANKS[min(known.rank, len(RANKS) - 1)]
        return [
            *(known.notes[:3] or ["Nothing sets you apart from most people yet"]),
            *[f"It has seen you turn at {len(known.routes):,} places"] * bool(known.routes),
            *[f"Your rank in classic play is {rank}"] * bool(known.rank),
        ]

    def _draw_ladder(self, surface: Surface, room: Rect, unit: float) -> None:
        game, theme = self.games.chosen, self.theme
        reached, rungs = rank_for(game, self._best(OUTWIT)).number, ladder(game)
        height = room.height / len(rungs)
        for number, (name, points) in reversed(list(enumerate(rungs))):
            row = cut_top(room, height)
            colour = rank_colour(number, len(rungs)) if number <= reached else theme.line
            sprites.stamp(
                surface, rank_badge(round(30 * unit), colour, theme.panel), cut_left(row, 40 * unit).center
            )
            style = Style(20 * unit, colour if number <= reached else theme.muted, Face.BOLD)
            write(
                surface,
                name + " ◀" * (number == reached),
                style,
                (row.left + 8 * unit, row.centery),
                "midleft",
            )
            write(surface, f"{points:,}", Style(16 * unit, theme.muted), row.midright, "midright")

    def _forget(self) -> None:
        file = profile_file(self._name, self.app.warn)
        with file.editing() as profile:
            profile.games.pop(self.games.chosen, None)
        if file.is_saved:
            self.app.notices.show(f"The director has forgotten {profile.name}")
        self._load()
