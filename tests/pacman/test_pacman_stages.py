"""The shipped stages and teams against the paper, and the limits of a user's stage."""

import numpy as np
import pytest

from preyground.lab.summary import assess_team
from preyground.learning.offline import classify
from preyground.store.teams import find_team
from preyground.worlds.contract.game import WorldOptions
from preyground.worlds.maze.text import read_layout
from preyground.worlds.pacman import GAME, paper


def assess(world, team, bot="adv", rounds=500):
    return assess_team(world, find_team(world, team), world.bot(bot), world.metric(), 1234, rounds)


@pytest.mark.parametrize("stage", GAME.stages)
def test_a_shipped_stage_is_drawn_as_the_paper_asks(stage):
    layout = read_layout(GAME.stage_path(stage))
    floor = ~layout.walls
    assert (layout.width, layout.height, len(layout.ghosts)) == (19, 29, 4)
    assert np.array_equal(layout.pellets, layout.pellets[:, ::-1])
    assert np.array_equal(floor, floor[:, ::-1])
    assert not (floor[1:, 1:] & floor[:-1, 1:] & floor[1:, :-1] & floor[:-1, :-1]).any(), "an open room"
    assert all(len(layout.neighbours((x, y))) > 1 for y, x in np.argwhere(floor)), "a dead end"
    assert layout.complexity() == pytest.approx(paper.COMPLEXITY[stage], abs=0.02)


def test_the_easy_stages_differ_in_shape_alone():
    first, second = (read_layout(GAME.stage_path(stage)) for stage in ("easy-a", "easy-b"))
    assert round(first.complexity(), 2) == round(second.complexity(), 2)
    assert (first.walls != second.walls).sum() > 50


def test_lifetimes_match_table_one_of_the_paper():
    errors = []
    for stage, bots in paper.BASELINES.items():
        world = GAME.open(WorldOptions(GAME.load_stage(stage)))
        for bot, published in bots.items():
            random, followers = (
                assess(world, team, bot, 200)["interest"] for team in ("random", "followers")
            )
            assert followers > random
            errors += [random - published[0], followers - published[1]]
    assert len(errors) == 24
    assert np.abs(errors).mean() <= 0.08


@pytest.mark.parametrize("team", paper.BREEDING.classes)
def test_an_off_line_team_is_of_the_class_it_is_named_for(normal, team):
    assert classify(paper.BREEDING, assess(normal, team, rounds=1000)["spatial_diversity"]) == team


def test_the_lively_team_has_high_interest_and_the_dull_team_low(normal):
    assert assess(normal, "lively")["interest"] >= 0.70
    assert assess(normal, "dull")["interest"] < 0.4


def test_a_copy_of_a_shipped_stage_keeps_the_papers_limits(scene):
    copy = scene(*GAME.stage_path("hard").read_text().replace("%", "#").splitlines())
    assert (copy.world.metric().t_max, copy.world.metric().t_min) == (466, 63)


def test_another_stage_takes_its_limits_from_play(scene):
    # Alone, RB clears it in 13 steps. With the ghost there, its only move is fatal.
    metric = scene("%" * 16, "%PG............%", "%" * 16).world.metric()
    assert (metric.t_max, metric.t_min) == (13, 1)


def test_a_stage_without_catches_has_a_t_min_of_nought(scene):
    metric = scene("%%%%%%", "%P.%G%", "%%%%%%").world.metric()
    assert (metric.t_max, metric.t_min) == (10, 0)
