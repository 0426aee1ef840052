"""Stages as people write them, and as Berkeley's .lay files are."""

import codecs

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from preyground.errors import UserError
from preyground.learning.rollouts import play_rounds
from preyground.store.teams import find_team
from preyground.worlds.contract.game import WorldOptions
from preyground.worlds.maze.text import MAX_GHOSTS, MAX_SIDE, parse_layout, read_layout
from preyground.worlds.pacman import GAME

ROWS = ("%%%%%%%", "%P..oG%", "%.%%% %", "%....G%", "%%%%%%%")
CLEAN = "\n".join(ROWS) + "\n"


def parse(*rows):
    return parse_layout("\n".join(rows))


def test_each_character():
    layout = parse_layout(CLEAN)
    assert (layout.player, layout.ghosts) == ((1, 1), ((5, 1), (5, 3)))
    assert np.argwhere(layout.power_pills).tolist() == [[1, 4]]
    assert layout.walls[2].tolist() == [True, False, True, True, True, False, True]
    facts = {"width": 7, "height": 5, "pellets": 7, "power_pills": 1, "ghosts": 2, "complexity": 1 / 12}
    assert layout.describe() == facts


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(CLEAN.replace("\n", "\r\n").encode(), id="crlf"),
        pytest.param(CLEAN.replace("\n", "\r").encode(), id="cr"),
        pytest.param(CLEAN.rstrip().encode(), id="no final newline"),
        pytest.param(codecs.BOM_UTF8 + CLEAN.encode(), id="byte-order mark"),
        pytest.param(CLEAN.encode("utf-16"), id="utf-16"),
        pytest.param(CLEAN.replace("%", "#").encode(), id="hashes"),
        pytest.param(CLEAN.swapcase().encode(), id="other case"),
        pytest.param(CLEAN.replace("G", "1", 1).replace("G", "2").encode(), id="numbered ghosts"),
        pytest.param(CLEAN.replace("\n", " \t \n").encode(), id="trailing spaces"),
        pytest.param(CLEAN.replace("%P", " %P").encode(), id="a stray space before a row"),
        pytest.param("".join(f"    {row}\n" for row in ROWS).encode(), id="indented"),
        pytest.param(("\n \n" + CLEAN.replace("\n", "\n\n")).encode(), id="blank lines"),
        pytest.param(CLEAN[:-3].encode(), id="short last row"),
        pytest.param((CLEAN[:-1] + "%%").encode(), id="long last row"),
        pytest.param(CLEAN.replace(" ", "\xa0").encode(), id="no-break space"),
        pytest.param(("; format: 1\n; Café\n" + CLEAN).encode("cp1252"), id="comments"),
    ],
)
def test_a_file_saved_another_way_reads_the_same(tmp_path, saved):
    (tmp_path / "a.lay").write_bytes(saved)
    assert read_layout(tmp_path / "a.lay").fingerprint() == parse_layout(CLEAN).fingerprint()


def test_digits_order_the_ghosts():
    assert parse("%%%%%%%", "%G2P.1%", "%%%%%%%").ghosts == ((5, 1), (2, 1), (1, 1))


def test_a_tunnel_needs_both_borders_open_and_survives_a_trimmed_line():
    layout = parse("%% %%", " P.G", "%   %", "%%%%%")
    assert (4, 1) in layout.neighbours((0, 1))
    assert layout.neighbours((2, 0)) == [(2, 1)]


def test_a_pellet_beyond_a_tunnel_is_reachable():
    assert parse("%%%%%", "PG%..", "%%%%%").describe()["pellets"] == 2


