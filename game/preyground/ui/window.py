"""Opens the window, or says why it cannot, and puts each frame on it."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import sqrt
from pathlib import Path
from time import perf_counter, sleep
from typing import Final

import pygame
from pygame import Rect, Surface
from pygame._sdl2.video import Renderer, Texture

from preyground.errors import UserError

UNSEEN_DRIVERS: Final = ("offscreen", "dummy", "evdev")  # what SDL falls back on when there is no display
X_SERVER_TRIES: Final = 8
SECONDS_BETWEEN_TRIES: Final = 0.15
ACCELERATION_VARIABLE: Final = "SDL_FRAMEBUFFER_ACCELERATION"  # "0" keeps frames off the graphics card
MOST_CANVAS_PIXELS: Final = 2560 * 1440  # a graphics card scales this up to any larger window
XRGB_MASKS: Final = (0xFF0000, 0xFF00, 0xFF, 0)
FRAME_POINTS: Final = (16, 40)  # room for a window's borders and title bar


@dataclass(frozen=True)
class WindowOptions:
    """None stands for the remembered setting."""

    size: tuple[int, int] | None = None
    fullscreen: bool | None = None
    muted: bool = False
    display: int = 0


def open_window(size: tuple[int, int], display: int, may_shrink: bool) -> "pygame.Window":
    """With `may_shrink`, a window that would not fit the display's work area is made smaller."""
    _start_video()
    driver = pygame.display.get_driver()
    # Under X, shared memory takes a frame at once, and OpenGL without a graphics card takes 4 ms at 1080p.
    if driver in UNSEEN_DRIVERS or (driver == "x11" and not _has_graphics_card()):
        os.environ.setdefault(ACCELERATION_VARIABLE, "0")
    desktops = pygame.display.get_desktop_sizes()
    if display not in range(len(desktops)):
        raise UserError(f"There is no display {display}. Choose from 0 to {len(desktops) - 1}.")
    position = (pygame.WINDOWPOS_CENTERED | display,) * 2
    if may_shrink and (area := work_area(display)):
        fitted = fitted_into(area, size)
        size, position = fitted.size, fitted.topleft
    try:
        return pygame.Window("Preyground", size, position, resizable=True, allow_high_dpi=True)
    except pygame.error as error:
        raise UserError(f"Cannot open a window of {size[0]}x{size[1]}: {error}. Try a smaller one.") from None


def work_area(display: int) -> Rect | None:
    """The part of a display that no taskbar, dock or menu bar covers. pygame does not wrap this SDL call."""
    # Windows finds a loaded library by its name, and other systems through a module that links to it.
    sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)
    area = (ctypes.c_int * 4)()
    return Rect(*area) if sdl.SDL_GetDisplayUsableBounds(display, area) == 0 else None


def fitted_into(area: Rect, size: tuple[int, int]) -> Rect:
    """A window's inside, centred in `area`, and made smaller if it would not fit there with its frame."""
    borders, title_bar = FRAME_POINTS
    room = area.inflate(-borders, -title_bar).move_to(bottom=area.bottom - borders // 2)
    return Rect(0, 0, min(size[0], room.width), min(size[1], room.height)).move_to(center=room.center)


class Display:
    """Draw on `canvas()`, then `show` it.

    With a graphics card, frames wait for the vertical sync, and a very large window gets a smaller canvas,
    which the card scales up. Without one, the canvas is the window's own surface.
    """

    def __init__(self, window: "pygame.Window") -> None:
        self._window = window
        self._renderer: Renderer | None = None
        self._texture: Texture | None = None
        self._canvas = Surface((0, 0))
        self.waited_seconds = 0.0  # for the vertical sync, in the last `show`
        if os.environ.get(ACCELERATION_VARIABLE) != "0":
            with suppress(RuntimeError), drivers_kept_quiet():
                self._renderer = Renderer(window, accelerated=1, vsync=True)

    def canvas(self) -> Surface:
        if self._renderer is None:
            return self._window.get_surface()
        if self._canvas.size != (size := canvas_size(self._renderer.get_viewport().size)):
            self._canvas = Surface(size, depth=32, masks=XRGB_MASKS)
            self._texture = Texture(self._renderer, size, streaming=True)
            self._texture.blend_mode = pygame.BLENDMODE_NONE  # the canvas leaves the alpha bytes undefined
        return self._canvas

    def show(self) -> None:
        with suppress(RuntimeError):  # resized since the canvas was fetched; the next frame will do
            if self._renderer is None or self._texture is None:
                self._window.flip()
                return
            self._texture.update(_as_argb(self._canvas))
            self._texture.draw()
            started = perf_counter()
            self._renderer.present()
            self.waited_seconds = perf_counter() - started

    def close(self) -> None:
        """Call before the window is destroyed."""
        self._texture = self._renderer = None


def _as_argb(canvas: Surface) -> Surface:
    """The canvas's own bytes, labelled as ARGB so that they are uploaded with no conversion.

    ARGB is the only texture format that Direct3D 9, Metal and OpenGL all have. The canvas is locked for as
    long as the result exists.
    """
    return pygame.image.frombuffer(canvas.get_buffer(), canvas.size, "BGRA")  # type: ignore[arg-type]


def canvas_size(window_pixels: tuple[int, int]) -> tuple[int, int]:
    width, height = (max(side, 1) for side in window_pixels)
    scale = min(1.0, sqrt(MOST_CANVAS_PIXELS / (width * height)))
    return round(width * scale), round(height * scale)


def _has_graphics_card() -> bool:
    """On Linux, where OpenGL is offered even if the processor has to stand in for a card."""
    return any(Path("/dev/dri").glob("renderD*")) or Path("/dev/nvidiactl").exists()


def _start_video() -> None:
    os.environ.setdefault("SDL_RENDER_SCALE_QUALITY", "linear")
    # Sizes are then in points, as on macOS, and the window is still drawn at the display's full resolution.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")  # a projector keeps showing the game
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "preyground")
    # An X server turns clients away for a moment after its last one has left, so a named one gets more tries.
    for _ in range(X_SERVER_TRIES if os.environ.get("DISPLAY") else 1):
        with suppress(pygame.error), drivers_kept_quiet():
            pygame.display.init()
            if pygame.display.get_driver() not in UNSEEN_DRIVERS or os.environ.get("SDL_VIDEODRIVER"):
                return
            pygame.display.quit()
        sleep(SECONDS_BETWEEN_TRIES)
    raise UserError(
        "There is no display to open a window on. To play without one, use `preyground run GAME`."
    )


@contextmanager
def drivers_kept_quiet() -> Iterator[None]:
    """Sound and video libraries write to stderr about each device that they fail to find."""
    kept = os.dup(2)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
