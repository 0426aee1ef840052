"""Two people: Outwit's match of two halves, and who is credited with a catch."""

import pygame
import pytest

from preyground.match.modes.outwit.versus import Tally, Versus
from preyground.match.options import parse_setup
from preyground.store.personal import home
from preyground.ui.clock import Phase
from preyground.ui.screens.play import Play, open_play
from preyground.ui.screens.results import Results
from preyground.ui.screens.title import Title
from preyground.ui.screens.versus import HalfCard, VersusResults
from preyground.worlds.engine.stage import Stage
from preyground.worlds.registry import GAMES
from ui.driver import play_until
from ui.page import read_lines

RED_IS_NEAREST = "%%%%%%%%%%%%%\n%P...1.....2%\n%%%%%%%%%%%%%\n"
PINK_IS_NEAREST = "%%%%%%%%%%%%%\n%P...2.....1%\n%%%%%%%%%%%%%\n"


def open_for_two(driver, game="mspacman", maze=None, **options):
    stage = maze and Stage("corridor", (maze,), limits=(200, 5))
    setup = parse_setup(game, player="human", stage=stage, seed=3, **options)
    driver.app.push(play := open_play(driver.app, setup, 0.1, has_rival=True))
    return play


def pass_card(driver):
    play_until(driver.screen, lambda: isinstance(driver.screen, HalfCard))
    driver.screen.update(1)
    driver.tap("return")


@pytest.mark.parametrize("game", GAMES)
def test_the_same_moves_make_the_same_half_for_either_person(driver, game):
    play = open_for_two(driver, game, mode="outwit", run_seconds=10)
    for runners_key, chasers_key, next_screen in (("left", "d", HalfCard), ("a", "right", VersusResults)):
        pass_card(driver)
        driver.hold(runners_key)
        driver.hold(chasers_key)
        play_until(play, lambda: driver.screen is not play)
        assert isinstance(driver.screen, next_screen)
        assert {"PLAYER 1", "PLAYER 2"} < set(read_lines(driver.app))
    first, second = play.mode.tallies
    assert first == second
    assert first.points or game == "deadend"
    assert "A DRAW" in read_lines(driver.app)
    assert not (home() / "scores.json").exists()


def test_each_person_keeps_their_keys_and_only_the_runner_has_tools(driver):
    def use_tools(steer, *keys):
        pass_card(driver)
        driver.hold(steer)
        play_until(play, lambda: play.session.clock.phase is Phase.PLAYING)
        driver.tap(*keys)
        if steer == "left":  # a lone pad is the second person's
            driver.send(pygame.JOYBUTTONDOWN, instance_id=9, button=2)
        play.update(0.1)
        return play.tool_keys, play.mode.run.tactics["dash"], play.mode.run.tactics["decoy"]

    play = open_for_two(driver, mode="outwit", run_seconds=10)
    assert use_tools("left", "j", "x") == (("J", "K"), 1, 0)
    assert use_tools("a", "j", "x") == (("Z", "X"), 0, 1)
    assert f"To beat {play.mode.tallies[0].points:,}" in read_lines(driver.app)


@pytest.mark.parametrize(("maze", "catcher"), [(RED_IS_NEAREST, "Player 2"), (PINK_IS_NEAREST, "Pink")])
def test_a_catch_goes_to_the_person_who_made_it(driver, maze, catcher):
    play = open_for_two(driver, maze=maze, mode="outwit", run_seconds=10)
    pass_card(driver)
    driver.hold("right")
    driver.hold("a")
    play_until(play, lambda: play.session.clock.phase is Phase.HOLDING)
    assert f"Caught by {catcher}" in read_lines(driver.app)
    play_until(play, lambda: play.mode.ending)
    assert play.mode.tallies[1].catches == (play.mode.run.catches if catcher == "Player 2" else 0)


@pytest.mark.parametrize(("maze", "catcher"), [(RED_IS_NEAREST, "Player 2"), (PINK_IS_NEAREST, "Pink")])
def test_classic_credits_the_second_player_too(driver, maze, catcher):
    play = open_for_two(driver, "pacman", maze, opponents="followers")
    driver.hold("right")
    driver.hold("a")
    play_until(play, lambda: play.session.clock.phase is Phase.HOLDING)
    assert ("Caught by Player 2" in read_lines(driver.app)) == (catcher == "Player 2")
    play_until(play, lambda: isinstance(driver.screen, Results))
    assert driver.screen.heading == f"Caught by {catcher}"


@pytest.mark.parametrize(
    ("first", "second", "heading"),
    [((900, 0), (800, 5), "PLAYER 1 WINS"), ((900, 1), (900, 2), "PLAYER 2 WINS")],
)
def test_points_decide_and_then_catches(driver, first, second, heading):
    play = open_for_two(driver, mode="outwit")
    play.mode.tallies = [Tally(*first), Tally(*second)]
    driver.app.push(VersusResults(driver.app, play, play.mode))
    assert {heading, *map(str, (*first, *second))} < set(read_lines(driver.app))


def test_a_match_from_the_lobby_is_short_and_a_rematch_lets_the_other_person_begin(driver):
    driver.app.push(Title(driver.app))
    driver.choose("Ms. Pac-Man")
    driver.choose("People", "right")
    driver.choose("Play")
    driver.wait(0.3)
    play = driver.app.screens[-2]
    versus, seed = play.mode, play.mode.match.seed
    assert isinstance(versus, Versus)
    assert (versus.world.settings.seconds, versus.runner) == (90, 0)
    pass_card(driver)
    assert isinstance(driver.screen, Play)
    driver.tap("escape")
    driver.choose("Restart")
    pass_card(driver)
    assert (versus.runner, versus.is_second_half, versus.tallies) == (1, False, [Tally(), Tally()])
    assert versus.match.seed != seed
