"""Sending a challenge from the results, racing it, and saving a GIF."""

from datetime import timedelta
from pathlib import Path
from random import Random

import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from preyground.errors import UserError
from preyground.learning.trait_oll.family import Nemesis
from preyground.match.generated.stages import with_generated_limits
from preyground.match.modes.base import open_mode
from preyground.match.modes.outwit.shadow import Shadow, challenge_of
from preyground.match.options import parse_setup
from preyground.match.recording.highlight import richest_stretch
from preyground.store.challenge_codes import read_file
from preyground.store.challenges import save_challenge
from preyground.store.personal import shared_folder
from preyground.store.profiles import note_lessons, profile_file
from preyground.store.scores import DAILY, Score, daily_date
from preyground.ui.screens.challenge import ChallengePage
from preyground.ui.screens.outwit_results import OutwitResults
from preyground.ui.screens.play import Play
from preyground.ui.screens.title import Title
from preyground.worlds.outwit.tables.tactics import STANDARD_TOOLS, TOOLS, command_of
from preyground.worlds.registry import GAMES
from ui.page import words_on

SAMPLE = Path(__file__).parents[1] / "samples" / "challenge-1.json"


def finished_run(game="mspacman", retries=0, **options):
    setup = parse_setup(game, mode="outwit", player="human", **{"seed": 2, "run_seconds": 10} | options)
    mode, rng, move = open_mode(setup), Random(1), 0
    for _ in range(retries):
        mode.restart()
    while not mode.ending:
        move = rng.choice([0, *range(4)]) if rng.random() < 0.04 else move
        mode.tick(command_of(move, rng.choice(STANDARD_TOOLS) if rng.random() < 0.02 else None))
    return mode


def replayed(challenge):
    list((shadow := Shadow(challenge)).replay())
    return shadow


def wait_for(driver, kind):
    for _ in range(200):
        if isinstance(driver.screen, kind):
            return driver.screen
        driver.wait(0.05)
    pytest.fail(f"{kind.__name__} never came")


def play_to_results(driver):
    rng = Random(3)
    while isinstance(driver.screen, Play):
        driver.tap(rng.choice(["left", "up", "right", "down", "z", "x"]))
        driver.screen.update(0.1)
    driver.wait(1)
    return driver.screen


@pytest.fixture
def title(driver, monkeypatch):
    monkeypatch.setattr("preyground.ui.screens.challenge.DEFAULT_BUDGET_MS", 0.1)
    note_lessons(profile_file("Player", pytest.fail), ["move", *TOOLS, "fake_out"])
    driver.app.push(Title(driver.app))


@pytest.mark.parametrize("game", GAMES)
def test_the_commands_alone_give_the_same_run_and_a_shadow_that_ends_on_its_score(game):
    mode = finished_run(game, retries=1, run_seconds=60, difficulty="fierce")
    shadow = replayed(challenge_of(mode, "Ann", 100))
    assert mode.learner.generation
    assert (shadow.pose(60).score, shadow.pose(0).score) == (0, mode.points)
    assert shadow.pose(0).place == mode.world.picture(mode.match.state).player


@pytest.mark.parametrize(
    ("forge", "message"),
    [
        (lambda real: {"score": real.score + 10}, "its moves score"),
        (lambda real: {"seed": real.seed + 1}, "does not hold up"),
        (lambda real: {"difficulty": 70}, "does not hold up"),
        (lambda real: {"commands": real.commands[:-1]}, "stop before the end"),
        (lambda real: {"commands": real.commands + b"\0"}, "go on after the end"),
    ],
)
def test_a_forged_file_fails_its_replay(forge, message):
    real = read_file(str(SAMPLE))
    assert replayed(real).pose(0).score == real.score > 0
    with pytest.raises(UserError, match=message):
        replayed(replace(real, **forge(real)))


@pytest.mark.parametrize(
    "options", [{"tools": "dash,freeze"}, {"learner": "off"}, {"opponent_speed": 0.5}, {"difficulty": 0.555}]
)
def test_a_run_that_was_not_standard_says_so_and_only_claims_its_score(options):
    challenge = challenge_of(finished_run(**options), "", 100)
    assert (challenge.is_standard, challenge.commands) == (False, b"")


def test_a_run_against_a_nemesis_is_not_standard_even_if_it_has_no_trait():
    mode = open_mode(parse_setup("mspacman", mode="outwit", player="human"))
    assert challenge_of(mode, "", 100).is_standard
    mode.learner.bring_back(Nemesis("Grudge", seat=0, trait=0), mode.match.state)
    assert not challenge_of(mode, "", 100).is_standard


