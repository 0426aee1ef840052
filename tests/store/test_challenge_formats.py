"""Reading challenges as codes and as files. Nothing here plays one."""

import json
import textwrap
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from preyground.errors import NewerFormatError, UserError
from preyground.match.modes.outwit.challenges import challenge_setup, chat_line
from preyground.store import challenge_codes
from preyground.store.challenge_codes import read_code, read_file, read_file_or_code, write_code
from preyground.store.challenges import Challenge, save_challenge
from preyground.worlds.outwit.tables.tactics import command_of
from preyground.worlds.registry import GAMES

SAMPLES = Path(__file__).parents[1] / "samples"
ANNS = Challenge(game="mspacman", seed=481516, score=23420, name="Ann")
CODE = write_code(ANNS)


def saved(tmp_path, challenge):
    save_challenge(path := tmp_path / "challenge.json", challenge)
    return path


def test_the_sample_code_and_file_open_whole():
    assert read_file(str(SAMPLES / "challenge-code-1.txt")) == ANNS
    challenge = read_file(str(SAMPLES / "challenge-1.json"))
    assert (challenge.game, challenge.seed, challenge.name, challenge.seconds) == ("mspacman", 7, "Ann", 10)
    assert challenge.commands


def test_any_challenge_comes_back_from_its_code():
    rng = Random(0)
    for _ in range(200):
        challenge = Challenge(
            game=rng.choice(list(GAMES)),
            seed=rng.randrange(2 ** rng.randrange(1, 64)),
            score=rng.choice([0, 1, rng.randrange(10**9)]),
            name=rng.choice(["", "Zoë", "PREY1 $(ls) <b>", "🐱" * 16]),
            is_standard=rng.random() < 0.5,
            difficulty=rng.choice([0, 1, 50, 100]),
            seconds=rng.choice([10, 300, 3600]),
            speed=rng.choice([1, 100]),
        )
        assert read_code(chat_line(challenge)) == challenge


@pytest.mark.parametrize(
    "text",
    [
        CODE.lower(),
        " ".join(CODE),
        "\r\n> ".join(textwrap.wrap(chat_line(ANNS), 17)),
        f"[12:01] prey 2: `{CODE}` good luck!",
        CODE.replace("-", "\N{EN DASH}\N{ZERO WIDTH SPACE}"),
        CODE.replace("O", "0").replace("I", "1").replace("B", "8"),
    ],
)
def test_a_code_survives_a_chat(text):
    assert read_file_or_code(text) == ANNS


def test_a_code_that_is_cut_anywhere_or_has_any_letter_changed_is_refused():
    for place in range(len("PREY1-"), len(CODE)):
        with pytest.raises(UserError, match="cut short"):
            read_code(CODE[:place])
        for letter in set("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") - {CODE[place]}:
            with pytest.raises(UserError, match=r"wrong or missing letter|cut short"):
                read_code(CODE[:place] + letter + CODE[place + 1 :])


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "no challenge code"), (CODE.replace("1", "2", 1), "newer"), (CODE + " " * 4000, "over 4,000")],
)
def test_other_text_gets_a_message(text, message):
    with pytest.raises(UserError, match=message):
        read_code(text)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:200], "cut off"),
        (lambda text: text.replace("23420", "93420"), "changed after it was saved"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "Upgrade"),
        (lambda text: text.replace('"Ann"', '"\\u001b[2J"'), "cannot be shown"),
        (lambda text: text.replace('"stage": ""', '"stage": "../mine.lay"'), "stage is missing"),
        (lambda text: text + " " * 2**19, "over the limit of 512 kB"),
    ],
)
def test_a_faulty_file_gets_a_message(tmp_path, change, message):
    path = saved(tmp_path, ANNS)
    path.write_text(change(path.read_text()))
    with pytest.raises(UserError, match=message) as caught:
        read_file(str(path))
    assert isinstance(caught.value, NewerFormatError) == (message == "Upgrade")


@pytest.mark.parametrize(
    ("commands", "message"),
    [
        (bytes([command_of(0, "freeze")]), "standard tools"),
        (b"\xff", "standard tools"),
        (bytes(10**6), "longer"),
    ],
    ids=["another tool", "no command", "too many"],
)
def test_commands_that_no_standard_run_has_never_reach_the_rules(tmp_path, commands, message):
    with pytest.raises(UserError, match=message):
        read_file(str(saved(tmp_path, replace(ANNS, commands=commands))))


def test_a_stage_that_is_unsound_gets_a_message():
    with pytest.raises(UserError, match="stage cannot be played"):
        challenge_setup(replace(ANNS, stage="mine", stage_text="%%%\n%P"))


def outcome(read, given):
    try:
        return type(challenge_setup(read(given))).__name__
    except UserError:
        return "refused"


def test_fuzzed_codes_with_a_true_checksum_are_played_or_refused():
    rng, outcomes = Random(1), set()
    for _ in range(1500):
        fields = bytearray(b"\x98\x02\x07\x09\xa2Al\xc3\x32\x1e\x64")
        for _ in range(rng.randrange(1, 4)):
            place = rng.randrange(len(fields))
            fields[place : place + rng.randrange(3)] = rng.randbytes(rng.randrange(3))
        outcomes.add(outcome(read_code, "PREY1" + challenge_codes._letters(bytes(fields))))
    assert outcomes == {"Setup", "refused"}


def test_fuzzed_files_are_played_or_refused(tmp_path, monkeypatch):
    sample, rng, outcomes = (SAMPLES / "challenge-1.json").read_text(), Random(2), set()
    monkeypatch.setattr("preyground.store.challenges._checksum", lambda _: json.loads(sample)["checksum"])
    values = [None, -1, 0, 11, 2**70, 0.5, True, "", "rose", "deadend", "AAAA", "\ud800", "%P%", [], {}]
    for _ in range(400):
        stored = json.loads(sample)
        for key in rng.sample(list(stored["challenge"]), rng.randrange(1, 3)):
            stored["challenge"][key] = rng.choice(values)
        data = bytearray(json.dumps(stored).encode())
        if rng.random() < 0.3:
            data[rng.randrange(len(data))] = rng.randrange(256)
        (tmp_path / "fuzzed").write_bytes(data)
        outcomes.add(outcome(read_file, str(tmp_path / "fuzzed")))
    assert outcomes == {"Setup", "refused"}
