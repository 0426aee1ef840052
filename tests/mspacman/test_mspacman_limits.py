import pytest

from preyground.worlds.contract.game import WorldOptions
from preyground.worlds.mspacman import GAME
from preyground.worlds.mspacman.limits import SHIPPED_LIMITS, limits_by_play


@pytest.mark.parametrize("stage", GAME.stages)
def test_a_shipped_stages_limits_are_those_that_play_finds(stage):
    assert SHIPPED_LIMITS[stage] == limits_by_play(GAME.open(WorldOptions(GAME.load_stage(stage))).board)
