"""The window and its frame loop: events become actions, and the top screen gets them, time and a surface."""

import sys
from collections.abc import Callable
from dataclasses import replace
from time import perf_counter, sleep
from types import TracebackType
from typing import Final, Self

import pygame
from pygame import Event, Surface, Vector2

from preyground.errors import printable
from preyground.match.warmup import Compiler
from preyground.store.challenge_codes import read_code, read_file
from preyground.store.scores import HighScores
from preyground.store.settings import LARGEST_WINDOW, LOUDEST, SMALLEST_WINDOW, SettingsFile
from preyground.ui.audio.speaker import Speaker
from preyground.ui.export.gif_saver import GifSaver
from preyground.ui.input import gamepads
from preyground.ui.input.actions import PADS, Action, Source
from preyground.ui.input.keyboard import Keyboard, key_source
from preyground.ui.notices import Notices
from preyground.ui.renderers import sprites
from preyground.ui.screens.challenge import read_clipboard, receive
from preyground.ui.screens.toolkit.base import Screen
from preyground.ui.theme import HIGH_CONTRAST, NEON
from preyground.ui.window import Display, WindowOptions, open_window
from preyground.worlds.engine.moves import RIGHT

LEAST_DRAWN_PIXELS: Final = 100  # a tiling window manager ignores a window's minimum size
ICON_PIXELS: Final = 64
ENTER_KEYS: Final = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER)