@pytest.mark.parametrize(
    ("rows", "complexity"),
    [
        (("%%%%%%%", "%P...G%", "%%%%%%%"), 1 / 3),  # dead ends are not corridor
        (("%%%%%%%", "%P....%", "%.%.%.%", "%....G%", "%%%%%%%"), 3 / 11),  # of 5, 1 and 5 cells
        (("%%%%%%%", "%P.%G %", "%%%%  %", "%%%%%%%"), 1.0),  # the only corridor is out of reach
    ],
)
def test_complexity(rows, complexity):
    assert parse(*rows).complexity() == pytest.approx(complexity)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n\n", "is empty"),
        (CLEAN.replace("P", " "), "no player"),
        (CLEAN.replace("G", " "), "no ghost"),
        (CLEAN.replace(".", " ").replace("o", " "), "no pellet"),
        (CLEAN.replace("o", "P"), "line 2, column 5: a second player"),
        ("\n; note\n" + CLEAN.replace("o", "x"), "line 4, column 5: 'x' means nothing"),
        (CLEAN.replace(" ", "\t"), r"line 3, column 6: '\\t' means nothing"),
        ("  %%%%%%\n  %PG%.%\n  %%%%%%", "line 2, column 7: this pellet is unreachable"),
        ("%%%%%%%\n%P.G%o%\n%%%%%%%", "line 2, column 6: this pellet is unreachable"),
        ("PG" + "." * (MAX_SIDE - 1), "line 1, column 129: .* over the limit of 128 x 128"),
        ("P\nG\n" + ".\n" * (MAX_SIDE - 1), "line 129, column 1: .* over the limit of 128 x 128"),
        (".\n" * 100_000, "line 129, column 1: .* over the limit of 128 x 128"),
        (" \n" * 100_000, "over the limit of 10,000 lines"),
        ("P." + "G" * (MAX_GHOSTS + 1), "column 35: one ghost too many"),
        ("; Format: 2\n" + CLEAN, "line 1: format 2 needs a newer"),
    ],
    ids=lambda text: text[:30],
)
def test_a_stage_that_cannot_be_played_is_refused(text, message):
    with pytest.raises(UserError, match=message):
        parse_layout(text)


def test_the_largest_stage_is_read():
    layout = parse("PG".ljust(MAX_SIDE, "."), *["." * MAX_SIDE] * (MAX_SIDE - 1))
    assert layout.walls.shape == (MAX_SIDE, MAX_SIDE)


@st.composite
def walled_stages(draw):
    """Any mix of rooms, dead ends and walled-off ghosts, with one pellet sure to be in reach."""
    width, height = draw(st.integers(3, 9)), draw(st.integers(1, 7))
    row = st.text("%%   G", min_size=width, max_size=width)
    inside = ["P.G" + draw(row)[3:], *(draw(row) for _ in range(height - 1))]
    inside = "\n".join(inside).replace("G", "g", 6).replace("G", " ").upper().split("\n")
    return ["%" * (width + 2), *(f"%{text}%" for text in inside), "%" * (width + 2)]


@given(walled_stages(), st.data())
def test_spaces_round_the_rows_of_a_walled_stage_change_nothing(rows, data):
    spaces = st.text(" ", max_size=3)
    untidy = [data.draw(spaces) + row + data.draw(spaces) for row in rows]
    layout = parse(*untidy)
    assert layout.walls.tolist() == [[mark == "%" for mark in row] for row in rows]
    assert layout.fingerprint() == parse(*rows).fingerprint()


@given(st.text("%#.oG1 -;\t\né", max_size=40), st.text("%.  \n", max_size=40), st.text(max_size=3))
def test_any_text_is_read_or_refused_plainly(before, after, junk):
    for text in (f"{before}P.G{after}", f"{after}P.G{after}", before + junk + after):
        try:
            layout = parse_layout(text)
        except UserError as error:
            assert str(error).startswith("stage")  # noqa: PT017 (either result is right)
        else:
            assert 0 < layout.complexity() <= 1
            assert not layout.walls[layout.player[::-1]]


@given(rows=walled_stages(), has_border=st.booleans())
def test_any_stage_that_is_read_can_be_played(tmp_path_factory, rows, has_border):
    path = tmp_path_factory.getbasetemp() / "drawn.lay"
    path.write_text("\n".join(rows if has_border else [row[1:-1] for row in rows[1:-1]]))
    world = GAME.open(WorldOptions(GAME.load_stage(str(path))))
    assert 0 <= world.metric().t_min < world.metric().t_max
    for bot in GAME.bots:
        for team in ("random", "followers", "lively"):
            lifetimes = play_rounds(world, find_team(world, team), world.bot(bot), 0, 2)["lifetime"]
            assert 1 <= lifetimes.min() <= lifetimes.max() <= world.metric().t_max
