"""The practice before a first run of Outwit: who gets it, what it waits for, and what it leaves behind."""

from collections import deque
from math import dist

import pygame
import pytest

from preyground.match.modes.base import open_mode
from preyground.match.options import parse_setup
from preyground.store.profiles import note_lessons, profile_file
from preyground.ui.input.keyboard import Keyboard
from preyground.ui.screens.help import Help
from preyground.ui.screens.lobby import start_game
from preyground.ui.screens.outwit_practice import PracticeScreen
from preyground.ui.screens.play import Play
from preyground.worlds.engine.moves import DX, DY, MOVES, OPPOSITE
from preyground.worlds.registry import GAMES
from ui.page import Page


def start(driver, game="mspacman", has_rival=False, **options):
    setup = parse_setup(game, **{"mode": "outwit", "player": "human", "seed": 3} | options)
    start_game(driver.app, setup, has_rival)
    driver.wait(0.15)
    return driver.screen


def way_towards(practice, goal):
    """In a maze, the first move of a shortest path."""
    world, state = practice.world, practice.match.state
    view, (x, y) = world.describe(state), world.picture(state).player
    if not hasattr(view, "walls"):
        across, down = goal[0] - x, goal[1] - y
        return 2 + (across > 0) if abs(across) > 6 else int(down > 0)
    height, width = view.walls.shape
    first, queue = {view.player: 0}, deque([view.player])
    while queue:
        cell = queue.popleft()
        for move in range(4):
            near = ((cell[0] + DX[move]) % width, (cell[1] + DY[move]) % height)
            if near not in first and not view.walls[near[1], near[0]]:
                first[near] = move if cell == view.player else first[cell]
                queue.append(near)
    return first.get((round(goal[0]), round(goal[1])), 0)


class Pupil:
    """Does what the instruction says, with the keys that it names."""

    def __init__(self, driver):
        self.driver, self.held, self.seen, self.frames = driver, None, [], 0

    def steer(self, move):
        if MOVES[move] != self.held:
            if self.held:
                self.driver.let_go(self.held)
            self.held = MOVES[move]
            self.driver.hold(self.held)

    def act(self, screen):
        words, picture = screen.instruction, screen.practice.world.picture(screen.practice.match.state)
        is_new, self.frames = self.seen[-1:] != [words], self.frames + 1
        self.seen += [words] * is_new
        if words.startswith(("Now! Press", "Press")):
            self.driver.tap(words.split("Press ")[1][0].lower())
        elif words.startswith("Head straight") and self.frames % 20:
            nearest = min(picture.opponents, key=lambda each: dist(each.place, picture.player))
            self.steer(way_towards(screen.practice, nearest.place))
        elif "Keep clear" in words:
            assert picture.pounce
            if is_new:
                self.steer(OPPOSITE[picture.heading] % 4)
        elif self.frames % 12 == 1:
            self.steer((2, 0, 3, 1, 3, 0, 2, 1)[self.frames // 12 % 8])

    def practise(self, screen):
        while self.driver.screen is screen:
            assert self.frames < 4000, self.seen[-6:]
            self.act(screen)
            screen.update(0.05)


@pytest.mark.parametrize("game", GAMES)
def test_following_the_instructions_leads_to_an_untouched_run_and_only_once(driver, game):
    screen, pupil = start(driver, game), Pupil(driver)
    assert [Page(driver.app, size).faults() for size in ((1024, 768), (1920, 1080))] == [[], []]
    pupil.practise(screen)
    assert screen.practice.lessons_done == 4
    assert {"Now! Press Z.", "Press X to leave a decoy."} <= set(pupil.seen)
    assert all(screen.practice.run.tactics[name] for name in ("dash", "decoy", "fake_out"))
    driver.wait(0.15)
    run, fresh = driver.screen.mode, open_mode(parse_setup(game, mode="outwit", player="human", seed=3))
    assert (type(driver.screen), run.run, run.setup.learner) == (Play, fresh.run, "oll")
    assert run.world.picture(run.match.state) == fresh.world.picture(fresh.match.state)
    assert driver.app.scores.table(game, "outwit") == driver.app.scores.table(game, "custom") == []
    assert type(start(driver, game)) is Play


def test_it_waits_through_catches_and_a_dash_at_nothing_and_nobody_pounces_early(driver):
    note_lessons(profile_file("Player", pytest.fail), ["move"])
    screen = start(driver, run_seconds=10)
    practice = screen.practice
    for _ in range(1000):
        if practice.run.catches >= 2 and practice.run.seconds > 15:
            break
        driver.tap("left", *["z"] * (not practice.run.tactics["dash"]))
        screen.update(0.1)
        assert not practice.world.picture(practice.match.state).pounce
    assert (practice.run.catches >= 2, practice.run.tactics["dash"]) == (True, 1)
    assert (driver.screen, screen.practice.current, screen.practice.births) == (screen, "dash", [])


def test_skipping_counts_for_that_profile_alone_and_leaving_does_not_count(driver):
    def is_taught(profile, choice):
        driver.app.settings.profile = profile
        if not isinstance(start(driver), PracticeScreen):
            return False
        driver.tap("escape")
        driver.choose(choice)
        return True

    driver.app.push(Help(driver.app))
    assert [is_taught("Ada", "Leave the practice"), is_taught("Ada", "Skip the practice")] == [True, True]
    assert [is_taught(name, "Skip the practice") for name in ("ada", "", "", "Bo")] == [
        False,
        True,
        False,
        True,
    ]


@pytest.mark.parametrize("options", [{"player": "person"}, {"has_rival": True}, {"mode": "classic"}], ids=str)
def test_only_a_person_alone_in_outwit_is_taught(driver, options):
    start(driver, "pacman", **options)
    assert type(driver.app.screens[0]) is Play


def test_it_names_a_rebound_key_or_a_pads_button(driver):
    note_lessons(profile_file("Player", pytest.fail), ["move", "dash"])
    driver.app.keyboard = Keyboard({"second_tool": "c"})
    screen = start(driver)
    assert screen.instruction == "Press C to leave a decoy."
    driver.send(pygame.JOYHATMOTION, instance_id=0, value=(1, 0))
    assert screen.instruction == "Press X to leave a decoy."


def test_help_repeats_all_of_it_and_then_comes_back(driver):
    note_lessons(profile_file("Player", pytest.fail), ["move", "dash", "decoy", "fake_out"])
    driver.app.push(page := Help(driver.app))
    driver.tap("return")
    driver.wait(0.15)
    assert driver.screen.practice.lessons == ["move", "dash", "decoy", "fake_out"]
    driver.screen.finish()
    assert driver.app.screens == [page]


@pytest.fixture(autouse=True)
def no_estimates(monkeypatch):
    """The practice shows no interest value, and working one out would only slow these tests."""
    monkeypatch.setattr("preyground.match.live.background.BackgroundWork.think", lambda *_: 0.0)
    monkeypatch.setattr("preyground.match.live.background.BackgroundWork.begin_rehearsing", lambda _: None)
