import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from opening import opened
from preyground.match.options import parse_setup
from preyground.store.settings import Choices, SettingsFile
from preyground.store.teams import load_team
from preyground.ui.screens.app import App
from preyground.ui.screens.lobby import Chooser
from preyground.ui.screens.play import open_play
from preyground.ui.screens.profile_page import ProfilePage
from preyground.ui.screens.profiles import Profiles
from preyground.ui.screens.results import Results
from preyground.ui.screens.settings import KeysMenu, SettingsMenu
from preyground.ui.screens.title import Title
from preyground.ui.window import WindowOptions
from preyground.worlds.engine.moves import RIGHT
from preyground.worlds.engine.state import WON
from preyground.worlds.registry import GAMES
from ui.driver import SCANCODES
from ui.page import Page


def test_the_menus_start_the_game_that_was_chosen_and_remember_it(driver):
    driver.app.push(Title(driver.app))
    driver.choose("Pac-Man")
    driver.choose("Mode", "right")
    assert (driver.value("Player"), driver.value("Difficulty")) == ("You", "Even")
    assert not {"Learner", "Opponents"} & {item.label for item in driver.screen.items()}
    driver.choose("Player", "right")
    driver.choose("Stage", "right")
    driver.choose("Research options")
    assert driver.value("Learner") == "OLL"
    driver.choose("Opponents", "right")
    driver.choose("Back")
    driver.choose("Watch")
    driver.wait(0.2)
    assert replace(driver.screen.mode.setup, seed=0) == parse_setup(
        "pacman", stage="hard", player="cb", opponents="dull", learner="oll"
    )
    assert SettingsFile(pytest.fail).settings.choices["pacman"] == Choices(
        "hard", "cb", "dull", mode="classic"
    )


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_oll_is_offered_only_teams_that_it_can_breed(game):
    chooser = Chooser(
        game, Choices(mode="classic", learner="oll", opponents="followers", stage="gone", player="gone")
    )
    assert (chooser["learner"], chooser["opponents"]) != ("oll", "followers")
    assert chooser.setup().stage.name in game.stages


def test_the_mouse_works_a_menu(driver):
    driver.app.push(SettingsMenu(driver.app))
    driver.wait(0.05)
    value = driver.screen._value_area(driver.screen.rows[0])
    for x, volume in ((value.left + 2, 5), (value.right - 2, 6)):
        driver.send(pygame.MOUSEBUTTONDOWN, button=1, pos=(x, value.centery))
        assert driver.app.settings.volume == volume


def test_only_a_moving_pointer_selects(driver):
    driver.app.push(SettingsMenu(driver.app))
    driver.wait(0.05)
    for moved, selected in (((0, 0), 0), ((0, 1), 2)):
        driver.send(pygame.MOUSEMOTION, pos=driver.screen.rows[2].center, rel=moved)
        assert driver.screen.selected == selected


def test_a_rebound_key_steers_and_is_remembered(driver, small_stage):
    driver.app.push(KeysMenu(driver.app))
    driver.choose("Right")
    driver.tap("p")
    assert (driver.value("Right"), driver.value("Pause")) == ("P", "D")
    play = driver.play(stage=small_stage)
    driver.tap("p")
    driver.wait(1.8)
    assert play.session.match.clock["move"] == RIGHT
    assert SettingsFile(pytest.fail).settings.keys == {"right": "p", "pause": "d"}


def test_a_stick_has_a_dead_zone_and_unplugging_pauses(driver, small_stage):
    play = driver.play(stage=small_stage)
    driver.send(pygame.JOYAXISMOTION, instance_id=3, axis=0, value=0.4)
    driver.wait(2)
    assert play.session.mode.points == 0
    driver.send(pygame.JOYAXISMOTION, instance_id=3, axis=0, value=0.9)
    driver.send(pygame.JOYDEVICEREMOVED, instance_id=99)
    driver.wait(0.25)
    assert play.session.mode.points > 0
    driver.send(pygame.JOYDEVICEREMOVED, instance_id=3)
    assert play.session.is_paused


def test_a_pad_that_is_announced_twice_is_one_pad(driver, monkeypatch):
    device = SimpleNamespace(get_instance_id=lambda: 7, get_numhats=lambda: 1)
    monkeypatch.setattr(pygame, "Joystick", lambda _: device)
    steering = driver.play().session.steering
    for value, is_held in (((1, 0), True), ((0, 0), False)):
        driver.send(pygame.JOYDEVICEADDED, device_index=0)
        driver.send(pygame.JOYHATMOTION, instance_id=7, hat=0, value=value)
        assert steering.is_held == is_held


@pytest.mark.parametrize(("player", "pauses"), [("human", True), ("adv", False)])
def test_losing_focus_pauses_a_person_but_not_a_show(driver, player, pauses):
    play = driver.play(player=player)
    driver.send(pygame.WINDOWFOCUSLOST)
    assert play.session.is_paused == pauses


@pytest.mark.parametrize(("help_taken", "points"), [((), [40]), (("minus",), []), (("b",), [])])
def test_only_a_run_played_unaided_is_a_high_score(driver, small_stage, help_taken, points):
    driver.play(stage=small_stage)
    driver.tap(*help_taken, "right")
    driver.wait(4.2 if help_taken else 2.2)
    assert driver.screen.session.mode.points > 0
    driver.app.pop()
    assert [score.points for score in driver.app.scores.table("pacman", "custom")] == points


