import errno
from dataclasses import replace
from itertools import count
from pathlib import Path

import pygame
import pytest

from preyground.lab.study.dry_run import played_by_a_bot
from preyground.match.study.blind import open_blind
from preyground.match.study.design import SHIPPED, read_study
from preyground.match.study.folder import RESPONSES, StudyFolder
from preyground.match.study.participant import Participant, Prompt, new_code
from preyground.match.study.questions import parse_questions
from preyground.match.study.steps import Block
from preyground.match.study.yoking import DONOR_FILE
from preyground.ui.screens.play import Play
from preyground.ui.screens.study.buttons import Button
from preyground.ui.screens.study.flow import StudyFlow
from preyground.ui.screens.study.questions import QuestionPage, question_page
from preyground.ui.screens.study.reading import COLUMNS, PAGE_LINES, Reading, pages_of
from study.sitting import QUESTIONNAIRE, everything_in
from ui.page import Page

STUDY = """game = "pacman"
rounds = 2
t_max = 40
stage = "pockets.lay"
[conditions.fixed]
opponents = "followers"
[conditions.oll]
learner = "oll"
[conditions.adaptive]
learner = "director"
"""


@pytest.fixture
def study(tmp_path):
    # Walled into two cells each, all ghosts must move alike.
    (tmp_path / "pockets.lay").write_text("%%%%%%%%%\n%....P..%\n%%%%%%%%%\n%G %%% G%\n%%%%%%%%%\n")
    (path := tmp_path / "s.toml").write_text('pairs = [["fixed", "adaptive"]]\n' + STUDY)
    return read_study(path)


def take_part(driver, until):
    """Agrees, plays and answers. Returns the headings that were seen."""
    seen = []
    for _ in range(3000):
        driver.wait(0.05) if not isinstance(driver.screen, Play) else driver.screen.update(0.1)
        if (heading := getattr(driver.screen, "heading", "")) not in seen:
            seen.append(heading)
            assert Page(driver.app, (1024, 768)).faults() == []
        if until():
            return seen
        driver.tap(*["left"] if isinstance(driver.screen, Play) else ["down", "return"])
    return pytest.fail("it stalled")


def test_an_interrupted_participant_resumes_and_finishes(driver, study, tmp_path):
    folder = StudyFolder(tmp_path / "out")
    driver.app.push(StudyFlow(driver.app, Participant(folder, study, "P1")))
    assert "Before you begin" in take_part(driver, lambda: len(folder.rounds()) == 4)
    driver.app.screens.clear()  # as a kill does: nothing is closed
    driver.app.push(StudyFlow(driver.app, Participant(folder, study, "p1")))
    assert "Before you begin" not in take_part(
        driver, lambda: getattr(driver.screen, "heading", "") == "Thank you"
    )
    assert [row["condition"] for row in folder.rounds()] == [
        "practice",
        "fixed",
        "fixed",
        "adaptive",
        "adaptive",
    ]
    assert [(row["first"], row["second"], row["answer"]) for row in folder.answers()] == [
        ("fixed", "adaptive", "first")
    ]
    assert len(list(Participant(folder, study, "P1").path.glob("*.csv"))) == 4


def test_an_answer_waits_while_its_table_is_open_in_a_spreadsheet(driver, study, tmp_path, monkeypatch):
    def replace_unless_open(draft, target):
        if target.name in open_tables:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_replace(draft, target)

    real_replace, open_tables = Path.replace, {"answers.csv"}
    monkeypatch.setattr(Path, "replace", replace_unless_open)
    monkeypatch.setattr("preyground.files.sleep", lambda seconds: None)
    folder, code = StudyFolder(tmp_path / "out"), new_code()
    driver.app.push(flow := StudyFlow(driver.app, Participant(folder, study, code)))
    driver.wait(0.05)
    assert Page(driver.app, (1024, 768)).find(f"Your code is {code}")
    take_part(driver, lambda: isinstance(driver.screen, QuestionPage))
    driver.wait(1)
    driver.tap("down", "return")
    driver.wait(2)
    page = Page(driver.app, (1024, 768))
    assert (driver.screen, page.faults()) == (flow, [])
    assert page.find("Please call the researcher. Everything so far is kept.")
    assert [row["answer"] for row in StudyFolder(folder.path).answers()] == ["first"]  # even after a kill
    open_tables.clear()
    driver.wait(1.1)
    assert Page(driver.app, (1024, 768)).find(f"Your code is {code}")
    assert (folder.path / "answers.csv").read_text().count(code) == 1
    assert list(folder.path.glob("unsaved/*")) == []


