"""OLL's four steps, on ghosts whose moves can be worked out by hand."""

from dataclasses import replace
from math import log, sqrt

import numpy as np
import pytest

from preyground.lab.run import play
from preyground.lab.summary import assess_team
from preyground.learning.oll.online import Oll
from preyground.match.build import build_match
from preyground.match.controllers import Prey
from preyground.match.match import Match
from preyground.match.options import parse_setup
from preyground.worlds.contract.game import RoundKind, WorldOptions
from preyground.worlds.engine.moves import LEFT, RIGHT
from preyground.worlds.engine.seats import COMMANDED, NETWORK, Player, Team
from preyground.worlds.pacman import GAME
from preyground.worlds.pacman.opponents import GENES

PERIOD = 25


def keeps_going(move):
    genes = np.zeros(GENES)
    genes[25 + 6 * move + 5] = 50  # that output's bias, too large for a mutation to outweigh
    return genes


CHASER, FLEER = keeps_going(LEFT), keeps_going(RIGHT)


@pytest.fixture
def hall(tmp_path):
    """A player at the left of one corridor, and a cell for each ghost with this much room on either side."""

    def build(*rooms):
        row = "%P" + "." * 30 + "".join(f"%{' ' * left}G{' ' * right}" for left, right in rooms) + "%"
        (tmp_path / "hall.lay").write_text("\n".join(["%" * len(row), row, "%" * len(row)]))
        return GAME.open(WorldOptions(GAME.load_stage(str(tmp_path / "hall.lay")), RoundKind.FULL))

    return build


def after(world, members, steps=PERIOD, seed=0, **settings):
    """The learner after a person has stood still for `steps`."""
    settings = replace(world.breeding.oll, **{"mutation_probability": 0, **settings})
    learner = Oll(
        world, Team(NETWORK, np.array(members)), replace(world.breeding, oll=settings), world.metric(), seed
    )
    match = Match(world, Prey("human", Player(COMMANDED)), learner, seed)
    for _ in range(steps):
        match.tick()
    learner.finish_due_work()
    return learner


def bred(world, members, **settings):
    """The learners, of 100 seeds, that replaced a ghost in their first period."""
    learners = (after(world, members, seed=seed, **settings) for seed in range(100))
    return [learner for learner in learners if learner.replacements]


# In 12 moves the first ghost goes 4 left, then shuttles by the wall; the second goes 2 right and shuttles.
ROOMS = ((4, 0), (6, 2))
VISITS = np.array([1, 1, 5, 5, 6, 6]) / 24
ENTROPY = (-(VISITS @ np.log(VISITS)) / log(6)) ** 4


def test_a_generation_lasts_25_steps(hall):
    world = hall(*ROOMS)
    assert [after(world, [CHASER, FLEER], steps).generation for steps in (24, 25, 49, 50)] == [0, 1, 1, 2]


def test_a_rounds_end_cuts_the_period_short(hall):
    world = hall(*ROOMS)
    assert after(world, [CHASER, FLEER], steps=world.board.step_limit).generation == 4  # 25, 25, 25 and 15


def test_the_fittest_replaces_the_weakest_with_probability_one_less_the_entropy(hall):
    learners = bred(hall(*ROOMS), [CHASER, FLEER])
    assert len(learners) / 100 == pytest.approx(1 - ENTROPY, abs=0.12)
    for learner in learners:
        assert np.array_equal(learner.team.weights, [CHASER, CHASER])
        assert learner.born == [0, 1]


def test_perfectly_even_visits_stop_all_breeding(hall):
    assert not bred(hall((12, 0), (12, 12)), [CHASER, FLEER])


def test_fitness_with_the_papers_printed_sign_selects_the_ghost_that_flees(hall):
    learners = bred(hall((4, 6), (6, 2)), [CHASER, FLEER], fitness_sign=-1)
    assert learners
    assert all(np.array_equal(learner.team.weights, [FLEER, FLEER]) for learner in learners)


def test_mutation_is_gaussian_with_one_less_the_entropy_as_its_variance(hall):
    learners = bred(hall(*ROOMS), [CHASER, FLEER], mutation_probability=0.5)
    changes = np.array([learner.team.weights[1] - CHASER for learner in learners])
    assert (changes != 0).mean() == pytest.approx(0.5, abs=0.05)
    assert changes[changes != 0].std() == pytest.approx(sqrt(1 - ENTROPY), abs=0.05)
    assert changes.mean() == pytest.approx(0, abs=0.05)


def test_a_clone_that_does_no_better_in_its_trial_is_dropped(hall):
    world = hall((4, 0), (0, 1))  # the second can only shuttle, whatever its genes
    assert not bred(world, [CHASER, FLEER])
    assert bred(world, [CHASER, FLEER], pre_evaluation=False)


def test_pre_evaluation_does_not_change_the_real_game(hall):
    # With one way to go at each move, any team plays these games the same way.
    world = hall((0, 1), (0, 1))
    options = {"stage": world.options.stage, "opponents": "lively", "player": "cb"}
    learning, frozen = (
        build_match(parse_setup("pacman", learner=name, **options)) for name in ("oll", "off")
    )
    assert np.array_equal(play(learning, 20).rounds, play(frozen, 20).rounds)


def test_a_persons_recorded_moves_stand_in_for_them_in_the_trial(hall, monkeypatch):
    world, trials = hall(*ROOMS), []
    advance, moves = world.advance, [RIGHT, RIGHT, LEFT, RIGHT, LEFT] * 5

    def spy(state, team, player, rounds, *limits, **named):
        if len(player.commands) > 1:
            trials.append((world.describe(state).step, player.commands.tolist()))
        return advance(state, team, player, rounds, *limits, **named)

    monkeypatch.setattr(world, "advance", spy)
    for seed in range(10):
        learner = Oll(world, Team(NETWORK, np.array([CHASER, FLEER])), world.breeding, world.metric(), seed)
        match = Match(world, Prey("human", Player(COMMANDED)), learner, seed)
        for move in moves:
            match.tick(move)
        learner.finish_due_work()
    assert trials
    assert all(trial == (0, moves) for trial in trials)


def test_learning_is_the_same_a_tick_at_a_time(normal):
    whole, ticked = (build_match(parse_setup("pacman", opponents="dull", seed=3), normal) for _ in range(2))
    play(whole, 15)
    while ticked.games < 15:
        ticked.tick()
    ticked.learner.finish_due_work()
    assert whole.learner.replacements > 0
    assert np.array_equal(whole.learner.team.weights, ticked.learner.team.weights)


def test_oll_reaches_higher_interest_than_with_its_fitness_flipped(normal):
    def end(flip_fitness):
        match = build_match(parse_setup("pacman", opponents="hybrid", flip_fitness=flip_fitness), normal)
        play(match, 400)
        return assess_team(normal, match.learner.team, match.prey.player, match.metric, 0, 200)["interest"]

    assert end(flip_fitness=False) > end(flip_fitness=True) + 0.1
