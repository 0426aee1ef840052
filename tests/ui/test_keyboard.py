"""Typed text, the system's shortcuts, and keys that are released while a menu is open."""

import pygame
import pytest

from preyground.match.options import parse_setup
from preyground.ui.input.steering import ANY_MOVE
from preyground.ui.screens.play import open_play
from preyground.ui.screens.toolkit.name_entry import NameEntry
from preyground.worlds.engine.moves import RIGHT, STAY
from ui.driver import SCANCODES, key_event


@pytest.mark.parametrize(
    "keys",
    [
        [("e", "", pygame.KMOD_LALT, None), ("e", "e", 0, "é")],
        [("apostrophe", "'", 0, None), ("e", "e", 0, "é")],
        [("p", "", 0, None), ("e", "e", 0, "e\N{COMBINING ACUTE ACCENT}")],
        [("e", "", pygame.KMOD_RALT, "é")],
    ],
    ids=["macOS", "Windows", "a dead key where Pause is", "AltGr"],
)
def test_a_name_gets_the_letters_that_the_system_composed(driver, keys):
    driver.app.push(NameEntry(driver.app, "Name", (names := []).append))
    driver.tap("j", "o", "s")
    for key, label, mod, text in keys:
        driver.send(pygame.KEYDOWN, scancode=SCANCODES[key], key=0, mod=mod, unicode=label)
        if text:
            driver.send(pygame.TEXTINPUT, text=text)
    driver.tap("m", "backspace", "return")
    assert (names, driver.app.speaker.muted) == (["josé"], False)


@pytest.mark.parametrize(
    ("mod", "is_muted"),
    [
        (pygame.KMOD_LGUI, False),
        (pygame.KMOD_RCTRL, False),
        (pygame.KMOD_LALT, False),
        (pygame.KMOD_LSHIFT | pygame.KMOD_CAPS | pygame.KMOD_NUM, True),
    ],
)
def test_a_key_with_cmd_ctrl_or_alt_is_left_to_the_system(driver, mod, is_muted):
    driver.play()
    driver.app.handle(key_event(pygame.KEYDOWN, "m", mod))
    assert driver.app.speaker.muted == is_muted


def test_alt_enter_and_a_modifier_that_is_a_game_key_still_work(driver):
    play = driver.play()
    driver.app.handle(key_event(pygame.KEYDOWN, "return", pygame.KMOD_LALT))
    assert (driver.app.settings.fullscreen, play.session.is_paused) == (True, False)
    driver.app.settings.keys = {"left": "lctrl"}
    driver.app.save_settings()
    driver.app.handle(key_event(pygame.KEYDOWN, "m", pygame.KMOD_LCTRL))
    assert driver.app.speaker.muted


def test_a_direction_that_is_released_with_ctrl_down_does_not_stay_held(driver):
    play = driver.play()
    driver.hold("d")
    driver.app.handle(key_event(pygame.KEYUP, "d", pygame.KMOD_LCTRL))
    assert not play.session.steering.is_held


def test_the_second_players_key_is_released_by_the_menu(driver):
    driver.app.push(play := open_play(driver.app, parse_setup("pacman", player="human"), 0.1, has_rival=True))
    keys = play.session.rival.keys
    driver.hold("d")
    assert keys.command(ANY_MOVE, 0, 0.1) == RIGHT
    driver.tap("escape")
    driver.let_go("d")
    driver.tap("escape")
    assert (driver.screen, keys.command(ANY_MOVE, 0.1, 0.1)) == (play, STAY)
