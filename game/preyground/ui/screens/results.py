"""What a run came to: its score's parts, the rank, and how it ended."""

from typing import TYPE_CHECKING, Final

from pygame import Rect, Surface

from preyground.match.modes.result import RunResult
from preyground.store.scores import TABLES
from preyground.ui.hud.parts.ranks import draw_rank
from preyground.ui.input.actions import Action
from preyground.ui.layout import SMALL_TEXT, cut_bottom, cut_left, cut_right, cut_top
from preyground.ui.replay.clip import Clip
from preyground.ui.screens.toolkit.menu import Item, Menu
from preyground.ui.screens.toolkit.name_entry import NameEntry
from preyground.ui.screens.toolkit.widgets import draw_titled_panel
from preyground.ui.text import Face, Style, write, write_wrapped

if TYPE_CHECKING:
    from preyground.ui.screens.app import App
    from preyground.ui.screens.play import Play

DEAF_SECONDS: Final = 0.4  # so that a player who is still steering chooses nothing
COUNTING_SECONDS: Final = 0.8


class Results(Menu):
    margin_units = 24

    def __init__(self, app: "App", play: "Play", result: RunResult) -> None:
        super().__init__(app)
        self._play, self.result, self.heading = play, result, result.ending
        self.hints = f"←→ select   Enter choose   {app.keyboard.label(Action.SAVE_GIF)} save a GIF   Esc menu"
        self._catch = result.catch if result.catch and result.catch.name in result.ending else None
        self.last_moments = Clip(play.session.match.world, list(play.session.last_moments), app.theme)

    @property
    def counted_points(self) -> int:
        """The score, as it is counted up."""
        return round(self.result.points * min(self.seconds / COUNTING_SECONDS, 1))

    def items(self) -> list[Item]:
        score = self.result.score
        naming = [Item(f"Name: {score.name or '?'}", "", self._ask_name)] if score else []
        return [Item("Retry", "", self._retry), *naming, Item("Menu", "", self._leave)]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.last_moments.update(seconds)

    def act(self, action: Action) -> None:
        if action is Action.BACK:
            self._leave()
        elif action is Action.SAVE_GIF:
            self.app.gifs.start(self.result.replay)
        elif self.seconds >= DEAF_SECONDS:
            super().act({Action.LEFT: Action.UP, Action.RIGHT: Action.DOWN}.get(action, action))

    def draw_body(self, surface: Surface, room: Rect, unit: float) -> None:
        room, items = room.inflate(-2 * self.margin_units * unit, 0), self.items()
        buttons = cut_bottom(room, 56 * unit)
        widths = [(80 + 13.2 * len(item.label)) * unit for item in items]
        spare = (min(310 * unit * len(items), buttons.width) - sum(widths)) / len(items)
        buttons.inflate_ip(sum(widths) + spare * len(items) - buttons.width, -8 * unit)
        self.rows = {index: cut_left(buttons, width + spare) for index, width in enumerate(widths)}
        for index, row in self.rows.items():
            self.draw_item(surface, items[index], row, index == self.selected, unit)
        cut_bottom(room, 10 * unit)
        self.draw_panels(surface, room, unit)

    def draw_panels(self, surface: Surface, room: Rect, unit: float) -> None:
        self._draw_ending(surface, cut_right(room, 440 * unit), unit)
        cut_right(room, 16 * unit)
        self._draw_score(surface, draw_titled_panel(surface, room, "Score", self.theme, unit), unit)

    def _draw_score(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, result, head = self.theme, self.result, cut_top(room, 56 * unit)
        write(
            surface,
            f"{self.counted_points:,}",
            Style(52 * unit, theme.player, Face.BOLD),
            head.midleft,
            "midleft",
        )
        write(
            surface,
            self.standing(),
            Style(16 * unit, theme.good),
            cut_top(room, 32 * unit).topleft,
            width=room.width,
        )
        foot = cut_bottom(room, 88 * unit)
        facts = cut_right(foot, 0.52 * foot.width)
        if result.rank:
            draw_rank(surface, foot.inflate(-24 * unit, 0).move(-12 * unit, 0), result.rank, theme, unit)
        for label, value in result.figures.items():
            row = cut_top(facts, 22 * unit)
            write(surface, label, Style(SMALL_TEXT * unit, theme.muted), row.midleft, "midleft")
            write(surface, value, Style(16 * unit, theme.text), row.midright, "midright", row.width / 2)
        for part in result.parts:
            row = cut_top(room, 29 * unit)
            label = part.label + (f" ({part.times})" if part.times else "")
            write(surface, label, Style(18 * unit, theme.text), row.midleft, "midleft")
            write(
                surface, f"{part.points:,}", Style(18 * unit, theme.text, Face.BOLD), row.midright, "midright"
            )

    def _draw_ending(self, surface: Surface, area: Rect, unit: float) -> None:
        theme, catch = self.theme, self._catch
        room = draw_titled_panel(surface, area, "The last 5 seconds", theme, unit)
        words = f"{catch.name}, the {catch.role}, caught you." if catch and catch.role else ""
        notes = [words, *(f"{note}." for note in self.result.learned[:1])]
        colour = theme.opponent(catch.opponent) if catch else theme.text
        write_wrapped(
            surface, " ".join(notes).strip(), Style(16 * unit, colour), cut_bottom(room, 44 * unit), True
        )
        cut_bottom(room, 6 * unit)
        self.last_moments.draw(surface, room, catch.opponent if catch else None, unit)

    def standing(self) -> str:
        result = self.result
        if not result.is_eligible:
            return "Not listed: a bot or slow motion helped"
        if score := result.score:
            place = "A new best" if result.place == 1 else f"Number {result.place}"
            speed = "" if score.speed == 100 else f", at {score.speed}% speed"
            return f"{place} in the {TABLES[result.table]} table{speed}"
        return f"The best is {result.best_before:,}" if result.best_before else ""

    def _ask_name(self) -> None:
        assert self.result.score
        self.app.push(NameEntry(self.app, "Your name", self._take_name, self.result.score.name))

    def _take_name(self, name: str) -> None:
        if self.result.score:
            self.result.score = self.app.scores.rename(self.result.game, self.result.score, name)
        self._play.session.saver.player_name = name

    def _retry(self) -> None:
        self.app.pop()
        self._play.restart()

    def _leave(self) -> None:
        self.app.pop()
        self.app.pop()
