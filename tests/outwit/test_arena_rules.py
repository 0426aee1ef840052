"""Outwit's rules in Dead End, on small hand-worked cases. The Cat runs 80 pixels in a second's 60 ticks."""

from itertools import combinations
from math import dist

import numpy as np
import pytest

from outwit.ring import Case
from preyground.match.setup import GeneratedStage
from preyground.worlds.contract.events import EventKind
from preyground.worlds.contract.game import RoundKind, WorldOptions
from preyground.worlds.engine.moves import DOWN, LEFT, RIGHT, STAY, UP
from preyground.worlds.engine.seats import COMMANDED, PACK, Player, scripted_team
from preyground.worlds.engine.state import CAUGHT, PLAYING, WON, new_rounds
from preyground.worlds.outwit.tables import phases
from preyground.worlds.outwit.tables.settings import RunSettings
from preyground.worlds.outwit.tables.tactics import command_of
from preyground.worlds.outwit.tables.traits import NO_TRAIT, TRAIT_NUMBERS
from preyground.worlds.outwit.world.base import open_outwit
from preyground.worlds.registry import GAMES

ARENA = "format: 1\nsize: 400 x 400\nexit: 100 at 200\ndogs: 4\n" + "".join(
    f"dog: {x}, 60\n" for x in (140, 180, 220, 260)
)
CHASER = 3  # the seat of the Dog that always runs straight at the Cat
NEVER = 10**6


class Crossing(Case):
    """The Cat at `cat`, with no fish and no pounces. Only the Dogs that are given a place take part."""

    def __init__(self, cat, dogs=None, trait=None):
        options = WorldOptions(GeneratedStage("Square", (ARENA,)), RoundKind.FULL, 4)
        self.world = open_outwit(GAMES["deadend"].open(options), RunSettings())
        traits = np.full(4, TRAIT_NUMBERS.get(trait, NO_TRAIT), np.int8)
        self.team, self.state = scripted_team(PACK, 4)._replace(traits=traits), self.world.new_state(1)
        self.play(STAY, 0)
        state = self.state
        state.prey["x"], state.prey["y"] = state.field.path[:] = cat
        state.field.fish["is_there"], state.run["next_pounce"] = False, NEVER
        state.opponents["phase"], state.opponents["timer"] = phases.AWAY, NEVER
        for seat, place in (dogs or {}).items():
            dog = state.opponents[seat]
            dog["phase"], dog["timer"], dog["x"], dog["y"] = phases.HUNTING, 0, *place

    def play(self, move, ticks, tool=None):
        player = Player(COMMANDED, commands=np.array([command_of(move, tool), move], np.int8))
        self.world.advance(self.state, self.team, player, new_rounds(1), max_ticks=ticks)
        return self.state.clock["outcome"].item()

    @property
    def events(self):
        return [event.kind for event in self.world.events_since(self.state, 0)]


def test_reaching_the_exit_pays_and_begins_another_crossing():
    crossing = Crossing((200, 50))
    assert crossing.play(UP, 30) == WON
    assert (crossing.status.score, crossing.status.clears) == (300, 1)
    assert crossing.play(STAY, 1) == PLAYING
    assert (crossing.view.player[1], len(crossing.view.fish)) == (390, 3)


def test_the_wall_beside_the_exit_is_no_way_out():
    assert Crossing((100, 50)).play(UP, 60) == PLAYING


def test_a_fish_pays_once():
    crossing = Crossing((200, 300))
    crossing.state.field.fish[0] = (True, 200, 250)
    crossing.play(UP, 20)
    assert crossing.status.score == 0
    crossing.play(UP, 40)
    assert (crossing.status.score, crossing.view.fish) == (100, ())


@pytest.mark.parametrize(("x", "pixels"), [(200, 80), (20, 104), (380, 104)])
def test_the_cat_runs_faster_up_a_verge(x, pixels):
    crossing = Crossing((x, 300))
    crossing.play(UP, 60)
    assert 300 - crossing.view.player[1] == pytest.approx(pixels)


