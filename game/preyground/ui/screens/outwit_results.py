"""The results of a run of Outwit: the score, the player's tactics, and how the team evolved against them."""

from secrets import randbelow
from typing import TYPE_CHECKING, Final, NamedTuple, cast

import pygame
from pygame import Rect, Surface

from preyground.errors import counted
from preyground.learning.trait_oll.encounters import replay
from preyground.learning.trait_oll.family import Member
from preyground.learning.trait_oll.learner import TraitOll
from preyground.match.modes.outwit.career.unlocks import starts_level
from preyground.match.modes.outwit.mode import Outwit
from preyground.match.modes.outwit.shadow import challenge_of
from preyground.match.modes.outwit.wording import evidence
from preyground.match.modes.result import RunResult, opponent_name
from preyground.match.setup import SHORT_SEEDS
from preyground.ui.hud.parts.ranks import draw_rank
from preyground.ui.layout import SMALL_TEXT, cut_bottom, cut_left, cut_right, cut_top, draw_bar, draw_panel
from preyground.ui.renderers import sprites
from preyground.ui.renderers.outwit.renderer import OutwitRenderer
from preyground.ui.replay.clip import Clip
from preyground.ui.screens.lobby import start_game
from preyground.ui.screens.outwit.career_cards import CARD_UNITS, draw_career_cards
from preyground.ui.screens.outwit.family_tree import FamilyTree
from preyground.ui.screens.outwit.run_facts import draw_run_facts, verdict
from preyground.ui.screens.outwit.tool_choice import ToolChoice
from preyground.ui.screens.results import Results
from preyground.ui.screens.share import Share
from preyground.ui.screens.toolkit.menu import Item
from preyground.ui.text import Face, Style, clock_time, write, write_wrapped
from preyground.ui.theme import Colour
from preyground.worlds.outwit.tables.tactics import TACTICS
from preyground.worlds.outwit.tables.traits import NO_TRAIT, TRAITS

if TYPE_CHECKING:
    from preyground.ui.screens.app import App
    from preyground.ui.screens.play import Play

ZOOM: Final = 2.6
SLOW_MOTION: Final = 0.6  # of an escape's replay
GAP_UNITS: Final = 10


class Take(NamedTuple):
    """One showing of the escape, with its caption."""

    clip: Clip
    caption: str
    ending: str
    colour: Colour