@pytest.mark.parametrize("is_shipped", [True, False])
def test_a_file_carries_the_senders_stage_but_not_its_path(tmp_path, is_shipped):
    GAMES["mspacman"].load_stage("ember").write(own := tmp_path / "rose.lay")
    drawn = with_generated_limits("mspacman", GAMES["mspacman"].load_stage(str(own)))
    mode = finished_run(stage="rose" if is_shipped else drawn)
    save_challenge(file := tmp_path / "sent.json", challenge_of(mode, "", 100))
    own.unlink()
    assert tmp_path.name not in file.read_text()
    assert replayed(read_file(str(file))).pose(0).score == mode.points > 0


@pytest.mark.usefixtures("title")
def test_a_run_is_sent_as_a_code_and_as_a_file_and_raced(driver):
    driver.play("mspacman", mode="outwit", run_seconds=10, seed=9)
    points = play_to_results(driver).result.points
    assert "Seed 9" in words_on(driver)
    driver.choose("Share")
    driver.choose("Copy the code")
    driver.choose("Save a file")
    assert "Saved as" in words_on(driver)
    driver.tap("escape", "escape")

    driver.send(pygame.KEYDOWN, scancode=pygame.KSCAN_V, key=pygame.K_v, mod=pygame.KMOD_LCTRL)
    assert wait_for(driver, ChallengePage).challenge.score == points > 0
    assert "only claimed" in words_on(driver)

    driver.send(pygame.DROPFILE, file=str(*shared_folder().iterdir()))
    wait_for(driver, ChallengePage)
    driver.choose("Race")
    play = wait_for(driver, Play)
    assert f"TO BEAT {points:,}" in words_on(driver)
    assert isinstance(play_to_results(driver), OutwitResults)
    assert "A TIE" in words_on(driver)
    assert "Checked by replay" in words_on(driver)
    driver.choose("Retry")
    assert (driver.screen, play.mode.match.seed) == (play, 9)


def test_a_run_with_other_tools_can_be_played_again_with_the_standard_ones(driver):
    driver.app.settings.speed = 70
    driver.play("mspacman", mode="outwit", run_seconds=10, seed=9, tools="freeze,roar")
    play_to_results(driver)
    driver.choose("Share")
    assert "another team or other tools and at 70% speed" in words_on(driver)
    driver.app.is_attended = False  # so that no practice comes first
    driver.choose("Play it with the standard team")
    mode = wait_for(driver, Play).mode
    assert (mode.world.settings.tools, mode.match.seed) == (STANDARD_TOOLS, 9)
    assert "TO BEAT, CLAIMED" in words_on(driver)


@pytest.mark.usefixtures("title")
def test_a_file_that_fails_its_replay_cannot_be_raced(driver, tmp_path):
    save_challenge(forged := tmp_path / "forged.json", replace(read_file(str(SAMPLE)), score=99999))
    driver.send(pygame.DROPFILE, file=str(forged))
    page = wait_for(driver, ChallengePage)
    driver.choose("Race")
    while not page.failure:
        assert driver.screen is page
        driver.wait(0.05)
    assert ([item.label for item in page.items()], "not 99,999" in words_on(driver)) == (["Back"], True)


def test_a_file_dropped_during_a_run_leaves_the_run_alone(driver):
    play = driver.play("mspacman", mode="outwit")
    driver.send(pygame.DROPFILE, file=str(SAMPLE))
    assert (driver.screen, "title screen" in driver.app.notices.message) == (play, True)


@pytest.mark.usefixtures("title")
@pytest.mark.parametrize(
    ("days_ago", "words"), [((0, 1, 2, 4), "3 days"), ((1,), "1 day"), ((2, 3), "start a")]
)
def test_the_daily_run_shows_its_date_and_the_streak(driver, days_ago, words):
    for days in days_ago:
        day = (daily_date() - timedelta(days)).isoformat()
        driver.app.scores.add("mspacman", Score(10, 0, "Maze", "pack", day, table=DAILY))
    driver.tap("down")
    assert str(daily_date()) in words_on(driver)
    assert words in words_on(driver)


def test_the_pause_menu_has_research_tools_only_once_the_full_panel_is_open(driver):
    driver.play("mspacman", mode="outwit")
    driver.tap("escape")
    assert "Research tools" not in words_on(driver)
    driver.tap("escape", "i", "escape")
    assert "Research tools" in words_on(driver)


@pytest.mark.parametrize(("burst", "start"), [(0, 0), (30, 29), (92, 90)])
def test_the_best_stretch_has_the_burst_of_points_inside_it(burst, start):
    points = [1] * 100
    points[burst : burst + 8] = [50] * 8
    assert richest_stretch(points, 10) == start


def test_one_key_saves_a_gif_in_the_background_and_says_where(driver):
    driver.play("mspacman", mode="outwit", run_seconds=10, seed=9)
    play_to_results(driver)
    driver.tap("g")
    assert driver.app.notices.message.startswith("Making a GIF")
    driver.app.gifs._process.wait()
    driver.wait(0.05)
    (gif,) = shared_folder().iterdir()
    assert driver.app.notices.message == f"Saved the GIF as {gif}"
    with Image.open(gif) as image:
        assert image.n_frames > 100
