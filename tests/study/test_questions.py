"""Questions of every type: how they are written, asked, stored and analysed."""

import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from preyground.errors import UserError
from preyground.lab.study.analysis import analyse
from preyground.lab.study.dry_run import made_up_answer
from preyground.lab.study.power import participants_needed
from preyground.lab.study.statistics import holm, signed_rank_test
from preyground.match.study.design import read_study
from preyground.match.study.folder import RESPONSES, StudyFolder
from preyground.match.study.participant import Prompt
from preyground.match.study.questions import Kind, Question, When
from preyground.store.tables import read_table, write_table
from study.sitting import QUESTIONNAIRE, first_answer, take_part


@pytest.fixture
def design(tmp_path):
    (tmp_path / "s.toml").write_text(QUESTIONNAIRE)
    return read_study(tmp_path / "s.toml")


@pytest.fixture
def folder(tmp_path):
    return StudyFolder(tmp_path / "out")


def rated(folder, design, ratings):
    """Analyses rows of a participant, a condition and their answer to the scale."""
    rows = [
        {
            "participant": f"P{code}",
            "when": "condition",
            "comparison": 1,
            "condition": name,
            "question": "Fun?",
        }
        | {"answer": answer}
        for code, name, answer in ratings
    ]
    write_table(folder.path / RESPONSES.file, rows)
    return analyse(design, folder)


def simulated_ratings(design, numbers, effect):
    (scale,) = design.questions_at(When.CONDITION)
    return [
        (number, name, made_up_answer(design, number, Prompt(scale, "1", ("a", "b"), name), effect))
        for number in numbers
        for name in "ab"
    ]


def test_each_question_comes_at_its_time_and_a_skipped_one_is_not_asked_again(folder, design):
    def skip(person, prompt):
        asked.append((prompt.question.text, prompt.condition, len(folder.rounds())))
        return ""

    asked = []
    for _ in range(10):  # resumed after every step
        take_part(folder, design, "P1", steps=1, answer=skip)
    assert asked == [
        ("Age?", "", 0),
        ("Fun?", "a", 2),
        ("Fun?", "b", 3),
        ("Which was better?", "", 3),
        ("Tired?", "", 3),
        ("Anything else?", "", 3),
    ]
    found = analyse(design, folder)
    assert (found["tests"], [(row["skipped"], row["mean"]) for row in found["numbers"]]) == (
        0,
        [(1, None)] * 3,
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('type = "number"', 'type = "numbr"', "Question 1.*number"),
        ("max = 99", "", "Question 1: It needs the key 'max'"),
        ("max = 99", "max = 18", "less than"),
        ("max = 99", "max = nan", "'max' takes a number"),
        ("points = 5", "points = 12", "Question 2.*2 to 11"),
        ('type = "scale"', "", 'is for type = "scale"'),
        ('"No"', '"yes "', "the same"),
        ('text = "Tired?"', 'text = "Which was  better?"', "same text"),
        ('text = "Which was better?"', 'text = "Which?"\nwhen = "end"', "of two games"),
        ("rounds = 1", "runs = 1", "Write 'rounds'"),
        ("rounds = 1", "format = 3", "Upgrade"),
        ('opponents = "random"', 'yoked_to = "a"', 'learner = "oll"'),
    ],
)
def test_a_mistake_in_a_question_is_named(tmp_path, old, new, cause):
    (tmp_path / "s.toml").write_text(QUESTIONNAIRE.replace(old, new))
    with pytest.raises(UserError, match=cause):
        read_study(tmp_path / "s.toml")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("7", "7"),
        (" 07.50", "7.5"),
        ("7,5", "7.5"),
        ("\u22123", "-3"),
        ("1,500", None),
        ("5001", None),
        ("nan", None),
    ],
)
def test_a_number_is_read_as_people_type_it(typed, stored):
    assert Question("?", When.END, Kind.NUMBER, (), -5, 5000).answer_from(typed) == stored


@pytest.mark.parametrize("answer", ["6", "2.5", "lots"])
def test_an_answer_that_is_off_the_scale_is_refused_with_its_line(folder, design, answer):
    with pytest.raises(UserError, match=r"Line 3 .* whole number from 1 to 5"):
        rated(folder, design, [(1, "a", 3), (1, "b", answer)])


