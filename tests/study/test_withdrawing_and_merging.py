import errno
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from preyground.errors import UserError
from preyground.lab.study.analysis import analyse
from preyground.match.study.design import read_study
from preyground.match.study.folder import ROUNDS, StudyFolder
from preyground.match.study.merging import merge
from preyground.match.study.participant import Participant
from preyground.match.study.withdrawal import withdraw
from study.sitting import QUESTIONNAIRE, everything_in, take_part

RELEASED = Path(__file__).parents[1] / "samples" / "study-1"


@pytest.fixture
def design(tmp_path):
    (tmp_path / "s.toml").write_text(QUESTIONNAIRE)
    return read_study(tmp_path / "s.toml")


@pytest.fixture
def one(tmp_path):
    return StudyFolder(tmp_path / "one")


@pytest.fixture
def two(tmp_path):
    return StudyFolder(tmp_path / "two")


@pytest.fixture
def open_tables(monkeypatch):
    """The names of the files that cannot be replaced, as when Excel has them open."""

    def replace_unless_open(draft, target):
        if target.name in names:
            raise PermissionError(errno.EACCES, "Permission denied")
        return replace(draft, target)

    replace, names = Path.replace, set()
    monkeypatch.setattr(Path, "replace", replace_unless_open)
    monkeypatch.setattr("preyground.files.sleep", lambda seconds: None)
    return names


def with_a_trace(person):
    person.path.mkdir(exist_ok=True)
    (person.path / "trace.csv").write_text(f"Moves of order {person.order}")
    return person


def codes_in(folder):
    return [row["participant"] for row in folder.participants()]


def test_withdrawal_erases_rows_waiting_rows_files_drafts_and_the_report(cli, design, one, open_tables):
    with_a_trace(take_part(one, design, "Ada10"))
    others = everything_in(one)
    open_tables.add("answers.csv")
    with_a_trace(take_part(one, design, "Ada1"))
    cli("study", "s.toml", "--out", "one", "--report")
    open_tables.clear()
    shutil.copy(one.path / "responses.csv", one.path / ".responses.csv.12345678.part")
    assert everything_in(one).count(b"of order 1") == 4
    assert list(one.path.glob("unsaved/*"))
    assert "Erased" in cli("study", "s.toml", "--out", "one", "--withdraw", "ada1").err
    assert analyse(design, one)["withdrawn"] == 1
    (one.path / "withdrawn.json").unlink()
    assert everything_in(one) == others


def test_the_only_participant_can_withdraw_and_the_next_takes_their_order(design, one):
    assert withdraw(one, take_part(one, design).code)
    assert take_part(one, design).order == 0


def test_a_mistyped_code_erases_nothing(cli, design, one):
    take_part(one, design, "P-7KQ4-M9XD")
    before = everything_in(one)
    assert (
        "Did you mean P-7KQ4-M9XD"
        in cli("study", "s.toml", "--out", "one", "--withdraw", "P-7KQ4-M9XB").refusal()
    )
    for code in ("", "..", "*"):
        assert "1 to 32 letters" in cli("study", "s.toml", "--out", "one", "--withdraw", code).refusal()
    assert everything_in(one) == before


def test_withdrawal_needs_no_sound_study_and_names_the_researchers_own_copies(cli, tmp_path, design, one):
    code = take_part(one, design).code
    (one.path / "notes.txt").write_text(f"{code} was late", "utf-16")
    (tmp_path / "s.toml").write_text("spoilt")
    assert "notes.txt" in cli("study", "s.toml", "--out", "one", "--withdraw", code).err
    assert (codes_in(one), (one.path / "notes.txt").exists()) == ([], True)


def test_a_withdrawal_that_an_open_table_stopped_is_finished_before_any_report(cli, design, one, open_tables):
    leaver, _ = take_part(one, design), take_part(one, design)
    open_tables.add("rounds.csv")
    assert "close it" in cli("study", "s.toml", "--out", "one", "--withdraw", leaver.code).refusal()
    open_tables.clear()
    assert cli("study", "s.toml", "--out", "one", "--report", "--json").json()["participants"] == 1
    assert leaver.code.encode() not in everything_in(one)


