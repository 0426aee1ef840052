"""Outwit's rules, on a still position to which a test feeds the hunters' reads."""

import pytest

from preyground.match.build import build_match
from preyground.match.modes.outwit.ranks import ladder, rank_for
from preyground.match.modes.outwit.run import OutwitRun
from preyground.match.modes.outwit.scoresheet import Scoresheet
from preyground.match.modes.outwit.tricks import HUNGRY_SECONDS
from preyground.match.options import parse_setup
from preyground.store.recordings import Read, RunSettings
from preyground.worlds.engine.state import CAUGHT, WON


class Table:
    def __init__(self, game="pacman", difficulty=0.5):
        match = build_match(parse_setup(game, mode="outwit", learner="off"))
        self.world, self.state, self.clock = match.world, match.state, match.clock
        self.run = OutwitRun(game, RunSettings(0, difficulty, 300))
        self.run.begin_round(self.world, self.state)

    def see(self, *reads, **clock):
        """Returns the points that it brought."""
        before = self.run.points
        for name, value in clock.items():
            self.clock[name] = value
        self.run.observe(self.world, self.state, reads)
        return self.run.points - before


def fakeout(x, confidence=1.0):
    return Read(True, 1, confidence, x, 1)


def test_fake_outs_in_new_places_raise_the_multiplier_and_a_repeat_does_not():
    table = Table()
    assert [table.see(fakeout(x)) for x in (1, 9, 9)] == [2 * 500, 3 * 500, 3 * 500]
    assert [each.text for each in table.run.take_callouts()] == [
        "Fake-out x2",
        "Fake-out x3",
        "Same trick again",
    ]


def test_a_fake_out_pays_less_as_the_hunters_grow_less_sure():
    assert [Table().see(fakeout(1, confidence)) for confidence in (1.0, 0.8, 0.5)] == [1000, 640, 240]


def test_a_surprise_pays_once_for_every_few_meals_and_not_for_a_dodge():
    table, surprise = Table(), Read(False, 0, 1.0, 1, 1, is_surprise=True)
    assert [table.see(surprise, score=10 * meals) for meals in (1, 2, 3, 4)] == [160, 10, 10, 10 + 2 * 150]
    table = Table()
    table.state.ghosts[0] = table.state.prey["cell"].item() + 3
    assert table.see(surprise, score=10) == 10


@pytest.mark.parametrize(("score", "points"), [(10, 10 + 300), (0, 0)])
def test_surviving_to_a_speed_up_pays_a_player_who_is_eating(score, points):
    table = Table()
    assert table.see(score=score, tick=30 * table.world.ticks_per_second) == points


def test_being_read_lowers_the_multiplier_and_a_catch_resets_it():
    table = Table()
    table.see(fakeout(1), fakeout(9), fakeout(17))
    table.see(Read(False, 1, 1.0, 1, 1))
    assert table.run.sheet.multiplier == 3
    assert table.run.take_callouts()[-1].text == "Pink read your turn"
    table.see(outcome=CAUGHT)
    assert (table.run.sheet.multiplier, table.run.lives, table.run.ending) == (1, 2, "")


def test_tricks_pay_nothing_to_a_player_who_has_stopped_eating():
    table = Table()
    assert table.see(fakeout(1), tick=HUNGRY_SECONDS * table.world.ticks_per_second) == 0


def test_a_clear_pays_a_bonus_and_a_life_and_the_parts_add_up():
    table = Table()
    table.see(score=120, outcome=WON, tick=80)
    assert [part.label for part in table.run.parts()] == ["Food", "Clear bonuses", "Time bonuses"]
    assert (sum(part.points for part in table.run.parts()), table.run.lives) == (table.run.points, 4)


def test_pressure_rises_with_the_clock_until_time_is_up():
    table, speeds = Table(), []
    for seconds in range(0, 301, 15):
        table.see(tick=seconds * table.world.ticks_per_second)
        speeds.append(table.run.opponent_speed)
    assert (sorted(speeds), len(set(speeds)), table.run.ending) == (speeds, 10, "Time is up")


@pytest.mark.parametrize(("is_won", "points"), [(True, 70), (False, 0)])
def test_staked_points_count_only_after_a_win(is_won, points):
    sheet = Scoresheet(1.0)
    sheet.award("Fish", 70, is_staked=True)
    sheet.settle_stake(is_won)
    assert (sheet.points, sheet.stake) == (points, 0)


def test_a_rank_begins_at_its_own_points():
    name, points = ladder("pacman")[3]
    assert (rank_for("pacman", points).name, rank_for("pacman", points - 1).next_name) == (name, name)
