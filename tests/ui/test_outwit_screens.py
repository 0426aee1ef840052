"""Outwit in the window, from the title screen to the results."""

from itertools import cycle, islice

import pytest

from preyground.store.profiles import profile_file
from preyground.ui.screens.play import Play
from preyground.ui.screens.results import Results
from preyground.ui.screens.title import Title
from preyground.worlds.registry import GAMES
from ui.page import Page

SIZES = ((1024, 768), (1920, 1080))


def faults(driver):
    return [fault for size in SIZES for fault in Page(driver.app, size).faults()]


def play_on(driver, until, keys=("left", "up", "right", "down")):
    for _, key in zip(range(2000), cycle(keys)):
        if until():
            return
        driver.tap(key)
        for _ in range(4):
            driver.screen.update(0.1)
    pytest.fail("it never came")


@pytest.fixture
def title(driver, monkeypatch):
    for module in ("title", "lobby"):
        monkeypatch.setattr(f"preyground.ui.screens.{module}.randbelow", lambda _: 1)
    monkeypatch.setattr("preyground.ui.screens.lobby.DEFAULT_BUDGET_MS", 0.5)
    driver.app.push(Title(driver.app))


@pytest.mark.usefixtures("title")
def test_one_key_starts_a_run_that_ends_in_results_a_score_a_replay_and_a_profile(driver):
    driver.tap("return")
    driver.wait(0.2)
    play = driver.screen
    assert (play.mode.name, play.game.name, faults(driver)) == ("outwit", "mspacman", [])
    assert "arrows" in play.session.status.advice
    play_on(driver, lambda: isinstance(driver.screen, Results))
    driver.wait(1)
    result = driver.screen.result
    assert (sum(part.points for part in result.parts), result.place, faults(driver)) == (result.points, 1, [])
    assert result.catch.name in result.ending
    assert result.replay.is_file()
    driver.screen.selected = 0
    driver.choose("Retry")
    assert (driver.screen, play.mode.points, play.mode.status().lives) == (play, 0, 3)
    assert profile_file(driver.app.settings.profile, pytest.fail).load().games["mspacman"].memory


@pytest.mark.parametrize("slices", [0, 3], ids=["not begun", "under way"])
@pytest.mark.usefixtures("title")
def test_leaving_before_the_model_is_fitted_keeps_what_the_round_taught(driver, monkeypatch, slices):
    monkeypatch.setattr(
        "preyground.match.live.background.BackgroundWork.think", lambda *_: 0.0
    )  # no spare time
    driver.tap("return")
    driver.wait(0.2)
    learner = driver.screen.mode.learner
    play_on(driver, lambda: learner.unfitted_rounds)
    work = learner.spare_work()
    while slices and learner.unfitted_rounds:
        next(work)
    list(islice(work, slices))
    assert not learner.knows_player
    driver.app.quit()
    assert profile_file(driver.app.settings.profile, pytest.fail).load().games["mspacman"].features


@pytest.mark.usefixtures("title")
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_second_person_steers_the_red_opponent_and_the_score_is_kept_apart(driver, game):
    def red_after(key):
        """How far down the field it has got."""
        mode = driver.screen.mode
        mode.run_number = -1
        driver.screen.restart()
        driver.hold(key)
        play_on(driver, lambda: mode.match.clock["tick"] > 2 * mode.match.world.ticks_per_second, ("down",))
        driver.let_go(key)
        return mode.match.world.describe(mode.match.state).opponents[0][1]

    driver.choose(game.title)
    driver.choose("People", "right")
    driver.choose("Play")
    driver.wait(0.2)
    assert isinstance(driver.screen, Play)
    assert red_after("w") < red_after("s")
    assert driver.screen.mode.table == "custom"


@pytest.mark.usefixtures("title")
@pytest.mark.parametrize("page", ["High scores", "Profile", "Replays"])
def test_the_records_fit_their_pages(driver, page):
    driver.choose("Records")
    driver.choose(page)
    driver.wait(0.1)
    assert len(driver.app.screens) == 3
    assert faults(driver) == []
