"""Draws a round: trails, animals, the countdown, and what the player has just earned."""

from math import ceil, dist, pi, sin
from typing import Final, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray
from pygame import FRect, Surface, Vector2, draw

from preyground.ui.audio.tunes import Note, Tune, melody
from preyground.ui.clock import Moment
from preyground.ui.renderers import sprites
from preyground.ui.renderers.base import Point, Renderer
from preyground.ui.renderers.deadend import animals
from preyground.ui.renderers.deadend.animals import Mood
from preyground.ui.renderers.deadend.scenery import BORDER, draw_scenery
from preyground.ui.renderers.deadend.trails import STRIDE, Trail
from preyground.ui.text import Face, Style, write
from preyground.ui.theme import Colour, Theme, mix
from preyground.worlds.contract.world import World
from preyground.worlds.deadend.arena import CAT_RADIUS
from preyground.worlds.deadend.state import CLOSE_SHAVE, GRID, TEASED
from preyground.worlds.deadend.world import STEPS_A_SECOND, DeadEndWorld
from preyground.worlds.engine.moves import DX, DY, LEFT, RIGHT, STAY, UP
from preyground.worlds.engine.state import CAUGHT, PLAYING, SURVIVED, WON, State

# In pixels of the field.
SPRITE_SIZE: Final = 2 * CAT_RADIUS / animals.HEAD
PAW_SIZE: Final = 6.5
ALARM_DISTANCE: Final = 50.0
HEAT_CELL: Final = 4.0


LAST_SECONDS: Final = 3  # are counted aloud
NOTICE_SECONDS: Final = 0.9
HOLD_SECONDS: Final = {CAUGHT: 1.2, WON: 0.7, SURVIVED: 0.7}
PAW_OPACITIES: Final = (20, 40, 65, 90, 120, 150)
TAIL_BEADS: Final = 12

HINTS: Final = (
    "Reach the exit, or outlast the timer.",
    "Brush past dogs for points.",
    "Escaping doubles them.",
)
HINTED_ROUNDS, HINT_SECONDS = 3, 2.0

MEOW: Final = (Note(620, 0.1, 980, "square", 0.2), Note(980, 0.32, 380, "square", 0.2))
WOOF: Final = (Note(240, 0.08, 120, "square", 0.35), Note(0, 0.04))
TICK: Final = (Note(1100, 0.04, wave="sine", loudness=0.3),)
SHAVE_HERTZ: Final = (523, 587, 659, 784, 880, 1047, 1175, 1319)  # a note higher for each in a round


class Notice(NamedTuple):
    words: str
    at: Point
    seconds: float  # into the round


