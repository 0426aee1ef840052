"""Works the window as a person would, without waiting for real time."""

import pygame
import pytest

from preyground.match.options import parse_setup
from preyground.ui.input.keyboard import KEY_NAMES
from preyground.ui.screens.play import open_play

SCANCODES = {name: code for code, name in KEY_NAMES.items()}


def key_event(kind, name, mod=0):
    return pygame.Event(kind, scancode=SCANCODES[name], key=0, mod=mod)


def play_until(screen, is_there):
    for _ in range(2000):
        if is_there():
            return
        screen.update(0.1)
    pytest.fail("it never came")


class Driver:
    def __init__(self, app):
        self.app = app

    @property
    def screen(self):
        return self.app.screens[-1]

    def play(self, game="pacman", player="human", **options):
        self.app.push(open_play(self.app, parse_setup(game, player=player, **options), budget_ms=0.1))
        return self.screen

    def send(self, kind, **details):
        self.app.handle(pygame.Event(kind, **details))

    def tap(self, *names):
        for name in names:
            self.hold(name)
            self.let_go(name)

    def hold(self, name):
        screens = list(self.app.screens)
        self.app.handle(key_event(pygame.KEYDOWN, name))
        if len(name) == 1 and screens == self.app.screens:  # text input starts after the key that opens it
            self.send(pygame.TEXTINPUT, text=name)

    def let_go(self, name):
        self.app.handle(key_event(pygame.KEYUP, name))

    def choose(self, label, key="return"):
        labels = [item.label for item in self.screen.items()]
        self.tap(*["down"] * ((labels.index(label) - self.screen.selected) % len(labels)), key)

    def value(self, label):
        return next(item.value for item in self.screen.items() if item.label == label)

    def wait(self, seconds):
        for _ in range(round(seconds * 20)):
            self.app.frame(0.05)
