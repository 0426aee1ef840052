import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from opening import opened
from preyground.errors import UserError
from preyground.files import ASSETS
from preyground.store.teams import FORMAT, find_team, load_team, save_team
from preyground.worlds.engine.seats import NETWORK

SAMPLE = Path(__file__).parent / "samples" / "team-1.json"
TEXT = SAMPLE.read_text()


def edited(**fields):
    return json.dumps(json.loads(TEXT) | fields)


def test_format_1_is_read_and_its_two_members_cycle_over_four_places(normal):
    team = load_team(opened(SAMPLE), normal)
    assert team.brain == NETWORK
    assert team.weights[:, 0].tolist() == [0.5, -1.25, 0.5, -1.25]


def test_a_team_too_large_is_cut(normal, tmp_path):
    (tmp_path / "six.json").write_text(edited(members=[[number] * 49 for number in range(6)]))
    assert load_team(opened(tmp_path / "six.json"), normal).weights[:, 0].tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize("name", ["lively", "followers"])
def test_a_saved_team_comes_back_exactly(normal, tmp_path, name):
    team, path = find_team(normal, name), tmp_path / "new folder" / "équipe.json"
    save_team(path, normal, team, "preyground run pacman")
    loaded = find_team(normal, str(path))
    assert loaded.brain == team.brain
    assert np.array_equal(loaded.weights, team.weights)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        edited(kind="Team", game="PacMan", brain="NETWORK", note="an unknown key").encode(),
    ],
    ids=["windows", "utf-16", "edited"],
)
def test_a_file_saved_another_way_reads_the_same(normal, tmp_path, saved):
    (tmp_path / "team.json").write_bytes(saved)
    assert np.array_equal(
        load_team(opened(tmp_path / "team.json"), normal).weights, load_team(opened(SAMPLE), normal).weights
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        (TEXT[:200], "it is cut off"),
        ("[" * 100_000, "not a sound team file"),
        (edited(members=[[float("nan")] * 49]), "line 1 has a number that is not finite, at 'NaN"),
        (TEXT.replace('"brain"', "brain"), "in line 5, at 'brain"),
        (edited(members=[[1e300] * 49]), r"members\[0\]\[0\]"),
        (edited(members=[]), "length >= 1"),
        (edited(members=[[0] * 49, [0] * 48]), "Member 2 .* 48 weights, not 49"),
        (edited(game="deadend"), "a team for deadend"),
        (edited(brain="psychic"), "brain 'psychic'"),
        (edited(brain="puppets", members=[[-7]]), "brain 'puppets'"),
        (edited(kind="agent"), "kind 'agent'"),
        (edited(format=FORMAT + 1), "Upgrade"),
        (edited(format=0), "not a sound team file"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_bad_file_is_refused_with_the_cause(normal, tmp_path, text, message):
    (tmp_path / "team.json").write_text(text)
    with pytest.raises(UserError, match=message):
        load_team(opened(tmp_path / "team.json"), normal)


@given(start=st.integers(0, len(TEXT)), length=st.integers(0, 30), junk=st.binary(max_size=4))
def test_a_damaged_file_is_refused_or_still_a_whole_team(normal, tmp_path_factory, start, length, junk):
    path = tmp_path_factory.getbasetemp() / "damaged.json"
    path.write_bytes(TEXT[:start].encode() + junk + TEXT[start + length :].encode())
    try:
        weights = load_team(opened(path), normal).weights
    except UserError:
        return
    assert weights.shape == (4, 49)
    assert np.isfinite(weights).all()


@pytest.mark.parametrize("name", ["dull", "lively"])  # asset_builders.shipped_teams runs the slow ones too
def test_a_shipped_teams_command_makes_it_again(cli, name):
    shipped = json.loads((ASSETS / "teams" / "pacman" / f"{name}.json").read_text())
    _, *words = shlex.split(shipped["command"])
    assert cli(*words).status == 0
    made = json.loads(Path(words[-1]).read_text())
    assert np.allclose(made["members"], shipped["members"])
    assert made["command"] == shipped["command"]