def test_someone_who_is_playing_at_another_station_is_not_erased_under_them(design, one):
    take_part(one, design, "P1", steps=2)
    with Participant(one, design, "P1").session(), ThreadPoolExecutor(1) as other_station:
        with pytest.raises(UserError, match="another window"):
            other_station.submit(withdraw, one, "P1").result()
        assert codes_in(one) == ["P1"]


def test_a_merge_can_be_repeated_and_takes_in_only_what_is_new(cli, design, one, two):
    take_part(one, design, "A")
    with_a_trace(take_part(two, design, "B", steps=3))
    assert "Added 1 participant" in cli("study", "s.toml", "--out", "one", "--merge", "two").err
    merged, source = everything_in(one), everything_in(two)
    assert merge(design, one, two)[:2] == (0, 1)
    assert (everything_in(one), everything_in(two)) == (merged, source)
    assert (one.path / "participants/B/trace.csv").exists()
    take_part(two, design, "B")
    merge(design, one, two), merge(design, two, one), merge(design, one, two)
    assert [(codes_in(each), len(each.rounds())) for each in (one, two)] == [(["A", "B"], 6), (["B", "A"], 6)]


def test_a_table_that_pandas_saved_again_has_the_same_rows(design, one, two):
    take_part(two, design)
    merge(design, one, two)
    path = one.path / "responses.csv"
    path.write_text(saved := path.read_text().replace(",1,", ",1.0,"))
    merge(design, one, two)
    assert path.read_text() == saved


@pytest.mark.parametrize("where", ["one", "two"])
def test_a_merge_brings_back_nobody_who_withdrew_in_either_folder(tmp_path, design, one, two, where):
    stayer, leaver = take_part(two, design), with_a_trace(take_part(two, design))
    merge(design, one, two)
    shutil.copytree(two.path, tmp_path / "backup")
    withdraw(StudyFolder(tmp_path / where), leaver.code)
    merge(design, one, two)
    merge(design, pooled := StudyFolder(tmp_path / "pooled"), one)
    assert merge(design, pooled, StudyFolder(tmp_path / "backup")).left_out == [leaver.code.lower()]
    for folder in (one, pooled):
        assert codes_in(folder) == [stayer.code]
        assert leaver.code.lower().encode() not in everything_in(folder).lower()
        assert b"of order 1" not in everything_in(folder)


def test_another_person_with_a_withdrawn_code_is_kept(design, one, two):
    take_part(one, design, "P001"), take_part(two, design, "P001")
    withdraw(two, "P001")
    assert (merge(design, one, two).erased, merge(design, two, one).added) == (0, 1)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("design", "another version of this study"),
        ("code", "Two people have the code P1"),
        ("edit", "disagree on the answer of P1"),
        ("bots", "must not mix"),
        ("nothing", "not a study's folder"),
    ],
)
def test_a_merge_that_is_refused_changes_nothing(cli, tmp_path, design, one, two, fault, cause):
    take_part(one, design, "P1")
    if fault == "design":
        (tmp_path / "other.toml").write_text(QUESTIONNAIRE.replace("points = 5", "points = 7"))
        take_part(two, read_study(tmp_path / "other.toml"))
    elif fault == "edit":
        shutil.copytree(one.path, two.path)
        take_part(two, design)
        (two.path / "responses.csv").write_text(
            (two.path / "responses.csv").read_text().replace(",18,", ",19,")
        )
    elif fault != "nothing":
        take_part(two, design, "P1" if fault == "code" else "simulated-001")
    before = everything_in(one)
    assert cause in " ".join(cli("study", "s.toml", "--out", "one", "--merge", "two").refusal().split())
    assert everything_in(one) == before


def test_a_folder_of_format_1_can_be_merged_and_withdrawn_from(tmp_path, one):
    shutil.copytree(RELEASED, tmp_path / "old")
    old, design = StudyFolder(tmp_path / "old/data"), read_study(tmp_path / "old/study.toml")
    merge(design, one, old)
    assert [row["order"] for row in one.participants()] == ["0", "1"]
    withdraw(one, "P001")
    merge(design, one, old)
    assert (b"P001" in everything_in(one), codes_in(one), len(one.rows(ROUNDS))) == (False, ["P002"], 2)
