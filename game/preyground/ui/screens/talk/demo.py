"""The demo in the window: it compiles what it needs, moves from scene to scene, and takes the keys."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Final

import pygame
from pygame import Surface, Vector2

from preyground.errors import printable
from preyground.match.modes.volunteer import volunteer_setup
from preyground.match.setup import Setup
from preyground.ui.demo.courses import load_courses
from preyground.ui.demo.tour import LOOP, TALK, VOLUNTEER, Staging, read_tour
from preyground.ui.input.actions import DIRECTIONS, Action, Source
from preyground.ui.screens.talk.clicker import Clicker, TalkLoading
from preyground.ui.screens.talk.name import VolunteerName
from preyground.ui.screens.toolkit.base import Screen, free_old_games
from preyground.ui.screens.toolkit.menu import Item, Submenu

if TYPE_CHECKING:
    from preyground.ui.demo.scene import Scene
    from preyground.ui.screens.app import App

WORK_SECONDS: Final = 0.007  # of each frame, for learning
LEAVE_SECONDS: Final = 2.0  # between the two presses of Esc: a clicker's "start" button sends one
BLANKING_KEYS: Final = (pygame.KSCAN_PERIOD, pygame.KSCAN_B)  # as in slide shows
DIAL_STEPS: Final = {Action.SLOWER: -1, Action.FASTER: 1}


class Demo(Screen):
    shows_pointer = False

    def __init__(self, app: "App", staging: Staging) -> None:
        from preyground.ui.demo.slideshow import Slideshow  # it loads numba, which can wait for the window

        super().__init__(app)
        tour, courses = staging.tour, load_courses()
        self._tour, self._show = tour, Slideshow(tour, courses, app.theme)
        self._clicker = Clicker(staging.has_arrow_clicker)
        self._setups = [entry.setup(courses, tour.seed) for entry in tour.entries]
        self._volunteer_setup = volunteer_setup(tour.seed)
        self._compiled: set[Setup | None] = {None}
        self.scene: Scene | None = None  # None until its rules are compiled
        self._leave_seconds = 0.0  # left for a second Esc
        self.go_to(staging.first_scene)

    def update(self, seconds: float) -> None:
        self._leave_seconds = max(self._leave_seconds - seconds, 0)
        self._compile_next()
        self._open_scene()
        if self.scene is None or self.is_paused or self.is_blank:
            return
        if self.scene.controls:
            self.scene.tool_keys = self.scene.controls.tool_keys(self.app.keyboard)
        self.app.speaker.play(self.scene.update(seconds, WORK_SECONDS))
        if self.scene.is_over and not self._tour.is_manual and not self.scene.is_steered:
            self._turn_scene(1)

    def step(self, by: int) -> None:
        """What the clicker does: it moves by a beat in a manual tour, and otherwise by a scene."""
        self.is_paused = self.is_blank = False
        if by > 0 and self._tour.entries[self.number].show == VOLUNTEER:
            self.call_volunteer(then=partial(self._turn_scene, 1))
        elif not self._tour.is_manual or self._beat + by not in range(self._beats):
            self._turn_scene(by)
        elif by > 0 and self.scene:
            self.scene.begin_beat(self.scene.beat + 1)
        else:
            self.go_to(self.number, self._beat + by)  # afresh, since learning cannot run backwards

    @property
    def _beats(self) -> int:
        return len(self.scene.stops) if self.scene else self._show.beats_of(self.number)

    @property
    def _beat(self) -> int:
        """While a scene is being compiled, it is the beat at which that scene will open."""
        return self.scene.beat if self.scene else self._first_beat % self._beats

    def go_to(self, number: int, beat: int = 0) -> None:
        """A negative beat counts from the scene's end."""
        self.number, self._first_beat, self.scene = number, beat, None
        self.is_paused = self.is_blank = False
        free_old_games()
        self._open_scene()
        if self._tour.entries[number].notes and not beat:  # for the speaker, on the laptop's own screen
            print("\n".join(map(printable, self._tour.notes_on(number))), flush=True)

    def call_volunteer(self, then: Callable[[], object] = lambda: None) -> None:
        self.is_paused = self.is_blank = False
        self.app.push(VolunteerName(self.app, self._clicker, then))

    def takes_key(self, scancode: int) -> bool:
        if by := self._clicker.step_of(scancode):
            self.step(by)
        elif self.app.keyboard.action(scancode) in DIRECTIONS:
            return False
        elif scancode in BLANKING_KEYS:
            self.is_blank = not self.is_blank
        elif scancode == pygame.KSCAN_V:
            self.call_volunteer()
        elif scancode == pygame.KSCAN_TAB:
            self._pick_scene()
        else:
            return False
        return True

    def takes_action(self, action: Action, is_pressed: bool, source: Source) -> bool:
        controls = self.scene.controls if self.scene else None
        return bool(controls and controls.take(action, is_pressed, source))

    def act(self, action: Action) -> None:
        games = self.scene.games if self.scene else []
        if action is Action.BACK:
            if self._leave_seconds:
                self.app.pop()
            self._leave_seconds, self.is_blank = LEAVE_SECONDS, False
        elif action is Action.CONFIRM:
            self.step(1)
        elif action is Action.PAUSE:
            self.is_paused = not self.is_paused
        elif action in DIRECTIONS and games:
            self.is_paused = self.is_blank = False
            games[-1].press(DIRECTIONS.index(action))
        elif action in DIAL_STEPS and self.scene:
            self.scene.turn_dial(DIAL_STEPS[action])
        elif action in (Action.HEAT, Action.TRAILS):
            for game in games:
                game.toggle(action)
        elif action is Action.HELP:
            self.app.notices.show(self._keys())

    def click(self, at: Vector2) -> None:
        self.step(1)

    def release(self, action: Action) -> None:
        if action in DIRECTIONS and self.scene and self.scene.games:
            self.scene.games[-1].session.steering.release(DIRECTIONS.index(action))

    def interrupt(self) -> None:
        if self.scene and self.scene.controls:
            self.scene.controls.release_all()
        for game in self.scene.games if self.scene else ():
            game.session.steering.release_all()

    def draw(self, surface: Surface) -> None:
        if self.is_blank:
            surface.fill("black")
        else:
            self._show.draw(surface, self.number, self.scene, self._hint(), bool(self.app.notices.message))

    def _turn_scene(self, by: int) -> None:
        number, count = self.number + by, len(self._setups)
        if self._tour.loops or number in range(count):
            self.go_to(number % count, -1 if by < 0 and self._tour.is_manual else 0)

    def _open_scene(self) -> None:
        if self.scene is None and self._setups[self.number] in self._compiled:
            self.scene = self._show.open(self.number)
            if self._first_beat:
                self.scene.begin_beat(self._first_beat % len(self.scene.stops))

    def _pick_scene(self) -> None:
        def pick(number: int) -> None:
            self.app.pop()
            self.go_to(number)

        items = [
            Item(f"{number + 1:>2} {entry.title}", "", partial(pick, number))
            for number, entry in enumerate(self._tour.entries)
        ]
        picker = Submenu(self.app, "Scenes", items)
        picker.selected, picker.width_units = self.number, 480
        self.app.push(picker)

    def _hint(self) -> str:
        if self._leave_seconds:
            return "Press Esc again to leave"
        if self.is_paused:
            return f"Paused: {self.app.keyboard.label(Action.PAUSE)} plays on"
        if not self._tour.is_manual:
            return "Press V to play Outwit"
        # Every click changes this count, even while the picture waits for its figures.
        waiting = "Computing · " * (self.scene is None or self.scene.is_behind)
        return f"{waiting}{self._beat + 1}/{self._beats}"

    def _keys(self) -> str:
        label = self.app.keyboard.label
        return (
            f"PgDn PgUp next, back · Tab scenes · V volunteer · {label(Action.PAUSE)} pause · B blank · "
            f"{label(Action.HEAT)} heat map · {label(Action.TRAILS)} trails · Esc twice leaves"
        )

    def _compile_next(self) -> None:
        """Compiles one game at a time, in the order in which the scenes need them."""
        for setup in (*self._setups[self.number :], *self._setups[: self.number], self._volunteer_setup):
            if setup and setup not in self._compiled:
                if not self.app.compiler.has_finished(setup):
                    return
                self._compiled.add(setup)


def open_screen(app: "App", staging: Staging | None = None) -> Screen:
    chosen = staging or Staging(read_tour(LOOP))
    setup = chosen.tour.entries[chosen.first_scene].setup(load_courses(), chosen.tour.seed)
    if setup is None:
        return Demo(app, chosen)

    def begin_and_step(by: int) -> None:
        app.push(demo := Demo(app, chosen))
        demo.step(by)

    return TalkLoading(
        app, setup, lambda: Demo(app, chosen), Clicker(chosen.has_arrow_clicker), begin_and_step
    )


def open_talk(app: "App") -> Screen:
    return open_screen(app, Staging(read_tour(TALK)))
