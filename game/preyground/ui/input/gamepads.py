"""Gamepads, plugged in at any time, as presses and releases of actions.

A pad that SDL has a mapping for is read through its game-controller API, which names the buttons. Raw button
and axis numbers differ from pad to pad, so they are used only for a device that SDL does not know.
"""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final

import pygame
from pygame import Event
from pygame._sdl2 import controller

from preyground.ui.input.actions import DIRECTIONS, Action, Source

DEAD_ZONE: Final = 0.5  # of a stick's travel
RELEASE_ZONE: Final = 0.35  # smaller, so that a stick at the edge of the dead zone does not chatter
AXIS_LOYALTY: Final = 1.25  # and likewise near a diagonal
FULL_TILT: Final = 2**15  # of a mapped axis; a raw one runs from -1 to 1

MAPPED_BUTTONS: Final = {
    pygame.CONTROLLER_BUTTON_A: Action.CONFIRM,
    pygame.CONTROLLER_BUTTON_B: Action.BACK,
    pygame.CONTROLLER_BUTTON_X: Action.SECOND_TOOL,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Action.FIRST_TOOL,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Action.SECOND_TOOL,
    pygame.CONTROLLER_BUTTON_Y: Action.PANEL,
    pygame.CONTROLLER_BUTTON_START: Action.PAUSE,
    pygame.CONTROLLER_BUTTON_DPAD_UP: Action.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Action.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Action.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Action.RIGHT,
}
# Unknown pads disagree on the number of Start: it is 6, 7 or 9.
RAW_BUTTONS: Final = {
    0: Action.CONFIRM,
    1: Action.BACK,
    2: Action.SECOND_TOOL,
    6: Action.PAUSE,
    7: Action.PAUSE,
    9: Action.PAUSE,
}
STICK_AXES: Final = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)  # 0 and 1, raw ones too

MAPPED_EVENTS: Final = frozenset(
    {pygame.CONTROLLERAXISMOTION, pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP}
)
RAW_EVENTS: Final = frozenset(
    {pygame.JOYAXISMOTION, pygame.JOYHATMOTION, pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP}
)
EVENTS: Final = MAPPED_EVENTS | RAW_EVENTS | {pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED}

Change = tuple[Action, bool, Source]  # True for a press, False for a release


@dataclass
class _Pad:
    # SDL reports only on devices that are kept open.
    joystick: pygame.joystick.JoystickType | None = None
    mapped: controller.Controller | None = None
    stick: list[float] = field(default_factory=lambda: [0.0, 0.0])
    leaning: Action | None = None
    hat: tuple[int, int] = (0, 0)
    buttons: set[int] = field(default_factory=set)

    def held(self) -> set[Action]:
        meanings = MAPPED_BUTTONS if self.mapped else RAW_BUTTONS
        across = {-1: Action.LEFT, 1: Action.RIGHT}.get(self.hat[0])
        along = {-1: Action.DOWN, 1: Action.UP}.get(self.hat[1])
        return {
            action for action in (self.leaning, across, along, *map(meanings.get, self.buttons)) if action
        }

    def take(self, event: Event) -> None:
        if event.type not in (MAPPED_EVENTS if self.mapped else RAW_EVENTS):
            return  # a mapped pad sends raw events as well
        if event.type in (pygame.CONTROLLERAXISMOTION, pygame.JOYAXISMOTION):
            if event.axis in STICK_AXES:
                self._lean(event.axis, event.value / FULL_TILT if self.mapped else event.value)
        elif event.type == pygame.JOYHATMOTION:
            self.hat = event.value
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.JOYBUTTONDOWN):
            self.buttons.add(event.button)
        else:
            self.buttons.discard(event.button)

    def _lean(self, axis: int, value: float) -> None:
        self.stick[axis] = value
        x, y = self.stick
        pulls = dict(zip(DIRECTIONS, (-y, y, -x, x), strict=True))
        strongest = max(pulls, key=pulls.__getitem__)
        if self.leaning is None or pulls[self.leaning] < max(RELEASE_ZONE, pulls[strongest] / AXIS_LOYALTY):
            self.leaning = strongest if pulls[strongest] >= DEAD_ZONE else None


class Gamepads:
    def __init__(self) -> None:
        self._pads: dict[int, _Pad] = {}
        self._first: int | None = None  # the pad that was used first, for as long as it is plugged in
        # A volunteer's pad must keep working while the speaker clicks on another window.
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        with suppress(pygame.error):
            pygame.joystick.init()  # pads that are already there are announced like new ones
            controller.init()

    def __contains__(self, instance: int) -> bool:
        return instance in self._pads

    def translate(self, event: Event) -> list[Change]:
        if event.type == pygame.JOYDEVICEADDED:
            self._open(event.device_index)
            return []
        pad = self._pads.setdefault(event.instance_id, _Pad())
        before, is_unplugged = pad.held(), event.type == pygame.JOYDEVICEREMOVED
        pad.take(event)
        after = set() if is_unplugged else pad.held()
        if after and self._first not in self._pads:
            self._first = event.instance_id
        source = Source.FIRST_PAD if event.instance_id == self._first else Source.OTHER_PAD
        if is_unplugged:
            del self._pads[event.instance_id]
        return [(action, action in after, source) for action in sorted(before ^ after)]

    def _open(self, index: int) -> None:
        with suppress(pygame.error):  # unplugged again already
            joystick = pygame.Joystick(index)
            pad = self._pads.setdefault(joystick.get_instance_id(), _Pad())
            pad.joystick = joystick
            if controller.is_controller(index):
                pad.mapped = controller.Controller(index)
