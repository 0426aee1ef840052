"""What `play --challenge` and `replay --best` refuse before any window opens."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from preyground.cli.main import app
from preyground.errors import UserError

SAMPLE = str(Path(__file__).parents[1] / "samples" / "challenge-1.json")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["play"], "Name a GAME"),
        (["play", "--challenge", SAMPLE, "--seed", "0"], "Leave out --seed"),
        (["play", "--challenge", SAMPLE, "--tools", "roar"], "Leave out --tools"),
        (["play", "--challenge", SAMPLE, "--mode", "nonsense"], "no mode"),
        (["play", "pacman", "--challenge", SAMPLE], "is for mspacman"),
        (["play", "--challenge", "missing.json"], "Cannot read the challenge"),
        (["play", "--challenge", "PREY1-B2KAF"], "cut short"),
        (["play", "--challenge", SAMPLE, "--record", SAMPLE], "both name"),
        (["replay", "run.json", "--best"], "Give --export"),
    ],
)
def test_a_mistake_is_named(words, message):
    with pytest.raises(UserError, match=message):
        CliRunner().invoke(app, words, catch_exceptions=False)
