"""Checks a laptop before a talk."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from time import perf_counter
from typing import Final, NamedTuple

import numpy as np
import pygame
from pygame._sdl2 import controller

from preyground.match.warmup import compile_and_wait, compile_everything, parts_of
from preyground.ui.audio import tunes
from preyground.ui.demo.tour import Entry, Staging, Tour
from preyground.ui.screens.app import App
from preyground.ui.screens.talk.demo import Demo
from preyground.ui.screens.toolkit.base import FRAME_SECONDS
from preyground.ui.window import WindowOptions
from preyground.worlds.registry import GAMES

WARM_UP_FRAMES, TIMED_FRAMES = 30, 300
LEAST_RATE: Final = 50  # frames a second
SMALLER_SIZES: Final = ((1280, 720), (1024, 576), (800, 600))
HEAVIEST_SCENE: Final = Entry("dial", "Checking")


class Finding(NamedTuple):
    what: str
    found: str
    advice: str = ""  # if something needs attention


def check_laptop(staging: Staging, window: WindowOptions, report: Callable[[int], None]) -> list[Finding]:
    """`report` is told how many games have been compiled."""
    compile_everything(report)
    with App(replace(window, muted=False)) as app:
        has_sound = app.speaker.open()
        app.speaker.play([tunes.PROMOTED])
        app.speaker.muted, app.is_attended = True, False
        return [
            Finding("Games", f"all {len(GAMES)} are compiled"),
            *_play_scenes(app, staging.tour),
            *_displays(window.display),
            *_pads(),
            Finding("Sound", "a tune was played; --sound turns it on")
            if has_sound
            else Finding("Sound", "no device", "The talk will be silent."),
            _frame_rate(app, staging),
            Finding(
                "MP4 export", "ffmpeg is installed" if shutil.which("ffmpeg") else "no ffmpeg; GIFs need none"
            ),
        ]


def _play_scenes(app: App, tour: Tour) -> Iterator[Finding]:
    """A speaker's own games may need kernels that no shipped scene does, and plug-ins that fail to load."""
    from preyground.ui.demo.play_scene import PlayScene  # it loads numba

    for number, entry in enumerate(tour.entries, start=1):
        if entry.play:
            compile_and_wait(parts_of(entry.play.setup_in(tour.seed)))
            failure = PlayScene(entry, tour.seed, app.theme).failure
            yield Finding(f"Scene {number}", "does not open" if failure else "opens", failure)


def _displays(chosen: int) -> list[Finding]:
    return [
        Finding(f"Display {number}", f"{width}x{height}" + ", in use" * (number == chosen))
        for number, (width, height) in enumerate(pygame.display.get_desktop_sizes())
    ]


def _pads() -> list[Finding]:
    count = pygame.joystick.get_count() if pygame.joystick.get_init() else 0
    unknown = "SDL does not know its buttons. Try it in a game."
    return [
        Finding(
            "Gamepad", pygame.Joystick(index).get_name(), "" if controller.is_controller(index) else unknown
        )
        for index in range(count)
    ] or [Finding("Gamepad", "none; a volunteer will use the keyboard")]


def advice_on_speed(width: int, height: int) -> str:
    for size in SMALLER_SIZES:
        if size[0] <= width and size[1] <= height and size != (width, height):
            return "Plug in the power, close other programs, or try --size {}x{}.".format(*size)
    return "Plug in the power, and close other programs."


def _frame_rate(app: App, staging: Staging) -> Finding:
    app.push(Demo(app, Staging(replace(staging.tour, entries=(HEAVIEST_SCENE,), is_manual=True))))
    ends: list[float] = []

    def after_frame(_: float) -> None:
        ends.append(perf_counter())
        if len(ends) > WARM_UP_FRAMES + TIMED_FRAMES:
            app.quit()

    width, height = app.window.size  # as --size counts it
    app.run(after_frame)
    if len(ends) <= WARM_UP_FRAMES + 1:
        return Finding("Frame rate", "not measured", "The window was closed too soon.")
    gaps = np.diff(ends[WARM_UP_FRAMES:])
    rate, late = 1 / gaps.mean(), np.mean(gaps > 1.5 * FRAME_SECONDS)
    advice = advice_on_speed(width, height) * bool(rate < LEAST_RATE)
    return Finding(
        "Frame rate", f"{rate:.0f} a second at {width}x{height} while learning; {late:.0%} late", advice
    )
