"""Pounces, the score, the clock and the pellets, worked by hand in a ring."""

import pytest

from outwit.ring import Ring
from preyground.worlds.contract.events import EventKind
from preyground.worlds.engine.moves import LEFT, RIGHT, STAY
from preyground.worlds.outwit.tables import phases


def marked(trait=None):
    """The player runs right along the top with the ghost behind, until it marks a pounce."""
    ring = Ring(trait, pounces=True).place(10, RIGHT, 3, RIGHT)
    ring.state.run["next_pounce"] = 0
    return ring.play(RIGHT, 200, until=lambda: ring.view.pounces)


def test_a_pounce_marks_the_stretch_ahead_and_catches_a_player_who_runs_on():
    ring = marked()
    x, marked_at = ring.view.player[0], ring.status.seconds
    assert ring.view.pounces == (tuple((x + ahead, 1) for ahead in range(13, 6, -1)),)
    assert ring.play(RIGHT, 200).happened(EventKind.CAUGHT_BY_POUNCE)
    assert ring.status.seconds - marked_at > 1.2


def test_leaving_the_route_is_a_fake_out_and_the_crashed_ghost_is_edible_for_a_moment():
    ring = marked().play(STAY, 95)
    assert [event.points for event in ring.happened(EventKind.FAKE_OUT)] == [200]
    assert (ring.view.edible, ring.view.pounces, ring.status.tactics["fake_out"]) == ((True,), (), 1)
    assert ring.play(LEFT, 150).view.edible == (False,)


def test_an_acrobat_lands_on_its_feet_and_a_snapper_stays_down_twice_as_long():
    acrobat, snapper, plain = (marked(trait).play(STAY, 95) for trait in ("acrobat", "snapper", None))
    assert acrobat.ghost.phase == phases.HUNTING
    assert not acrobat.happened(EventKind.FAKE_OUT)
    assert snapper.ghost.seconds_left == pytest.approx(plain.ghost.seconds_left + 2.5)


def test_a_player_who_stands_still_is_pounced_on_where_they_stand():
    ring = Ring(pounces=True, opponent_speed=0.05).place(20, RIGHT, 10, RIGHT).play(STAY, 600)
    assert ring.happened(EventKind.CAUGHT_BY_POUNCE)


def test_a_trick_pays_nothing_to_a_player_who_has_stopped_eating():
    ring = marked()
    ring.state.run["fed_until"] = 0
    assert [event.points for event in ring.play(STAY, 95).happened(EventKind.FAKE_OUT)] == [0]


def test_sixty_pellets_raise_the_multiplier():
    ring = Ring(opponent_speed=0.05)
    ring.state.run["meter"] = 57
    ring.play(RIGHT, 5 * 8)
    assert (ring.status.score, ring.status.multiplier) == (3 * 10 + 2 * 20, 2)


@pytest.mark.parametrize(("difficulty", "points"), [("relaxed", 25), ("even", 50), ("fierce", 75)])
def test_the_difficulty_scales_every_point(difficulty, points):
    assert Ring(difficulty=difficulty).play(RIGHT, 5 * 8).status.score == points


def test_a_catch_costs_the_multiplier_and_four_seconds_but_keeps_the_score_and_the_pellets():
    ring = Ring().place(20, RIGHT, 26, LEFT)
    ring.state.run["meter"] = 120
    status = ring.play(RIGHT, 100).status
    assert (status.catches, status.multiplier, status.score) == (1, 1, 90)
    assert status.seconds + status.seconds_left == pytest.approx(296)
    assert (ring.play().view.player, ring.view.pellets[1, 21]) == ((20, 1), False)


def test_the_run_ends_with_its_clock():
    ring = Ring(run_seconds=10, opponent_speed=0.05).play(STAY, 1000)
    assert (ring.status.seconds, ring.state.clock["game_over"].item()) == (10, True)


def test_ghosts_speed_up_with_the_clock_alone():
    def cells_run(lost_seconds):
        ring = Ring().place(40, RIGHT, 5, RIGHT)
        ring.state.run["lost_ticks"] = 60 * lost_seconds
        return ring.play(STAY, 80).ghost.place[0] - 5

    assert (cells_run(0), cells_run(290)) == pytest.approx((6.8, 8), abs=0.15)
