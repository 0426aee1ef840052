"""A study's folder, as researchers treat it: edited, joined, shared, and kept from an earlier release."""

import csv
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from preyground.errors import UserError
from preyground.lab.study.analysis import analyse
from preyground.lab.study.dry_run import play_as_a_bot
from preyground.match.study.design import read_study
from preyground.match.study.folder import PRACTICE, StudyFolder
from preyground.match.study.participant import Participant, Prompt
from preyground.match.study.questions import MAIN_QUESTION, Question
from preyground.match.study.steps import next_step
from preyground.match.study.yoking import choose_donor
from study.sitting import take_part

RELEASED = (
    Path(__file__).parents[1] / "samples" / "study-1"
)  # P002 stopped after one round of their first game
STUDY = """game = "pacman"
rounds = 1
stage = "ring.lay"
[conditions.a]
opponents = "followers"
[conditions.b]
opponents = "ghosts.py:Opponents"
"""


@pytest.fixture
def design(tmp_path):
    shutil.copy(RELEASED / "ring.lay", tmp_path)
    (tmp_path / "helper.py").write_text("MOVE = 0\n")
    (tmp_path / "ghosts.py").write_text("import helper\nclass Opponents:\n    def act(self, view): ...\n")
    (tmp_path / "s.toml").write_text(STUDY)
    return read_study(tmp_path / "s.toml")


@pytest.fixture
def folder(tmp_path):
    return StudyFolder(tmp_path / "out")


@pytest.fixture
def released(tmp_path):
    shutil.copytree(RELEASED, tmp_path / "old")
    return StudyFolder(tmp_path / "old/data"), read_study(tmp_path / "old/study.toml")


def delete_rows(folder, code, tables=("participants", "rounds", "answers")):
    for path in (folder.path / f"{table}.csv" for table in tables):
        path.write_text("".join(line for line in path.read_text().splitlines(True) if code not in line))


def games_of(folder, code):
    return [row["condition"] for row in folder.rounds() if row["participant"] == code]


def test_a_participant_keeps_their_order_when_an_earlier_one_is_deleted(folder, design):
    first, second = take_part(folder, design), take_part(folder, design, steps=2)
    delete_rows(folder, first.code)
    take_part(folder, design, second.code.lower())
    assert games_of(folder, second.code) == [PRACTICE, "b", "a"]
    assert [(row["first"], row["second"]) for row in folder.answers()] == [("b", "a")]
    assert take_part(folder, design).order == 0


def test_a_code_whose_row_was_deleted_is_not_given_to_someone_else(folder, design):
    first = take_part(folder, design)
    delete_rows(folder, first.code, ["participants"])
    assert games_of(folder, take_part(folder, design).code) == [PRACTICE, "a", "b"]
    with pytest.raises(UserError, match="Put their row back"):
        take_part(folder, design, first.code)


def join_two_laptops(tmp_path, design, codes, tables):
    for laptop in ("one", "two"):
        for code in codes:
            take_part(StudyFolder(tmp_path / laptop), design, code)
    (joined := tmp_path / "joined").mkdir()
    for table in tables:
        texts = [(tmp_path / laptop / f"{table}.csv").read_text() for laptop in ("one", "two")]
        (joined / f"{table}.csv").write_text("".join(f"\ufeff{text}" for text in texts), "utf-8")
    return StudyFolder(joined)


@pytest.mark.parametrize("tables", [["participants", "rounds", "answers"], ["answers"]])
def test_two_laptops_tables_count_everyone(tmp_path, design, tables):
    assert analyse(design, join_two_laptops(tmp_path, design, [None, None], tables))["participants"] == 4


@pytest.mark.parametrize("tables", [["participants", "rounds", "answers"], ["answers"]])
def test_two_people_under_one_code_are_refused(tmp_path, design, tables):
    with pytest.raises(UserError, match=r"Lines 2 and 5 .* P001"):
        analyse(design, join_two_laptops(tmp_path, design, ["P001", "P002"], tables))


def test_stations_that_share_a_folder_keep_every_row_and_balance_the_orders(folder, design):
    with ThreadPoolExecutor(4) as stations:  # each thread takes the file lock for itself, as a process does
        people = list(stations.map(lambda _: take_part(StudyFolder(folder.path), design), range(8)))
    assert sorted(person.order for person in people) == list(range(8))
    assert (len(folder.rounds()), len(folder.answers()), list(folder.path.glob("unsaved/*"))) == (24, 8, [])


