"""Whether skill pays: switching tactic, heeding pounces, reacting quickly, and playing at all."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from manual_tables.outwit.runs import (
    Bench,
    Bot,
    catches_a_minute,
    mean_of,
    print_row,
    score_ratio,
    with_interval,
)
from preyground.panel import routines
from preyground.worlds.outwit.tables.tactics import TOOLS
from preyground.worlds.registry import GAMES

mean_score = mean_of("score")


def people(bench: Bench) -> None:
    names = GAMES[bench.game].modelled_bots
    print_row("Player", "Learner", "Seconds", "Fake-outs", "Births", "Caught a minute", "Score")
    for learner in ("oll", "off"):
        for name, runs in zip(names, bench.play_each([Bot(name) for name in names], learner), strict=True):
            counts = (
                with_interval(mean_of(key), runs, digits=1) for key in ("seconds", "fakeouts", "replacements")
            )
            rate = with_interval(catches_a_minute, runs, digits=1)
            score = with_interval(mean_score, runs, digits=0)
            print_row(name, learner, *counts, rate, score)


def switching(bench: Bench, players: Sequence[Any], switcher: Any) -> None:
    print_row("Learner", "Switcher's score", "Best single tactic", "Ratio")
    for learner in ("oll", "off"):
        switched, *single = bench.play_each([Bot(each) for each in (switcher, *players)], learner)
        player, best = max(zip(players, single, strict=True), key=lambda pair: mean_score(pair[1]))
        scores = f"{mean_score(switched):,.0f}", f"{player.__name__} {mean_score(best):,.0f}"
        print_row(learner, *scores, score_ratio(switched, best))


def handicaps(bench: Bench, players: Sequence[Any], delay: int) -> None:
    """Each bot's score with a change, over its score without. `delay` is in steps."""
    print_row("Bot", "Score", "Ignores pounces", "Sees late", "Slips 10%")
    for player in players:
        unheeding = Bot(player, (("pounce_delay", None),))
        late = Bot(player, (("delay", player.delay + delay),))
        usual, *changed = bench.play_each([Bot(player), unheeding, late, Bot(player, slips=0.1)])
        print_row(
            player.__name__, f"{mean_score(usual):,.0f}", *(score_ratio(runs, usual) for runs in changed)
        )


def idlers(bench: Bench, best: Any) -> None:
    players = (*routines.IDLERS, routines.ToolMasher)
    top, *others = bench.play_each([Bot(each) for each in (best, *players)])
    for player, runs in zip(players, others, strict=True):
        print_row(player.__name__, f"{mean_score(runs):,.0f}", score_ratio(runs, top))


def tool_pairs(bench: Bench, best: Any) -> None:
    pairs = list(combinations(TOOLS, 2))
    played = bench.play_each([Bot(best, tools=pair) for pair in pairs])
    ranked = sorted(zip(pairs, played, strict=True), key=lambda each: -mean_score(each[1]))
    for pair, runs in ranked:
        print_row(" and ".join(pair), with_interval(mean_score, runs, digits=0))
    print_row("The best pair over the next", score_ratio(ranked[0][1], ranked[1][1]))
