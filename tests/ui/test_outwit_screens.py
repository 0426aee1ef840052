"""Outwit in the window, from the title screen to the results."""

import shutil
from itertools import cycle, pairwise
from pathlib import Path
from random import Random

import pytest

from preyground.learning.trait_oll.family import Member, TraitBirth
from preyground.match.modes.outwit.wording import evidence
from preyground.match.options import parse_setup
from preyground.store.profiles import note_lessons, profile_file
from preyground.ui.screens.help import Help
from preyground.ui.screens.outwit_results import OutwitResults
from preyground.ui.screens.play import Play, open_play
from preyground.ui.screens.title import Title
from preyground.worlds.engine.moves import UP
from preyground.worlds.engine.seats import PACK
from preyground.worlds.engine.state import CAUGHT
from preyground.worlds.outwit.tables.tactics import STANDARD_TOOLS, TOOLS, command_of
from preyground.worlds.outwit.tables.traits import TRAITS
from preyground.worlds.registry import GAMES
from ui.page import SIZES, Page, words_on

SAMPLES = Path(__file__).parents[1] / "samples"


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


def results_after_a_run(driver, game, **options):
    """Plays all of it with no window: mostly upwards, with a tool now and then."""
    play, rng = driver.play(game, mode="outwit", **options), Random(1)
    mode, move = play.mode, UP
    while not mode.ending:
        move = rng.choice([UP, *range(4)]) if rng.random() < 0.04 else move
        mode.tick(command_of(move, rng.choice(STANDARD_TOOLS) if rng.random() < 0.02 else None))
    play.session.last_moments.append(mode.match.state)
    driver.app.push(OutwitResults(driver.app, play, mode.make_result()))
    driver.wait(1)
    return driver.screen


@pytest.fixture
def title(driver, monkeypatch):
    for module in ("title", "lobby"):
        monkeypatch.setattr(f"preyground.ui.screens.{module}.randbelow", lambda _: 1)
    monkeypatch.setattr("preyground.ui.screens.lobby.DEFAULT_BUDGET_MS", 0.5)
    note_lessons(profile_file("Player", pytest.fail), ["move", *TOOLS, "fake_out"])
    driver.app.push(Title(driver.app))


@pytest.mark.usefixtures("title")
def test_one_key_starts_a_run_that_ends_in_results_a_score_and_a_replay(driver):
    driver.tap("return")
    driver.wait(0.2)
    play = driver.screen
    setup = play.mode.setup
    assert (setup.game, setup.mode, setup.learner, setup.opponents) == ("mspacman", "outwit", "oll", "pack")
    play_on(driver, lambda: play.mode.points)
    play.mode.match.state.run["lost_ticks"] = 295 * 60
    play_on(driver, lambda: isinstance(driver.screen, OutwitResults))
    driver.wait(1)
    result = driver.screen.result
    assert (sum(part.points for part in result.parts), result.place, faults(driver)) == (result.points, 1, [])
    assert (result.table, result.score.stage, result.replay.is_file()) == ("outwit", "Maze 1", True)
    assert "No child was born" in words_on(driver)
    driver.screen.selected = 0
    driver.choose("Retry")
    assert (driver.screen, play.mode.points, play.mode.status().seconds_left) == (play, 0, 300)


@pytest.mark.parametrize("game", GAMES)
def test_the_results_tell_of_every_birth_and_replay_an_escape_that_the_last_child_ends(driver, game):
    screen = results_after_a_run(driver, game, run_seconds=180, generation_seconds=15, seed=2)
    births, words = driver.app.screens[-2].mode.births, words_on(driver)
    assert (bool(births), faults(driver)) == (True, [])
    assert all(TRAITS[birth.child.trait].name in words for birth in births)
    assert evidence(GAMES[game], births[-1]) in words
    assert "countered at" in words
    endings = {}
    for _ in range(300):
        screen.update(0.1)
        if screen.take.clip.is_at_end:
            endings[screen.take.ending] = screen.take.clip._renderer.outcome == CAUGHT
    assert endings == {"Escaped": False, "Caught": True}


