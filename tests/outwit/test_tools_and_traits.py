"""Each tactic gets the player away from a plain ghost, and fails against the trait that resists it."""

import pytest

from outwit.ring import BOTTOM, Ring
from preyground.worlds.contract.events import EventKind
from preyground.worlds.engine.moves import LEFT, RIGHT, STAY
from preyground.worlds.outwit.tables import phases
from preyground.worlds.outwit.tables.tactics import TACTICS, TOOLS
from preyground.worlds.outwit.tables.traits import TRAITS


def dash_at_it(ring):
    return ring.place(20, RIGHT, 23, LEFT).play(RIGHT, 60, "dash")


def use_and_run(tool):
    return lambda ring: ring.place(15, RIGHT, 11, RIGHT).play(RIGHT, 110, tool)


def turn_back_late(ring):
    return ring.place(25, RIGHT, 27, LEFT).play(LEFT, 100)


def take_the_tunnel(ring):
    return ring.place(2, LEFT, 7, LEFT, BOTTOM).play(LEFT, 120)


def eat_the_power_pill(ring):
    return ring.place(12, RIGHT, 8, RIGHT, BOTTOM).play(RIGHT, 100)


ESCAPES = {
    "dash": (dash_at_it, "blocker"),
    "decoy": (use_and_run("decoy"), "tracker"),
    "freeze": (use_and_run("freeze"), "furnace"),
    "snare": (use_and_run("snare"), "floater"),
    "roar": (use_and_run("roar"), "daredevil"),
    "turn_back": (turn_back_late, "snapper"),
    "tunnel": (take_the_tunnel, "tunneller"),
    "power_pill": (eat_the_power_pill, "ironclad"),
}


@pytest.mark.parametrize("tactic", ESCAPES)
def test_a_tactic_fails_against_its_counter_and_no_other_trait(tactic):
    escape, counter = ESCAPES[tactic]
    rings = {trait.name: escape(Ring(trait.name, ",".join(TOOLS))) for trait in TRAITS}
    assert [name for name, ring in rings.items() if ring.is_caught] == [counter]
    assert rings[""].status.tactics[tactic] == 1
    (catch,) = rings[counter].happened(EventKind.CAUGHT)
    assert TACTICS[catch.detail].name == tactic


def test_every_tactic_has_one_counter_and_every_trait_a_weakness():
    assert sorted(trait.resists for trait in TRAITS) == list(range(len(TACTICS)))
    assert all(trait.stunned_by or trait.stun_factor > 1 or trait.speed < 1 for trait in TRAITS[1:])


def test_running_into_a_ghost_without_a_dash_is_a_catch():
    assert Ring().place(20, RIGHT, 23, LEFT).play(RIGHT, 60).is_caught


def test_a_decoy_holds_a_ghost_where_it_was_left_until_it_fades():
    ring = Ring().place(15, RIGHT, 11, RIGHT).play(RIGHT, 150, "decoy")
    assert ring.view.decoy == ring.view.opponents[0] == (15, 1)
    ring.play(STAY, 60)
    assert ring.view.decoy is None
    assert ring.view.opponents[0] != (15, 1)


def test_a_frozen_ghost_can_be_walked_through_and_is_not_eaten():
    ring = Ring(tools="freeze").place(20, RIGHT, 23, LEFT).play(RIGHT, 60, "freeze")
    assert (ring.is_caught, ring.view.opponents, ring.view.eaten) == (False, ((23, 1),), (True,))
    assert not ring.happened(EventKind.OPPONENT_EATEN)


def test_a_snare_stuns_the_ghost_that_steps_on_it():
    ring = Ring(tools="snare").place(15, RIGHT, 11, RIGHT).play(RIGHT, 60, "snare")
    assert ring.view.edible == (True,)
    assert ring.ghost.place[0] == pytest.approx(15, abs=0.75)


def test_a_roar_turns_a_near_ghost_away():
    assert Ring(tools="roar").place(20, RIGHT, 24, LEFT).play(STAY, 90, "roar").view.opponents[0][0] > 28


def test_the_other_tool_stuns_a_counter_which_can_then_be_eaten():
    ring = Ring("blocker").place(20, RIGHT, 23, LEFT).play(RIGHT, 40, "decoy")
    assert [event.points for event in ring.happened(EventKind.OPPONENT_STUNNED)] == [300]
    assert [event.points for event in ring.happened(EventKind.OPPONENT_EATEN)] == [200]
    assert ring.ghost.phase == phases.AWAY


def test_a_tool_does_nothing_until_it_has_recharged():
    ring = Ring(opponent_speed=0.05).play(STAY, 299, "dash")
    assert ring.view.tools == ("decoy",)
    assert ring.play(STAY, 1, "dash").status.tactics["dash"] == 1
    assert ring.play(STAY, 1).view.tools == ("dash", "decoy")
    assert ring.play(STAY, 1, "dash").status.tactics["dash"] == 2


def test_a_tool_that_is_not_carried_does_nothing():
    ring = Ring(tools="decoy").place(20, RIGHT, 23, LEFT).play(RIGHT, 60, "dash")
    assert ring.is_caught
    assert "dash" not in ring.status.tactics


def test_turning_back_far_from_any_ghost_is_no_tactic():
    assert Ring().place(10, RIGHT, 30, LEFT).play(LEFT, 10).status.tactics["turn_back"] == 0


def test_a_newborn_hatches_where_the_old_ghost_stood_and_is_harmless_until_then():
    ring = Ring().place(20, RIGHT, 23, LEFT).play(STAY, 1)
    ring.team = Ring("snapper").team
    ring.play(RIGHT, 100)
    assert (ring.is_caught, ring.ghost.phase, ring.view.traits) == (False, phases.HATCHING, ("snapper",))
    assert ring.play(RIGHT, 25).happened(EventKind.HATCHED)[0].place[0] == pytest.approx(23, abs=0.2)


def test_a_snapper_lunges_further_at_a_player_who_keeps_turning_back():
    def is_caught_after(earlier_turns, tool=None):
        ring = Ring("snapper")
        for _ in range(earlier_turns):
            ring.place(25, RIGHT, 31, LEFT).play(LEFT, 2).place(10, LEFT, 35, LEFT).play(STAY, 70)
        return ring.play(STAY, 30, tool).place(25, RIGHT, 30, LEFT).play(LEFT, 100).is_caught

    assert (is_caught_after(0), is_caught_after(2), is_caught_after(2, "dash")) == (False, True, False)
