"""Numba's traps: a stale cache, bounds that go unchecked, and compiling in the middle of play."""

import shutil
import subprocess
import sys
from collections import namedtuple
from typing import NamedTuple
from unittest.mock import Mock

import numba
import numpy as np
import pytest
from numba.core.codegen import JITCodeLibrary
from numba.core.datamodel import default_manager
from numba.core.datamodel.models import TupleModel

from preyground.lab.run import play
from preyground.match import warmup
from preyground.match.build import build_match
from preyground.match.options import parse_setup
from preyground.store.teams import find_team
from preyground.worlds.contract.game import RoundKind
from preyground.worlds.engine.moves import LEFT
from preyground.worlds.engine.state import new_rounds
from preyground.worlds.jit import cache, compiling
from preyground.worlds.jit.by_address import by_address
from preyground.worlds.maze.graph import FAR
from preyground.worlds.maze.ways import scan


@pytest.fixture
def folder_name(tmp_path, monkeypatch):
    """The name of Pac-Man's cache folder, for a copy of the sources that a test may edit."""
    copy = shutil.copytree(cache.WORLDS, tmp_path / "worlds", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(cache, "WORLDS", copy)
    monkeypatch.setattr(cache, "_root", lambda: tmp_path)
    return lambda: cache.kernel_folder.__wrapped__("pacman").name


@pytest.mark.parametrize(
    "source",
    [
        "pacman/bots.py",
        "pacman/new/rules.py",
        "engine/rng.py",
        "maze/hunters/prediction.py",
    ],
)
def test_an_edit_to_any_source_of_a_kernel_changes_its_cache(folder_name, source):
    before = folder_name()
    assert folder_name() == before
    (cache.WORLDS / source).parent.mkdir(exist_ok=True)
    with (cache.WORLDS / source).open("a") as file:
        file.write("# edited\n")
    assert folder_name() != before


def test_bounds_checks_change_the_cache(folder_name, monkeypatch):
    checked = folder_name()
    monkeypatch.delenv("NUMBA_BOUNDSCHECK")
    assert folder_name() != checked


def test_another_processor_changes_the_cache(folder_name, monkeypatch):
    own = folder_name()
    monkeypatch.setenv("NUMBA_CPU_NAME", "x86-64-v2")
    assert folder_name() != own


def test_bounds_checks_reach_the_inner_rules(normal):
    state = normal.new_state(0)._replace(no_pellet=normal.blank_state().no_pellet[:1].copy())
    with pytest.raises(IndexError):
        normal.advance(state, find_team(normal, "random"), normal.bot("cb"), new_rounds(1))


def test_a_rule_is_optimised_only_as_part_of_its_kernel(monkeypatch):
    optimised, optimise = [], JITCodeLibrary._optimize_final_module
    monkeypatch.setattr(
        JITCodeLibrary, "_optimize_final_module", lambda self: (optimised.append(self.name), optimise(self))
    )

    @compiling.rule
    def doubled(number):
        return 2 * number

    @numba.njit
    def outer(number):
        return doubled(number) + 1

    assert outer(20) == 41
    assert {name.rpartition(".")[2] for name in optimised} & {"doubled", "outer"} == {"outer"}


def test_only_our_own_tuples_are_passed_whole(normal):
    theirs = namedtuple("Theirs", "count share")(1, 0.5)
    assert type(default_manager[numba.typeof(theirs)]) is TupleModel
    model = default_manager[numba.typeof(normal.bot("cb"))]
    assert model.get_argument_type() == model.get_value_type()


@by_address
class Inner(NamedTuple):
    counts: np.ndarray
    is_on: bool


@by_address
class Outer(NamedTuple):
    scale: float
    inner: Inner


def test_a_kernel_reads_and_writes_through_a_tuple_passed_by_address():
    @numba.njit
    def add_scaled(outer):
        inner = outer.inner
        inner.counts[1] += outer.scale * inner.counts[0] * inner.is_on

    whole, fractional = np.array([2, 1]), np.array([0.25, 1])
    add_scaled(Outer(3.0, Inner(whole, True)))
    add_scaled(Outer(5.0, Inner(whole, False)))
    add_scaled(Outer(3.0, Inner(fractional, True)))  # other fields' types make another kernel
    assert (whole.tolist(), fractional.tolist()) == ([2, 7], [0.25, 1.75])
    assert default_manager[numba.typeof(Outer(3.0, Inner(whole, True)))].get_argument_type().is_pointer


def test_no_way_of_playing_compiles_a_second_kernel(normal):
    build_match(parse_setup("pacman"), normal)
    loaded = list(normal.kernel.signatures)
    for opponents in ("random", "followers", "lively"):
        for bot in normal.game.plain_bots:
            play(
                build_match(parse_setup("pacman", player=bot, opponents=opponents, learner="off"), normal), 1
            )
    person = build_match(
        parse_setup("pacman", stage="hard", player="human", opponents="dull", round=RoundKind.FULL)
    )
    for _ in range(200):
        person.tick(LEFT)
    assert person.learner.generation
    assert normal.kernel.signatures == loaded


def test_a_second_process_finds_the_kernel_compiled_and_leaves_the_compiler_unloaded(normal):
    build_match(parse_setup("pacman"), normal)
    script = (
        "import sys\n"
        "from preyground.match.build import build_match\n"
        "from preyground.match.options import parse_setup\n"
        "stats = build_match(parse_setup('pacman')).world.kernel.stats\n"
        "print(len(stats.cache_hits), len(stats.cache_misses), 'numba.np.arraymath' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["1", "0", "False"]


DAMAGE = {
    "none": lambda content: content,
    "emptied": lambda content: b"",
    "cut off": lambda content: content[:100],
    "a block zeroed": lambda content: content[:1024] + bytes(4096) + content[5120:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_kernel_is_compiled_again(tmp_path, monkeypatch, damage):
    """This also fails if numba changes the private names through which we store kernels."""
    monkeypatch.setattr(compiling, "kernel_folder", lambda package: tmp_path)

    def twice(number):
        return 2 * number

    def is_found_on_disk():
        compiled = compiling.kernel(twice)
        assert compiled(3) == 6
        return bool(compiled.stats.cache_hits)

    twice.__module__ = "preyground.worlds.pacman"
    assert not is_found_on_disk()
    (path,) = tmp_path.glob("*.nbc")
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert is_found_on_disk() == (damage == "none")
    assert is_found_on_disk()


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """Pac-Man's folder of shipped kernels, in a download with no sources and an empty cache."""
    folder = tmp_path / "shipped" / "pacman-0123456789abcdef"
    folder.mkdir(parents=True)
    (tmp_path / "cache").mkdir()
    monkeypatch.setattr(cache, "SHIPPED", folder.parent)
    monkeypatch.setattr(cache, "WORLDS", tmp_path / "absent")
    monkeypatch.setattr(cache, "_root", lambda: tmp_path / "cache")
    for module in (compiling, warmup):
        monkeypatch.setattr(module, "kernel_folder", cache.kernel_folder.__wrapped__)
    monkeypatch.setattr(warmup, "_marker", warmup._marker.__wrapped__)
    return folder


def test_a_shipped_kernel_is_read_in_place_and_a_missing_one_goes_to_the_cache(shipped, tmp_path):
    module = {"__name__": "preyground.worlds.pacman"}
    exec(compile("def twice(number): return 2 * number", "no such source.py", "exec"), module)
    users = tmp_path / "cache" / shipped.name

    def is_found_on_disk(number):
        compiled = compiling.kernel(module["twice"])
        assert compiled(number) == 2 * number
        return bool(compiled.stats.cache_hits)

    assert not is_found_on_disk(3)
    (path,) = users.iterdir()
    path = path.rename(shipped / path.name)
    assert is_found_on_disk(3)
    assert not list(users.iterdir())
    assert not is_found_on_disk(0.5)
    assert is_found_on_disk(0.5)
    assert list(shipped.iterdir()) == [path]


def test_a_shipped_part_counts_as_compiled(shipped):
    (shipped / warmup._marker(("pacman", "plain-bot")).name).touch()
    assert warmup.is_compiled(("pacman", "plain-bot"))
    assert not warmup.is_compiled(("pacman", "hunters-bot"))


def test_a_headless_run_has_another_process_compile_once(cli, tmp_path, monkeypatch):
    started = []

    def compile_in_a_moment(words, **_):
        started.append(words[-2:])
        (tmp_path / "compiled").touch()
        return Mock()

    monkeypatch.setattr(warmup, "subprocess", Mock(Popen=compile_in_a_moment))
    monkeypatch.setattr(warmup, "_marker", lambda part: tmp_path / "compiled")
    for _ in range(2):
        assert cli("run", "pacman", "--games", 1).status == 0
    assert started == [["pacman", "plain-bot"]]


@pytest.mark.parametrize(
    ("parts", "is_light"),
    [
        (["hunters-person"], True),
        (["watching"], True),
        (["outwit.pack-commanded"], True),
        (["outwit.pack-model"], False),
        (["plain-bot"], False),
        (["watching", "fitting"], False),
    ],
)
def test_only_kernels_that_run_a_step_at_a_time_are_optimised_less(monkeypatch, parts, is_light):
    spawn = Mock()
    monkeypatch.setattr(warmup, "subprocess", Mock(Popen=spawn))
    monkeypatch.setattr(warmup, "is_compiled", lambda part: False)
    warmup.Compiler().start([("mspacman", part) for part in parts], in_turn=True)
    assert ("NUMBA_OPT" in (spawn.call_args.kwargs["env"] or {})) == is_light


def test_the_vectorised_scan_agrees_with_numpy():
    compiled, rng = numba.njit(lambda *rows: scan(*rows)), np.random.default_rng(0)
    for size in (0, 5, 31, 32, 33, 64, 221):
        distances, bounds = rng.integers(0, 40, (2, size), np.uint16)
        absent = rng.choice(np.array([0, FAR], np.uint16), size)
        counted = distances[(absent == 0) & (distances < bounds)]
        assert compiled(distances, absent, bounds) == (counted.min(initial=FAR), len(counted))
