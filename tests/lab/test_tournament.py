import gc
import io
import json
from contextlib import nullcontext
from itertools import count, product
from pathlib import Path
from unittest.mock import Mock

import pytest

from preyground.lab import limits
from preyground.lab.jobs import Pool
from preyground.lab.tournament import pairing
from preyground.lab.tournament.entrants import Entrant, find_entrants, names_of
from preyground.lab.tournament.league import League, round_robin
from preyground.lab.tournament.pairing import Forfeit, Pairing, Played
from preyground.lab.tournament.standings import standings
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


def test_bots_that_finish_no_game_are_named_and_the_others_ranked(cli, bots, tmp_path):
    found = cli("tournament", "pacman", bots, "--games", 2, "--move-ms", 100, "--out", "out", "--json").json()
    assert [row["name"] for row in found["ranking"]] == ["mover", "&still"]
    reasons = {row["name"]: row["reason"] for row in found["failed"]}
    assert reasons.keys() == {"hangs", "raises", "exits", "misspelt"}
    assert all("line 4" in reasons[name] for name in ("hangs", "raises", "misspelt")), reasons
    page, best = (tmp_path / "out/ranking.html").read_text("utf-8"), found["ranking"][0]
    assert "&amp;still" in page
    assert "not a security sandbox" in page
    assert cli("replay", f"out/{best['replay']}", "--json").json()["mean_score"] == best["best_score"]
    alone = cli(
        "run", "pacman", "--player", bots / "mover.py:Bot", "--learner", "off", "--games", 2, "--json"
    )
    assert alone.json()["mean_score"] == best["mean_score"]


def test_an_empty_folder_is_refused(cli, tmp_path):
    assert "0 bots" in cli("tournament", "pacman", tmp_path).refusal()


@pytest.mark.usefixtures("no_drawing")
def test_a_sweep_takes_a_pattern_of_players_and_a_time_limit(cli, bots, sweep_file, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # as on Windows: it lacks a letter that `mover` prints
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
    done = cli("tournament", "pacman", "bots", "--opponents", "ghosts/mine.py:Bot", "--games", 1, "--json")
    assert done.status == 1
    bot, team = json.loads(done.out)["failed"]
    assert "no fault" in bot["reason"]
    assert team["reason"].startswith(f"The team '{Path('ghosts/mine.py')}' {said}")


def league_of(bots, teams, games=4):
    sides = [Entrant("bot", name, name) for name in bots], [Entrant("team", name, name) for name in teams]
    return League(parse_setup("pacman", learner="off"), *sides, games, enters_team=False)


def test_bots_whose_names_differ_only_in_letter_case_get_their_own_rows_and_replays():
    names = names_of([Path(name) for name in ("Ada.PY", "Ada.py", "bo.py")])
    assert names == ["Ada.PY", "Ada.py", "bo"]
    replays = list(league_of(names, []).replays.values())[:3]
    assert replays == ["replays/Ada.PY.json", "replays/Ada.py-2.json", "replays/bo.json"]


def test_a_file_enters_on_the_side_that_its_classes_name(tmp_path):
    sources = {
        "both": "class Player: ...\nclass Opponents: ...",
        "broken": "\ufeffclass Opponents:\r\n    def act(",
        "imports": "from _ours import Opponents",
        "plans": 'from _ours import Opponents\nclass Bot:\n    """\nclass Opponents\n"""',
    }
    for name, source in sources.items():
        (tmp_path / f"{name}.py").write_bytes(source.encode())
    bots, teams = ([each.name for each in side] for side in find_entrants(tmp_path))
    assert (bots, teams) == (["both", "plans"], ["both", "broken", "imports"])


@pytest.mark.parametrize(("bots", "teams"), [("abc", "xyz"), ("abcd", "xy"), ("a", "xyz")])
def test_every_pair_meets_once(bots, teams):
    assert sorted(pair for pairs in round_robin(bots, teams) for pair in pairs) == list(product(bots, teams))


FAULTY = """
import os, time
class {name}:
    def __init__(self, seed):
        self.game = 0
    def act(self, view):
        if self.game == 1:
            self.game += 1
            {fault}
        return {answer}
    def end_round(self, result):
        self.game += 1
"""
FAULTS = {
    "raises": ("1 / 0", "ZeroDivisionError"),
    "answers wrongly": ("return 'jump'", "returned 'jump'"),
    "hangs": ("time.sleep(60)", "did not return in time"),
    "exits": ("os._exit(3)", "ended its process"),
    "is slow": ("sum(range(10**7))", "over the limit of 20 ms"),
    "takes memory": ("self.kept = b'x' * 80 * 2**20", "64 MB"),
}
ANSWERS = {"Player": "'left'", "Opponents": "[legal[0] for legal in view.opponents_legal]"}


def play_pairing(folder, faulty, fault, games=3, move_ms=20):
    for name, answer in ANSWERS.items():
        source = FAULTY.format(name=name, answer=answer, fault=fault if name == faulty else "pass")
        (folder / f"{name}.py").write_text(source)
    setup = parse_setup(
        "pacman",
        player=f"{folder}/Player.py:Player",
        opponents=f"{folder}/Opponents.py:Opponents",
        t_max=40,
        t_min=0,
    )
    return Pairing(setup, games, limits.Limits(move_ms, 64), folder / "scratch", "team").play()


@pytest.mark.skipif(pairing._START_METHOD != "fork", reason="each pairing takes seconds to start")
@pytest.mark.parametrize(("faulty", "side"), [("Player", "bot"), ("Opponents", "team")])
@pytest.mark.parametrize("kind", FAULTS)
def test_a_fault_is_charged_to_its_side_and_costs_that_game_only(tmp_path, monkeypatch, faulty, side, kind):
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0.2 if kind == "hangs" else 60)
    fault, words = FAULTS[kind]
    first, second, third = play_pairing(tmp_path, faulty, fault, move_ms=1000 if "memory" in kind else 20)
    assert (type(first), second.side, type(third)) == (Played, side, Played)
    assert words in second.reason
    assert f"{faulty}.py" in second.reason