class App:
    """Use it in a `with`, push a screen, and `run`. It ends when no screen is left."""

    def __init__(self, options: WindowOptions) -> None:
        self.notices = Notices()
        self._settings_file = SettingsFile(self.warn)
        self.settings = self._settings_file.settings
        self.scores = HighScores(self.warn)
        self._remembers_size = options.size is None
        size = options.size or (self.settings.width, self.settings.height)
        self.window = open_window(size, options.display, may_shrink=self._remembers_size)
        self.display = Display(self.window)
        self.window.minimum_size = SMALLEST_WINDOW
        self.window.set_icon(sprites.ghost(ICON_PIXELS, NEON.opponent(0), 0, RIGHT, 0))
        pygame.key.stop_text_input()  # or a held letter opens an input method's menu
        self.is_fullscreen = False
        self._go_fullscreen(self.settings.fullscreen if options.fullscreen is None else options.fullscreen)
        self.screens: list[Screen] = []
        self.is_attended = True  # a script's run does not pause for want of focus
        self.last_source = Source.ARROWS  # of any press, so that a new screen can name the right buttons
        self.compiler = Compiler()
        self.gifs = GifSaver(self.warn)
        self.speaker = Speaker(options.muted)
        self._gamepads = gamepads.Gamepads()
        self._apply_settings()
        self.speaker.open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        try:
            self.quit()
        finally:
            self.compiler.cancel()
            self.speaker.close()
            self._remember_size()
            self.display.close()
            self.window.destroy()
            pygame.display.quit()

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.screens[-1].interrupt()
        self.screens.append(screen)

    def pop(self) -> None:
        self.screens.pop().close()

    def replace(self, screen: Screen) -> None:
        self.pop()
        self.push(screen)

    def quit(self) -> None:
        while self.screens:
            self.pop()

    def warn(self, message: str) -> None:
        print(printable(f"preyground: {message}"), file=sys.stderr)
        self.notices.show(message)

    def save_settings(self) -> None:
        """Call after changing `settings`."""
        self._apply_settings()
        self._settings_file.save()

    def toggle_fullscreen(self) -> None:
        self._go_fullscreen(not self.is_fullscreen)
        self.settings.fullscreen = self.is_fullscreen
        self.save_settings()

    def run(self, after_frame: Callable[[float], None] = lambda _: None) -> None:
        """Runs the frame loop, calling `after_frame` with the seconds of work in each frame."""
        last = due = perf_counter()
        while self.screens:
            started, frame_seconds = perf_counter(), self.screens[-1].frame_seconds
            self.frame(started - last)
            last = started
            after_frame(perf_counter() - started - self.display.waited_seconds)
            due = max(due + frame_seconds, perf_counter())
            sleep(max(0.0, due - perf_counter()))

    def frame(self, seconds: float) -> None:
        events = pygame.event.get()
        # SDL remakes the window while it looks for a graphics driver, which loses the focus for an instant.
        is_focus_back = self.window.focused and any(each.type == pygame.WINDOWFOCUSGAINED for each in events)
        for event in events:
            if not (is_focus_back and event.type == pygame.WINDOWFOCUSLOST):
                self.handle(event)
        if self.screens:
            self.screens[-1].update(seconds)
        self.gifs.update()
        self.notices.update(seconds)
        if self.screens:
            pygame.mouse.set_visible(self.screens[-1].shows_pointer or not self.is_fullscreen)
            self.draw(self.display.canvas())
            self.display.show()

    def draw(self, surface: Surface) -> None:
        surface.fill(self.theme.background)
        if min(surface.size) >= LEAST_DRAWN_PIXELS:
            self.screens[-1].draw(surface)
            self.notices.draw(surface, self.theme)

    def handle(self, event: Event) -> None:
        if not self.screens:
            return
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._handle_key(event)
        elif event.type == pygame.TEXTINPUT:
            self.screens[-1].type_text(event.text)
        elif event.type == pygame.DROPFILE:
            receive(self, lambda: read_file(event.file))
        elif event.type == pygame.DROPTEXT:
            receive(self, lambda: read_code(event.text))
        elif event.type in gamepads.EVENTS:
            self._handle_gamepad(event)
        elif event.type == pygame.WINDOWFOCUSLOST and self.is_attended and self.settings.pause_without_focus:
            self.screens[-1].interrupt()
        else:
            self._handle_mouse(event)

    def _handle_key(self, event: Event) -> None:
        is_pressed = event.type == pygame.KEYDOWN
        action = self.keyboard.action(event.scancode)
        # A release always counts, or a direction that is let go while Ctrl is down would stay held.
        if is_pressed and self.keyboard.is_system_shortcut(event.scancode, event.mod):
            if event.scancode in ENTER_KEYS and event.mod & pygame.KMOD_ALT:
                self.toggle_fullscreen()
            elif self.screens[-1].accepts_challenges and event.key == pygame.K_v:
                receive(self, read_clipboard)
            elif not event.mod & pygame.KMOD_ALT:
                self.screens[-1].shortcut(event.key, bool(event.mod & pygame.KMOD_SHIFT))
            return
        if is_pressed and self.screens[-1].takes_key(event.scancode):
            return
        if action:
            self._dispatch(action, is_pressed, key_source(event.scancode))

    def _handle_gamepad(self, event: Event) -> None:
        if event.type == pygame.JOYDEVICEREMOVED and event.instance_id in self._gamepads:
            self.screens[-1].interrupt()
        for change in self._gamepads.translate(event):
            if self.screens:
                self._dispatch(*change)

    def _handle_mouse(self, event: Event) -> None:
        # A window that opens under a resting pointer is told of a motion, which must not select anything.
        if event.type == pygame.MOUSEMOTION and any(getattr(event, "rel", (1,))):
            self.screens[-1].point(self._in_pixels(event.pos))
        elif event.type == pygame.MOUSEWHEEL:
            self.screens[-1].scroll(-event.y)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.screens[-1].click(self._in_pixels(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.screens[-1].right_click(self._in_pixels(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            self.screens[-1].end_click()

    def _in_pixels(self, position: tuple[int, int]) -> Vector2:
        """Converts window coordinates to pixels, which differ on a high-DPI display."""
        return Vector2(position) * self.display.canvas().width / self.window.size[0]

    def _dispatch(self, action: Action, is_pressed: bool, source: Source) -> None:
        self.last_source = source if source in PADS else Source.ARROWS
        if self.screens[-1].takes_action(action, is_pressed, source):
            return
        if not is_pressed:
            self.screens[-1].release(action)
        elif action is Action.FULLSCREEN:
            self.toggle_fullscreen()
        elif action is Action.MUTE:
            self.speaker.muted = not self.speaker.muted
            self.notices.show("Sound off" if self.speaker.muted else "Sound on")
        else:
            self.screens[-1].act(action)

    def _apply_settings(self) -> None:
        theme = HIGH_CONTRAST if self.settings.high_contrast else NEON
        self.theme = replace(theme, flashes=not self.settings.reduced_flashing)
        self.keyboard = Keyboard(self.settings.keys)
        self.speaker.volume = (self.settings.volume / LOUDEST) ** 2  # nearer to how loudness is heard
        self.speaker.music_volume = (self.settings.music_volume / LOUDEST) ** 2

    def _go_fullscreen(self, wanted: bool) -> None:
        if wanted == self.is_fullscreen:
            return
        try:
            if wanted:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
            self.is_fullscreen = wanted
        except pygame.error as error:
            self.warn(f"Cannot switch fullscreen: {error}")

    def _remember_size(self) -> None:
        limits = zip(SMALLEST_WINDOW, self.window.size, LARGEST_WINDOW, strict=True)
        width, height = (sorted(three)[1] for three in limits)
        has_changed = (width, height) != (self.settings.width, self.settings.height)
        if self._remembers_size and has_changed and not self.is_fullscreen:
            self.settings.width, self.settings.height = width, height
            self._settings_file.save()
