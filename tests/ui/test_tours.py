from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from preyground.errors import UserError
from preyground.ui.demo.tour import TALK, read_tour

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


def test_a_file_saved_in_another_way_reads_alike(tour, tmp_path):
    untidy = TOUR.replace("show", "Show").replace("before-after", " Before_After").replace("\n", "\r\n\r\n")
    (other := tmp_path / "other.toml").write_text(untidy, "utf-8-sig", newline="")
    assert read_tour(other) == read_tour(tour)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("before-after", "befor-after", "Scene 2: There is no scene"),
        ("My own words", "x" * 61, "up to 60 letters"),
        ('points = ["One", "Two"]', "", "go together"),
        ("1.5", "-1", "minutes"),
        (TOUR, "", "1 to 60 scenes"),
    ],
    ids=range(5),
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


def test_the_check_reports_on_the_laptop(cli, monkeypatch):
    monkeypatch.setattr("preyground.match.warmup.is_compiled", lambda _: True)
    monkeypatch.setattr("preyground.ui.launch.laptop_check.TIMED_FRAMES", 5)
    report = cli("demo", "--check", "--size", "320x240").out
    assert all(what in report for what in ("Display 0", "Gamepad", "Sound", "a second at 320x240"))