def test_conditions_look_and_sound_alike_when_the_opponents_move_alike(driver, study, tmp_path, monkeypatch):
    def frames(name):
        block = Block("The first game", "1", name, study.conditions[name], 2, 0)
        mode, sounds, seen = open_blind(block, Participant(StudyFolder(tmp_path / name), study, "P1")), [], []
        monkeypatch.setattr(driver.app.speaker, "play", sounds.extend)
        driver.app.push(play := Play(driver.app, mode, 4, open_menu=lambda: None))
        for number in range(400):
            if driver.app.screens[-1:] != [play]:
                break
            driver.tap("left", "i", "l", "b", "r", "1", "5", "minus", "h", "t")
            play.update(0.1)
            if number % 4 == 0 and driver.app.screens:
                seen.append(hash(pygame.image.tobytes(Page(driver.app, (512, 384)), "RGB")))
        assert mode.is_finished
        return seen, sounds

    fixed = frames("fixed")
    assert len(set(fixed[0])) > 20
    assert frames("oll") == fixed
    assert frames("adaptive") == fixed


def test_a_yoked_run_looks_and_sounds_like_the_evolving_run_whose_births_it_has(
    driver, tmp_path, monkeypatch
):
    def frames(name, **changes):
        condition = design.conditions[name]
        condition = replace(condition, setup=played_by_a_bot(condition.setup), **changes)
        person = Participant(StudyFolder(tmp_path / name), design, "P1")
        mode, sounds, seen = open_blind(Block("The first game", "1", name, condition, 1, 0), person), [], []
        monkeypatch.setattr(driver.app.speaker, "play", sounds.extend)
        driver.app.push(play := Play(driver.app, mode, 4, open_menu=lambda: None))
        for number in count():
            if number % 15 == 0:
                driver.tap("i", "l", "b", "r", "1", "5", "minus", "h", "t")
                page = Page(driver.app, (512, 384))
                seen.append(hash(pygame.image.tobytes(page, "RGB")))
                words.update(each.words for each in page.written)
            play.update(0.1)
            if play not in driver.app.screens:
                break
        return seen, sounds

    design, words = read_study(Path(__file__).parents[1] / "samples/study-2/study.toml"), set()
    evolving = frames("evolving")
    assert any(each.startswith("The new ") for each in words)
    assert frames("yoked", first_donor=next(tmp_path.rglob(f"*{DONOR_FILE}"))) == evolving
    assert not any(hint in each for each in words for hint in ("escapes", "get away", "INTEREST"))


@pytest.fixture
def person(tmp_path):
    (tmp_path / "q.toml").write_text('debrief = "It was about fun."\n' + QUESTIONNAIRE)
    return Participant(StudyFolder(tmp_path / "out"), read_study(tmp_path / "q.toml"), new_code())


def place_of(driver, label):
    rows = driver.screen.buttons()
    return next((y, x) for y, row in enumerate(rows) for x, button in enumerate(row) if button.label == label)


def click(driver, *labels):
    for label in labels:
        driver.wait(0.5)
        driver.send(pygame.MOUSEBUTTONDOWN, button=1, pos=driver.screen.areas[place_of(driver, label)].center)
    driver.wait(0.05)


def pick_with_a_pad(driver, *labels):
    driver.wait(0.5)
    for label in labels:
        screen, wanted = driver.screen, place_of(driver, label)
        while screen.selected != wanted:
            is_in_row = screen.selected and screen.selected[0] == wanted[0]
            for value in ((1, 0) if is_in_row else (0, -1), (0, 0)):
                driver.send(pygame.JOYHATMOTION, instance_id=0, hat=0, value=value)
        for kind in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            driver.send(kind, instance_id=0, button=0)


def ask(driver, person, text):
    question = next(each for each in person.design.questions if each.text == text)
    driver.app.push(StudyFlow(driver.app, person))
    driver.app.push(question_page(driver.app, person, Prompt(question, "1", ("a", "b")), lambda: None))


def test_no_number_of_presses_of_enter_gives_consent(driver, person):
    driver.app.push(StudyFlow(driver.app, person))
    for _ in range(4):
        driver.wait(0.3)
        driver.tap("return", "space")
    assert (driver.screen.heading, driver.screen.selected, person.order) == ("Before you begin", None, None)
    driver.tap("right", "right", "return")
    assert (driver.app.screens, everything_in(person.folder)) == ([], b"")


