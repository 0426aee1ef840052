"""The loop and the talk, with shorter courses."""

import dataclasses
import gc
import weakref
from math import inf

import numpy as np
import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from preyground.match.background_training import Reading
from preyground.ui.demo.courses import load_courses
from preyground.ui.demo.demo_game import IDLE_SECONDS
from preyground.ui.demo.slideshow import Slideshow
from preyground.ui.demo.tour import CAPTION_LETTERS, LOOP, TALK, Staging, read_tour
from preyground.ui.screens.talk.demo import Demo, open_screen
from preyground.ui.theme import NEON
from preyground.worlds.engine.moves import LEFT
from ui.driver import key_event
from ui.page import Page

SCENES = read_tour(LOOP).entries
TALK_SCENES = [entry.show for entry in read_tour(TALK).entries]


def short_courses():
    usual = load_courses()
    return replace(
        usual,
        lesson=replace(usual.lesson, games=50),
        fitting=replace(usual.fitting, games=3, rehearsal_steps=50_000),
        dial=replace(usual.dial, rehearsal_steps=20_000),
        field=replace(usual.field, games=100),
        evolution=replace(usual.evolution, generations=3),
    )


def open_scene(number, seed=7):
    return Slideshow(dataclasses.replace(read_tour(LOOP), seed=seed), short_courses(), NEON).open(number)


@pytest.fixture
def begin(driver, monkeypatch):
    monkeypatch.setattr("preyground.ui.screens.talk.demo.load_courses", short_courses)
    monkeypatch.setattr("preyground.ui.screens.talk.demo.WORK_SECONDS", inf)

    def begin(tour=LOOP, **staging):
        driver.app.push(Demo(driver.app, Staging(read_tour(tour), **staging)))
        driver.wait(0.05)
        return driver.screen

    return begin


def pass_time(demo, seconds):
    for _ in range(round(10 * seconds)):
        demo.update(0.1)


@pytest.mark.parametrize("show", TALK_SCENES)
def test_every_beat_waits_and_can_be_read_from_the_back_row(driver, begin, show):
    demo = begin(TALK, first_scene=TALK_SCENES.index(show))
    for beat, stop in enumerate((scene := demo.scene).stops):
        pass_time(demo, stop - scene.seconds + 1)
        assert (demo.scene, scene.beat, scene.seconds) == (scene, beat, stop)
        page = Page(driver.app, (1920, 1080))
        assert len(scene.caption()) <= CAPTION_LETTERS
        assert page.find(scene.caption()).ink.height >= 36
        assert min(each.pixels for each in page.written) >= 20
        assert page.faults() == Page(driver.app, (1024, 768)).faults() == []
        assert not scene.games or page.find("A bot's figures")
        driver.tap("pagedown")


def test_each_figure_keeps_its_place(driver, begin):
    demo, places = begin(), set()
    for number in (0, 1, 3, 4):
        demo.go_to(number)
        places.add(
            tuple(Page(driver.app, (1024, 768)).find(label).ink.center for label in ("CAUGHT", "INTEREST"))
        )
    assert len(places) == 1


def test_going_back_retraces_the_beats_and_the_talk_has_two_ends(driver, begin):
    demo, places = begin(TALK), []
    for key in ("pageup", "pagedown", "pagedown", "pagedown", "pageup", "pageup"):
        driver.tap(key)
        places.append((demo.number, demo.scene.beat))
    assert places == [(0, 0), (0, 1), (0, 2), (1, 0), (0, 2), (0, 1)]
    driver.tap("tab")
    driver.choose(f"{len(TALK_SCENES)} What we found")
    driver.tap(*["pagedown"] * 5)
    assert (demo.number, demo.scene.beat) == (len(TALK_SCENES) - 1, 2)


