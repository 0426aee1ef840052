"""What is seen and heard while Outwit is played, and the buttons for its tools."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pygame
import pytest

from preyground.learning.trait_oll.family import Member, TraitBirth
from preyground.match.modes.base import open_mode
from preyground.match.modes.outwit.wording import birth_headline, catch_reason, evidence
from preyground.match.options import parse_setup
from preyground.match.recording.playback import Playback
from preyground.match.saving.saver import Saver
from preyground.store.recordings import load_recording
from preyground.ui.clock import Phase
from preyground.ui.hud.outwit.frame import BIRTH_SECONDS
from preyground.ui.hud.outwit.hud import HUNGER_HINT
from preyground.ui.hud.parts.scoreboard import banner_style
from preyground.ui.input.actions import OVERLAYS, Action
from preyground.ui.input.keyboard import USUAL_KEYS, Keyboard
from preyground.ui.playing.session import Session
from preyground.ui.renderers.outwit.flourishes import Label
from preyground.ui.renderers.outwit.tool_art import TOOL_ART
from preyground.ui.renderers.outwit.trait_art import TRAIT_ART
from preyground.ui.screens.play import Play, open_play
from preyground.ui.screens.replay import Replay
from preyground.ui.theme import NEON
from preyground.worlds.contract.events import Event, EventKind
from preyground.worlds.engine.state import CAUGHT
from preyground.worlds.outwit.tables.phases import HUNTING
from preyground.worlds.outwit.tables.tactics import DASH, TOOLS
from preyground.worlds.outwit.tables.traits import TRAIT_NUMBERS, TRAITS
from preyground.worlds.registry import GAMES
from ui.driver import play_until
from ui.page import Page, words_on

SIZES = ((1024, 768), (1280, 720))
QUICK_BIRTHS = {"mode": "outwit", "seed": 3, "generation_seconds": 10}


def start(driver):
    """A person's run, in its first tick."""
    setup = parse_setup("mspacman", mode="outwit", player="human", seed=3)
    driver.app.push(open_play(driver.app, setup, 0.1))
    driver.screen.session.press(0)
    play_until(driver.screen, lambda: driver.screen.session.clock.phase is Phase.PLAYING)
    return driver.screen


def tools_used(play):
    play.update(0.1)
    return [name for name in ("dash", "decoy") for _ in range(play.mode.run.tactics[name])]


# Art.


def test_every_trait_and_tool_has_art_and_a_sound_of_its_own():
    assert (set(TRAIT_ART), set(TOOL_ART)) == (set(TRAIT_NUMBERS), set(TOOLS))
    tunes = [art.tune for art in (*TRAIT_ART.values(), *TOOL_ART.values())]
    assert all(tunes)
    assert len(set(tunes)) == len(tunes)


@pytest.mark.parametrize("game", ["mspacman", "deadend"])
def test_the_traits_differ_in_outline_alone(game):
    renderer = Session(
        open_mode(parse_setup(game, mode="outwit")), 0, NEON, is_compiled=lambda: False
    ).renderer
    outlines = [
        pygame.surfarray.array_alpha(renderer.trait_portrait(0, trait, 60)) > 127
        for trait in range(len(TRAITS))
    ]
    for first, second in combinations(outlines, 2):
        assert (first ^ second).sum() > 0.2 * outlines[0].sum()


def test_a_label_lies_under_the_characters_and_the_marked_stretch(driver):
    play = driver.play("mspacman", "person", mode="outwit", seed=3)
    renderer, surface = play.session.renderer, pygame.Surface((600, 600))
    play_until(play, lambda: renderer.picture.pounce)
    picture = renderer.picture
    live = [each.place for each in picture.opponents if each.phase == HUNTING]
    places = [picture.player, *live, *picture.pounce.stretch]

    def colours():
        renderer.draw(surface, surface.get_rect())
        return np.array([surface.get_at(renderer.to_screen(place) - (3, 0)) for place in places], int)

    before, whole = colours(), pygame.image.tobytes(surface, "RGB")
    renderer._labels += [Label("#" * 12, NEON.good, place, play.mode.run.seconds) for place in places]
    assert abs(colours() - before).max() < 8  # smoothing leaves a sprite not quite opaque
    assert pygame.image.tobytes(surface, "RGB") != whole


@pytest.mark.parametrize("tool", TOOLS)
def test_a_tool_is_seen_and_heard(tool):
    def after_a_moment(is_used):
        setup = parse_setup("mspacman", mode="outwit", player="human", seed=3, tools=tool)
        session = Session(open_mode(setup), 0, NEON, is_compiled=lambda: False)
        surface = pygame.Surface((400, 400))
        session.clock.skip_count()
        if is_used:
            session.use_tool(0)
        sounds = session.update(0.1)
        session.renderer.draw(surface, surface.get_rect())
        return TOOL_ART[tool].tune in sounds, pygame.image.tobytes(surface, "RGB")

    (is_heard, picture), (is_heard_unused, picture_unused) = after_a_moment(True), after_a_moment(False)
    assert (is_heard, is_heard_unused, picture == picture_unused) == (True, False, False)


