"""Whether the opponents evolve against the player that they meet, and how soon."""

from collections.abc import Sequence
from statistics import mean
from typing import Any, Final

from scipy.stats import binomtest

from manual_tables.outwit.runs import (
    CHANGE_SECONDS,
    Bench,
    Bot,
    Run,
    Runs,
    catches_a_minute,
    print_row,
    with_interval,
)
from preyground.match.mode_kind import RunFigures
from preyground.panel.outwit_maze import COUNTERS

SOON_SECONDS: Final = 90
TEST_SEEDS: Final = 1000  # a frozen team is tested this far from the seed that it evolved on


def cross_play(bench: Bench, players: Sequence[Any]) -> None:
    """Each team meets its own bot. Each bot also meets one other bot's team a seed, taking them in turn."""
    bots = [Bot(player) for player in players]
    evolved = bench.play_each(bots)
    print_row("Bot", "Plain team", "Others' teams", "Own team", "Own over others'", "Counter in 90 s")
    groups: list[Runs] = []
    for number, (bot, player) in enumerate(zip(bots, players, strict=True)):
        others = [runs for other, runs in enumerate(evolved) if other != number]
        teams: tuple[list[Any], ...] = (
            [run["traits"] for run in evolved[number]],
            [others[index % len(others)][index]["traits"] for index in range(bench.runs)],
            [[]] * bench.runs,
        )
        seeds = bench.seeds(TEST_SEEDS)
        own, foreign, plain = (
            bench.play([Run(bot, seed, "off", tuple(team)) for seed, team in zip(seeds, each, strict=True)])
            for each in teams
        )
        groups += [own, foreign]
        rates = (f"{catches_a_minute(runs):.1f}" for runs in (plain, foreign, own))
        soon = sum(_is_countered(run, player, 0) for run in evolved[number])
        print_row(
            player.__name__, *rates, with_interval(_mean_ratio, own, foreign), f"{soon} of {bench.runs}"
        )
    soon_in_all = [
        _is_countered(run, each, 0) for each, runs in zip(players, evolved, strict=True) for run in runs
    ]
    print_row("Mean", "", "", "", with_interval(_mean_ratio, *groups), _share(soon_in_all))


def changing_tactic(bench: Bench, players: Sequence[Any]) -> None:
    """Each bot hands over to each of the others in turn, half-way through a run."""
    runs = [
        Run(Bot(first, then=players[(number + 1 + index % (len(players) - 1)) % len(players)]), seed)
        for number, first in enumerate(players)
        for index, seed in enumerate(bench.seeds())
    ]
    followed = [
        _is_countered(figures, run.bot.then, CHANGE_SECONDS)
        for run, figures in zip(runs, bench.play(runs), strict=True)
    ]
    print_row("The new tactic's counter is born within 90 s", _share(followed))
    for player in players:
        print_row(
            player.__name__,
            _share([is_so for run, is_so in zip(runs, followed, strict=True) if run.bot.then is player]),
        )


def _is_countered(run: RunFigures, player: Any, since: float) -> bool:
    return any(
        birth["trait"] == COUNTERS[player.tactic] and since < birth["seconds"] <= since + SOON_SECONDS
        for birth in run["births"]
    )


def _mean_ratio(*own_and_foreign: Runs) -> float:
    pairs = zip(own_and_foreign[::2], own_and_foreign[1::2], strict=True)
    return mean(catches_a_minute(own) / max(catches_a_minute(foreign), 0.01) for own, foreign in pairs)


def _share(outcomes: Sequence[bool]) -> str:
    low, high = binomtest(sum(outcomes), len(outcomes)).proportion_ci(method="wilson")
    return f"{sum(outcomes) / len(outcomes):.0%} ({low:.0%} to {high:.0%})"