def test_clicks_count_while_a_scene_is_compiled(driver, begin, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(driver.app.compiler, "has_finished", lambda _: False)
        demo = begin(TALK, first_scene=(number := TALK_SCENES.index("director")))
        driver.tap("pagedown", "pagedown", "pageup")
        assert Page(driver.app, (1024, 768)).find("Computing · 2/4")
    driver.wait(0.05)
    assert (demo.number, demo.scene.beat) == (number, 1)


def test_a_click_counts_on_the_screen_that_loads_the_first_scene(driver):
    driver.app.push(open_screen(driver.app, Staging(read_tour(LOOP))))
    driver.tap("pagedown")
    assert driver.screen.number == 1


def test_a_click_shows_at_once_while_learning_lags(driver, begin):
    begin(TALK, first_scene=TALK_SCENES.index("director"))
    driver.tap("pagedown", "pagedown")
    assert Page(driver.app, (1024, 768)).find("Computing · 3/4")


def test_the_slide_on_h_admits_that_two_cells_will_do(driver, begin):
    begin(TALK, first_scene=TALK_SCENES.index("interest"))
    driver.tap(*["pagedown"] * 3)
    words = [each.words for each in Page(driver.app, (1024, 768)).written]
    assert "Only two cells" in words
    assert words.count("H = 1.00") == 2


def test_blind_ghosts_have_no_pursuit_and_the_caption_follows_the_figures(driver, begin):
    demo = begin(TALK, first_scene=TALK_SCENES.index("blind"))
    pass_time(demo, 0.2)
    driver.tap("pagedown")
    blind, learned = demo.scene.readings
    assert abs(blind.pursuit) < 0.15
    assert Page(driver.app, (1024, 768)).find(f"{blind.interest:.2f}")
    for gap, words in (
        (0.1, "blind ghosts score higher"),
        (-0.02, "hardly tell"),
        (-0.1, "ghosts that learned"),
    ):
        demo.scene.readings = blind, learned._replace(interest=blind.interest - gap)
        assert words in demo.scene.caption()


def own_tour(tmp_path, scene):
    (path := tmp_path / "mine.toml").write_text(
        f"manual = true\n[[scene]]\n{scene}\n[[scene]]\nshow = 'question'"
    )
    return path


def test_a_speakers_image_and_long_words_fit(driver, begin, tmp_path):
    Image.new("RGB", (30, 900), "red").save(tmp_path / "tall.png")
    title, point = "Why opponents that learn are harder to build than to imagine", "eighty-nine letters " * 4
    begin(own_tour(tmp_path, f"show = 'image'\nimage = 'tall.png'\ntitle = '{title}'\npoints = ['{point}']"))
    page = Page(driver.app, (1024, 768))
    assert page.faults() == []
    assert page.find(title).pixels >= 20
    red = pygame.mask.from_threshold(page, "red", (9, 9, 9)).get_bounding_rects()[0]
    assert red.height / red.width == pytest.approx(30, rel=0.1)


def test_a_scene_plays_a_plug_in_and_the_talk_outlives_its_failure(driver, begin, tmp_path):
    (tmp_path / "bot.py").write_text(
        "class Bot:\n  def __init__(self, seed): pass\n"
        "  def act(self, view): return 'left' if view.step < 3 else 1 / 0"
    )
    options = (
        "{ game = 'pacman', player = 'bot.py:Bot', opponents = 'followers', speed = 2, overlays = 'heat' }"
    )
    demo = begin(own_tour(tmp_path, f"show = 'play'\noptions = {options}"))
    assert (demo.scene.session.pace, demo.scene.dashboard.overlays) == (2, {"heat"})
    assert Page(driver.app, (1024, 768)).faults() == []
    pass_time(demo, 2)
    assert "ZeroDivisionError" in demo.scene.failure
    driver.tap("pagedown")
    assert demo.number == 1


def test_a_person_plays_a_scene_with_its_tools(driver, begin, tmp_path):
    options = "{ game = 'mspacman', mode = 'outwit', tools = 'freeze' }"
    demo = begin(own_tour(tmp_path, f"show = 'play'\noptions = {options}"))
    driver.tap("left")
    pass_time(demo, 2.5)
    driver.tap("z")
    pass_time(demo, 0.1)
    assert demo.scene.session.mode.run.tactics["freeze"] == 1
    assert Page(driver.app, (1024, 768)).faults() == []


def test_the_dial_sets_the_directors_target(driver, begin):
    demo = begin(TALK, first_scene=TALK_SCENES.index("dial"))
    driver.tap("pagedown", "minus")
    assert demo.scene.course.match.learner.report().target == demo.scene.target == 0.7


def test_the_tour_comes_round_by_itself(begin):
    demo = begin(first_scene=len(SCENES) - 1)
    pass_time(demo, demo.scene.stops[-1] + 1)
    assert demo.number == 0


def test_a_scene_that_has_been_shown_is_freed(begin):
    demo = begin()
    session = weakref.ref(demo.scene.games[0].session)
    gc.collect()  # which makes it old, as a scene's many frames do
    demo.step(1)
    assert session() is None


@pytest.mark.parametrize(
    ("keys", "has_arrow_clicker", "number"),
    [
        ("pagedown", False, 1),
        ("space return pageup", False, 1),
        ("pageup", False, len(SCENES) - 1),
        ("right down left", True, 1),
        ("right", False, 0),
    ],
)
def test_a_clicker_moves_between_scenes(driver, begin, keys, has_arrow_clicker, number):
    demo = begin(has_arrow_clicker=has_arrow_clicker)
    driver.tap(*keys.split())
    assert (demo.number, demo.scene.entry) == (number, SCENES[number])


def test_a_clickers_other_buttons_blank_the_screen_and_do_not_end_the_talk(driver, begin):
    demo = begin()
    driver.tap("period")
    before = demo.scene.seconds
    driver.wait(0.2)
    assert demo.scene.seconds == before
    assert pygame.transform.average_color(driver.app.window.get_surface())[:3] == (0, 0, 0)
    driver.tap("escape")
    pass_time(demo, 3)
    driver.tap("escape")
    assert driver.app.screens
    driver.tap("escape")
    assert not driver.app.screens


def test_someone_who_steers_holds_the_scene_until_they_let_go(driver, begin):
    demo = begin()
    game, match = demo.scene.games[0], demo.scene.games[0].session.match
    bot = match.prey.name
    driver.app.handle(key_event(pygame.KEYDOWN, "left"))
    pass_time(demo, 1)
    assert match.clock["move"] == LEFT
    pass_time(demo, demo.scene.stops[-1] + IDLE_SECONDS)
    driver.app.handle(key_event(pygame.KEYUP, "left"))
    pass_time(demo, IDLE_SECONDS - 0.5)
    assert (demo.number, game.is_steered) == (0, True)
    pass_time(demo, 1)
    assert (demo.number, match.prey.name) == (1, bot)


def test_a_seed_gives_one_course_on_a_fast_machine_a_slow_one_and_with_a_volunteer():
    def readings(seed, work_seconds, is_steered=False):
        scene = open_scene(1, seed)
        while not scene.course.is_done:
            if is_steered:
                scene.games[0].press(LEFT)
            scene.update(0.1, work_seconds)
        return scene.course.readings

    assert readings(1, inf) == readings(1, 0.002, is_steered=True) != readings(2, inf)


@pytest.mark.parametrize(
    ("rate", "claim"), [(0.5, "up from 0.20"), (0.23, "much as before"), (0.05, "down from")]
)
def test_a_caption_claims_only_what_was_measured(rate, claim):
    scene = open_scene(1)
    rates = np.linspace(0.2, rate, scene.course.planned_readings)
    scene.course.readings = [Reading(0, "adv", interest=each) for each in rates]
    assert claim in scene.caption()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--display 5", "no display 5"),
        ("--scene 7", "--scene"),
        ("--talk --tour a.toml", "Leave out one"),
        ("--export a.gif --frames 2", "--frames"),
    ],
)
def test_a_mistake_is_named(cli, words, cause):
    assert cause in cli("demo", *words.split()).refusal()