@pytest.mark.parametrize("count", [12, 30])
def test_a_large_family_stays_legible(driver, count):
    play = driver.play("mspacman", mode="outwit")
    members, longest = list(play.mode.learner.founders), max(TRAITS, key=lambda trait: len(trait.name))
    for number in range(count):
        child = Member(4 + number, number // 3 % 4, TRAITS.index(longest))
        parent, replaced = members[child.seat - 1], members[child.seat]
        play.mode.births.append(TraitBirth(9.0 * number, child, parent, replaced, number % 2, 1, 2, 3))
        members[child.seat] = child
    driver.app.push(OutwitResults(driver.app, play, play.mode.make_result()))
    page = Page(driver.app, SIZES[0])
    names = [each for each in page.written if each.words == longest.name]
    assert (len(names), page.faults()) == (12, [])
    assert min(each.pixels for each in names) >= 12
    assert not any(left.ink.colliderect(right.ink) for left, right in pairwise(names))
    assert ("18 earlier births" in words_on(driver)) == (count == 30)


@pytest.mark.parametrize(("learner", "reason"), [("off", "Evolution was off"), ("director", "no traits")])
def test_the_results_say_why_another_learner_has_no_family(driver, learner, reason):
    results_after_a_run(driver, "pacman", run_seconds=10, learner=learner)
    assert (reason in words_on(driver), faults(driver)) == (True, [])


def test_a_fake_out_that_paid_nothing_says_why(driver):
    play = driver.play("mspacman", mode="outwit", learner="off", seed=1)
    mode = play.mode
    for tick in range(20_000):
        mode.match.state.run["fed_until"] = -1
        mode.tick(2 + tick // 70 % 2)
        if mode.run.tactics["fake_out"]:
            break
    driver.app.push(OutwitResults(driver.app, play, mode.make_result()))
    assert ("1 fake-out paid 0: you were not eating." in words_on(driver), faults(driver)) == (True, [])


@pytest.mark.usefixtures("title")
def test_the_lobby_sets_the_difficulty_and_switches_the_evolution_off_for_a_custom_score(driver):
    def started():
        driver.choose("Play")
        driver.wait(0.2)
        mode = driver.screen.mode
        driver.app.pop()
        return mode.setup.learner, mode.setup.opponents, mode.setup.difficulty, mode.table

    driver.choose("Pac-Man")
    driver.choose("Difficulty", "right")
    assert started() == ("oll", "pack", "Fierce", "outwit")
    driver.choose("Evolution", "right")
    assert faults(driver) == []
    assert started() == ("off", "pack", "Fierce", "custom")


def test_a_profile_neither_replaces_the_pack_nor_loses_its_classic_team(driver):
    profile = profile_file("Ada", pytest.fail)
    profile.path.parent.mkdir()
    shutil.copy(SAMPLES / "profile-2.json", profile.path)
    before = profile.load()
    driver.app.push(
        play := open_play(driver.app, parse_setup("pacman", mode="outwit", player="human"), 0.1, "Ada")
    )
    play_on(driver, lambda: play.mode.rounds)
    assert play.mode.learner.team.brain == PACK
    driver.app.quit()
    assert profile.load().games == before.games


def test_help_shows_every_trait_and_tool_and_what_interest_is(driver):
    driver.app.push(Help(driver.app))
    words = ""
    for _ in range(5):
        assert faults(driver) == []
        words += words_on(driver)
        driver.tap("right")
    assert all(trait.strength in words and trait.weakness in words for trait in TRAITS)
    assert all(tool.summary in words for tool in TOOLS.values())
    assert "not a measure of your fun" in words


@pytest.mark.usefixtures("title")
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_second_person_steers_the_red_opponent(driver, game):
    def red_after(key):
        """How far across the field it has got."""
        mode = driver.screen.mode
        mode.run_number = -1
        driver.screen.restart()
        driver.hold(key)
        play_on(driver, lambda: mode.match.clock["tick"] > 2 * mode.match.world.ticks_per_second, ("down",))
        driver.let_go(key)
        return mode.match.world.describe(mode.match.state).opponents[0][0]

    driver.choose(game.title)
    driver.choose("People", "right")
    driver.app.is_attended = False  # so that no card comes before a half
    driver.choose("Play")
    driver.wait(0.2)
    assert isinstance(driver.screen, Play)
    assert red_after("a") < red_after("d")


@pytest.mark.usefixtures("title")
@pytest.mark.parametrize("page", ["High scores", "Profile", "Replays"])
def test_the_records_fit_their_pages(driver, page):
    driver.choose("Records")
    driver.choose(page)
    driver.wait(0.1)
    assert len(driver.app.screens) == 3
    assert faults(driver) == []
