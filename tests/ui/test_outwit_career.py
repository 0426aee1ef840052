"""A career in the window: meeting a nemesis, eating it, and carrying the tool that this unlocks."""

import re
from datetime import date

import pytest

from preyground.learning.trait_oll.family import Ancestor, Nemesis
from preyground.match.modes.outwit.career.feats import FEATS
from preyground.match.modes.outwit.career.nemeses import NAMES
from preyground.match.modes.outwit.recorded_runs import replayed_status
from preyground.match.recording.playback import Playback
from preyground.store.careers import NemesisRecord
from preyground.store.profiles import note_lessons, profile_file
from preyground.store.recordings import load_recording
from preyground.ui.screens.outwit_practice import PracticeScreen
from preyground.ui.screens.outwit_results import OutwitResults
from preyground.ui.screens.title import Title
from preyground.worlds.engine.moves import LEFT
from preyground.worlds.outwit.tables import phases
from preyground.worlds.outwit.tables.traits import TRAIT_NUMBERS
from ui.page import words_on

LONGEST = Nemesis(max(NAMES, key=len), 1, TRAIT_NUMBERS["tunneller"], (Ancestor(0, 0), Ancestor(2, 1)) * 6)
FULL_NAME = f"{LONGEST.name} the Tunneller"


def record(eaten_on=None):
    return NemesisRecord("mspacman", LONGEST, date(2026, 1, 31), {"first": 3}, eaten_on)


@pytest.fixture(params=["Player"])
def profile(request, driver, monkeypatch):
    """It has had the first lessons, and the title screen is open."""
    for module in ("title", "lobby", "outwit_results"):
        monkeypatch.setattr(f"preyground.ui.screens.{module}.randbelow", lambda _: 1)
    monkeypatch.setattr("preyground.ui.screens.lobby.DEFAULT_BUDGET_MS", 0.1)
    driver.app.settings.profile = request.param
    note_lessons(file := profile_file(request.param, pytest.fail), ["move", "dash", "decoy", "fake_out"])
    driver.app.push(Title(driver.app))
    return file


def start(driver, label="Play Outwit"):
    driver.choose(label)
    driver.wait(0.2)
    return driver.screen


def get_caught(mode):
    """It eats a little first, since a run with no points leaves no replay."""
    while not (mode.run.catches or mode.ending):
        mode.tick(LEFT)


def eat_the_nemesis(play):
    """Puts it beside the player, stunned, and walks into it."""
    mode = play.mode
    nemesis = mode.match.state.opponents[mode.nemesis.who.seat]
    nemesis["phase"], nemesis["timer"], nemesis["phase_ticks"] = phases.STUNNED, 600, 600
    nemesis["cell"] = mode.world.board.maze.neighbours[mode.match.state.prey["cell"][0], LEFT]
    for _ in range(16):
        mode.tick(LEFT)


def finish(driver, play):
    play.mode.end_run("Time is up")
    driver.app.push(OutwitResults(driver.app, play, play.mode.result))


@pytest.mark.parametrize("profile", ["Player", ""], indirect=True)
def test_closing_the_window_keeps_the_nemesis_and_the_feats_of_a_run(driver, profile):
    mode = start(driver).mode
    mode.match.state.run["best_multiplier"] = 8
    get_caught(mode)
    driver.wait(0.1)
    assert "Feat done: Warmed up" in words_on(driver)
    driver.app.quit()
    career = profile.load().career
    assert (career.feats, career.nemesis_in("mspacman").nemesis.seat) == (
        ["warmed_up"],
        mode.last_catch.opponent,
    )


def test_a_nemesis_is_announced_stays_if_it_is_not_eaten_and_is_in_the_replay(driver, profile):
    with profile.editing() as stored:
        stored.career.nemeses["first"] = record()
    play = start(driver)
    assert f"{FULL_NAME} is back" in words_on(driver)
    assert "YOUR NEMESIS" in words_on(driver)
    get_caught(play.mode)
    finish(driver, play)
    assert f"{FULL_NAME} stays your nemesis" in words_on(driver)
    driver.app.quit()
    playback = Playback(play.mode.result.replay, *load_recording(play.mode.result.replay))
    while not playback.is_over:
        playback.tick()
    status = replayed_status(playback)
    assert (status.nemesis, status.traits[1], status.run) == ((LONGEST, None), LONGEST.trait, play.mode.run)
    assert len(profile.load().career.nemeses) == 1


def test_eating_a_nemesis_unlocks_a_tool_that_is_offered_taught_once_and_remembered(driver, profile):
    with profile.editing() as stored:
        stored.career.nemeses["first"] = record()
    eat_the_nemesis(play := start(driver))
    driver.wait(0.1)
    assert (f"You ate {FULL_NAME}!" in words_on(driver), "YOUR NEMESIS" in words_on(driver)) == (True, False)
    finish(driver, play)
    driver.wait(0.5)
    assert "Unlocked: Freeze!" in words_on(driver)
    driver.choose("Try Freeze")
    assert "Locked: do" in words_on(driver)
    practice = start(driver, "Play")
    assert (type(practice), practice.practice.lessons) == (PracticeScreen, ["freeze"])
    practice.finish()
    driver.wait(0.2)
    driver.app.pop()
    mode = start(driver).mode
    assert (mode.world.settings.tools, mode.table, mode.nemesis) == (("dash", "freeze"), "outwit", None)


def test_the_lobby_offers_only_unlocked_tools(driver, profile):
    with profile.editing() as stored:
        stored.career.feats = list(FEATS)
    driver.choose("Pac-Man")
    driver.choose("Tools")
    offered = []
    for _ in range(3):
        driver.choose("Second tool", "left")
        offered.append(driver.value("Second tool"))
    assert offered == ["Roar", "Snare", "Decoy"]
    driver.choose("First tool", "right")
    driver.choose("Back")
    assert (driver.value("Tools"), profile.load().career.carried) == ("Snare, Decoy", ["snare", "decoy"])


def test_the_tools_cards_name_the_keys_that_the_hud_will(driver, profile):
    driver.choose("Pac-Man")
    driver.choose("Tools")
    assert re.findall(r"Carried, on (\w+)", words_on(driver)) == ["Z", "X"]


@pytest.mark.parametrize("eaten", [0, 9])
def test_the_profile_page_shows_nemeses_feats_and_tools(driver, profile, eaten):
    with profile.editing() as stored:
        stored.career.nemeses = {str(key): record(date(2026, 2, 1 + key)) for key in range(eaten)}
        stored.career.nemeses["last"] = record()
    driver.choose("Records")
    driver.choose("Profile")
    assert f"{FULL_NAME} Nemeses eaten {eaten}" in words_on(driver)
    driver.choose("Nemeses and feats")
    driver.tap(*["down"] * eaten)
    words = words_on(driver)
    assert all(feat.task in words for feat in FEATS.values())
    assert ("2026-02-01" in words, "For Snare" in words) == (bool(eaten),) * 2
