"""Under the director only the hunt changes."""

import numpy as np

from mspacman.position import Position, open_stage
from preyground.learning.player_model.choices import new_route_table
from preyground.learning.rollouts import play_rounds
from preyground.worlds.engine.moves import LEFT, RIGHT, STAY, UP
from preyground.worlds.engine.seats import HUNTERS, Team
from preyground.worlds.engine.state import CAUGHT
from preyground.worlds.maze.gliding import TILE
from preyground.worlds.maze.player_model.features import BLUE_GHOST, FEATURES, FRUIT, GHOST_WITHIN, POWER_PILL
from preyground.worlds.mspacman.arcade import PINK, RED
from preyground.worlds.mspacman.hunters import DIRECTING
from preyground.worlds.player_model.definition import OPTIONS, VIEWS


def hunted_by(**genes):
    game = Position("rose", brain=HUNTERS).without_ghosts()
    for sense, weight in genes.items():
        game.team.weights[:, DIRECTING.features.index(sense.replace("_", " "))] = weight
    return game


def features_of(game):
    tables = np.zeros((VIEWS, OPTIONS, len(FEATURES)), np.float32)
    game.world.modelling.record_moves(game.board, game.state, new_route_table().ravel(), tables)
    return tables


def test_a_hunter_follows_its_genes_at_the_arcades_speed_and_never_turns_back():
    for genes, player, heading in (
        ({"chase": 9}, (1, 23), LEFT),
        ({"turn_back": 99, "chase": 9}, (11, 23), RIGHT),
    ):
        game = hunted_by(**genes).put_player(*player).put_ghost(RED, 6, 23, UP)
        game.run(4)
        assert game.ghost_point(RED) == (6 * TILE + (300 if heading == RIGHT else -300), 23 * TILE)


def test_the_model_sees_ghosts_as_late_as_it_is_told():
    game = hunted_by().without_pills().put_player(5, 29).put_ghost(RED, 11, 29, LEFT, offset=1)
    game.step(STAY, 4)
    assert game.tile(game.ghosts[RED]) == (7, 29)
    gaps = 8 - features_of(game)[:4, STAY, GHOST_WITHIN : GHOST_WITHIN + 8].sum(axis=1)
    assert gaps.tolist() == [2, 3, 4, 5]


def test_the_model_notes_power_pills_blue_ghosts_and_fruit():
    game = hunted_by().put_player(1, 26).put_ghost(PINK, 4, 23, RIGHT, frightened=True)
    game.fruit["cell"] = game.cell(4, 29)
    noted = features_of(game)[0][:, [POWER_PILL, BLUE_GHOST, FRUIT]]
    assert noted[:2].tolist() == [[0, 1, 0], [1, 0, 1]]  # up, then down


def test_higher_teams_on_the_ladder_catch_more():
    world, player = open_stage(), open_stage().bot("person")
    ladder = DIRECTING.ladder[0], DIRECTING.untrained, DIRECTING.ladder[-1]
    rungs = [play_rounds(world, Team(HUNTERS, rung), player, 5, 150) for rung in ladder]
    hazards = [(rounds["outcome"] == CAUGHT).sum() / rounds["lifetime"].sum() for rounds in rungs]
    assert hazards == sorted(hazards)
    assert hazards[-1] > 2 * hazards[0]


def test_only_a_hunting_ghost_shows_its_network():
    game = hunted_by(chase=1).put_player(1, 23).put_ghost(RED, 6, 23, UP)
    senses, moves = game.world.thoughts(game.state, game.team, RED)
    assert (list(senses.labels), np.argmax(moves.activity)) == (list(DIRECTING.features), LEFT)
    assert game.world.thoughts(game.state, game.team, PINK) == []
