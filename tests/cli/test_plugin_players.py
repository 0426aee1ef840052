import os
from pathlib import Path

import pytest


def player(act, start="pass", top=""):
    return f"""{top}
class Player:
    def __init__(self, seed):
        {start}

    def act(self, view):
        {act}
"""


@pytest.fixture
def run(cli):
    def run(source, *words, given="my bot.py:Player"):
        Path("my bot.py").write_text(source)
        return cli(
            "run", "pacman", "--player", given, "--opponents", "followers", "--games", 2, "--json", *words
        )

    return run


def test_it_is_made_once_and_asked_once_a_step(run):
    source = player("print(view.step); return 'stay'", start="print('seed', seed)")
    finished = run(source, "--seed", 7, "--log", "log.csv")
    lifetimes = [int(row.split(",")[2]) for row in Path("log.csv").read_text().split()[1:]]
    assert finished.err.splitlines() == ["seed 7", *(str(step) for life in lifetimes for step in range(life))]


def test_it_sees_the_stage_and_its_moves_count(run):
    checks = "assert view.player == (9 - min(view.step, 8), 27) and len(view.opponents) == 4"
    shapes = "assert view.walls[0, 0] and view.pellets.shape == (29, 19)"
    assert run(player(f"{checks}; {shapes}; return ' Left '")).json()["mean_score"] == 80


def test_what_it_prints_stays_out_of_the_json(run):
    finished = run(player("os.write(1, b'low\\n'); return 'up'", top="import os; print('high')"))
    assert finished.json()["games"] == 2
    assert {"high", "low"} <= set(finished.err.split())


def test_it_may_use_dataclasses_and_modules_beside_it(run):
    Path("my_bots_helper.py").write_text("MOVE = 'left'")
    top = "from __future__ import annotations\nimport dataclasses, my_bots_helper\n"
    top += "@dataclasses.dataclass\nclass Plan:\n    move: str = my_bots_helper.MOVE"
    assert run(player("return Plan().move", top=top)).json()["mean_score"] == 80


def test_it_may_move_to_a_folder_of_its_own(run):
    Path("data").mkdir()
    Path("data/move.txt").write_text("left")
    source = player(
        "return Path('move.txt').read_text()", "os.chdir('data')", "import os; from pathlib import Path"
    )
    assert run(source, "--log", "log.csv").json()["mean_score"] == 80
    assert sorted(path.name for path in Path().iterdir()) == ["data", "log.csv", "my bot.py"]


def test_an_edit_within_the_second_is_seen(run, cli, monkeypatch):
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    assert run(player("return 'left'")).json()["mean_score"] == 80
    before = Path("my bot.py").stat()
    Path("my bot.py").write_text(player("return 'stay'"))
    os.utime("my bot.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (
        cli("run", "pacman", "--player", "my bot.py:Player", "--games", 1, "--json").json()["mean_score"] == 0
    )


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (player("return 1 / 0"), ["ZeroDivisionError in Player.act", "line 7: return 1 / 0"]),
        (player("raise SystemExit(0)"), ["SystemExit", "line 7"]),
        (player("raise GeneratorExit"), ["GeneratorExit", "line 7"]),
        (player("raise type('Mute', (Exception,), {'__str__': None})"), ["raised Mute", "line 7"]),
        (player("return json.loads('{')", top="import json"), ["JSONDecodeError", "line 7: return json"]),
        (player("return eval('1 +')"), ["raised SyntaxError", "line 7: return eval"]),
        (player("return 'up'").replace(", seed", ""), ["TypeError", "__init__(self, seed)"]),
        (player("view.walls[0, 0] = False"), ["read-only", "line 7"]),
        (player("return 'up'", start="raise KeyError(seed)"), ["KeyError in Player(seed)", "line 4"]),
        (player("return 'up'", top="import no_such_module"), ["as it was loaded", "line 1: import no_such"]),
        (player("return 'up' +"), ["SyntaxError", "line 7: return 'up' +"]),
        (player("return 'north'"), ["returned 'north' at step 0", "'up', 'down'"]),
        (player("pass"), ["returned None"]),
        (player("return view.walls"), ["returned array"]),
        (player("return 'up'").replace("Player", "Mine"), ["no class Player", "It has Mine"]),
        ("class Player: pass", ["with a method act"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_its_fault_is_shown_with_its_own_line(run, source, said):
    message = run(source).refusal()
    assert all(part in message for part in said), message
    assert "plugin.py" not in message


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("my bot.py", "as in my bot.py:Player"),
        ("other.py:Player", "no file"),
        ("~no-such-user/bot.py:Player", "no file"),
        ("long" * 100 + ".py:Player", "no file"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_name_is_explained(run, given, said):
    assert said in run(player("return 'up'"), given=given).refusal()


def test_games_finished_before_a_fault_are_kept(run):
    source = player("self.games += view.step == 0; return 'up' * (self.games < 2)", start="self.games = 0")
    run(source, "--log", "log.csv").refusal()
    assert len(Path("log.csv").read_text().split()) == 2
