"""A run's points by their source, and its multiplier."""

from collections import Counter
from typing import Final

from preyground.match.modes.result import Part

MAX_MULTIPLIER: Final = 8
CHARGE_A_STEP: Final = 4  # the multiplier rises by one for this much charge


class Scoresheet:
    def __init__(self, scale: float) -> None:
        """`scale` is what the difficulty multiplies all points by."""
        self.scale = scale
        self.points = 0
        self.best_multiplier = 1
        self.counts: Counter[str] = Counter()
        self._banked: Counter[str] = Counter()
        self._staked: Counter[str] = Counter()
        self._charge = 0

    @property
    def multiplier(self) -> int:
        return 1 + self._charge // CHARGE_A_STEP

    @property
    def multiplier_progress(self) -> float:
        return 1.0 if self.multiplier == MAX_MULTIPLIER else self._charge % CHARGE_A_STEP / CHARGE_A_STEP

    @property
    def stake(self) -> int:
        """Points that are won only if they are banked."""
        return self._staked.total()

    def charge(self, amount: int) -> None:
        """Moves the multiplier up or down."""
        self._charge = min(max(self._charge + amount, 0), (MAX_MULTIPLIER - 1) * CHARGE_A_STEP)
        self.best_multiplier = max(self.best_multiplier, self.multiplier)

    def reset_multiplier(self) -> None:
        self._charge = 0

    def award(self, label: str, base: float, count: int = 1, is_staked: bool = False) -> int:
        """Pays `base` times the multiplier, and returns what that came to."""
        points = round(base * self.scale) * self.multiplier
        self.counts[label] += count
        (self._staked if is_staked else self._banked)[label] += points
        self.points += 0 if is_staked else points
        return points

    def settle_stake(self, is_won: bool) -> None:
        if is_won:
            self.points += self.stake
            self._banked.update(self._staked)
        self._staked.clear()

    def parts(self, labels: tuple[str, ...]) -> list[Part]:
        """Those of these sources that have paid or been counted, in this order."""
        return [
            Part(label, self.counts[label] or None, self._banked[label])
            for label in labels
            if self.counts[label] or self._banked[label]
        ]
