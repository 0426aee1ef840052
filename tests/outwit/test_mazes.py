import numpy as np
import pytest

from preyground.match.modes.outwit.stages import ARENAS, generate_stage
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
    stages = [generate_stage(game, seed, seed % 3) for seed in range(100)]
    assert [faults_of(stage.texts[0]) for stage in stages] == [[]] * len(stages)
    assert len({stage.texts[0].split("\n", 2)[2] for stage in stages}) > 95
    assert GAMES[game].describe_stage(stages[0])["ghosts"] == 4


def test_a_seed_gives_one_maze():
    assert generate_stage.__wrapped__("mspacman", 5, 1) == generate_stage.__wrapped__("mspacman", 5, 1)


def test_the_arenas_differ_in_size_exit_and_dogs():
    facts = [GAMES["deadend"].describe_stage(generate_stage("deadend", 1, n)) for n in range(len(ARENAS))]
    assert all(len({each[key] for each in facts}) > 3 for key in ("width", "exit_width", "dogs"))
