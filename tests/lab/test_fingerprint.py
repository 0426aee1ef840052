import shutil

import pytest

from preyground.files import ASSETS
from preyground.lab import fingerprint


@pytest.mark.parametrize(
    ("game", "changed", "matters"),
    [
        ("deadend", "ladders/deadend.json", True),
        ("deadend", "teams/deadend/yard/dull.json", True),
        ("mspacman", "ladders/mspacman.json", True),
        ("mspacman", "agents/champion.json", True),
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
