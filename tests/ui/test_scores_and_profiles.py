"""Which table a person's score goes in, under which date, and what a run leaves in their profile."""

import json
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from preyground.match.modes.base import open_mode
from preyground.match.options import parse_setup
from preyground.match.saving.profiles import recall
from preyground.match.saving.saver import Saver
from preyground.match.setup import daily_seed
from preyground.store import scores
from preyground.store.profiles import note_lessons, profile_file, profile_names
from preyground.store.scores import HighScores, Score
from preyground.ui.screens.scores import Scores
from ui.page import Page

SAMPLES = Path(__file__).parents[1] / "samples"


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


def test_scores_from_outwits_earlier_rules_neither_push_out_new_ones_nor_are_pushed_out(home):
    def run(points, table="outwit", stage="Maze 1", date="2026-12-27"):
        where = {"stage": stage, "date": date, "table": table}
        return {"points": points, "rounds_won": 0, "opponents": "director", **where}

    old = [run(500 + number) for number in range(9)] + [run(900, "daily"), run(70, "custom")]
    old += [run(60, "custom", "mine"), run(50, "classic", "normal")]
    (home / "scores.json").write_text(json.dumps({"kind": "scores", "format": 2, "games": {"pacman": old}}))
    table = HighScores(pytest.fail)
    assert (table.best("pacman", "outwit"), table.add("pacman", Score(**run(1)))) == (0, 1)
    for number in range(10):
        table.add("pacman", Score(**run(10_000 + number)))

    def points(name):
        return [score.points for score in HighScores(pytest.fail).table("pacman", name)]

    assert points("outwit") == list(range(10_009, 9_999, -1))
    assert points("earlier_outwit") == [900, *range(508, 499, -1)]
    assert (points("earlier_custom"), points("custom"), points("classic")) == ([70], [60], [50])


def test_the_high_scores_have_a_page_for_the_earlier_rules_only_if_there_are_such_runs(driver, home):
    def words():
        driver.app.push(Scores(driver.app))
        driver.tap("up")
        page = Page(driver.app, (1024, 768))
        assert page.faults() == []
        return " ".join(each.words for each in page.written)

    assert "Old Outwit" not in words()
    shutil.copy(SAMPLES / "scores-2.json", home / "scores.json")
    driver.app.scores = HighScores(pytest.fail)
    assert all(each in words() for each in ("Old Outwit", "earlier rules", "810"))


def test_scores_of_format_3_open(home):
    shutil.copy(SAMPLES / "scores-3.json", home / "scores.json")
    table = HighScores(pytest.fail)
    assert (table.best("mspacman", "outwit"), table.best("mspacman", "earlier_outwit")) == (41_250, 810)


@pytest.mark.parametrize(("sample", "known"), [(1, []), (2, []), (3, ["move", "dash"])])
def test_a_profile_of_any_format_stays_whole_when_it_notes_a_lesson(sample, known):
    profile = profile_file("Ada", pytest.fail)
    profile.path.parent.mkdir()
    shutil.copy(SAMPLES / f"profile-{sample}.json", profile.path)
    before = profile.load()
    note_lessons(profile, ["decoy"])
    note_lessons(profile_file("", pytest.fail), ["move"])
    assert before.games
    assert (profile.load().games, profile.load().lessons) == (before.games, [*known, "decoy"])
    assert profile_names() == ["Ada"]


@pytest.mark.parametrize("game", ["mspacman", "deadend"])
def test_a_persons_next_run_has_a_short_seed_that_names_its_stage(game):
    def second_run(player):
        mode = open_mode(parse_setup(game, mode="outwit", player=player, seed=7))
        mode.restart()
        return mode

    person, bot = second_run("human"), second_run(None)
    assert person.match.seed < 10**6 < bot.match.seed
    assert person.stage.endswith(f" {person.match.seed}")
