"""Nemeses, feats and unlocked tools, with no window."""

import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from preyground.learning.trait_oll.family import Ancestor, Member, Nemesis, TraitBirth
from preyground.match.modes.base import open_mode
from preyground.match.modes.outwit.career.feats import FEATS, FeatFigures
from preyground.match.modes.outwit.career.nemeses import NAMES, fresh_name, full_name, make_nemesis
from preyground.match.modes.outwit.career.unlocks import PRICES, carried_tools, unlocked_tools
from preyground.match.modes.outwit.equipment import equipped
from preyground.match.modes.outwit.options import run_settings
from preyground.match.options import parse_setup
from preyground.match.saving.careers import CareerKeeper
from preyground.match.setup import daily_seed
from preyground.store.careers import Career, NemesisRecord
from preyground.store.challenges import Challenge
from preyground.store.profiles import profile_file
from preyground.worlds.contract.events import Event, EventKind
from preyground.worlds.outwit.tables.traits import TRAIT_NUMBERS
from preyground.worlds.outwit.world.status import RunStatus

SAMPLES = Path(__file__).parents[1] / "samples"
DAY = date(2026, 1, 31)
BLOCKER, TRACKER, FURNACE = (TRAIT_NUMBERS[name] for name in ("blocker", "tracker", "furnace"))


def career_with(nemesis, eaten_on=None):
    return Career(nemeses={"first": NemesisRecord("mspacman", nemesis, DAY, {"first": 3}, eaten_on)})


def run_of(career, **options):
    mode = open_mode(parse_setup("mspacman", mode="outwit", **{"seed": 1} | options))
    mode.follow_career(career)
    return mode


def sample_profile(name, version=3):
    file = profile_file(name, pytest.fail)
    file.path.parent.mkdir(exist_ok=True)
    shutil.copy(SAMPLES / f"profile-{version}.json", file.path)
    return file


def test_the_member_that_caught_you_most_returns_in_the_next_run_until_you_eat_it():
    mode, catchers = run_of(career := Career()), []
    while not mode.ending:
        mode.play_on()
        catches = [each for each in mode.match.events() if each.kind.name.startswith("CAUGHT")]
        catchers += [mode.learner.members[each.opponent] for each in catches]
    named, record = mode.career_run.named, career.nemesis_in("mspacman")
    assert catchers.count(named) == max(map(catchers.count, catchers)) == sum(record.catches.values())
    assert (record.nemesis.seat, record.nemesis.trait) == (named.seat, named.trait)
    assert career.nemesis_in("pacman") is None

    mode.restart()
    assert mode.status().outwit.traits == tuple(named.trait * (seat == named.seat) for seat in range(4))
    while mode.nemesis.is_at_large and not mode.ending:
        assert "freeze" not in unlocked_tools(career)
        mode.play_on()
    assert (EventKind.OPPONENT_EATEN, named.seat) in [each[:2] for each in mode.match.events()]
    assert (record.eaten_on, "freeze" in mode.career_run.new_tools) == (date.today(), True)


def test_no_child_replaces_a_nemesis_until_it_has_been_eaten():
    def seats_replaced(is_eaten):
        """With no career, nothing marks it as eaten. Its trait is of no use against the standard tools."""
        mode = open_mode(parse_setup("mspacman", mode="outwit", seed=1))
        mode.learner.bring_back(Nemesis("Vex", 1, FURNACE), mode.match.state)
        mode.learner.nemesis = mode.nemesis._replace(eaten_at=1.0 if is_eaten else None)
        mode.play_games(range(1))
        return {birth.replaced.seat for birth in mode.births}

    assert seats_replaced(is_eaten=False) == {0, 2, 3}
    assert 1 in seats_replaced(is_eaten=True)


def test_a_nemesis_keeps_its_line_back_through_the_one_before_it():
    last = Nemesis("Murk", 1, TRACKER, (Ancestor(3, 0),))
    murk = Member(1, 1, TRACKER)
    founder = Member(0, 0, 0)
    child = Member(4, 2, 3)
    grandchild = Member(5, 0, BLOCKER)
    births = [
        TraitBirth(25, child, murk, Member(2, 2, 0), False, 1, 1, 1),
        TraitBirth(50, grandchild, child, founder, False, 1, 1, 1),
    ]
    vex = make_nemesis("Vex", grandchild, births, last)
    assert (full_name(vex), vex.ancestors) == ("Vex the Blocker", ((3, 0), (1, TRACKER), (2, 3)))
    elder = make_nemesis("Vex", founder, births, last)
    assert (full_name(elder), elder.ancestors) == ("Vex the Elder", ())


def test_no_name_comes_twice_until_all_are_used():
    career = Career()
    for _ in NAMES:
        name = fresh_name(career, seed=7)
        career.nemeses[name] = NemesisRecord("pacman", Nemesis(name, 0, 0), DAY, {name: 1})
    assert sorted(career.nemeses) == sorted(NAMES)


def figures_after(*moments):
    """Each is the seconds, and then an event's kind, seat and points."""
    figures = FeatFigures()
    for seconds, kind, seat, points in moments:
        run = RunStatus(0, 1, 0, 1, False, seconds, 300 - seconds, 0, 0, 0, {"dash": 0}, (), (), False)
        figures.observe(run, [Event(EventKind[kind], seat, points, (0, 0))], [0, BLOCKER, TRACKER, BLOCKER])
    return figures.best


