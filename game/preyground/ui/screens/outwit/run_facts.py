"""What stands beside the results' heading: the run's seed, and the challenge or the daily streak."""

from typing import TYPE_CHECKING, Final

from pygame import Rect, Surface

from preyground.errors import counted
from preyground.match.modes.outwit.mode import Outwit
from preyground.store.challenges import Challenge
from preyground.store.scores import DAILY
from preyground.ui.text import Style, write

if TYPE_CHECKING:
    from preyground.ui.screens.app import App

SIDE_UNITS: Final = 270  # wide


def verdict(points: int, challenge: Challenge) -> str:
    lead = points - challenge.score
    return f"Won by {lead:,}" if lead > 0 else f"Lost by {-lead:,}" if lead else "A tie"


def draw_run_facts(surface: Surface, strip: Rect, mode: Outwit, app: "App", unit: float) -> None:
    setup, theme = mode.setup, app.theme
    left = [f"Seed {mode.match.seed}", " · ".join(filter(None, [mode.world.game.title, setup.difficulty]))]
    right = []
    if challenge := setup.challenge:
        claim = "Only claimed" if challenge.is_standard else "Claimed, other team or tools"
        right = [
            f"{challenge.sender}: {challenge.score:,}",
            "Checked by replay" if challenge.commands else claim,
        ]
    elif mode.table == DAILY:
        streak = app.scores.daily_streak()
        right = [f"Daily run of {setup.day}", f"Your streak: {counted(streak, 'day')}"]
    for lines, x, side in ((left, strip.left, "left"), (right, strip.right, "right")):
        for words, colour, anchor in zip(lines, (theme.text, theme.muted), ("bottom", "top"), strict=False):
            write(
                surface, words, Style(14 * unit, colour), (x, strip.centery), anchor + side, SIDE_UNITS * unit
            )
