import io
import json
from contextlib import nullcontext
from itertools import count
from pathlib import Path
from unittest.mock import Mock

import pytest

from preyground.lab import limits, tournament
from preyground.match.build import build_match, open_world
from preyground.match.options import parse_setup
from preyground.plugins import PLAYER, Plugin, TooSlowError
from preyground.worlds.registry import GAMES

BOT = Plugin(PLAYER, "Bot")
HEAD = "class Bot:\n    def __init__(self, seed): ...\n    def act(self, view):\n"
BOTS = {
    "mover": HEAD
    + "        import os; os.chdir(os.path.dirname(__file__)); print('noise \\u2603')\n"
    + "        return view.legal[view.step // 9 % (len(view.legal) - 1)]\n",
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
    watchdog = limits._Watchdog(limits.Limits(move_ms=500), io.StringIO(), io.BytesIO())
    with pytest.raises(SystemExit), watchdog.timing(BOT, is_move=True):
        watchdog.watch()
    (set_timer, (seconds,), _), *rest = handler.method_calls
    assert set_timer == "dump_traceback_later"
    assert 0.25 + seconds >= clock()  # set at the first look, and still not due at the next
    assert [name for name, *_ in rest] == ["cancel_dump_traceback_later", "dump_traceback"]


@pytest.mark.parametrize("game", GAMES)
def test_nothing_that_a_view_offers_is_compiled_during_a_move(game, monkeypatch):
    setup = parse_setup(game, learner="off")
    limits.load_kernels(setup, world := open_world(setup))
    match = build_match(setup, world)
    monkeypatch.setattr("numba.core.dispatcher.Dispatcher.compile", compiles := Mock())
    view = world.view(match.state, match.learner.team)
    assert view.opponents_vectors and view.opponents_observations and view.observe("pixels").any()  # noqa: PT018
    view.simulate(1).step("left", [legal[0] for legal in view.opponents_legal])
    for bot in world.game.bots:
        view.simulate(1).rollout(2, bot)
    compiles.assert_not_called()


@pytest.mark.parametrize(
    ("fault", "said"),
    [("while True: pass", "did not return in time"), ("import os; os._exit(3)", "ended its process")],
    ids=["hangs", "exits"],
)
def test_the_opponents_fault_is_not_blamed_on_a_bot_and_nobody_ranked_is_a_failure(cli, fault, said):
    for folder, body in {"bots": "return 'stay'", "ghosts": fault}.items():
        Path(folder).mkdir()
        Path(folder, "mine.py").write_text(f"{HEAD}        {body}\n")
    done = cli("tournament", "pacman", "bots", "--opponents", "ghosts/mine.py:Bot", "--json")
    assert done.status == 1
    (failed,) = json.loads(done.out)["failed"]
    assert failed["reason"].startswith(f"The team '{Path('ghosts/mine.py')}' {said}")


def test_bots_whose_names_differ_only_in_letter_case_get_their_own_rows_and_replays():
    names, replays = tournament.names_and_replays([Path(name) for name in ("Ada.PY", "Ada.py", "bo.py")])
    assert names == ["Ada.PY", "Ada.py", "bo"]
    assert replays == ["replays/Ada.PY.json", "replays/Ada.py-2.json", "replays/bo.json"]


@pytest.mark.parametrize(
    ("ticks", "seconds", "passes"),
    [(1, 0.001, True), (1, 0.5, True), (2, 0.001, True), (2, 0.025, False)],
    ids=["quick", "on a busy machine", "with a tick in another thread", "slow"],
)
def test_a_tick_of_windows_clock_does_not_fail_a_quick_move(monkeypatch, ticks, seconds, passes):
    monkeypatch.setattr(limits, "CLOCK_TICK_SECONDS", 1 / 64)
    monkeypatch.setattr(limits, "process_time", Mock(side_effect=[0, ticks / 64]))
    monkeypatch.setattr(limits, "perf_counter", Mock(side_effect=[0, seconds]))
    watchdog = limits._Watchdog(limits.Limits(move_ms=10), io.StringIO(), io.BytesIO())
    with nullcontext() if passes else pytest.raises(TooSlowError), watchdog.timing(BOT, is_move=True):
        pass
