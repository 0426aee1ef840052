"""A volunteer's turn in a talk, and what their card may claim."""

import math
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from preyground.learning.trait_oll.family import Member
from preyground.match.modes.volunteer import volunteer_setup, wording
from preyground.match.modes.volunteer.habits import binomial_tail, poisson_tail
from preyground.match.modes.volunteer.mode import Verdict, Volunteer
from preyground.match.options import changed
from preyground.panel.outwit_maze import Dasher, PillSaver
from preyground.panel.routines import ToolMasher
from preyground.ui.demo.tour import TALK, Staging, read_tour
from preyground.ui.screens.talk import name, volunteer
from preyground.ui.screens.talk.clicker import Clicker
from preyground.ui.screens.talk.demo import Demo
from preyground.ui.screens.talk.volunteer import Part, VolunteerPlay
from preyground.worlds.engine.moves import LEFT, RIGHT
from preyground.worlds.outwit.tables.tactics import DASH, POWER_PILL, TUNNEL, TURN_BACK, command_of
from preyground.worlds.outwit.tables.traits import TRAIT_NUMBERS
from ui.page import Page


def play_out(mode):
    while not mode.ending:
        mode.play_on()
    return mode


def hold(mode, move, ticks):
    for _ in range(ticks):
        mode.move_on()
        mode.tick(move)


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


def test_the_card_of_a_player_who_waits_by_power_pills_says_so(driver):
    setup = volunteer_setup(4, PillSaver)
    driver.app.push(screen := VolunteerPlay(driver.app, "Ada", setup, Clicker(), print))
    driver.tap("left")
    play_out(screen.mode)
    driver.tap(*["pagedown"] * 3)
    words, habit = read_from_the_back_row(driver.app), screen.verdict.habit
    assert {"Power pill", "Ironclad"} <= set(words)
    assert f"You ate {habit.counted} of your {habit.uses} power pills after a wait" in " ".join(words)


@pytest.mark.parametrize(("turns", "counted"), [(0, 0), (6, 1)])
def test_going_to_and_fro_by_a_pill_is_waiting_for_it_and_not_turning_back(turns, counted):
    mode = Volunteer(volunteer_setup(100))
    state, neighbours = mode.match.state, mode.world.board.maze.neighbours
    pill = neighbours[neighbours[state.prey["cell"].item(), LEFT], LEFT]
    state.field.no_power_pill[pill] = state.field.no_food[pill] = 0
    for _ in range(turns):
        hold(mode, RIGHT, 6)
        hold(mode, LEFT, 6)
    hold(mode, LEFT, 24)
    pills = mode.habits.evidence(POWER_PILL)
    assert (pills.uses, pills.counted, mode.habits.evidence(TURN_BACK).uses) == (1, counted, 0)


def test_one_held_key_that_loops_through_a_tunnel_is_no_habit():
    mode = Volunteer(volunteer_setup(100))  # its player starts on a straight row between two tunnel mouths
    hold(mode, LEFT, 1800)
    assert mode.run.tactics["tunnel"] > 4
    assert (mode.habits.counted[TUNNEL], mode.verdict().habit) == (1, None)


def test_a_card_with_no_habit_lists_what_was_born():
    def born(*names):
        return [SimpleNamespace(child=Member(4, 0, TRAIT_NUMBERS[name])) for name in names]

    words = wording.answer(Verdict(None, [], None), born("tracker", "blocker", "blocker"))
    assert words == "Born from your escapes: 2 blockers, 1 tracker."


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
