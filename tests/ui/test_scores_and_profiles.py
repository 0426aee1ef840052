"""Which table a person's score goes in, under which date, and what a run leaves in their profile."""

from datetime import UTC, datetime, timedelta

import pytest

from preyground.match.modes.base import open_mode
from preyground.match.options import parse_setup
from preyground.match.saving.profiles import recall
from preyground.match.saving.saver import Saver
from preyground.match.setup import daily_seed
from preyground.store import scores
from preyground.store.profiles import profile_file
from preyground.ui.screens.scores import Scores
from ui.page import Page


def eat_a_pellet(driver):
    play = driver.screen
    for key in ("left", "right", "up", "down") * 10:
        driver.tap(key)
        for _ in range(4):
            play.update(0.1)
        if play.mode.points:
            return
    pytest.fail("nothing was eaten")


@pytest.mark.parametrize(
    ("options", "table"),
    [
        ({}, "classic"),
        ({"learner": "director", "catch_rate": 0.7}, "classic"),
        ({"dogs": 2}, "custom"),
        ({"opponents": "random"}, "custom"),
        ({"round": "paper"}, "custom"),
        ({"learner": "oll", "flip_fitness": True}, "custom"),
        ({"mode": "outwit"}, "outwit"),
        ({"mode": "outwit", "catch_rate": 0.3}, "outwit"),
        ({"mode": "outwit", "catch_rate": 1}, "custom"),
        ({"mode": "outwit", "learner": "off"}, "custom"),
    ],
    ids=str,
)
def test_only_the_usual_rules_and_difficulties_enter_the_standard_tables(options, table):
    assert open_mode(parse_setup("deadend", player="human", **options)).table == table


def test_the_lowest_game_speed_of_a_run_is_shown_beside_its_score(driver):
    driver.app.settings.speed, driver.app.settings.last_game = 50, "pacman"
    driver.play(mode="outwit")
    eat_a_pellet(driver)
    driver.app.settings.speed = 100
    driver.wait(0.5)
    driver.app.pop()
    driver.app.push(Scores(driver.app))
    page = Page(driver.app, (1024, 768))
    assert ("50%" in {each.words for each in page.written}, page.faults()) == (True, [])


def test_a_daily_run_keeps_its_day_and_its_seed_past_midnight_in_any_time_zone(driver, monkeypatch):
    class Clock:
        moment = datetime.fromisoformat("2031-03-02T12:58+13:00")  # two minutes before midnight UTC

        @classmethod
        def now(cls, zone):
            return cls.moment.astimezone(zone)

    monkeypatch.setattr(scores, "datetime", Clock)
    play = driver.play(mode="outwit", seed=daily_seed())
    eat_a_pellet(driver)
    Clock.moment += timedelta(minutes=5)
    play.restart()
    assert Clock.now(UTC).day == 2
    assert (play.mode.match.seed, play.mode.table) == (20310301, "daily")
    assert len(driver.app.scores.table("pacman", "daily", "2031-03-01")) == 1
    assert driver.app.scores.table("pacman", "daily") == []


def test_outwit_learns_the_player_but_leaves_a_profiles_classic_team_alone():
    profile = profile_file("Ada", pytest.fail)

    def play(mode_name, **team):
        options = {"player": "novice", "learner": "director", "round": "full", "rehearsal_steps": 0}
        mode = open_mode(
            parse_setup("pacman", mode=mode_name, **options), lambda world: recall(profile, world)
        )
        saver = Saver(mode, profile=profile)
        mode.play_games(range(1))
        mode.learner.team = mode.learner.team._replace(**team)
        saver.close()
        return profile.load().games["pacman"]

    before, after = play("classic", speed=0.75), play("outwit")
    assert (after.team, after.speed) == (before.team, 0.75)
    assert after.features != before.features