def test_a_catch_names_the_counter_only_if_it_helped():
    blocker, game = TRAIT_NUMBERS["blocker"], GAMES["mspacman"]
    caught = Event(EventKind.CAUGHT, 1, 0, (0, 0))
    assert catch_reason(game, caught, blocker) == "Caught by Pink"
    assert catch_reason(game, caught._replace(detail=DASH), blocker) == "Pink the blocker countered your dash"


# The HUD.


def test_a_long_reason_for_a_catch_is_large_enough_to_read_and_fits(driver):
    words, field_width = "Orange the blocker countered your dash", 560  # as in a window of 1024x768
    style = banner_style(words, NEON.accent, field_width, unit=1)
    assert style.size >= 20
    assert style.columns(field_width) >= len(words)


def test_a_birth_is_announced_shown_in_full_and_replayed(driver, tmp_path):
    mode, path = open_mode(parse_setup("mspacman", **QUICK_BIRTHS)), tmp_path / "run.json"
    driver.app.push(play := Play(driver.app, mode, 0.1, Saver(mode, path)))
    play_until(play, lambda: play.session.status.outwit.trials)
    assert "Trying children" in words_on(driver)
    play_until(play, lambda: mode.births)
    birth = mode.births[0]
    trait = TRAITS[birth.child.trait]
    told = [trait.name.upper(), trait.strength, trait.weakness, evidence(play.game, birth)]
    for size in SIZES:
        assert [each for each in told if each not in words_on(driver, [size])] == []
    assert [seat for _, seat in play.session.chart_marks] == [birth.child.seat]
    play_until(play, lambda: mode.run.seconds > birth.seconds + BIRTH_SECONDS - 2)
    assert told[-1] in words_on(driver)
    score, tick = mode.run.score, mode.world.run_tick(mode.match.state)
    driver.app.pop()

    driver.app.push(Replay(driver.app, playback := Playback(path, *load_recording(path))))
    assert told[-1] not in words_on(driver)
    driver.screen.viewer.seek(tick)
    play_until(driver.screen, lambda: playback.position == tick)
    assert [each for each in [*told, f"{score:,}"] if each not in words_on(driver)] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_traits_to_come_are_listed_from_the_start_unless_nothing_evolves(driver, game):
    play = driver.play(game, mode="outwit", seed=3)
    names = [TRAITS[trait].name.title() for trait in play.mode.world.trait_choices]
    for size in SIZES:
        assert [name for name in names if name not in words_on(driver, [size])] == []
    assert "Blocker against dashes" in words_on(driver)
    driver.play(game, mode="outwit", seed=3, learner="off")
    assert "Blocker" not in words_on(driver)


@pytest.mark.parametrize("is_newborns", [True, False])
def test_a_catch_takes_over_a_births_headline_only_if_the_newborn_made_it(driver, is_newborns):
    play = driver.play("mspacman", mode="outwit", seed=3)
    renderer, founders = play.session.renderer, play.mode.learner.founders
    play.session.press(0)
    play_until(play, lambda: renderer.outcome == CAUGHT)
    seat = renderer.catcher if is_newborns else (renderer.catcher + 1) % len(founders)
    child = Member(4, seat, TRAIT_NUMBERS["blocker"])
    birth = TraitBirth(play.mode.run.seconds, child, founders[seat - 1], founders[seat], False, DASH, 1, 2)
    play.mode.births.append(birth)
    play.update(0)
    page = Page(driver.app, SIZES[0])
    above_field = [each.words for each in page.written if each.ink and each.ink.bottom < renderer.field.top]
    reason, announcement = renderer.banner(), birth_headline(play.game, birth)
    assert (reason in above_field, announcement in above_field) == (is_newborns, not is_newborns)


def test_a_run_of_the_earlier_rules_shows_its_stored_score(driver):
    path = Path(__file__).parents[1] / "samples" / "recording-2-outwit.json"
    driver.app.push(Replay(driver.app, playback := Playback(path, *load_recording(path))))
    driver.screen.viewer.seek(playback.ticks)
    play_until(driver.screen, lambda: playback.is_over)
    stored = list(playback.recording.reels[-1].run.points.values())[-1]
    assert stored > 0
    assert f"SCORE {stored} " in words_on(driver)


