"""With NUMBA_DISABLE_JIT=1 the rules run as plain Python, and play the same games as when compiled."""

import json
import os
import subprocess
import sys

from preyground.match.build import open_world
from preyground.match.options import parse_setup
from preyground.store.teams import find_team
from preyground.worlds.engine.state import new_rounds
from preyground.worlds.registry import GAMES

STEPS = 60
OUTWIT_TICKS = 600  # long enough for a pounce


def states_after_play():
    """Each game's default match, and its hunters and Outwit's pack against the modelled player."""
    found = {}
    for game in GAMES.values():
        world = open_world(parse_setup(game.name))
        sides = {game.default_team: world.bot(game.default_bot), "hunters": world.modelling.player()}
        for team, player in sides.items():
            state, rounds = world.new_state(3), new_rounds(STEPS)
            progress = world.advance(state, find_team(world, team), player, rounds, STEPS)
            assert progress.steps == STEPS
            kept = (
                rounds["outcome"],
                rounds["score"],
                state.clock,
                state.rng,
                state.visits,
                state.turn_counts,
            )
            found[f"{game.name} {team}"] = [str(array.tolist()) for array in kept]
        world = open_world(parse_setup(game.name, mode="outwit"))
        state, team = world.new_state(3), find_team(world, "pack")
        world.advance(state, team, world.modelling.player(), new_rounds(STEPS), max_ticks=OUTWIT_TICKS)
        assert sum(world.status(state).tactics.values()) > 0
        found[f"{game.name} outwit"] = [
            str(each.tolist()) for each in (state.run, state.opponents, state.rng)
        ]
    return found


def test_plain_python_plays_the_same_games_as_compiled_code():
    printed = subprocess.check_output([sys.executable, __file__], env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    assert json.loads(printed) == states_after_play()


if __name__ == "__main__":
    print(json.dumps(states_after_play()))
