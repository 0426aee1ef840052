"""Teaches the fake-out in a run's first seconds, a line at a time, in step with what the hunters do."""

from typing import Final

from preyground.match.modes.result import opponent_name
from preyground.worlds.contract.game import Game
from preyground.worlds.hunters.forecast import Forecast

LESSON_SECONDS: Final = 20.0
OPENING_SECONDS: Final = 3.5
CLOSING_SECONDS: Final = 4.0
LEAST_SECONDS: Final = 2.0  # that a line stays up, unless the player has just earned the next


class Lesson:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.hint = f"The arrows show where the {game.opponent}s think you will go."
        self._shown_at = OPENING_SECONDS - LEAST_SECONDS
        self._has_faked_out = self._has_cued = False

    def update(self, now: float, forecast: Forecast, fakeouts: int) -> bool:
        """Tells whether it has just given the cue to turn away, for the first time."""
        committed = [seat for seat, plan in enumerate(forecast.plans) if plan.committed]
        if now >= LESSON_SECONDS:
            self.hint = ""
        elif fakeouts and not self._has_faked_out:
            self._has_faked_out = True
            self._show("A fake-out! Each one raises your multiplier.", now + LEAST_SECONDS / 2)
        elif now < self._shown_at + LEAST_SECONDS:
            pass
        elif self._has_faked_out:
            self._show("Repeat a trick and they learn it. A catch resets your multiplier.", now)
        elif now >= LESSON_SECONDS - CLOSING_SECONDS:
            self._show("Turning off lit arrows is a fake-out. It raises your multiplier.", now)
        elif committed:
            self._show(f"{opponent_name(self._game, committed[0])} is cutting you off. Turn away now!", now)
            is_first, self._has_cued = not self._has_cued, True
            return is_first
        else:
            self._show("Follow the arrows until they light up. Then turn away.", now - LEAST_SECONDS)
        return False

    def _show(self, hint: str, at: float) -> None:
        self.hint, self._shown_at = hint, at