def test_a_player_who_stops_eating_is_told_that_tricks_pay_nothing(driver):
    play = start(driver)
    assert HUNGER_HINT not in words_on(driver)
    play.mode.match.state.run["fed_until"] = 0
    play.update(0.1)
    assert HUNGER_HINT in words_on(driver)


@pytest.mark.parametrize(
    ("game", "learner"), [*((game, "oll") for game in GAMES), ("mspacman", "off"), ("pacman", "director")]
)
def test_every_panel_and_overlay_fits(driver, game, learner):
    play = driver.play(game, mode="outwit", seed=3, learner=learner)
    play.session.press(0)
    play_until(play, lambda: play.mode.run.seconds > 1)
    assert all("MULTIPLIER" in words_on(driver, [size]) for size in SIZES)
    play.dashboard.overlays |= set(OVERLAYS)
    assert "FAMILY TREE" in words_on(driver)


# The tools' buttons.


@pytest.mark.parametrize(
    ("keys", "used"),
    [("z", ["dash"]), ("x", ["decoy"]), ("j", ["dash"]), ("k", ["decoy"]), ("zxz", ["dash", "decoy"])],
)
def test_presses_between_two_ticks_use_each_tool_once(driver, keys, used):
    play = start(driver)
    driver.tap(*keys)
    assert tools_used(play) == tools_used(play) == used


def test_a_press_while_the_game_stands_still_wastes_no_tool(driver):
    play = start(driver)
    driver.tap("p", "z", "p", "x")
    play_until(play, lambda: play.session.clock.phase is Phase.PLAYING)
    assert tools_used(play) == []


def test_a_pad_uses_the_tools_and_its_first_button_does_not_pause(driver):
    play = start(driver)
    driver.send(pygame.JOYHATMOTION, instance_id=9, value=(1, 0))
    for button in (0, 2):
        driver.send(pygame.JOYBUTTONDOWN, instance_id=9, button=button)
    assert (tools_used(play), play.session.is_paused, play.tool_keys) == (
        ["dash", "decoy"],
        False,
        ("A", "X"),
    )


def test_the_hud_names_the_keys_for_the_free_hand(driver):
    play = start(driver)
    driver.tap("a")
    assert play.tool_keys == ("J", "K")
    driver.tap("left")
    assert play.tool_keys == ("Z", "X")


def test_keys_chosen_before_there_were_tools_are_kept_and_leave_every_tool_a_key():
    keyboard = Keyboard({"up": "z", "left": "j", "pause": "x"})
    assert [keyboard.label(action) for action in (Action.UP, Action.LEFT, Action.PAUSE)] == ["Z", "J", "X"]
    assert len({keyboard.label(action) for action in USUAL_KEYS}) == len(USUAL_KEYS)


# The same run everywhere.


def outcome(mode):
    state = mode.match.state
    return mode.run, mode.births, state.tape.tobytes(), state.opponents.tobytes()


@pytest.fixture(scope="module")
def headless():
    """A short run that has a birth in it."""
    for seed in range(20):
        mode = open_mode(parse_setup("mspacman", run_seconds=40, **QUICK_BIRTHS | {"seed": seed}))
        mode.play_games(range(1))
        if mode.births:
            return mode
    pytest.fail("no run had a birth")


@pytest.mark.parametrize(("rate", "budget_ms"), [(11, 0), (144, 0.3)])
def test_a_run_in_a_window_is_the_headless_run_of_the_same_moves(headless, rate, budget_ms):
    window = Session(open_mode(headless.setup), budget_ms, NEON)
    window.pace = 4
    while not window.mode.ending:
        window.update(1 / rate)
    assert outcome(window.mode) == outcome(headless)


def test_a_persons_keys_give_the_run_that_their_commands_give_headless():
    setup = parse_setup("mspacman", player="human", run_seconds=40, **QUICK_BIRTHS)
    window, rng, commands = Session(open_mode(setup), 0.3, NEON), np.random.default_rng(0), []
    tick = window.mode.tick
    window.mode.tick = lambda command: (commands.append(command), tick(command))
    while not window.mode.ending:
        window.press(int(rng.integers(4)))
        window.use_tool(int(rng.integers(20)))
        window.update(rng.uniform(0.001, 0.1))
    again = open_mode(setup)
    for command in commands:
        again.move_on()
        again.tick(command)
    assert window.mode.run.tactics["dash"]
    assert outcome(window.mode) == outcome(again)


def test_trials_do_not_wait_for_the_kernels_of_the_estimate():
    session = Session(open_mode(parse_setup("mspacman", **QUICK_BIRTHS)), 4, NEON, is_compiled=lambda: False)
    play_until(session, lambda: session.status.outwit.trials)
    assert (session.background.estimates.latest, session.mode.births) == (None, [])