@pytest.mark.parametrize("choose", [click, pick_with_a_pad])
@pytest.mark.parametrize(
    ("text", "labels", "stored"),
    [
        ("Age?", ["4", "7", "Delete", "2", "Done"], "42"),
        ("Fun?", ["4"], "4"),
        ("Tired?", ["No"], "No"),
        ("Anything else?", ["o", "Space", "k", "Done"], "o k"),
        ("Age?", ["7", "Done", "Skip this question"], ""),
    ],
)
def test_each_type_of_question_is_answered_without_a_keyboard(driver, person, choose, text, labels, stored):
    person.consent()
    ask(driver, person, text)
    choose(driver, *labels)
    assert [row["answer"] for row in person.folder.rows(RESPONSES)] == [stored]


@pytest.mark.parametrize(("text", "keys", "stored"), [("Fun?", "3", "3"), ("Anything else?", "mw1", "mw1")])
def test_an_answer_is_typed_and_keys_left_over_from_the_game_are_ignored(driver, person, text, keys, stored):
    ask(driver, person, text)
    driver.tap("down", "return", "w")
    driver.wait(0.5)
    driver.tap(*keys, "return")
    assert [row["answer"] for row in person.folder.rows(RESPONSES)] == [stored]


def test_withdrawing_in_the_middle_of_a_game_erases_everything_and_gives_the_debrief(driver, person):
    with person.session():
        driver.app.push(StudyFlow(driver.app, person))
        click(driver, "I agree to take part", "Skip this question")
        take_part(driver, lambda: isinstance(driver.screen, Play) and person.folder.rounds())
        assert list(person.path.glob("*.json"))
        driver.tap("escape")
        click(driver, "Withdraw", "Erase my data")
        assert Page(driver.app, (1024, 768)).find("It was about fun.")
        assert person.code.encode() not in everything_in(person.folder)
        click(driver, "Go on")
        assert driver.screen.heading == "You have withdrawn"


@pytest.mark.parametrize("size", [(640, 360), (800, 600), (1024, 768), (1366, 768)])
def test_a_full_line_of_reading_keeps_its_right_margin(driver, size):
    driver.app.push(Reading(driver.app, "Consent", "m" * COLUMNS, [Button("Agree", print)], print))
    line = Page(driver.app, size).find("m" * COLUMNS).ink
    assert size[0] - line.right >= line.left - 2


def test_a_pasted_no_break_space_is_drawn_as_a_space(driver):
    def drawn(text):
        driver.app.push(Reading(driver.app, "Consent", text, [Button("Agree", print)], print))
        return pygame.image.tobytes(Page(driver.app, (800, 600)), "RGB")

    assert drawn("12\u00a0minutes") == drawn("12 minutes") != drawn("12?minutes")


def test_the_researcher_is_told_of_letters_that_the_fonts_lack(cli, monkeypatch):
    monkeypatch.setattr("preyground.ui.screens.study.flow.run_participant", lambda *_: None)
    Path("s.toml").write_text(SHIPPED.read_text("utf-8").replace("Very hard", "Très 難"), "utf-8")
    assert "will show as boxes: 難 (U+96E3)\n" in cli("study", "s.toml", "--out", "out").err


def test_the_longest_questions_and_the_shipped_texts_fit(driver, person):
    longest = {"text": "Twelve chars" * 2 + " some words" * 16, "when": "pair"}
    kinds = [
        {"type": "scale", "points": 11, "ends": ["l" * 30, "h" * 30]},
        {"type": "choice", "choices": [letter * 60 for letter in "abcdefgh"]},
        {"type": "number", "min": -(10**9), "max": 10**9},
        {"type": "text"},
    ]
    shipped = read_study(SHIPPED)
    for question in [*shipped.questions, *(parse_questions([longest | kind])[0] for kind in kinds)]:
        driver.app.push(question_page(driver.app, person, Prompt(question), lambda: None))
        driver.screen.typed = ("some words " * 19)[: getattr(driver.screen, "longest", 0)]
        assert [Page(driver.app, size).faults() for size in ((1024, 768), (1920, 1080))] == [[], []]
        driver.app.pop()
    for text in (shipped.consent, shipped.debrief, "word " * 900):
        assert max(map(len, pages := pages_of(text))) <= PAGE_LINES
        assert " ".join(line for page in pages for line in page).split() == text.split()
