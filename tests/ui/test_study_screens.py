import errno
from pathlib import Path

import pygame
import pytest

from preyground.match.study.blind import open_blind
from preyground.match.study.design import read_study
from preyground.match.study.folder import StudyFolder
from preyground.match.study.participant import Participant, new_code
from preyground.match.study.steps import Block
from preyground.ui.screens.play import Play
from preyground.ui.screens.study import Consent, QuestionPage, StudyFlow, Thanks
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
    """Agrees, plays and answers. Returns the screens that were seen."""
    seen = []
    for _ in range(3000):
        driver.wait(0.05) if not isinstance(driver.screen, Play) else driver.screen.update(0.1)
        if (kind := type(driver.screen)) not in seen:
            seen.append(kind)
            assert Page(driver.app, (1024, 768)).faults() == []
        if until():
            return seen
        driver.tap(*{Consent: ["return"], Play: ["left"], QuestionPage: ["down", "return"]}.get(kind, []))
    return pytest.fail("it stalled")


def test_an_interrupted_participant_resumes_and_finishes(driver, study, tmp_path):
    folder = StudyFolder(tmp_path / "out")
    driver.app.push(StudyFlow(driver.app, Participant(folder, study, "P1")))
    assert Consent in take_part(driver, lambda: len(folder.rounds()) == 4)
    driver.app.screens.clear()  # as a kill does: nothing is closed
    driver.app.push(StudyFlow(driver.app, Participant(folder, study, "p1")))
    assert Consent not in take_part(driver, lambda: isinstance(driver.screen, Thanks))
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
        return replace(draft, target)

    replace, open_tables = Path.replace, {"answers.csv"}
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
    assert Page(driver.app, (1024, 768)).find(code)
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
