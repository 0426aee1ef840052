import shutil

import pytest

from preyground.files import ASSETS, LEVELS
from preyground.lab import fingerprint


@pytest.mark.parametrize(
    ("game", "changed", "matters"),
    [
        ("deadend", "ladders/deadend.json", True),
        ("deadend", "teams/deadend/yard/dull.json", True),
        ("mspacman", "ladders/mspacman.json", True),
        ("mspacman", "agents/champion.json", True),
        ("pacman", "players/population.json", True),
        ("pacman", "players/a-new-kind-of-file.bin", True),
        ("deadend", "ladders/mspacman.json", False),
        ("deadend", "teams/pacman/dull.json", False),
    ],
)
def test_kept_results_go_stale_with_their_own_games_data(tmp_path, monkeypatch, game, changed, matters):
    assets = shutil.copytree(ASSETS, tmp_path / "assets", ignore=shutil.ignore_patterns("fonts"))
    monkeypatch.setattr(fingerprint, "ASSETS", assets)
    uncached = fingerprint._of_game.__wrapped__
    before = uncached(game)
    (assets / changed).write_text("{}")
    assert (uncached(game) != before) == matters


def test_the_folders_that_are_left_out_exist():
    code = [fingerprint._PACKAGE / name for name in fingerprint._CODE_THAT_PLAYS_NO_JOB]
    assets = [ASSETS / name for name in fingerprint._ASSETS_THAT_PLAY_NO_JOB]
    assert [folder for folder in code + assets if not folder.is_dir()] == []


def test_ms_pacmans_results_go_stale_with_a_maze_of_pacmans(tmp_path, monkeypatch):
    monkeypatch.setattr(fingerprint, "LEVELS", levels := shutil.copytree(LEVELS, tmp_path / "levels"))
    before = fingerprint._of_game.__wrapped__("mspacman")
    (levels / "pacman/hard.lay").write_text("%")
    assert fingerprint._of_game.__wrapped__("mspacman") != before


@pytest.mark.usefixtures("no_drawing")
def test_a_kept_result_goes_stale_with_a_file_that_its_plugin_read(cli, tmp_path, sweep_file):
    (tmp_path / "bot.py").write_text(
        "from pathlib import Path\n"
        "class Player:\n"
        "    def __init__(self, seed): self.move = Path('weights é.txt').read_text()\n"
        "    def act(self, view): return self.move\n"
        "    def end_round(self, result): print(result, file=open('log.txt', 'a'))\n",
        encoding="utf-8",
    )
    grid, ran = sweep_file('game = "pacman"\nplayer = "bot.py:Player"\nlearner = "off"\ngames = 1'), []
    for move in ("stay", "stay", "left"):
        (tmp_path / "weights é.txt").write_text(move)
        ran.append(cli("sweep", grid, "--workers", 1, "--json").json()["jobs"]["ran"])
    assert ran == [1, 0, 1]
