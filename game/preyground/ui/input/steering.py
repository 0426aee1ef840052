"""Turns a person's presses into one move a tick, forgiving those that come a little early."""

from collections import deque
from dataclasses import dataclass
from typing import Final

from preyground.worlds.engine.moves import MOVES, OPPOSITE, STAY

EARLY_TURN_SECONDS: Final = 0.25
QUEUED_PRESSES: Final = 3
ANY_MOVE: Final = (1 << len(MOVES)) - 1


@dataclass
class _Press:
    move: int
    seconds: float


class Steering:
    def __init__(self, keeps_moving: bool) -> None:
        self._keeps_moving, self._legal = keeps_moving, ANY_MOVE
        self._presses: deque[_Press] = deque(maxlen=QUEUED_PRESSES)
        self._held: list[int] = []  # oldest first
        self._last_tick = 0.0
        self._is_cornering = False  # the player has turned, and is still in the junction's tile
        self.heading = STAY

    @property
    def is_held(self) -> bool:
        return bool(self._held)

    def press(self, move: int, now: float) -> None:
        self.release(move)
        self._held.append(move)
        if self._presses and self._presses[-1].move == move and self._keeps_moving:
            self._presses.pop()
        self._presses.append(_Press(move, now))

    def release(self, move: int) -> None:
        if move in self._held:
            self._held.remove(move)

    def release_all(self) -> None:
        self._held.clear()

    def stop(self) -> None:
        """Resets the steering for a new round. Keys that are held stay held."""
        self._presses.clear()
        self.heading, self._is_cornering = STAY, False

    def wait(self, now: float) -> None:
        """While the game stands still, keeps the latest press from expiring before the next tick."""
        if self._presses:
            self._presses = deque([_Press(self._presses[-1].move, now)], QUEUED_PRESSES)

    def command(self, legal: int, now: float, tick_seconds: float, is_mid_step: bool = False) -> int:
        """The move for the tick that begins now.

        `legal` is the world's `legal_moves`. `is_mid_step` holds until the player enters another tile.
        """
        self._legal = legal
        self._is_cornering &= is_mid_step
        if self._is_cornering and not (self._presses and self._presses[0].move == OPPOSITE[self.heading]):
            # The old corridor is still open from this tile, so taking the next key now would undo the turn.
            self._restart_wait(now)
            return self.heading
        move = self._take_press(now, tick_seconds)
        self._last_tick = now
        if move is None and not self._presses:
            move = self._held_move()
        if move is not None and move != self.heading:
            self._is_cornering = self._keeps_moving and move != OPPOSITE[self.heading]
        if move is not None or not self._keeps_moving:
            self.heading = STAY if move is None else move
        return self.heading

    def _is_open(self, move: int) -> bool:
        return bool(self._legal >> move & 1)

    def _take_press(self, now: float, tick_seconds: float) -> int | None:
        while self._presses:
            press = self._presses[0]
            # However slow the game, a press gets one tick's chance.
            is_fresh = now - press.seconds <= EARLY_TURN_SECONDS or press.seconds >= self._last_tick
            if is_fresh and self._is_open(press.move):
                self._presses.popleft()
                self._restart_wait(now)
                return press.move
            if is_fresh and not self._blocks_the_next(press, now + tick_seconds):
                return None
            self._presses.popleft()
        return None

    def _restart_wait(self, now: float) -> None:
        """A queued press starts to age only when its turn comes."""
        if self._presses:
            self._presses[0].seconds = now

    def _blocks_the_next(self, press: _Press, next_tick: float) -> bool:
        """A blocked press gives way to the next if it can never be taken, or the player has moved on."""
        if len(self._presses) == 1:
            return False
        is_stuck = self.heading == STAY or not self._is_open(self.heading)
        is_undone = self._presses[1].move == OPPOSITE[press.move]
        return is_stuck or is_undone or next_tick - press.seconds > EARLY_TURN_SECONDS

    def _held_move(self) -> int | None:
        """The newest key that is down. An older one counts only when the way ahead is shut."""
        if self._held and self._is_open(self._held[-1]):
            return self._held[-1]
        if self._keeps_moving and self.heading != STAY and self._is_open(self.heading):
            return None
        return next((move for move in reversed(self._held) if self._is_open(move)), None)
