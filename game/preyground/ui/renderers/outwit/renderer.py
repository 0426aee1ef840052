"""Puts a frame of Outwit together, from the world's picture and its events.

From the bottom up, a frame is the scenery, the labels, the marked stretch and the characters. So a label can
never hide anything that the player must see.
"""

from collections import deque
from collections.abc import Iterator
from math import dist, pi, sin
from typing import Final, cast

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from preyground.learning.trait_oll.family import NemesisInRun
from preyground.match.modes.outwit.wording import catch_reason, label_for
from preyground.ui.audio.tunes import Tune
from preyground.ui.clock import Moment
from preyground.ui.renderers import open_renderer, sprites
from preyground.ui.renderers.base import Point, Renderer
from preyground.ui.renderers.outwit import opponents, sounds
from preyground.ui.renderers.outwit.flourishes import (
    BURST_SECONDS,
    LABEL_SECONDS,
    Burst,
    Label,
    draw_burst,
    faded,
    label_plate,
)
from preyground.ui.renderers.outwit.nemesis_art import GOLD, TRIUMPH
from preyground.ui.renderers.outwit.pounce import paint_pounce, place_in_leap
from preyground.ui.renderers.outwit.stages import open_stage
from preyground.ui.renderers.outwit.tool_art import TOOL_ART
from preyground.ui.renderers.outwit.trait_art import SPAN
from preyground.ui.theme import Theme
from preyground.worlds.contract.events import Event, EventKind
from preyground.worlds.contract.world import World
from preyground.worlds.engine.moves import DX, DY
from preyground.worlds.engine.state import CAUGHT, PLAYING, WON, State
from preyground.worlds.outwit.tables import phases
from preyground.worlds.outwit.tables.settings import TICKS_A_SECOND
from preyground.worlds.outwit.tables.traits import NO_TRAIT
from preyground.worlds.outwit.world.base import OutwitWorld

CATCH_HOLD_SECONDS, ESCAPE_HOLD_SECONDS, END_HOLD_SECONDS = 1.1, 0.35, 1.3
BITE_TICKS: Final = 12
WAKE: Final = ((9, 40), (6, 75), (3, 120))  # how many ticks ago each after-image stood there, and its opacity
FRESH_FOOD_SECONDS: Final = 0.7
MOST_LABELS: Final = 3
# Where a label may go, in widths of a body from what it is about. The first that is clear is taken.
LABEL_OFFSETS: Final = ((0, -1.3), (0, 1.3), (0, -2.3), (0, 2.3), (-3, 0), (3, 0), (0, -3.3), (0, 3.3))
_BURSTING: Final = (
    EventKind.OPPONENT_EATEN,
    EventKind.OPPONENT_STUNNED,
    EventKind.OPPONENT_PROVOKED,
    EventKind.FAKE_OUT,
    EventKind.HATCHED,
    EventKind.CAUGHT,
    EventKind.CAUGHT_BY_POUNCE,
    EventKind.ESCAPED,
)


