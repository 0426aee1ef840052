"""Turns passing time into ticks, for live games and replays alike.

Ticks fall due by time alone, so the frame rate changes nothing. A round begins with a ready count. Each tick
then lasts a fixed time, over which the renderer interpolates, and may be followed by a hold: a pause that the
renderer asks for, as when it shows a catch.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from math import ceil
from typing import Final

LONGEST_FRAME_SECONDS: Final = 0.1  # a later frame counts as this long, so a stall causes no burst of ticks
_LAST_INSTANT_SECONDS: Final = 1e-6  # of a count, where it waits for a key
_ROUNDING_SECONDS: Final = 1e-9


@dataclass(frozen=True)
class Moment:
    """Where a frame falls between ticks. The default shows the last state as it is."""

    between: float = 1.0  # from 0, the state before the last tick, to 1, the state after it
    seconds: float = 0.0  # a clock for idle animation; it stops while the game is paused
    held: float = 0.0  # from 0 to 1 through the pause that a renderer's `hold_seconds` asked for


class Phase(Enum):
    READY = auto()  # the ready count is running
    WAITING = auto()  # the count has run down, and play starts with a key press
    PLAYING = auto()
    HOLDING = auto()


class TickClock:
    def __init__(
        self,
        play_next: Callable[[], bool],
        hold_seconds: Callable[[], float],
        on_count: Callable[[int], None] = lambda _: None,
    ) -> None:
        """`play_next` calls `begin_tick` or `start_count`, or returns False if nothing is left to play.

        `hold_seconds` gives the hold due after the last tick. `on_count` hears each change of `count`.
        """
        self._play_next, self._hold_seconds, self._on_count = play_next, hold_seconds, on_count
        self.waits_for_key = False  # the ready count does not end while this is set
        self.beats = 1  # in the latest count
        self._count_left, self._beat_seconds = 0.0, 1.0
        self._is_holding = False
        self._elapsed = self._length = 0.0  # of the current tick or hold

    @property
    def phase(self) -> Phase:
        if not self.count:
            return Phase.HOLDING if self._is_holding else Phase.PLAYING
        is_waiting = self.waits_for_key and self._count_left <= _LAST_INSTANT_SECONDS
        return Phase.WAITING if is_waiting else Phase.READY

    @property
    def count(self) -> int:
        """The number that the ready count has reached, or 0 once play is under way."""
        return ceil(self._count_left / self._beat_seconds - _ROUNDING_SECONDS)

    @property
    def is_due(self) -> bool:
        """Whether the count, the last tick and its hold are all over."""
        return not self.count and not self._time_left and (self._is_holding or not self._hold_seconds())

    def moment(self, animation_seconds: float) -> Moment:
        share = self._elapsed / self._length if self._length else 1.0
        return Moment(1.0, animation_seconds, share) if self._is_holding else Moment(share, animation_seconds)

    def advance(self, seconds: float) -> None:
        """Lets this much of the game's time pass."""
        while seconds > _ROUNDING_SECONDS:
            if self.count:
                seconds -= self._count_down(seconds)
            elif self._time_left:
                used = min(seconds, self._time_left)
                self._elapsed, seconds = self._elapsed + used, seconds - used
            elif not self._is_holding and (length := self._hold_seconds()):
                self._is_holding, self._elapsed, self._length = True, 0.0, length
            elif not self._play_next():
                return

    def begin_tick(self, seconds: float) -> None:
        self._is_holding, self._elapsed, self._length = False, 0.0, seconds

    def drop_tick(self) -> None:
        """Forgets the current tick or hold, after a jump to another state."""
        self.begin_tick(0.0)

    def start_count(self, seconds: float, beats: int = 1) -> None:
        """A tick that is under way carries on afterwards."""
        self._count_left, self.beats, self._beat_seconds = seconds, beats, seconds / beats or 1.0
        self._on_count(self.count)

    def skip_count(self) -> None:
        self._count_left = 0.0

    def skip_to_end_of_tick(self) -> None:
        self.skip_count()
        self._elapsed = self._length

    @property
    def _time_left(self) -> float:
        left = self._length - self._elapsed
        return left if left > _ROUNDING_SECONDS else 0.0

    def _count_down(self, seconds: float) -> float:
        """Returns the seconds that the count used up."""
        before, used = self.count, min(seconds, self._count_left)
        self._count_left -= used
        if self.waits_for_key and self._count_left < _LAST_INSTANT_SECONDS:
            self._count_left, used = _LAST_INSTANT_SECONDS, seconds
        if self.count != before:
            self._on_count(self.count)
        return used
