"""Each plug-in imports its own modules, whatever else has been loaded."""

import copy
import pickle
import sys
from types import ModuleType

import pytest

import preyground
from preyground.plugins import PLAYER, LoadedPlugin, Plugin

BOT = """
import importlib, pickle, sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
{top}
def lazily():
    import util
    return util.MOVE

class Player:
    def __init__(self, seed): ...
    def act(self, view):
        return {answer}
"""
# Where util's source is, the top of the bot's file, and what `act` returns.
WAYS = {
    "at the top": ("util.py", "import util", "util.MOVE"),
    "inside act": ("util.py", "", "lazily()"),
    "by importlib": ("util.py", "", "importlib.import_module('util').MOVE"),
    "by pickle": ("util.py", "", "pickle.loads(b'cutil\\nMOVE\\n.')"),
    "in a thread": ("util.py", "", "ThreadPoolExecutor().submit(lazily).result()"),
    "a package": ("util/__init__.py", "", "lazily()"),
    "a plain folder": ("util/moves.py", "", "importlib.import_module('util.moves').MOVE"),
    "added to the path": (
        "lib/util.py",
        "sys.path.insert(0, str(Path(__file__).parent / 'lib'))",
        "lazily()",
    ),
}


def write_bot(folder, move, way="inside act"):
    helper, top, answer = WAYS[way]
    (folder / helper).parent.mkdir(parents=True)
    (folder / helper).write_text(f"MOVE = {move!r}\nclass Plan: ...")
    (folder / "bot.py").write_text(BOT.format(top=top, answer=answer))
    return folder / "bot.py"


def load(path):
    return LoadedPlugin(Plugin(PLAYER, "Player", path))


@pytest.mark.parametrize("way", WAYS)
def test_two_plugins_that_take_turns_each_get_their_own_util(tmp_path, way):
    path_before = list(sys.path)
    plugins = [load(write_bot(tmp_path / move, move, way)) for move in ("up", "down")]
    assert [plugin.call(None) for plugin in plugins * 2] == ["up", "down"] * 2
    assert "util" not in sys.modules
    assert sys.path == path_before


def test_the_calling_scripts_util_is_neither_used_nor_replaced(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(write_bot(tmp_path / "script", "left").parent)
    assert load(write_bot(tmp_path / "a", "up")).call(None) == "up"
    monkeypatch.setitem(sys.modules, "util", own := ModuleType("util"))
    assert load(write_bot(tmp_path / "b", "down")).call(None) == "down"
    assert sys.modules["util"] is own


def test_a_module_that_the_script_imported_from_the_same_file_is_shared(tmp_path, monkeypatch):
    bot = write_bot(tmp_path / "a", "up")
    monkeypatch.setitem(sys.modules, "util", own := ModuleType("util"))
    own.__file__, own.MOVE = str(bot.with_name("util.py")), "left"
    assert load(bot).call(None) == "left"


def test_a_file_beside_a_plugin_does_not_replace_a_library(tmp_path):
    for name in ("colorsys", "numpy"):
        (tmp_path / f"{name}.py").write_text("raise ImportError")
    (bot := tmp_path / "bot.py").write_text(BOT.format(top="import colorsys, numpy", answer="numpy.pi"))
    assert load(bot).call(None) == pytest.approx(3.14159)


def test_a_plugins_thread_can_import_between_calls(tmp_path):
    bot = write_bot(tmp_path / "a", "up")
    bot.write_text(BOT.format(top="", answer="lazily"))
    assert load(bot).call(None)() == "up"


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda plugin: pickle.loads(pickle.dumps(plugin))])
def test_a_loaded_plugin_can_be_copied_with_objects_of_its_own_modules(tmp_path, copier):
    bot = write_bot(tmp_path / "a", "up")
    bot.write_text(
        BOT.format(top="import util", answer="vars(self).setdefault('plan', (util.Plan(), view))[1]")
    )
    (plugin := load(bot)).call("first")
    assert copier(plugin).call("second") == "first"


@pytest.mark.usefixtures("no_drawing")
def test_a_sweep_and_two_runs_score_each_bot_with_its_own_util(tmp_path, sweep_file):
    bots = [f"{write_bot(tmp_path / move, move)}:Player" for move in ("stay", "left")]
    runs = [preyground.run("pacman", player=bot, opponents="followers", games=1).summary for bot in bots]
    grid = sweep_file('game = "pacman"\nplayer = "*/bot.py"\nopponents = "followers"\ngames = 1')
    swept = preyground.sweep(grid, tmp_path / "out").tables["sweep-runs"]
    assert [run["mean_score"] for run in runs + swept] == [0, 80, 80, 0]