def test_no_round_begins_with_nobody_at_the_keys(driver):
    play = driver.play("deadend")
    for _ in range(100):
        play.update(0.1)
    assert play.session.match.clock["tick"] == 0
    assert Page(driver.app, (512, 384)).find("MOVE TO START")
    driver.tap("left")
    for _ in range(600):
        driver.screen.update(0.1)
    assert (play.session.mode.rounds, type(driver.screen)) == (1, Results)


def test_a_direction_ends_a_pause_unless_the_player_chose_it(driver):
    play = driver.play()
    driver.send(pygame.WINDOWFOCUSLOST)
    driver.tap("left")
    assert not play.session.is_paused
    driver.wait(0.05)
    driver.tap("p", "left")
    assert play.session.is_paused


def test_a_new_rank_is_announced_once(driver):
    play = driver.play(learner="director")
    play.session.mode.learner.rank = 3
    driver.wait(0.6)
    assert "x3" in driver.app.notices.message
    driver.wait(5)
    assert not driver.app.notices.message


def test_learning_can_be_frozen_saved_and_reset(driver, home):
    play = driver.play(player="adv", opponents="dull")
    match, first = play.session.match, play.session.match.learner.team.weights

    def fast_forward():
        play.session.fast_forward_until = match.games + 40
        while play.session.is_fast_forwarding:
            play.update(0.05)
        match.learner.finish_due_work()
        return match.learner.team.weights

    driver.tap("l")
    assert np.array_equal(fast_forward(), first)
    driver.tap("l")
    assert not np.array_equal(learned := fast_forward(), first)
    driver.tap("t", "t", "r", "return")  # which cancels
    assert np.array_equal(match.learner.team.weights, learned)
    driver.tap("r")
    driver.choose("Reset learning")
    assert np.array_equal(match.learner.team.weights, first)
    assert np.array_equal(load_team(opened(home / "teams" / "pacman-2.json"), match.world).weights, learned)


def test_a_cleared_stage_leads_on_with_the_same_team(driver):
    play = driver.play(stage="easy-a")
    match = play.session.match
    match.learner.team = team = match.learner.team._replace(weights=match.learner.team.weights / 2)
    match.state.prey[0]["pellets_left"] = 1
    driver.tap("left")
    driver.wait(3.4)
    assert match.rounds["outcome"].tolist() == [WON]
    assert play.session.match.world.options.stage.name == "easy-b"
    assert np.array_equal(play.session.match.learner.team.weights, team.weights)
    assert play.session.mode.points == 10


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("key", "1234")
def test_an_overlay_shows_and_changes_nothing(driver, game, key):
    play = driver.play(game, player=None)
    for _ in range(3):
        play.session.step()
    state = [array.tobytes() for array in play.session.match.state]
    plain, overlaid = pygame.Surface((512, 384)), pygame.Surface((512, 384))
    play.session.learn_ms = 0
    driver.app.draw(plain)
    driver.app.draw(overlaid)
    assert pygame.image.tobytes(plain, "RGB") == pygame.image.tobytes(overlaid, "RGB")
    driver.tap(key)
    driver.app.draw(overlaid)
    assert pygame.image.tobytes(plain, "RGB") != pygame.image.tobytes(overlaid, "RGB")
    assert [array.tobytes() for array in play.session.match.state] == state


def test_a_profile_keeps_the_model_and_the_team_until_it_is_reset(driver, home):
    app, setup = driver.app, parse_setup("pacman", player="novice", learner="director")
    app.push(first := open_play(app, setup, budget_ms=20, profile="Ada L."))
    first.session.fast_forward_until = 2
    director = first.session.mode.learner
    while not (director.replacements and director.model.notes()) and first.session.match.games < 200:
        first.session.fast_forward_until += not first.session.is_fast_forwarding
        first.update(0.05)
    app.pop()
    again = open_play(app, setup, budget_ms=1, profile="ada l.").session
    assert np.array_equal(again.mode.learner.model.fit.weights, director.model.fit.weights)
    assert np.array_equal(again.mode.learner.team.weights, director.team.weights)
    assert again.mode.report.learned
    app.settings.profile = "Ada L."
    app.settings.last_game = "pacman"
    app.push(ProfilePage(app))
    driver.wait(0.1)
    driver.choose(driver.screen.items()[-1].label)
    (path,) = home.glob("profiles/*.json")
    assert json.loads(path.read_text())["games"]
    driver.tap("down", "return")
    assert not json.loads(path.read_text())["games"]


def test_rehearsal_joins_a_game_once_it_is_compiled(driver, monkeypatch):
    monkeypatch.setattr(driver.app.compiler, "has_finished", lambda _: False)
    play = driver.play(player="random", learner="director")
    play.session.fast_forward_until, director = 3, play.session.mode.learner
    while play.session.is_fast_forwarding:
        play.update(0.05)
    assert not director.model.is_known
    monkeypatch.setattr(driver.app.compiler, "has_finished", lambda _: True)
    for _ in range(5000):
        play.update(0.05)
        if director.model.is_known:
            break
    assert director.model.is_known


def test_a_typed_name_is_only_a_name(driver, home):
    driver.app.push(Profiles(driver.app))
    driver.choose("New profile")
    for letter in "../mé":
        driver.send(pygame.KEYDOWN, scancode=SCANCODES["m"], mod=0)
        driver.send(pygame.TEXTINPUT, text=letter)
    driver.tap("return")
    assert (driver.app.settings.profile, driver.app.speaker.muted) == ("../mé", False)
    assert len(list(home.glob("profiles/*.json"))) == 1


def test_the_window_comes_back_at_the_size_it_was_left():
    with App(WindowOptions()) as app:
        app.window.size = (800, 600)
    with App(WindowOptions()) as app:
        assert app.window.size == (800, 600)
