"""What the built-in players sense, and how well they play."""

import json

import numpy as np
import pytest

from mspacman.position import Position, open_stage
from preyground.files import ASSETS
from preyground.learning.agent_training import Training, Trial, play_trial, train_agents
from preyground.learning.recipe import Recipe
from preyground.store.agents import read_checkpoint, resume_training
from preyground.worlds.engine.moves import DOWN, LEFT, OPPOSITE, RIGHT, UP
from preyground.worlds.engine.rng import WORLD_STREAM
from preyground.worlds.engine.state import copy_state, new_rounds
from preyground.worlds.maze.graph import WALL
from preyground.worlds.mspacman import champion_senses, paper
from preyground.worlds.mspacman.arcade import PINK, RED

PILL, POWER_PILL, DANGER, EDIBLE, FRUIT = range(5)


def move_of(game, player, state=None):
    state = copy_state(state or game.state)
    game.world.advance(state, game.team, player, new_rounds(1), max_ticks=1)
    return state.clock[0]["move"], state


def drawn_to(game, thing, sign=1, network="esnet"):
    """The move of a network with one hidden unit that reads one input."""
    weights = np.zeros(paper.GENES)
    weights[thing], weights[paper.HIDDEN * (paper.INPUTS + 1)] = 1, sign
    return move_of(game, game.world.networks[network].player(weights))[0]


def test_esnet_has_141_weights():
    assert open_stage().networks["esnet"].genes == 141


def test_each_of_esnets_inputs_is_the_nearness_of_its_own_thing():
    game = Position("rose").without_ghosts().without_pills().put_player(6, 23)
    game.state.no_pill[game.cell(2, 23)] = game.state.no_power_pill[game.cell(6, 26)] = 0
    game.put_ghost(RED, 6, 18, UP).put_ghost(PINK, 11, 23, RIGHT, frightened=True)
    game.fruit["cell"] = game.cell(1, 24)
    assert [drawn_to(game, thing) for thing in range(5)] == [LEFT, DOWN, UP, RIGHT, LEFT]
    assert drawn_to(game, DANGER, sign=-1) != UP


def test_straight_line_distances_ignore_walls():
    game = Position("%%%%%%%\n%.%P  %\n% %%% %\n%     %\n%%%%%%%\n%G%%%%%\n%%%%%%%\n").put_player(4, 1)
    assert (drawn_to(game, PILL), drawn_to(game, PILL, network="esnet-straight")) == (RIGHT, LEFT)


def test_randnet_draws_new_weights_for_each_game_and_keeps_them_through_its_lives():
    game, genes = Position(), {}
    for _ in range(12):
        game.world.advance(game.state, game.team, game.world.bot("randnet"), new_rounds(1))
        genes.setdefault(int(game.clock["game"]), set()).add(game.state.genes.tobytes())
    assert {len(seen) for seen in genes.values()} == {1}
    assert len(set.union(*genes.values())) == len(genes) > 1
    assert -1 <= game.state.genes.min() < -0.9 < 0.9 < game.state.genes.max() <= 1


def test_randdir_mostly_keeps_going_where_the_random_player_does_not():
    def share_turned_back(bot):
        game, moves = Position().without_ghosts(), []
        for _ in range(300):
            game.world.advance(game.state, game.team, game.world.bot(bot), new_rounds(1), max_steps=1)
            moves.append(int(game.clock["move"]))
        return np.mean(np.take(OPPOSITE, moves[:-1]) == moves[1:])

    assert 0.05 < share_turned_back("randdir") < 0.3 < share_turned_back("random")


def test_the_champion_sees_a_trap_closing():
    game = Position("rose").without_ghosts().put_player(12, 29).put_ghost(RED, 1, 26, DOWN)
    _, state = move_of(game, game.world.bot("champion"))
    assert state.senses[LEFT, champion_senses.ESCAPES] == state.senses[LEFT, champion_senses.JUNCTIONS] == 0
    assert state.senses[UP, champion_senses.ESCAPES] == 1
    assert state.senses[UP, champion_senses.JUNCTIONS] > 0.5


def test_the_champions_foresight_matches_the_rules_to_the_frame():
    """Down a corridor with no way out, it foresees the very tile on which she is caught."""
    for level in (1, 2, 5, 21):
        for offset in range(-300, 320, 60):
            game = Position("%" * 24 + "\n%P" + "." * 20 + "G%\n" + "%" * 24 + "\n", level)
            game.put_ghost(RED, 21, 1, LEFT, offset)
            foreseen = (
                move_of(game, game.world.bot("champion"))[1].senses[RIGHT, champion_senses.FORESIGHT] * 24
            )
            game.run(1000, RIGHT)
            assert round(foreseen) == (game.play["score"] // 10)


@pytest.mark.parametrize("bot", ["champion", "esnet"])
def test_agents_decide_without_the_random_streams_or_the_fruits_route(bot):
    game, seen = Position(seed=2), set()
    player = game.world.bot(bot)
    for step in range(700):
        game.world.advance(game.state, game.team, player, new_rounds(1), max_steps=1)
        game.next_round()
        scrambled = copy_state(game.state)
        scrambled.rng[:] = step
        scrambled.fruit["route"], scrambled.fruit["step"] = step % 4, 0
        (move, ours), (other, theirs) = move_of(game, player), move_of(game, player, scrambled)
        assert move == other
        assert np.array_equal(ours.senses, theirs.senses)
        seen |= {"fruit"} if game.fruit["cell"] != WALL else set()
        seen |= {"chance"} if ours.rng[WORLD_STREAM] != game.state.rng[WORLD_STREAM] else set()
    assert seen == {"fruit", "chance"}


def test_the_players_rank_as_they_should_on_fresh_games():
    def mean(bot, games):
        return play_trial(open_stage(), Trial(open_stage().bot(bot), 2026, games)).mean()

    assert 5 * mean("randdir", 100) < mean("esnet", 60) < 30_000 < mean("champion", 2)


def test_esnet_learns():
    (result,) = train_agents(open_stage(), Recipe(generations=200, seed=3))
    assert result.curve[0] < 6175 < result.curve[-1] == result.best_score
    assert result.retest_mean < result.best_score


@pytest.mark.parametrize(("name", "generations"), [("esnet", 500), ("champion", 1)])
def test_a_shipped_agent_is_what_its_recorded_command_makes(name, generations):
    """If this fails, a rule or a sense has changed: train the agent again."""
    path, world = ASSETS / "agents" / f"{name}.json", open_stage()
    checkpoint = read_checkpoint(path)
    training = Training(world, checkpoint.recipe)
    for _ in range(generations):
        training.record([play_trial(world, trial).mean() for trial in training.trials()])
    assert (
        np.ravel(training.history).tolist() == checkpoint.scores[: generations * checkpoint.recipe.candidates]
    )
    assert json.loads(path.read_text())["command"].endswith(" ".join(checkpoint.recipe.options()))
    assert checkpoint.generations == checkpoint.recipe.generations


@pytest.mark.parametrize("name", ["esnet", "champion"])
def test_a_shipped_agent_follows_from_its_scores(name):
    path = ASSETS / "agents" / f"{name}.json"
    training = resume_training(path, open_stage(), read_checkpoint(path).recipe)
    assert np.allclose(training.best, open_stage().bot(name).weights)