class OutwitRenderer(Renderer):
    world: OutwitWorld
    nemesis: NemesisInRun | None = None  # which the world knows nothing of, so a screen keeps it up to date

    def __init__(self, world: World, theme: Theme) -> None:
        super().__init__(world, theme)
        self._classic = open_renderer(world.classic, theme)
        self.stage = open_stage(cast(OutwitWorld, world), theme)
        self.size, self.corner = self._classic.size, self._classic.corner
        self.whole_pixels, self.actor_radius = self._classic.whole_pixels, self._classic.actor_radius
        self.ready_seconds = self.stage.ready_seconds
        self._backdrop = self._scenery = Surface((0, 0))
        self._food_drawn: set[Point] = set()

    # Following the game.

    def reset(self, state: State) -> None:
        super().reset(state)
        self.picture = self.world.picture(state)
        self.facing, self._ticks_moved, self._bites = self.picture.heading, BITE_TICKS // 3, 0
        self._wakes = deque([self._to], maxlen=1 + WAKE[0][0])
        self._bursts: list[Burst] = []
        self._labels: list[Label] = []
        self._fresh_food: tuple[set[Point], float] = (set(), 0.0)  # what last came back, and when
        self._ending: Event | None = None  # the catch or the escape that ended the round
        self._seconds = self.world.run_tick(state) / TICKS_A_SECOND
        self._events_seen = self.world.event_count(state)
        self._read_food()

    def observe(self, state: State) -> list[Tune]:
        super().observe(state)
        earlier, self.picture = self.picture, self.world.picture(state)
        self.facing, self._seconds = self.picture.heading, self.world.run_tick(state) / TICKS_A_SECOND
        self._ticks_moved += self._from[0] != self._to[0]
        self._wakes.append(self._to)
        self._bursts = [each for each in self._bursts if self._seconds < each.began + BURST_SECONDS]
        self._labels = [
            each for each in self._labels[-MOST_LABELS:] if self._seconds < each.began + LABEL_SECONDS
        ]
        events = self.world.events_since(state, self._events_seen)
        self._events_seen = self.world.event_count(state)
        heard = [self._take_in(event) for event in events]
        for seat, (before, now) in enumerate(zip(earlier.opponents, self.picture.opponents, strict=True)):
            if now.phase == phases.HATCHING != before.phase:
                self._bursts.append(Burst(now.place, self.theme.opponent(seat), self._seconds, reach=3))
                heard.append(sounds.FANFARE + sounds.trait_tune(now.trait))
        return [tune for tune in heard if tune]

    def locate(self, state: State) -> list[Point]:
        picture = self.world.picture(state)
        places = [picture.player]
        for opponent in picture.opponents:
            if opponent.phase == phases.AWAY:
                places.append(opponents.place_while_away(opponent))
            elif opponent.phase == phases.LEAPING and picture.pounce:
                places.append(
                    place_in_leap(opponent.phase_began_at, picture.pounce.stretch[0], opponent.progress)
                )
            else:
                places.append(opponent.place)
        return places

    def sounds(self) -> list[Tune]:
        """None by the round's outcome: `observe` returns those of the events."""
        return []

    def _take_in(self, event: Event) -> Tune | None:
        theme, kind = self.theme, event.kind
        colour = theme.good if event.points or event.opponent is None else theme.opponent(event.opponent)
        trait = NO_TRAIT if event.opponent is None else self.picture.opponents[event.opponent].trait
        if kind in (EventKind.FOOD_EATEN, EventKind.FOOD_RETURNED):
            earlier, self._bites = self._food, self._bites + 1
            self._read_food()
            if fresh := self._food - earlier:
                self._fresh_food = (fresh, self._seconds)
        if kind in (EventKind.CAUGHT, EventKind.CAUGHT_BY_POUNCE, EventKind.ESCAPED):
            self._ending = event
        if kind is EventKind.OPPONENT_EATEN and (name := self.nemesis_name(event.opponent)):
            self._bursts += (Burst(event.place, GOLD, self._seconds, reach) for reach in (2, 3.5, 5))
            words = f"{name} is beaten! {label_for(event, trait)}".strip()
            self._labels.append(Label(words, GOLD, self._clear_place(event.place, words), self._seconds))
            return TRIUMPH
        if kind in _BURSTING:
            self._bursts.append(Burst(event.place, colour, self._seconds))
        if words := label_for(event, trait):
            pounce = self.picture.pounce if kind is EventKind.POUNCE_MARKED else None
            place = pounce.stretch[len(pounce.stretch) // 2] if pounce else event.place
            self._labels.append(Label(words, colour, self._clear_place(place, words), self._seconds))
        return sounds.tune_for(event, trait, self._bites)

    def _read_food(self) -> None:
        small, self._power_pills = self.world.food(self.state)
        self._food = set(small)

    def _clear_place(self, near: Point, words: str) -> Point:
        """Where a label would lie under the fewest characters, marked cells and other labels."""
        body, pounce = self.stage.body_width, self.picture.pounce
        half_width, half_height = 0.15 * body * (len(words) + 1), 0.35 * body
        taken = [*self._to, *(pounce.stretch if pounce else ()), *(label.place for label in self._labels)]
        (left, top), (width, height) = self.corner, self.size
        places = [
            (
                min(max(near[0] + dx * body, left + half_width), left + width - half_width),
                min(max(near[1] + dy * body, top + half_height), top + height - half_height),
            )
            for dx, dy in LABEL_OFFSETS
        ]

        def crowding(place: Point) -> int:
            reach_x, reach_y = half_width + 0.7 * body, half_height + 0.6 * body
            return sum(abs(x - place[0]) < reach_x and abs(y - place[1]) < reach_y for x, y in taken)

        return min(places, key=crowding)

    # What the screen asks.

    @property
    def catcher(self) -> int | None:
        return self._ending.opponent if self._ending and self.outcome == CAUGHT else super().catcher

    def nemesis_name(self, seat: int | None) -> str:
        """Empty unless a nemesis is at large in that seat."""
        nemesis = self.nemesis
        return nemesis.who.name if nemesis and nemesis.is_at_large and nemesis.who.seat == seat else ""

    def hold_seconds(self) -> float:
        if self.outcome == PLAYING:
            return 0.0
        if not self.world.status(self.state).seconds_left:
            return END_HOLD_SECONDS
        return CATCH_HOLD_SECONDS if self.outcome == CAUGHT else ESCAPE_HOLD_SECONDS

    def banner(self) -> str:
        if self.outcome == CAUGHT:
            seat = self.catcher
            if self._ending is None or seat is None:
                return "CAUGHT"
            trait = self.picture.opponents[seat].trait
            return self.rivals_credit() or catch_reason(
                self.world.game, self._ending, trait, self.nemesis_name(seat)
            )
        return "" if self.outcome in (PLAYING, WON) else "TIME IS UP"

    def visit_grid(self, visits: NDArray[np.float64]) -> NDArray[np.float64]:
        return self.stage.visit_grid(visits, self._classic)

    def portrait(self, place: int, pixels: int) -> Surface:
        return self.trait_portrait(place, self.picture.opponents[place].trait, pixels)

    def trait_portrait(self, seat: int, trait: int, pixels: int) -> Surface:
        """The opponent of that seat with any trait, which is a row of TRAITS. It is about `pixels` wide."""
        return self.figure(seat, trait, round(pixels / SPAN))

    def child_portrait(self, trait: int, pixels: int) -> Surface:
        """A child on trial, which has no seat and so no colour."""
        return opponents.figure(self.stage, round(pixels / SPAN), None, trait, self.theme.muted)

    def player_portrait(self, pixels: int) -> Surface:
        return self._classic.player_portrait(pixels)

    # For the painters in this folder.

    @property
    def body_pixels(self) -> int:
        return max(4, round(self.stage.body_width * self.scale))

    @property
    def line_pixels(self) -> int:
        return max(2, round(self.body_pixels / 16))

    def figure(self, seat: int, trait: int, body_pixels: int) -> Surface:
        return opponents.figure(self.stage, body_pixels, seat, trait, self.theme.opponent(seat))

    def stamp(self, surface: Surface, sprite: Surface, point: Point) -> None:
        for each in (point, *self.stage.mouths(point)):
            sprites.stamp(surface, sprite, self.to_screen(each))

    def wake_of(self, actor: int) -> Iterator[tuple[Point, int]]:
        """Where the player (0) or an opponent has just been, with an opacity for each place."""
        return ((self._wakes[-1 - ago][actor], opacity) for ago, opacity in WAKE if ago < len(self._wakes))

    # Drawing.

    def paint_scenery(self, surface: Surface, moment: Moment) -> None:
        theme, pixels, now = self.theme, self.body_pixels, self._now(moment)
        self._update_scenery()
        surface.blit(self._scenery, self.field)
        fresh, came_at = self._fresh_food
        if 0 < (left := 1 - (now - came_at) / FRESH_FOOD_SECONDS) <= 1:
            swollen = self.stage.food(round(self.stage.food_width * self.scale * (1 + 1.3 * left)))
            for point in fresh & self._food:
                sprites.stamp(surface, swollen, self.to_screen(point))
        pill = sprites.dot(round(pixels * (0.44 + 0.06 * sin(3 * pi * moment.seconds))), theme.pellet)
        for point in self._power_pills:
            for sprite in (sprites.halo(round(1.8 * pixels), theme.pellet, theme.glow), pill):
                sprites.stamp(surface, sprite, self.to_screen(point))
        for words, colour, place, began in self._labels:
            if (left := 1 - (now - began) / LABEL_SECONDS) > 0:
                plate = label_plate(words, colour, round(0.5 * pixels), theme)
                sprites.stamp(surface, faded(plate, min(int(20 * left) + 1, 5) * 51), self.to_screen(place))

    def paint_characters(self, surface: Surface, moment: Moment) -> None:
        picture, (player, *places) = self.picture, self.positions(moment)
        if picture.pounce:
            paint_pounce(self, surface, picture.pounce, moment)
        for burst in self._bursts if self.theme.flashes else ():
            draw_burst(surface, self.to_screen(burst.place), burst, self._now(moment), self.body_pixels)
        for tool in picture.tools:
            if tool.effect_left and self.outcome == PLAYING:
                TOOL_ART[tool.name].paint(self, surface, tool, moment)
        # Whoever is harmless goes underneath, and one that leaps goes over everybody.
        for seat in sorted(range(len(places)), key=lambda seat: _height(picture.opponents[seat].phase)):
            point = self._aside(places, seat)
            if moment.held and seat == self.catcher:  # it backs off, so that both it and the player show
                heading = picture.opponents[seat].heading
                gap = self.stage.body_width * min(4 * moment.held, 0.7)
                point = point[0] - gap * float(DX[heading]), point[1] - gap * float(DY[heading])
            opponents.paint_opponent(self, surface, seat, point, moment)
        self._paint_player(surface, player, moment)

    def _paint_player(self, surface: Surface, point: Point, moment: Moment) -> None:
        theme, pixels = self.theme, self.body_pixels
        if self.outcome == CAUGHT and moment.held:
            self.stamp(surface, self.stage.caught_player(pixels, moment.held), point)
            return
        self.stamp(surface, sprites.halo(round(1.8 * pixels), theme.player, theme.glow), point)
        self.stamp(
            surface,
            self.stage.player(pixels, theme.player, self.facing, self._ticks_moved / BITE_TICKS),
            point,
        )

    def _aside(self, places: list[Point], seat: int) -> Point:
        """Opponents on the same spot each lean their own way, so that all of them show."""
        reach = 0.6 * self.stage.body_width
        nearest = min(
            (dist(places[seat], other) for n, other in enumerate(places) if n != seat), default=reach
        )
        x, y = Vector2(0.35 * max(reach - nearest, 0), 0).rotate(225 + 90 * seat) + places[seat]
        return x, y

    def _now(self, moment: Moment) -> float:
        return (
            self._seconds
            + moment.between / TICKS_A_SECOND
            + (moment.held and moment.held * self.hold_seconds())
        )

    def _update_scenery(self) -> None:
        """Paints again only the food that has come or gone."""
        if self._backdrop.size != self.field.size:
            self._backdrop = self.stage.backdrop(self.field.size, self.scale)
            self._scenery, self._food_drawn = self._backdrop.copy(), set()
        if self._food_drawn is self._food:
            return
        sprite = self.stage.food(round(self.stage.food_width * self.scale))

        def square(point: Point) -> Rect:
            return sprite.get_rect(center=self.to_screen(point) - self.field.topleft)

        gone = [square(point) for point in self._food_drawn - self._food]
        self._scenery.blits([(self._backdrop, each, each) for each in gone])
        # Fish can overlap, so all of those that are left are painted again.
        for point in self._food - self._food_drawn if self.whole_pixels else self._food:
            self._scenery.blit(sprite, square(point))
        self._food_drawn = self._food


def _height(phase: int) -> int:
    return 2 if phase == phases.LEAPING else int(phase <= phases.CHARGING)