def test_one_code_cannot_be_used_at_two_stations_at_once(folder, design):
    with Participant(folder, design, "P1").session(), ThreadPoolExecutor(1) as other_station:
        for _ in range(2):
            with pytest.raises(UserError, match="another window"):
                other_station.submit(take_part, folder, design, "P1").result()


def test_declining_leaves_no_trace_and_does_not_fix_the_design(folder, design):
    with Participant(folder, design, "P1").session():
        pass
    assert [path.name for path in folder.path.rglob("*") if path.name != ".lock"] == ["participants"]


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        ("s.toml", "followers", "random", "the study's file"),
        ("ring.lay", "...P", "..P.", "'ring.lay'"),
        ("ghosts.py", "...", "return 1", "'ghosts.py' of the condition 'b'"),
        ("helper.py", "0", "1", "'helper.py'"),
    ],
)
@pytest.mark.parametrize("words", [["--report"], ["--simulate", 1], []])
def test_a_folder_refuses_another_design(cli, tmp_path, folder, design, file, old, new, named, words):
    take_part(folder, design)
    (tmp_path / file).write_text((tmp_path / file).read_text().replace(old, new))
    assert named in " ".join(cli("study", "s.toml", "--out", "out", *words).refusal().split())


def test_a_study_that_was_moved_and_saved_on_windows_is_the_same_design(tmp_path, folder, design):
    take_part(folder, design)
    (moved := tmp_path / "moved").mkdir()
    for name in ("s.toml", "ring.lay", "ghosts.py", "helper.py"):
        (moved / name).write_text((tmp_path / name).read_text() + "\n", "utf-8-sig", newline="\r\n")
    assert take_part(folder, read_study(moved / "s.toml")).order == 1


def test_a_table_with_an_accent_has_the_mark_that_excel_needs(folder, design):
    person, path = take_part(folder, design), folder.path / "answers.csv"
    assert path.read_bytes().startswith(b"participant,")
    for question in ("Lequel préférez-vous ?", "Which was harder?"):
        person.add_answer(Prompt(Question(question), "1", ("a", "b")), "both")
    assert path.read_bytes().startswith(b"\xef\xbb\xbfparticipant,")
    assert list(csv.reader(path.read_text("utf-8-sig").splitlines()))[2][3] == "Lequel préférez-vous ?"


@pytest.mark.parametrize("deleted", [None, "P001"])
def test_a_folder_of_format_1_resumes_in_the_same_order(released, deleted):
    folder, design = released
    assert analyse(design, folder)["preferences"][0]["chose_a"] == 1
    if deleted:
        delete_rows(folder, deleted)
    with (person := Participant(folder, design, "P002")).session():
        block = next_step(person)
        assert (person.order, block.name, block.played) == (1, "adaptive", 1)
        play_as_a_bot(block, person)
    take_part(folder, design, "P002")
    assert games_of(folder, "P002") == [PRACTICE, "adaptive", "adaptive", "fixed", "fixed"]
    assert [folder.answers()[-2][key] for key in ("first", "question")] == ["adaptive", MAIN_QUESTION]
    assert take_part(folder, design).order == (0 if deleted else 2)


def test_a_folder_of_format_1_refuses_a_changed_stage(released):
    stage = (folder := released[0]).path.with_name("ring.lay")
    stage.write_text(stage.read_text().replace("...P", "..P."))
    with pytest.raises(UserError, match=r"'ring\.lay'"):
        analyse(read_study(stage.with_name("study.toml")), folder)


def test_the_name_example_still_opens_a_folder_that_was_begun_with_the_earlier_example(cli, folder):
    earlier = read_study(RELEASED / "example.toml")
    take_part(folder, earlier)
    assert len(cli("study", "example", "--out", "out", "--report", "--json").json()["preferences"]) == 6


def test_a_folder_of_format_2_opens_and_resumes(tmp_path):
    shutil.copytree(RELEASED.with_name("study-2"), tmp_path / "kept")
    folder, design = StudyFolder(tmp_path / "kept/data"), read_study(tmp_path / "kept/study.toml")
    found = analyse(design, folder)
    assert (found["participants"], found["withdrawn"], found["differences"][0]["participants"]) == (2, 1, 1)
    with (person := Participant(folder, design, "P003")).session():
        block = next_step(person)
        assert (block.name, choose_donor(folder, block.condition, "P003").code) == ("yoked", "P002")


def test_a_folder_of_a_newer_format_is_left_alone(folder, design):
    take_part(folder, design)
    (folder.path / "design.json").write_text('{"kind": "study folder", "format": 99}')
    with pytest.raises(UserError, match="Upgrade Preyground"):
        take_part(folder, design)
    assert len(folder.participants()) == 1
