"""How soon a player unlocks each tool and does each feat, over a career of several runs."""

from collections.abc import Sequence
from functools import partial
from statistics import median
from typing import Final

from manual_tables.outwit.runs import Bench, print_row
from preyground.lab.jobs import run_jobs
from preyground.match.modes.base import open_mode
from preyground.match.modes.outwit.career.feats import FEATS
from preyground.match.modes.outwit.career.unlocks import PRICES
from preyground.match.modes.outwit.mode import Outwit
from preyground.match.options import parse_setup
from preyground.store.careers import Career

RUNS: Final = 15
EARLY_RUNS: Final = 3

Firsts = dict[str, int]  # the run, counted from 1, that earned each tool and feat


def play_career(game: str, player: str, seed: int) -> Firsts:
    """It keeps to the standard tools throughout."""
    mode, firsts = open_mode(parse_setup(game, mode="outwit", player=player, seed=seed)), Firsts()
    assert isinstance(mode, Outwit)
    mode.follow_career(Career())
    for number in range(RUNS):
        mode.play_games(range(number, number + 1))
        assert mode.career_run
        firsts |= dict.fromkeys([*mode.career_run.new_tools, *mode.career_run.new_feats], number + 1)
    return firsts


def unlocks(bench: Bench, player: str = "person") -> None:
    """`bench.runs` is the number of careers."""
    careers = list(run_jobs(partial(play_career, bench.game, player), bench.seeds(), bench.workers))
    print_row("Earned", f"Careers of {len(careers)}, by run {EARLY_RUNS}", f"By run {RUNS}", "Median run")
    tools = [[career[tool] for tool in PRICES if tool in career] for career in careers]
    _print_runs("A first tool", [min(runs) for runs in tools if runs])
    _print_runs("Every tool", [max(runs) for runs in tools if len(runs) == len(PRICES)])
    for name in (*PRICES, *FEATS):
        _print_runs(name, [career[name] for career in careers if name in career])


def _print_runs(label: str, runs: Sequence[int]) -> None:
    print_row(label, sum(run <= EARLY_RUNS for run in runs), len(runs), median(runs) if runs else "")