@given(st.text("=+-@'\";,\t 1a\N{FULLWIDTH EQUALS SIGN}", max_size=8).map(str.strip))
def test_any_text_comes_back_from_a_table_and_starts_no_formula(tmp_path_factory, text):
    write_table(path := tmp_path_factory.getbasetemp() / "text.csv", [{"who": "P1", "answer": text}])
    assert read_table(path, ["answer"])[0]["answer"] == text
    for separator in ",;\t":
        for cell in list(csv.reader(path.read_text("utf-8-sig").splitlines(), delimiter=separator))[1]:
            assert not cell.lstrip().startswith(tuple("=+@-")) or cell[1:].isdigit()


def test_markup_in_an_answer_or_a_question_stays_text_in_the_page(cli, tmp_path, folder):
    def answer(person, prompt):
        return (
            "<script>alert(1)</script>" if prompt.question.kind is Kind.TEXT else first_answer(person, prompt)
        )

    (tmp_path / "s.toml").write_text(QUESTIONNAIRE.replace("Fun?", "<b>Fun?").replace("Yes", "<i>Yes"))
    take_part(folder, read_study(tmp_path / "s.toml"), answer=answer)
    cli("study", "s.toml", "--out", "out", "--report")
    page = (folder.path / "report.html").read_text("utf-8")
    assert [(tag in page, f"&lt;{tag[1:-1]}&gt;" in page) for tag in ("<script>", "<b>", "<i>")] == [
        (False, True)
    ] * 3


def test_a_scale_is_compared_within_each_participant_who_rated_both(folder, design):
    ratings = [(code, name, code % 4 + 1 + (name == "b")) for code in range(8) for name in "ab"]
    (row,) = rated(folder, design, [*ratings, (8, "a", 5), (9, "a", 5), (9, "b", "")])["differences"]
    assert (row["participants"], row["mean"], row["higher"]) == (8, -1, "b")
    assert row["p_value"] == pytest.approx(2 / 2**8)


def test_many_ratings_by_two_people_prove_nothing(folder, design):
    (row,) = rated(
        folder, design, [(code, name, 5 if name == "a" else 1) for code in (1, 2) for name in "ab"] * 30
    )["differences"]
    assert (row["participants"], row["p_value"], row["higher"]) == (2, 0.5, None)


def test_the_exact_signed_rank_test_agrees_with_wilcoxons_table():
    differences = [1, -2, 3, 4, 5, -6, 7, 8, 9]
    assert signed_rank_test([*differences, 0]) == (pytest.approx(stats.wilcoxon(differences).pvalue), 29)


def test_holm_adjusts_each_p_value_by_its_rank():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_a_result_that_passes_alone_does_not_pass_among_two_tests(folder, design):
    def answer(person, prompt):
        return {"a": "5", "b": "1"}.get(prompt.condition) or first_answer(person, prompt)

    for _ in range(6):
        take_part(folder, design, answer=answer)
    (row,) = analyse(design, folder)["differences"]
    assert (row["p_value"], row["p_holm"], row["higher"]) == (
        pytest.approx(1 / 32),
        pytest.approx(1 / 16),
        None,
    )


def test_the_estimated_number_of_participants_finds_a_planted_effect_and_random_answers_show_none(
    folder, design
):
    def findings(effect):
        groups = (range(study * count, (study + 1) * count) for study in range(60))
        reports = (rated(folder, design, simulated_ratings(design, group, effect)) for group in groups)
        return [found["differences"][0] for found in reports]

    count = next(
        row["participants"] for row in participants_needed(design, (0.8,)) if "scale" in row["question"]
    )
    assert 18 <= count <= 26  # a paired t-test needs 18 at this alpha, with no rounding to five points
    assert 0.65 < sum(row["p_value"] < 0.025 and row["higher"] == "a" for row in findings(0.8)) / 60 < 0.95
    assert sum(row["higher"] is not None for row in findings(0)) / 60 < 0.12


def test_the_estimate_alone_plays_nothing_and_writes_nothing(cli, folder):
    found = cli("study", "example", "--out", "out", "--simulate", 0, "--effect", 1, "--json").json()
    assert [row["question"] for row in found["participants_needed"]] == ["scale of 7", "comparison"]
    assert not folder.path.exists()


@pytest.mark.parametrize("option", ["--report", "--json"])
def test_the_download_refuses_to_analyse_a_dry_run_before_it_is_played(cli, monkeypatch, tmp_path, option):
    monkeypatch.setattr("preyground.cli.study.IS_DOWNLOAD", True)
    refusal = cli("study", "example", "--out", tmp_path / "out", "--simulate", 1, option).refusal()
    assert "full install" in refusal
    assert not (tmp_path / "out").exists()
