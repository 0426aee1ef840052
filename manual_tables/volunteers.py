"""How often a talk's card names a bot's tactic, and how often it claims a habit for random keys."""

import argparse
from collections import Counter
from typing import Any, Final

from manual_tables.outwit.runs import print_row
from preyground.match.modes.volunteer import volunteer_setup
from preyground.match.modes.volunteer.habits import USUAL_RATES
from preyground.match.modes.volunteer.mode import Volunteer
from preyground.panel import outwit_maze, outwit_maze_strangers
from preyground.panel.routines import KeyMasher, ToolMasher
from preyground.worlds.outwit.tables.tactics import TACTICS

FIRST_SEED: Final = 9000  # the test was set on seeds under 1000


class SlowMasher(KeyMasher):
    """Holds each key for about a third of a second, as a hand does, so it reaches more pills and tunnels."""

    move = "left"

    def act(self, view: Any) -> Any:
        if self.rng.random() < 0.3:
            self.move = super().act(view)
        return self.move, self.rng.choice(view.tools) if view.tools and self.rng.random() < 0.1 else None


MASHERS: Final = (KeyMasher, ToolMasher, SlowMasher)


def play(bot: type | str, seed: int) -> Volunteer:
    mode = Volunteer(volunteer_setup(seed, bot))
    while not mode.ending:
        mode.play_on()
    return mode


def print_rates(runs: int) -> None:
    """The constants of `habits.py`."""
    print_row("Uses a minute", *(TACTICS[tactic].name for tactic in USUAL_RATES))
    usual = ("Usual", (*outwit_maze.LEANING, "person"))
    for name, bots in (usual, *((bot.__name__, (bot,)) for bot in MASHERS)):
        watchers = [play(bot, seed).habits for bot in bots for seed in range(runs)]
        minutes, uses = (
            sum(each.minutes for each in watchers),
            sum((each.counted for each in watchers), Counter[int]()),
        )
        print_row(name, *(f"{uses[tactic] / minutes:.2f}" for tactic in USUAL_RATES))


def print_cards(runs: int) -> None:
    print_row("Bot", "Runs", "Its tactic named", "And its counter born", "Habits named")
    # The test was tuned on PillSaver, which waits by a pill. The held-out Ambusher runs for one.
    for bot in (*outwit_maze_strangers.LEANING, outwit_maze.PillSaver, *MASHERS):
        verdicts = [play(bot, seed).verdict() for seed in range(FIRST_SEED, FIRST_SEED + runs)]
        named = [TACTICS[each.habit.tactic].name if each.habit else "none" for each in verdicts]
        right = [
            each for each, name in zip(verdicts, named, strict=True) if name == getattr(bot, "tactic", "")
        ]
        print_row(
            bot.__name__, runs, len(right), sum(bool(each.counters) for each in right), dict(Counter(named))
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10, help="for each bot")
    parser.add_argument("--rates", action="store_true", help="measure the test's own constants")
    arguments = parser.parse_args()
    (print_rates if arguments.rates else print_cards)(arguments.runs)