def test_eating_counts_for_the_trick_that_stunned_that_opponent():
    best = figures_after(
        (1, "FAKE_OUT", 0, 200),
        (2, "OPPONENT_STUNNED", 1, 0),
        (2, "OPPONENT_STUNNED", 2, 0),
        (3, "OPPONENT_EATEN", 0, 200),
        (4, "OPPONENT_EATEN", 1, 200),
        (5, "OPPONENT_EATEN", 3, 200),
        (20, "OPPONENT_EATEN", 2, 200),  # long after its stun
    )
    names = ("stuns", "eaten_after_fake_out", "eaten_after_stun", "eaten_in_a_burst", "traits_eaten")
    assert [best[name] for name in names] == [2, 1, 1, 3, 2]


def test_a_catch_ends_every_streak_and_an_unpaid_fake_out_is_not_counted():
    best = figures_after(
        (0, "FAKE_OUT", 0, 200),
        (10, "HATCHED", 1, 0),
        (17, "FAKE_OUT", 0, 200),
        (18, "OPPONENT_PROVOKED", 1, 0),
        (30, "FAKE_OUT", 0, 0),
        (31, "CAUGHT", 0, 0),
        (50, "FAKE_OUT", 0, 200),
    )
    names = ("paid_fake_outs", "fake_outs_in_a_row", "seconds_adapted", "seconds_uncaught")
    assert [best[name] for name in names] == [3, 2, 7, 30]


def test_feats_unlock_tools_and_only_unlocked_tools_are_carried():
    career = Career(feats=[*list(FEATS)[: PRICES["snare"].feats - 1], "unknown"], carried=["snare", "wand"])
    assert carried_tools(career) == ("dash", "decoy")
    career.feats = list(FEATS)[: PRICES["snare"].feats]
    assert (carried_tools(career), unlocked_tools(career)) == (("snare", "dash"), ["dash", "decoy", "snare"])


def test_unlocked_tools_and_a_nemesis_stay_in_the_outwit_table_and_out_of_runs_that_compare():
    career = career_with(Nemesis("Vex", 1, BLOCKER))
    career.feats, career.carried = list(FEATS), ["roar", "snare"]

    def start(setup):
        mode = open_mode(equipped(setup, career))
        mode.follow_career(career)
        return mode.table, run_settings(mode.setup).tools, mode.nemesis is not None

    usual = parse_setup("mspacman", mode="outwit", player="human")
    daily = parse_setup("mspacman", mode="outwit", player="human", seed=daily_seed())
    assert start(usual) == ("outwit", ("roar", "snare"), True)
    assert start(daily) == ("daily", ("dash", "decoy"), False)
    assert start(replace(usual, challenge=Challenge(game="mspacman", seed=0, score=1)))[1:] == (
        ("dash", "decoy"),
        False,
    )


@pytest.mark.parametrize("changes", [{"has_rival": True}, {"learner": "off"}, {"opponent_count": 1}])
def test_two_players_and_other_custom_runs_have_no_nemesis_and_earn_nothing(changes):
    setup = parse_setup("mspacman", mode="outwit", player="human", learner=changes.get("learner"))
    mode = open_mode(replace(setup, **changes))
    mode.follow_career(career_with(Nemesis("Vex", 0, BLOCKER)))
    assert (mode.nemesis, mode.career_run) == (None, None)


def test_two_windows_lose_nothing_that_either_has_earned():
    file = sample_profile("Ada")
    before, one, other = file.load(), CareerKeeper(file), CareerKeeper(file)
    for keeper, feat, name in ((one, "feast", "Hask"), (other, "gourmet", "Zarn")):
        keeper.career.feats.append(feat)
        keeper.career.nemesis_in("mspacman").catches[name] = 2
        keeper.career.nemeses[name] = NemesisRecord("pacman", Nemesis(name, 0, 0), DAY, {name: 1})
    one.career.nemesis_in("mspacman").eaten_on = DAY
    one.save()
    other.save()
    stored = file.load()
    assert stored.career.feats == ["sidestep", "warmed_up", "feast", "gourmet"]
    assert [
        (each.nemesis.name, sum(each.catches.values()), bool(each.eaten_on))
        for each in stored.career.nemeses.values()
    ] == [("Murk", 6, True), ("Vex", 8, True), ("Hask", 1, False), ("Zarn", 1, False)]
    assert (stored.games, stored.lessons, stored.career.carried) == (
        before.games,
        before.lessons,
        ["dash", "freeze"],
    )


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_profile_gains_a_career_and_loses_nothing(version):
    file = sample_profile("Ada", version)
    before, keeper = file.load(), CareerKeeper(file)
    keeper.career.feats.append("feast")
    keeper.save()
    after = file.load()
    assert before.games
    assert (after.games, after.format, after.career.feats) == (before.games, 3, ["feast"])


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["--tools", "dash,freeze"], "Player has not unlocked freeze yet: eat a nemesis"),
        (["--tools", "dash,freeze,decoy", "--profile", "Ada"], "You carry 2 tools"),
        (["--tools", "freeze,roar", "--profile", "Ada"], "Ada has not unlocked roar yet: do"),
        (["--tools", "freeze,dash", "--profile", "Ada", "--daily"], "so that scores compare"),
    ],
)
def test_play_tells_a_person_why_they_cannot_carry_those_tools(cli, words, reason):
    sample_profile("Ada")
    assert reason in cli("play", "mspacman", "--mode", "outwit", *words).refusal()
