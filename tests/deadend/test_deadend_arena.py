"""Reading arena files."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from preyground.errors import UserError
from preyground.worlds.deadend import GAME
from preyground.worlds.deadend.arena import MAX_DOGS, Arena, parse_arena, read_arena

CLEAN = "size: 300 x 240\nexit: 40\ndog: 120, 60\ndog: 200.5, 30\n"
ARENA = Arena(300, 240, 150, 40, ((120, 60), (200.5, 30)), 2)


def test_a_sample_of_format_1_opens():
    arena = read_arena(Path(__file__).parents[1] / "samples" / "format-1.arena")
    assert arena == Arena(420, 260, 90, 48, ((90, 60), (210, 120), (330, 60)), 2)
    assert arena.describe() == {"width": 420, "height": 260, "exit_width": 48, "dogs": 2, "dog_starts": 3}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.upper(),
        CLEAN.replace("\n", "  \t\n\n   "),
        CLEAN.replace(": ", " = "),
        CLEAN.replace(":", "").replace(",", "").replace(" x", ""),
        CLEAN.replace(" ", ""),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace(" x ", "\u00d7").replace("40\ndog", "40 px\ndog"),
        CLEAN.replace("120, 60", "(120, 60)  # by the gate"),
        "; mine\nformat: 1\ndog: 120, 60\nexit: 40 at 150\ndog: 200.5, 30\nsize: 300 by 240",
    ],
)
def test_ordinary_ways_of_typing_read_alike(text):
    assert parse_arena(text) == ARENA


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(tmp_path, encoding):
    (tmp_path / "a.arena").write_bytes(CLEAN.replace("\n", "\r\n").encode(encoding))
    assert read_arena(tmp_path / "a.arena") == ARENA


def test_one_number_is_a_square():
    arena = parse_arena(CLEAN.replace("300 x 240", "300"))
    assert (arena.width, arena.height) == (300, 300)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (CLEAN, "", "no 'size' line"),
        ("exit: 40\n", "", "no 'exit' line"),
        pytest.param("exit", "#\n" * 25_000 + "exit", "limit of 50,000 characters", id="long"),
        ("dog:", "# dog:", "no 'dog' line"),
        ("exit", "exot", "line 2: There is no setting 'exot'. Did you mean 'exit'"),
        ("exit: 40", "%%%%%", "line 2: '%%%%%' is not a setting"),
        ("exit: 40", "exit: 40\nexit: 50", "line 3: a second 'exit'"),
        ("exit: 40", "exit: nan", "line 2: cannot read"),
        ("exit: 40", "exit: 40,5", "line 2: cannot read"),
        ("exit: 40", "exit: 400", "line 2: the exit's width is 400. Keep it from 10 to 300"),
        ("exit: 40", "exit: 40 at 0", "line 2: the x of the exit's centre is 0. Keep it from 20 to 280"),
        ("300 x 240", "300 x 801", "line 1: the height is 801. Keep it from 100 to 800"),
        ("300 x 240", "-300", "line 1: the width is -300"),
        ("120, 60", "120", "line 3: cannot read 'dog: 120'. Write it as in dog: 120, 60"),
        ("120, 60", "120, 60, 5", "line 3: cannot read"),
        ("120, 60", "295, 60", "line 3: the x of this dog's centre is 295. Keep it from 10 to 290"),
        ("120, 60", "120, 230", "line 3: the y of this dog's centre is 230. Keep it from 10 to 200"),
        ("exit: 40", "exit: 40\ndogs: 3", "line 3: with 2 'dog' lines, the number of dogs is 3"),
        ("dog: 120, 60\n", "dog: 120, 60\n" * 8, "line 11: one dog too many"),
        ("size", "format: 2\nwalls: 3\nsize", "line 1: format 2 needs a newer Preyground"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, message):
    with pytest.raises(UserError, match=message):
        parse_arena(CLEAN.replace(old, new))


@given(st.integers(0, len(CLEAN)), st.integers(0, 6), st.text("0123456789.,-: \nxe#") | st.text())
def test_a_damaged_file_is_refused_or_playable(start, cut, insert):
    with suppress(UserError):
        arena = parse_arena(CLEAN[:start] + insert + CLEAN[start + cut :])
        assert 1 <= arena.usual_dogs <= len(arena.dog_starts) <= MAX_DOGS
        assert all(0 < x < arena.width and 0 < y < arena.height for x, y in arena.dog_starts)
        assert arena.exit_width / 2 <= arena.exit_x <= arena.width - arena.exit_width / 2


@pytest.mark.parametrize("stage", GAME.stages)
def test_a_shipped_arena_has_room_for_every_dog_in_its_upper_half(stage):
    arena = read_arena(GAME.stage_path(stage))
    assert len(set(arena.dog_starts)) == MAX_DOGS
    assert all(y <= arena.height / 2 for _, y in arena.dog_starts)
