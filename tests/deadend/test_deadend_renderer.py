"""Dead End as a person meets it: keys, the streak and the countdown."""

import pytest

from preyground.match.build import build_match
from preyground.match.modes.base import Mode
from preyground.match.options import parse_setup
from preyground.ui.playing.session import Session
from preyground.ui.renderers.deadend.trails import FADE_SECONDS, Trail
from preyground.ui.theme import NEON
from preyground.worlds.engine.moves import LEFT, RIGHT, STAY, UP

FRAME = 1 / 60


@pytest.fixture
def session(tmp_path):
    """A person in a field whose whole top is the Exit, with one Dog that stands in a corner."""
    (tmp_path / "open.arena").write_text("size: 400 x 200\nexit: 400\ndog: 10, 100")
    setup = parse_setup("deadend", stage=str(tmp_path / "open.arena"), player="human", opponents="random")
    mode = Mode(setup, build_match(setup))
    session = Session(mode, 0.0, NEON)
    mode.match.steer_opponent(0, STAY)
    return session


def start_at(session, x):
    while not session.clock.count:
        session.update(FRAME)
    session.match.state.cat["x"] = x
    session.renderer.reset(session.match.state)
    while session.clock.count:
        session.update(FRAME)


def finish_round(session):
    sounds = []
    while not session.match.round_over:
        sounds += session.update(FRAME)
    return sounds


def drawn_x(session):
    return session.renderer.positions(session.moment)[0][0]


def test_the_cat_answers_a_key_within_100_ms_at_any_point_of_a_step(session):
    start_at(session, 200)
    for frames_idle, move in zip(range(1, 21), [LEFT, RIGHT] * 10, strict=True):
        before = drawn_x(session)
        for _ in range(frames_idle):
            session.update(FRAME)
        assert drawn_x(session) == before
        session.steering.press(move, session.seconds)
        for _ in range(4):
            session.update(FRAME)
        assert (drawn_x(session) - before) * (1 if move == RIGHT else -1) > 1
        session.steering.release(move)
        for _ in range(4):
            session.update(FRAME)


def test_escapes_build_a_streak_that_surviving_keeps_and_a_catch_ends(session):
    shown = []
    for x, move in [(200, UP), (200, UP), (200, RIGHT), (10, UP)]:
        session.steering.press(move, session.seconds)
        start_at(session, x)
        finish_round(session)
        session.steering.release(move)
        shown.append((session.renderer.banner(), session.renderer.readouts()["STREAK"]))
    assert shown == [("ESCAPED +415", "1"), ("ESCAPED +415", "2"), ("SURVIVED +50", "2"), ("CAUGHT", "0")]


def test_the_last_three_seconds_are_counted_aloud(session):
    start_at(session, 200)
    assert session.renderer.readouts()["TIME"] == "17"
    *ticks, _ = finish_round(session)
    assert (len(ticks), session.renderer.readouts()["TIME"]) == (3, "0")


def test_paw_prints_fall_at_even_strides_and_fade():
    trail = Trail()
    trail.walk((0, 50), (0, 50), 0, 1)
    trail.walk((0, 50), (44, 50), 1, 2)
    assert [round(paw.at[0]) for paw, _ in trail.visible(1.6)] == [11, 22]
    assert [round(paw.at[0]) for paw, _ in trail.visible(1.6 + FADE_SECONDS)] == [33, 44]
