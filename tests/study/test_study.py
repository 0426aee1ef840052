import csv
import gc
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from preyground.errors import UserError
from preyground.lab.study.analysis import _agreement, analyse
from preyground.lab.study.dry_run import simulate
from preyground.match.match import Match
from preyground.match.study.design import read_study
from preyground.match.study.folder import StudyFolder
from preyground.match.study.questions import ANSWERS, MAIN_QUESTION

STUDY = """game = "pacman"
rounds = 2
[conditions.wander]
opponents = "random"
[conditions.chase]
opponents = "followers"
"""


@pytest.fixture
def study(tmp_path):
    (path := tmp_path / "s.toml").write_text(STUDY)
    return path


def answered(folder, study, answer, people=20, repeats=1, separator=","):
    rows = [
        (f"P{number}", *pair, MAIN_QUESTION, answer(number, pair))
        for number in range(people)
        for pair in study.order_for(number) * repeats
    ]
    lines = [separator.join(row) for row in [("participant", "first", "second", "question", "answer"), *rows]]
    (folder / "answers.csv").write_text("\n".join(lines))
    return analyse(study, StudyFolder(folder))


def test_twelve_participants_play_each_order_of_each_pair_equally_often(study):
    study.write_text(STUDY + "[conditions.third]")
    orders = [read_study(study).order_for(number) for number in range(12)]
    assert set(Counter(pair for order in orders for pair in order).values()) == {6}
    assert set(Counter((place, pair) for order in orders for place, pair in enumerate(order)).values()) == {2}


def test_a_planted_preference_is_found_and_is_no_order_effect(study, tmp_path):
    found = answered(
        tmp_path, read_study(study), lambda n, pair: ANSWERS[(pair[0] != "chase") ^ (n < 2)], separator=";"
    )
    assert (found["preferences"][0]["preferred"], found["preferences"][0]["chose_b"]) == ("chase", 18)
    assert found["order_effects"][0]["low"] < 0 < found["order_effects"][0]["high"]


def test_always_choosing_the_second_game_is_an_order_effect_and_no_preference(study, tmp_path):
    found = answered(tmp_path, read_study(study), lambda *_: "second")
    assert (found["preferences"][0]["preferred"], found["order_effects"][0]["high"] < 0) == (None, True)


def test_random_answers_show_a_preference_at_about_the_nominal_rate(study, tmp_path):
    design, rng = read_study(study), Random(0)
    reports = (answered(tmp_path, design, lambda *_: rng.choice(ANSWERS), people=40) for _ in range(300))
    assert 0.005 < sum(found["preferences"][0]["preferred"] is not None for found in reports) / 300 <= 0.06


def test_many_answers_from_two_people_prove_nothing(study, tmp_path):
    found = answered(
        tmp_path, read_study(study), lambda n, pair: ANSWERS[pair[0] != "chase"], people=2, repeats=50
    )
    assert found["preferences"][0]["preferred"] is None


@pytest.mark.parametrize(
    ("question", "value"),
    [
        (MAIN_QUESTION, 0.5),
        ("Which held your interest?", 0.5),
        ("Which was less interesting?", None),
        ("Which was more uninteresting?", None),
    ],
)
def test_agreement_counts_choices_of_the_condition_with_more_interest(question, value):
    """P1 agrees with the metric twice, and P2 once for and once against. A tie is left out."""
    answers = [("P1", "first"), ("P1", "first"), ("P2", "first"), ("P2", "second"), ("P3", "both")]
    rows = [{"participant": who, "first": "a", "second": "b", "answer": answer} for who, answer in answers]
    assert _agreement({question: rows}, {"a": 0.7, "b": 0.4})["value"] == value


def test_a_question_that_was_retyped_with_other_spaces_is_the_same_question(study, tmp_path):
    answered(tmp_path, design := read_study(study), lambda *_: "first")
    text = (path := tmp_path / "answers.csv").read_text()
    path.write_text(text.replace(MAIN_QUESTION, "which\xa0was  more\u202finteresting?", 7), "utf-8")
    (row,) = analyse(design, StudyFolder(tmp_path))["preferences"]
    assert (row["question"], row["chose_a"] + row["chose_b"]) == (MAIN_QUESTION, 20)


def test_a_dry_run_is_marked_everywhere_and_never_mixes_with_people(cli, study, tmp_path):
    found = cli("study", study, "--out", "out", "--simulate", 6, "--effect", 1, "--json").json()
    assert (found["simulated"], found["participants"]) == (True, 6)
    assert found["interest"]["chase"] > found["interest"]["wander"]
    assert found["pursuit"]["chase"] > 0.6 > 0.3 > found["pursuit"]["wander"]
    for table in ("participants", "rounds", "answers"):
        rows = csv.DictReader((tmp_path / f"out/{table}.csv").read_text().splitlines())
        assert {row["simulated"] for row in rows} == {"True"}
    assert "SIMULATED" in (tmp_path / "out/report.html").read_text("utf-8")
    assert "SIMULATED" in cli("study", study, "--out", "out", "--report").out
    assert "must not mix" in cli("study", study, "--out", "out", "--participant", "P1").refusal()


def test_a_dry_run_frees_each_participants_matches(study, tmp_path):
    def count_matches(_):
        alive.append(sum(type(each) is Match for each in gc.get_objects()))

    study.write_text(STUDY.replace('opponents = "random"', 'learner = "director"').replace("= 2", "= 1"))
    alive = []
    gc.disable()  # as when Python's own collections come too seldom
    try:
        simulate(read_study(study), StudyFolder(tmp_path / "out"), 2, count_matches)
    finally:
        gc.enable()
    assert alive[1] == alive[0]


def test_a_file_saved_in_another_way_reads_alike(study, tmp_path):
    untidy = "\ufeff\r\n" + STUDY.replace("game", "Game").replace("random", "RANDOM").replace(
        "\n", "\r\n\r\n"
    )
    (other := tmp_path / "other.toml").write_bytes(untidy.encode())
    assert read_study(other).conditions == read_study(study).conditions


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (STUDY + "speed = 2", "tell the conditions apart"),
        (STUDY + 'mode = "outwit"', "tell the conditions apart"),
        (STUDY.split("[conditions.chase]")[0], "2 to 8 conditions"),
        (STUDY.replace("rounds = 2", "rounds = 0"), "rounds"),
        (STUDY.replace("random", "randon"), "wander"),
        ("#" * 300_000, "256"),
    ],
    ids=range(6),
)
def test_a_mistake_is_named(cli, study, text, cause):
    study.write_text(text)
    assert cause in cli("study", study, "--out", "out", "--report").refusal()


@given(
    st.integers(0, len(STUDY)),
    st.integers(0, 12),
    st.sampled_from(["", "[", "=", '"', "1e999", "[[a]]", "\n", "{}"]),
)
def test_a_mangled_study_is_read_or_refused(tmp_path_factory, at, length, patch):
    (path := tmp_path_factory.getbasetemp() / "fuzz.toml").write_text(
        STUDY[:at] + patch + STUDY[at + length :]
    )
    with suppress(UserError):
        assert len(read_study(path).conditions) >= 2
