"""Gamepads, through SDL's own virtual joysticks, and the display."""

import ctypes
import os
import sys

import pygame
import pytest

from preyground.ui.input.actions import Action, Source
from preyground.ui.input.gamepads import EVENTS, Gamepads
from preyground.ui.screens.app import App
from preyground.ui.window import FRAME_POINTS, MOST_CANVAS_PIXELS, WindowOptions, canvas_size, work_area
from ui.page import Page

# As on pads that raw numbers got wrong: A is not button 0, 7 is a stick's click, and the axes are swapped.
SCRAMBLED = "a:b1,b:b0,start:b3,leftstick:b7,dpup:b12,dpdown:b11,leftx:a1,lefty:a0"


class VirtualPad:
    def __init__(self, sdl, pads, mapping):
        self._sdl, self._pads = sdl, pads
        self.index = sdl.SDL_JoystickAttachVirtual(
            0, 2, 16, 0
        )  # of no known type, with 2 axes and 16 buttons
        self._handle = ctypes.c_void_p(sdl.SDL_JoystickOpen(self.index))
        if mapping:
            guid = pygame.Joystick(self.index).get_guid()
            assert sdl.SDL_GameControllerAddMapping(f"{guid},Scrambled,{mapping}".encode()) >= 0
        self.changes()

    def changes(self):
        return [change for event in pygame.event.get(list(EVENTS)) for change in self._pads.translate(event)]

    def button(self, number, is_down=True):
        self._sdl.SDL_JoystickSetVirtualButton(self._handle, number, is_down)
        return self.changes()

    def axis(self, number, value):
        self._sdl.SDL_JoystickSetVirtualAxis(self._handle, number, value)
        return self.changes()


@pytest.fixture
def plug_in(monkeypatch):
    """Attaches virtual pads while there is a window that does not have the focus."""
    if sys.platform != "linux":
        pytest.skip("SDL's functions are found through pygame's library on Linux only")
    monkeypatch.delenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", raising=False)
    sdl = ctypes.CDLL(pygame.joystick.__file__)
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p

    def restart():
        pygame._sdl2.controller.quit()
        pygame.joystick.quit()

    restart()
    pygame.display.init()
    window, pads = pygame.Window(hidden=True), Gamepads()
    assert not window.focused
    yield lambda mapping=None: VirtualPad(sdl, pads, mapping)
    window.destroy()
    restart()
    pygame.display.quit()


def test_a_pad_that_sdl_knows_goes_by_its_mapping_even_in_the_background(plug_in):
    pad = plug_in(SCRAMBLED)
    pressed = {number: [action for action, _, _ in pad.button(number)] for number in (1, 0, 3, 7, 12, 11)}
    assert pressed == {
        1: [Action.CONFIRM],
        0: [Action.BACK],
        3: [Action.PAUSE],
        7: [],
        12: [Action.UP],
        11: [Action.DOWN],
    }
    assert pad.axis(1, 10_000) == []
    assert pad.axis(1, 30_000) == [(Action.RIGHT, True, Source.FIRST_PAD)]
    assert pad.axis(1, 0) == [(Action.RIGHT, False, Source.FIRST_PAD)]


def test_an_unknown_pad_goes_by_raw_numbers_and_the_first_one_used_is_first(plug_in):
    early, late = plug_in(), plug_in()
    assert late.button(0) == [(Action.CONFIRM, True, Source.FIRST_PAD)]
    assert early.axis(1, -30_000) == [(Action.UP, True, Source.OTHER_PAD)]


@pytest.mark.parametrize("window", [(1920, 1080), (2560, 1440), (3024, 1964), (3840, 2160), (7680, 4320)])
def test_a_large_window_gets_a_smaller_canvas_of_the_same_shape(window):
    width, height = canvas_size(window)
    assert width * height == pytest.approx(min(window[0] * window[1], MOST_CANVAS_PIXELS), rel=0.002)
    assert width / height == pytest.approx(window[0] / window[1], rel=0.002)


