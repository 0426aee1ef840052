"""Plays a recording and draws it with its timeline. It works with or without a window."""

from bisect import bisect_left
from pathlib import Path
from time import perf_counter
from typing import Final

from pygame import Rect, Surface

from preyground.match.modes.outwit.ranks import rank_for
from preyground.match.modes.outwit.recorded_runs import replayed_status
from preyground.match.recording.playback import Playback
from preyground.match.setup import HUMAN
from preyground.ui.audio.tunes import Tune
from preyground.ui.clock import Moment, Phase, TickClock
from preyground.ui.hud.outwit.frame import Frame
from preyground.ui.hud.outwit.hud import OutwitHud
from preyground.ui.hud.parts import scoreboard
from preyground.ui.layout import SMALL_TEXT, cut_bottom, cut_left, cut_right, cut_top, draw_bar
from preyground.ui.renderers import open_renderer
from preyground.ui.renderers.outwit.renderer import OutwitRenderer
from preyground.ui.text import Face, Style, clock_time, write
from preyground.ui.theme import Theme
from preyground.worlds.engine.state import CAUGHT

READY_SECONDS: Final = 0.4  # before each round
SEEK_SECONDS: Final = 0.012  # of each frame
MOST_ROUND_MARKS: Final = 60


class ReplayViewer:
    def __init__(self, playback: Playback, theme: Theme, speed: float = 1.0) -> None:
        self.playback, self.speed = playback, speed
        self.renderer = open_renderer(playback.world, theme)
        self.goal: int | None = None  # of a seek that is under way
        self.bar = Rect(0, 0, 0, 0)  # where the timeline was last drawn
        self._seconds, self._outwit_hud = 0.0, OutwitHud()
        self._sounds: list[Tune] = []
        self.clock = TickClock(self._play_next, lambda: self.renderer.hold_seconds())
        self._jump()

    @property
    def rate(self) -> float:
        """Ticks in a second of the recording's clock, which leaves out the pauses between rounds."""
        return self.playback.world.ticks_per_second

    @property
    def position(self) -> int:
        return self.playback.position if self.goal is None else self.goal

    @property
    def has_ended(self) -> bool:
        return self.goal is None and self.playback.is_over and self.clock.is_due

    @property
    def moment(self) -> Moment:
        return self.clock.moment(self._seconds)

    def update(self, seconds: float) -> list[Tune]:
        """Lets this much time pass, and returns its sounds."""
        if self.goal is not None:
            self._approach(self.goal)
            return []
        self._seconds += seconds
        self.clock.advance(seconds * self.speed)
        sounds, self._sounds = self._sounds, []
        return sounds

    def seek(self, position: float) -> None:
        """Starts a seek, which takes a few updates to arrive."""
        self.goal = round(min(max(position, 0), self.playback.ticks))

    def seek_round(self, by: int) -> None:
        """Seeks to the next (1) or last (-1) start of a round. Going back skips one under a second ago."""
        starts = [*self.playback.round_starts, self.playback.ticks]
        place = bisect_left(starts, self.position + (1 if by > 0 else -self.rate)) - (by < 0)
        self.seek(starts[min(max(place, 0), len(starts) - 1)])

    def step(self) -> None:
        if self.goal is None and not self.playback.is_over:
            if self.playback.is_between_rounds:
                self._jump()
            else:
                self._tick()
                self.clock.skip_to_end_of_tick()

    def draw(self, surface: Surface, area: Rect, unit: float) -> None:
        room, renderer = area.copy(), self.renderer
        self._draw_timeline(surface, cut_bottom(room, 56 * unit), unit)
        if isinstance(renderer, OutwitRenderer):
            status = replayed_status(self.playback)
            renderer.nemesis = status.nemesis
            rank = rank_for(renderer.world.game.name, status.run.score)
            field = self._outwit_hud.draw(Frame(surface, unit, renderer, self.moment, status, rank), room)
            renderer.draw(surface, field, self.moment, lambda: self._draw_banner(surface, unit))
        else:
            self._draw_figures(surface, cut_top(room, scoreboard.SCOREBOARD_UNITS * unit), unit)
            renderer.draw(surface, room, self.moment)
            self._draw_banner(surface, unit)

    def _draw_banner(self, surface: Surface, unit: float) -> None:
        renderer = self.renderer
        if self.clock.phase is Phase.HOLDING and renderer.banner():
            colour = renderer.theme.bad if renderer.outcome == CAUGHT else renderer.theme.good
            scoreboard.write_banner(surface, renderer.banner(), colour, self, unit)

    def _play_next(self) -> bool:
        if self.playback.is_over:
            return False
        if self.playback.is_between_rounds:
            self._jump()
        else:
            self._sounds += self._tick()
        return True

    def _tick(self) -> list[Tune]:
        self.clock.begin_tick(1 / self.rate)
        self.playback.tick()
        return self.renderer.observe(self.playback.state)

    def _jump(self) -> None:
        self.playback.begin_round()
        if self.renderer.world is not self.playback.world:
            self.renderer = open_renderer(self.playback.world, self.renderer.theme)
        if self.playback.reel.run:  # the earlier Outwit, whose score was not made of the game's own points
            self.renderer.multiplier = None
        self.renderer.reset(self.playback.state)
        self.clock.drop_tick()
        self.clock.start_count(READY_SECONDS)

    def _approach(self, goal: int) -> None:
        deadline = perf_counter() + SEEK_SECONDS
        self.playback.leap_towards(goal)
        while self.playback.position < goal and perf_counter() < deadline:
            self.playback.tick()
        if self.playback.position == goal:
            self.goal = None
            self._jump()

    def _draw_figures(self, surface: Surface, strip: Rect, unit: float) -> None:
        playback, theme = self.playback, self.renderer.theme
        figures = {
            "ROUND": f"{playback.round_number + 1}/{len(playback.round_starts)}",
            "SCORE": str(playback.score),
            **self.renderer.readouts(),
            **({"GENERATION": f"{playback.generation:,}"} if playback.cast.is_learning else {}),
        }
        width = min(strip.width / len(figures), 170 * unit)
        for place, (label, value) in enumerate(figures.items()):
            x = strip.centerx + width * (place - (len(figures) - 1) / 2)
            write(surface, label, Style(SMALL_TEXT * unit, theme.muted), (x, strip.top), "midtop")
            style = Style(24 * unit, theme.text, Face.BOLD)
            write(surface, value, style, (x, strip.top + 32 * unit), "center", width)

    def _draw_timeline(self, surface: Surface, room: Rect, unit: float) -> None:
        playback, theme = self.playback, self.renderer.theme
        style, line = Style(16 * unit, theme.text), cut_bottom(room, 24 * unit)
        speed = write(
            surface, f"x{self.speed:g}", style._replace(colour=theme.player), line.midright, "midright"
        )
        write(surface, self._caption(), style, line.midleft, "midleft", speed.left - line.left - 16 * unit)
        length = clock_time(playback.ticks / self.rate)
        margin = (len(length) + 1) * 10 * unit
        write(
            surface, clock_time(self.position / self.rate), style, cut_left(room, margin).midleft, "midleft"
        )
        write(surface, length, style, cut_right(room, margin).midright, "midright")
        self.bar = bar = room.inflate(0, 10 * unit - room.height)
        draw_bar(surface, bar, self.position / playback.ticks, theme.accent, theme)
        if len(playback.round_starts) <= MOST_ROUND_MARKS:
            for start in playback.round_starts[1:]:
                x = bar.left + bar.width * start / playback.ticks
                surface.fill(theme.background, (x, bar.top, max(1, 2 * unit), bar.height))

    def _caption(self) -> str:
        cast, world = self.playback.cast, self.playback.world
        player = "a person" if cast.player == HUMAN else cast.player.upper()
        match = f"{player} against {Path(cast.opponents).name}"
        learning = "learning" if cast.is_learning else "not learning"
        return " · ".join([world.game.title, Path(world.options.stage.name).name, match, learning])