def test_a_verge_slows_a_dog_unless_it_is_a_climber():
    def pixels_run(x, trait=None):
        crossing = Crossing((x, 390), {CHASER: (x, 100)}, trait)
        crossing.play(STAY, 60)
        return crossing.view.opponents[CHASER][1] - 100

    assert pixels_run(20) == pytest.approx(0.55 * pixels_run(200))
    assert pixels_run(200, "climber") < pixels_run(200) < pixels_run(20, "climber")


@pytest.mark.parametrize(
    ("x", "dogs", "uses"), [(10, {CHASER: (130, 200)}, 1), (10, {}, 0), (60, {CHASER: (180, 200)}, 0)]
)
def test_a_wall_run_counts_once_and_only_in_a_verge_with_a_dog_near(x, dogs, uses):
    crossing = Crossing((x, 350), dogs)
    crossing.play(UP, 60)
    assert crossing.status.tactics["wall_run"] == 0
    crossing.play(UP, 100)
    assert crossing.status.tactics["wall_run"] == uses


@pytest.mark.parametrize(("trait", "outcome"), [(None, PLAYING), ("climber", CAUGHT)])
def test_a_climber_ends_a_wall_run(trait, outcome):
    assert Crossing((10, 350), {CHASER: (120, 160)}, trait).play(UP, 190) == outcome


@pytest.mark.parametrize(
    ("tool", "trait", "outcome"), [(None, None, CAUGHT), ("dash", None, PLAYING), ("dash", "blocker", CAUGHT)]
)
def test_a_dash_passes_through_any_dog_but_a_blocker(tool, trait, outcome):
    assert Crossing((200, 300), {CHASER: (200, 250)}, trait).play(UP, 60, tool) == outcome


def test_a_dash_does_not_end_inside_a_dog():
    # The dash is 90 pixels long, and the Dog comes 13 pixels to meet it.
    assert Crossing((200, 300), {CHASER: (200, 195)}).play(UP, 60, "dash") == PLAYING


def test_a_dash_against_a_wall_still_ends():
    assert Crossing((200, 390), {CHASER: (200, 365)}).play(DOWN, 60, "dash") == CAUGHT


@pytest.mark.parametrize(("trait", "is_fooled"), [(None, True), ("snapper", False)])
def test_turning_back_sends_a_near_dog_skidding_the_old_way(trait, is_fooled):
    crossing = Crossing((200, 300), {CHASER: (190, 225)}, trait)
    crossing.play(LEFT, 10)
    x, _ = crossing.view.opponents[CHASER]
    crossing.play(RIGHT, 30)
    assert (crossing.view.opponents[CHASER][0] < x) == is_fooled


def test_dithering_does_not_hold_a_dog_off():
    crossing = Crossing((200, 300), {CHASER: (200, 230)})
    assert any(crossing.play(move, 5) == CAUGHT for move in [LEFT, RIGHT] * 60)


def test_dogs_that_run_to_one_decoy_do_not_stand_on_each_other():
    crossing = Crossing((200, 300), dict(enumerate([(150, 250), (180, 240), (220, 240), (250, 250)])))
    crossing.play(DOWN, 170, "decoy")
    assert max(dist(dog, (200, 300)) for dog in crossing.view.opponents) < 50
    assert min(dist(*pair) for pair in combinations(crossing.view.opponents, 2)) > 20


def marked_crossing():
    """The Cat has run up the middle for 100 ticks, and a pounce has just been marked."""
    crossing = Crossing((200, 390), {CHASER: (390, 200)})
    crossing.state.run["next_pounce"] = 0
    crossing.play(UP, 100)
    return crossing


def test_a_lane_lies_ahead_of_the_cat_and_catches_it_if_it_runs_on():
    crossing = marked_crossing()
    (lane,) = crossing.view.pounces
    assert all(x == pytest.approx(200) and y < crossing.view.player[1] for x, y in lane)
    assert crossing.play(UP, 100) == CAUGHT
    assert crossing.status.pounce_catches == 1


def test_stepping_out_of_a_lane_is_a_fake_out():
    crossing = marked_crossing()
    crossing.play(UP, 18)
    crossing.play(LEFT, 20)
    assert crossing.play(UP, 60) == PLAYING
    assert EventKind.FAKE_OUT in crossing.events
    assert crossing.view.edible[CHASER]
