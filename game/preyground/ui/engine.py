"""Opens the window, or says why it cannot."""

import os
from dataclasses import dataclass
from typing import Final

import pygame

from preyground.errors import UserError

UNSEEN_DRIVERS: Final = ("offscreen", "dummy", "evdev")  # what SDL falls back on when there is no display


@dataclass(frozen=True)
class WindowOptions:
    """None stands for the remembered setting."""

    size: tuple[int, int] | None = None
    fullscreen: bool | None = None
    muted: bool = False
    display: int = 0


def open_window(size: tuple[int, int], display: int, may_shrink: bool) -> "pygame.Window":
    """With `may_shrink`, a window that would not fit the display is made smaller."""
    _start_video()
    desktops = pygame.display.get_desktop_sizes()
    if display not in range(len(desktops)):
        raise UserError(f"There is no display {display}. Choose from 0 to {len(desktops) - 1}.")
    if may_shrink:
        size = (min(size[0], desktops[display][0]), min(size[1], desktops[display][1]))
    centred = pygame.WINDOWPOS_CENTERED | display
    try:
        return pygame.Window("Preyground", size, (centred, centred), resizable=True, allow_high_dpi=True)
    except pygame.error as error:
        raise UserError(f"Cannot open a window of {size[0]}x{size[1]}: {error}. Try a smaller one.") from None


def _start_video() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows stretches and blurs it
    os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")  # a projector keeps showing the game
    try:
        pygame.display.init()
        is_seen = pygame.display.get_driver() not in UNSEEN_DRIVERS or bool(os.environ.get("SDL_VIDEODRIVER"))
    except pygame.error:
        is_seen = False
    if not is_seen:
        raise UserError(
            "There is no display to open a window on. To play games without one, use `preyground run GAME`."
        )
