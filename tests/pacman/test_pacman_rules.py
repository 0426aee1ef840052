from math import log

import pytest

from preyground.worlds.contract.game import RoundKind
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.state import CAUGHT, PLAYING, SURVIVED, WON

HALL = ("%%%%%%%%%%%%", "%.P..     G%", "%%%%%%%%%%%%")
WALLED_OFF = ("%%%%%%%", "%P..%G%", "%%%%%%%")


def test_ghosts_move_on_every_second_step(scene):
    hall = scene(*HALL)
    assert [hall.play("stay").view.opponents[0][0] for _ in range(5)] == [10, 9, 9, 8, 8]


def test_walking_into_a_wall_is_standing_still(scene):
    hall = scene(*HALL).play("up")
    assert (hall.view.player, hall.view.step, hall.clock["move"]) == ((2, 1), 1, STAY)


def test_a_pellet_is_eaten_once_for_ten_points(scene):
    hall = scene(*HALL).play("right left right")
    assert hall.clock["score"] == 10
    assert hall.view.pellets[1].nonzero()[0].tolist() == [1, 4]


def test_a_power_pill_is_a_plain_pellet(scene):
    hall = scene("%%%%%%", "%.PoG%", "%%%%%%").play("right")
    assert (hall.clock["score"], hall.clock["outcome"]) == (10, PLAYING)
    assert hall.play("stay").clock["outcome"] == CAUGHT


def test_a_ghost_that_walks_into_the_player_catches_it(scene):
    hall = scene("%%%%%%", "%.P G%", "%%%%%%").play("stay stay stay stay stay")
    assert (hall.rounds["outcome"][0], hall.rounds["lifetime"][0]) == (CAUGHT, 4)


def test_nobody_passes_through_anybody(scene):
    hall = scene("%%%%%%", "%.PG %", "%%%%%%").play("stay right", ghosts="left")
    assert hall.clock["outcome"] == CAUGHT
    assert hall.view.opponents == (hall.view.player,) == ((3, 1),)


def test_a_pellet_under_a_ghost_is_not_eaten(scene):
    hall = scene("%%%%%", "%P.G%", "%%%%%").play("stay stay right")
    assert (hall.clock["outcome"], hall.clock["score"]) == (CAUGHT, 0)


def test_the_last_pellet_wins_before_the_ghosts_move(scene):
    hall = scene("%%%%%", "%P.G%", "%%%%%").play("stay right")
    assert (hall.clock["outcome"], hall.view.opponents) == (WON, ((3, 1),))


@pytest.mark.parametrize(("round_kind", "t_maxes"), [(RoundKind.PAPER, 1), (RoundKind.FULL, 3)])
def test_a_round_runs_out(scene, round_kind, t_maxes):
    cell = scene(*WALLED_OFF, round_kind=round_kind).play("stay " * 99)
    assert cell.rounds["outcome"][0] == SURVIVED
    assert cell.rounds["lifetime"][0] == t_maxes * cell.world.metric().t_max


def test_a_ghost_walled_in_stays_and_counts_no_visit(scene):
    cell = scene(*WALLED_OFF).play("stay stay right right")
    assert cell.view.opponents == ((5, 1),)
    assert cell.rounds[["outcome", "visits", "entropy"]][0].item() == (WON, 0, 0.0)


def test_an_open_border_is_a_tunnel_for_both_sides(scene):
    tunnel = scene("%%%%%%%%", "P  .   G", "%%%%%%%%").play("right stay", ghosts="right")
    assert tunnel.view.opponents == ((0, 1),)
    assert scene("%%%%%%%%", "P  .G   ", "%%%%%%%%").play("left").view.player == (7, 1)


def test_the_next_round_starts_afresh(scene):
    hall = scene(*WALLED_OFF).play("right right").play("stay")
    assert (hall.view.player, hall.view.step, hall.view.pellets.sum()) == ((1, 1), 1, 2)
    assert (hall.clock["game"], hall.clock["score"]) == (1, 0)


def test_a_round_records_visits_reversals_and_entropy(scene):
    # The ghost can only shuttle between its two cells: right, left, right.
    cell = scene("%%%%%%%%", "%P.%G %%", "%%%%%%%%").play("stay " * 6 + "right")
    assert cell.rounds[["visits", "cells", "reversals"]][0].item() == (3, 2, 2)
    assert cell.rounds["entropy"][0] == pytest.approx(-(2 / 3 * log(2 / 3) + 1 / 3 * log(1 / 3)))


def test_approach_counts_only_a_ghosts_own_moves(scene):
    hall = scene("%%%%%%%%%%%%%%%", "%.P      GG   %", "%%%%%%%%%%%%%%%")
    assert hall.play("right right right right", ghosts="left right").state.approach.tolist() == [2, -2]


def test_a_view_cannot_change_the_world(scene):
    view = scene(*HALL).play("stay").view
    for mask in (view.walls, view.pellets):
        with pytest.raises(ValueError, match="read-only"):
            mask[1, 1] = False
