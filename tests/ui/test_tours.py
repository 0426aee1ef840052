import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from preyground.errors import UserError
from preyground.ui.demo.pictures import load_picture
from preyground.ui.demo.tour import TALK, read_tour
from preyground.ui.launch.laptop_check import advice_on_speed

TOUR = """[[scene]]
show = "text"
title = "Hello"
points = ["One", "Two"]
minutes = 1.5
[[scene]]
show = "before-after"
caption = "My own words"
notes = "Ask \\u001b[31m who has played."
"""


@pytest.fixture
def tour(tmp_path):
    (path := tmp_path / "tour.toml").write_text(TOUR)
    return path


def test_the_notes_have_timings_and_stay_text(cli, tour):
    notes = cli("demo", "--tour", tour, "--notes").out
    assert "1:30 to 2:30   2. Before and after" in notes
    assert "\x1b" not in notes


def test_the_talk_is_planned_for_twenty_minutes():
    talk = read_tour(TALK)
    assert talk.start_of(len(talk.entries)) == "20:00"


def test_format_1_opens():
    talk = read_tour(Path(__file__).parents[1] / "samples" / "tour-1.toml")
    assert talk.start_of(len(talk.entries)) == "20:00"


def test_format_2_opens():
    image, play = read_tour(Path(__file__).parents[1] / "samples" / "tour-2" / "tour.toml").entries
    assert (image.image.name, image.points) == ("diagram.png", ("One", "Two"))
    assert (play.play.setup.mode_options.tools, play.play.setup.rules.opponent_speed) == ("freeze", 0.5)


def test_a_letter_that_the_fonts_lack_is_reported_and_the_tour_still_opens(cli, tour):
    tour.write_text(TOUR.replace("Hello", "Grüße, Ωμέγα").replace("Two", "二"), "utf-8")
    result = cli("demo", "--tour", tour, "--notes")
    assert "Scene 1 has letters that the fonts lack, which will show as boxes: 二 (U+4E8C)\n" in result.err
    assert "Grüße" in result.out


def test_a_photo_is_turned_as_its_camera_was_held(tmp_path):
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (40, 10)).save(tmp_path / "photo.jpg", exif=exif)
    assert load_picture(tmp_path / "photo.jpg").size == (10, 40)


def test_16_bit_grey_keeps_its_shade(tmp_path):
    Image.new("I;16", (4, 4), 100 * 257).save(tmp_path / "scan.png")
    assert load_picture(tmp_path / "scan.png").get_at((0, 0))[:3] == (100, 100, 100)


@pytest.mark.parametrize(
    ("size", "advised"), [((1920, 1080), "1280x720"), ((1280, 720), "1024x576"), ((800, 600), None)]
)
def test_the_check_advises_only_a_smaller_size(size, advised):
    assert re.findall(r"\d+x\d+", advice_on_speed(*size)) == [advised] * bool(advised)


def test_a_file_saved_in_another_way_reads_alike(tour, tmp_path):
    untidy = TOUR.replace("show", "Show").replace("before-after", " Before_After").replace("\n", "\r\n\r\n")
    untidy = untidy.replace("My own", "My\N{NO-BREAK SPACE}own")
    (other := tmp_path / "other.toml").write_text(untidy, "utf-8-sig", newline="")
    assert read_tour(other) == read_tour(tour)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("before-after", "befor-after", "Scene 2: There is no scene"),
        ("My own words", "x" * 61, "up to 60 letters"),
        ('points = ["One", "Two"]', "", "go together"),
        ("1.5", "-1", "minutes"),
        ('"before-after"', '"image"\nimage = "gone.png"', "There is no image"),
        ('"before-after"', '"image"\nimage = "tour.toml"', "Cannot read the image"),
        ('"before-after"', '"play"', "Add 'options'"),
        ('"before-after"', '"play"\noptions = { game = "pacman", player = "gone.py:A" }', "There is no file"),
        ('"before-after"', '"play"\noptions = { game = "pacman", record = "a.json" }', "saves nothing"),
        ('"before-after"', '"play"\noptions = { game = "pacman", speed = 2 }', "needs a bot"),
        (TOUR, "", "1 to 60 scenes"),
    ],
    ids=range(11),
)
def test_a_mistake_is_named(cli, tour, old, new, cause):
    tour.write_text(TOUR.replace(old, new))
    assert cause in cli("demo", "--tour", tour).refusal()


@given(
    st.integers(0, len(TOUR)),
    st.integers(0, 12),
    st.sampled_from(["", "[", "=", '"', "nan", "[[a]]", "\n", "{}"]),
)
def test_a_mangled_tour_is_read_or_refused(tmp_path_factory, at, length, patch):
    (path := tmp_path_factory.getbasetemp() / "fuzz.toml").write_text(TOUR[:at] + patch + TOUR[at + length :])
    with suppress(UserError):
        assert read_tour(path).notes_on(0)


def test_the_check_compiles_and_opens_a_speakers_own_games(cli, monkeypatch, tour):
    compiled = []
    monkeypatch.setattr("preyground.match.warmup.is_compiled", lambda _: True)
    monkeypatch.setattr("preyground.ui.launch.laptop_check.compile_and_wait", compiled.extend)
    monkeypatch.setattr("preyground.ui.launch.laptop_check._frame_rate", lambda *_: ("", "", ""))
    tour.with_name("bot.py").write_text("")
    scene = '[[scene]]\nshow = "play"\n'
    options = (
        'game = "pacman", mode = "outwit", opponents = "patrol", learner = "off", player = "bot.py:Gone"'
    )
    tour.write_text(f"{scene}options = {{ {options} }}")
    report = cli("demo", "--check", "--tour", tour, "--size", "320x240").out
    assert ("pacman", "outwit.followers-commanded") in compiled
    assert "does not open" in report


def test_the_check_reports_on_the_laptop(cli, monkeypatch):
    monkeypatch.setattr("preyground.match.warmup.is_compiled", lambda _: True)
    monkeypatch.setattr("preyground.ui.launch.laptop_check.TIMED_FRAMES", 5)
    report = cli("demo", "--check", "--size", "320x240").out
    assert all(what in report for what in ("Display 0", "Gamepad", "Sound", "a second at 320x240"))