class DeadEndRenderer(Renderer):
    ready_seconds = 0.6
    corner = (-BORDER, -BORDER)
    actor_radius = 1.4 * CAT_RADIUS

    def __init__(self, world: World, theme: Theme) -> None:
        super().__init__(world, theme)
        self._arena = cast(DeadEndWorld, world).arena
        self._round_seconds = world.board.step_limit / STEPS_A_SECOND
        self.size = (self._arena.width + 2 * BORDER, self._arena.height + 2 * BORDER)
        self._scenery = Surface((0, 0))
        self._streak = 0  # escapes since the last catch
        self._last_round_seen = -1

    def reset(self, state: State) -> None:
        super().reset(state)
        if self.state.clock[0]["game"] - self._last_round_seen not in (0, 1):
            self._streak = 0  # rounds went by unseen
        self._trails = [Trail() for _ in self._to]
        self._notices: list[Notice] = []
        self._heading = RIGHT if self._to[0][0] < self._arena.width / 2 else LEFT

    def observe(self, state: State) -> list[Tune]:
        sounds = super().observe(state)
        clock, now = self.state.clock[0], self._seconds(1)
        for trail, start, end in zip(self._trails, self._from, self._to, strict=True):
            trail.walk(start, end, self._seconds(0), now)
        if (move := int(self.state.cat[0]["move"])) != STAY:
            self._heading = move
        if clock["events"] & CLOSE_SHAVE and self.outcome == PLAYING and self.multiplier:
            points = (clock["score"] - self.before.clock[0]["score"]) * self.multiplier
            self._notices.append(Notice(f"+{points}", self._to[0], now))
        if self.outcome != PLAYING:
            self._streak = 0 if self.outcome == CAUGHT else self._streak + (self.outcome == WON)
            self._last_round_seen = int(clock["game"])
        return sounds

    def sounds(self) -> list[Tune]:
        if self.outcome != PLAYING:
            return [WOOF + MEOW] if self.outcome == CAUGHT else super().sounds()
        if self.state.clock[0]["events"] & CLOSE_SHAVE:
            hertz = SHAVE_HERTZ[self.state.cat[0]["shaves"] - 1]
            return [melody(hertz, hertz * 1.5, seconds=0.04, loudness=0.35)]
        left = self._whole_seconds_left(1)
        return [TICK] if left <= LAST_SECONDS and left != self._whole_seconds_left(0) else []

    def hold_seconds(self) -> float:
        return HOLD_SECONDS.get(self.outcome, 0.0)

    def banner(self) -> str:
        points = f" +{self.state.clock[0]['score'] * self.multiplier}" if self.multiplier else ""
        return {WON: f"ESCAPED{points}", SURVIVED: f"SURVIVED{points}"}.get(self.outcome, super().banner())

    def readouts(self) -> dict[str, str]:
        return {"STREAK": str(self._streak), "TIME": str(self._whole_seconds_left(1))}

    def portrait(self, place: int, pixels: int) -> Surface:
        return animals.dog(pixels, self.theme.opponent(place), place, STAY, Mood.CALM)

    def player_portrait(self, pixels: int) -> Surface:
        return animals.cat(pixels, self.theme.player, STAY, Mood.CALM)

    def visit_grid(self, visits: NDArray[np.float64]) -> NDArray[np.float64]:
        """Finer than the metric's grid, so that the border round it can be left empty."""

        def padded_cells(length: float) -> NDArray[np.intp]:
            edges = np.linspace(-BORDER, length + BORDER, round((length + 2 * BORDER) / HEAT_CELL) + 1)
            cells = np.floor((edges[:-1] + edges[1:]) / 2 * GRID / length)
            return np.asarray(cells.clip(-1, GRID) + 1, np.intp)

        padded = np.pad(visits.reshape(GRID, GRID), 1)
        return padded[np.ix_(padded_cells(self._arena.height), padded_cells(self._arena.width))]

    def paint_scenery(self, surface: Surface, moment: Moment) -> None:
        if self._scenery.size != self.field.size:
            self._scenery = draw_scenery(self._arena, self.field.size, self.scale, self.theme)
        surface.blit(self._scenery, self.field)
        seconds = self._seconds_shown(moment)
        self._paint_countdown(surface, self._round_seconds - self._seconds(moment.between))
        self._paint_shaves(surface)
        self._paint_hints(surface, seconds)
        self._paint_trails(surface, seconds)

    def paint_characters(self, surface: Surface, moment: Moment) -> None:
        cat, *dogs = self.positions(moment)
        for index, dog in enumerate(dogs):
            self._paint_dog(surface, index, dog, dist(cat, dog) < ALARM_DISTANCE, moment)
        self._paint_cat(surface, cat, any(dist(cat, dog) < ALARM_DISTANCE for dog in dogs), moment)
        self._paint_notices(surface, self._seconds_shown(moment))

    def _seconds(self, between: float) -> float:
        """The time since the round began, at this fraction of the last tick."""
        return max(int(self.state.clock[0]["tick"]) - 1 + between, 0) / self.world.ticks_per_second

    def _seconds_shown(self, moment: Moment) -> float:
        """The same, running on through the pause at the round's end."""
        return self._seconds(moment.between) + moment.held * self.hold_seconds()

    def _whole_seconds_left(self, between: float) -> int:
        return ceil(round(float(self._round_seconds - self._seconds(between)), 6))

    def _pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def _paint_countdown(self, surface: Surface, seconds_left: float) -> None:
        """A bar under the field that burns down from both ends."""
        length = self._arena.width * seconds_left / self._round_seconds
        bar = FRect(0, 0, length * self.scale, self._pixels(4))
        bar.center = self.to_screen((self._arena.width / 2, self._arena.height + BORDER * 0.68))
        colour = self.theme.player if seconds_left <= LAST_SECONDS else self.theme.accent
        draw.rect(surface, colour, bar, border_radius=self._pixels(2))

    def _paint_shaves(self, surface: Surface) -> None:
        """A paw in the top wall for each Dog, lit once the Cat has brushed past it."""
        is_on_right = self._arena.exit_x < self._arena.width / 2
        for index, shave in enumerate(self.state.dogs["shave"].tolist()):
            inset = 6 + index * 10
            colour, opacity = (self.theme.opponent(index), 255) if shave == TEASED else (self.theme.muted, 70)
            at = self.to_screen((self._arena.width - inset if is_on_right else inset, -BORDER * 0.66))
            sprites.stamp(surface, animals.paw(self._pixels(9), colour, UP, opacity), at)

    def _paint_hints(self, surface: Surface, seconds: float) -> None:
        """Writes the game's own scoring on the floor at the start of a person's first rounds."""
        is_wanted = self.is_steered and self.multiplier is not None
        if is_wanted and self.state.clock[0]["game"] < HINTED_ROUNDS and seconds < HINT_SECONDS:
            size = min(10, self._arena.width / 30)
            style = Style(self._pixels(size), self.theme.muted)
            for line, words in enumerate(HINTS):
                at = self.to_screen((self._arena.width / 2, 0.74 * self._arena.height + 1.5 * size * line))
                write(surface, words, style, (at.x, at.y), "center")

    def _paint_trails(self, surface: Surface, seconds: float) -> None:
        pixels = self._pixels(PAW_SIZE)
        for index, trail in enumerate(self._trails):
            colour = self.theme.opponent(index - 1) if index else self.theme.player
            for paw, freshness in trail.visible(seconds):
                opacity = PAW_OPACITIES[ceil(freshness * len(PAW_OPACITIES)) - 1]
                sprites.stamp(
                    surface, animals.paw(pixels, colour, paw.heading, opacity), self.to_screen(paw.at)
                )

    def _paint_dog(self, surface: Surface, index: int, point: Point, is_near: bool, moment: Moment) -> None:
        colour, heading = self.theme.opponent(index), int(self.state.dogs[index]["move"])
        mood = Mood.KEEN if is_near else Mood.CALM
        if moment.held and self.outcome == CAUGHT:
            mood, heading = Mood.GLAD, STAY
        sprite = animals.dog(self._pixels(SPRITE_SIZE), colour, index, heading, mood)
        self._paint_glow(surface, point, colour)
        sprites.stamp(surface, sprite, self._bobbing(index + 1, point))

    def _paint_cat(self, surface: Surface, point: Point, is_near: bool, moment: Moment) -> None:
        mood, heading = Mood.KEEN if is_near else Mood.CALM, int(self.state.cat[0]["move"])
        if moment.held:
            mood, heading = Mood.DAZED if self.outcome == CAUGHT else Mood.GLAD, STAY
            self._paint_sparks(surface, point, moment.held)
        self._paint_glow(surface, point, self.theme.player)
        at = self._bobbing(0, point)
        self._paint_tail(surface, at, moment.seconds)
        sprites.stamp(surface, animals.cat(self._pixels(SPRITE_SIZE), self.theme.player, heading, mood), at)

    def _paint_glow(self, surface: Surface, point: Point, colour: Colour) -> None:
        halo = sprites.halo(self._pixels(1.6 * SPRITE_SIZE), colour, self.theme.glow)
        sprites.stamp(surface, halo, self.to_screen(point))

    def _bobbing(self, actor: int, point: Point) -> Vector2:
        """Where on screen a head is: it bounces once in two strides."""
        walked = self._trails[actor].walked - dist(point, self._to[actor])
        return self.to_screen((point[0], point[1] - 1.2 * abs(sin(pi * walked / (2 * STRIDE)))))

    def _paint_tail(self, surface: Surface, head: Vector2, seconds: float) -> None:
        behind = -Vector2(DX[self._heading], DY[self._heading])
        low, high = self.to_screen((1, 1)), self.to_screen((self._arena.width - 1, self._arena.height - 1))
        for bead in range(TAIL_BEADS):
            share = bead / TAIL_BEADS
            sway = behind.rotate(90) * 4.5 * share * sin(7 * seconds - 3.5 * share)
            colour = mix(self.theme.player, sprites.WHITE, 0.8 * (share > 0.7))
            at = head + (behind * CAT_RADIUS * (0.9 + 1.2 * share) + sway) * self.scale
            inside = (min(max(at.x, low.x), high.x), min(max(at.y, low.y), high.y))
            sprites.stamp(surface, sprites.dot(self._pixels(4), colour), inside)

    def _paint_sparks(self, surface: Surface, point: Point, held: float) -> None:
        colour = self.theme.bad if self.outcome == CAUGHT else self.theme.good
        spark = sprites.dot(self._pixels(6 * (1 - held)), colour)
        for degrees in range(0, 360, 20):
            reach = CAT_RADIUS + (45 if degrees % 40 else 28) * held**0.5
            x, y = Vector2(reach, 0).rotate(degrees) + point
            sprites.stamp(surface, spark, self.to_screen((x, y)))

    def _paint_notices(self, surface: Surface, seconds: float) -> None:
        style = Style(self._pixels(13), self.theme.text, Face.BOLD)
        for words, (x, y), shown_at in self._notices:
            if 0 <= (age := (seconds - shown_at) / NOTICE_SECONDS) < 1:
                at = self.to_screen((x, max(y - 18 - 14 * age, 0)))
                write(surface, words, style, (at.x, at.y), "center")