class OutwitResults(Results):
    margin_units = 12
    accepts_challenges = True

    def __init__(self, app: "App", play: "Play", result: RunResult) -> None:
        super().__init__(app, play, result)
        mode = self._mode = cast(Outwit, play.mode)
        self._run, self._births, learner = mode.run, mode.births, mode.learner
        self._portrait = cast(OutwitRenderer, play.session.renderer).trait_portrait
        traits = learner.team.traits.tolist() or [NO_TRAIT] * mode.world.opponent_count
        last_team = tuple(Member(seat, seat, trait) for seat, trait in enumerate(traits))
        self._founders = learner.founders if isinstance(learner, TraitOll) else last_team
        self._tree = FamilyTree(mode.world.game, self._founders, self._births, self._portrait)
        if challenge := mode.setup.challenge:
            self.heading = verdict(result.points, challenge)
        self._tree.mark_nemeses(mode.nemesis, mode.career_run.named if mode.career_run else None)
        self._takes: list[Take] = []
        self._escape = learner.last_ended_escape if isinstance(learner, TraitOll) else None
        if self._escape:
            trait, theme = self._births[-1].child.trait, app.theme
            name = opponent_name(mode.world.game, self._escape.opponent)
            real, imagined = (
                Clip(mode.world, list(replay(mode.world, self._escape, each)), theme, ZOOM)
                for each in (None, trait)
            )
            self._takes = [
                Take(real, "What happened", "Escaped", theme.good),
                Take(imagined, f"Same moves, {name} as {TRAITS[trait].name}", "Caught", theme.bad),
            ]

    @property
    def take(self) -> Take:
        """The two take turns."""
        return self._takes[sum(each.clip.showings for each in self._takes) % len(self._takes)]

    def items(self) -> list[Item]:
        retry, *others, last = super().items()
        career_run = self._mode.career_run
        if career_run and career_run.new_tools and not starts_level(self._mode.setup):
            retry = Item(f"Try {career_run.new_tools[0].title()}", "", self._offer_new_tool)
        return [retry, *others, Item("Share", "", self._share), last]

    def _offer_new_tool(self) -> None:
        assert self._mode.career_run
        app, profile, setup = self.app, self._play.profile, self._mode.setup.with_seed(randbelow(SHORT_SEEDS))

        def play() -> None:
            app.pop()
            start_game(app, setup, name=profile)

        self._leave()
        choice = ToolChoice(app, setup.game, profile, play)
        choice.carry(1, self._mode.career_run.new_tools[0])
        choice.selected = len(choice.items()) - 1
        app.push(choice)

    def _share(self) -> None:
        session = self._play.session
        speed = max(round(session.saver.slowest_speed * session.pace), 1)
        challenge = challenge_of(self._mode, session.saver.player_name, speed)
        self.app.push(Share(self.app, challenge, self.result.replay, self._take_name))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._takes:
            self.take.clip.update(seconds * SLOW_MOTION)

    def draw_heading(self, surface: Surface, room: Rect, unit: float) -> None:
        self.write_heading(surface, strip := cut_top(room, 52 * unit), self.theme.player, unit)
        draw_run_facts(surface, strip.inflate(-28 * unit, 0), self._mode, self.app, unit)

    def draw_panels(self, surface: Surface, room: Rect, unit: float) -> None:
        gap = GAP_UNITS * unit
        family_units = 236
        if career_run := self._mode.career_run:
            cards = cut_bottom(room, CARD_UNITS[1] * unit)
            draw_career_cards(surface, cards, career_run, self._portrait, self.theme, unit)
            cut_bottom(room, gap)
            family_units = 180
        self._draw_family(surface, cut_bottom(room, family_units * unit), unit)
        cut_bottom(room, gap)
        self._draw_points(surface, self._panel(surface, cut_left(room, 320 * unit), "Score", unit), unit)
        cut_left(room, gap)
        tactics = self._panel(surface, cut_left(room, 290 * unit), "Your tactics", unit)
        self._draw_tactics(surface, tactics, unit)
        cut_left(room, gap)
        if self._takes:
            self._draw_escape(surface, self._panel(surface, room, "An escape, replayed", unit), unit)
        else:
            self.last_moments.draw(surface, self._panel(surface, room, "The last moments", unit), None, unit)

    def _panel(self, surface: Surface, area: Rect, title: str, unit: float) -> Rect:
        """Tighter than other screens' panels. Returns the room under its title."""
        draw_panel(surface, area, self.theme, unit)
        room = area.inflate(-28 * unit, -24 * unit)
        style = Style(16 * unit, self.theme.accent, Face.ARCADE)
        write(surface, title.upper(), style, cut_top(room, 26 * unit).topleft)
        return room

    def _draw_points(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, result, head = self.theme, self.result, cut_top(room, 40 * unit)
        small = Style(13 * unit, theme.muted)
        write(
            surface,
            f"{self.counted_points:,}",
            Style(38 * unit, theme.player, Face.BOLD),
            head.midleft,
            "midleft",
        )
        for figure in (f"caught {self._run.catches}", f"best x{self._run.best_multiplier}"):
            write(surface, figure, small, cut_top(head, 19 * unit).midright, "midright")
        bottom = write_wrapped(surface, self.standing(), Style(SMALL_TEXT * unit, theme.good), room)
        cut_top(room, bottom - room.top + 4 * unit)
        if result.rank:
            draw_rank(surface, cut_bottom(room, 78 * unit).move(0, 4 * unit), result.rank, theme, unit)
        height = min(21 * unit, room.height / (len(result.parts) + 1))
        for part in result.parts:
            row = cut_top(room, height)
            write(
                surface,
                f"{part.label} ({part.times:,})",
                Style(15 * unit, theme.text),
                row.midleft,
                "midleft",
            )
            write(
                surface, f"{part.points:,}", Style(15 * unit, theme.text, Face.BOLD), row.midright, "midright"
            )
        if unpaid := self._mode.unpaid_fake_outs:
            words = f"{counted(unpaid, 'fake-out')} paid 0: you were not eating."
            write(surface, words, Style(12 * unit, theme.player), (room.left, room.top + 2 * unit))

    def _draw_tactics(self, surface: Surface, room: Rect, unit: float) -> None:
        theme, uses = self.theme, self._run.tactics
        height = min(room.height / len(uses), 52 * unit)
        for number in sorted(self._mode.world.tactics, key=lambda each: -uses[TACTICS[each].name]):
            row, times = cut_top(room, height), uses[TACTICS[number].name]
            picture, line = cut_right(row, 46 * unit), cut_top(row, 19 * unit)
            style = Style(15 * unit, theme.text if times else theme.muted, Face.BOLD)
            write(surface, TACTICS[number].title, style, cut_left(line, 114 * unit).midleft, "midleft")
            write(surface, str(times), style, cut_right(line, 34 * unit).midright, "midright")
            bar = line.inflate(0, 6 * unit - line.height)
            counter, seconds = self._first_counter(number)
            draw_bar(
                surface, bar, times / max(*uses.values(), 1), theme.bad if counter else theme.good, theme
            )
            words = "never countered" if times else ""
            if counter:
                words = f"countered at {clock_time(seconds)}: {TRAITS[counter.trait].name}"
                portrait = self._portrait(counter.seat, counter.trait, round(44 * unit))
                sprites.stamp(surface, portrait, (picture.centerx + 4 * unit, picture.top + 18 * unit))
            write(surface, words, Style(12 * unit, theme.bad if counter else theme.muted), row.topleft)

    def _first_counter(self, tactic: int) -> tuple[Member | None, float]:
        """The first opponent whose trait resisted this tactic, and when it came."""
        arrivals = [(each, 0.0) for each in self._founders] + [
            (each.child, each.seconds) for each in self._births
        ]
        return next((each for each in arrivals if TRAITS[each[0].trait].resists == tactic), (None, 0.0))

    def _draw_escape(self, surface: Surface, room: Rect, unit: float) -> None:
        assert self._escape
        theme, take = self.theme, self.take
        sentence = cut_bottom(room, 54 * unit)
        words = evidence(self._mode.world.game, self._births[-1])
        write_wrapped(surface, words, Style(13 * unit, theme.text), sentence.move(0, 5 * unit), True)
        caption = cut_top(room, 22 * unit)
        write(surface, take.caption, Style(SMALL_TEXT * unit, take.colour, Face.BOLD), caption.topleft)
        if take.clip.is_at_end:
            style = Style(SMALL_TEXT * unit, take.colour, Face.BOLD)
            write(surface, take.ending.upper(), style, caption.topright, "topright")
        take.clip.draw(surface, room, self._escape.opponent, unit)
        pygame.draw.rect(surface, take.colour, room, max(1, round(2 * unit)))

    def _draw_family(self, surface: Surface, area: Rect, unit: float) -> None:
        theme, left_out = self.theme, self._tree.left_out
        room = self._panel(surface, area, "Family tree", unit)
        if self._births:
            legend = Rect(room.left, room.top - 28 * unit, room.width, 20 * unit)
            self._tree.draw_legend(surface, legend, theme, unit)
            if left_out:
                words = f"(after {left_out} earlier births)"
                write(
                    surface,
                    words,
                    Style(13 * unit, theme.muted),
                    legend.move(190 * unit, 0).midleft,
                    "midleft",
                )
        else:
            reason = cut_right(room, 0.66 * room.width).inflate(-60 * unit, -40 * unit)
            write_wrapped(surface, self._why_no_birth(), Style(17 * unit, theme.text), reason)
        self._tree.draw(surface, room, theme, unit)

    def _why_no_birth(self) -> str:
        learner, opponent = self._mode.learner, self._mode.world.game.opponent
        if isinstance(learner, TraitOll):
            return (
                "No child was born. Children are tried on your recent escapes, and none would have done "
                f"better than the {opponent}s on the field."
            )
        if not learner.learns:
            return f"Evolution was off, so the {opponent}s stayed as they began."
        notes = "".join(f" {note}." for note in self.result.learned[:2])
        return f"This team's learner retrains how the {opponent}s steer, and breeds no traits.{notes}"