def test_frames_reach_the_window_through_a_renderer_that_waits_for_vsync(monkeypatch):
    """SDL's software renderer stands in for the graphics card."""
    made = []

    def renderer(window, accelerated, vsync):
        made.append((pygame._sdl2.video.Renderer(window, accelerated=0), vsync))
        return made[0][0]

    monkeypatch.setitem(os.environ, "SDL_FRAMEBUFFER_ACCELERATION", "")
    monkeypatch.setattr("preyground.ui.window.Renderer", renderer)
    monkeypatch.setattr("preyground.ui.window.MOST_CANVAS_PIXELS", 400 * 300)
    with App(WindowOptions((800, 600))) as app:
        canvas = app.display.canvas()
        canvas.fill("blue")
        canvas.fill("red", (200, 150, 200, 150))
        app.display.show()
        shown, has_vsync = made[0][0].to_surface(), made.pop()[1]
    assert (canvas.size, shown.size, has_vsync) == ((400, 300), (800, 600), True)
    assert [shown.get_at(at) for at in ((390, 290), (410, 310))] == [
        pygame.Color("blue"),
        pygame.Color("red"),
    ]


def test_frames_go_unconverted_into_one_streaming_texture(monkeypatch):
    video, textures, uploads = pygame._sdl2.video, [], []

    class WatchedTexture(video.Texture):
        def __init__(self, renderer, size, **options):
            super().__init__(renderer, size, **options)
            textures.append(options)

        def update(self, surface):
            uploads.append(([mask & 0xFFFFFFFF for mask in surface.get_masks()], surface._pixels_address))

    monkeypatch.setitem(os.environ, "SDL_FRAMEBUFFER_ACCELERATION", "")
    monkeypatch.setattr(
        "preyground.ui.window.Renderer", lambda window, **_: video.Renderer(window, accelerated=0)
    )
    monkeypatch.setattr("preyground.ui.window.Texture", WatchedTexture)
    with App(WindowOptions((400, 300))) as app:
        for _ in range(3):
            (canvas := app.display.canvas()).blit(pygame.Surface((1, 1)))  # fails if it was left locked
            app.display.show()
    argb = [0xFF0000, 0xFF00, 0xFF, 0xFF000000]
    assert (textures, uploads) == ([{"streaming": True}], [(argb, canvas._pixels_address)] * 3)


def test_the_remembered_size_is_fitted_into_the_work_area_with_its_frame(monkeypatch):
    above_a_taskbar = pygame.Rect(0, 0, 960, 492)  # 1920x1080 at 200%
    monkeypatch.setattr("preyground.ui.window.work_area", lambda display: above_a_taskbar)
    with App(WindowOptions()) as app:
        inside = pygame.Rect(app.window.position, app.window.size)
        assert inside.size == (960 - FRAME_POINTS[0], 492 - FRAME_POINTS[1])
        assert above_a_taskbar.contains(inside.move(0, -30).union(inside))
        assert work_area(0).size == pygame.display.get_desktop_sizes()[0]  # this display has no taskbar


def test_a_window_that_nobody_sees_leaves_the_graphics_card_alone(monkeypatch):
    """On Windows SDL would try every version of Direct3D, and Wine's Direct3D 12 aborts the program."""
    tried = []
    monkeypatch.delenv("SDL_FRAMEBUFFER_ACCELERATION", raising=False)
    monkeypatch.setattr("preyground.ui.window.Renderer", lambda window, **_: tried.append(window))
    with App(WindowOptions((800, 600))) as app:
        assert (app.display.canvas().size, tried) == ((800, 600), [])


@pytest.mark.parametrize(("spent", "label"), [(0.1, "Budget used"), (0.63, "Over budget")])
def test_the_budget_bar_warns_when_it_is_over(driver, spent, label):
    play = driver.play(player="adv")
    play.session.learn_ms = spent
    page = Page(driver.app, (1024, 768))
    row = page.subsurface(page.find(label).ink.inflate(0, 4).move_to(width=300))
    assert bool(pygame.mask.from_threshold(row, driver.app.theme.bad, (2, 2, 2)).count()) == (spent > 0.1)
