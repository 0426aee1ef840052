"""A volunteer's turn in a talk, and what their card may claim."""

import math
from dataclasses import replace
from random import Random

import pytest

from preyground.match.modes.volunteer import volunteer_setup, wording
from preyground.match.modes.volunteer.habits import binomial_tail, poisson_tail
from preyground.match.modes.volunteer.mode import Volunteer
from preyground.match.options import changed
from preyground.panel.outwit_maze import Dasher
from preyground.panel.routines import ToolMasher
from preyground.ui.demo.tour import TALK, Staging, read_tour
from preyground.ui.screens.talk import name, volunteer
from preyground.ui.screens.talk.clicker import Clicker
from preyground.ui.screens.talk.demo import Demo
from preyground.ui.screens.talk.volunteer import Part, VolunteerPlay
from preyground.worlds.outwit.tables.tactics import DASH, TURN_BACK, command_of
from preyground.worlds.outwit.tables.traits import TRAIT_NUMBERS
from ui.page import Page


def play_out(mode):
    while not mode.ending:
        mode.play_on()
    return mode


def begin_talk(driver, **staging):
    tour = read_tour(TALK)
    scenes = tuple(entry for entry in tour.entries if entry.show in ("volunteer", "summary"))
    driver.app.push(Demo(driver.app, Staging(replace(tour, entries=scenes), **staging)))
    return driver.screen


def read_from_the_back_row(app):
    page = Page(app, (1920, 1080))
    assert page.faults() == Page(app, (1024, 768)).faults() == []
    assert min(each.pixels for each in page.written if each.ink) >= 20
    return [each.words for each in page.written]


def test_a_dashers_habit_is_named_and_the_trial_that_bred_its_counter_is_shown(driver):
    setup = changed(volunteer_setup(1, Dasher), run_seconds=70)
    driver.app.push(screen := VolunteerPlay(driver.app, "Ada", setup, Clicker(), print))
    assert "Decoy" in read_from_the_back_row(driver.app)
    driver.tap("left")
    while not screen.mode.births:
        screen.mode.play_on()
    screen.session.update(0)
    assert "BORN" in read_from_the_back_row(driver.app)
    play_out(screen.mode)
    driver.tap("pagedown")
    habit, counters, shown = screen.verdict
    assert (habit.tactic, shown.birth.child.trait) == (DASH, TRAIT_NUMBERS["blocker"])
    assert shown.birth in counters
    for part, words in ((Part.TRIAL, {"CAUGHT", "Escaped"}), (Part.BIRTH, {"CAUGHT", "Escaped", "BLOCKER"})):
        for _ in range(90):
            screen.update(0.1)
        assert screen.part is part
        assert words <= set(read_from_the_back_row(driver.app))
        driver.tap("pagedown")
    assert {"Dash", "Blocker"} <= set(read_from_the_back_row(driver.app))
    driver.tap("pageup")
    assert screen.part is Part.BIRTH


def test_the_tails_of_chance():
    assert binomial_tail(2, 3, 0.5) == pytest.approx(0.5)
    assert binomial_tail(1, 5000, 0.001) == pytest.approx(1 - 0.999**5000)
    assert binomial_tail(0, 0, 0.0) == poisson_tail(0, 0.0) == 1
    assert poisson_tail(2, 1.0) == pytest.approx(1 - 2 / math.e)


def test_a_bot_that_mashes_every_key_uses_tactics_and_has_no_habit():
    mode = play_out(Volunteer(volunteer_setup(1, ToolMasher)))
    assert min(mode.habits.counted[DASH], mode.habits.counted[TURN_BACK]) > 3
    assert mode.verdict().habit is None
    assert "claim none" in wording.conclusion(mode.verdict())


def test_nor_has_a_person_who_presses_keys_at_random_moments():
    mode, rng, move = Volunteer(volunteer_setup(2)), Random(2), 0
    while not mode.ending:
        mode.move_on()
        move = rng.randrange(4) if rng.random() < 0.05 else move
        mode.tick(command_of(move, rng.choice(["dash", "decoy"]) if rng.random() < 0.02 else None))
    assert mode.habits.evidence(DASH).uses > 5
    assert mode.verdict().habit is None


def test_a_volunteer_steers_uses_a_tool_and_joins_the_leaderboard(driver):
    demo = begin_talk(driver)
    driver.tap("v", "a", "d", "a", "return", "left")
    screen = driver.screen
    for tenths in range(45):
        driver.tap("left" if tenths < 40 else "z")
        screen.update(0.1)
    assert screen.mode.run.tactics["dash"] == 1
    driver.tap("pagedown")
    assert {"1 ada", "None found"} <= set(read_from_the_back_row(driver.app))
    driver.tap("pagedown")
    assert (driver.screen, demo.number) == (demo, 0)


def test_a_volunteer_who_does_nothing_never_stalls_the_talk(driver, monkeypatch):
    monkeypatch.setattr(name, "IDLE_SECONDS", 1)
    monkeypatch.setattr(volunteer, "IDLE_SECONDS", dict.fromkeys(Part, 1))
    demo = begin_talk(driver)
    driver.tap("v")
    for _ in range(4):  # the name, the keys, the run and the card
        assert driver.screen is not demo
        driver.screen.update(1)
    assert driver.screen is demo


@pytest.mark.parametrize(("key", "has_arrow_clicker"), [("pagedown", False), ("right", True)])
def test_the_clicker_alone_gets_through_the_volunteers_scene(driver, key, has_arrow_clicker):
    demo = begin_talk(driver, has_arrow_clicker=has_arrow_clicker)
    driver.tap(*[key] * 5)
    assert (driver.screen, demo.number) == (demo, 1)


def test_a_click_skips_the_volunteer_while_their_game_is_compiled(driver, monkeypatch):
    demo = begin_talk(driver)
    monkeypatch.setattr(driver.app.compiler, "prepare", lambda _: False)
    driver.tap(*["pagedown"] * 3)
    assert (driver.screen, demo.number) == (demo, 1)
