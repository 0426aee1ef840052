"""However a file is damaged, a command plays it or refuses it. Bounds checks catch what slips through."""

import base64
import json
import zlib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

SAMPLES = Path(__file__).parent / "samples"
ODD_VALUES = st.sampled_from(
    [
        *(None, True, -1, 0, 1, 2, 255, 2**31 - 1, 2**63 - 1, 10**30, 0.5, 1e308, float("nan")),
        *("", "\0", "\ud800", "arcade", "full", "mspacman", "hunters", "P.G", [], [0], [[]], [1, 0], {}),
    ]
)
fuzz = settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])


def slots(node):
    """Each container in a document with one of its keys. Of a long list, only the first few."""
    if isinstance(node, dict | list):
        for key in list(node if isinstance(node, dict) else range(min(len(node), 3))):
            yield node, key
            yield from slots(node[key])


def damaged(text, data):
    document = json.loads(text)
    container, key = data.draw(st.sampled_from(list(slots(document))))
    if data.draw(st.integers(0, 5)):
        container[key] = data.draw(ODD_VALUES)
    else:
        del container[key]
    return json.dumps(document)


def assert_played_or_refused(finished):
    assert finished.status in (0, 2), finished.err
    assert finished.json() if finished.status == 0 else finished.refusal().count("\n") == 1


@pytest.fixture(params=["pacman", "deadend", "mspacman"])
def recording(request, cli):
    words = ("--games", 1, "--player", "random", "--opponents", "followers", "--record", "whole.json")
    assert cli("run", request.param, *words).status == 0
    return Path("whole.json").read_text()


@fuzz
@given(data=st.data())
def test_a_recording_with_a_wrong_value(cli, recording, data):
    Path("odd.json").write_text(damaged(recording, data))
    assert_played_or_refused(cli("replay", "odd.json", "--json"))


@settings(fuzz, max_examples=15)
@given(data=st.data())
def test_a_recording_with_a_wrong_tick(cli, recording, data):
    document = json.loads(recording)
    columns = document["reels"][0]["columns"]
    tapes = {name: bytearray(zlib.decompress(base64.b64decode(text))) for name, text in columns.items()}
    name = data.draw(st.sampled_from([name for name, tape in tapes.items() if tape]))
    tapes[name][data.draw(st.integers(0, len(tapes[name]) - 1))] = data.draw(
        st.sampled_from([0, 1, 4, 127, 255])
    )
    columns[name] = base64.b64encode(zlib.compress(tapes[name])).decode()
    Path("odd.json").write_text(json.dumps(document))
    assert_played_or_refused(cli("replay", "odd.json", "--json"))


@pytest.mark.parametrize(
    ("sample", "words"),
    [("team-1.json", "run pacman --opponents"), ("agent-1.json", "run mspacman --stage rose --player")],
)
@settings(fuzz, max_examples=25)
@given(data=st.data())
def test_a_team_or_an_agent_with_a_wrong_value_or_cut_off(cli, sample, words, data):
    text = damaged((SAMPLES / sample).read_text(), data)
    Path("odd.json").write_text(text[: data.draw(st.none() | st.integers(0, len(text)))])
    assert_played_or_refused(cli(*words.split(), "odd.json", "--games", 1, "--json"))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a" + ".a" * 100_000 + " = 1", "over 200 dots"),
        ("[[grid]]\nseeds = 100000\n" * 5000, "500,000,000 runs"),
        ("# " * 200_000, "limit of 256 kB"),
    ],
    ids=["dotted", "grids", "large"],
)
def test_a_sweep_that_would_take_minutes_to_read_is_refused(cli, text, said):
    Path("huge.toml").write_text(f'game = "pacman"\n{text}')
    assert said in cli("sweep", "huge.toml").refusal()
