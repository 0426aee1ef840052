"""Studies of Outwit, in which one condition plays back the births of another participant's run."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from preyground.lab.study.dry_run import donors_setup, make_donor, play_as_a_bot, played_by_a_bot
from preyground.match.modes.outwit.wording import evidence
from preyground.match.study.blind import open_blind
from preyground.match.study.design import SHIPPED, SHIPPED_DONOR, read_study
from preyground.match.study.folder import RUNS, StudyFolder
from preyground.match.study.merging import merge
from preyground.match.study.withdrawal import withdraw
from preyground.match.study.yoking import check_first_donors
from preyground.store.donors import load_donor
from preyground.store.recordings import load_recording
from preyground.worlds.outwit.tables.traits import TRAIT_NUMBERS
from preyground.worlds.registry import GAMES
from study.sitting import everything_in, take_part

SAMPLE = Path(__file__).parents[1] / "samples" / "study-2"


@pytest.fixture(scope="module")
def design(tmp_path_factory):
    """Its runs are long enough for each to have a birth."""
    path = tmp_path_factory.mktemp("design") / "s.toml"
    path.write_text((SAMPLE / "study.toml").read_text().replace("run_seconds = 40", "run_seconds = 80"))
    make_donor(donors_setup(study := read_study(path)), study.conditions["yoked"].first_donor, "a test")
    return study


@pytest.fixture(scope="module")
def played(design, tmp_path_factory):
    folder = StudyFolder(tmp_path_factory.mktemp("played"))
    for code in ("Ann", "Bob-2", "Cyd"):
        take_part(folder, design, code, play=play_as_a_bot)
    return folder


@pytest.fixture
def folder(played, tmp_path):
    return StudyFolder(shutil.copytree(played.path, tmp_path / "out"))


def recording_of(folder, code, condition):
    return folder.run_file({"participant": code, "comparison": 1, "condition": condition, "run": 1}, ".json")


def births_of(folder, code, condition):
    return load_recording(recording_of(folder, code, condition))[0].reels[0].outwit.births


def donors_in(folder):
    return {row["participant"]: row["donor"] for row in folder.rows(RUNS) if row["condition"] == "yoked"}


def test_the_shipped_donor_fits_the_shipped_study_and_says_how_it_was_made():
    check_first_donors(read_study(SHIPPED))
    assert load_donor(SHIPPED_DONOR).made_by.startswith("preyground study example --make-donor")


def test_the_first_participant_gets_the_bots_births_and_each_other_the_last_ones(design, played):
    def lineage(births):
        return [(birth.child, birth.parent, birth.replaced) for birth in births]

    assert donors_in(played) == {"Ann": "(bot)", "Bob-2": "Ann", "Cyd": "Bob-2"}
    first = load_donor(design.conditions["yoked"].first_donor).births[0]
    assert births_of(played, "Ann", "yoked")[0].child[1:] == (first.seat, TRAIT_NUMBERS[first.trait])
    for donor, receiver in (("Ann", "Bob-2"), ("Bob-2", "Cyd")):
        given, got = (lineage(births_of(played, *run)) for run in ((donor, "evolving"), (receiver, "yoked")))
        assert got == given[: len(got)]
        assert len(got) >= max(len(given) - 1, 1)  # a last catch may run the clock out before the last birth


def test_a_yoked_run_replays_and_claims_no_trial(cli, played):
    found = cli("replay", recording_of(played, "Bob-2", "yoked"), "--json").json()
    (row,) = (
        row for row in played.rows(RUNS) if (row["participant"], row["condition"]) == ("Bob-2", "yoked")
    )
    assert (found["scores"], found["replacements"]) == ([int(row["score"])], int(row["births"]))
    assert {evidence(GAMES["pacman"], birth) for birth in births_of(played, "Bob-2", "yoked")} == {""}


def test_a_donor_who_withdraws_takes_their_births_out_of_the_next_persons_files(design, played, folder):
    withdraw(folder, "Bob-2")
    for _ in range(2):
        assert b"Bob-2" not in everything_in(folder)
        assert donors_in(folder) == {"Ann": "(bot)", "Cyd": "(withdrawn)"}
        assert [recording_of(folder, "Cyd", name).exists() for name in ("yoked", "evolving")] == [False, True]
        merge(design, folder, played)


def test_a_donor_who_withdraws_during_the_run_is_not_written_down(design, folder):
    def play(block, person):
        mode = open_blind(
            block._replace(condition=replace(block.condition, setup=played_by_a_bot(block.condition.setup))),
            person,
        )
        if block.name == "yoked":
            withdraw(folder, "Cyd")
        while not mode.is_finished:
            mode.play_on()

    take_part(folder, design, "Dee", play=play)
    assert (donors_in(folder)["Dee"], recording_of(folder, "Dee", "yoked").exists()) == ("(withdrawn)", False)


def test_a_donor_from_another_kind_of_run_is_refused_and_a_fitting_one_can_be_made(cli, tmp_path):
    text = (SAMPLE / "study.toml").read_text()
    (tmp_path / "s.toml").write_text(text.replace('first_donor = "donor.json"', ""))
    assert "--make-donor" in cli("study", "s.toml", "--out", "new", "--simulate", 1).refusal()
    (tmp_path / "s.toml").write_text(text.replace("run_seconds = 40", "run_seconds = 80"))
    cli("study", "s.toml", "--make-donor", "donor.json")
    check_first_donors(read_study(tmp_path / "s.toml"))
    assert "study s.toml --make-donor donor.json" in load_donor(tmp_path / "donor.json").made_by