def test_a_fault_inside_a_teams_generator_is_named_like_any_other(tmp_path):
    _, forfeit = play_pairing(tmp_path, "Opponents", "return (1 / 0 for _ in 'a')", games=2)
    assert forfeit.reason.startswith("The team")
    assert "line 9" in forfeit.reason


def test_moves_that_wait_are_a_fault_only_three_in_a_row(monkeypatch):
    seconds = [0.5, 0.5, 0, 0.5, 0.5, 0.5]
    monkeypatch.setattr(limits, "process_time", lambda: 0)
    monkeypatch.setattr(
        limits, "perf_counter", Mock(side_effect=[time for each in seconds for time in (0, each)])
    )
    watchdog = limits._Watchdog(limits.Limits(move_ms=250), io.StringIO(), io.BytesIO())
    for move in range(len(seconds)):
        with pytest.raises(TooSlowError) if move == 5 else nullcontext(), watchdog.timing(BOT, is_move=True):
            pass


def play_on_paper(league, result_of, monkeypatch, tmp_path):
    """Plays the league in this process, with results that `result_of(bot, team)` makes up."""

    def play(job):
        job.folder.mkdir()
        return result_of(job.setup.player, job.setup.opponents)

    monkeypatch.setattr(Pairing, "play", play)
    monkeypatch.setattr("preyground.lab.tournament.league.Pool", lambda *_, **__: Pool())
    league.play(limits.Limits(250), tmp_path, 1, lambda done: None)
    return standings(league)


def test_a_forfeit_is_the_worst_result_for_its_side_and_none_for_the_other(monkeypatch, tmp_path):
    games = {
        "x": [Played(300, 1), Played(600, 0), Forfeit("bot", "oops"), Forfeit("team", "ouch")],
        "y": [Played(100, 1)] * 4,
        "z": [Forfeit("team", "never")] * 3 + [Forfeit("bot", "uncounted")],
    }
    found = play_on_paper(league_of("a", "xyz"), lambda _, team: games[team], monkeypatch, tmp_path)
    (bot,) = found["ranking"]
    assert (bot["mean_score"], bot["catch_rate"], bot["forfeits"]) == (1300 / 7, 6 / 7, 1)
    teams = [(row["name"], row["catch_rate"], row["mean_score"]) for row in found["opponents_ranking"]]
    assert teams == [("y", 1, 100), ("x", 1 / 3, 450)]
    assert [tuple(cell.values()) for cell in found["grid"]] == [
        ("a", "x", 2, 450, 0.5, 1, 1),
        ("a", "y", 4, 100, 1, 0, 0),
    ]
    assert found["failed"] == [{"name": "z", "side": "team", "reason": "never"}]


def test_only_an_entrant_that_always_hangs_is_withdrawn(monkeypatch, tmp_path):
    def result_of(bot, team):
        hangs = bot == "always" or (bot == "twice" and team in "xz")
        return [Forfeit("bot", "hung", is_timeout=True) if hangs else Played(1, 1)] * 5

    league = league_of(["twice", "always", "c", "d"], "xyzw", games=5)
    found = play_on_paper(league, result_of, monkeypatch, tmp_path)
    assert [sum(bot == pair[0] for pair in league.results) for bot in league.bots] == [4, 2, 4, 4]
    assert [row["name"] for row in found["failed"]] == ["always"]


def test_the_default_team_stands_in_when_no_team_can_play(monkeypatch, tmp_path):
    def result_of(bot, team):
        return [Played(1, 1) if team == "lively" else Forfeit("team", "oops")] * 4

    found = play_on_paper(league_of("ab", "x"), result_of, monkeypatch, tmp_path)
    names = [[row["name"] for row in found[key]] for key in ("ranking", "opponents_ranking", "failed")]
    assert names == [["a", "b"], ["lively"], ["x"]]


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


def test_a_garbage_collection_is_charged_to_nobody(monkeypatch, tmp_path):
    seconds = [0.0]
    for clock in ("process_time", "perf_counter"):
        monkeypatch.setattr(limits, clock, lambda: seconds[0])

    class SlowToCollect:
        def __init__(self):
            self.cycle = self

        def __del__(self):
            seconds[0] += 1

    monkeypatch.setattr(limits, "faulthandler", Mock())  # which pytest is using
    with limits.Limits(100).enforced(tmp_path / "dump"):
        with limits.CALL_TIMER.get()(BOT, True):
            SlowToCollect()
            gc.collect()
        assert seconds == [1]
        with pytest.raises(TooSlowError), limits.CALL_TIMER.get()(BOT, True):
            seconds[0] += 1
    gc.unfreeze()
