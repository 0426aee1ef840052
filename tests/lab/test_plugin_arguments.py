import pytest
from hypothesis import given
from hypothesis import strategies as st

import preyground
from preyground.errors import UserError
from preyground.lab.sweeps.plan import picks, plan_sweep
from preyground.lab.sweeps.reading import read_sweep
from preyground.match.options import parse_setup
from preyground.plugins import LEARNER, OBJECTIVE, OPPONENTS, PLAYER, LoadedPlugin, as_plugin
from preyground.plugins.arguments import split_arguments

SOURCE = """
class Mine:
    def __init__(self, seed, move="stay", notes=()):
        self.move, self.notes = move, notes
    def act(self, view):
        return self.move
    def end_round(self, *given):
        return self.move
def objective(stats, move="stay"):
    return move
"""
LITERALS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)


@pytest.fixture
def mine(tmp_path):
    (path := tmp_path / "mine (1).py").write_text(SOURCE)
    return path


@given(LITERALS, st.sampled_from(["person", "C:\\my (old)\\a.py:Mine"]))
def test_any_literal_arrives_as_it_was_written(value, target):
    name, arguments = split_arguments(f"{target}( key = {value!r}, )")
    assert (name, arguments.values()) == (target, {"key": value})
    assert split_arguments(f"{name}{arguments}") == (name, arguments)


@pytest.mark.parametrize("role", [PLAYER, OPPONENTS, LEARNER, OBJECTIVE], ids=lambda role: role.noun)
def test_every_kind_of_plugin_takes_arguments(mine, role):
    name = "Mine" if role.method else "objective"
    assert LoadedPlugin(as_plugin(f"{mine}:{name}(move='a.py:b')", role)).call(None) == "a.py:b"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("(move=print('ran'))", "the value of move is not a Python literal"),
        ("(move=left)", "text in quotes"),
        ("(3)", "each needs a key"),
        ("(**{})", "each needs a key"),
        ("(move=1", "never closed"),
        ("(move=1)(a=2)", "follows the closing bracket"),
        ("(move=1, move=2)", "move is given twice"),
        (r"(move='C:\data')", "Write a path with /"),
        (f"(move={'1' * 2000})", "over 2,000 characters"),
        ("(mvoe=1)", r"'mvoe'. Its parameters are \(seed, move, notes\)"),
        ("(seed=1)", "multiple values for argument 'seed'"),
    ],
    ids=lambda text: text[:20],
)
def test_wrong_arguments_are_named_and_never_run(mine, capsys, arguments, message):
    with pytest.raises(UserError, match=message):
        LoadedPlugin(as_plugin(f"{mine}:Mine{arguments}", PLAYER))
    assert not capsys.readouterr().out


def test_two_runs_never_share_an_arguments_list(mine):
    plugin = as_plugin(f"{mine}:Mine(move=[])", PLAYER)
    LoadedPlugin(plugin).call(None).append("seen")
    assert LoadedPlugin(plugin).call(None) == []


def test_the_command_that_a_setup_prints_has_the_arguments(mine):
    words = parse_setup("pacman", player=f"{mine}:Mine( move='up' )").words()
    assert words[words.index("--player") + 1] == f"{mine}:Mine(move='up')"


def test_a_sweep_runs_each_combination_of_arguments(mine, sweep_file):
    text = """
    game = "pacman"
    player = ["adv", { "mine*.py:Mine" = { move = ["left", "up"], notes = ["a//b", [1, 2]] } }]
    """
    plan = plan_sweep(read_sweep(sweep_file(text)))
    assert [job.setup.player.arguments.values() for job in plan.jobs[1:]] == [
        {"move": move, "notes": notes} for move in ("left", "up") for notes in ("a//b", [1, 2])
    ]
    reordered = {"player": ["Mine (1).py:Mine(notes=[1,2], move='up')"]}
    assert [picks(reordered, run) for run in plan.runs] == [False] * 4 + [True]


def test_a_kept_job_is_not_reused_for_other_arguments(mine, sweep_file, tmp_path, no_drawing):
    def score(move):
        text = f"""game = "pacman"\ngames = 1\nplayer = "{mine.name}:Mine(move='{move}')" """
        return preyground.sweep(sweep_file(text), tmp_path / "out").tables["sweep-runs"][0]["mean_score"]

    assert score("stay") == 0 < score("left")
