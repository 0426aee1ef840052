import io
from itertools import count
from unittest.mock import Mock

import pytest

from preyground.lab import limits

HEAD = "class Bot:\n    def __init__(self, seed): ...\n    def act(self, view):\n"
BOTS = {
    "mover": HEAD
    + "        print('noise')\n        return view.legal[view.step // 9 % (len(view.legal) - 1)]\n",
    "&still": HEAD + "        return 'stay'\n",
    "hangs": HEAD + "        while True: pass\n",
    "raises": HEAD + "        return 1 / 0\n",
    "exits": HEAD + "        import os; os._exit(3)\n",
    "misspelt": HEAD + "        return (\n",
    "_helper": "",
}


@pytest.fixture
def bots(tmp_path):
    (folder := tmp_path / "bots").mkdir()
    for name, source in BOTS.items():
        (folder / f"{name}.py").write_text(source)
    return folder


def test_a_fault_costs_only_its_own_place(cli, bots, tmp_path):
    found = cli("tournament", "pacman", bots, "--games", 3, "--move-ms", 100, "--out", "out", "--json").json()
    assert [row["name"] for row in found["ranking"]] == ["mover", "&still"]
    reasons = {row["name"]: row["reason"] for row in found["failed"]}
    assert reasons.keys() == {"hangs", "raises", "exits", "misspelt"}
    assert all("line 4" in reasons[name] for name in ("hangs", "raises", "misspelt")), reasons
    page, best = (tmp_path / "out/ranking.html").read_text("utf-8"), found["ranking"][0]
    assert "&amp;still" in page
    assert "not a security sandbox" in page
    assert cli("replay", f"out/{best['replay']}", "--json").json()["mean_score"] == best["best_score"]
    alone = cli(
        "run", "pacman", "--player", bots / "mover.py:Bot", "--learner", "off", "--games", 3, "--json"
    )
    assert alone.json()["mean_score"] == best["mean_score"]


def test_an_empty_folder_is_refused(cli, tmp_path):
    assert "0 bots" in cli("tournament", "pacman", tmp_path).refusal()


@pytest.mark.usefixtures("no_drawing")
def test_a_sweep_takes_a_pattern_of_players_and_a_time_limit(cli, bots, sweep_file):
    for name in ("raises", "exits", "misspelt", "&still", "_helper"):
        (bots / f"{name}.py").unlink()
    done = cli("sweep", sweep_file('game = "pacman"\nplayer = "bots/*.py"\ngames = 1\nmove_ms = 100'))
    assert done.status == 1
    assert "1 run, 0 kept from before, 1 failed" in done.out
    assert "line 4" in done.err


def test_the_watchdog_ends_a_hung_bot_well_before_the_fault_handler_would(monkeypatch):
    """If both wrote their tracebacks at once, the bot's line would be lost."""
    handler, clock = Mock(), Mock(side_effect=count(0, 0.25))
    monkeypatch.setattr(limits, "faulthandler", handler)
    monkeypatch.setattr(limits, "monotonic", clock)
    monkeypatch.setattr(limits, "os", Mock(_exit=Mock(side_effect=SystemExit)))
    monkeypatch.setattr(limits, "SECONDS_BETWEEN_LOOKS", 0)
    watchdog = limits._Watchdog(limits.Limits(move_ms=500), io.StringIO())
    with pytest.raises(SystemExit), watchdog.timing(is_move=True):
        watchdog.watch()
    (set_timer, (seconds,), _), *rest = handler.method_calls
    assert set_timer == "dump_traceback_later"
    assert 0.25 + seconds >= clock()  # set at the first look, and still not due at the next
    assert [name for name, *_ in rest] == ["cancel_dump_traceback_later", "dump_traceback"]
