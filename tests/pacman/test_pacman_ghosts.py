import numpy as np
import pytest

from preyground.worlds.engine.moves import DX, DY, RIGHT
from preyground.worlds.engine.seats import FOLLOWERS, NETWORK, RANDOM, Team
from preyground.worlds.pacman.opponents import GENES


def scripted(brain):
    return Team(brain, np.zeros((1, 0)))


def test_a_random_ghost_takes_each_open_way_alike(scene):
    cells = scene("%%%%%%", "%% %P%", "% G .%", "%%%%%%").ghost_cells(scripted(RANDOM), games=900)
    assert set(cells) == {(2, 1), (1, 2), (3, 2)}
    assert min(cells.values()) > 250


@pytest.mark.parametrize(
    ("rows", "cells"),
    [
        (("%G   %", "%  .P%", "%    %"), {(2, 1)}),  # the greater offset
        (("%G%  %", "%  .P%", "%    %"), {(1, 2)}),  # blocked, so the lesser
        (("%G   %", "%  . %", "%  P %"), {(2, 1), (1, 2)}),  # equal offsets
        (("%  % %", "% G%P%", "%% %.%"), {(2, 1), (1, 2), (2, 3)}),  # no move closes in, so any
    ],
)
def test_a_follower_shrinks_its_greater_offset(scene, rows, cells):
    assert set(scene("%%%%%%", *rows, "%%%%%%").ghost_cells(scripted(FOLLOWERS))) == cells


def network_move(genes, ghost, player, mate, walls):
    """The paper's 4-5-4 network in plain numpy."""
    size = np.array(walls.shape[::-1])
    senses = 8 * np.concatenate([np.subtract(player, ghost) / size, np.subtract(mate, ghost) / size])
    hidden = 1 / (1 + np.exp(-genes[:25].reshape(5, 5) @ [*senses, 1]))
    outputs = genes[25:].reshape(4, 6) @ [*hidden, 1]
    cells = [(ghost[0] + DX[move], ghost[1] + DY[move]) for move in np.argsort(-outputs)]
    return next(cell for cell in cells if not walls[cell[::-1]])


ROOM = ("%%%%%%%%%%", "%P.      %", "%    %   %", "%  G G   %", "%        %", "%      G %", "%%%%%%%%%%")


def test_networks_sense_the_player_and_the_nearest_mate_before_any_has_moved(scene):
    room, rng = scene(*ROOM), np.random.default_rng(0)
    starts, mates = [(3, 3), (5, 3), (7, 5)], [(5, 3), (3, 3), (5, 3)]
    for _ in range(100):
        weights = rng.uniform(-5, 5, (3, GENES))
        room.restart(0)
        view = room.play("stay stay", Team(NETWORK, weights)).view
        expected = (network_move(weights[n], starts[n], (1, 1), mates[n], view.walls) for n in range(3))
        assert view.opponents == tuple(expected)


def test_a_lone_network_senses_no_mate(scene):
    room, rng = scene("%%%%%%%", "%P.   %", "%   G %", "%     %", "%%%%%%%"), np.random.default_rng(0)
    for _ in range(50):
        weights = rng.uniform(-5, 5, (1, GENES))
        room.restart(0)
        view = room.play("stay stay", Team(NETWORK, weights)).view
        assert view.opponents[0] == network_move(weights[0], (4, 2), (1, 1), (4, 2), view.walls)


def test_a_network_may_turn_back(scene):
    weights = np.zeros((1, GENES))
    weights[0, 25 + 6 * RIGHT + 5] = 1  # the bias of "right"
    hall = scene("%%%%%%%", "%P. G %", "%%%%%%%")
    xs = [hall.play("stay stay", Team(NETWORK, weights)).view.opponents[0][0] for _ in range(3)]
    assert xs == [5, 4, 5]
