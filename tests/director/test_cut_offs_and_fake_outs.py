"""Cut-offs and fake-outs arise in real play between the hunters and the modelled player."""

import numpy as np
import pytest

from preyground.learning.rollouts import play_rounds
from preyground.match.build import open_world
from preyground.match.options import parse_setup
from preyground.worlds.engine.seats import COMMANDED, HUNTERS, Player, Team
from preyground.worlds.engine.state import new_rounds
from preyground.worlds.hunters.forecast import CUT_OFF, FAKED_OUT
from preyground.worlds.registry import GAMES

MOST_STEPS = 20_000
FEINT_STEPS = 8  # no game takes longer to judge a feint


@pytest.fixture(scope="module", params=GAMES)
def world(request):
    return open_world(parse_setup(request.param))


def hunters(world):
    return Team(HUNTERS, world.directing.ladder[-1]).fitted(world.opponent_count)


def forecasts_until(world, event):
    """The hunters' forecast after each step, up to the first step with this event, and the state then."""
    state, team, player, seen = world.new_state(1), hunters(world), world.modelling.player(), []
    for _ in range(MOST_STEPS):
        world.advance(state, team, player, new_rounds(1), max_steps=1)
        seen.append(world.forecast(state, team))
        if state.clock["events"].item() & event:
            return seen, state
    pytest.fail(f"it did not happen in {MOST_STEPS} steps")


def test_an_interceptor_or_the_guard_cuts_off_a_player_who_keeps_to_the_predicted_route(world):
    forecasts, state = forecasts_until(world, CUT_OFF)
    cut_off = forecasts[-1].cut_off
    assert state.clock["cut_offs"].item() >= 1
    assert forecasts[-1].plans[cut_off.hunter].role != "chaser"
    assert (cut_off.x, cut_off.y) == pytest.approx(forecasts[-2].route[0][:2], abs=0.01)


def test_a_player_fakes_out_a_hunter_that_was_committed_to_a_prediction(world):
    forecasts, state = forecasts_until(world, FAKED_OUT)
    fakeout = forecasts[-1].fakeout
    assert state.clock["fakeouts"].item() == 1
    assert fakeout.confidence >= 0.5
    assert any(each.plans[fakeout.hunter].committed for each in forecasts[-FEINT_STEPS - 1 : -1])


def test_rounds_count_both_for_a_moving_player_and_neither_for_one_who_stands(world):
    moving = play_rounds(world, hunters(world), world.modelling.player(), 1, 200)
    standing = play_rounds(world, hunters(world), Player(COMMANDED), 1, 5)
    for count in ("cut_offs", "fakeouts"):
        assert moving[count].sum() > 0
        assert not np.any(standing[count])
