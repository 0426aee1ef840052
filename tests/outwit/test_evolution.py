"""OLL over traits: what is born, of whom, in whose place, and whether its evidence is true."""

import numpy as np
import pytest

from preyground.learning.trait_oll.encounters import replay
from preyground.learning.trait_oll.family import Member, TraitBirth
from preyground.match.modes.base import open_mode
from preyground.match.modes.outwit.wording import evidence
from preyground.match.options import parse_setup
from preyground.panel.outwit_maze import Dasher, Decoyer
from preyground.worlds.contract.events import EventKind
from preyground.worlds.engine.state import CAUGHT
from preyground.worlds.outwit.tables.tactics import DASH
from preyground.worlds.outwit.tables.traits import TRAIT_NUMBERS
from preyground.worlds.registry import GAMES


def opened(player="person", seconds=120, **options):
    return open_mode(parse_setup("mspacman", mode="outwit", player=player, run_seconds=seconds, **options))


def played(*arguments, **options):
    mode = opened(*arguments, **options)
    mode.play_games(range(1))
    return mode


@pytest.mark.parametrize(
    ("player", "counter", "other"), [(Dasher, "blocker", "tracker"), (Decoyer, "tracker", "blocker")]
)
def test_the_team_evolves_the_counter_to_the_tool_that_it_meets(player, counter, other):
    traits = played(player).run_figures()["traits"]
    assert traits.count(counter) >= 2
    assert other not in traits


def test_the_learner_finds_the_counter_by_trial_and_not_by_its_name():
    mode = opened(Dasher)
    table, rows = mode.world.board.tables.traits, [TRAIT_NUMBERS["blocker"], TRAIT_NUMBERS["tracker"]]
    table[rows] = table[rows[::-1]]
    mode.play_games(range(1))
    assert mode.run_figures()["traits"].count("tracker") >= 2


def test_with_learning_off_nothing_is_born():
    figures = played(Dasher, learner="off").run_figures()
    assert (figures["replacements"], figures["traits"]) == (0, [None] * 4)


@pytest.mark.parametrize("seed", range(3))
def test_the_escape_that_a_birth_shows_is_an_escape_and_the_child_ends_it(seed):
    mode = played(seed=seed)
    birth, escape = mode.births[-1], mode.learner.last_ended_escape
    *_, as_it_went = replay(mode.world, escape)
    *_, with_the_child = replay(mode.world, escape, birth.child.trait)
    assert as_it_went.clock["outcome"] != CAUGHT
    assert with_the_child.clock["outcome"] == CAUGHT
    assert 1 <= birth.ended <= birth.escapes
    assert escape.tactic == birth.tactic


def test_the_evidence_is_one_sentence_with_its_counts():
    pink, cyan = Member(1, seat=1, trait=0), Member(2, seat=2, trait=0)
    birth = TraitBirth(25.0, Member(4, 2, 1), pink, cyan, was_eaten=False, tactic=DASH, ended=5, escapes=7)
    said = evidence(GAMES["mspacman"], birth)
    assert said == "Pink's child would have caught you in 5 of your last 7 escapes by dash."


def test_a_replay_without_a_stand_in_repeats_the_run_tick_for_tick():
    mode, places = opened(seconds=60), {}
    while not mode.births:
        mode.move_on()
        mode.tick()
        places[mode.world.run_tick(mode.match.state)] = mode.world.picture(mode.match.state)
    states = list(replay(mode.world, mode.learner.last_ended_escape))
    assert len(states) > 30
    assert all(mode.world.picture(state) == places[mode.world.run_tick(state)] for state in states)


def test_the_first_child_replaces_a_ghost_that_was_eaten():
    cases = 0
    for seed in range(6):
        mode, eaten = opened(seconds=60, seed=seed), set()
        while not mode.births and not mode.ending:
            mode.move_on()
            mode.tick()
            eaten |= {
                event.opponent for event in mode.match.events() if event.kind is EventKind.OPPONENT_EATEN
            }
        if eaten and mode.births:
            cases += 1
            assert mode.births[0].was_eaten
            assert mode.births[0].replaced.seat in eaten
    assert cases >= 2


def test_the_family_tree_adds_up_to_the_team_on_the_field():
    mode = played(seconds=300)
    living = list(mode.learner.founders)
    for birth in mode.births:
        assert birth.parent in living
        assert birth.parent != birth.replaced == living[birth.child.seat]
        living[birth.child.seat] = birth.child
    assert [member.trait for member in living] == mode.learner.team.traits.tolist()
    assert len(mode.births) >= 5
    assert np.diff([birth.seconds for birth in mode.births]).min() == pytest.approx(25, abs=0.2)
