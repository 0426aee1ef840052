import numpy as np
import pytest

from preyground.lab.sweeps.plan import plan_sweep
from preyground.lab.sweeps.reading import read_sweep
from preyground.match.generated.stages import generate_stage
from preyground.match.options import changed, parse_setup
from preyground.panel.maze import FAR, Maze
from preyground.worlds.registry import GAMES


def faults_of(text):
    rows = [line for line in text.splitlines() if not line.startswith(";")]
    grid = np.array([list(row) for row in rows])
    walls = np.isin(grid, ["%", "-"])
    maze, (y, x) = Maze(walls), np.argwhere(grid == "P")[0]
    reached = maze.distances((int(x), int(y))) < FAR
    checks = {
        "lopsided": not np.array_equal(walls, walls[:, ::-1]),
        "out of reach": (np.isin(grid, [".", "o"]) & ~reached).any(),
        "dead end": any(len(ways) < 2 for (x, y), ways in maze.ways.items() if reached[y, x]),
        "no tunnel": not reached[:, 0].any(),
    }
    return [fault for fault, is_found in checks.items() if is_found]


def test_the_check_finds_each_fault():
    assert faults_of("%%%%%%\n%P.%.%\n%%%%%%") == ["lopsided", "out of reach", "dead end", "no tunnel"]


@pytest.mark.parametrize("game", ["pacman", "mspacman"])
def test_generated_mazes_are_sound_and_differ(game):
    stages = [generate_stage(game, seed) for seed in range(100)]
    assert [faults_of(stage.texts[0]) for stage in stages] == [[]] * len(stages)
    assert len({stage.texts[0].split("\n", 2)[2] for stage in stages}) > 95
    assert GAMES[game].describe_stage(stages[0])["ghosts"] == 4


def test_a_seed_gives_one_maze():
    assert generate_stage.__wrapped__("mspacman", 5) == generate_stage.__wrapped__("mspacman", 5)


def test_the_arenas_differ_in_size_and_exit():
    facts = [GAMES["deadend"].describe_stage(generate_stage("deadend", seed)) for seed in range(20)]
    assert all(len({each[key] for each in facts}) > 1 for key in ("width", "exit_width"))


@pytest.mark.parametrize("game", GAMES)
def test_the_generated_stage_follows_the_seed(game):
    setup = parse_setup(game, stage="Generated", seed=3)
    assert setup.stage == generate_stage(game, 3) != generate_stage(game, 4) == changed(setup, seed=4).stage
    assert setup.words()[1:3] == ["--stage", "generated"]
    assert not setup.is_standard  # or a lucky maze would top the table of the shipped ones
    assert parse_setup(game, mode="outwit", stage="generated") == parse_setup(game, mode="outwit")


def test_each_seed_of_a_sweep_plays_the_maze_that_run_plays(tmp_path):
    (path := tmp_path / "grid.toml").write_text('game = "pacman"\nstage = "generated"\nseeds = 3')
    stages = [job.setup.stage for job in plan_sweep(read_sweep(path)).jobs]
    assert stages == [parse_setup("pacman", stage="generated", seed=seed).stage for seed in range(3)]
    assert len(set(stages)) == 3
