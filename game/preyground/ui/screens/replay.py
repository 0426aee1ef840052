"""A recording in the window, with seek and speed."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

import pygame
from pygame import Surface, Vector2

from preyground.errors import UserError
from preyground.match.recording.playback import Playback
from preyground.ui.clock import LONGEST_FRAME_SECONDS
from preyground.ui.input.actions import Action
from preyground.ui.layout import SMALL_TEXT, cut_bottom, unit_of
from preyground.ui.playing.session import LOUDEST_SPEED, next_speed
from preyground.ui.replay.viewer import ReplayViewer
from preyground.ui.screens.toolkit.base import Screen
from preyground.ui.text import Style, write

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

SPEEDS: Final = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0)
SKIP_SECONDS: Final = 5
BAR_REACH: Final = 4  # a click this many times the timeline's height still hits it


class Replay(Screen):
    def __init__(self, app: "App", playback: Playback, start: float = 0.0, speed: float = 1.0) -> None:
        super().__init__(app)
        self.viewer = viewer = ReplayViewer(playback, app.theme, speed)
        viewer.seek(start * viewer.rate)
        self.is_paused = False
        self.failure: UserError | None = None  # the first tick met that differs
        self._is_dragging = False
        self._commands: dict[Action, Callable[[], None]] = {
            Action.BACK: app.pop,
            Action.PAUSE: self._toggle_pause,
            Action.CONFIRM: self._toggle_pause,
            Action.STEP: self._step,
            Action.SAVE_GIF: lambda: app.gifs.start(playback.path),
            Action.LEFT: lambda: self.scroll(-1),
            Action.RIGHT: lambda: self.scroll(1),
            Action.UP: lambda: self._change_speed(1),
            Action.FASTER: lambda: self._change_speed(1),
            Action.DOWN: lambda: self._change_speed(-1),
            Action.SLOWER: lambda: self._change_speed(-1),
            Action.NEXT_SCENE: lambda: viewer.seek_round(1),
            Action.PREVIOUS_SCENE: lambda: viewer.seek_round(-1),
        }

    def act(self, action: Action) -> None:
        if action in self._commands:
            self._commands[action]()

    def takes_key(self, scancode: int) -> bool:
        ends = {pygame.KSCAN_HOME: 0, pygame.KSCAN_END: self.viewer.playback.ticks}
        if scancode in ends:
            self.viewer.seek(ends[scancode])
        return scancode in ends

    def scroll(self, rows: int) -> None:
        self.viewer.seek(self.viewer.position + rows * SKIP_SECONDS * self.viewer.rate)

    def click(self, at: Vector2) -> None:
        bar = self.viewer.bar
        self._is_dragging = bool(bar.inflate(2 * bar.height, BAR_REACH * bar.height).collidepoint(at))
        if self._is_dragging:
            self._seek_to(at)
        else:
            self._toggle_pause()

    def point(self, at: Vector2) -> None:
        self._is_dragging &= pygame.mouse.get_pressed()[0]
        if self._is_dragging:
            self._seek_to(at)

    def update(self, seconds: float) -> None:
        seconds = 0.0 if self.is_paused else min(seconds, LONGEST_FRAME_SECONDS)
        try:
            sounds = self.viewer.update(seconds)
        except UserError as error:
            self._stop_at(error)
        else:
            self.app.speaker.play(sounds if self.viewer.speed <= LOUDEST_SPEED else [])

    def draw(self, surface: Surface) -> None:
        unit = unit_of(surface)
        room = surface.get_rect().inflate(-32 * unit, -20 * unit)
        footer = cut_bottom(room, 28 * unit)
        self.viewer.draw(surface, room, unit)
        if not self.app.notices.message:
            words, is_usual = self._hints()
            style = Style(SMALL_TEXT * unit, self.theme.muted if is_usual else self.theme.player)
            write(surface, words, style, footer.midbottom, "midbottom", footer.width)

    def _hints(self) -> tuple[str, bool]:
        step, gif = map(self.app.keyboard.label, (Action.STEP, Action.SAVE_GIF))
        seeking = f"←→ {SKIP_SECONDS} s   PgUp PgDn round   ↑↓ speed   {step} tick   {gif} GIF   Esc quit"
        if self.viewer.has_ended:
            return f"The end   Space plays it again   {seeking}", False
        if self.is_paused:
            return f"Paused at tick {self.viewer.position:,}   Space plays on   {seeking}", False
        return f"Space pause   {seeking}", True

    def _toggle_pause(self) -> None:
        if self.viewer.has_ended:
            self.viewer.seek(0)
            self.is_paused = False
        else:
            self.is_paused = not self.is_paused

    def _step(self) -> None:
        self.is_paused = True
        try:
            self.viewer.step()
        except UserError as error:
            self._stop_at(error)

    def _change_speed(self, by: int) -> None:
        self.viewer.speed = next_speed(SPEEDS, self.viewer.speed, by)

    def _seek_to(self, at: Vector2) -> None:
        bar = self.viewer.bar
        self.viewer.seek((at.x - bar.left) / max(bar.width, 1) * self.viewer.playback.ticks)

    def _stop_at(self, error: UserError) -> None:
        """Pauses on the last tick that matches the recording. Seeking to later games still works."""
        self.failure, self.is_paused = self.failure or error, True
        self.viewer.seek(self.viewer.playback.position - 1)
        self.app.notices.show(str(error))
